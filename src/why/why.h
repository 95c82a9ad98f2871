/* The scheduler and interrupt hooks of --why. */
#ifndef AUGTRACE_WHY_WHY_H
#define AUGTRACE_WHY_WHY_H

#include "loader/object.h"

struct why;

/* Loads and attaches them. For a timeline they record every switch too. Returns NULL after one
 * line. */
struct why *why_open(const struct object *object, bool for_timeline);
/* Takes NULL too. */
void why_close(struct why *why);

/*
 * Takes a copy of a running call's slot, and a NULL `why` too. Returns the copy; or, if the thread
 * is asleep, one with its kernel stack that is valid until the next call.
 */
const struct record_call *why_add_sleep(struct why *why, const struct record_call *call);

#endif
