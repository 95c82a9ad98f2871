#include "kernel_names/type_finder.h"

#include <dirent.h>
#include <stdlib.h>

#include "argument_types.h"
#include "base/btf_copy.h"
#include "base/memory.h"
#include "base/table.h"
#include "catalog.h"

#define BTF_FOLDER "/sys/kernel/btf"
#define KERNEL_ITSELF "vmlinux"
#define SETTLED_MAX 256

struct type_finder {
	/* Of the call, on each ABI. */
	s32 numbers[ABI_COUNT];
	/* Recent selectors that need nothing more, each with its ABI. */
	u64 settled[SETTLED_MAX];
	/* The names that were looked for. */
	struct table sought;
	/* Each file of the folder that was read, with its types or NULL. */
	struct table files;
	struct record_description *description;
};

static void release_file(void *types)
{
	btf__free(*(struct btf **)types);
}

struct type_finder *type_finder_new(void)
{
	const struct syscall *syscall = catalog_by_name(call_with_named_types.name);
	struct type_finder *finder = must_calloc(1, sizeof(*finder));

	for (int abi = 0; abi < ABI_COUNT; abi++)
		finder->numbers[abi] = syscall_number(syscall, abi);
	finder->files = (struct table){ sizeof(struct btf *), .release = release_file };
	return finder;
}

void type_finder_free(struct type_finder *finder)
{
	if (!finder)
		return;
	table_clear(&finder->sought);
	table_clear(&finder->files);
	free(finder->description);
	free(finder);
}

/* A module's types continue those of the kernel, its `base`. */
static struct btf *types_of(struct type_finder *finder, const char *file, struct btf *base)
{
	struct btf **types = table_find(&finder->files, text_view(file));
	char *path;

	if (types)
		return *types;
	path = must_format(BTF_FOLDER "/%s", file);
	types = table_get(&finder->files, text_view(file));
	*types = btf__parse_raw_split(path, base);
	free(path);
	return *types;
}

static u32 find_from(const struct btf *btf, u32 first, const char *name)
{
	for (u32 id = first, end = btf__type_cnt(btf); id < end; id++) {
		const struct btf_type *type = btf__type_by_id(btf, id);

		if ((btf_is_composite(type) || btf_is_typedef(type) || btf_is_int(type) ||
		     btf_is_any_enum(type)) &&
		    !strcmp(btf__name_by_offset(btf, type->name_off), name))
			return id;
	}
	return 0;
}

/* Returns the type's id in what it sets `btf` to, or 0. */
static u32 find(struct type_finder *finder, const char *name, const struct btf **btf)
{
	struct btf *kernel = types_of(finder, KERNEL_ITSELF, NULL);
	u32 id = kernel ? find_from(kernel, 1, name) : 0;
	DIR *folder = kernel && !id ? opendir(BTF_FOLDER) : NULL;

	*btf = kernel;
	if (!folder)
		return id;
	for (const struct dirent *entry; !id && (entry = readdir(folder));)
		if (*entry->d_name != '.' && (*btf = types_of(finder, entry->d_name, kernel)))
			id = find_from(*btf, btf__type_cnt(kernel), name);
	closedir(folder);
	return id;
}

static const struct record *describe(struct type_finder *finder, const struct btf *from, u32 id,
				     u64 time)
{
	struct btf *own = btf__new_empty();
	struct btf_copier copier = btf_copier_new(own, from);
	u32 size = 0, whole;
	const void *bytes = own && btf_copy(&copier, id) > 0 ? btf__raw_data(own, &size) : NULL;

	free(finder->description);
	whole = sizeof(*finder->description) + RECORD_ALIGN(size);
	finder->description = must_calloc(1, whole);
	*finder->description = (struct record_description){
		{ .size = whole, .type = RECORD_SYSCALLS, .time = time }, DESCRIBES_ARGUMENT, size
	};
	if (bytes)
		memcpy(finder->description + 1, bytes, size);
	btf_copier_free(&copier);
	btf__free(own);
	return bytes ? &finder->description->head : NULL;
}

static const struct record *next_for_call(struct type_finder *finder,
					  const struct record_call *call)
{
	u32 selector = call->args[call_with_named_types.selector];
	u64 key = (u64)(call->abi + 1) << 32 | selector;
	u64 *settled = &finder->settled[(selector ^ selector >> 8 ^ selector >> 16) % SETTLED_MAX];
	const char *names[ARGUMENT_TYPES_MAX];

	if (*settled == key)
		return NULL;
	for (size_t i = call_with_named_types.types(call->abi, selector, names); i--;) {
		const struct record *description;
		const struct btf *btf;
		u32 id;

		if (table_find(&finder->sought, text_view(names[i])))
			continue;
		table_get(&finder->sought, text_view(names[i]));
		id = find(finder, names[i], &btf);
		if (id && (description = describe(finder, btf, id, call->head.time)))
			return description;
	}
	*settled = key;
	return NULL;
}

const struct record *type_finder_next(struct type_finder *finder, const struct record *record)
{
	const struct record_call *call = (const void *)record;

	if ((record->type != RECORD_CALL && record->type != RECORD_UNFINISHED) ||
	    call->abi >= ABI_COUNT || call->number != finder->numbers[call->abi])
		return NULL;
	return next_for_call(finder, call);
}
