/* strace's options, once: its parser and its help read this table. */
#ifndef AUGTRACE_CLI_STRACE_TABLE_H
#define AUGTRACE_CLI_STRACE_TABLE_H

#include "cli/option_table.h"

/*
 * A row without help is another name, or an option that cannot be honoured. An argument in
 * brackets may be left out, and only the long name takes it.
 */
extern const struct option_row strace_table[];
extern const size_t strace_table_size;

/* These return NULL for what they do not know. The last takes a value of -e, such as "s=TERM". */
const struct option_row *strace_option_by_letter(char letter);
const struct option_row *strace_option_by_name(const char *name);
const struct option_row *strace_qualifier_in(const char *text);

#endif
