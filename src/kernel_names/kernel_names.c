#include "kernel_names/kernel_names.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"
#include "plan.h"
#include "span_records.h"
#include "switch_record.h"
#include "stacks/kernel_frames.h"
#include "describe/kallsyms.h"

#define MODULE_NAME_SIZE 64
#define GRAPH_NAME_MAX 128
/* No module is loaded, slept in and reported in less. */
#define MODULES_CHECK_INTERVAL MILLISECOND

struct kernel_names {
	struct kallsyms table;
	/* As it was when the table was read. */
	char newest_module[MODULE_NAME_SIZE];
	/* When that was last found to hold, or 0. */
	u64 checked;
	struct assembly assembly;
	struct {
		struct record_switch record;
		struct wake_up wake_up;
	} arrival;
};

struct kernel_names *kernel_names_new(void)
{
	return must_calloc(1, sizeof(struct kernel_names));
}

void kernel_names_free(struct kernel_names *names)
{
	if (!names)
		return;
	kallsyms_clear(&names->table);
	assembly_clear(&names->assembly);
	free(names);
}

/* The list begins with the latest. */
static void read_newest_module(char *name)
{
	int fd = open("/proc/modules", O_RDONLY | O_CLOEXEC);
	ssize_t size = fd < 0 ? 0 : read(fd, name, MODULE_NAME_SIZE - 1);

	name[size > 0 ? size : 0] = '\0';
	*strchrnul(name, ' ') = '\0';
	if (fd >= 0)
		close(fd);
}

/* A module that came later, as by a traced mount, would get the names of its neighbour. */
static void refresh_table(struct kernel_names *names)
{
	u64 now = clock_ns(CLOCK_MONOTONIC);
	char newest[MODULE_NAME_SIZE] = "";
	bool is_first = !names->checked;

	if (!is_first && (now - names->checked < MODULES_CHECK_INTERVAL || !names->table.count))
		return;
	names->checked = now;
	read_newest_module(newest);
	if (!is_first && !strcmp(newest, names->newest_module))
		return;
	memcpy(names->newest_module, newest, sizeof(newest));
	kallsyms_clear(&names->table);
	kallsyms_parse(&names->table, read_text_at(AT_FDCWD, "/proc/kallsyms"));
	if (!names->table.count)
		warn_user(
			"/proc/kallsyms gives no addresses, so --why shows no kernel stacks; they take /proc, CAP_SYSLOG and kernel.kptr_restrict below 2");
}

static void name_frames(struct kernel_names *names, const struct chunk *chunk,
			struct frames *frames)
{
	const u64 *addresses = (const u64 *)(chunk + 1);

	frames->count = AT_MOST(chunk->size / sizeof(*addresses), KERNEL_FRAMES_MAX);
	frames->is_cut = frames->count == KERNEL_FRAMES_MAX;
	for (size_t i = 0; i < frames->count; i++) {
		/* A call that ends its function returns to the start of the next one. */
		const struct kernel_symbol *symbol = kallsyms_find(&names->table, addresses[i] - 1);

		frames->list[i] = symbol ? (struct frame){ symbol->name, symbol->module,
							   addresses[i] - symbol->address } :
					   (struct frame){ "", "", 0 };
	}
}

static void name_timer(struct kernel_names *names, struct waker *waker)
{
	const struct kernel_symbol *timer = kallsyms_find(&names->table, waker->function);

	if (timer)
		snprintf(waker->name, sizeof(waker->name), "%s", timer->name);
	waker->function = 0;
}

static void name_waker(struct kernel_names *names, struct waker *waker, struct frames *frames)
{
	const char *name = frames_leave_interrupt(frames, waker->kind != WAKER_TASK);

	/* Some vectors have no tracepoint, so the hooks took what was interrupted for the waker. */
	if (name && (waker->kind == WAKER_TASK || waker->kind == WAKER_SOFTIRQ))
		*waker = (struct waker){ .kind = WAKER_VECTOR };
	if (waker->kind == WAKER_TIMER)
		name_timer(names, waker);
	/* Some hypervisors deliver every irq through a vector, whose name would say less. */
	else if (name && waker->kind != WAKER_IRQ)
		snprintf(waker->name, sizeof(waker->name), "%s", name);
}

static void name_graph(struct kernel_names *names, const struct chunk *raw)
{
	const struct graph_header *header = (const void *)(raw + 1);
	const struct graph_call *calls = (const void *)(header + 1);
	struct {
		struct chunk head;
		struct graph_call call;
		char name[GRAPH_NAME_MAX];
	} piece = { .head = { .size = sizeof(*header), .kind = CHUNK_GRAPH, .phase = PHASE_EXIT } };

	memcpy(&piece.call, header, sizeof(*header));
	assembly_add_chunk(&names->assembly, &piece.head);
	piece.head.flags = CHUNK_CONTINUES;
	for (size_t i = 0; i < (raw->size - sizeof(*header)) / sizeof(*calls); i++) {
		const struct kernel_symbol *symbol = kallsyms_find(&names->table, calls[i].address);

		piece.call = calls[i];
		piece.call.address = 0;
		/* A pointer is an address too. Only NULL and an error are kept as they are. */
		if (calls[i].result_kind == RETURNS_NOTHING ||
		    calls[i].result_kind == RETURNS_UNKNOWN ||
		    (calls[i].result_kind == RETURNS_POINTER && calls[i].result &&
		     !is_error(calls[i].result)))
			piece.call.result = 1;
		strncpy(piece.name, symbol ? symbol->name : "?", sizeof(piece.name) - 1);
		piece.call.name_size = strlen(piece.name);
		piece.head.size = sizeof(piece.call) + RECORD_ALIGN(piece.call.name_size);
		assembly_add_chunk(&names->assembly, &piece.head);
	}
}

/* No address is left in it: they mean nothing elsewhere, and would give the kernel's place away. */
static const struct record *named_copy(struct kernel_names *names, const struct record_call *call)
{
	struct {
		struct chunk head;
		struct why_chunk body;
	} why = { 0 };
	struct frames of_sleep = { 0 }, of_waker = { 0 };

	refresh_table(names);
	assembly_clear(&names->assembly);
	for (const struct chunk *chunk = NULL; (chunk = next_chunk(call, chunk));) {
		if (chunk->kind == CHUNK_KERNEL_STACK)
			name_frames(names, chunk,
				    chunk->key == STACK_OF_SLEEP ? &of_sleep : &of_waker);
		else if (chunk->kind == CHUNK_RAW_GRAPH)
			name_graph(names, chunk);
		else if (chunk->kind == CHUNK_WHY && chunk->size == sizeof(why.body))
			memcpy(&why, chunk, sizeof(why));
		else
			assembly_add_chunk(&names->assembly, chunk);
	}
	if (why.head.size) {
		name_waker(names, &why.body.longest.waker, &of_waker);
		assembly_add_chunk(&names->assembly, &why.head);
	}
	frames_add(&of_sleep, STACK_OF_SLEEP, &names->assembly);
	frames_add(&of_waker, STACK_OF_WAKER, &names->assembly);
	return &assembly_finish(&names->assembly, call)->head;
}

static const struct record *named_switch(struct kernel_names *names, const struct record *record)
{
	struct waker *waker = &names->arrival.wake_up.waker;

	if (record->size != sizeof(names->arrival))
		return record;
	memcpy(&names->arrival, record, record->size);
	if (waker->function) {
		refresh_table(names);
		name_timer(names, waker);
	}
	return &names->arrival.record.head;
}

const struct record *kernel_names_enrich(struct kernel_names *names, const struct record *record)
{
	const struct record_call *call = (const void *)record;

	if (record->type == RECORD_SWITCH)
		return named_switch(names, record);
	if (!record_has_chunks(record))
		return record;
	for (const struct chunk *chunk = NULL; (chunk = next_chunk(call, chunk));)
		if (chunk->kind == CHUNK_KERNEL_STACK || chunk->kind == CHUNK_RAW_GRAPH)
			return named_copy(names, call);
	return record;
}
