/* What a console's keymap holds. */
#ifndef AUGTRACE_BEAUTIFIERS_KEYSYMS_H
#define AUGTRACE_BEAUTIFIERS_KEYSYMS_H

#include "types.h"

/* Which modifiers a table is for; what a key does; and the number of a function key. */
extern const struct type key_table_type, keysym_type, function_key_type;

/* A byte that strace writes as a character constant. */
extern const struct type character_type;

#endif
