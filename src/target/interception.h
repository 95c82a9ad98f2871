/* The seccomp filter that hands a command's calls to the injector. See docs/inject.md. */
#ifndef AUGTRACE_TARGET_INTERCEPTION_H
#define AUGTRACE_TARGET_INTERCEPTION_H

#include <sys/socket.h>

#include "config/injections.h"
#include "integers.h"

struct interception {
	/* Where the calls arrive. */
	int listener;
	/* A signal does not interrupt a call that the listener has received. */
	bool defers_signals;
	/* The sixth argument of a call that passes the filter whatever it is. */
	u32 pass;
};

/* For the command's own process. Returns 0, or -1 after one line. */
int interception_install(struct interception *interception, const struct injections *injections);

/*
 * send() and recv() with MSG_PEEK, which also carry the listener if there is one. The sender need
 * not wait for an injector, even if sendmsg is among the intercepted calls.
 */
ssize_t interception_send(const struct interception *interception, int socket, struct iovec data);
ssize_t interception_receive(int *listener, int socket);

#endif
