#include "loader/kernel_types.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/bpf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/btf_copy.h"
#include "base/memory.h"

#define CAST_NAME(type) #type,
static const char *const cast_names[] = { FOR_CAST_TYPES(CAST_NAME) };

/* NULL unless it is a struct or an enum that has a name. */
static const char *tag_of(const struct btf *btf, const struct btf_type *type)
{
	return type->name_off && (btf_is_struct(type) || btf_is_any_enum(type)) ?
		       btf__name_by_offset(btf, type->name_off) :
		       NULL;
}

/* Its type is a pointer to a function, which takes one argument of its own first. */
static void note_tracepoint(struct ring_tracepoints *rings, const struct btf *btf,
			    const struct btf_type *type)
{
	static const char prefix[] = "btf_trace_io_uring_";
	const char *name = btf__name_by_offset(btf, type->name_off);
	u32 count;

	if (strncmp(name, prefix, strlen(prefix)) != 0)
		return;
	name += strlen(prefix);
	count = btf_vlen(btf__type_by_id(btf, btf__type_by_id(btf, type->type)->type)) - 1;
	if (!strcmp(name, "submit_sqe"))
		rings->submit_sqe = count;
	else if (!strcmp(name, "submit_req"))
		rings->submit_req = count;
	else if (!strcmp(name, "complete"))
		rings->complete = count;
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void note_cast(struct kernel_types *types, const char *tag, u32 id)
{
	for (size_t i = 0; i < CAST_TYPES; i++)
		if (!types->casts[i] && !strcmp(tag, cast_names[i]))
			types->casts[i] = id;
}

/* All in one pass, since each pass over the kernel's types takes about a millisecond. */
static int copy_wanted(struct kernel_types *types, struct btf *to, const struct btf *kernel,
		       const struct btf *wanted)
{
	struct btf_copier copier = btf_copier_new(to, kernel);
	const char **tags = must_calloc(btf__type_cnt(wanted), sizeof(*tags)), *tag;
	size_t count = 0;
	int copy = 0;

	for (u32 id = 1; id < btf__type_cnt(wanted); id++)
		if ((tags[count] = tag_of(wanted, btf__type_by_id(wanted, id))))
			count++;
	qsort(tags, count, sizeof(*tags), compare_names);
	for (u32 id = 1, end = btf__type_cnt(kernel); id < end && copy >= 0; id++) {
		const struct btf_type *type = btf__type_by_id(kernel, id);

		if (btf_is_typedef(type)) {
			note_tracepoint(&types->rings, kernel, type);
		} else if (btf_is_func(type) && !types->cast_function) {
			if (!strcmp(btf__name_by_offset(kernel, type->name_off), "bpf_rdonly_cast"))
				types->cast_function = id;
		} else if ((tag = tag_of(kernel, type)) &&
			   bsearch(&tag, tags, count, sizeof(*tags), compare_names)) {
			note_cast(types, tag, id);
			copy = btf_copy(&copier, id);
		}
	}
	btf_copier_free(&copier);
	free(tags);
	return copy < 0 ? copy : 0;
}

/* Reading the file takes a syscall for each page. Since Linux 6.16 it can be mapped instead. */
static struct btf *open_kernel_types(void)
{
	int fd = open(KERNEL_BTF, O_RDONLY | O_CLOEXEC);
	void *bytes = MAP_FAILED;
	struct stat file;
	struct btf *btf;

	if (fd < 0)
		return NULL;
	if (!fstat(fd, &file))
		bytes = mmap(NULL, file.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
	close(fd);
	if (bytes == MAP_FAILED)
		return btf__parse_raw(KERNEL_BTF);
	btf = btf__new(bytes, file.st_size);
	munmap(bytes, file.st_size);
	return btf;
}

int kernel_types_extract(struct kernel_types *types, const struct btf *wanted, int fd)
{
	struct btf *kernel = open_kernel_types(), *few = btf__new_empty();
	int error = kernel && few ? copy_wanted(types, few, kernel, wanted) : -errno;
	const void *bytes;
	u32 size;

	/* A write that the limit on file size cuts short sets no errno. */
	errno = EFBIG;
	if (!error &&
	    (!(bytes = btf__raw_data(few, &size)) || write(fd, bytes, size) != (ssize_t)size))
		error = -errno;
	btf__free(few);
	btf__free(kernel);
	return error;
}

void kernel_types_fill_in(const struct kernel_types *types, void *object, size_t size)
{
	for (struct bpf_insn *at = object, *end = at + size / sizeof(*at); at < end; at++) {
		u32 type = (u32)at->imm - TYPE_STAND_IN;

		if (at->code == (BPF_JMP | BPF_CALL) && at->imm == CAST_STAND_IN) {
			at->src_reg = BPF_PSEUDO_KFUNC_CALL;
			at->imm = (s32)types->cast_function;
		} else if ((at->code == (BPF_ALU | BPF_MOV) || at->code == (BPF_ALU64 | BPF_MOV)) &&
			   type < CAST_TYPES) {
			at->imm = (s32)types->casts[type];
		}
	}
}
