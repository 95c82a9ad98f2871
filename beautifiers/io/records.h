/* What read() and write() move through an fd whose data has a form. */
#ifndef AUGTRACE_BEAUTIFIERS_RECORDS_H
#define AUGTRACE_BEAUTIFIERS_RECORDS_H

#include "decoder.h"

/* By the name of the file: what is read from it is the `target`, and what is written the `other`.
 */
extern const struct names files_of_records;

/* For a type's `recognize`. The call's "fd" chooses the form. */
bool recognize_records(struct decoder *decoder, const struct place *place, u64 length);

#endif
