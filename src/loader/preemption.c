#include "loader/preemption.h"

#include <stdlib.h>
#include <string.h>
#include <sys/klog.h>
#include <sys/utsname.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"

#define FIRST_TO_COUNT_SKIPS "6.7"
#define FIRST_TO_PREEMPT_RAW_TP "7.0"

enum { KLOG_READ_ALL = 3, KLOG_SIZE = 10 };

/* The kernel logs each mode that it takes. It ignores a boot parameter that it does not offer. */
static bool is_logged_as_off(void)
{
	static const char label[] = "Dynamic Preempt: ";
	int size = klogctl(KLOG_SIZE, NULL, 0);
	char *log = must_calloc(1, size > 0 ? size + 1 : 1);
	bool is_off = false;

	klogctl(KLOG_READ_ALL, log, size);
	for (const char *mode = log; (mode = strstr(mode, label));) {
		mode += strlen(label);
		is_off = !strncmp(mode, "none", strlen("none")) ||
			 !strncmp(mode, "voluntary", strlen("voluntary"));
	}
	free(log);
	return is_off;
}

/* debugfs has the switch. Under lockdown nobody can turn it, and an attempt to read it is logged.
 */
static bool is_switched_off(void)
{
	char *modes;
	bool is_off;

	if (kernel_lockdown() != LOCKDOWN_NONE)
		return is_logged_as_off();
	modes = read_privately("debugfs", "sched/preempt");
	is_off = modes && (strstr(modes, "(none)") || strstr(modes, "(voluntary)"));
	free(modes);
	return is_off;
}

static bool may_preempt(const struct utsname *kernel)
{
	return strstr(kernel->version, "PREEMPT") && !is_switched_off();
}

bool raw_tp_is_never_skipped(void)
{
	struct utsname kernel;

	return !uname(&kernel) &&
	       (strverscmp(kernel.release, FIRST_TO_PREEMPT_RAW_TP) < 0 || !may_preempt(&kernel));
}

void warn_of_uncounted_skips(void)
{
	struct utsname kernel;

	if (!uname(&kernel) && strverscmp(kernel.release, FIRST_TO_COUNT_SKIPS) < 0 &&
	    may_preempt(&kernel))
		warn_user(
			"this kernel may skip hooks while other programs use BPF, and does not count that, so calls may be missing unreported; Linux " FIRST_TO_COUNT_SKIPS
			" counts it, and preempt=voluntary avoids it");
}
