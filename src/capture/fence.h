/*
 * On ARM another CPU can see a hook's stores out of order, and before Linux 5.18 BPF has no
 * instruction to prevent that. So the reader pays instead, by interrupting the hooks' CPUs.
 */
#ifndef AUGTRACE_CAPTURE_FENCE_H
#define AUGTRACE_CAPTURE_FENCE_H

#include "loader/object.h"

#ifdef __x86_64__
#define STORES_KEEP_ORDER true
#else
#define STORES_KEEP_ORDER false
#endif

/*
 * Runs `flush` on a CPU, after which all that hooks have stored there is visible. Returns a mask of
 * the lanes that it could not empty, or a negative number if the CPU is offline.
 */
int fence_cpu(const struct object *object, u32 cpu);

/* If a store of a hook was seen before this, then all its earlier ones are seen after it. */
void fence_hooks(const struct object *object);

#endif
