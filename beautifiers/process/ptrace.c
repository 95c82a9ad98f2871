/* Looking into other processes. */
#include "common/ids.h"
#include "common/reserved.h"
#include "common/steps.h"
#include "net/filter.h"
#include "process/arch.h"

#include "row.h"
#include "signals/signals.h"

/* Constants from: linux/ptrace.h linux/elf.h linux/kcmp.h asm/siginfo.h */
#include "constants/ptrace.h"

#define NO IGNORED
#define RAW HEX(WORD)
#define RESUME SIGNAL_OF_WIDTH(WORD)

static const struct names options = NAMES(
	NAME(PTRACE_O_, TRACESYSGOOD), NAME(PTRACE_O_, TRACEFORK), NAME(PTRACE_O_, TRACEVFORK),
	NAME(PTRACE_O_, TRACECLONE), NAME(PTRACE_O_, TRACEEXEC), NAME(PTRACE_O_, TRACEVFORKDONE),
	NAME(PTRACE_O_, TRACEEXIT), NAME(PTRACE_O_, TRACESECCOMP), NAME(PTRACE_O_, EXITKILL),
	NAME(PTRACE_O_, SUSPEND_SECCOMP));

#define OPTIONS FLAGS_OF_WIDTH(WORD, options)

static const struct type x86_64_registers =
	STRUCT_OF({ "r15", HEX(8) }, { "r14", HEX(8) }, { "r13", HEX(8) }, { "r12", HEX(8) },
		  { "rbp", HEX(8) }, { "rbx", HEX(8) }, { "r11", HEX(8) }, { "r10", HEX(8) },
		  { "r9", HEX(8) }, { "r8", HEX(8) }, { "rax", HEX(8) }, { "rcx", HEX(8) },
		  { "rdx", HEX(8) }, { "rsi", HEX(8) }, { "rdi", HEX(8) }, { "orig_rax", HEX(8) },
		  { "rip", HEX(8) }, { "cs", HEX(8) }, { "eflags", HEX(8) }, { "rsp", HEX(8) },
		  { "ss", HEX(8) }, { "fs_base", HEX(8) }, { "gs_base", HEX(8) }, { "ds", HEX(8) },
		  { "es", HEX(8) }, { "fs", HEX(8) }, { "gs", HEX(8) });
static const struct type i386_registers =
	STRUCT_OF({ "ebx", HEX(4) }, { "ecx", HEX(4) }, { "edx", HEX(4) }, { "esi", HEX(4) },
		  { "edi", HEX(4) }, { "ebp", HEX(4) }, { "eax", HEX(4) }, { "xds", HEX(4) },
		  { "xes", HEX(4) }, { "xfs", HEX(4) }, { "xgs", HEX(4) }, { "orig_eax", HEX(4) },
		  { "eip", HEX(4) }, { "xcs", HEX(4) }, { "eflags", HEX(4) }, { "esp", HEX(4) },
		  { "xss", HEX(4) });
static const struct type arm64_registers =
	STRUCT_OF({ "regs", ARRAY(HEX(8), .max = 31) }, { "sp", HEX(8) }, { "pc", HEX(8) },
		  { "pstate", HEX(8) });
static const struct type arm_registers = STRUCT_OF({ "uregs", ARRAY(HEX(4), .max = 18) });

#define OWN_REGISTERS BY_ABI(&x86_64_registers, &i386_registers, &arm64_registers, &arm_registers)
#define FXSAVE_AREA BYTES(.max = 512)
#define FP_REGISTERS BY_ABI(FXSAVE_AREA, BYTES(.max = 108), BYTES(.max = 0), BYTES(.max = 116))
#define VFP_REGISTERS STRUCT({ "fpregs", ARRAY(HEX(8), .max = 32) }, { "fpscr", HEX(4) })
#define THREAD_AREA BY_ABI(&segment_type, &segment_type, ADDRESS, ADDRESS)

/* The word size is noted as a count, under the thread's id. */
static void plan_of_tracee(struct planner *planner, const struct type *type,
			   struct location location)
{
	if (planner_at_entry(planner)) {
		u8 tid = plan_lookup(planner, "pid"),
		   word = plan_result(planner, (struct step){ .op = OP_WORD_SIZE, .a = tid });

		plan_step(planner, (struct step){ .op = OP_COUNT, .a = tid, .b = word });
	}
	plan_type(planner, type->target, location);
}

static void decode_of_tracee(struct decoder *decoder, const struct type *type,
			     const struct place *place)
{
	decode_type(decoder, type->target, place);
}

static u32 noted_word_size(struct decoder *decoder)
{
	u64 tid, word;

	return decoder_lookup(decoder, "pid", &tid) && decoder_count(decoder, tid, &word) ? word :
											    0;
}

/* Failing that, what a set's size tells: the kernel takes whole words, and cuts what is too long.
 */
static u32 word_size_by_length(struct decoder *decoder, size_t size, size_t narrow_size)
{
	u64 asked = 0;

	decoder_lookup(decoder, "iov_len", &asked);
	if (size % sizeof(u64) || (size == narrow_size && asked > size))
		return sizeof(u32);
	return size > narrow_size ? sizeof(u64) : 0;
}

/* The layout is the tracee's, whichever ABI the caller has. */
static void decode_registers(struct decoder *decoder, UNUSED const struct type *type,
			     const struct place *place)
{
	enum abi abi = decoder_abi(decoder);
	bool is_x86 = abi == ABI_X86_64 || abi == ABI_I386;
	const struct type *wide = is_x86 ? &x86_64_registers : &arm64_registers;
	const struct type *narrow = is_x86 ? &i386_registers : &arm_registers;
	/* On arm64, a 32-bit caller gets its own view of any tracee. */
	u32 word = abi == ABI_ARM ? sizeof(u32) : noted_word_size(decoder);

	if (!word)
		word = word_size_by_length(decoder, place->bytes.size,
					   type_layout(narrow, abi).size);
	if (word)
		decode_type(decoder, word == sizeof(u32) ? narrow : wide, place);
	else
		emit_buffer(decoder, place->bytes, place->bytes.size);
}

#define REGISTERS_SIZE_MAX 272
#define VECTOR(base) INOUT(STRUCT({ "iov_base", base }, { "iov_len", CHANGED(SIZE) }))
#define BYTES_IN_VECTOR(direction) VECTOR(direction(BYTES(.of = "iov_len")))
#define OF_TRACEE(type) \
	TYPE(.kind = TYPE_CUSTOM, .target = type, .decode = decode_of_tracee, \
	     .plan = plan_of_tracee)
#define REGISTERS_IN_VECTOR(direction) \
	NAMES(CASE(K_NT_PRSTATUS, OF_TRACEE(VECTOR(direction(&registers)))))

static const struct type registers = { .kind = TYPE_CUSTOM,
				       .decode = decode_registers,
				       .length = { .of = "iov_len", .max = REGISTERS_SIZE_MAX } };

static const struct names sets_written = REGISTERS_IN_VECTOR(OUT);
static const struct names sets_read = REGISTERS_IN_VECTOR(IN);

static const struct names register_sets = NAMES(
	NAME(NT_, PRSTATUS), NAME(NT_, PRFPREG), NAME(NT_, PRXFPREG), NAME(NT_, 386_TLS),
	NAME(NT_, 386_IOPERM), NAME(NT_, X86_XSTATE), NAME(NT_, X86_SHSTK), NAME(NT_, ARM_VFP),
	NAME(NT_, ARM_TLS), NAME(NT_, ARM_HW_BREAK), NAME(NT_, ARM_HW_WATCH),
	NAME(NT_, ARM_SYSTEM_CALL), NAME(NT_, ARM_SVE), NAME(NT_, ARM_PAC_MASK),
	NAME(NT_, ARM_PACA_KEYS), NAME(NT_, ARM_PACG_KEYS), NAME(NT_, ARM_TAGGED_ADDR_CTRL),
	NAME(NT_, ARM_PAC_ENABLED_KEYS), NAME(NT_, ARM_SSVE), NAME(NT_, ARM_ZA), NAME(NT_, ARM_ZT),
	NAME(NT_, ARM_FPMR), NAME(NT_, ARM_POE), NAME(NT_, ARM_GCS));

static const struct names peek_flags = NAMES(NAME(PTRACE_PEEKSIGINFO_, SHARED));
static const struct type peek_args = KERNEL_STRUCT("ptrace_peeksiginfo_args", { "off", U64 },
						   { "flags", FLAGS(peek_flags) }, { "nr", INT });

static void decode_whole_siginfo(struct decoder *decoder, UNUSED const struct type *type,
				 const struct place *place)
{
	decode_type(decoder, &siginfo_type, place);
}

static const struct type whole_siginfo = { .kind = TYPE_CUSTOM,
					   .length.max = K_SI_MAX_SIZE,
					   .decode = decode_whole_siginfo };

#define CALL_MEMBERS \
	{ "nr", S64 }, \
	{ \
		"args", ARRAY(HEX(8), .max = SYSCALL_ARGS) \
	}

static const struct names stops = NAMES(
	NAME(PTRACE_SYSCALL_INFO_, NONE),
	NAME_WITH(PTRACE_SYSCALL_INFO_, ENTRY, STRUCT(CALL_MEMBERS)),
	NAME_WITH(PTRACE_SYSCALL_INFO_, EXIT, STRUCT({ "rval", S64 }, { "is_error", UNSIGNED(1) })),
	NAME_WITH(PTRACE_SYSCALL_INFO_, SECCOMP,
		  STRUCT(CALL_MEMBERS, { "ret_data", UINT }, RESERVED("reserved2", 4))));
static const struct type syscall_info =
	STRUCT_OF({ "op", ENUM_OF_WIDTH(1, stops) }, RESERVED("reserved", 1), { "flags", HEX(2) },
		  { "arch", ENUM(audit_architectures) }, { "instruction_pointer", HEX(8) },
		  { "stack_pointer", HEX(8) }, { NULL, SWITCH("op", stops, NO) });

static const struct type filter_metadata =
	STRUCT_OF({ "filter_off", U64 }, { "flags", AFTER(HEX(8)) });
static const struct type rseq_configuration = KERNEL_STRUCT(
	"ptrace_rseq_configuration", { "rseq_abi_pointer", ADDRESS_OF_WIDTH(8) },
	{ "rseq_abi_size", UINT }, { "signature", HEX(4) }, { "flags", HEX(4) }, PADDING(4));
static const struct type dispatch_configuration =
	KERNEL_STRUCT("ptrace_sud_config", { "mode", U64 }, { "selector", ADDRESS_OF_WIDTH(8) },
		      { "offset", HEX(8) }, { "len", U64 });

/* clang-format off */

/* Each request, with the types of addr and data. */
#define REQUESTS(X) \
	X(TRACEME, NO, NO), \
	X(PEEKTEXT, ADDRESS, OUT(RAW)), \
	X(PEEKDATA, ADDRESS, OUT(RAW)), \
	X(PEEKUSR, ULONG, OUT(RAW)), \
	X(POKETEXT, ADDRESS, RAW), \
	X(POKEDATA, ADDRESS, RAW), \
	X(POKEUSR, ULONG, RAW), \
	X(CONT, NO, RESUME), \
	X(KILL, NO, NO), \
	X(SINGLESTEP, NO, RESUME), \
	X(ATTACH, NO, NO), \
	X(DETACH, NO, RESUME), \
	X(SYSCALL, NO, RESUME), \
	X(SYSEMU, NO, RESUME), \
	X(SYSEMU_SINGLESTEP, NO, RESUME), \
	X(SINGLEBLOCK, NO, RESUME), \
	X(SEIZE, RAW, OPTIONS), \
	X(INTERRUPT, NO, NO), \
	X(LISTEN, NO, NO), \
	X(SETOPTIONS, NO, OPTIONS), \
	X(OLDSETOPTIONS, NO, OPTIONS), \
	X(GETEVENTMSG, NO, OUT(ULONG)), \
	X(GETSIGINFO, NO, OUT(&siginfo_type)), \
	X(SETSIGINFO, NO, IN(&siginfo_type)), \
	X(PEEKSIGINFO, IN(&peek_args), OUT(ARRAY(&whole_siginfo, .of = "ret"))), \
	X(GETSIGMASK, SIZE, OUT(&sigset_type)), \
	X(SETSIGMASK, SIZE, IN(&sigset_type)), \
	X(GETREGS, NO, OUT(OWN_REGISTERS)), \
	X(SETREGS, NO, IN(OWN_REGISTERS)), \
	X(GETREGSET, ENUM(register_sets), SWITCH("addr", sets_written, BYTES_IN_VECTOR(OUT))), \
	X(SETREGSET, ENUM(register_sets), SWITCH("addr", sets_read, BYTES_IN_VECTOR(IN))), \
	X(GETFPREGS, NO, OUT(FP_REGISTERS)), \
	X(SETFPREGS, NO, IN(FP_REGISTERS)), \
	X(GETFPXREGS, NO, OUT(FXSAVE_AREA)), \
	X(SETFPXREGS, NO, IN(FXSAVE_AREA)), \
	X(GETWMMXREGS, NO, ADDRESS), \
	X(SETWMMXREGS, NO, ADDRESS), \
	X(GETVFPREGS, NO, OUT(VFP_REGISTERS)), \
	X(SETVFPREGS, NO, IN(VFP_REGISTERS)), \
	X(GETHBPREGS, LONG, OUT(HEX(4))), \
	X(SETHBPREGS, LONG, IN(HEX(4))), \
	X(GETFDPIC, ULONG, OUT(ADDRESS)), \
	X(SET_SYSCALL, NO, INT), \
	X(GET_THREAD_AREA, ULONG, OUT(THREAD_AREA)), \
	X(SET_THREAD_AREA, ULONG, IN(&segment_type)), \
	X(ARCH_PRCTL, SWITCH("data", arch_prctl_options, RAW), ENUM(arch_prctl_options)), \
	X(PEEKMTETAGS, ADDRESS, BYTES_IN_VECTOR(OUT)), \
	X(POKEMTETAGS, ADDRESS, BYTES_IN_VECTOR(IN)), \
	X(SECCOMP_GET_FILTER, ULONG, OUT(ARRAY(&seccomp_instruction, .of = "ret"))), \
	X(SECCOMP_GET_METADATA, SIZE, INOUT(LIMITED(&filter_metadata, .of = "addr"))), \
	X(GET_SYSCALL_INFO, SIZE, OUT(LIMITED(&syscall_info, .of = "ret", .also = "addr"))), \
	X(SET_SYSCALL_INFO, SIZE, IN(LIMITED(&syscall_info, .of = "addr"))), \
	X(GET_RSEQ_CONFIGURATION, SIZE, OUT(LIMITED(&rseq_configuration, .of = "addr"))), \
	X(GET_SYSCALL_USER_DISPATCH_CONFIG, SIZE, OUT(&dispatch_configuration)), \
	X(SET_SYSCALL_USER_DISPATCH_CONFIG, SIZE, IN(&dispatch_configuration))

#define ADDR(request, addr, data) NAME_WITH(PTRACE_, request, addr)
#define DATA(request, addr, data) NAME_WITH(PTRACE_, request, data)

/* clang-format on */

static const struct names addrs = NAMES(REQUESTS(ADDR));
static const struct names datas = NAMES(REQUESTS(DATA));

SYSCALL(ptrace, LONG, 0, { "request", ENUM_OF_WIDTH(WORD, addrs) },
	{ "pid", IF_EQUAL("request", K_PTRACE_TRACEME, NO, PID) },
	{ "addr", SWITCH("request", addrs, RAW) }, { "data", SWITCH("request", datas, RAW) });

/* These fds are numbers in the two other processes. */
static const struct type epoll_slot =
	KERNEL_STRUCT("kcmp_epoll_slot", { "efd", UINT }, { "tfd", UINT }, { "toff", UINT });
static const struct names resources =
	NAMES(NAME_WITH(KCMP_, FILE, UINT), NAME_WITH(KCMP_, VM, NO), NAME_WITH(KCMP_, FILES, NO),
	      NAME_WITH(KCMP_, FS, NO), NAME_WITH(KCMP_, SIGHAND, NO), NAME_WITH(KCMP_, IO, NO),
	      NAME_WITH(KCMP_, SYSVSEM, NO), NAME_WITH(KCMP_, EPOLL_TFD, UINT));

SYSCALL(kcmp, INT, 0, { "pid1", PID }, { "pid2", PID }, { "type", ENUM(resources) },
	{ "idx1", SWITCH("type", resources, RAW) },
	{ "idx2",
	  IF_EQUAL("type", K_KCMP_EPOLL_TFD, IN(&epoll_slot), SWITCH("type", resources, RAW)) });
