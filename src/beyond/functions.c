#include "beyond/functions.h"

#include <bpf/btf.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/table.h"
#include "describe/kallsyms.h"
#include "names.h"
#include "span_records.h"

#define FUNCTIONS_MAX 20000

/* Files, mounts, sockets, memory and security; and where a task sleeps. */
static const char *const usual[] = {
	"vfs_*",
	"ksys_*",
	"do_sys_*",
	"do_fil*_open",
	"do_dentry_open",
	"do_open*",
	"do_*at",
	"do_faccessat",
	"do_fcntl",
	"do_fsync",
	"do_*truncate",
	"do_splice*",
	"path_*",
	"filename_*",
	"lookup_*",
	"link_path_walk",
	"walk_component",
	"may_*",
	"*_permission",
	"rw_verify_area",
	"notify_change",
	"setattr_prepare",
	"generic_file_*",
	"generic_*_checks",
	"filemap_*",
	"*iomap_dio_*",
	"*_file_*_iter",
	"*_sync_file",
	"*_file_open",
	"*_fallocate",
	"*_setattr",
	"*pipe_read",
	"*pipe_write",
	"fcntl_*",
	"ext4_lookup",
	"proc_*lookup",
	"submit_bio*",
	"jbd2_log_wait_commit",
	"mnt_want_write*",
	"do_*mount*",
	"get_tree*",
	"*_get_tree",
	"*_fill_super",
	"*_parse_param*",
	"*fs_parse",
	"bprm_*",
	"load_elf_binary",
	"load_script",
	"__sys_*",
	"sock_*",
	"__sock_*",
	"sk_?etsockopt",
	"inet_*",
	"inet6_*",
	"__inet*",
	"unix_*",
	"tcp_v?_connect",
	"tcp_connect",
	"tcp_*msg*",
	"udp*msg",
	"do_*sockopt",
	"ip_route_output*",
	"netlink_*",
	"rtnetlink_rcv_msg",
	"rtnl_*link",
	"do_mmap",
	"mmap_region",
	"vm_mmap_pgoff",
	"*get_unmapped_area*",
	"do_mprotect_pkey",
	"mprotect_fixup",
	"*do_madvise",
	"do_*munmap",
	"do_mremap",
	"do_mlock",
	"handle_mm_fault",
	"copy_process",
	"security_*",
	"cap_*",
	"*capable",
	"schedule",
	"io_schedule",
	"schedule_timeout",
};

static bool matches(const char *const *globs, size_t count, const char *name, bool *has_matched)
{
	bool found = false;

	for (size_t i = 0; i < count; i++) {
		/* There are millions of pairs, and most differ in their first letter. */
		if ((strchr("*?[", *globs[i]) || *globs[i] == *name) &&
		    !fnmatch(globs[i], name, 0)) {
			found = true;
			if (has_matched)
				has_matched[i] = true;
		}
	}
	return found;
}

static enum result_kind result_kind_of(const struct btf *btf, const struct btf_type *function)
{
	u32 id = btf__type_by_id(btf, function->type)->type;
	const struct btf_type *type = id ? btf__type_by_id(btf, btf__resolve_type(btf, id)) : NULL;

	if (!type)
		return RETURNS_NOTHING;
	if (btf_is_ptr(type))
		return RETURNS_POINTER;
	if (!btf_is_int(type) && !btf_is_any_enum(type))
		return RETURNS_UNKNOWN;
	return type->size == 1		 ? RETURNS_BYTE :
	       type->size == sizeof(int) ? RETURNS_INT :
	       type->size == sizeof(s64) ? RETURNS_LONG :
					   RETURNS_UNKNOWN;
}

/* A name that the compiler has added to is not found, and may indeed have lost its result. */
static void note_results(struct table *cookies, const struct btf *btf, u32 first)
{
	for (u32 id = first; btf && id < btf__type_cnt(btf); id++) {
		const struct btf_type *type = btf__type_by_id(btf, id);
		u8 *cookie =
			btf_is_func(type) ?
				table_find(cookies,
					   text_view(btf__name_by_offset(btf, type->name_off))) :
				NULL;

		if (cookie)
			*cookie = (*cookie & GRAPH_ROOT) | result_kind_of(btf, type);
	}
}

static void note_all_results(struct table *cookies, const struct word_list *modules)
{
	struct btf *kernel = btf__load_vmlinux_btf();

	note_results(cookies, kernel, 1);
	for (size_t i = 0; kernel && i < modules->count; i++) {
		struct btf *module = btf__load_module_btf(modules->words[i], kernel);

		note_results(cookies, module, btf__type_cnt(kernel));
		btf__free(module);
	}
	btf__free(kernel);
}

struct function_search {
	const struct graph_options *options;
	bool *roots_matched, *functions_matched;
	struct table cookies;
	struct word_list modules;
	/* For each address, its cookie. */
	u8 **found;
};

/* ADDRESS NAME [MODULE] */
static void consider(struct function_search *search, struct hooked_functions *chosen, char *line)
{
	const struct word_list *roots = &search->options->roots,
			       *functions = &search->options->functions;
	unsigned long address = strtoul(strsep(&line, " "), NULL, 16);
	const char *name = strsep(&line, " ") ?: "";
	bool is_root = matches((const char *const *)roots->words, roots->count, name,
			       search->roots_matched);
	bool is_chosen = functions->count ?
				 matches((const char *const *)functions->words, functions->count,
					 name, search->functions_matched) :
				 matches(usual, ARRAY_SIZE(usual), name, NULL);

	if (!address || !(is_root || is_chosen) || strstr(name, "__ftrace_invalid") ||
	    strstr(name, ".cold") || (!is_root && !functions->count && !strncmp(name, "bpf_", 4)) ||
	    chosen->count > FUNCTIONS_MAX)
		return;
	if (line && *line++ == '[')
		word_list_add(&search->modules, strsep(&line, "]"));
	search->found[chosen->count] = table_get(&search->cookies, text_view(name));
	*search->found[chosen->count] = is_root ? GRAPH_ROOT : 0;
	chosen->addresses[chosen->count++] = address;
}

/* The list has the place of each hook, and the kernel finds a cookie by the function's start. */
static void move_to_starts(struct hooked_functions *chosen)
{
	struct kallsyms symbols = { 0 };

	kallsyms_parse(&symbols, read_text_at(AT_FDCWD, "/proc/kallsyms"));
	for (size_t i = 0; i < chosen->count; i++) {
		const struct kernel_symbol *symbol = kallsyms_find(&symbols, chosen->addresses[i]);

		chosen->addresses[i] = symbol ? symbol->address : chosen->addresses[i];
	}
	kallsyms_clear(&symbols);
}

static int check_matches(const struct word_list *globs, const bool *has_matched)
{
	for (size_t i = 0; i < globs->count; i++)
		if (!has_matched[i])
			return fail(
				"this kernel has no function '%s' that can be hooked; see available_filter_functions in tracefs",
				globs->words[i]);
	return 0;
}

int functions_choose(struct hooked_functions *chosen, int events,
		     const struct graph_options *options)
{
	char *text = function_links_list(events, "--kernel-graph"), *rest = text;
	struct function_search search = { options,
					  must_calloc(options->roots.count + 1, sizeof(bool)),
					  must_calloc(options->functions.count + 1, sizeof(bool)),
					  { .value_size = sizeof(u8) },
					  .found = must_calloc(FUNCTIONS_MAX + 1, sizeof(u8 *)) };
	int error = text ? 0 : -1;

	chosen->addresses = must_calloc(FUNCTIONS_MAX + 1, sizeof(*chosen->addresses));
	chosen->cookies = must_calloc(FUNCTIONS_MAX + 1, sizeof(*chosen->cookies));
	for (char *line; (line = strsep(&rest, "\n"));)
		consider(&search, chosen, line);
	error = error							     ?:
			check_matches(&options->roots, search.roots_matched) ?:
			check_matches(&options->functions, search.functions_matched);
	if (!error && chosen->count > FUNCTIONS_MAX)
		error = fail("more than %d kernel functions match; give narrower globs",
			     FUNCTIONS_MAX);
	if (!error) {
		note_all_results(&search.cookies, &search.modules);
		move_to_starts(chosen);
	}
	for (size_t i = 0; i < chosen->count; i++)
		chosen->cookies[i] = *search.found[i];
	table_clear(&search.cookies);
	word_list_free(&search.modules);
	free(search.found);
	free(search.functions_matched);
	free(search.roots_matched);
	free(text);
	return error;
}
