#include "capture/preemption.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/message.h"

#define FIRST_TO_COUNT_SKIPS "6.7"

/* Where preemption can be switched at run time, only debugfs says whether it is on. */
static bool is_switched_off(void)
{
	int debugfs = mount_privately("debugfs");
	char *modes = debugfs < 0 ? NULL : read_text_at(debugfs, "sched/preempt");
	bool is_off = modes && (strstr(modes, "(none)") || strstr(modes, "(voluntary)"));

	free(modes);
	if (debugfs >= 0)
		close(debugfs);
	return is_off;
}

void warn_of_uncounted_skips(void)
{
	struct utsname kernel;

	if (!uname(&kernel) && strverscmp(kernel.release, FIRST_TO_COUNT_SKIPS) < 0 &&
	    strstr(kernel.version, "PREEMPT") && !is_switched_off())
		warn_user(
			"this kernel may skip hooks while other programs use BPF, and does not count that, so calls may be missing unreported; Linux " FIRST_TO_COUNT_SKIPS
			" counts it, and preempt=voluntary avoids it");
}
