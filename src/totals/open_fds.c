#include "totals/open_fds.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "decode/values.h"
#include "row.h"
#include "totals/endpoints.h"

#define SHARED_NAME_SIZE (2 * UNIX_NAME_MAX)

/* They put new fds into memory. */
#define WRITERS_OF_FDS \
	"pipe", "pipe2", "socketpair", "recvmsg", "recvmmsg", "recvmmsg_time64", "clone", "clone3"

static bool may_be_fd(const struct type *type, enum abi abi)
{
	type = type_on(type, abi);
	if (type->kind != TYPE_SWITCH)
		return type->traits & TRAIT_FD;
	for (const struct names *names = type->names; names; names = names->more)
		for (size_t i = 0; i < names->count; i++)
			if (names->list[i].type && may_be_fd(names->list[i].type, abi))
				return true;
	return type->target && may_be_fd(type->target, abi);
}

bool open_fds_need(const struct syscall *syscall)
{
	for (int abi = 0; abi < ABI_COUNT; abi++)
		if (syscall->rows[abi] && may_be_fd(syscall->rows[abi]->result, abi))
			return true;
	return IS_AMONG(syscall->name, WRITERS_OF_FDS, "close", "close_range", "connect", "execve",
			"execveat");
}

static void set_name(struct open_fd *fd, struct view name)
{
	size_t *bytes = &fd->owner->report->bytes;

	*bytes += name.size - fd->name.size;
	free((void *)fd->name.data);
	fd->name.data = name.size ? memcpy(must_calloc(1, name.size), name.data, name.size) : NULL;
	fd->name.size = name.size;
}

static void release_fd(void *value)
{
	struct open_fd *fd = value;

	set_name(fd, (struct view){ 0 });
	stack_release(&fd->owner->stacks, fd->stack);
}

static void release_holder(void *holder)
{
	table_clear(&((struct fd_holder *)holder)->fds);
}

void open_fds_init(struct open_fds *fds, struct report *report)
{
	*fds = (struct open_fds){
		.report = report,
		.holders = { sizeof(struct fd_holder), release_holder, .bytes = &report->bytes },
		.stacks.table = { sizeof(struct kept_stack), .bytes = &report->bytes },
	};
}

struct fd_holder *open_fds_holder(const struct open_fds *fds, u32 pid)
{
	return table_find(&fds->holders, NUMBER_KEY(pid));
}

static struct open_fd *fd_in(const struct fd_holder *holder, const struct value *value)
{
	return holder && value && value->kind == VALUE_FD ?
		       table_find(&holder->fds, NUMBER_KEY(value->number)) :
		       NULL;
}

/* The names of pipes and sockets have inodes and passing ports, by which no two are alike. */
static void name_after(struct open_fd *fd, const struct open_file *file, const char *joint,
		       struct endpoint end)
{
	struct view name = file->name;
	const u8 *colon = memchr(name.data, ':', name.size);
	char text[SHARED_NAME_SIZE], *at;

	fd->kind = file->kind;
	fd->is_cut = file->cut;
	if (file->kind == FILE_PATH || file->kind == FILE_ANONYMOUS || !colon) {
		set_name(fd, name);
		return;
	}
	name = view_slice((struct view){ name.data, colon - name.data }, 0, UNIX_NAME_MAX / 2);
	at = mempcpy(text, name.data, name.size);
	if (end.size)
		at = mempcpy(stpcpy(at, joint), end.text, end.size);
	set_name(fd, (struct view){ (const u8 *)text, at - text });
}

static bool says_close_on_exec(const struct value *value)
{
	static const char word[] = "CLOEXEC";

	for (const struct value *end = value_after(value); value < end; value++)
		if (value->kind == VALUE_WORD &&
		    memmem(value->text.data, value->text.size, word, sizeof(word) - 1))
			return true;
	return false;
}

static bool makes_close_on_exec(const struct event *event)
{
	if (!strcmp(event->name, "ioctl"))
		return !value_says(value_at(event->values, 1), "TIOCGPTPEER") ||
		       says_close_on_exec(event->values);
	return IS_AMONG(event->name, "bpf", "clone", "clone3", "io_uring_setup", "mq_open",
			"seccomp", "landlock_create_ruleset", "pidfd_open", "pidfd_getfd") ||
	       says_close_on_exec(event->values);
}

/* The standard streams are meant to stay open. */
static void add_fd(struct open_fds *fds, const struct event *event, const struct value *value)
{
	struct fd_holder *holder;
	struct open_fd *fd;

	if ((s64)value->number <= STDERR_FILENO ||
	    !(holder = report_get(fds->report, &fds->holders, NUMBER_KEY(event->task->pid))))
		return;
	if (!holder->fds.value_size || event->task->tid == event->task->pid)
		holder->task = *event->task;
	if (!holder->fds.value_size)
		holder->fds =
			(struct table){ sizeof(*fd), release_fd, .bytes = &fds->report->bytes };
	if ((fd = fd_in(holder, value)))
		table_remove(&holder->fds, fd);
	if (!(fd = report_get(fds->report, &holder->fds, NUMBER_KEY(value->number))))
		return;
	*fd = (struct open_fd){ .number = value->number,
				.kind = FILE_ANONYMOUS,
				.closes_on_exec = makes_close_on_exec(event),
				.opened = event->record->time,
				.stack = stack_keep(&fds->stacks, event->stack),
				.owner = fds };
	if (value->file)
		name_after(fd, value->file, " on ", endpoint_named(value->file->local));
}

static void add_new_fds(struct open_fds *fds, const struct event *event)
{
	const struct value *first = value_first(event->values), *result = event->result;

	/* dup2 onto itself, and signalfd on an old fd, make none. */
	if (result->kind == VALUE_FD &&
	    !(first && first->kind == VALUE_FD && first->number == result->number))
		add_fd(fds, event, result);
	if (!first || !IS_AMONG(event->name, WRITERS_OF_FDS))
		return;
	for (const struct value *value = first + 1, *end = value_after(event->values); value < end;
	     value++)
		if (value->kind == VALUE_FD && strcmp(value->label ?: "", "cgroup") != 0)
			add_fd(fds, event, value);
}

/* A close frees the number at once, so another thread's open may end before the close does. */
static void close_fd(struct fd_holder *holder, struct open_fd *fd, const struct record_call *call)
{
	if (fd && (!call->entered || fd->opened <= call->entered))
		table_remove(&holder->fds, fd);
}

static void sweep(struct fd_holder *holder, const struct event *event, bool is_exec)
{
	const struct record_call *call = (const void *)event->record;
	bool only_marks = !is_exec && says_close_on_exec(event->values);
	void **sorted = table_sorted(&holder->fds, NULL);

	for (void **next = sorted; *next; next++) {
		struct open_fd *fd = *next;

		if (!is_exec &&
		    (fd->number < (u32)call->args[0] || fd->number > (u32)call->args[1]))
			continue;
		if (only_marks)
			fd->closes_on_exec = true;
		else if (!is_exec)
			close_fd(holder, fd, call);
		else if (fd->closes_on_exec)
			table_remove(&holder->fds, fd);
	}
	free(sorted);
}

static void change_fd(struct open_fd *fd, const struct event *event)
{
	const struct value *command = value_at(event->values, 1);

	if (IS_AMONG(event->name, "fcntl", "fcntl64") && value_says(command, "SETFD"))
		fd->closes_on_exec = says_close_on_exec(event->values);
	else if (value_says(command, "FIOCLEX") || value_says(command, "FIONCLEX"))
		fd->closes_on_exec = value_says(command, "FIOCLEX");
}

void open_fds_follow(struct open_fds *fds, const struct event *event)
{
	struct fd_holder *holder = open_fds_holder(fds, event->task->pid);
	const struct value *first = value_first(event->values);
	bool is_exec = IS_AMONG(event->name, "execve", "execveat");
	struct open_fd *fd = fd_in(holder, first);

	/* The fd is gone even if the close fails. */
	if (!strcmp(event->name, "close")) {
		close_fd(holder, fd, (const void *)event->record);
		return;
	}
	if (fd && first->file && !strcmp(event->name, "connect"))
		name_after(fd, first->file, " to ", endpoint_at(value_next(first)));
	if (event->outcome != OUTCOME_SUCCEEDED)
		return;
	if (fd)
		change_fd(fd, event);
	if (holder && is_exec)
		holder->task = *event->task;
	if (holder && (is_exec || !strcmp(event->name, "close_range")))
		sweep(holder, event, is_exec);
	add_new_fds(fds, event);
}
