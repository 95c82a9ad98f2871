/*
 * Runs every row's plan on a process made of random bytes, then decodes what that captured: whole,
 * cut short and damaged. The sanitizers watch, and each line must be one line of clean text.
 */
#include <sys/socket.h>

#include "interpreter.h"
#include "perfetto/perfetto.h"
#include "rendered.h"
#include "row_plans.h"
#include "stream/assembly.h"

/* Rows that capture more have more ways to go wrong, and get more rounds. */
#define ROUNDS_LEAST 4
#define ROUNDS_MOST 1000
#define STEPS_MAX 2000
#define CAPTURED_MAX 8192
#define MEMORY_START 0x10000
#define MEMORY_SIZE 1024
#define STRING_LIMIT 64

struct host {
	u8 memory[MEMORY_SIZE];
	struct assembly assembly;
	enum phase phase;
	struct chunk chunk;
	u8 chunk_bytes[CHUNK_MAX + 1];
};

static u64 seed = 1;
static struct decoder *decoder;
static struct renderer renderer;
static void *perfetto;
static struct host process;
/* The values that the row's plan branches on. */
static u64 selectors[4096];
static size_t selector_count;

static u64 below(u64 limit)
{
	return next_random(&seed) % limit;
}

static u64 likely_value(void)
{
	switch (below(10)) {
	case 0:
		return next_random(&seed);
	case 1:
		return -below(3);
	case 2:
		return 1ULL << below(64);
	case 3:
		return below(300);
	case 4:
		return below(20);
	case 5:
	case 6:
		return selector_count ? selectors[below(selector_count)] : below(48);
	default:
		return MEMORY_START + below(MEMORY_SIZE / 8) * 8;
	}
}

static void fill(u8 *bytes, size_t size, size_t word)
{
	for (size_t at = 0; at < size; at += word) {
		u64 value = likely_value();

		if (!below(4))
			value = value << 4 * word | (likely_value() & width_mask(word / 2));
		memcpy(bytes + at, &value, size - at < word ? size - at : word);
	}
}

HOT_INLINE long host_read(struct host *host, void *to, u32 size, u64 address)
{
	u64 offset = address - MEMORY_START;

	if (offset >= MEMORY_SIZE || size > MEMORY_SIZE - offset)
		return -1;
	memcpy(to, host->memory + offset, size);
	return 0;
}

HOT_INLINE long host_read_string(struct host *host, void *to, u32 size, u64 address)
{
	char *text = to;
	u32 length = 0;

	for (; length + 1 < size; length++) {
		if (host_read(host, text + length, 1, address + length))
			return -1;
		if (!text[length])
			break;
	}
	text[length] = '\0';
	return length + 1L;
}

HOT_INLINE void host_keep(struct host *host, UNUSED u32 size)
{
	assembly_add_chunk(&host->assembly, &host->chunk);
}

HOT_INLINE void host_name_pid(struct host *host, s32 pid, enum phase phase)
{
	chunk_label(&host->chunk, CHUNK_PID, phase, pid_key(pid), below(2 * sizeof(u64)));
	fill(host->chunk_bytes, host->chunk.size, 2);
	host_keep(host, host->chunk.size);
}

HOT_INLINE int host_name_fd(struct host *host, s32 fd)
{
	struct fd_info *info = (struct fd_info *)host->chunk_bytes;
	struct fd_socket *socket = (struct fd_socket *)(info + 1);

	chunk_label(&host->chunk, CHUNK_FD, host->phase, fd, below(200));
	fill(host->chunk_bytes, host->chunk.size, 2);
	info->kind = below(4);
	socket->family = below(2) ? AF_NETLINK : below(AF_NETLINK);
	host_keep(host, host->chunk.size);
	return info->kind == FD_SOCKET ? socket->family : 0;
}

static void capture(const struct planner *plan, const struct record_call *call, enum phase phase)
{
	struct machine machine = { 0 };

	process.phase = phase;
	machine_start(&machine, call, 0, phase);
	for (int i = 0; i < STEPS_MAX && process.assembly.size < CAPTURED_MAX; i++)
		if (!machine_step(&process, &machine, &plan->steps[machine.pc], &process.chunk))
			break;
}

/* Outside its strings, a JSON line's brackets pair up. */
static void check_line(char *line, bool is_json)
{
	bool in_string = false;
	int depth = 0;
	char *at;

	for (at = line; (u8)*at >= ' ' && *at != 0x7f; at++) {
		if (*at == '\\' && at[1])
			at++;
		else if (*at == '"')
			in_string = !in_string;
		else if (is_json && !in_string)
			depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
	}
	/* A line that is long enough to be flushed leaves nothing. */
	if (*line && (strcmp(at, "\n") != 0 || in_string || depth))
		fail_msg("a malformed line: %s", line);
	free(line);
}

/* From a copy of the exact size, so that ASan sees a read past its end. */
static void check_record(const void *bytes, u32 size)
{
	struct record *record = memcpy(malloc(size), bytes, size);
	const struct event *event;

	record->size = size;
	event = decode_record(decoder, record);
	assert_non_null(event);
	check_line(render_event(&renderer, render_text, event), false);
	check_line(render_event(&renderer, render_json, event), true);
	perfetto_output.event(perfetto, event);
	free(record);
}

static void check_one_call(struct record_call header, const struct planner *plans)
{
	u32 word = abi_word_size(header.abi), chunks;
	struct record_call *call;

	fill(process.memory, MEMORY_SIZE, below(4) ? word : 2);
	for (int i = 0; i < CALL_REGISTERS; i++)
		header.args[i] = likely_value() & width_mask(word);
	header.ret = below(4) ? (s64)likely_value() : -(s64)below(530);
	header.head.type = below(16) ? RECORD_CALL : RECORD_UNFINISHED;
	header.head.flags = below(16) ? 0 : below(256);
	capture(&plans[PASS_ENTRY], &header, below(8) ? PHASE_ENTRY : PHASE_LATE);
	fill(process.memory, below(MEMORY_SIZE / 4), word);
	capture(&plans[is_error(header.ret) ? PASS_FAILED : PASS_SUCCEEDED], &header, PHASE_EXIT);

	call = assembly_finish(&process.assembly, &header);
	chunks = process.assembly.size;
	check_record(call, call->head.size);
	if (chunks) {
		struct chunk *first = (struct chunk *)(call + 1);

		check_record(call, sizeof(*call) + below(chunks));
		for (int i = 0; i < 4; i++)
			((u8 *)first)[below(chunks)] = below(256);
		first->size = below(first->size + 1ULL);
		check_record(call, call->head.size);
	}
	assembly_clear(&process.assembly);
}

static void check_row(const struct syscall *syscall, enum abi abi)
{
	const struct row *row = syscall->rows[abi];
	struct record_call header = { .number = syscall_number(syscall, abi), .abi = abi };
	struct planner plans[PASS_FAILED + 1];
	u32 rounds = ROUNDS_LEAST;

	selector_count = 0;
	for (int pass = PASS_ENTRY; pass <= PASS_FAILED; pass++) {
		plans[pass] = plan_for(row, abi, pass, STRING_LIMIT);
		rounds += 2 * (plans[pass].count - 1);
		for (u32 i = 0; i < plans[pass].count && selector_count < ARRAY_SIZE(selectors);
		     i++)
			if (plans[pass].steps[i].op == OP_JUMP_IF_EQUAL && plans[pass].steps[i].y)
				selectors[selector_count++] = plans[pass].steps[i].y;
	}
	for (u32 round = 0; round < rounds && round < ROUNDS_MOST; round++)
		check_one_call(header, plans);
	for (int pass = PASS_ENTRY; pass <= PASS_FAILED; pass++)
		free(plans[pass].steps);
}

static void every_row_survives_random_calls(UNUSED void **state)
{
	for_each_row(check_row);
}

static void signals_and_exits_survive_random_bytes(UNUSED void **state)
{
	for (int round = 0; round < 5000; round++) {
		struct record_signal record;

		fill((u8 *)&record, sizeof(record), 4);
		record.head.type = RECORD_SIGNAL + below(2);
		check_record(&record, sizeof(record));
	}
}

int main(int argc, char **argv)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_row_survives_random_calls),
		cmocka_unit_test(signals_and_exits_survive_random_bytes),
	};
	const struct record_start start = { .head = { sizeof(start), RECORD_START, 0, 1 },
					    .string_limit = STRING_LIMIT };
	struct sink nowhere;
	int failures;

	/* Another seed, above 0, explores further. */
	if (argc > 1)
		seed = strtoull(argv[1], NULL, 10);
	catalog_init();
	decoder = decoder_new();
	decode_record(decoder, &start.head);
	sink_open(&nowhere, &(struct output_options){ .path = "/dev/null" }, SINK_BINARY);
	perfetto = perfetto_output.open(NULL, &nowhere);
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	perfetto_output.close(perfetto);
	sink_close(&nowhere);
	decoder_free(decoder);
	return failures;
}
