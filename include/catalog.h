/* Every syscall that augtrace knows, by name and by number. */
#ifndef AUGTRACE_CATALOG_H
#define AUGTRACE_CATALOG_H

#include <stddef.h>
#include <stdint.h>

#include "abi.h"

#define SYSCALL_ARGS 6

/* What `-e %class` selects. DESC and FILE also follow from a row's FD and PATH arguments. */
enum syscall_class {
	CLASS_FILE = 1 << 0,
	CLASS_DESC = 1 << 1,
	CLASS_NET = 1 << 2,
	CLASS_PROCESS = 1 << 3,
	CLASS_SIGNAL = 1 << 4,
	CLASS_MEMORY = 1 << 5,
	CLASS_IPC = 1 << 6,
	CLASS_CREDS = 1 << 7,
	CLASS_CLOCK = 1 << 8,
	CLASS_STAT = 1 << 9, /* of a path, following links */
	CLASS_LSTAT = 1 << 10,
	CLASS_FSTAT = 1 << 11, /* of an fd, or relative to one */
	CLASS_STATFS = 1 << 12,
	CLASS_FSTATFS = 1 << 13,
	CLASS_PURE = 1 << 14, /* takes no arguments and cannot fail */
};

struct row;

/* One name, across all ABIs. */
struct syscall {
	const char *name;
	/* Counts from 0 in the order of names, for tables with an entry per syscall. */
	unsigned int index;
	/* The ABIs on which a program can make this call, be it through socketcall or ipc. */
	unsigned int abis;
	/* NULL on an ABI that lacks the call, and for a call that has a number but no row. */
	const struct row *rows[ABI_COUNT];
};

/* Builds the indexes, without what AUGTRACE_HIDE names. Call it once before anything else here. */
void catalog_init(void);

size_t catalog_size(void);
const struct syscall *catalog_at(size_t index);

/* These two return NULL for what they do not know. */
const struct syscall *catalog_by_name(const char *name);
const struct syscall *catalog_by_number(enum abi abi, int32_t number);

/* -1 if the call has no number of its own on this ABI. */
int32_t syscall_number(const struct syscall *syscall, enum abi abi);

/* What the syscalls:sys_enter_* tracepoints, and so perf, call some syscalls. */
struct syscall_alias {
	const char *alias, *name;
};

/* Ends with an entry that has no name. */
extern const struct syscall_alias syscall_aliases[];

/* `function` is a kernel function's name after "sys_". It errs towards yes. */
bool function_may_serve(const char *function, const char *call);

/* What a seccomp profile must allow besides the calls of its program. Ends in NULL. */
extern const char *const calls_around_a_program[];

/* By the name that follows "sys_enter_". NULL if it is not known. */
const struct syscall *catalog_by_tracepoint(const char *name);

/* A mask of enum syscall_class. */
unsigned int syscall_classes(const struct syscall *syscall);

/* Writes "openat(dfd: fd, filename: path, flags: flags, mode: mode) = fd", cut to fit. */
void syscall_signature(const struct syscall *syscall, enum abi abi, char *text, size_t size);

#endif
