#include "capture/describe.h"

struct view describe_unknown_syscalls(UNUSED int events, UNUSED const struct selection *selection)
{
	return (struct view){ 0 };
}
