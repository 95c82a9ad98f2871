/* Segments, thread pointers and execution domains. */
#include "process/arch.h"

#include "common/spellings.h"
#include "io/io.h"
#include "row.h"

/* Constants from: linux/errno.h asm/prctl.h linux/personality.h */
#include "constants/arch.h"

#define CONTENTS_MASK 0x6

/* The bit fields of struct user_desc. */
static const struct names segment_flags =
	NAMES(NAME_AS("SEG_32BIT", 0x1), NAME_AS_IN(CONTENTS_MASK, "CONTENTS_DATA", 0),
	      NAME_AS_IN(CONTENTS_MASK, "CONTENTS_STACK", 0x2),
	      NAME_AS_IN(CONTENTS_MASK, "CONTENTS_CODE", 0x4), NAME_AS("READ_EXEC_ONLY", 0x8),
	      NAME_AS("LIMIT_IN_PAGES", 0x10), NAME_AS("SEG_NOT_PRESENT", 0x20),
	      NAME_AS("USEABLE", 0x40), NAME_AS("LM", 0x80));

/* Only one byte is in use, and programs leave the next three unset. */
#define SEGMENT_FLAGS FLAGS_OF_WIDTH(1, segment_flags)

static void write_segment(struct strace_writer *writer, const struct value *segment)
{
	const struct value *entry = value_member(segment, "entry_number");
	const struct value *base = value_member(segment, "base_addr");
	const struct value *limit = value_member(segment, "limit");
	const struct value *flags = value_member(segment, "flags");
	u32 bits = flags ? flags->number : 0;

	strace_text(writer, "{entry_number=");
	strace_value(writer, value_first(entry) ?: entry);
	if (base && limit)
		strace_printf(writer, ", base_addr=%#08x, limit=%#08x", (u32)base->number,
			      (u32)limit->number);
	if (flags) {
		strace_printf(writer, ", seg_32bit=%u, contents=%u, read_exec_only=%u", bits & 1,
			      (bits & CONTENTS_MASK) >> 1, bits >> 3 & 1);
		strace_printf(writer, ", limit_in_pages=%u, seg_not_present=%u, useable=%u",
			      bits >> 4 & 1, bits >> 5 & 1, bits >> 6 & 1);
	}
	strace_text(writer, "}");
}

static void write_chosen_entry(struct strace_writer *writer, const struct value *result)
{
	const struct value *entry =
		value_member(value_first(strace_arguments(writer)), "entry_number");
	const struct value *chosen = value_member(entry, "out") ?: value_first(entry);

	strace_plain(writer, result);
	if (chosen)
		strace_template(writer, chosen, " (entry_number=$:u)");
}

#define SEGMENT(...) \
	{ \
		.kind = TYPE_STRUCT, .idiom = IDIOM(.write = write_segment), \
		.fields = FIELDS(__VA_ARGS__) \
	}

const struct type segment_type = SEGMENT({ "entry_number", INT }, { "base_addr", HEX(4) },
					 { "limit", HEX(4) }, { "flags", SEGMENT_FLAGS });
/* An entry_number of -1 asks the kernel to choose one. */
static const struct type new_segment =
	SEGMENT({ "entry_number", PERHAPS_CHANGED(INT) }, { "base_addr", HEX(4) },
		{ "limit", HEX(4) }, { "flags", SEGMENT_FLAGS });
static const struct type wanted_segment =
	SEGMENT({ "entry_number", INT }, { "base_addr", AFTER(HEX(4)) }, { "limit", AFTER(HEX(4)) },
		{ "flags", AFTER(SEGMENT_FLAGS) });

SYSCALL(set_thread_area, WRITTEN_BY(write_chosen_entry, INT), 0, { "u_info", INOUT(&new_segment) });
SYSCALL(get_thread_area, INT, 0, { "u_info", INOUT(&wanted_segment) });

/* In recordings of the first release, an error on x86-64 looks like a success. */
#define TABLE_READ IF_ANY("ret", 0x80000000, ADDRESS, BYTES_RETURNED("bytecount"))

#define ENTRY_WRITTEN \
	IN_STRACE(IN(&segment_type), IF_EQUAL("bytecount", 16, IN(&segment_type), ADDRESS))

static const struct names ldt_functions = NAMES(
	NAME_AS_WITH("READ", 0, TABLE_READ), NAME_AS_WITH("WRITE_OLD", 1, ENTRY_WRITTEN),
	NAME_AS_WITH("READ_DEFAULT", 2, TABLE_READ), NAME_AS_WITH("WRITE", 0x11, ENTRY_WRITTEN));

SYSCALL(modify_ldt, UNEXTENDED(INT), 0, { "func", WRITTEN_AS("$:d", ENUM(ldt_functions)) },
	{ "ptr", SWITCH("func", ldt_functions, ADDRESS) }, { "bytecount", ULONG });

#define STATE_COMPONENTS(X) \
	X("FP", 0), X("SSE", 1), X("YMM", 2), X("BNDREGS", 3), X("BNDCSR", 4), X("OPMASK", 5), \
		X("ZMM_Hi256", 6), X("Hi16_ZMM", 7), X("PT", 8), X("PKRU", 9), X("PASID", 10), \
		X("CET_USER", 11), X("CET_KERNEL", 12), X("LBR", 15), X("XTILE_CFG", 17), \
		X("XTILE_DATA", 18), X("APX", 19)
#define NAME_OF_NUMBER(text, bit) NAME_SPELLED("XFEATURE_" text, text, bit)
#define NAME_OF_BIT(text, bit) NAME_SPELLED("XFEATURE_MASK_" text, text, 1ULL << (bit))

static const struct names components = NAMES(STATE_COMPONENTS(NAME_OF_NUMBER));
static const struct names component_bits = NAMES(STATE_COMPONENTS(NAME_OF_BIT));
static const struct names shadow_stack_features =
	NAMES(NAME(ARCH_SHSTK_, SHSTK), NAME(ARCH_SHSTK_, WRSS));

static void write_component(struct strace_writer *writer, const struct value *component)
{
	bool has_comment =
		component->kind == VALUE_WORD && strace_constants(writer) == CONSTANTS_NAMED;

	strace_template(writer, component, has_comment ? "$:x /* $ */" : "$");
}

#define COMPONENT WRITTEN_BY(write_component, ENUM_OF_WIDTH(WORD, components))
#define COMPONENTS OUT(FLAGS_OF_WIDTH(8, component_bits))
#define FEATURES FLAGS_OF_WIDTH(WORD, shadow_stack_features)

const struct names arch_prctl_options = NAMES(
	NAME_WITH(ARCH_, SET_FS, ADDRESS), NAME_WITH(ARCH_, SET_GS, ADDRESS),
	NAME_WITH(ARCH_, GET_FS, OUT(ADDRESS)), NAME_WITH(ARCH_, GET_GS, OUT(ADDRESS)),
	NAME_WITH(ARCH_, GET_CPUID, IGNORED), NAME_WITH(ARCH_, SET_CPUID, ULONG),
	NAME_WITH(ARCH_, GET_XCOMP_SUPP, COMPONENTS), NAME_WITH(ARCH_, GET_XCOMP_PERM, COMPONENTS),
	NAME_WITH(ARCH_, REQ_XCOMP_PERM, COMPONENT),
	NAME_WITH(ARCH_, GET_XCOMP_GUEST_PERM, COMPONENTS),
	NAME_WITH(ARCH_, REQ_XCOMP_GUEST_PERM, COMPONENT), NAME_WITH(ARCH_, MAP_VDSO_X32, ADDRESS),
	NAME_WITH(ARCH_, MAP_VDSO_32, ADDRESS), NAME_WITH(ARCH_, MAP_VDSO_64, ADDRESS),
	NAME_WITH(ARCH_, GET_UNTAG_MASK, OUT(HEX(WORD))),
	NAME_WITH(ARCH_, ENABLE_TAGGED_ADDR, ULONG), NAME_WITH(ARCH_, GET_MAX_TAG_BITS, OUT(ULONG)),
	NAME_WITH(ARCH_, FORCE_TAGGED_SVA, IGNORED), NAME_WITH(ARCH_, SHSTK_ENABLE, FEATURES),
	NAME_WITH(ARCH_, SHSTK_DISABLE, FEATURES), NAME_WITH(ARCH_, SHSTK_LOCK, FEATURES),
	NAME_WITH(ARCH_, SHSTK_UNLOCK, FEATURES), NAME_WITH(ARCH_, SHSTK_STATUS, OUT(FEATURES)));

SYSCALL_AS("op:$option, addr:$arg2", arch_prctl, LONG, 0, { "option", ENUM(arch_prctl_options) },
	   { "arg2", SWITCH("option", arch_prctl_options, HEX(WORD)) });

SYSCALL(set_tls, INT, 0, { "val", ADDRESS });
SYSCALL(get_tls, ONLY_ERROR(K_ENOSYS, ADDRESS), 0, NO_ARGUMENTS);

/* The PER_ constants also hold the flags that usually go with each domain. */
#define DOMAIN(name) NAME_SPELLED_IN(K_PER_MASK, "PER_" #name, #name, K_PER_##name &K_PER_MASK)

static const struct names quirks = {
	NAME_ENTRIES(NAME(, UNAME26), NAME(, ADDR_NO_RANDOMIZE), NAME(, FDPIC_FUNCPTRS),
		     NAME(, MMAP_PAGE_ZERO), NAME(, ADDR_COMPAT_LAYOUT), NAME(, READ_IMPLIES_EXEC),
		     NAME(, ADDR_LIMIT_32BIT), NAME(, SHORT_INODE), NAME(, WHOLE_SECONDS),
		     NAME(, STICKY_TIMEOUTS), NAME(, ADDR_LIMIT_3GB)),
	.unknown = ""
};
static const struct names personalities = {
	NAME_ENTRIES(DOMAIN(LINUX), DOMAIN(SVR4), DOMAIN(SVR3), DOMAIN(SCOSVR3), DOMAIN(WYSEV386),
		     DOMAIN(ISCR4), DOMAIN(BSD), DOMAIN(XENIX), DOMAIN(LINUX32), DOMAIN(IRIX32),
		     DOMAIN(IRIXN32), DOMAIN(IRIX64), DOMAIN(RISCOS), DOMAIN(SOLARIS), DOMAIN(UW7),
		     DOMAIN(OSF4)),
	.more = &quirks, .unknown = "PER_???"
};

#define PERSONALITY \
	IN_STRACE(FLAGS(personalities), FIELD_AND_FLAGS(4, K_PER_MASK, personalities, &quirks))

static void write_old_personality(struct strace_writer *writer, const struct value *old)
{
	strace_template(writer, old, "$:x (");
	joined_by_bars.write(writer, old);
	strace_text(writer, ")");
}

/* All ones changes nothing, and only asks. */
SYSCALL(personality, ONLY_ERROR(K_EINVAL, WRITTEN_BY(write_old_personality, PERSONALITY)), 0,
	{ "personality", IF_EQUAL("personality", UINT32_MAX, HEX(4), PERSONALITY) });
