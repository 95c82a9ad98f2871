#include "augment/augmenter.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "augment/compile.h"
#include "augment/refusal.h"
#include "augment/word_size.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/shortage.h"
#include "loader/function_links.h"
#include "describe/nearest_syscall.h"
#include "describe/augmenter_files.h"
#include "describe/sites.h"

#define FILE_SIZE_MAX (64 * 1024 * 1024)
/* Only the pages that a log fills are touched. */
#define LOG_SIZE ((size_t)128 * 1024 * 1024)
#define ENTER_SECTION "tracepoint/syscalls/sys_enter_"
#define EXIT_SECTION "tracepoint/syscalls/sys_exit_"
#define HOW_TO_BUILD "build it with clang -target bpf -O2 -g -c, or give the .c file"

/* libbpf's first warning, which names the cause. The later ones only pass the failure on. */
static char complaint[256];

__attribute__((format(printf, 2, 0))) static int
keep_complaint(enum libbpf_print_level level, const char *format, va_list arguments)
{
	if (level == LIBBPF_WARN && !*complaint) {
		vsnprintf(complaint, sizeof(complaint), format, arguments);
		complaint[strcspn(complaint, "\n")] = '\0';
	}
	return 0;
}

static void listen_to_libbpf(const struct augmenter *augmenter)
{
	*complaint = '\0';
	if (!augmenter->verbose)
		libbpf_set_print(keep_complaint);
}

static bool is_source(const struct augmenter *augmenter)
{
	return !fnmatch("*.c", augmenter->path, FNM_CASEFOLD);
}

static int refuse_object(const struct augmenter *augmenter, const char *action, int error)
{
	const char *name = strstr(complaint, "extern") ? strchr(complaint, '\'') : NULL;

	errno = error;
	if (shortage_explains())
		return -1;
	if (name)
		return fail(
			"'%s' uses '%.*s', which it does not define; an augmenter has no C library, so see augtrace-augmenter(7) for what it can call",
			augmenter->path, (int)strcspn(name + 1, "'"), name + 1);
	return fail("cannot %s '%s': %s; %s", action, augmenter->path,
		    *complaint ? complaint : strerror(error),
		    augmenter->bpf || is_source(augmenter) ? "-v shows the details" : HOW_TO_BUILD);
}

static bool is_bpf_object(struct view file)
{
	return file.size >= sizeof(Elf64_Ehdr) && !memcmp(file.data, ELFMAG, SELFMAG) &&
	       view_number(file, offsetof(Elf64_Ehdr, e_machine), sizeof(Elf64_Half)) == EM_BPF;
}

/* Returns the size of the object, which is read once and for all; or -1. */
static ssize_t read_object(struct augmenter *augmenter)
{
	const char *path = augmenter->path;
	int fd = is_source(augmenter) ? augmenter_compile(path, augmenter->verbose) :
					open(path, O_RDONLY | O_CLOEXEC);
	struct stat status;
	ssize_t size = -1;

	if (fd < 0 && is_source(augmenter))
		return -1;
	if (fd < 0 || fstat(fd, &status)) {
		fail("cannot open '%s': %m; check its path and permissions", path);
	} else if (status.st_size > FILE_SIZE_MAX) {
		fail("'%s' is too large for an augmenter; keep its object under 64 MiB", path);
	} else {
		augmenter->file = must_calloc(status.st_size + 1, 1);
		size = pread(fd, augmenter->file, status.st_size, 0);
		if (size < 0)
			fail("cannot read '%s': %m; check its path and permissions", path);
	}
	close(fd);
	return size;
}

static int open_object(struct augmenter *augmenter)
{
	LIBBPF_OPTS(bpf_object_open_opts, options, .object_name = "augmenter",
		    .kernel_log_size = LOG_SIZE);
	ssize_t size = read_object(augmenter);

	if (size < 0)
		return -1;
	if (!is_bpf_object((struct view){ augmenter->file, size }))
		return fail("'%s' is not a BPF object; " HOW_TO_BUILD, augmenter->path);
	options.kernel_log_buf = augmenter->log = must_calloc(LOG_SIZE, 1);
	listen_to_libbpf(augmenter);
	augmenter->bpf = bpf_object__open_mem(augmenter->file, size, &options);
	return augmenter->bpf ? 0 : refuse_object(augmenter, "use", errno);
}

struct view augmenter_btf(const struct augmenter *augmenter)
{
	const struct btf *btf = bpf_object__btf(augmenter->bpf);
	u32 size = 0;
	const u8 *bytes = btf ? btf__raw_data(btf, &size) : NULL;

	return (struct view){ bytes, size };
}

static int mark_word_sized_sites(const struct augmenter *augmenter,
				 struct augtrace_settings *settings)
{
	struct site sites[AUGTRACE_SITES] = { 0 };
	struct btf *btf;

	errno = 0;
	btf = btf_parse_untrusted(augmenter_btf(augmenter));
	if (!btf)
		return shortage_explains() ?:
			       fail("'%s' has no sound BTF; " HOW_TO_BUILD, augmenter->path);
	sites_find(btf, sites);
	for (size_t i = 0; i < AUGTRACE_SITES; i++)
		settings->differs_in_32_bits[i] =
			sites[i].exists && differs_in_32_bits(btf, sites[i].type);
	btf__free(btf);
	return 0;
}

static int configure(struct augmenter *augmenter, u32 index)
{
	struct bpf_map *map =
		bpf_object__find_map_by_name(augmenter->bpf, AUGTRACE_SETTINGS_SECTION);
	struct augtrace_settings settings = { .index = index };
	struct view built = { 0 };

	if (!map)
		return fail("'%s' is not an augmenter; it must #include <augtrace/augmenter.h>",
			    augmenter->path);
	built.data = bpf_map__initial_value(map, &built.size);
	settings.version = view_number(built, 0, sizeof(settings.version));
	if (settings.version != AUGTRACE_HEADER_VERSION || built.size != sizeof(settings))
		return fail(
			"'%s' was built with version %u of augmenter.h, and this augtrace has version %d; build it again with this one's header",
			augmenter->path, settings.version, AUGTRACE_HEADER_VERSION);
	if (mark_word_sized_sites(augmenter, &settings))
		return -1;
	if (bpf_map__set_initial_value(map, &settings, sizeof(settings)))
		return fail("cannot set '%s' up: %m; " HOW_TO_BUILD, augmenter->path);
	return 0;
}

/* NULL after one line. A call of another architecture is known, so that one file serves them all.
 */
static const struct syscall *syscall_named(const struct augmenter *augmenter, const char *name)
{
	const char *nearest;

	if (catalog_by_name(name))
		return catalog_by_name(name);
	for (const struct syscall_alias *alias = syscall_aliases; alias->name; alias++)
		if (!strcmp(alias->alias, name))
			return catalog_by_name(alias->name);
	nearest = syscall_nearest_name(name);
	if (nearest)
		fail("'%s' augments the unknown syscall '%s'; did you mean '%s'?", augmenter->path,
		     name, nearest);
	else
		fail("'%s' augments the unknown syscall '%s'; 'augtrace list' shows them all",
		     augmenter->path, name);
	return NULL;
}

const struct augmenter_program *augmenter_program(const struct augmenter *augmenter,
						  const struct syscall *syscall, bool at_exit)
{
	for (size_t i = 0; i < augmenter->program_count; i++)
		if (augmenter->programs[i].syscall == syscall &&
		    augmenter->programs[i].at_exit == at_exit)
			return &augmenter->programs[i];
	return NULL;
}

static int add_program(struct augmenter *augmenter, struct bpf_program *bpf)
{
	const char *section = bpf_program__section_name(bpf);
	bool at_exit = !strncmp(section, EXIT_SECTION, strlen(EXIT_SECTION));
	const char *prefix = at_exit ? EXIT_SECTION : ENTER_SECTION;
	const struct syscall *syscall;

	/* A program without the header's wrapper would not pass the call on, and lose its line. */
	if (strncmp(section, prefix, strlen(prefix)) != 0 ||
	    strncmp(bpf_program__name(bpf), "augment_", strlen("augment_")) != 0)
		return fail(
			"'%s' has the program '%s', which augtrace cannot run; write it with AUGMENT_ENTER or AUGMENT_EXIT",
			augmenter->path, bpf_program__name(bpf));
	syscall = syscall_named(augmenter, section + strlen(prefix));
	if (!syscall)
		return -1;
	if (augmenter_program(augmenter, syscall, at_exit))
		return fail("'%s' augments %s under two names; keep one", augmenter->path,
			    syscall->name);
	if (syscall_number(syscall, ABI_NATIVE) < 0 && syscall_number(syscall, ABI_COMPAT) < 0)
		return bpf_program__set_autoload(bpf, false);
	augmenter->programs = must_reallocarray(augmenter->programs, augmenter->program_count + 1,
						sizeof(*augmenter->programs));
	augmenter->programs[augmenter->program_count++] =
		(struct augmenter_program){ bpf, syscall, at_exit };
	return 0;
}

int augmenter_open(struct augmenter *augmenter, const char *name, u32 index, bool verbose)
{
	struct bpf_program *program;

	augmenter->verbose = verbose;
	augmenter->path = augmenter_find(name);
	if (!augmenter->path || open_object(augmenter) || configure(augmenter, index))
		return -1;
	bpf_object__for_each_program(program, augmenter->bpf)
		if (add_program(augmenter, program))
			return -1;
	if (!augmenter->program_count)
		return fail(
			"'%s' augments no syscall of this machine; give it an AUGMENT_ENTER or AUGMENT_EXIT",
			augmenter->path);
	return 0;
}

static int share_map(struct augmenter *augmenter, const struct bpf_object *tracer, const char *name)
{
	struct bpf_map *map = bpf_object__find_map_by_name(augmenter->bpf, name);

	return map ? bpf_map__reuse_fd(map,
				       bpf_map__fd(bpf_object__find_map_by_name(tracer, name))) :
		     -ENOENT;
}

/* The verifier can take minutes over a loop, and stops only for a signal that is not blocked. */
static int load_interruptibly(struct bpf_object *bpf)
{
	sigset_t ending, blocked;
	int error;

	sigemptyset(&ending);
	sigaddset(&ending, SIGINT);
	sigaddset(&ending, SIGTERM);
	pthread_sigmask(SIG_UNBLOCK, &ending, &blocked);
	error = bpf_object__load(bpf);
	pthread_sigmask(SIG_SETMASK, &blocked, NULL);
	return error;
}

int augmenter_load(struct augmenter *augmenter, const struct bpf_object *tracer,
		   enum bpf_prog_type kind)
{
	int error;

	listen_to_libbpf(augmenter);
	for (size_t i = 0; i < augmenter->program_count; i++)
		if (kind == BPF_PROG_TYPE_KPROBE)
			function_links_prepare(augmenter->programs[i].bpf);
		else
			bpf_program__set_type(augmenter->programs[i].bpf, kind);
	error = share_map(augmenter, tracer, "augtrace_calls")	       ?:
			share_map(augmenter, tracer, "augtrace_links") ?:
			load_interruptibly(augmenter->bpf);
	if (!error)
		return 0;
	/* Every log of the verifier's ends with this count, unless it was cut. */
	if (!strstr(augmenter->log, "\nprocessed ") && error != -ENOSPC)
		return refuse_object(augmenter, "load", -error);
	fail("the kernel's verifier refused '%s'; correct what follows, or see the whole log with -v",
	     augmenter->path);
	refusal_print(augmenter->log);
	return -1;
}

void augmenter_close(struct augmenter *augmenter)
{
	bpf_object__close(augmenter->bpf);
	free(augmenter->programs);
	free(augmenter->log);
	free(augmenter->file);
	free(augmenter->path);
}
