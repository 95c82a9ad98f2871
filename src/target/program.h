/* The file behind a command's name, and what keeps it from running. */
#ifndef AUGTRACE_TARGET_PROGRAM_H
#define AUGTRACE_TARGET_PROGRAM_H

#include <stdbool.h>

/* The kernel follows this many interpreters. */
#define INTERPRETER_DEPTH 5

/*
 * Looks for `name` where execvp() would, without running anything. Returns 0 and a path to free,
 * or EXIT_NOT_FOUND or EXIT_CANNOT_RUN after one line.
 */
int program_find(const char *name, char **path);

/* Whether a shell could make sense of the file, should the kernel not. */
bool program_is_text(const char *path);

/* What the file's #! line or ELF header asks for, to free; or NULL. */
char *program_interpreter(int fd);

/* Says in one line why execve() gave `error`. Returns EXIT_NOT_FOUND or EXIT_CANNOT_RUN. */
int program_explain_failure(const char *path, int error);

#endif
