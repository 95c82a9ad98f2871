/*
 * The sets that strace's qualifiers take: [!]VALUE[,VALUE...], all or none. A set replaces the
 * one before it. Each parser returns 0, or -1 after one line.
 */
#ifndef AUGTRACE_CLI_STRACE_SETS_H
#define AUGTRACE_CLI_STRACE_SETS_H

#include "cli/values.h"

/* Lists of these end with one that has no name. */
struct set_member {
	const char *name;
	unsigned int bits;
};

int parse_member_set(struct option_value value, const struct set_member *members,
		     unsigned int *mask);

/* Bit N - 1 is signal N. */
int parse_signal_set(struct option_value value, uint64_t *signals);

int parse_fd_set(struct option_value value, struct fd_choice *fds);

int parse_syscall_set(struct option_value value, struct selection *selection);

#endif
