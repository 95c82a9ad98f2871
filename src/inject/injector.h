/*
 * The process that answers the intercepted calls. It outlives augtrace, and then passes every call
 * on, since the kernel would fail them all once nobody listens.
 */
#ifndef AUGTRACE_INJECT_INJECTOR_H
#define AUGTRACE_INJECT_INJECTOR_H

#include "loader/object.h"
#include "target/interception.h"

/*
 * Call it while there is only one thread. It closes the listener. Returns an fd to close when the
 * injections are to end, or -1 after one line.
 */
int injector_start(const struct options *options, const struct object *object,
		   struct interception interception);

#endif
