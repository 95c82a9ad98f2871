/* The lines of --why and --snapshot, from good records and from malformed ones. */
#include "names.h"
#include "rendered.h"
#include "stacks/kernel_frames.h"
#include "describe/kallsyms.h"

#define MS 1000000ULL
#define ENTERED (5000 * MS)
#define BELOW "\n               "
#define X86_64_SYNC 162

static struct decoder *decoder;
static struct built_call built;

static const struct why_chunk flush = {
	.totals = { { 240000, 140000, 0, 110220000 }, .sleeps = 2 },
	.longest = { .began = ENTERED + MS,
		     .woken = ENTERED + 110 * MS,
		     .resumed = ENTERED + 110 * MS + 50000,
		     .activity = ACTIVITY_IO_WAIT,
		     .waker = { .interrupted = ENTERED + 110 * MS - 7000,
				.kind = WAKER_IRQ,
				.has_irq = true,
				.irq = 27,
				.name = "virtio0-req" } },
};

static int start_trace(UNUSED void **state)
{
	const struct record_start start = { .head = { sizeof(start), RECORD_START, 0, ENTERED },
					    .native_abi = ABI_X86_64 };

	decoder = decoder_new();
	return !decode_record(decoder, &start.head);
}

static int end_trace(UNUSED void **state)
{
	decoder_free(decoder);
	return 0;
}

/* A call of 110.6 ms, with `size` bytes of a CHUNK_WHY. */
static void build(const struct why_chunk *why, size_t size)
{
	built = (struct built_call){ .call = { .head = { sizeof(built.call), RECORD_CALL,
							 CALL_WATCHED, ENTERED + 110600000 },
					       .task = { 1, 2, "db" },
					       .entered = ENTERED,
					       .number = X86_64_SYNC,
					       .abi = ABI_X86_64 } };
	if (why)
		add_chunk(&built, (struct chunk){ 0, size, CHUNK_WHY, PHASE_EXIT, 0 }, why);
}

static void add_frames(enum kernel_stack_key key, const struct frames *frames)
{
	struct assembly assembly = { 0 };

	assembly_add_chunks_of(&assembly, &built.call);
	frames_add(frames, key, &assembly);
	memcpy(&built, assembly_finish(&assembly, &built.call), sizeof(built.call) + assembly.size);
	assembly_clear(&assembly);
}

/* Takes the format of /proc/TID/stack. */
static void add_stack(enum kernel_stack_key key, const char *lines)
{
	char *text = strdup(lines);
	struct frames frames;

	frames_parse(&frames, text);
	add_frames(key, &frames);
	free(text);
}

/* From a copy of the record's own size, so that ASan sees a read past its end. */
static char *render_built(render_function *render)
{
	void *record = memcpy(malloc(built.call.head.size), &built, built.call.head.size);
	char *line = render_event(&(struct renderer){ 0 }, render, decode_record(decoder, record));

	free(record);
	return line;
}

/* In `part`, ' stands for ". */
static void check(render_function *render, const char *part)
{
	char *line = render_built(render), *wanted = strdup(part);

	for (char *quote; (quote = strchr(wanted, '\''));)
		*quote = '"';
	if (!strstr(line, wanted))
		fail_msg("%slacks\n%s", line, wanted);
	free(wanted);
	free(line);
}

static void a_flush_has_its_parts_stack_and_irq(UNUSED void **state)
{
	build(&flush, sizeof(flush));
	add_stack(STACK_OF_SLEEP,
		  "[<0>] io_schedule+0x1/0x9\n[<0>] blkdev_issue_flush+0x10/0x90\n"
		  "[<0>] ext4_sync_file+0x20/0x90 [ext4]\n[<0>] do_syscall_64+0x3/0x9\n");
	check(render_text,
	      "sync() = 0" BELOW "running 0.2 ms, runqueue 0.2 ms, I/O wait 110.2 ms" BELOW
	      "slept 2 times, longest 109.0 ms in blkdev_issue_flush < ext4_sync_file; "
	      "woken by irq 27 (virtio0-req)" BELOW
	      "interrupt to wake-up 0.007 ms, wake-up to CPU 0.050 ms, CPU to return 0.550 ms\n");
	check(render_json,
	      "'why':{'running':240000,'runqueue':140000,'sleep':0,'io_wait':110220000,'unknown':0,"
	      "'sleeps':2,'preemptions':0,'longest_sleep':{'type':'io_wait','dur':109000000,"
	      "'waker':{'type':'irq','irq':27,'name':'virtio0-req'},'interrupt_to_wakeup':7000,"
	      "'wakeup_to_cpu':50000,'cpu_to_return':550000}},'kernel_stack':["
	      "{'symbol':'blkdev_issue_flush','offset':16},"
	      "{'symbol':'ext4_sync_file','offset':32,'module':'ext4'},"
	      "{'symbol':'do_syscall_64','offset':3}]}\n");
}

static void each_kind_of_waker_is_named(UNUSED void **state)
{
	static const struct {
		struct waker waker;
		const char *text, *json;
	} cases[] = {
		{ { .kind = WAKER_TASK, .pid = 7, .tid = 8, .name = "a\n" },
		  "by a\\n/8\n",
		  "{'type':'task','pid':7,'tid':8,'comm':'a\\n'}" },
		{ { .kind = WAKER_TASK, .name = "outside" },
		  "by outside/?\n",
		  "'pid':null,'tid':null" },
		{ { .kind = WAKER_SOFTIRQ,
		    .softirq = 4,
		    .has_irq = true,
		    .irq = 9,
		    .name = "nvme0q1" },
		  "by softirq (BLOCK) after irq 9 (nvme0q1)\n",
		  "{'type':'softirq','name':'BLOCK','raised_by':{'irq':9,'name':'nvme0q1'}}" },
		{ { .kind = WAKER_SOFTIRQ, .softirq = 99 },
		  "by softirq\n",
		  "'softirq','name':null}" },
		{ { .kind = WAKER_VECTOR, .name = "irq_work" },
		  "by interrupt (irq_work)\n",
		  "{'type':'interrupt','name':'irq_work'}" },
		{ { .kind = 200 }, "by ?\n", "'waker':null" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct why_chunk why = flush;

		why.longest.waker = cases[i].waker;
		build(&why, sizeof(why));
		check(render_text, cases[i].text);
		check(render_json, cases[i].json);
	}
}

static void a_call_without_the_chunk_only_ran(UNUSED void **state)
{
	build(NULL, 0);
	check(render_text, BELOW "running 110.6 ms\n");
	check(render_json, "{'running':110600000,'runqueue':0,'sleep':0,'io_wait':0,'unknown':0,"
			   "'sleeps':0,'preemptions':0}}\n");
	built.call.head.flags = 0;
	check(render_text, "sync() = 0\n");
}

static void what_was_not_seen_is_unknown(UNUSED void **state)
{
	struct why_chunk why = flush;

	why.totals.spent[ACTIVITY_IO_WAIT] = why.longest.woken = 0;
	build(&why, sizeof(why));
	check(render_text, "runqueue 0.2 ms, unknown 110.2 ms" BELOW
			   "slept 2 times, longest ? ms; woken by ?" BELOW "wake-up to CPU ? ms,");
	check(render_json, "'dur':null,'waker':null,'wakeup_to_cpu':null,");
}

static void short_chunks_and_impossible_parts_are_unknown(UNUSED void **state)
{
	static const u64 too_long[] = { 110600000, ~0ULL, ~0ULL - 100000 };

	for (size_t size = 0; size < sizeof(flush); size++) {
		build(&flush, size);
		check(render_text, BELOW "running 0.0 ms, unknown 110.6 ms\n");
	}
	for (size_t i = 0; i < ARRAY_SIZE(too_long); i++) {
		struct why_chunk why = flush;

		why.totals.spent[ACTIVITY_SLEEP] = too_long[i];
		build(&why, sizeof(why));
		check(render_json,
		      "'running':0,'runqueue':0,'sleep':0,'io_wait':0,'unknown':110600000,");
	}
}

static void damaged_records_stay_text(UNUSED void **state)
{
	u64 seed = 6;

	for (int round = 0; round < 5000; round++) {
		size_t size;

		build(&flush, sizeof(flush));
		add_stack(STACK_OF_SLEEP,
			  "[<0>] one+0x1/0x2 [module]\n[<0>] 0\n[<0>] two+0x1/0x2\n");
		add_stack(STACK_OF_WAKER, "[<0>] three+0x1/0x2\n");
		size = built.call.head.size - sizeof(built.call);
		for (int i = 0; i < round % 32; i++)
			built.chunks[next_random(&seed) % size] = next_random(&seed);
		built.call.head.size -= round % 3 ? 0 : next_random(&seed) % size & ~7;
		built.call.head.type = round % 5 ? RECORD_CALL : RECORD_THREAD;
		for (int is_json = 0; is_json < 2; is_json++) {
			char *line = render_built(is_json ? render_json : render_text);

			for (const char *at = line; *at; at++)
				assert_true(
					(u8)*at >= ' ' ||
					(*at == '\n' && (!at[1] || (!is_json && at[1] == ' '))));
			free(line);
		}
	}
}

static void a_thread_in_no_call_shows_its_state(UNUSED void **state)
{
	build(NULL, 0);
	built.call.head.type = RECORD_THREAD;
	built.call.number = CONDITION_BLOCKED;
	add_stack(STACK_OF_SLEEP, "[<0>] handle_userfault+0x1/0x2\n");
	check(render_text, "db/2 [blocked]" BELOW "sleeping in handle_userfault\n");
	check(render_json, "'state':'blocked','kernel_stack':[{'symbol':'handle_userfault',");
	built.call.number = -1;
	check(render_text, "db/2 [unknown]");
}

static void a_stack_loses_the_hooks_frames_and_shows_a_cut(UNUSED void **state)
{
	static const char *const symbols[] = { "neighbour_of_our_program",
					       "bpf_trace_run4",
					       "__traceiter_sched_switch",
					       "__schedule",
					       "",
					       "vfs_read" };
	struct frames frames = { .is_cut = true };

	for (; frames.count < ARRAY_SIZE(symbols); frames.count++)
		frames.list[frames.count] = (struct frame){ symbols[frames.count], "", 1 };
	build(&flush, sizeof(flush));
	add_frames(STACK_OF_SLEEP, &frames);
	check(render_text, " ms in ? < vfs_read < ...; woken");
	check(render_json, "'kernel_stack':{'data':[{'symbol':null,'offset':null},"
			   "{'symbol':'vfs_read','offset':1}],'cut':true}");
}

static void an_interrupt_loses_the_frames_of_its_victim(UNUSED void **state)
{
	char text[] = "[<0>] complete+0x1/0x2\n[<0>] __sysvec_hyperv_callback+0x1/0x2\n"
		      "[<0>] asm_sysvec_hyperv_callback+0x1/0x2\n[<0>] victim+0x1/0x2\n";
	struct frames frames;

	frames_parse(&frames, text);
	assert_string_equal(frames_leave_interrupt(&frames, false), "hyperv_callback");
	assert_int_equal(frames.count, 2);
}

static void kallsyms_names_only_addresses_in_functions(UNUSED void **state)
{
	struct kallsyms table;

	kallsyms_parse(&table,
		       strdup("9000 t late\t[ext4]\n1000 T early\n1000 T __sched_text_start\n"
			      "2000 D data\n0000 T hidden\n\n3000\n4000 T"));
	assert_int_equal(table.count, 2);
	assert_null(kallsyms_find(&table, 0xfff));
	assert_string_equal(kallsyms_find(&table, 0x1000)->name, "early");
	assert_string_equal(kallsyms_find(&table, 0x9010)->module, "ext4");
	assert_null(kallsyms_find(&table, 0x900000));
	kallsyms_clear(&table);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_flush_has_its_parts_stack_and_irq),
		cmocka_unit_test(each_kind_of_waker_is_named),
		cmocka_unit_test(a_call_without_the_chunk_only_ran),
		cmocka_unit_test(what_was_not_seen_is_unknown),
		cmocka_unit_test(short_chunks_and_impossible_parts_are_unknown),
		cmocka_unit_test(damaged_records_stay_text),
		cmocka_unit_test(a_thread_in_no_call_shows_its_state),
		cmocka_unit_test(a_stack_loses_the_hooks_frames_and_shows_a_cut),
		cmocka_unit_test(an_interrupt_loses_the_frames_of_its_victim),
		cmocka_unit_test(kallsyms_names_only_addresses_in_functions),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, start_trace, end_trace);
}
