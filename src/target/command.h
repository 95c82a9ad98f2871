/* A command that augtrace launches: forked early, and held until the hooks are in place. */
#ifndef AUGTRACE_TARGET_COMMAND_H
#define AUGTRACE_TARGET_COMMAND_H

#include <stdbool.h>
#include <sys/types.h>

#include "config/options.h"
#include "target/interception.h"

#define EXIT_CANNOT_RUN 126
#define EXIT_NOT_FOUND 127
#define EXIT_SIGNAL_BASE 128

struct command;

/*
 * Forks a child that becomes the command's user, finds the program and waits. Call it before
 * augtrace opens a file or changes a signal, limit or priority, so that the command inherits none
 * of that. Returns 0, or the exit status for augtrace after one line that says why.
 */
int command_prepare(struct command **command, const struct options *options);

pid_t command_pid(const struct command *command);

/* With injections. The caller is to close the listener. */
struct interception command_take_interception(struct command *command);

/* Lets the child go. Its next syscall after waking is the command's execve. */
void command_release(struct command *command);

/* Reaps the child if it has ended, or waits for that if `block`. Returns whether it has ended.
 * For a daemon, which is not the parent, the command always ends with 0. */
bool command_reap(struct command *command, bool block);

/* Of an ended command: its own status, 128+N after signal N, or 126 or 127 if execve failed. */
int command_exit_status(const struct command *command);

/* The signal that killed an ended command, or 0. */
int command_fatal_signal(const struct command *command);

/* A child that was never released is ended and reaped without running the command. */
void command_free(struct command *command);

#endif
