#include "cli/classes.h"

#include <strings.h>

#include "base/message.h"
#include "base/suggestion.h"
#include "catalog.h"
#include "names.h"

/* Synonyms and unions follow the classes that they stand for. */
const struct class_name class_names[] = {
	{ "%file", CLASS_FILE, "calls that take a path" },
	{ "%desc", CLASS_DESC, "calls that take or make an fd" },
	{ "%net", CLASS_NET, "sockets" },
	{ "%network", CLASS_NET, "the same as %net" },
	{ "%process", CLASS_PROCESS, "starting, ending and waiting for processes" },
	{ "%signal", CLASS_SIGNAL, "sending, blocking and handling signals" },
	{ "%memory", CLASS_MEMORY, "changes to the address space" },
	{ "%ipc", CLASS_IPC, "System V semaphores, queues and shared memory" },
	{ "%creds", CLASS_CREDS, "user ids, group ids and capabilities" },
	{ "%clock", CLASS_CLOCK, "reading and setting clocks" },
	{ "%stat", CLASS_STAT, "the status of a path, following links" },
	{ "%lstat", CLASS_LSTAT, "the status of a path, not following links" },
	{ "%fstat", CLASS_FSTAT, "the status of an fd, or of a path relative to one" },
	{ "%%stat", CLASS_STAT | CLASS_LSTAT | CLASS_FSTAT, "%stat, %lstat and %fstat" },
	{ "%statfs", CLASS_STATFS, "the status of the file system at a path" },
	{ "%fstatfs", CLASS_FSTATFS, "the status of the file system of an fd" },
	{ "%%statfs", CLASS_STATFS | CLASS_FSTATFS, "%statfs and %fstatfs" },
	{ "%pure", CLASS_PURE, "calls that take no arguments and cannot fail" },
};

const size_t class_name_count = ARRAY_SIZE(class_names);

const struct class_name *class_lookup(const char *name)
{
	struct suggestion suggestion = { .typed = name };

	for (size_t i = 0; i < class_name_count; i++) {
		if (strcasecmp(class_names[i].name, name) == 0)
			return &class_names[i];
		suggestion_offer(&suggestion, class_names[i].name);
	}
	if (suggestion.best)
		fail("unknown class '%s'; did you mean '%s'?", name, suggestion.best);
	else
		fail("unknown class '%s'; 'augtrace list' ends with the classes", name);
	return NULL;
}
