/* Why a file could not be run, and who keeps a program busy. */
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "abi.h"
#include "causes/access.h"
#include "causes/route.h"
#include "mappings/elf_file.h"
#include "names.h"
#include "target/program.h"

static const struct {
	u16 number;
	const char *name;
} machines[] = {
	{ EM_X86_64, "x86_64" }, { EM_386, "i386" },	{ EM_AARCH64, "arm64" },
	{ EM_ARM, "arm" },	 { EM_RISCV, "riscv" }, { EM_PPC64, "ppc64" },
	{ EM_PPC, "ppc" },	 { EM_S390, "s390" },	{ EM_MIPS, "mips" },
};

static int open_program(const struct failure *failure, const struct path_route *route)
{
	int path_fd = root_open(route->root, route->path), fd;

	file_prepare(failure->census->proc);
	fd = file_reopen(path_fd);
	if (path_fd >= 0)
		close(path_fd);
	return fd;
}

static bool blame_architecture(struct failure *failure, const char *path, const Elf32_Ehdr *header)
{
	u16 number = header->e_ident[EI_DATA] == ELFDATA2MSB ?
			     __builtin_bswap16(header->e_machine) :
			     header->e_machine;
	const char *name = "another architecture", *native = abi_name(ABI_NATIVE);

	for (size_t i = 0; i < ARRAY_SIZE(machines); i++)
		name = machines[i].number == number ? machines[i].name : name;
	/* Whether the kernel runs its 32-bit ABI cannot be told from here. */
	return strcmp(name, native) != 0 && strcmp(name, abi_name(ABI_COMPAT)) != 0 &&
	       blame(failure, FROM_A_LATER_LOOK, "architecture",
		     "%s is built for %s, and this machine is %s", path, name, native);
}

static bool blame_format(struct failure *failure, const struct path_route *route, int fd)
{
	Elf32_Ehdr header = { 0 };

	if (pread(fd, &header, sizeof(header), 0) < 0 || !memcmp(&header, "#!", 2) ||
	    route->node->changed > failure->time)
		return false;
	if (!memcmp(&header, ELFMAG, SELFMAG) ?
		    !blame_architecture(failure, route->path, &header) :
		    !blame(failure, FROM_A_LATER_LOOK, "not_a_program",
			   "%s begins with neither #! nor an ELF header", route->path))
		return false;
	return blame_text(failure, CAUSE_PATH, route->path);
}

static bool blame_denial(struct failure *failure, const struct path_route *route)
{
	const struct node *node = route->node;

	if (!S_ISREG(node->mode))
		blame(failure, FROM_A_LATER_LOOK, "not_a_program", "%s is %s, and not a program",
		      route->path, node_kind(node));
	else if (node->mount->is_noexec)
		return blame_mount(failure, route->path, node, "noexec", "noexec");
	else
		return blame_permission(failure, route->root, route->path, X_OK, "execute it");
	return blame_text(failure, CAUSE_PATH, route->path);
}

static bool blame_missing(struct failure *failure, const char *program, const char *interpreter,
			  bool is_script)
{
	blame(failure, FROM_A_LATER_LOOK, is_script ? "missing_interpreter" : "missing_loader",
	      "the %s of %s, %s, does not exist%s", is_script ? "interpreter" : "loader", program,
	      interpreter,
	      strchr(interpreter, '\r') ? "; the script has Windows line endings" : "");
	blame_text(failure, CAUSE_PATH, interpreter);
	return blame_text(failure, CAUSE_OTHER_PATH, program);
}

/* Moves the route on to the file that the kernel needs next. Returns whether that is to blame. */
static bool follow_interpreter(struct failure *failure, struct path_route *route, int fd)
{
	const struct open_file *cwd = failure->event->cwd;
	char program[PATH_MAX], mark[2] = "", *interpreter = program_interpreter(fd);
	bool is_script = pread(fd, mark, sizeof(mark), 0) > 0 && *mark == '#', is_found;

	memcpy(program, route->path, sizeof(program));
	route->end = ROUTE_UNKNOWN;
	if (interpreter && *interpreter)
		route_follow(route, failure, cwd ? cwd->name : (struct view){ 0 },
			     text_view(interpreter), true);
	if (failure->error == ENOENT && (route->end == ROUTE_BROKEN || route->end == ROUTE_VACANT))
		is_found = blame_missing(failure, program, interpreter, is_script);
	else
		is_found = blame_route(failure, route);
	free(interpreter);
	return is_found;
}

bool blame_program(struct failure *failure, struct path_route *route)
{
	bool is_found = false;

	for (int depth = 0; !is_found && route->end == ROUTE_ARRIVED && depth <= INTERPRETER_DEPTH;
	     depth++) {
		int fd;

		if ((failure->error == EACCES && blame_denial(failure, route)) ||
		    (failure->error == ETXTBSY && blame_user_of(failure, route, USE_TO_WRITE)))
			return true;
		if ((fd = open_program(failure, route)) < 0)
			return false;
		is_found = (failure->error == ENOEXEC && blame_format(failure, route, fd)) ||
			   follow_interpreter(failure, route, fd);
		close(fd);
	}
	return is_found;
}

/* Only a name that matches is followed, so no other filesystem is touched. */
static bool is_the_file(int proc, const struct held_file *held, const struct node *node,
			enum path_intent use)
{
	char link[sizeof("4294967295/fd/4294967295")];
	struct stat status;

	if (use == USE_TO_RUN)
		snprintf(link, sizeof(link), "%u/exe", held->pid);
	else
		snprintf(link, sizeof(link), "%u/fd/%u", held->pid, held->fd);
	return (use == USE_TO_RUN ? held->fd == HELD_AS_PROGRAM : held->access & W_OK) &&
	       !fstatat(proc, link, &status, 0) && status.st_ino == node->inode &&
	       status.st_dev == node->device;
}

bool blame_user_of(struct failure *failure, const struct path_route *route, enum path_intent use)
{
	const struct held_file *held = census_holders(failure->census, text_view(route->path));
	const struct counted_process *user;

	while (held && !is_the_file(failure->census->proc, held, route->node, use))
		held = held->next;
	if (!held || !(user = census_process(failure->census, held->pid)))
		return false;
	blame(failure, FROM_A_LATER_LOOK, "text_busy", "%.*s/%u %s %s%s", COMM_SIZE,
	      user->task.comm, user->task.pid, use == USE_TO_RUN ? "is running" : "has",
	      route->path, use == USE_TO_RUN ? "" : " open for writing");
	blame_text(failure, CAUSE_PATH, route->path);
	return blame_number(failure, CAUSE_PID, user->task.pid);
}
