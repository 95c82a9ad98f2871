/* The code that each process has mapped, as of the record that the printing thread has come to. */
#ifndef AUGTRACE_UNWIND_SPACES_H
#define AUGTRACE_UNWIND_SPACES_H

#include "mappings/change.h"

struct spaces;
struct space;

struct spaces *spaces_new(void);
void spaces_free(struct spaces *spaces);

/* Takes the records in time order, and with each the hold on its file. */
void spaces_change(struct spaces *spaces, const struct record_mapping *change);

/* Each is valid until the next change, and NULL if nothing is known for certain. */
const struct space *spaces_find(struct spaces *spaces, const struct record_task *task, u64 time);
const struct mapping *space_find(const struct space *space, u64 address);

#endif
