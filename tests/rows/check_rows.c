/*
 * check_rows numbers|arguments|structs: compares the rows with the syscall numbers, the running
 * kernel's tracefs formats, or its BTF. Each "wrong:" line fails the check; a "note:" does not.
 */
#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>

#include "base/memory.h"
#include "capture/prototypes.h"
#include "describe/btf.h"
#include "describe/tracefs.h"
#include "ioctl/families.h"
#include "numbers.h"
#include "plan.h"
#include "row.h"

/* The release whose names the rows have. Others rename things, and have shorter structs. */
#define PINNED_RELEASE "7.3."
#define ENTRY_PREFIX "sys_enter_"

static struct btf *kernel;
static bool is_pinned_release;
static int checked, wrong;

__attribute__((format(printf, 2, 3))) static void report(bool is_wrong, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fputs(is_wrong ? "wrong: " : "note: ", stdout);
	vprintf(format, arguments);
	putchar('\n');
	va_end(arguments);
	wrong += is_wrong;
}

static void check_numbers(void)
{
	const struct syscall_numbers *numbers[ABI_COUNT] = { &x86_64_numbers, &i386_numbers,
							     &arm64_numbers, &arm_numbers };

	for (int abi = 0; abi < ABI_COUNT; abi++) {
		for (size_t i = 0; i < numbers[abi]->count; i++, checked++) {
			const struct syscall_number *entry = &numbers[abi]->list[i];
			const struct syscall *syscall = catalog_by_number(abi, (s32)entry->number);

			if (!syscall || !syscall->rows[abi])
				report(true, "%s has no row on %s", entry->name, abi_name(abi));
		}
	}
}

/* The kernel ignores what a register holds beyond the argument's type, so a row must too. */
static void check_widths(const struct row *row, const struct event_format *format, size_t count)
{
	struct btf *own = btf__new_empty();
	const struct btf_type *function, *prototype;

	if (!prototype_add(own, kernel, row->name, format))
		abort();
	function = btf__type_by_id(own, btf__type_cnt(own) - 1);
	prototype = btf__type_by_id(own, function->type);
	for (size_t i = 0; i < count; i++) {
		const struct type *type = type_on(row->args[i].type, ABI_NATIVE);
		u32 size = btf_size_of(own, btf_params(prototype)[i].type);

		if ((type->kind == TYPE_INTEGER || type->kind == TYPE_POINTER) && size &&
		    type_width(type, ABI_NATIVE) > size)
			report(is_pinned_release, "%s: %s has %u bytes, but %u in the kernel",
			       row->name, row->args[i].name, type_width(type, ABI_NATIVE), size);
	}
	btf__free(own);
}

static void check_call(const struct row *row, const struct event_format *format)
{
	struct argument_registers registers[SYSCALL_ARGS];
	const struct format_field *theirs;
	size_t count = format_arguments(format, &theirs);
	size_t own_count = row_registers(row, ABI_NATIVE, registers);

	checked++;
	/* The mask that it shows is in no register. */
	if (row->hook_flags & PLAN_SIGRETURNS)
		own_count--;
	if (own_count != count) {
		report(is_pinned_release || own_count < count,
		       "%s has %zu arguments, but %zu in the kernel", row->name, own_count, count);
		return;
	}
	for (size_t i = 0; i < count; i++)
		if (row->args[i].name && strcmp(row->args[i].name, theirs[i].name) != 0)
			report(is_pinned_release, "%s: %s is %s in the kernel", row->name,
			       row->args[i].name, theirs[i].name);
	check_widths(row, format, count);
}

static void check_arguments(void)
{
	int events = tracefs_open_events();
	struct word_list names = tracefs_list(events, "syscalls");

	for (size_t i = 0; i < names.count; i++) {
		const char *event = names.words[i];
		const struct syscall *syscall;
		struct event_format *format;
		char *folder;

		if (strncmp(event, ENTRY_PREFIX, strlen(ENTRY_PREFIX)) != 0)
			continue;
		syscall = catalog_by_tracepoint(event + strlen(ENTRY_PREFIX));
		folder = must_format("syscalls/%s", event);
		format = tracefs_format(events, folder);
		if (!format)
			report(true, "the format of %s cannot be read", event);
		else if (!syscall || !syscall->rows[ABI_NATIVE])
			report(is_pinned_release && abi_word_size(ABI_NATIVE) == 8, "%s has no row",
			       event);
		else
			check_call(syscall->rows[ABI_NATIVE], format);
		format_free(format);
		free(folder);
	}
	word_list_free(&names);
}

/* One of our fields, and what the kernel's struct has to say of it. */
struct match {
	const char *name;
	u32 offset, size;
	bool has_place, has_name, has_name_in_place;
};

/* Rows drop the prefix that a struct's members share. */
static bool is_same_name(const char *theirs, const char *ours)
{
	const char *rest = strchr(theirs, '_');

	return !strcmp(theirs, ours) || (rest && !strcmp(rest + 1, ours));
}

static void match_members(struct match *match, const struct btf_type *type, u32 base, bool is_own)
{
	for (u32 i = 0; i < btf_vlen(type); i++) {
		const struct btf_member *member = &btf_members(type)[i];
		const struct btf_type *inner = btf_bare_type(kernel, member->type);
		const char *name = btf__name_by_offset(kernel, member->name_off);
		u32 offset = base + btf_member_bit_offset(type, i) / 8;
		u32 size = btf_size_of(kernel, member->type);
		bool is_here = offset == match->offset;

		match->has_place |= is_here && (!match->size || size == match->size);
		if (btf_is_array(inner) && match->offset >= offset && match->offset < offset + size)
			match->has_place |=
				match->size == btf_size_of(kernel, btf_array(inner)->type);
		if (is_own && is_same_name(name, match->name)) {
			match->has_name = true;
			match->has_name_in_place |= is_here;
		}
		if (btf_is_composite(inner))
			match_members(match, inner, offset, is_own && !*name);
	}
}

/* Each release's new members are cut from the front of these. */
static bool is_spare(const char *name)
{
	name += strspn(name, "_");
	return !strncmp(name, "pad", 3) || !strncmp(name, "resv", 4) || !strncmp(name, "rsv", 3) ||
	       !strncmp(name, "reserved", 8);
}

static void check_fields(const char *tag, const struct type *type, u32 base,
			 const struct btf_type *theirs)
{
	u32 offsets[FIELDS_MAX], sizes[FIELDS_MAX];

	struct_layout(type, ABI_NATIVE, offsets, sizes);
	for (size_t i = 0; type->fields[i].type; i++) {
		const struct type *field = type_on(type->fields[i].type, ABI_NATIVE);
		struct match match = { .name = type->fields[i].name, .offset = base + offsets[i] };

		if (!match.name && field->kind == TYPE_STRUCT)
			check_fields(tag, field, match.offset, theirs);
		if (!match.name || field->kind == TYPE_HIDDEN || match.offset >= theirs->size)
			continue;
		/* Of a wider member, the kernel takes only the low half as an fd or as sa_flags. */
		if ((field->kind == TYPE_INTEGER || field->kind == TYPE_POINTER) &&
		    !(field->traits & TRAIT_FD) && strcmp(match.name, "sa_flags") != 0)
			match.size = sizes[i];
		match_members(&match, theirs, 0, true);
		if (match.has_name && !match.has_name_in_place)
			report(is_pinned_release || !is_spare(match.name),
			       "struct %s: %s is not at %u in the kernel", tag, match.name,
			       match.offset);
		else if (!match.has_place)
			report(is_pinned_release, "struct %s: the kernel has nothing like %s at %u",
			       tag, match.name, match.offset);
	}
}

/* Parts of the kernel have private structs of the same names, so one of our size is preferred. */
static const struct btf_type *find_struct(const char *tag, u32 size)
{
	const struct btf_type *found = NULL;

	for (u32 id = 1; id < btf__type_cnt(kernel); id++) {
		const struct btf_type *type = btf__type_by_id(kernel, id);

		if ((!btf_is_composite(type) && !btf_is_typedef(type)) ||
		    strcmp(btf__name_by_offset(kernel, type->name_off), tag) != 0)
			continue;
		type = btf_bare_type(kernel, id);
		if (btf_is_composite(type) && (!found || type->size == size))
			found = type;
	}
	return found;
}

static void check_struct(const struct type *type)
{
	u32 size = type_layout(type, ABI_NATIVE).size;
	const struct btf_type *theirs = find_struct(type->tag, size);

	if (!theirs) {
		report(false, "this kernel's BTF has no struct %s", type->tag);
		return;
	}
	checked++;
	if (size != theirs->size)
		report(is_pinned_release, "struct %s has %u bytes, but %u in the kernel", type->tag,
		       size, theirs->size);
	check_fields(type->tag, type, 0, theirs);
}

static int compare_addresses(const void *a, const void *b)
{
	return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static void visit_table(const struct names *names);

static void visit(const struct type *type)
{
	static void *visited;

	if (!type)
		return;
	type = type_on(type, ABI_NATIVE);
	if (tfind(type, &visited, compare_addresses) || !tsearch(type, &visited, compare_addresses))
		return;
	if (type->kind == TYPE_STRUCT && type->tag)
		check_struct(type);
	visit(type->target);
	visit(type->other);
	for (const struct field *field = type->fields; field && field->type; field++)
		visit(field->type);
	visit_table(type->names);
}

static void visit_table(const struct names *names)
{
	for (; names; names = names->more)
		for (size_t i = 0; i < names->count; i++)
			if (names->list[i].value[ABI_NATIVE] != ABSENT)
				visit(names->list[i].type);
}

static void check_structs(void)
{
	for (const struct ioctl_family *const *at = ioctl_families; kernel && *at; at++) {
		visit_table(&(*at)->sized);
		visit_table(&(*at)->planned);
	}
	for (size_t i = 0; kernel && i < catalog_size(); i++) {
		const struct row *row = catalog_at(i)->rows[ABI_NATIVE];

		for (size_t j = 0; row && row->args[j].type; j++)
			visit(row->args[j].type);
	}
}

int main(int argc, char **argv)
{
	const char *part = argc == 2 ? argv[1] : "";
	struct utsname system;

	catalog_init();
	kernel = btf__parse_raw("/sys/kernel/btf/vmlinux");
	is_pinned_release =
		!uname(&system) && !strncmp(system.release, PINNED_RELEASE, strlen(PINNED_RELEASE));
	if (!strcmp(part, "numbers"))
		check_numbers();
	else if (!strcmp(part, "arguments"))
		check_arguments();
	else if (!strcmp(part, "structs"))
		check_structs();
	printf("%d checked, %d wrong\n", checked, wrong);
	return wrong || !checked;
}
