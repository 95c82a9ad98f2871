/*
 * strace's spellings among augtrace's own options, where they mean something else or nothing.
 * Each refuse function returns 0 if it sees none, or -1 after one line that says what to write.
 */
#ifndef AUGTRACE_CLI_STRACE_SPELLINGS_H
#define AUGTRACE_CLI_STRACE_SPELLINGS_H

#include <stdbool.h>

/* `letters` is what remains of a word of short options; `next` is the word after it, or NULL. */
int refuse_strace_letters(const char *letters, const char *next);

/* `name` comes without its dashes and its value. */
int refuse_strace_name(const char *name);

/* `item` is from an -e list, such as "signal=TERM". */
int refuse_strace_qualifier(const char *item);

/* strace takes these classes without their percent sign. */
bool is_bare_strace_class(const char *name);

#endif
