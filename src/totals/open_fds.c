#include "totals/open_fds.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "decode/endpoints.h"
#include "value_list.h"
#include "filter/paths.h"

#define SHARED_NAME_SIZE (UNIX_NAME_MAX + ENDPOINT_MAX)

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
	const struct filter_options *filter = fd->owner->report->filter;
	struct view name = file->name;
	const u8 *colon = memchr(name.data, ':', name.size);
	char text[SHARED_NAME_SIZE], *at;

	fd->kind = file->kind;
	fd->is_cut = file->cut;
	fd->passes_paths =
		file_passes(filter, file) || endpoint_passes(filter, endpoint_text(&end));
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
				.opened = event->record->time,
				.stack = stack_keep(&fds->stacks, event->stack),
				.owner = fds };
	if (value->file)
		name_after(fd, value->file, " on ", endpoint_named(value->file->local));
}

/* A close frees the number at once, so another thread's open may end before the close does. */
static void change_fd(struct fd_holder *holder, struct open_fd *fd, const struct effect *effect)
{
	u64 began = effect->event->began;

	if (effect->kind & (EFFECT_CLOSES_ON_EXEC | EFFECT_KEEPS_ON_EXEC))
		fd->closes_on_exec = effect->kind == EFFECT_CLOSES_ON_EXEC;
	else if (effect->kind == EFFECT_RUNS ? fd->closes_on_exec : !began || fd->opened <= began)
		table_remove(&holder->fds, fd);
}

static void change_range(struct fd_holder *holder, u32 first, u32 last, const struct effect *effect)
{
	void **sorted = table_sorted(&holder->fds, NULL);

	for (void **next = sorted; *next; next++) {
		struct open_fd *fd = *next;

		if (fd->number >= first && fd->number <= last)
			change_fd(holder, fd, effect);
	}
	free(sorted);
}

void open_fds_follow(void *context, const struct effect *effect)
{
	const struct event *event = effect->event;
	struct fd_holder *holder = open_fds_holder(context, event->task->pid);
	struct open_fd *fd = fd_in(holder, effect->fd);

	if (effect->kind == EFFECT_CONNECTS) {
		if (fd && effect->fd->file)
			name_after(fd, effect->fd->file, " to ",
				   endpoint_at(event, effect->address));
		return;
	}
	/* A single fd is gone even if its close fails. */
	if (error_of(event) && (effect->kind != EFFECT_CLOSES || effect->other))
		return;
	if (effect->kind == EFFECT_MAKES_FD) {
		add_fd(context, event, effect->fd);
	} else if (holder && effect->kind == EFFECT_RUNS) {
		holder->task = *event->task;
		change_range(holder, 0, UINT32_MAX, effect);
	} else if (holder && effect->other) {
		change_range(holder, effect->fd->number, effect->other->number, effect);
	} else if (fd) {
		change_fd(holder, fd, effect);
	}
}
