/* The tracer's BPF object. docs/architecture.md says how the parts work together. */
#include "augment_hooks.h"
#include "enter_hook.h"
#include "exit_hook.h"
#include "services.h"
#include "signal_hooks.h"
#include "task_hooks.h"

char LICENSE[] SEC("license") = "Dual MIT/GPL";
