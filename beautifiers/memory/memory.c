/* Mappings, their protection and their residence. */
#include "memory/memory.h"

#include <assert.h>
#include <unistd.h>

#include "common/ids.h"
#include "decoder.h"
#include "io/io.h"
#include "planner.h"
#include "row.h"

/* Constants from: linux/mman.h linux/memfd.h linux/membarrier.h linux/userfaultfd.h linux/fcntl.h
 */
#include "constants/memory.h"

static_assert(HUGE_SIZE_FIELD == (u64)K_MAP_HUGE_MASK << K_MAP_HUGE_SHIFT, "the kernel's field");

/* The kernel refuses a longer name. */
#define MEMFD_NAME_SIZE 250

const struct names huge_page_sizes =
	NAMES(NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_16KB), NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_64KB),
	      NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_512KB), NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_1MB),
	      NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_2MB), NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_8MB),
	      NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_16MB), NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_32MB),
	      NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_256MB),
	      NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_512MB), NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_1GB),
	      NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_2GB), NAME_IN(HUGE_SIZE_FIELD, MAP_, HUGE_16GB));

static const struct names protections =
	NAMES(NAME(PROT_, NONE), NAME(PROT_, READ), NAME(PROT_, WRITE), NAME(PROT_, EXEC),
	      NAME(PROT_, SEM), NAME(PROT_, BTI), NAME(PROT_, MTE), NAME(PROT_, GROWSDOWN),
	      NAME(PROT_, GROWSUP));
static const struct names map_flags = NAMES_THEN(
	&huge_page_sizes, NAME_IN(K_MAP_TYPE, MAP_, SHARED), NAME_IN(K_MAP_TYPE, MAP_, PRIVATE),
	NAME_IN(K_MAP_TYPE, MAP_, SHARED_VALIDATE), NAME_IN(K_MAP_TYPE, MAP_, DROPPABLE),
	NAME(MAP_, FIXED), NAME(MAP_, ANONYMOUS), NAME(MAP_, 32BIT), NAME(MAP_, ABOVE4G),
	NAME(MAP_, GROWSDOWN), NAME(MAP_, DENYWRITE), NAME(MAP_, EXECUTABLE), NAME(MAP_, LOCKED),
	NAME(MAP_, NORESERVE), NAME(MAP_, POPULATE), NAME(MAP_, NONBLOCK), NAME(MAP_, STACK),
	NAME(MAP_, HUGETLB), NAME(MAP_, SYNC), NAME(MAP_, FIXED_NOREPLACE),
	NAME_IN(HUGE_SIZE_FIELD, MAP_, UNINITIALIZED));
static const struct names remap_flags =
	NAMES(NAME(MREMAP_, MAYMOVE), NAME(MREMAP_, FIXED), NAME(MREMAP_, DONTUNMAP));
static const struct names advice = NAMES(
	NAME(MADV_, NORMAL), NAME(MADV_, RANDOM), NAME(MADV_, SEQUENTIAL), NAME(MADV_, WILLNEED),
	NAME(MADV_, DONTNEED), NAME(MADV_, FREE), NAME(MADV_, REMOVE), NAME(MADV_, DONTFORK),
	NAME(MADV_, DOFORK), NAME(MADV_, HWPOISON), NAME(MADV_, SOFT_OFFLINE),
	NAME(MADV_, MERGEABLE), NAME(MADV_, UNMERGEABLE), NAME(MADV_, HUGEPAGE),
	NAME(MADV_, NOHUGEPAGE), NAME(MADV_, DONTDUMP), NAME(MADV_, DODUMP),
	NAME(MADV_, WIPEONFORK), NAME(MADV_, KEEPONFORK), NAME(MADV_, COLD), NAME(MADV_, PAGEOUT),
	NAME(MADV_, POPULATE_READ), NAME(MADV_, POPULATE_WRITE), NAME(MADV_, DONTNEED_LOCKED),
	NAME(MADV_, COLLAPSE), NAME(MADV_, GUARD_INSTALL), NAME(MADV_, GUARD_REMOVE));
static const struct names sync_flags = {
	NAME_ENTRIES(NAME(MS_, ASYNC), NAME(MS_, INVALIDATE), NAME(MS_, SYNC)), .order = "SYNC"
};
static const struct names lock_flags = NAMES(NAME(MLOCK_, ONFAULT));
static const struct names lock_all_flags =
	NAMES(NAME(MCL_, CURRENT), NAME(MCL_, FUTURE), NAME(MCL_, ONFAULT));
static const struct names key_rights =
	NAMES(NAME(PKEY_, DISABLE_ACCESS), NAME(PKEY_, DISABLE_WRITE), NAME(PKEY_, DISABLE_EXECUTE),
	      NAME(PKEY_, DISABLE_READ));
static const struct names key_rights_in_strace = NAMES(
	NAME(PKEY_, DISABLE_ACCESS), NAME_AS("PKEY_UNRESTRICTED", 0), NAME(PKEY_, DISABLE_WRITE),
	NAME_SPELLED("PKEY_DISABLE_EXECUTE", "DISABLE_EXECUTE", 4));
static const struct names shadow_stack_flags =
	NAMES(NAME(SHADOW_STACK_, SET_TOKEN), NAME(SHADOW_STACK_, SET_MARKER));
static const struct names memfd_flags =
	NAMES_THEN(&huge_page_sizes, NAME(MFD_, CLOEXEC), NAME(MFD_, ALLOW_SEALING),
		   NAME(MFD_, HUGETLB), NAME(MFD_, NOEXEC_SEAL), NAME(MFD_, EXEC));
static const struct names secret_flags = NAMES(NAME(O_, CLOEXEC));
static const struct names userfault_flags =
	NAMES(NAME(UFFD_, USER_MODE_ONLY), NAME(O_, NONBLOCK), NAME(O_, CLOEXEC));
static const struct names barrier_commands = NAMES(
	NAME(MEMBARRIER_CMD_, QUERY), NAME(MEMBARRIER_CMD_, GLOBAL),
	NAME(MEMBARRIER_CMD_, GLOBAL_EXPEDITED), NAME(MEMBARRIER_CMD_, REGISTER_GLOBAL_EXPEDITED),
	NAME(MEMBARRIER_CMD_, PRIVATE_EXPEDITED), NAME(MEMBARRIER_CMD_, REGISTER_PRIVATE_EXPEDITED),
	NAME(MEMBARRIER_CMD_, PRIVATE_EXPEDITED_SYNC_CORE),
	NAME(MEMBARRIER_CMD_, REGISTER_PRIVATE_EXPEDITED_SYNC_CORE),
	NAME(MEMBARRIER_CMD_, PRIVATE_EXPEDITED_RSEQ),
	NAME(MEMBARRIER_CMD_, REGISTER_PRIVATE_EXPEDITED_RSEQ),
	NAME(MEMBARRIER_CMD_, GET_REGISTRATIONS));
static const struct names barrier_flags = NAMES(NAME(MEMBARRIER_CMD_FLAG_, CPU));

void emit_huge_page_size(struct decoder *decoder, u64 flags, const struct names *shift)
{
	static const struct idiom shifted = { .text = "$size<<$shift" };
	size_t position = emit_position(decoder);

	if (!(flags & HUGE_SIZE_FIELD))
		return;
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "size");
	emit_number(decoder, VALUE_UNSIGNED, (flags & HUGE_SIZE_FIELD) >> HUGE_SHIFT_BITS);
	emit_label(decoder, "shift");
	show_enum_or_decimal(decoder, NUMBER_OR(4, *shift), HUGE_SHIFT_BITS);
	emit_close(decoder);
	emit_idiom(decoder, position, &shifted);
}

static void emit_flags_and_size(struct decoder *decoder, const struct names *names, u64 bits,
				const struct names *shift)
{
	u64 unknown = emit_flag_names(decoder, names, bits & ~HUGE_SIZE_FIELD);

	if (unknown)
		emit_number(decoder, VALUE_HEX, unknown);
	emit_huge_page_size(decoder, bits, shift);
}

static const struct names map_kinds = {
	NAME_ENTRIES(NAME_SPELLED("MAP_FILE", "FILE", 0), NAME(MAP_, SHARED), NAME(MAP_, PRIVATE),
		     NAME(MAP_, SHARED_VALIDATE), NAME(MAP_, DROPPABLE)),
	.unknown = "MAP_???"
};
static const struct names map_flags_in_order = NAMES_THEN(
	&map_flags, NAME(MAP_, FIXED), NAME(MAP_, ANONYMOUS), NAME(MAP_, 32BIT),
	NAME(MAP_, ABOVE4G), NAME(MAP_, NORESERVE), NAME(MAP_, POPULATE), NAME(MAP_, NONBLOCK));
static const struct names map_shift = HUGE_SHIFT("MAP_HUGE_SHIFT");

static void show_mapping_in_parts(struct decoder *decoder, UNUSED const struct type *type, u64 bits)
{
	emit_open(decoder, VALUE_FLAGS);
	emit_enum(decoder, &map_kinds, bits & K_MAP_TYPE);
	emit_flags_and_size(decoder, &map_flags_in_order, bits & ~(u64)K_MAP_TYPE, &map_shift);
	emit_close(decoder);
}

static const struct names memfd_shift = HUGE_SHIFT("MFD_HUGE_SHIFT");

static void show_memfd_in_parts(struct decoder *decoder, UNUSED const struct type *type, u64 bits)
{
	emit_open(decoder, VALUE_FLAGS);
	emit_flags_and_size(decoder, &memfd_flags, bits, &memfd_shift);
	emit_close(decoder);
}

#define MAP_FLAGS IN_STRACE(FLAGS_OF_WIDTH(WORD, map_flags), INTEGER(WORD, show_mapping_in_parts))

/* The length depends on the traced machine's page size, so the record has to carry it. */
static void plan_residence(struct planner *planner, UNUSED const struct type *type,
			   struct location location)
{
	u32 page_size = getpagesize();
	u8 pages = plan_register(planner);

	plan_step(planner, (struct step){ .op = OP_LINEAR,
					  .to = pages,
					  .a = plan_lookup(planner, "len"),
					  .x = 1,
					  .y = page_size - 1 });
	plan_step(planner, (struct step){ .op = OP_BITS,
					  .to = pages,
					  .a = pages,
					  .x = __builtin_ctz(page_size),
					  .y = ~0ULL });
	if (planner_at_entry(planner))
		plan_step(planner, (struct step){ .op = OP_COUNT, .a = location.reg, .b = pages });
	else if (plan_lookup(planner, "ret") != NO_REGISTER)
		plan_step(planner,
			  (struct step){
				  .op = OP_COPY, .a = location.reg, .b = pages, .x = ARRAY_MAX });
}

static void decode_residence(struct decoder *decoder, UNUSED const struct type *type,
			     const struct place *place)
{
	u64 address = view_number(place->bytes, 0, abi_word_size(decoder_abi(decoder))), pages, ret;
	struct view vector;

	if (!decoder_lookup(decoder, "ret", &ret) || !decoder_count(decoder, address, &pages)) {
		emit_number(decoder, address ? VALUE_HEX : VALUE_NULL, address);
		return;
	}
	vector = decoder_memory(decoder, address, pages < ARRAY_MAX ? pages : ARRAY_MAX, true);
	vector = view_slice(vector, 0, pages < ARRAY_MAX ? pages : ARRAY_MAX);
	emit_open(decoder, VALUE_ARRAY);
	for (size_t i = 0; i < vector.size; i++)
		emit_number(decoder, VALUE_UNSIGNED, vector.data[i]);
	if (vector.size < pages)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

#define RESIDENCE \
	TYPE(.kind = TYPE_CUSTOM, .noun = "array", .decode = decode_residence, \
	     .plan = plan_residence)
#define PROTECTION FLAGS_OF_WIDTH(WORD, protections)
#define RANGE \
	{ "start", ADDRESS }, \
	{ \
		"len", SIZE \
	}
/* An anonymous mapping has nothing to do with the file that its fd may be open on. */
#define UNNAMED_FD INTEGER(4, show_fd, .traits = TRAIT_SIGNED)
#define MAPPING \
	{ "addr", ADDRESS }, { "len", SIZE }, { "prot", PROTECTION }, { "flags", MAP_FLAGS }, \
	{ \
		"fd", IF_ANY("flags", K_MAP_ANONYMOUS, UNNAMED_FD, FD) \
	}

static const struct type old_mmap_arguments = STRUCT_OF(MAPPING, { "offset", HEX(WORD) });
const struct type address_range =
	KERNEL_STRUCT("iovec", { "iov_base", ADDRESS }, { "iov_len", SIZE });

/* mmap2 counts in these, whatever the size of a page is. */
#define OFFSET_UNIT 4096

static void write_offset_in_bytes(struct strace_writer *writer, const struct value *offset)
{
	strace_printf(writer, "%#llx", (unsigned long long)offset->number * OFFSET_UNIT);
}

/* MAP_SHARED_VALIDATE has the bit of MAP_SHARED too. */
#define MAPS \
	DOES(EFFECT(MAPS, .fd = "fd"), \
	     EFFECT(MAPS_CODE, .fd = "fd", WHEN(HAS_ANY("prot", K_PROT_EXEC))), \
	     EFFECT(MAPS_TO_WRITE, .fd = "fd", \
		    WHEN(HAS_ANY("prot", K_PROT_WRITE), HAS_ANY("flags", K_MAP_SHARED))))

SYSCALL_AS("addr:$brk", brk, ADDRESS, CLASS_MEMORY, { "brk", ADDRESS });
SYSCALL_AS("addr, length:$len, prot, flags, fd, offset:$off", mmap, ADDRESS,
	   CLASS_MEMORY | CLASS_DESC | MAPS, MAPPING, { "off", HEX(WORD) });
SYSCALL_ON(ON_I386, mmap, ADDRESS, CLASS_MEMORY | CLASS_DESC | MAPS,
	   { "arg",
	     IN(WRITTEN_AS("$addr, $len, $prot, $flags, $fd, $offset", &old_mmap_arguments)) });
SYSCALL_AS("addr, length:$len, prot, flags, fd, offset:$pgoff", mmap2, ADDRESS,
	   CLASS_MEMORY | CLASS_DESC | MAPS, MAPPING,
	   { "pgoff", WRITTEN_BY(write_offset_in_bytes, HEX(WORD)) });
SYSCALL_AS("addr, length:$len", munmap, INT, CLASS_MEMORY, { "addr", ADDRESS }, { "len", SIZE });
SYSCALL(mremap, ADDRESS, CLASS_MEMORY, { "addr", ADDRESS }, { "old_len", SIZE },
	{ "new_len", SIZE }, { "flags", FLAGS_OF_WIDTH(WORD, remap_flags) },
	{ "new_addr",
	  IN_STRACE(IF_ANY("flags", K_MREMAP_FIXED | K_MREMAP_DONTUNMAP, ADDRESS, IGNORED),
		    IF_ANY("flags", K_MREMAP_MAYMOVE,
			   IF_ANY("flags", K_MREMAP_FIXED, ADDRESS, IGNORED), IGNORED)) });
SYSCALL(remap_file_pages, INT, CLASS_MEMORY, { "start", ADDRESS }, { "size", SIZE },
	{ "prot", PROTECTION }, { "pgoff", WRITTEN_AS("$:u", HEX(WORD)) }, { "flags", MAP_FLAGS });
SYSCALL(map_shadow_stack, ADDRESS, CLASS_MEMORY, { "addr", ADDRESS }, { "size", SIZE },
	{ "flags", FLAGS(shadow_stack_flags) });

SYSCALL_AS("addr:$start, length:$len, prot", mprotect, INT, CLASS_MEMORY, RANGE,
	   { "prot", PROTECTION });
SYSCALL(pkey_mprotect, INT, CLASS_MEMORY, RANGE, { "prot", PROTECTION }, { "pkey", INT });
SYSCALL(pkey_alloc, INT, 0, { "flags", HEX(WORD) },
	{ "init_val", IN_STRACE(FLAGS_OF_WIDTH(WORD, key_rights),
				FLAGS_OF_WIDTH(WORD, key_rights_in_strace)) });
SYSCALL(pkey_free, INT, 0, { "pkey", INT });
SYSCALL(mseal, INT, CLASS_MEMORY, RANGE, { "flags", HEX(WORD) });

SYSCALL(madvise, INT, CLASS_MEMORY, { "start", ADDRESS }, { "len_in", SIZE },
	{ "behavior", ENUM(advice) });
SYSCALL(msync, INT, CLASS_MEMORY, RANGE, { "flags", FLAGS(sync_flags) });
SYSCALL(mincore, INT, CLASS_MEMORY, RANGE, { "vec", RESIDENCE });
SYSCALL(mlock, INT, CLASS_MEMORY, RANGE);
SYSCALL(mlock2, INT, CLASS_MEMORY, RANGE, { "flags", FLAGS(lock_flags) });
SYSCALL(munlock, INT, CLASS_MEMORY, RANGE);
SYSCALL(mlockall, INT, CLASS_MEMORY, { "flags", FLAGS(lock_all_flags) });
SYSCALL(munlockall, INT, CLASS_MEMORY, NO_ARGUMENTS);

SYSCALL(memfd_create, FD, DOES(CLOEXEC_IF("flags", K_MFD_CLOEXEC)),
	{ "uname", IN(STRING(MEMFD_NAME_SIZE)) },
	{ "flags", IN_STRACE(FLAGS(memfd_flags), INTEGER(4, show_memfd_in_parts)) });
SYSCALL(memfd_secret, FD, DOES(CLOEXEC_IF("flags", K_O_CLOEXEC)), { "flags", FLAGS(secret_flags) });
SYSCALL(userfaultfd, FD, DOES(CLOEXEC_IF("flags", K_O_CLOEXEC)),
	{ "flags", FLAGS(userfault_flags) });

#define COMMAND_SET IF_EQUAL("ret", 0, INT, WRITTEN_AS("$:x ($)", FLAGS(barrier_commands)))

static const struct names commands_as_bits =
	NAMES(CASE(K_MEMBARRIER_CMD_QUERY, COMMAND_SET),
	      CASE(K_MEMBARRIER_CMD_GET_REGISTRATIONS, COMMAND_SET));

SYSCALL(membarrier, SWITCH("cmd", commands_as_bits, INT), 0, { "cmd", ENUM(barrier_commands) },
	{ "flags", FLAGS(barrier_flags) },
	{ "cpu_id", IF_ANY("flags", K_MEMBARRIER_CMD_FLAG_CPU, INT, IGNORED) });

SYSCALL(process_vm_readv, LONG, 0, { "pid", PID }, { "lvec", IOVEC_OUT("liovcnt", "ret") },
	{ "liovcnt", ULONG }, { "rvec", IN(RANGES("riovcnt")) }, { "riovcnt", ULONG },
	{ "flags", HEX(WORD) });
SYSCALL(process_vm_writev, LONG, 0, { "pid", PID }, { "lvec", IOVEC_IN("liovcnt") },
	{ "liovcnt", ULONG }, { "rvec", IN(RANGES("riovcnt")) }, { "riovcnt", ULONG },
	{ "flags", HEX(WORD) });
SYSCALL(process_madvise, LONG, 0, { "pidfd", FD }, { "vec", IN(RANGES("vlen")) }, { "vlen", SIZE },
	{ "behavior", ENUM(advice) }, { "flags", HEX(4) });
SYSCALL(process_mrelease, INT, 0, { "pidfd", FD }, { "flags", HEX(4) });
