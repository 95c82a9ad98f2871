/* The user that a command runs as. */
#ifndef AUGTRACE_TARGET_USER_H
#define AUGTRACE_TARGET_USER_H

#include "config/options.h"

/*
 * For a child that will run a command: takes the ids and groups of `run_as`, if there is one, and
 * gives up augtrace's capabilities. HOME changes too, but not like strace. Returns 0, or -1 after
 * one line.
 */
int user_become(const struct target_options *options);

#endif
