/* Adds to a call's record why it failed and for whom it waited. docs/causes.md says how. */
#ifndef AUGTRACE_CAUSES_CAUSES_H
#define AUGTRACE_CAUSES_CAUSES_H

#include "loader/object.h"

struct causes;

/* Returns NULL after one line. */
struct causes *causes_new(const struct object *object);
/* Takes NULL too. */
void causes_free(struct causes *causes);

/* Takes every record. Returns it, or a richer copy that is valid until the next call. */
const struct record *causes_enrich(struct causes *causes, const struct record *record);

/* What was looked up is older than the records to come, and keeps mounts busy. */
void causes_forget(struct causes *causes);

#endif
