/* The user that a command runs as. */
#ifndef AUGTRACE_TARGET_USER_H
#define AUGTRACE_TARGET_USER_H

/*
 * For a child that will run a command: takes the ids, groups and HOME of `user` (a name or a
 * number; NULL to stay the same user), and gives up augtrace's capabilities. Returns 0, or -1 after
 * one line.
 */
int user_become(const char *user);

#endif
