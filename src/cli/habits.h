/*
 * Spellings from strace that mean something else here, or nothing. Each function returns 0 if
 * it sees no such habit, or -1 after one line that says what to write instead.
 */
#ifndef AUGTRACE_CLI_HABITS_H
#define AUGTRACE_CLI_HABITS_H

/* `letters` is what remains of a word of short options; `next` is the word after it, or NULL. */
int refuse_short_habit(const char *letters, const char *next);

/* `name` comes without its dashes and its value. */
int refuse_long_habit(const char *name);

/* `item` is from an -e list, such as "signal=TERM". */
int refuse_qualifier_habit(const char *item);

#endif
