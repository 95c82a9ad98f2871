/* Looking into other processes. */
#include <ctype.h>

#include "common/ids.h"
#include "common/reserved.h"
#include "common/steps.h"
#include "common/unused.h"
#include "net/filter.h"
#include "process/arch.h"

#include "row.h"
#include "signals/signals.h"

/* Constants from: linux/ptrace.h linux/elf.h linux/kcmp.h asm/siginfo.h */
#include "constants/ptrace.h"

#define NO IGNORED
#define RAW HEX(WORD)
#define AS_ADDRESS(type) IN_STRACE(type, ADDRESS)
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
#define WORDS(count) WRITTEN_AS("$:s", ARRAY(HEX(4), .max = (count)))

static const struct type fxsave_registers =
	STRUCT_OF({ "cwd", HEX(2) }, { "swd", HEX(2) }, { "ftw", HEX(2) }, { "fop", HEX(2) },
		  { "rip", HEX(8) }, { "rdp", HEX(8) }, { "mxcsr", HEX(4) },
		  { "mxcr_mask", HEX(4) }, { "st_space", WORDS(32) }, { "xmm_space", WORDS(64) },
		  { "padding", ONLY_IN_STRACE(WORDS(24)) });
static const struct type i387_registers = STRUCT_OF(
	{ "cwd", HEX(4) }, { "swd", HEX(4) }, { "twd", HEX(4) }, { "fip", HEX(4) },
	{ "fcs", HEX(4) }, { "foo", HEX(4) }, { "fos", HEX(4) }, { "st_space", WORDS(20) });
/* Each vector is its low half and then its high half. */
static const struct type fpsimd_registers =
	STRUCT_OF({ "vregs", ARRAY(ARRAY(HEX(8), .max = 2), .max = 32) }, { "fpsr", HEX(4) },
		  { "fpcr", HEX(4) }, PADDING(8));

#define FP_REGISTERS(direction) \
	BY_ABI(DEEPER(direction(FXSAVE_AREA), direction(&fxsave_registers)), \
	       DEEPER(direction(BYTES(.max = 108)), direction(&i387_registers)), \
	       direction(BYTES(.max = 0)), direction(BYTES(.max = 116)))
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

static void decode_fp_registers(struct decoder *decoder, UNUSED const struct type *type,
				const struct place *place)
{
	enum abi abi = decoder_abi(decoder);
	u32 word = noted_word_size(decoder);

	if (word && (abi == ABI_X86_64 || abi == ABI_I386))
		decode_type(decoder, word == sizeof(u32) ? &i387_registers : &fxsave_registers,
			    place);
	else if (word == sizeof(u64) && abi == ABI_ARM64)
		decode_type(decoder, &fpsimd_registers, place);
	else
		emit_buffer(decoder, place->bytes, place->bytes.size);
}

/* strace names a place in the user area by x86-64's registers, also for a 32-bit program. */
static void write_register_name(struct strace_writer *writer, const struct value *offset)
{
	strace_text(writer, "8*");
	for (const char *name = x86_64_registers.fields[offset->number / 8].name; *name; name++)
		strace_printf(writer, "%c", toupper(*name));
	if (offset->number % 8)
		strace_printf(writer, "+%u", (u32)offset->number % 8);
}

static void write_user_offset(struct strace_writer *writer, const struct value *offset)
{
	if (offset->number < type_layout(&x86_64_registers, ABI_X86_64).size)
		strace_constant(writer, offset, "$:x", write_register_name);
	else
		strace_template(writer, offset, "$:x");
}

#define X86_OFFSET WRITTEN_BY(write_user_offset, ULONG)
#define USER_OFFSET BY_ABI(X86_OFFSET, X86_OFFSET, AS_ADDRESS(ULONG), AS_ADDRESS(ULONG))

#define REGISTERS_SIZE_MAX 272
#define FP_REGISTERS_SIZE_MAX 528
#define VECTOR(base) INOUT(STRUCT({ "iov_base", base }, { "iov_len", CHANGED(SIZE) }))
#define BYTES_IN_VECTOR(direction) VECTOR(direction(BYTES(.of = "iov_len")))
#define OF_TRACEE(type) \
	TYPE(.kind = TYPE_CUSTOM, .target = type, .decode = decode_of_tracee, \
	     .plan = plan_of_tracee)
#define REGISTERS_IN_VECTOR(direction) \
	NAMES(CASE(K_NT_PRSTATUS, OF_TRACEE(VECTOR(direction(&registers)))), \
	      CASE(K_NT_PRFPREG, OF_TRACEE(VECTOR(DEEPER(direction(BYTES(.of = "iov_len")), \
							 direction(&fp_registers))))))

static const struct type registers = { .kind = TYPE_CUSTOM,
				       .decode = decode_registers,
				       .length = { .of = "iov_len", .max = REGISTERS_SIZE_MAX } };
static const struct type fp_registers = { .kind = TYPE_CUSTOM,
					  .decode = decode_fp_registers,
					  .length = { .of = "iov_len",
						      .max = FP_REGISTERS_SIZE_MAX } };

static const struct names sets_written = REGISTERS_IN_VECTOR(OUT);
static const struct names sets_read = REGISTERS_IN_VECTOR(IN);

static const struct names register_sets =
	NAMES(NAME(NT_, PRSTATUS), NAME_SPELLED("NT_FPREGSET", "PRFPREG", K_NT_PRFPREG),
	      NAME(NT_, PRXFPREG), NAME(NT_, 386_TLS), NAME(NT_, 386_IOPERM), NAME(NT_, X86_XSTATE),
	      NAME(NT_, X86_SHSTK), NAME(NT_, ARM_VFP), NAME(NT_, ARM_TLS), NAME(NT_, ARM_HW_BREAK),
	      NAME(NT_, ARM_HW_WATCH), NAME(NT_, ARM_SYSTEM_CALL), NAME(NT_, ARM_SVE),
	      NAME(NT_, ARM_PAC_MASK), NAME(NT_, ARM_PACA_KEYS), NAME(NT_, ARM_PACG_KEYS),
	      NAME(NT_, ARM_TAGGED_ADDR_CTRL), NAME(NT_, ARM_PAC_ENABLED_KEYS), NAME(NT_, ARM_SSVE),
	      NAME(NT_, ARM_ZA), NAME(NT_, ARM_ZT), NAME(NT_, ARM_FPMR), NAME(NT_, ARM_POE),
	      NAME(NT_, ARM_GCS));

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
	{ "nr", IN_STRACE(S64, SYSCALL_NUMBER(8)) }, \
	{ \
		"args", ARRAY(HEX(8), .max = SYSCALL_ARGS) \
	}

static const struct names stops = NAMES(
	NAME(PTRACE_SYSCALL_INFO_, NONE),
	NAME_WITH(PTRACE_SYSCALL_INFO_, ENTRY, STRUCT(CALL_MEMBERS)),
	NAME_WITH(PTRACE_SYSCALL_INFO_, EXIT, STRUCT({ "rval", S64 }, { "is_error", UNSIGNED(1) })),
	NAME_WITH(PTRACE_SYSCALL_INFO_, SECCOMP,
		  STRUCT(CALL_MEMBERS, { "ret_data", UINT }, RESERVED("reserved2", 4))));

#define STOP_MEMBERS "op, ?flags, arch, instruction_pointer, stack_pointer, "

static void write_syscall_info(struct strace_writer *writer, const struct value *info)
{
	strace_text(writer, "{");
	strace_members(
		writer, info,
		value_member(info, "ret_data") ? STOP_MEMBERS
			"seccomp={nr=$nr, args=$args:s, ret_data=$ret_data}" :
						 STOP_MEMBERS
			"entry={nr=$nr, args=$args:s}, exit={rval=$rval, is_error=$is_error}");
	strace_text(writer, "}");
}

static const struct type syscall_info =
	STRUCT_OF({ "op", ENUM_OF_WIDTH(1, stops) }, RESERVED("reserved", 1), { "flags", HEX(2) },
		  { "arch", ENUM(audit_architectures) }, { "instruction_pointer", HEX(8) },
		  { "stack_pointer", HEX(8) }, { NULL, SWITCH("op", stops, NO) });

#define STOP(...) WRITTEN_BY(write_syscall_info, LIMITED(&syscall_info, __VA_ARGS__))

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
	X(PEEKTEXT, ADDRESS, OUT(AS_ADDRESS(RAW))), \
	X(PEEKDATA, ADDRESS, OUT(AS_ADDRESS(RAW))), \
	X(PEEKUSR, USER_OFFSET, OUT(AS_ADDRESS(RAW))), \
	X(POKETEXT, ADDRESS, RAW), \
	X(POKEDATA, ADDRESS, RAW), \
	X(POKEUSR, USER_OFFSET, RAW), \
	X(CONT, IGNORED_ADDRESS, RESUME), \
	X(KILL, NO, NO), \
	X(SINGLESTEP, IGNORED_ADDRESS, RESUME), \
	X(ATTACH, NO, NO), \
	X(DETACH, IGNORED_ADDRESS, RESUME), \
	X(SYSCALL, IGNORED_ADDRESS, RESUME), \
	X(SYSEMU, IGNORED_ADDRESS, RESUME), \
	X(SYSEMU_SINGLESTEP, IGNORED_ADDRESS, RESUME), \
	X(SINGLEBLOCK, IGNORED_ADDRESS, RESUME), \
	X(SEIZE, AS_ADDRESS(RAW), OPTIONS), \
	X(INTERRUPT, NO, NO), \
	X(LISTEN, NO, NO), \
	X(SETOPTIONS, IGNORED_ADDRESS, OPTIONS), \
	X(OLDSETOPTIONS, IGNORED_ADDRESS, OPTIONS), \
	X(GETEVENTMSG, IGNORED_ADDRESS, OUT(ULONG)), \
	X(GETSIGINFO, IGNORED_ADDRESS, OUT(&siginfo_type)), \
	X(SETSIGINFO, IGNORED_ADDRESS, IN(&siginfo_type)), \
	X(PEEKSIGINFO, IN(&peek_args), OUT(ARRAY(&whole_siginfo, .of = "ret"))), \
	X(GETSIGMASK, SIZE, OUT(&sigset_type)), \
	X(SETSIGMASK, SIZE, IN(&sigset_type)), \
	X(GETREGS, NO, OUT(OWN_REGISTERS)), \
	X(SETREGS, NO, IN(OWN_REGISTERS)), \
	X(GETREGSET, ENUM(register_sets), SWITCH("addr", sets_written, BYTES_IN_VECTOR(OUT))), \
	X(SETREGSET, ENUM(register_sets), SWITCH("addr", sets_read, BYTES_IN_VECTOR(IN))), \
	X(GETFPREGS, NO, FP_REGISTERS(OUT)), \
	X(SETFPREGS, NO, FP_REGISTERS(IN)), \
	X(GETFPXREGS, IGNORED_ADDRESS, OUT(FXSAVE_AREA)), \
	X(SETFPXREGS, IGNORED_ADDRESS, IN(FXSAVE_AREA)), \
	X(GETWMMXREGS, NO, ADDRESS), \
	X(SETWMMXREGS, NO, ADDRESS), \
	X(GETVFPREGS, NO, OUT(VFP_REGISTERS)), \
	X(SETVFPREGS, NO, IN(VFP_REGISTERS)), \
	X(GETHBPREGS, LONG, OUT(HEX(4))), \
	X(SETHBPREGS, LONG, IN(HEX(4))), \
	X(GETFDPIC, ULONG, OUT(ADDRESS)), \
	X(SET_SYSCALL, NO, INT), \
	X(GET_THREAD_AREA, AS_ADDRESS(ULONG), OUT(THREAD_AREA)), \
	X(SET_THREAD_AREA, AS_ADDRESS(ULONG), IN(&segment_type)), \
	X(ARCH_PRCTL, SWITCH("data", arch_prctl_options, RAW), AS_ADDRESS(ENUM(arch_prctl_options))), \
	X(PEEKMTETAGS, ADDRESS, BYTES_IN_VECTOR(OUT)), \
	X(POKEMTETAGS, ADDRESS, BYTES_IN_VECTOR(IN)), \
	X(SECCOMP_GET_FILTER, ULONG, OUT(ARRAY(&seccomp_instruction, .of = "ret"))), \
	X(SECCOMP_GET_METADATA, SIZE, INOUT(LIMITED(&filter_metadata, .of = "addr"))), \
	X(GET_SYSCALL_INFO, SIZE, OUT(STOP(.of = "ret", .also = "addr"))), \
	X(SET_SYSCALL_INFO, SIZE, IN(STOP(.of = "addr"))), \
	X(GET_RSEQ_CONFIGURATION, AS_ADDRESS(SIZE), OUT(LIMITED(&rseq_configuration, .of = "addr"))), \
	X(GET_SYSCALL_USER_DISPATCH_CONFIG, AS_ADDRESS(SIZE), OUT(&dispatch_configuration)), \
	X(SET_SYSCALL_USER_DISPATCH_CONFIG, AS_ADDRESS(SIZE), IN(&dispatch_configuration))

#define ADDR(request, addr, data) NAME_WITH(PTRACE_, request, addr)
#define DATA(request, addr, data) NAME_WITH(PTRACE_, request, data)

/* clang-format on */

static const struct names addrs = NAMES(REQUESTS(ADDR));
static const struct names datas = NAMES(REQUESTS(DATA));
static const struct names requests_in_strace = {
	NAME_ENTRIES(NAME_AS("PTRACE_PEEKUSER", K_PTRACE_PEEKUSR),
		     NAME_AS("PTRACE_POKEUSER", K_PTRACE_POKEUSR)),
	.more = &addrs, .unknown = "PTRACE_???"
};

SYSCALL(ptrace, LONG, 0,
	{ "request",
	  IN_STRACE(ENUM_OF_WIDTH(WORD, addrs), ENUM_OF_WIDTH(WORD, requests_in_strace)) },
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
