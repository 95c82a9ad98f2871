/* The ioctls of userfaultfd. */
#include "files/open.h"
#include "ioctl/families.h"

/* Constants from: linux/userfaultfd.h */
#include "constants/userfaultfd.h"

#define FEATURE(name) NAME(UFFD_FEATURE_, name)
#define OPERATION(name) NAME_SPELLED("1<<_UFFDIO_" #name, #name, 1ULL << K__UFFDIO_##name)

static const struct names features =
	NAMES(FEATURE(PAGEFAULT_FLAG_WP), FEATURE(EVENT_FORK), FEATURE(EVENT_REMAP),
	      FEATURE(EVENT_REMOVE), FEATURE(MISSING_HUGETLBFS), FEATURE(MISSING_SHMEM),
	      FEATURE(EVENT_UNMAP), FEATURE(SIGBUS), FEATURE(THREAD_ID), FEATURE(MINOR_HUGETLBFS),
	      FEATURE(MINOR_SHMEM), FEATURE(EXACT_ADDRESS), FEATURE(WP_HUGETLBFS_SHMEM),
	      FEATURE(WP_UNPOPULATED), FEATURE(POISON), FEATURE(WP_ASYNC), FEATURE(MOVE));
static const struct names all_features = NAMES_THEN(&features, FEATURE(RWP), FEATURE(RWP_ASYNC));
static const struct names general_operations = {
	NAME_ENTRIES(OPERATION(REGISTER), OPERATION(UNREGISTER), OPERATION(API)),
	.unknown = "_UFFDIO_???",
};
static const struct names all_general_operations =
	NAMES_THEN(&general_operations, OPERATION(SET_MODE));
static const struct names range_operations = {
	NAME_ENTRIES(OPERATION(WAKE), OPERATION(COPY), OPERATION(ZEROPAGE), OPERATION(MOVE),
		     OPERATION(WRITEPROTECT), OPERATION(CONTINUE), OPERATION(POISON)),
	.unknown = "1<<_UFFDIO_???",
};
static const struct names all_range_operations =
	NAMES_THEN(&range_operations, OPERATION(RWPROTECT));
static const struct names register_modes =
	NAMES(NAME(UFFDIO_REGISTER_MODE_, MISSING), NAME(UFFDIO_REGISTER_MODE_, WP),
	      NAME(UFFDIO_REGISTER_MODE_, MINOR));
static const struct names all_register_modes =
	NAMES_THEN(&register_modes, NAME(UFFDIO_REGISTER_MODE_, RWP));
static const struct names copy_modes =
	NAMES(NAME(UFFDIO_COPY_MODE_, DONTWAKE), NAME(UFFDIO_COPY_MODE_, WP));
static const struct names zeropage_modes = NAMES(NAME(UFFDIO_ZEROPAGE_MODE_, DONTWAKE));
static const struct names move_modes =
	NAMES(NAME(UFFDIO_MOVE_MODE_, DONTWAKE), NAME(UFFDIO_MOVE_MODE_, ALLOW_SRC_HOLES));
static const struct names protect_modes =
	NAMES(NAME(UFFDIO_WRITEPROTECT_MODE_, WP), NAME(UFFDIO_WRITEPROTECT_MODE_, DONTWAKE));
static const struct names continue_modes = NAMES(NAME(UFFDIO_CONTINUE_MODE_, DONTWAKE));
static const struct names all_continue_modes =
	NAMES_THEN(&continue_modes, NAME(UFFDIO_CONTINUE_MODE_, WP));
static const struct names poison_modes = NAMES(NAME(UFFDIO_POISON_MODE_, DONTWAKE));

#define BITS(table) FLAGS_OF_WIDTH(8, table)
/* strace lacks the names that all_TABLE adds. */
#define NEWER_BITS(table) IN_STRACE(BITS(all_##table), BITS(table))
/* The bytes that were done, or a negative errno. */
#define DONE AFTER(S64)

static void write_handshake(struct strace_writer *writer, const struct value *api)
{
	const struct value *change = value_member(api, "features");

	strace_text(writer, "{");
	strace_members(writer, api, "api, features=$features.in");
	if (value_member(change, "out") && !(change->marks & MARK_UNCHANGED))
		strace_template(writer, change, " => features=$out");
	if (value_member(api, "ioctls"))
		strace_template(writer, api, ", ioctls=$ioctls");
	strace_text(writer, "}");
}

static const struct type handshake = KERNEL_STRUCT(
	"uffdio_api", { "api", HEX(8) }, { "features", CHANGED(NEWER_BITS(features)) },
	{ "ioctls", AFTER(NEWER_BITS(general_operations)) });
static const struct type range =
	KERNEL_STRUCT("uffdio_range", { "start", HEX(8) }, { "len", WRITTEN_AS("$:x", U64) });
static const struct type registration = KERNEL_STRUCT(
	"uffdio_register", { "range", &range }, { "mode", NEWER_BITS(register_modes) },
	{ "ioctls", AFTER(NEWER_BITS(range_operations)) });
static const struct type copy = KERNEL_STRUCT_AS(
	"uffdio_copy", "dst, src, len:x, mode, copy:x", { "dst", HEX(8) }, { "src", HEX(8) },
	{ "len", U64 }, { "mode", BITS(copy_modes) }, { "copy", DONE });
static const struct type zeropage =
	KERNEL_STRUCT_AS("uffdio_zeropage", "range, mode, zeropage:x", { "range", &range },
			 { "mode", BITS(zeropage_modes) }, { "zeropage", DONE });
static const struct type move =
	KERNEL_STRUCT("uffdio_move", { "dst", HEX(8) }, { "src", HEX(8) }, { "len", U64 },
		      { "mode", BITS(move_modes) }, { "move", DONE });
static const struct type protection =
	KERNEL_STRUCT("uffdio_writeprotect", { "range", &range }, { "mode", BITS(protect_modes) });
static const struct type continuation =
	KERNEL_STRUCT_AS("uffdio_continue", "range, mode, mapped:u", { "range", &range },
			 { "mode", NEWER_BITS(continue_modes) }, { "mapped", DONE });
static const struct type poison =
	KERNEL_STRUCT_AS("uffdio_poison", "range, mode, updated:u", { "range", &range },
			 { "mode", BITS(poison_modes) }, { "updated", DONE });

const struct ioctl_family userfaultfd_family = {
	.letters = "\xaa",
	.sized = NAMES(NAME_WITH(, UFFDIO_API, INOUT(WRITTEN_BY(write_handshake, &handshake))),
		       NAME_WITH(, UFFDIO_REGISTER, INOUT(&registration)),
		       NAME_WITH(, UFFDIO_COPY, INOUT(&copy)),
		       NAME_WITH(, UFFDIO_ZEROPAGE, INOUT(&zeropage)),
		       OPAQUE_NAME(UFFDIO_MOVE, INOUT(&move)),
		       NAME_WITH(, UFFDIO_WRITEPROTECT, IN(&protection)),
		       NAME_WITH(, UFFDIO_CONTINUE, INOUT(&continuation)),
		       NAME_WITH(, UFFDIO_POISON, INOUT(&poison)),
		       OPAQUE_NAME(USERFAULTFD_IOC_NEW, FLAGS(file_status_flags))),
	.planned = NAMES(NAME_WITH(, UFFDIO_WAKE, IN(&range)),
			 NAME_WITH(, UFFDIO_UNREGISTER, IN(&range))),
	.results = NAMES(NAME_WITH(, USERFAULTFD_IOC_NEW, IN_STRACE(FD, INT))),
};
