#include "describe/tracefs.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/shortage.h"

#define OPEN_DIRECTORY (O_RDONLY | O_DIRECTORY | O_CLOEXEC)

int tracefs_open_events(void)
{
	int events, root;

	if (kernel_lockdown() == LOCKDOWN_CONFIDENTIALITY)
		return fail(
			"lockdown's confidentiality mode forbids tracing; boot with lockdown=integrity");
	events = open("/sys/kernel/tracing/events", OPEN_DIRECTORY);
	if (events >= 0)
		return events;
	root = mount_privately("tracefs");
	if (root >= 0) {
		events = openat(root, "events", OPEN_DIRECTORY);
		close(root);
	}
	if (events >= 0)
		return events;
	if (shortage_explains())
		return -1;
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

struct event_format *tracefs_format(int events, const char *name)
{
	char *text = read_text_at(events, "%s/format", name);
	struct event_format *format = text ? format_parse(text_view(text)) : NULL;

	free(text);
	return format;
}

int tracefs_field_offset(int events, const char *name, const char *field)
{
	struct event_format *format = tracefs_format(events, name);
	const struct format_field *found = format ? format_field(format, field) : NULL;
	int offset = found ? found->offset : -1;

	format_free(format);
	return offset;
}

static int is_event_folder(const struct dirent *entry)
{
	return entry->d_type == DT_DIR && is_event_name(entry->d_name);
}

struct word_list tracefs_list(int events, const char *folder)
{
	struct dirent **entries = NULL;
	int count = scandirat(events, folder, &entries, is_event_folder, NULL);
	struct word_list list = { 0 };

	if (count < 0)
		shortage_note();
	list.words = must_calloc(count > 0 ? count : 1, sizeof(char *));
	for (int i = 0; i < count; i++) {
		list.words[list.count++] = must_strdup(entries[i]->d_name);
		free(entries[i]);
	}
	free(entries);
	return list;
}
