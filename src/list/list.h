/* augtrace list [PATTERN] */
#ifndef AUGTRACE_LIST_LIST_H
#define AUGTRACE_LIST_LIST_H

/*
 * Prints the syscalls that match a substring, glob or class to standard output; or, given NULL,
 * all of them and then the classes. Returns 0, or -1 after one line.
 */
int list_print(const char *pattern);

#endif
