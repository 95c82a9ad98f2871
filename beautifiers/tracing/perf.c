/* perf_event_open. */
#include "tracing/perf.h"

#include "clocks/times.h"
#include "common/ids.h"
#include "common/reserved.h"
#include "common/spellings.h"
#include "decoder.h"
#include "planner.h"
#include "row.h"

/* Constants from: linux/perf_event.h linux/hw_breakpoint.h */
#include "constants/perf.h"

#define SIZE_OFFSET 4

static const struct names hardware_events =
	NAMES(NAME(PERF_COUNT_HW_, CPU_CYCLES), NAME(PERF_COUNT_HW_, INSTRUCTIONS),
	      NAME(PERF_COUNT_HW_, CACHE_REFERENCES), NAME(PERF_COUNT_HW_, CACHE_MISSES),
	      NAME(PERF_COUNT_HW_, BRANCH_INSTRUCTIONS), NAME(PERF_COUNT_HW_, BRANCH_MISSES),
	      NAME(PERF_COUNT_HW_, BUS_CYCLES), NAME(PERF_COUNT_HW_, STALLED_CYCLES_FRONTEND),
	      NAME(PERF_COUNT_HW_, STALLED_CYCLES_BACKEND), NAME(PERF_COUNT_HW_, REF_CPU_CYCLES));
static const struct names software_events =
	NAMES(NAME(PERF_COUNT_SW_, CPU_CLOCK), NAME(PERF_COUNT_SW_, TASK_CLOCK),
	      NAME(PERF_COUNT_SW_, PAGE_FAULTS), NAME(PERF_COUNT_SW_, CONTEXT_SWITCHES),
	      NAME(PERF_COUNT_SW_, CPU_MIGRATIONS), NAME(PERF_COUNT_SW_, PAGE_FAULTS_MIN),
	      NAME(PERF_COUNT_SW_, PAGE_FAULTS_MAJ), NAME(PERF_COUNT_SW_, ALIGNMENT_FAULTS),
	      NAME(PERF_COUNT_SW_, EMULATION_FAULTS), NAME(PERF_COUNT_SW_, DUMMY),
	      NAME(PERF_COUNT_SW_, BPF_OUTPUT), NAME(PERF_COUNT_SW_, CGROUP_SWITCHES));

#define CACHE_FIELD(shift, name) \
	NAME_AS_IN(0xff << (shift), #name, K_PERF_COUNT_HW_CACHE_##name << (shift))

static const struct names cache_events =
	NAMES(NAME_IN(0xff, PERF_COUNT_HW_CACHE_, L1D), NAME_IN(0xff, PERF_COUNT_HW_CACHE_, L1I),
	      NAME_IN(0xff, PERF_COUNT_HW_CACHE_, LL), NAME_IN(0xff, PERF_COUNT_HW_CACHE_, DTLB),
	      NAME_IN(0xff, PERF_COUNT_HW_CACHE_, ITLB), NAME_IN(0xff, PERF_COUNT_HW_CACHE_, BPU),
	      NAME_IN(0xff, PERF_COUNT_HW_CACHE_, NODE), CACHE_FIELD(8, OP_READ),
	      CACHE_FIELD(8, OP_WRITE), CACHE_FIELD(8, OP_PREFETCH), CACHE_FIELD(16, RESULT_ACCESS),
	      CACHE_FIELD(16, RESULT_MISS));
static const struct names caches =
	NAMES(NAME(PERF_COUNT_HW_CACHE_, L1D), NAME(PERF_COUNT_HW_CACHE_, L1I),
	      NAME(PERF_COUNT_HW_CACHE_, LL), NAME(PERF_COUNT_HW_CACHE_, DTLB),
	      NAME(PERF_COUNT_HW_CACHE_, ITLB), NAME(PERF_COUNT_HW_CACHE_, BPU),
	      NAME(PERF_COUNT_HW_CACHE_, NODE));
static const struct names cache_operations =
	NAMES(NAME(PERF_COUNT_HW_CACHE_OP_, READ), NAME(PERF_COUNT_HW_CACHE_OP_, WRITE),
	      NAME(PERF_COUNT_HW_CACHE_OP_, PREFETCH));
static const struct names cache_results =
	NAMES(NAME(PERF_COUNT_HW_CACHE_RESULT_, ACCESS), NAME(PERF_COUNT_HW_CACHE_RESULT_, MISS));

static const struct idiom by_8 = { .text = "$<<8" }, by_16 = { .text = "$<<16" },
			  by_24 = { .text = "$<<24" }, by_32 = { .text = "$<<32" };

/* Without names, a part that is 0 is left out. */
static void emit_part(struct decoder *decoder, const struct names *names, u64 number,
		      const struct idiom *shifted)
{
	size_t position = emit_position(decoder);

	if (names)
		emit_enum(decoder, names, number);
	else if (number)
		emit_number(decoder, VALUE_HEX, number);
	emit_idiom(decoder, position, shifted);
}

/* The upper half chooses a PMU. */
static void show_config_in_parts(struct decoder *decoder, const struct type *type, u64 config)
{
	bool is_cache = type->names == &caches;

	emit_open(decoder, VALUE_ARRAY);
	emit_part(decoder, NULL, config >> 32, &by_32);
	if (is_cache) {
		emit_part(decoder, NULL, (u8)(config >> 24), &by_24);
		emit_part(decoder, &cache_results, (u8)(config >> 16), &by_16);
		emit_part(decoder, &cache_operations, (u8)(config >> 8), &by_8);
	}
	emit_enum(decoder, type->names, is_cache ? (u8)config : (u32)config);
	emit_close(decoder);
}

#define CONFIG(ours, table) IN_STRACE(ours, IN_PARTS(8, show_config_in_parts, .names = &(table)))

/* Each gives the type of `config`. */
static const struct names event_types = NAMES(
	NAME_WITH(PERF_TYPE_, HARDWARE, CONFIG(ENUM_OF_WIDTH(8, hardware_events), hardware_events)),
	NAME_WITH(PERF_TYPE_, SOFTWARE, ENUM_OF_WIDTH(8, software_events)),
	NAME_WITH(PERF_TYPE_, TRACEPOINT, U64),
	NAME_WITH(PERF_TYPE_, HW_CACHE, CONFIG(FLAGS_OF_WIDTH(8, cache_events), caches)),
	NAME(PERF_TYPE_, RAW), NAME(PERF_TYPE_, BREAKPOINT));
static const struct names sample_parts = NAMES(
	NAME(PERF_SAMPLE_, IP), NAME(PERF_SAMPLE_, TID), NAME(PERF_SAMPLE_, TIME),
	NAME(PERF_SAMPLE_, ADDR), NAME(PERF_SAMPLE_, READ), NAME(PERF_SAMPLE_, CALLCHAIN),
	NAME(PERF_SAMPLE_, ID), NAME(PERF_SAMPLE_, CPU), NAME(PERF_SAMPLE_, PERIOD),
	NAME(PERF_SAMPLE_, STREAM_ID), NAME(PERF_SAMPLE_, RAW), NAME(PERF_SAMPLE_, BRANCH_STACK),
	NAME(PERF_SAMPLE_, REGS_USER), NAME(PERF_SAMPLE_, STACK_USER), NAME(PERF_SAMPLE_, WEIGHT),
	NAME(PERF_SAMPLE_, DATA_SRC), NAME(PERF_SAMPLE_, IDENTIFIER),
	NAME(PERF_SAMPLE_, TRANSACTION), NAME(PERF_SAMPLE_, REGS_INTR),
	NAME(PERF_SAMPLE_, PHYS_ADDR), NAME(PERF_SAMPLE_, AUX), NAME(PERF_SAMPLE_, CGROUP),
	NAME(PERF_SAMPLE_, DATA_PAGE_SIZE), NAME(PERF_SAMPLE_, CODE_PAGE_SIZE),
	NAME(PERF_SAMPLE_, WEIGHT_STRUCT));
static const struct names read_parts =
	NAMES(NAME(PERF_FORMAT_, TOTAL_TIME_ENABLED), NAME(PERF_FORMAT_, TOTAL_TIME_RUNNING),
	      NAME(PERF_FORMAT_, ID), NAME(PERF_FORMAT_, GROUP), NAME(PERF_FORMAT_, LOST));
static const struct names branch_kinds =
	NAMES(NAME(PERF_SAMPLE_BRANCH_, USER), NAME(PERF_SAMPLE_BRANCH_, KERNEL),
	      NAME(PERF_SAMPLE_BRANCH_, HV), NAME(PERF_SAMPLE_BRANCH_, ANY),
	      NAME(PERF_SAMPLE_BRANCH_, ANY_CALL), NAME(PERF_SAMPLE_BRANCH_, ANY_RETURN),
	      NAME(PERF_SAMPLE_BRANCH_, IND_CALL), NAME(PERF_SAMPLE_BRANCH_, ABORT_TX),
	      NAME(PERF_SAMPLE_BRANCH_, IN_TX), NAME(PERF_SAMPLE_BRANCH_, NO_TX),
	      NAME(PERF_SAMPLE_BRANCH_, COND), NAME(PERF_SAMPLE_BRANCH_, CALL_STACK),
	      NAME(PERF_SAMPLE_BRANCH_, IND_JUMP), NAME(PERF_SAMPLE_BRANCH_, CALL),
	      NAME(PERF_SAMPLE_BRANCH_, NO_FLAGS), NAME(PERF_SAMPLE_BRANCH_, NO_CYCLES),
	      NAME(PERF_SAMPLE_BRANCH_, TYPE_SAVE), NAME(PERF_SAMPLE_BRANCH_, HW_INDEX),
	      NAME(PERF_SAMPLE_BRANCH_, PRIV_SAVE), NAME(PERF_SAMPLE_BRANCH_, COUNTERS));
static const struct names breakpoint_types =
	NAMES(NAME(HW_BREAKPOINT_, EMPTY), NAME(HW_BREAKPOINT_, R), NAME(HW_BREAKPOINT_, W),
	      NAME(HW_BREAKPOINT_, X));
static const struct names breakpoint_kinds =
	NAMES_THEN(&breakpoint_types, NAME(HW_BREAKPOINT_, RW), NAME(HW_BREAKPOINT_, INVALID));
static const struct names sizes =
	NAMES(NAME(PERF_ATTR_SIZE_, VER0), NAME(PERF_ATTR_SIZE_, VER1), NAME(PERF_ATTR_SIZE_, VER2),
	      NAME(PERF_ATTR_SIZE_, VER3), NAME(PERF_ATTR_SIZE_, VER4), NAME(PERF_ATTR_SIZE_, VER5),
	      NAME(PERF_ATTR_SIZE_, VER6), NAME(PERF_ATTR_SIZE_, VER7), NAME(PERF_ATTR_SIZE_, VER8),
	      NAME(PERF_ATTR_SIZE_, VER9));
static const struct names open_flags =
	NAMES(NAME(PERF_FLAG_, FD_NO_GROUP), NAME(PERF_FLAG_, FD_OUTPUT),
	      NAME(PERF_FLAG_, PID_CGROUP), NAME(PERF_FLAG_, FD_CLOEXEC));

/* These are bit fields, which no constant names. */
#define BIT_FIELD(bit, name) NAME_AS(#name, 1ULL << (bit))
#define FREQ_BIT 10
#define WATERMARK_BIT 14
#define USE_CLOCKID_BIT 25
#define PRECISE_IP(level) NAME_AS_IN(3 << 15, "precise_ip_" #level, (level) << 15)

static const struct names options = NAMES(
	BIT_FIELD(0, disabled), BIT_FIELD(1, inherit), BIT_FIELD(2, pinned),
	BIT_FIELD(3, exclusive), BIT_FIELD(4, exclude_user), BIT_FIELD(5, exclude_kernel),
	BIT_FIELD(6, exclude_hv), BIT_FIELD(7, exclude_idle), BIT_FIELD(8, mmap),
	BIT_FIELD(9, comm), BIT_FIELD(FREQ_BIT, freq), BIT_FIELD(11, inherit_stat),
	BIT_FIELD(12, enable_on_exec), BIT_FIELD(13, task), BIT_FIELD(WATERMARK_BIT, watermark),
	PRECISE_IP(1), PRECISE_IP(2), PRECISE_IP(3), BIT_FIELD(17, mmap_data),
	BIT_FIELD(18, sample_id_all), BIT_FIELD(19, exclude_host), BIT_FIELD(20, exclude_guest),
	BIT_FIELD(21, exclude_callchain_kernel), BIT_FIELD(22, exclude_callchain_user),
	BIT_FIELD(23, mmap2), BIT_FIELD(24, comm_exec), BIT_FIELD(USE_CLOCKID_BIT, use_clockid),
	BIT_FIELD(26, context_switch), BIT_FIELD(27, write_backward), BIT_FIELD(28, namespaces),
	BIT_FIELD(29, ksymbol), BIT_FIELD(30, bpf_event), BIT_FIELD(31, aux_output),
	BIT_FIELD(32, cgroup), BIT_FIELD(33, text_poke), BIT_FIELD(34, build_id),
	BIT_FIELD(35, inherit_thread), BIT_FIELD(36, remove_on_exec), BIT_FIELD(37, sigtrap),
	BIT_FIELD(38, defer_callchain), BIT_FIELD(39, defer_output));
static const struct names aux_actions =
	NAMES(BIT_FIELD(0, aux_start_paused), BIT_FIELD(1, aux_pause), BIT_FIELD(2, aux_resume));

/* strace 7.2 knows the options below this bit. */
#define FIRST_RESERVED_BIT 38
#define PRECISE_IP_BIT 15

static void write_bit_fields(struct strace_writer *writer, const struct names *names, u64 bits)
{
	static const char *const skids[] = { "arbitrary skid", "constant skid",
					     "requested to have 0 skid", "must have 0 skid" };
	const char *separator = "";

	for (const struct name *name = names->list; name < names->list + names->count; name++) {
		u64 bit = name->value[ABI_X86_64];
		u32 precision = bits >> PRECISE_IP_BIT & 3;

		if (bit == 1 << PRECISE_IP_BIT)
			strace_printf(writer, "%sprecise_ip=%u /* %s */", separator, precision,
				      skids[precision]);
		else if (!name->mask && !(bit >> FIRST_RESERVED_BIT) &&
			 (bits & bit || !strace_abbreviates(writer)))
			strace_printf(writer, "%s%s=%d", separator, name->text, !!(bits & bit));
		else
			continue;
		separator = ", ";
	}
}

static void write_options(struct strace_writer *writer, const struct value *flags)
{
	write_bit_fields(writer, &options, flags->number);
	if (flags->number >> FIRST_RESERVED_BIT)
		strace_printf(writer, ", __reserved_1=%#x /* Bits 63..38 */",
			      (u32)(flags->number >> FIRST_RESERVED_BIT));
}

static void write_aux_actions(struct strace_writer *writer, const struct value *flags)
{
	write_bit_fields(writer, &aux_actions, flags->number);
	if (flags->number >> aux_actions.count)
		strace_printf(writer, ", __reserved_3=%#x /* Bits 931..959 */",
			      (u32)(flags->number >> aux_actions.count));
}

#define IF_SAMPLED(part, ours, theirs) \
	IN_STRACE(ours, IF_ANY("sample_type", K_PERF_SAMPLE_##part, theirs, HIDDEN(ours)))

/* A member that has another name while an option is set. */
#define RENAMED_BY(bit, set, clear, type) \
	{ \
		NULL, IF_ANY("flags", 1 << (bit), STRUCT({ set, type }), STRUCT({ clear, type })) \
	}

static const struct type breakpoint = STRUCT_OF({ "bp_addr", HEX(8) }, { "bp_len", U64 });
static const struct type extra_config = STRUCT_OF({ "config1", HEX(8) }, { "config2", HEX(8) });

static const struct type attributes = STRUCT_AS(
	"type, size, config, sample_period, sample_freq, sample_type, read_format, $flags, "
	"+wakeup_events, +wakeup_watermark, +bp_type, +bp_addr, +bp_len, +config1, +config2, "
	"+branch_sample_type, +sample_regs_user, +sample_stack_user, +clockid, +sample_regs_intr, "
	"+aux_watermark, +sample_max_stack, +__reserved_2, +aux_sample_size, +$aux_action, +sig_data, "
	"+config3, +config4, ~...",
	{ "type", ENUM(event_types) },
	{ "size", IN_STRACE(CLOBBERED(UINT), CLOBBERED(ENUM(sizes))) },
	{ "config", SWITCH("type", event_types, HEX(8)) },
	RENAMED_BY(FREQ_BIT, "sample_freq", "sample_period", U64),
	{ "sample_type", FLAGS_OF_WIDTH(8, sample_parts) },
	{ "read_format", FLAGS_OF_WIDTH(8, read_parts) },
	{ "flags", WRITTEN_BY(write_options, FLAGS_OF_WIDTH(8, options)) },
	RENAMED_BY(WATERMARK_BIT, "wakeup_watermark", "wakeup_events", UINT),
	{ "bp_type",
	  IF_EQUAL("type", K_PERF_TYPE_BREAKPOINT,
		   IN_STRACE(FLAGS(breakpoint_types), ENUM(breakpoint_kinds)), HIDDEN(UINT)) },
	{ NULL, IF_EQUAL("type", K_PERF_TYPE_BREAKPOINT, &breakpoint, &extra_config) },
	{ "branch_sample_type", IF_SAMPLED(BRANCH_STACK, FLAGS_OF_WIDTH(8, branch_kinds),
					   FLAGS_OF_WIDTH(8, branch_kinds)) },
	{ "sample_regs_user", HEX(8) },
	{ "sample_stack_user", IF_SAMPLED(STACK_USER, UINT, HEX(4)) },
	{ "clockid", IF_ANY("flags", 1 << USE_CLOCKID_BIT, CLOCK_ID, HIDDEN(INT)) },
	{ "sample_regs_intr", HEX(8) }, { "aux_watermark", UINT },
	{ "sample_max_stack", UNSIGNED(2) }, RESERVED("__reserved_2", 2),
	{ "aux_sample_size", UINT },
	{ "aux_action", WRITTEN_BY(write_aux_actions, FLAGS(aux_actions)) }, { "sig_data", HEX(8) },
	{ "config3", HEX(8) }, { "config4", HEX(8) });

/* The struct states its own size, and no size is less than that of its first version. */
static void plan_attributes(struct planner *planner, UNUSED const struct type *type,
			    struct location location)
{
	struct step copy = { .op = OP_COPY,
			     .x = type_layout(&attributes, planner_abi(planner)).size };
	u32 is_short, copied;

	if (!planner_at_entry(planner))
		return;
	copy.a = plan_load(planner, location, abi_word_size(planner_abi(planner)));
	copy.b = plan_load(
		planner,
		(struct location){ .reg = copy.a, .in_memory = true, .offset = SIZE_OFFSET },
		sizeof(u32));
	is_short = plan_step(
		planner,
		(struct step){ .op = OP_JUMP_IF_BELOW, .a = copy.b, .y = K_PERF_ATTR_SIZE_VER0 });
	plan_step(planner, copy);
	copied = plan_step(planner, (struct step){ .op = OP_JUMP });
	plan_land(planner, is_short);
	copy.b = NO_REGISTER;
	copy.x = K_PERF_ATTR_SIZE_VER0;
	plan_step(planner, copy);
	plan_land(planner, copied);
}

static void decode_attributes(struct decoder *decoder, UNUSED const struct type *type,
			      const struct place *place)
{
	enum abi abi = decoder_abi(decoder);
	struct place target = { .address = view_number(place->bytes, 0, abi_word_size(abi)) };
	size_t known = type_layout(&attributes, abi).size, size;
	size_t position = emit_position(decoder);

	/* The kernel answers a size that it refuses with its own. */
	decoder_fetch(decoder, &target, known, TRAIT_IN | TRAIT_OUT_IF_FAILED);
	size = view_number(target.bytes, SIZE_OFFSET, sizeof(u32));
	target.cut = size > known;
	if (target.cut)
		size = known;
	else if (size < K_PERF_ATTR_SIZE_VER0)
		size = K_PERF_ATTR_SIZE_VER0;
	target.bytes = view_slice(target.bytes, 0, size);
	target.is_partial = target.bytes.size < size;
	if (!target.address) {
		emit_number(decoder, VALUE_NULL, 0);
		return;
	}
	decode_type(decoder, &attributes, &target);
	if (target.is_partial)
		emit_partial(decoder, position, &target, size);
}

const struct type perf_attributes = {
	.kind = TYPE_CUSTOM, .noun = "struct", .decode = decode_attributes, .plan = plan_attributes
};

SYSCALL_AS("attr:$attr_uptr, *", perf_event_open, FD,
	   DOES(CLOEXEC_IF("flags", K_PERF_FLAG_FD_CLOEXEC)), { "attr_uptr", &perf_attributes },
	   { "pid", IF_ANY("flags", K_PERF_FLAG_PID_CGROUP, IN_STRACE(FD, INT), PID) },
	   { "cpu", INT }, { "group_fd", FD }, { "flags", FLAGS_OF_WIDTH(WORD, open_flags) });
