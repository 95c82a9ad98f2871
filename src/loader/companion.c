#include "loader/companion.h"

#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "base/shortage.h"
#include "names.h"

struct bpf_program *companion_program(const struct companion *companion, const char *name)
{
	return bpf_object__find_program_by_name(companion->bpf, name);
}

struct bpf_map *companion_map(const struct companion *companion, const char *name)
{
	return bpf_object__find_map_by_name(companion->bpf, name);
}

static int explain_failure(const struct companion *companion)
{
	/* ESRCH is libbpf's word for the kernel's types, which were there a moment ago. */
	if (errno == ESRCH || shortage_note())
		return fail(
			"too little memory or too few open files for %s; raise ulimit -v and -n",
			companion->option);
	return fail(
		"cannot load the BPF programs of %s: %m; leave it out, or see the details with -v",
		companion->option);
}

/* The tracer's headers bring all of its maps along, and none of them is to exist twice. */
static int share_maps(const struct companion *companion, const struct bpf_object *tracer)
{
	const struct bpf_map *control = companion_map(companion, ".bss");
	struct bpf_map *map;

	bpf_object__for_each_map(map, companion->bpf) {
		const struct bpf_map *shared = bpf_object__find_map_by_name(
			tracer, map == control ? ".bss" : bpf_map__name(map));

		if (shared && bpf_map__reuse_fd(map, bpf_map__fd(shared)))
			return -1;
	}
	return 0;
}

int companion_open(struct companion *companion, struct view bytes, const struct object *tracer)
{
	LIBBPF_OPTS(bpf_object_open_opts, options, .object_name = "companion");
	size_t size = 0;
	const void *settings =
		bpf_map__initial_value(bpf_object__find_map_by_name(tracer->bpf, ".rodata"), &size);

	companion->bpf = bpf_object__open_mem(bytes.data, bytes.size, &options);
	if (!companion->bpf ||
	    bpf_map__set_initial_value(companion_map(companion, ".rodata"), settings, size) ||
	    share_maps(companion, tracer->bpf))
		return explain_failure(companion);
	return 0;
}

int companion_load(struct companion *companion)
{
	return bpf_object__load(companion->bpf) ? explain_failure(companion) : 0;
}

void companion_keep_link(struct companion *companion, int link)
{
	companion->links =
		must_reallocarray(companion->links, companion->link_count + 1, sizeof(link));
	companion->links[companion->link_count++] = link;
}

int companion_attach(struct companion *companion, const struct attachment *list, size_t count)
{
	for (const struct attachment *hook = list; hook < list + count; hook++) {
		const struct bpf_program *program = companion_program(companion, hook->program);
		int link;

		if (!bpf_program__autoload(program))
			continue;
		link = bpf_raw_tracepoint_open(hook->event, bpf_program__fd(program));
		if (link >= 0)
			companion_keep_link(companion, link);
		else if (errno == EMFILE)
			return fail("too many open files for %s; raise ulimit -n",
				    companion->option);
		else if (errno != ENOENT || !hook->is_optional)
			return fail("cannot attach to %s: %m; leave %s out", hook->event,
				    companion->option);
	}
	return 0;
}

void companion_close(struct companion *companion)
{
	while (companion->link_count)
		close(companion->links[--companion->link_count]);
	free(companion->links);
	bpf_object__close(companion->bpf);
}

void companion_free(void *companion)
{
	companion_close(companion);
	free(companion);
}

u64 program_skipped(int fd)
{
	struct bpf_prog_info info = { 0 };
	u32 size = sizeof(info);

	return bpf_obj_get_info_by_fd(fd, &info, &size) ? 0 : info.recursion_misses;
}

u64 companion_skipped(void *companion)
{
	struct bpf_program *program;
	u64 count = 0;

	bpf_object__for_each_program(program, ((struct companion *)companion)->bpf)
		count += program_skipped(bpf_program__fd(program));
	return count;
}

/* This takes no tracefs, and leaves nothing behind. */
bool kernel_has_tracepoint(const char *name)
{
	static const struct bpf_insn return_zero[] = { { .code = BPF_ALU64 | BPF_MOV },
						       { .code = BPF_JMP | BPF_EXIT } };
	int program = bpf_prog_load(BPF_PROG_TYPE_RAW_TRACEPOINT, NULL, "MIT", return_zero,
				    ARRAY_SIZE(return_zero), NULL);
	int link = program < 0 ? -1 : bpf_raw_tracepoint_open(name, program);
	bool is_missing = link < 0 && errno == ENOENT;

	close(link);
	close(program);
	return !is_missing;
}
