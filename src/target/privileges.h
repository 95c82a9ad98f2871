/* augtrace's capabilities: it uses them itself, and lends them to nobody. See docs/privileges.md.
 */
#ifndef AUGTRACE_TARGET_PRIVILEGES_H
#define AUGTRACE_TARGET_PRIVILEGES_H

#include <linux/capability.h>
#include <stdbool.h>

#include "integers.h"

#define CAPABILITY(number) (1ULL << (number))

/*
 * The first thing that main() does. From here on no program that augtrace starts inherits a
 * capability, and file capabilities do not apply to the files that the user names. Returns 0, or
 * -1 after one line.
 */
int privileges_init(int argc, char **argv);

/*
 * Between these, this thread has the file capabilities that override limits and file permissions.
 * Open nothing but the kernel's own files there, and start no thread. They do not nest.
 */
void privileges_raise(void);
void privileges_lower(void);

/* The capabilities that are in force while raised, as a mask. */
u64 privileges_held(void);

/* For a command that ran. Nothing tells what the kernel has reset, so it cannot be restored. */
void privileges_warn_of_changes(void);

/* For a child that will run a command. Root stays root. */
void privileges_renounce(void);

#endif
