/* The settings of a process. */
#include "common/ids.h"
#include "common/spellings.h"
#include "net/filter.h"
#include "row.h"
#include "decoder.h"
#include "signals/signals.h"

/* Constants from: linux/const.h linux/prctl.h linux/seccomp.h linux/securebits.h linux/auxvec.h */
#include "constants/prctl.h"

#define COMM_SIZE 16
#define VMA_NAME_SIZE 80

#define CHOICE(table) ENUM_OF_WIDTH(WORD, table)
#define BITS(table) FLAGS_OF_WIDTH(WORD, table)
#define BY_ARG2(table) SWITCH("arg2", table, RAW)

/* An argument that the option ignores; and one that it checks, usually for being zero. */
static const struct type ignored = { .kind = TYPE_HIDDEN, .target = ULONG };
static const struct type raw = { .kind = TYPE_INTEGER, .width = WORD, .show = show_hex };

#define NO (&ignored)
#define RAW (&raw)

static void write_states(struct strace_writer *writer, const struct value *result)
{
	strace_template(writer, result,
			strace_constants(writer) == CONSTANTS_RAW ? "$:x" : "$:x ($:n)");
}

/* For what strace shows as a number, or not at all; and a result that it names.
 */
#define OR_NUMBER(type) IN_STRACE(type, ULONG)
#define UNSEEN IN_STRACE(RAW, NO)
#define STATES(table) \
	IN_STRACE(FLAGS(table), IF_EQUAL("ret", 0, INT, WRITTEN_BY(write_states, FLAGS(table))))

#define DUMP_MODE(name, value) NAME_SPELLED("SUID_DUMP_" name, name, value)

static const struct names dump_modes = { NAME_ENTRIES(DUMP_MODE("DISABLE", 0), DUMP_MODE("USER", 1),
						      DUMP_MODE("ROOT", 2)),
					 .unknown = "SUID_DUMP_???" };
static const struct names ptracers = NAMES(NAME_AS("ANY", -1));
static const struct names unalign_flags =
	NAMES(NAME(PR_UNALIGN_, NOPRINT), NAME(PR_UNALIGN_, SIGBUS));
static const struct names timings =
	NAMES(NAME(PR_TIMING_, STATISTICAL), NAME(PR_TIMING_, TIMESTAMP));
static const struct names tsc_modes = NAMES(NAME(PR_TSC_, ENABLE), NAME(PR_TSC_, SIGSEGV));
static const struct names secure_bits =
	NAMES(NAME(SECBIT_, NOROOT), NAME(SECBIT_, NOROOT_LOCKED), NAME(SECBIT_, NO_SETUID_FIXUP),
	      NAME(SECBIT_, NO_SETUID_FIXUP_LOCKED), NAME(SECBIT_, KEEP_CAPS),
	      NAME(SECBIT_, KEEP_CAPS_LOCKED), NAME(SECBIT_, NO_CAP_AMBIENT_RAISE),
	      NAME(SECBIT_, NO_CAP_AMBIENT_RAISE_LOCKED), NAME(SECBIT_, EXEC_RESTRICT_FILE),
	      NAME(SECBIT_, EXEC_RESTRICT_FILE_LOCKED), NAME(SECBIT_, EXEC_DENY_INTERACTIVE),
	      NAME(SECBIT_, EXEC_DENY_INTERACTIVE_LOCKED));
static const struct names mce_policies =
	NAMES(NAME(PR_MCE_KILL_, LATE), NAME(PR_MCE_KILL_, EARLY), NAME(PR_MCE_KILL_, DEFAULT));
static const struct names thp_flags = NAMES(NAME(PR_THP_DISABLE_, EXCEPT_ADVISED));
static const struct names spec_kinds = NAMES(
	NAME(PR_SPEC_, STORE_BYPASS), NAME(PR_SPEC_, INDIRECT_BRANCH), NAME(PR_SPEC_, L1D_FLUSH));
static const struct names spec_states = NAMES(
	NAME(PR_SPEC_, NOT_AFFECTED), NAME(PR_SPEC_, PRCTL), NAME(PR_SPEC_, ENABLE),
	NAME(PR_SPEC_, DISABLE), NAME(PR_SPEC_, FORCE_DISABLE), NAME(PR_SPEC_, DISABLE_NOEXEC));
static const struct names spec_requests =
	NAMES(NAME(PR_SPEC_, ENABLE), NAME(PR_SPEC_, DISABLE), NAME(PR_SPEC_, FORCE_DISABLE),
	      NAME(PR_SPEC_, DISABLE_NOEXEC));
static const struct names pac_keys =
	NAMES(NAME(PR_PAC_, APIAKEY), NAME(PR_PAC_, APIBKEY), NAME(PR_PAC_, APDAKEY),
	      NAME(PR_PAC_, APDBKEY), NAME(PR_PAC_, APGAKEY));
static const struct names tagging_flags =
	NAMES(NAME(PR_, TAGGED_ADDR_ENABLE), NAME(PR_, MTE_TCF_SYNC), NAME(PR_, MTE_TCF_ASYNC),
	      NAME(PR_, MTE_STORE_ONLY));
static const struct names dispatch_modes =
	NAMES(NAME(PR_SYS_DISPATCH_, OFF), NAME(PR_SYS_DISPATCH_, EXCLUSIVE_ON),
	      NAME(PR_SYS_DISPATCH_, INCLUSIVE_ON));
static const struct names core_scopes =
	NAMES(NAME(PR_SCHED_CORE_SCOPE_, THREAD), NAME(PR_SCHED_CORE_SCOPE_, THREAD_GROUP),
	      NAME(PR_SCHED_CORE_SCOPE_, PROCESS_GROUP));
static const struct names pid_types = {
	NAME_ENTRIES(NAME_AS("PIDTYPE_PID", 0), NAME_AS("PIDTYPE_TGID", 1),
		     NAME_AS("PIDTYPE_PGID", 2), NAME_AS("PIDTYPE_SID", 3)),
	.unknown = "PIDTYPE_???"
};
static const struct names mdwe_flags =
	NAMES(NAME(PR_MDWE_, REFUSE_EXEC_GAIN), NAME(PR_MDWE_, NO_INHERIT));
static const struct names shadow_stack_flags =
	NAMES(NAME(PR_SHADOW_STACK_, ENABLE), NAME(PR_SHADOW_STACK_, WRITE),
	      NAME(PR_SHADOW_STACK_, PUSH));
static const struct names timer_id_actions =
	NAMES(NAME(PR_TIMER_CREATE_RESTORE_IDS_, OFF), NAME(PR_TIMER_CREATE_RESTORE_IDS_, ON),
	      NAME(PR_TIMER_CREATE_RESTORE_IDS_, GET));
static const struct names hash_actions =
	NAMES(NAME(PR_FUTEX_HASH_, SET_SLOTS), NAME(PR_FUTEX_HASH_, GET_SLOTS));
static const struct names slice_actions =
	NAMES(NAME(PR_RSEQ_SLICE_EXTENSION_, GET), NAME(PR_RSEQ_SLICE_EXTENSION_, SET));
static const struct names slice_flags = NAMES(NAME(PR_RSEQ_SLICE_EXT_, ENABLE));
static const struct names cfi_kinds = NAMES(NAME(PR_CFI_, BRANCH_LANDING_PADS));
static const struct names cfi_flags =
	NAMES(NAME(PR_CFI_, ENABLE), NAME(PR_CFI_, DISABLE), NAME(PR_CFI_, LOCK));

/* In these, arg2 decides the type of a later argument. */
static const struct names seccomp_modes =
	NAMES(NAME(SECCOMP_MODE_, DISABLED), NAME_WITH(SECCOMP_MODE_, STRICT, NO),
	      NAME_WITH(SECCOMP_MODE_, FILTER, IN(&seccomp_filter_program)));
static const struct names mce_actions =
	NAMES(NAME(PR_MCE_KILL_, CLEAR), NAME_WITH(PR_MCE_KILL_, SET, CHOICE(mce_policies)));
static const struct names ambient_actions =
	NAMES(NAME_WITH(PR_CAP_AMBIENT_, IS_SET, CHOICE(capability_names)),
	      NAME_WITH(PR_CAP_AMBIENT_, RAISE, CHOICE(capability_names)),
	      NAME_WITH(PR_CAP_AMBIENT_, LOWER, CHOICE(capability_names)),
	      NAME(PR_CAP_AMBIENT_, CLEAR_ALL));
static const struct names core_actions =
	NAMES(NAME_WITH(PR_SCHED_CORE_, GET, OUT(HEX(8))), NAME(PR_SCHED_CORE_, CREATE),
	      NAME(PR_SCHED_CORE_, SHARE_TO), NAME(PR_SCHED_CORE_, SHARE_FROM));
static const struct names vma_actions =
	NAMES(NAME_WITH(PR_SET_VMA_, ANON_NAME, IN(STRING(VMA_NAME_SIZE))));

static const struct names auxv_keys = NAMES(
	NAME(AT_, NULL), NAME(AT_, IGNORE), NAME(AT_, EXECFD), NAME(AT_, PHDR), NAME(AT_, PHENT),
	NAME(AT_, PHNUM), NAME(AT_, PAGESZ), NAME(AT_, BASE), NAME(AT_, FLAGS), NAME(AT_, ENTRY),
	NAME(AT_, NOTELF), NAME(AT_, UID), NAME(AT_, EUID), NAME(AT_, GID), NAME(AT_, EGID),
	NAME(AT_, PLATFORM), NAME(AT_, HWCAP), NAME(AT_, CLKTCK), NAME(AT_, SECURE),
	NAME(AT_, BASE_PLATFORM), NAME(AT_, RANDOM), NAME(AT_, HWCAP2),
	NAME(AT_, RSEQ_FEATURE_SIZE), NAME(AT_, RSEQ_ALIGN), NAME(AT_, HWCAP3), NAME(AT_, HWCAP4),
	NAME(AT_, EXECFN), NAME(AT_, SYSINFO), NAME(AT_, SYSINFO_EHDR), NAME(AT_, MINSIGSTKSZ));
static const struct type auxv_entry = STRUCT_OF({ "a_type", CHOICE(auxv_keys) }, { "a_val", RAW });

/* Its length is in bytes. */
#define AUXV(...) \
	BY_WORD_SIZE(ARRAY(&auxv_entry, __VA_ARGS__, .shift = 4), \
		     ARRAY(&auxv_entry, __VA_ARGS__, .shift = 3))
#define BOUND ADDRESS_OF_WIDTH(8)

static const struct type mm_map = KERNEL_STRUCT(
	"prctl_mm_map", { "start_code", BOUND }, { "end_code", BOUND }, { "start_data", BOUND },
	{ "end_data", BOUND }, { "start_brk", BOUND }, { "brk", BOUND }, { "start_stack", BOUND },
	{ "arg_start", BOUND }, { "arg_end", BOUND }, { "env_start", BOUND }, { "env_end", BOUND },
	{ "auxv", IN(AUXV(.of = "auxv_size")) }, { "auxv_size", UINT }, { "exe_fd", FD });
static const struct names mm_fields = NAMES(
	NAME(PR_SET_MM_, START_CODE), NAME(PR_SET_MM_, END_CODE), NAME(PR_SET_MM_, START_DATA),
	NAME(PR_SET_MM_, END_DATA), NAME(PR_SET_MM_, START_STACK), NAME(PR_SET_MM_, START_BRK),
	NAME(PR_SET_MM_, BRK), NAME(PR_SET_MM_, ARG_START), NAME(PR_SET_MM_, ARG_END),
	NAME(PR_SET_MM_, ENV_START), NAME(PR_SET_MM_, ENV_END),
	NAME_WITH(PR_SET_MM_, AUXV, IN(AUXV(.of = "arg4"))), NAME_WITH(PR_SET_MM_, EXE_FILE, FD),
	NAME_WITH(PR_SET_MM_, MAP, IN(&mm_map)), NAME_WITH(PR_SET_MM_, MAP_SIZE, OUT(UINT)));

/* SVE and SME use the same bits. */
static const struct names vector_flags =
	NAMES(NAME(PR_SVE_VL_, INHERIT), NAME(PR_SVE_SET_VL_, ONEXEC));

static void show_vector_length(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "length");
	emit_number(decoder, VALUE_UNSIGNED, number & K_PR_SVE_VL_LEN_MASK);
	emit_label(decoder, "flags");
	emit_flags(decoder, &vector_flags, number & ~(u64)K_PR_SVE_VL_LEN_MASK);
	emit_close(decoder);
}

static void show_flags_then_length(struct decoder *decoder, const struct type *type, u64 number)
{
	u64 unknown;

	emit_open(decoder, VALUE_FLAGS);
	unknown = emit_flag_names(decoder, type->names, number & ~(u64)K_PR_SVE_VL_LEN_MASK);
	if (unknown)
		emit_number(decoder, VALUE_HEX, unknown);
	emit_number(decoder, VALUE_HEX, number & K_PR_SVE_VL_LEN_MASK);
	emit_close(decoder);
}

#define VECTOR_FLAGS(unit) \
	{ \
		NAME_ENTRIES(NAME_AS("PR_" unit "_SET_VL_ONEXEC", K_PR_SVE_SET_VL_ONEXEC), \
			     NAME_AS("PR_" unit "_VL_INHERIT", K_PR_SVE_VL_INHERIT)), \
			.unknown = "" \
	}

static const struct names sve_flags = VECTOR_FLAGS("SVE"), sme_flags = VECTOR_FLAGS("SME");

#define LENGTH_WITH(table) \
	IN_STRACE(INTEGER(WORD, show_vector_length), \
		  INTEGER(WORD, show_flags_then_length, .names = &(table)))
#define LENGTH_SET(table) WRITTEN_BY(write_states, LENGTH_WITH(table))

#define IF_UNKNOWN_MODE \
	IN_STRACE(NO, IF_EQUAL("arg2", K_SECCOMP_MODE_STRICT, NO, \
			       IF_EQUAL("arg2", K_SECCOMP_MODE_FILTER, NO, RAW)))

/* clang-format off */

/* Each option, with the types of its result and of arg2 to arg5. */
#define OPTIONS(X) \
	X(SET_PDEATHSIG, INT, SIGNAL_OF_WIDTH(WORD), NO, NO, NO), \
	X(GET_PDEATHSIG, INT, OUT(SIGNAL), NO, NO, NO), \
	X(GET_DUMPABLE, ENUM(dump_modes), NO, NO, NO, NO), \
	X(SET_DUMPABLE, INT, CHOICE(dump_modes), NO, NO, NO), \
	X(GET_UNALIGN, INT, OUT(FLAGS(unalign_flags)), NO, NO, NO), \
	X(SET_UNALIGN, INT, BITS(unalign_flags), NO, NO, NO), \
	X(GET_KEEPCAPS, INT, NO, NO, NO, NO), \
	X(SET_KEEPCAPS, INT, ULONG, NO, NO, NO), \
	X(GET_FPEMU, INT, OUT(HEX(4)), NO, NO, NO), \
	X(SET_FPEMU, INT, OR_NUMBER(RAW), NO, NO, NO), \
	X(GET_FPEXC, INT, OUT(HEX(4)), NO, NO, NO), \
	X(SET_FPEXC, INT, OR_NUMBER(RAW), NO, NO, NO), \
	X(GET_TIMING, OR_NUMBER(ENUM(timings)), NO, NO, NO, NO), \
	X(SET_TIMING, INT, OR_NUMBER(CHOICE(timings)), NO, NO, NO), \
	X(SET_NAME, INT, IN(STRING(COMM_SIZE)), NO, NO, NO), \
	X(GET_NAME, INT, WRITTEN_AS("$:s", OUT(CHARS(.max = COMM_SIZE))), NO, NO, NO), \
	X(GET_ENDIAN, INT, OUT(UINT), NO, NO, NO), \
	X(SET_ENDIAN, INT, ULONG, NO, NO, NO), \
	X(GET_SECCOMP, OR_NUMBER(ENUM(seccomp_modes)), NO, NO, NO, NO), \
	X(SET_SECCOMP, INT, CHOICE(seccomp_modes), BY_ARG2(seccomp_modes), \
	  IF_UNKNOWN_MODE, IF_UNKNOWN_MODE), \
	X(CAPBSET_READ, INT, CHOICE(capability_names), NO, NO, NO), \
	X(CAPBSET_DROP, INT, CHOICE(capability_names), NO, NO, NO), \
	X(GET_TSC, INT, OUT(ENUM(tsc_modes)), NO, NO, NO), \
	X(SET_TSC, INT, ENUM(tsc_modes), NO, NO, NO), \
	X(GET_SECUREBITS, STATES(secure_bits), NO, NO, NO, NO), \
	X(SET_SECUREBITS, INT, BITS(secure_bits), NO, NO, NO), \
	X(SET_TIMERSLACK, INT, ULONG, NO, NO, NO), \
	X(GET_TIMERSLACK, ULONG, NO, NO, NO, NO), \
	X(TASK_PERF_EVENTS_DISABLE, INT, NO, NO, NO, NO), \
	X(TASK_PERF_EVENTS_ENABLE, INT, NO, NO, NO, NO), \
	X(MCE_KILL, INT, CHOICE(mce_actions), BY_ARG2(mce_actions), RAW, RAW), \
	X(MCE_KILL_GET, ENUM(mce_policies), RAW, RAW, RAW, RAW), \
	X(SET_MM, INT, ENUM(mm_fields), RAW_IN_STRACE(SWITCH("arg2", mm_fields, ADDRESS)), RAW_IN_STRACE(ULONG), RAW), \
	X(SET_PTRACER, INT, NUMBER_OR(WORD, ptracers), NO, NO, NO), \
	X(SET_CHILD_SUBREAPER, INT, ULONG, NO, NO, NO), \
	X(GET_CHILD_SUBREAPER, INT, OUT(INT), NO, NO, NO), \
	X(SET_NO_NEW_PRIVS, INT, ULONG, RAW, RAW, RAW), \
	X(GET_NO_NEW_PRIVS, INT, RAW, RAW, RAW, RAW), \
	X(GET_TID_ADDRESS, INT, OUT(ADDRESS), NO, NO, NO), \
	X(SET_THP_DISABLE, INT, ULONG, RAW_IN_STRACE(BITS(thp_flags)), RAW, RAW), \
	X(GET_THP_DISABLE, INT, RAW, RAW, RAW, RAW), \
	X(MPX_ENABLE_MANAGEMENT, INT, RAW, RAW, RAW, RAW), \
	X(MPX_DISABLE_MANAGEMENT, INT, RAW, RAW, RAW, RAW), \
	X(SET_FP_MODE, INT, RAW, NO, NO, NO), \
	X(GET_FP_MODE, INT, NO, NO, NO, NO), \
	X(CAP_AMBIENT, INT, CHOICE(ambient_actions), BY_ARG2(ambient_actions), RAW, RAW), \
	X(SVE_SET_VL, LENGTH_SET(sve_flags), LENGTH_WITH(sve_flags), NO, NO, NO), \
	X(SVE_GET_VL, LENGTH_SET(sve_flags), NO, NO, NO, NO), \
	X(GET_SPECULATION_CTRL, WRITTEN_BY(write_states, FLAGS(spec_states)), CHOICE(spec_kinds), \
	  UNSEEN, UNSEEN, UNSEEN), \
	X(SET_SPECULATION_CTRL, INT, CHOICE(spec_kinds), \
	  IN_STRACE(BITS(spec_states), IF_ANY("arg2", ~3u, RAW, CHOICE(spec_requests))), UNSEEN, UNSEEN), \
	X(PAC_RESET_KEYS, INT, BITS(pac_keys), RAW, RAW, RAW), \
	X(SET_TAGGED_ADDR_CTRL, INT, BITS(tagging_flags), RAW, RAW, RAW), \
	X(GET_TAGGED_ADDR_CTRL, STATES(tagging_flags), RAW, RAW, RAW, RAW), \
	X(SET_IO_FLUSHER, INT, ULONG, RAW, RAW, RAW), \
	X(GET_IO_FLUSHER, INT, RAW, RAW, RAW, RAW), \
	X(SET_SYSCALL_USER_DISPATCH, INT, CHOICE(dispatch_modes), RAW_IN_STRACE(ADDRESS), RAW_IN_STRACE(ULONG), ADDRESS), \
	X(PAC_SET_ENABLED_KEYS, INT, BITS(pac_keys), BITS(pac_keys), RAW, RAW), \
	X(PAC_GET_ENABLED_KEYS, STATES(pac_keys), RAW, RAW, RAW, RAW), \
	X(SCHED_CORE, INT, ENUM(core_actions), PID, IN_STRACE(ENUM(core_scopes), ENUM(pid_types)), \
	  BY_ARG2(core_actions)), \
	X(SME_SET_VL, LENGTH_SET(sme_flags), LENGTH_WITH(sme_flags), NO, NO, NO), \
	X(SME_GET_VL, LENGTH_SET(sme_flags), NO, NO, NO, NO), \
	X(SET_MDWE, INT, BITS(mdwe_flags), RAW, RAW, RAW), \
	X(GET_MDWE, STATES(mdwe_flags), RAW, RAW, RAW, RAW), \
	X(SET_VMA, INT, CHOICE(vma_actions), ADDRESS, IN_STRACE(SIZE, IF_EQUAL("arg2", 0, SIZE, RAW)), \
	  BY_ARG2(vma_actions)), \
	X(GET_AUXV, INT, RAW_IN_STRACE(OUT(AUXV(.of = "ret", .also = "arg3"))), RAW_IN_STRACE(SIZE), RAW, RAW), \
	X(SET_MEMORY_MERGE, INT, RAW_IN_STRACE(ULONG), RAW, RAW, RAW), \
	X(GET_MEMORY_MERGE, INT, RAW, RAW, RAW, RAW), \
	X(RISCV_V_SET_CONTROL, INT, RAW, NO, NO, NO), \
	X(RISCV_V_GET_CONTROL, INT, NO, NO, NO, NO), \
	X(RISCV_SET_ICACHE_FLUSH_CTX, INT, RAW, RAW, NO, NO), \
	X(PPC_GET_DEXCR, INT, RAW, RAW, RAW, RAW), \
	X(PPC_SET_DEXCR, INT, RAW, RAW, RAW, RAW), \
	X(GET_SHADOW_STACK_STATUS, INT, RAW_IN_STRACE(OUT(BITS(shadow_stack_flags))), RAW, RAW, RAW), \
	X(SET_SHADOW_STACK_STATUS, INT, RAW_IN_STRACE(BITS(shadow_stack_flags)), RAW, RAW, RAW), \
	X(LOCK_SHADOW_STACK_STATUS, INT, RAW_IN_STRACE(BITS(shadow_stack_flags)), RAW, RAW, RAW), \
	X(TIMER_CREATE_RESTORE_IDS, INT, RAW_IN_STRACE(CHOICE(timer_id_actions)), RAW, RAW, RAW), \
	X(FUTEX_HASH, INT, RAW_IN_STRACE(CHOICE(hash_actions)), RAW_IN_STRACE(ULONG), RAW, RAW_IN_STRACE(NO)), \
	X(RSEQ_SLICE_EXTENSION, INT, RAW_IN_STRACE(CHOICE(slice_actions)), RAW_IN_STRACE(BITS(slice_flags)), RAW, RAW), \
	X(GET_CFI, INT, RAW_IN_STRACE(CHOICE(cfi_kinds)), RAW_IN_STRACE(OUT(BITS(cfi_flags))), RAW, RAW), \
	X(SET_CFI, INT, RAW_IN_STRACE(CHOICE(cfi_kinds)), RAW_IN_STRACE(BITS(cfi_flags)), RAW, RAW)

#define RESULT(option, result, arg2, arg3, arg4, arg5) NAME_WITH(PR_, option, result)
#define ARG2(option, result, arg2, arg3, arg4, arg5) CASE(K_PR_##option, arg2)
#define ARG3(option, result, arg2, arg3, arg4, arg5) CASE(K_PR_##option, arg3)
#define ARG4(option, result, arg2, arg3, arg4, arg5) CASE(K_PR_##option, arg4)
#define ARG5(option, result, arg2, arg3, arg4, arg5) CASE(K_PR_##option, arg5)

/* clang-format on */

static const struct names options = NAMES(OPTIONS(RESULT));
static const struct names arg2s = NAMES(OPTIONS(ARG2));
static const struct names arg3s = NAMES(OPTIONS(ARG3));
static const struct names arg4s = NAMES(OPTIONS(ARG4));
static const struct names arg5s = NAMES(OPTIONS(ARG5));

SYSCALL(prctl, ONLY_ERROR_IF(0, K_PR_GET_TIMERSLACK, 0, SWITCH("option", options, LONG)),
	CLASS_CREDS, { "option", ENUM(options) }, { "arg2", SWITCH("option", arg2s, RAW) },
	{ "arg3", SWITCH("option", arg3s, RAW) }, { "arg4", SWITCH("option", arg4s, RAW) },
	{ "arg5", SWITCH("option", arg5s, RAW) });
