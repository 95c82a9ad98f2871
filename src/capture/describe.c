#include "capture/describe.h"

#include <bpf/btf.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "capture/number_probe.h"
#include "capture/prototypes.h"
#include "describe/described.h"
#include "describe/tracefs.h"

#define ENTRY_PREFIX "sys_enter_"

struct unknown_call {
	/* The tracepoint's. */
	const char *event;
	const char *name;
	/* -1 until it is known. */
	int number;
};

static bool lacks_row(const struct selection *selection, const struct syscall *syscall)
{
	return (!syscall || !syscall->rows[ABI_NATIVE]) && selection_has(selection, syscall);
}

static bool may_need_description(const struct selection *selection)
{
	for (size_t i = 0; i < catalog_size(); i++)
		if (catalog_at(i)->abis & 1u << ABI_NATIVE && lacks_row(selection, catalog_at(i)))
			return true;
	return lacks_row(selection, NULL);
}

static size_t find_unknown(const struct word_list *events, const struct selection *selection,
			   struct unknown_call *calls)
{
	size_t count = 0;

	for (size_t i = 0; i < events->count; i++) {
		const char *event = events->words[i], *name;
		const struct syscall *syscall;
		int number;

		if (strncmp(event, ENTRY_PREFIX, strlen(ENTRY_PREFIX)) != 0)
			continue;
		name = event + strlen(ENTRY_PREFIX);
		syscall = catalog_by_tracepoint(name);
		if (syscall && syscall->rows[ABI_NATIVE])
			continue;
		number = syscall ? syscall_number(syscall, ABI_NATIVE) : -1;
		if (lacks_row(selection, number < 0 ? NULL : syscall))
			calls[count++] = (struct unknown_call){ event, name, number };
	}
	return count;
}

static bool add_prototype(struct btf *out, const struct btf *kernel, int events,
			  struct number_probe *probe, struct unknown_call *call)
{
	char *folder = must_format("syscalls/%s", call->event);
	struct event_format *format = tracefs_format(events, folder);
	const struct syscall *known;
	bool added;

	if (format && call->number < 0)
		call->number = number_probe_ask(probe, format->id);
	known = catalog_by_number(ABI_NATIVE, call->number);
	/* A call that we know by another name needs nothing. */
	added = format && call->number >= 0 && !(known && known->rows[ABI_NATIVE]) &&
		prototype_add(out, kernel, call->name, format);
	format_free(format);
	free(folder);
	return added;
}

static struct view describe(int events, struct unknown_call *calls, size_t count)
{
	struct btf *kernel = btf__parse_raw("/sys/kernel/btf/vmlinux"), *out = btf__new_empty();
	struct number_probe probe = { 0 };
	struct view bytes = { 0 };
	size_t described = 0;
	const void *raw;
	u32 size;

	for (size_t i = 0; out && i < count; i++)
		if (add_prototype(out, kernel, events, &probe, &calls[i]))
			calls[described++] = calls[i];
	if (described) {
		/* Readers take the size of a pointer from this. */
		btf__add_int(out, "long", sizeof(long), BTF_INT_SIGNED);
		btf__add_enum(out, DESCRIBED_NUMBERS, sizeof(u32));
		for (size_t i = 0; i < described; i++)
			btf__add_enum_value(out, calls[i].name, calls[i].number);
		raw = btf__raw_data(out, &size);
		if (raw)
			bytes = (struct view){ memcpy(must_calloc(1, size), raw, size), size };
	}
	number_probe_close(&probe);
	btf__free(out);
	btf__free(kernel);
	return bytes;
}

struct view describe_unknown_syscalls(int events, const struct selection *selection)
{
	struct view bytes = { 0 };
	struct unknown_call *calls;
	struct word_list names;
	size_t count;

	if (!may_need_description(selection))
		return bytes;
	names = tracefs_list(events, "syscalls");
	calls = must_calloc(names.count + 1, sizeof(*calls));
	count = find_unknown(&names, selection, calls);
	if (count)
		bytes = describe(events, calls, count);
	free(calls);
	word_list_free(&names);
	return bytes;
}
