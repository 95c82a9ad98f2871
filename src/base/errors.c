#include "base/errors.h"

#include <string.h>

#include "names.h"

/* A program never sees those that restart a call, and rarely the rest. */
static const struct {
	int number;
	struct error error;
} kernel_errors[] = {
	{ ERESTARTSYS,
	  { "ERESTARTSYS", "Interrupted; restarts unless a handler lacks SA_RESTART", true } },
	{ ERESTARTNOINTR, { "ERESTARTNOINTR", "Interrupted; always restarts", true } },
	{ ERESTARTNOHAND,
	  { "ERESTARTNOHAND", "Interrupted; restarts unless a handler runs", true } },
	{ 515, { "ENOIOCTLCMD", "No such ioctl", false } },
	{ ERESTART_RESTARTBLOCK,
	  { "ERESTART_RESTARTBLOCK", "Interrupted; resumes unless a handler runs", true } },
	{ 517, { "EPROBE_DEFER", "Driver not ready", false } },
	{ 524, { "ENOTSUPP", "Not supported", false } },
	{ 529, { "EIOCBQUEUED", "Request queued", false } },
};

struct error error_by_number(int number)
{
	struct error error = { strerrorname_np(number), strerrordesc_np(number), false };

	for (size_t i = 0; !error.name && i < ARRAY_SIZE(kernel_errors); i++)
		if (kernel_errors[i].number == number)
			error = kernel_errors[i].error;
	return error;
}
