#include "tracepoints/users.h"

#include <bpf/libbpf.h>

#include "base/embedded.h"
#include "base/message.h"

static int take_change(void *tasks, void *change, UNUSED size_t size)
{
	tasks_note_user(tasks, change);
	return 0;
}

int user_watch_open(struct user_watch *watch, const struct object *object, struct tasks *tasks)
{
	static const struct attachment hook = { "user_check", "sys_exit", false };
	struct companion *companion = &watch->companion;

	if (!HOOKS_USE_BTF)
		return fail("on 32-bit ARM tracepoints cannot be narrowed by -u; use --name or -G");
	companion->option = "-u";
	if (companion_open(companion, EMBEDDED(users_object), object) || companion_load(companion))
		return -1;
	watch->changes = ring_buffer__new(bpf_map__fd(companion_map(companion, "changes")),
					  take_change, tasks, NULL);
	if (!watch->changes)
		return fail(
			"too little memory or too few open files for -u; raise ulimit -v and -n");
	return companion_attach(companion, &hook, 1);
}

void user_watch_drain(struct user_watch *watch)
{
	if (watch->changes)
		ring_buffer__consume(watch->changes);
}

void user_watch_close(struct user_watch *watch)
{
	ring_buffer__free(watch->changes);
	companion_close(&watch->companion);
}
