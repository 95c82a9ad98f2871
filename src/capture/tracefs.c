#include "capture/tracefs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <traceevent/event-parse.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/message.h"

#define OPEN_DIRECTORY (O_RDONLY | O_DIRECTORY | O_CLOEXEC)

int tracefs_open_events(void)
{
	int events = open("/sys/kernel/tracing/events", OPEN_DIRECTORY), root;

	if (events >= 0)
		return events;
	root = mount_privately("tracefs");
	if (root >= 0) {
		events = openat(root, "events", OPEN_DIRECTORY);
		close(root);
	}
	if (events >= 0)
		return events;
	if (errno == EPERM || errno == EACCES)
		return fail(
			"not allowed to read the kernel's tracepoints; run as root, as with sudo");
	if (errno == ENODEV || errno == ENOENT)
		return fail(
			"this kernel has no tracepoints; use one built with CONFIG_FTRACE_SYSCALLS");
	return fail("cannot mount tracefs: %m; mount it on /sys/kernel/tracing");
}

int tracefs_event_id(int events, const char *name)
{
	char *text = read_text_at(events, "%s/id", name);
	int id = text ? (int)strtol(text, NULL, 10) : -1;

	free(text);
	return id;
}

int tracefs_field_offset(int events, const char *name, const char *field)
{
	char *format = read_text_at(events, "%s/format", name);
	struct tep_handle *parser = tep_alloc();
	struct tep_format_field *found = NULL;
	struct tep_event *event;
	int offset;

	tep_set_loglevel(TEP_LOG_NONE);
	if (format && parser && !tep_parse_format(parser, &event, format, strlen(format), ""))
		found = tep_find_field(event, field);
	offset = found ? found->offset : -1;
	tep_free(parser);
	free(format);
	return offset;
}
