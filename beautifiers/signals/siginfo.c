/* What comes with a signal. */
#include "common/ids.h"
#include "common/spellings.h"
#include "errno_names.h"
#include "planner.h"
#include "row.h"
#include "signals/signals.h"

/* Constants from: asm/siginfo.h asm/signal.h asm/poll.h linux/audit.h linux/perf_event.h
 * linux/ptrace.h */
#include "constants/siginfo.h"

const struct names audit_architectures = NAMES(NAME(AUDIT_ARCH_, X86_64), NAME(AUDIT_ARCH_, I386),
					       NAME(AUDIT_ARCH_, AARCH64), NAME(AUDIT_ARCH_, ARM));

/* Only the sender knows which member of the union it meant. */
static void show_sigval(struct decoder *decoder, const struct type *type, u64 number)
{
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "sival_int");
	emit_number(decoder, VALUE_SIGNED, (s32)number);
	emit_label(decoder, "sival_ptr");
	show_address(decoder, type, number);
	emit_close(decoder);
}

#define SIGVAL INTEGER(WORD, show_sigval)

void show_syscall(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	static const u32 architectures[ABI_COUNT] = { K_AUDIT_ARCH_X86_64, K_AUDIT_ARCH_I386,
						      K_AUDIT_ARCH_AARCH64, K_AUDIT_ARCH_ARM };
	const struct syscall *syscall = NULL;
	u64 architecture = 0;

	if (decoder_lookup(decoder, "arch", &architecture))
		for (enum abi abi = 0; abi < ABI_COUNT; abi++)
			if (architectures[abi] == architecture)
				syscall = catalog_by_number(abi, (s32)number);
	if (!syscall)
		emit_number(decoder, VALUE_SIGNED, number);
	else if (decoder_syntax(decoder) == SYNTAX_STRACE &&
		 architecture == architectures[decoder_abi(decoder)])
		emit_formatted_word(decoder, "__NR_%s", syscall->name);
	else
		emit_word(decoder, syscall->name);
}

/* Only a call of the program's own ABI has a macro. */
void write_syscall_number(struct strace_writer *writer, const struct value *call)
{
	if (call->kind != VALUE_WORD || strace_constants(writer) == CONSTANTS_RAW)
		strace_template(writer, call, "$:u");
	else if (view_number(call->text, 0, 1) == '_' && view_number(call->text, 1, 1) == '_')
		strace_constant(writer, call, "$:u", strace_plain);
	else
		strace_template(writer, call, "$:u /* $ */");
}

static const struct names bands =
	NAMES(NAME(POLL, IN), NAME(POLL, PRI), NAME(POLL, OUT), NAME(POLL, ERR), NAME(POLL, HUP),
	      NAME(POLL, RDNORM), NAME(POLL, RDBAND), NAME(POLL, WRNORM), NAME(POLL, WRBAND),
	      NAME(POLL, MSG));
static const struct names perf_types =
	NAMES(NAME(PERF_TYPE_, HARDWARE), NAME(PERF_TYPE_, SOFTWARE), NAME(PERF_TYPE_, TRACEPOINT),
	      NAME(PERF_TYPE_, HW_CACHE), NAME(PERF_TYPE_, RAW), NAME(PERF_TYPE_, BREAKPOINT));
static const struct names perf_flags = NAMES(NAME(TRAP_PERF_FLAG_, ASYNC));

void write_ticks(struct strace_writer *writer, const struct value *ticks)
{
	u64 count = ticks->number & width_mask(ticks->width);

	strace_template(writer, ticks, "$:u");
	if (count && strace_constants(writer) != CONSTANTS_RAW)
		strace_printf(writer, " /* %llu.%02u s */", (unsigned long long)count / 100,
			      (u32)(count % 100));
}

/* The members of the union that follows the code. */
static const struct type sender = STRUCT_OF({ "pid", PID }, { "uid", UID });
static const struct type queued = STRUCT_OF({ NULL, &sender }, { "value", SIGVAL });
static const struct type timer =
	STRUCT_OF({ "timerid", WRITTEN_AS("$:x", INT) }, { "overrun", INT }, { "value", SIGVAL });
static const struct type ready = STRUCT_OF({ "band", FLAGS_OF_WIDTH(WORD, bands) }, { "fd", FD });
static const struct type child_status =
	STRUCT_OF({ NULL, &sender }, { "status", IF_EQUAL("code", K_CLD_EXITED, INT, SIGNAL) });
static const struct type child =
	STRUCT_OF({ NULL, &child_status }, { "utime", TICKS }, { "stime", TICKS });
static const struct type fault = STRUCT_OF({ "addr", ADDRESS });
static const struct type memory_fault =
	STRUCT_OF({ "addr", ADDRESS }, { "addr_lsb", WRITTEN_AS("$:x", SIGNED(2)) });
static const struct type bounds_fault = STRUCT_OF({ "addr", ADDRESS }, { NULL, HIDDEN(ADDRESS) },
						  { "lower", ADDRESS }, { "upper", ADDRESS });
static const struct type key_fault =
	STRUCT_OF({ "addr", ADDRESS }, { NULL, HIDDEN(ADDRESS) }, { "pkey", UINT });
static const struct type perf_trap =
	STRUCT_OF({ "addr", ADDRESS }, { "perf_data", HEX(WORD) },
		  { "perf_type", NUMBER_OR(4, perf_types) }, { "perf_flags", FLAGS(perf_flags) });
static const struct type refused_call =
	STRUCT_OF({ "call_addr", ADDRESS }, { "syscall", SYSCALL_NUMBER(4) },
		  { "arch", ENUM(audit_architectures) });
static const struct type nothing = { .kind = TYPE_STRUCT,
				     .fields = (const struct field[]){ { 0 } } };

static const struct names sender_codes =
	NAMES(NAME_WITH(SI_, USER, &sender), NAME_WITH(SI_, TKILL, &sender),
	      NAME_WITH(SI_, KERNEL, &nothing), NAME_WITH(SI_, QUEUE, &queued),
	      NAME_WITH(SI_, TIMER, &timer), NAME_WITH(SI_, MESGQ, &queued),
	      NAME_WITH(SI_, ASYNCIO, &queued), NAME_WITH(SI_, SIGIO, &ready),
	      NAME_WITH(SI_, DETHREAD, &queued), NAME_WITH(SI_, ASYNCNL, &queued));

/* F_SETSIG lets these come with any signal that has no codes of its own. */
static const struct names poll_codes =
	NAMES_THEN(&sender_codes, NAME_WITH(POLL_, IN, &ready), NAME_WITH(POLL_, OUT, &ready),
		   NAME_WITH(POLL_, MSG, &ready), NAME_WITH(POLL_, ERR, &ready),
		   NAME_WITH(POLL_, PRI, &ready), NAME_WITH(POLL_, HUP, &ready));

static const struct names instruction_codes =
	NAMES_THEN(&sender_codes, NAME(ILL_, ILLOPC), NAME(ILL_, ILLOPN), NAME(ILL_, ILLADR),
		   NAME(ILL_, ILLTRP), NAME(ILL_, PRVOPC), NAME(ILL_, PRVREG), NAME(ILL_, COPROC),
		   NAME(ILL_, BADSTK), NAME(ILL_, BADIADDR));

static const struct names arithmetic_codes =
	NAMES_THEN(&sender_codes, NAME(FPE_, INTDIV), NAME(FPE_, INTOVF), NAME(FPE_, FLTDIV),
		   NAME(FPE_, FLTOVF), NAME(FPE_, FLTUND), NAME(FPE_, FLTRES), NAME(FPE_, FLTINV),
		   NAME(FPE_, FLTSUB), NAME(FPE_, FLTUNK), NAME(FPE_, CONDTRAP));

static const struct names segment_codes =
	NAMES_THEN(&sender_codes, NAME(SEGV_, MAPERR), NAME(SEGV_, ACCERR),
		   NAME_WITH(SEGV_, BNDERR, &bounds_fault), NAME_WITH(SEGV_, PKUERR, &key_fault),
		   NAME(SEGV_, ACCADI), NAME(SEGV_, ADIDERR), NAME(SEGV_, ADIPERR),
		   NAME(SEGV_, MTEAERR), NAME(SEGV_, MTESERR), NAME(SEGV_, CPERR));

static const struct names bus_codes = NAMES_THEN(
	&sender_codes, NAME(BUS_, ADRALN), NAME(BUS_, ADRERR), NAME(BUS_, OBJERR),
	NAME_WITH(BUS_, MCEERR_AR, &memory_fault), NAME_WITH(BUS_, MCEERR_AO, &memory_fault));

/* What a ptracer finds at each stop that its options asked for. */
#define EVENT(name) NAME_AS_WITH("EVENT_" #name, K_SIGTRAP | K_PTRACE_EVENT_##name << 8, &sender)

static const struct names event_codes =
	NAMES_THEN(&sender_codes, EVENT(FORK), EVENT(VFORK), EVENT(CLONE), EVENT(EXEC),
		   EVENT(VFORK_DONE), EVENT(EXIT), EVENT(SECCOMP), EVENT(STOP));

static const struct names trap_codes =
	NAMES_THEN(&event_codes, NAME(TRAP_, BRKPT), NAME(TRAP_, TRACE), NAME(TRAP_, BRANCH),
		   NAME(TRAP_, HWBKPT), NAME(TRAP_, UNK), NAME_WITH(TRAP_, PERF, &perf_trap));

static const struct names child_codes =
	NAMES_THEN(&sender_codes, NAME(CLD_, EXITED), NAME(CLD_, KILLED), NAME(CLD_, DUMPED),
		   NAME(CLD_, TRAPPED), NAME(CLD_, STOPPED), NAME(CLD_, CONTINUED));

static const struct names syscall_codes =
	NAMES_THEN(&sender_codes, NAME(SYS_, SECCOMP), NAME(SYS_, USER_DISPATCH));

/* A signal's codes, with the details that follow those that do not name their own. */
#define CODES(table, details) \
	INTEGER(4, show_enum_or_decimal, .traits = TRAIT_SIGNED, .names = &(table), \
		.target = details, .idiom = &name_or_hex)

static const struct names codes_by_signal =
	NAMES(CASE(K_SIGCHLD, CODES(child_codes, &child)),
	      CASE(K_SIGILL, CODES(instruction_codes, &fault)),
	      CASE(K_SIGFPE, CODES(arithmetic_codes, &fault)),
	      CASE(K_SIGSEGV, CODES(segment_codes, &fault)),
	      CASE(K_SIGBUS, CODES(bus_codes, &fault)), CASE(K_SIGTRAP, CODES(trap_codes, &fault)),
	      CASE(K_SIGSYS, CODES(syscall_codes, &refused_call)));

static void show_errno(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	const char *name = errno_words((int)number).name;

	if (name)
		emit_word(decoder, name);
	else
		emit_number(decoder, VALUE_SIGNED, number);
}

static const struct type *const error =
	IF_EQUAL("errno", 0, HIDDEN(INT),
		 INTEGER(4, show_errno, .traits = TRAIT_SIGNED, .idiom = &name_or_unsigned));

#define CODE_OFFSET 8
/* The union is aligned as a pointer is, whichever member is in use. */
#define UNION_PADDING HIDDEN(BY_WORD_SIZE(INT, BYTES(.max = 0)))

static const struct type *const usual_codes = CODES(poll_codes, &ready);

static const struct type *codes_of(enum abi abi, u32 signal)
{
	const struct name *own = names_find(&codes_by_signal, abi, signal, UINT32_MAX);

	return own ? own->type : usual_codes;
}

static void show_signalfd_code(struct decoder *decoder, UNUSED const struct type *type, u64 code)
{
	u64 signal = 0;

	decoder_lookup(decoder, "ssi_signo", &signal);
	show_enum_or_decimal(decoder, codes_of(decoder_abi(decoder), signal), code);
}

/* clang-format off */
#define UNLESS_ZERO(name, bytes, type) { name, IF_EQUAL(name, 0, HIDDEN(UNSIGNED(bytes)), type) }
/* clang-format on */

/* The kernel clears the members that a code does not use. */
const struct type signalfd_record = KERNEL_STRUCT(
	"signalfd_siginfo", { "ssi_signo", SIGNAL },
	UNLESS_ZERO("ssi_errno", 4, INTEGER(4, show_errno, .traits = TRAIT_SIGNED)),
	{ "ssi_code", INTEGER(4, show_signalfd_code, .traits = TRAIT_SIGNED) },
	{ "ssi_pid", PID_ELSEWHERE }, { "ssi_uid", UID }, UNLESS_ZERO("ssi_fd", 4, INT),
	UNLESS_ZERO("ssi_tid", 4, UINT), UNLESS_ZERO("ssi_band", 4, FLAGS(bands)),
	UNLESS_ZERO("ssi_overrun", 4, UINT), UNLESS_ZERO("ssi_trapno", 4, UINT),
	{ "ssi_status", IF_EQUAL("ssi_signo", K_SIGCHLD,
				 IF_EQUAL("ssi_code", K_CLD_EXITED, INT, SIGNAL), HIDDEN(INT)) },
	UNLESS_ZERO("ssi_int", 4, INT), UNLESS_ZERO("ssi_ptr", 8, HEX(8)),
	UNLESS_ZERO("ssi_utime", 8, U64), UNLESS_ZERO("ssi_stime", 8, U64),
	UNLESS_ZERO("ssi_addr", 8, HEX(8)), UNLESS_ZERO("ssi_addr_lsb", 2, UNSIGNED(2)), PADDING(2),
	UNLESS_ZERO("ssi_syscall", 4, INT), UNLESS_ZERO("ssi_call_addr", 8, HEX(8)),
	UNLESS_ZERO("ssi_arch", 4, ENUM(audit_architectures)), PADDING(28));

static void decode_siginfo(struct decoder *decoder, UNUSED const struct type *type,
			   const struct place *place)
{
	enum abi abi = decoder_abi(decoder);
	u32 signal = view_number(place->bytes, 0, sizeof(signal));
	s32 code = (s32)view_number(place->bytes, CODE_OFFSET, sizeof(code));
	const struct type *codes = codes_of(abi, signal);
	const struct name *name = names_find(codes->names, abi, code, UINT32_MAX);
	const struct type *unnamed = code < 0 ? &queued : &sender;
	const struct type *details = !name ? unnamed : name->type ? name->type : codes->target;
	const struct type info =
		STRUCT_OF({ "signo", SIGNAL }, { "errno", error }, { "code", codes },
			  { NULL, UNION_PADDING }, { NULL, details });

	decode_type(decoder, &info, place);
}

/* A code above 0 may be one of poll's, with an fd, or a child's, with a pid. Decoding tells. */
static void plan_siginfo(struct planner *planner, UNUSED const struct type *type,
			 struct location location)
{
	const struct type *const details[] = { SWITCH("code", poll_codes, &nothing), &sender };

	for (size_t i = 0; i < ARRAY_SIZE(details); i++)
		plan_type(planner,
			  STRUCT(PADDING(CODE_OFFSET), { "code", INT }, { NULL, UNION_PADDING },
				 { NULL, details[i] }),
			  location);
}

static void write_siginfo(struct strace_writer *writer, const struct value *info)
{
	const struct value *signal = value_first(info);

	strace_text(writer, "{");
	if (signal && signal->number)
		strace_members(writer, info, "si_signo=$signo, si_code=$code, si_errno=$errno");
	for (const struct value *member = value_next(signal); member && signal->number;
	     member = value_next(member)) {
		if (!strcmp(member->label, "value")) {
			strace_template(writer, member, ", si_int=$sival_int, si_ptr=$sival_ptr");
		} else if (strcmp(member->label, "code") != 0 &&
			   strcmp(member->label, "errno") != 0) {
			strace_printf(writer, ", si_%s=", member->label);
			strace_value(writer, member);
		}
	}
	strace_text(writer, "}");
}

/* As a selector, it stands for its signal. */
const struct type siginfo_type = { .kind = TYPE_CUSTOM,
				   .target = SIGNAL,
				   .idiom = IDIOM(.write = write_siginfo),
				   .width = WORD,
				   .noun = "struct",
				   .length.max = SIGINFO_KEPT,
				   .decode = decode_siginfo,
				   .plan = plan_siginfo };

const struct type waitid_info_type = {
	.kind = TYPE_STRUCT,
	.target = SIGNAL,
	.fields = FIELDS({ "signo", SIGNAL }, { NULL, HIDDEN(INT) },
			 { "code", IF_EQUAL("signo", 0, INT, NUMBER_OR(4, child_codes)) },
			 { NULL, UNION_PADDING }, { NULL, &child_status }),
};

#define SIGEVENT_SIZE 64

static const struct names notifications =
	NAMES(NAME(SIGEV_, SIGNAL), NAME(SIGEV_, NONE),
	      NAME_WITH(SIGEV_, THREAD,
			STRUCT({ "sigev_notify_function", ADDRESS },
			       { "sigev_notify_attributes", ADDRESS })),
	      NAME_WITH(SIGEV_, THREAD_ID, STRUCT({ "sigev_notify_thread_id", PID })));

const struct type sigevent_type =
	KERNEL_STRUCT_AS("sigevent", "?sigev_value, *", { "sigev_value", SIGVAL },
			 { "sigev_signo", SIGNAL }, { "sigev_notify", ENUM(notifications) },
			 { NULL, SWITCH("sigev_notify", notifications,
					HIDDEN(BY_WORD_SIZE(BYTES(.max = SIGEVENT_SIZE - 16),
							    BYTES(.max = SIGEVENT_SIZE - 12)))) });
