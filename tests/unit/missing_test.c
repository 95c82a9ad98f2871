/* Memory that a record lacks, and calls that ask for more than an event may hold. */
#include <errno.h>
#include <stdlib.h>

#include "decode/state.h"
#include "value_list.h"
#include "records.h"
#include "stream/assembly.h"

#define PAGE 0x10000
#define HEADERS 0x100000
#define VECTORS 0x200000
#define DATA 0x400000
#define DATA_SIZE 65536
#define MESSAGES 1024
#define ENDINGS (MARK_CUT | MARK_FAULTED)
#define TCGETS_NUMBER 0x5401

static struct decoder *decoder;
static struct built_call built;

static void start_trace(u16 flags)
{
	const struct record_start start = { .head = { sizeof(start), RECORD_START, flags, 1 },
					    .string_limit = DATA_SIZE,
					    .native_abi = ABI_X86_64 };

	decode_record(decoder, &start.head);
}

static void build(const char *name, u64 first, u64 second, u64 third)
{
	built = (struct built_call){ .call = { .head = { sizeof(built.call), RECORD_CALL, 0, 2 },
					       .args = { first, second, third },
					       .ret = -EBADF,
					       .number = syscall_number(catalog_by_name(name),
									ABI_X86_64),
					       .abi = ABI_X86_64 } };
}

static const struct value *argument(const struct record_call *call, const char *name)
{
	return value_member(decode_record(decoder, &call->head)->values, name);
}

static void only_a_recorded_fault_makes_memory_unreadable(UNUSED void **state)
{
	start_trace(START_RECORDS_FAULTS);
	build("rename", PAGE + 8, 2 * PAGE, 0);
	add_chunk(&built, (struct chunk){ PAGE, 0, CHUNK_FAULT, PHASE_ENTRY, 0 }, "");
	assert_int_equal(argument(&built.call, "oldname")->kind, VALUE_UNREADABLE);
	assert_int_equal(argument(&built.call, "newname")->kind, VALUE_HEX);

	build("rename", PAGE - 2, 2 * PAGE - 2, 0);
	add_text(&built, PHASE_ENTRY, PAGE - 2, "ab");
	add_chunk(&built, (struct chunk){ PAGE, 0, CHUNK_FAULT, PHASE_ENTRY, 0 }, "");
	add_text(&built, PHASE_ENTRY, 2 * PAGE - 2, "cd");
	assert_int_equal(argument(&built.call, "oldname")->marks & ENDINGS, ENDINGS);
	assert_int_equal(argument(&built.call, "newname")->marks & ENDINGS, MARK_CUT);
}

static bool was_followed(const struct field *args, u64 command, const char *label)
{
	struct place place = { .bytes = { (const u8 *)&command, sizeof(command) } };
	bool followed;

	decode_record(decoder, &built.call.head);
	decoder->scope = &(struct scope){ args, &place, NULL };
	followed = first_release_followed(decoder, label);
	decoder->scope = NULL;
	return followed;
}

static void the_first_release_found_unreadable_only_what_it_followed(UNUSED void **state)
{
	const struct field *args = FIELDS({ "cmd", UINT });

	start_trace(0);
	build("ioctl", -1, TCGETS_NUMBER, PAGE);
	assert_true(was_followed(args, TCGETS_NUMBER, "arg"));
	assert_true(was_followed(args, 0x80087701, "arg"));
	assert_false(was_followed(args, 0x4b33, "arg"));
	assert_false(was_followed(args, TCGETS_NUMBER, "member"));
	build("rseq", PAGE, 32, 0);
	assert_int_equal(argument(&built.call, "rseq")->kind, VALUE_HEX);
}

static void add_memory(struct assembly *assembly, u64 address, const void *bytes, size_t size)
{
	struct chunk *chunk = calloc(1, sizeof(*chunk) + RECORD_ALIGN(size));

	*chunk = (struct chunk){ address, size, CHUNK_MEMORY, PHASE_ENTRY, 0 };
	memcpy(chunk + 1, bytes, size);
	assembly_add_chunk(assembly, chunk);
	free(chunk);
}

/* Each message has an iovec of its own, and they are stored in the reverse of their order. */
static const struct record_call *build_messages(struct assembly *assembly, u64 size)
{
	static u64 headers[MESSAGES][8];
	static u8 data[DATA_SIZE + MESSAGES];

	for (size_t i = MESSAGES; i--;) {
		const u64 iovec[] = { DATA + i, size };

		headers[i][2] = VECTORS + i * sizeof(iovec);
		headers[i][3] = 1;
		data[i] = i;
		add_memory(assembly, headers[i][2], iovec, sizeof(iovec));
	}
	add_memory(assembly, HEADERS, headers, sizeof(headers));
	add_memory(assembly, DATA, data, sizeof(data));
	add_memory(assembly, DATA + 1, data + 1, 1);
	start_trace(START_RECORDS_FAULTS);
	build("sendmmsg", -1, HEADERS, MESSAGES);
	return assembly_finish(assembly, &built.call);
}

static const struct value *buffer_of(const struct value *message)
{
	return value_first(value_first(value_member(value_first(message), "msg_iov")));
}

static void the_index_finds_each_of_many_chunks(UNUSED void **state)
{
	struct assembly assembly = { 0 };
	const struct value *message = value_first(argument(build_messages(&assembly, 2), "mmsg"));

	assert_int_equal(decoder->indexed_record, decoder->records_seen);
	for (size_t i = 0; i < MESSAGES; i++, message = value_next(message)) {
		assert_int_equal(buffer_of(message)->text.size, 2);
		assert_int_equal(buffer_of(message)->text.data[0], (u8)i);
	}
	assembly_clear(&assembly);
}

static void shared_buffers_are_cut_at_the_limit_of_an_event(UNUSED void **state)
{
	struct assembly assembly = { 0 };
	const struct value *messages = argument(build_messages(&assembly, DATA_SIZE), "mmsg");
	size_t shown = 0;

	assert_int_equal(messages->marks, MARK_CUT);
	for (const struct value *one = value_first(messages); one; one = value_next(one))
		shown += buffer_of(one)->text.size;
	assert_int_equal(shown, 8 * 1024 * 1024);
	assert_int_equal(value_next(messages)->number, MESSAGES);
	assembly_clear(&assembly);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_a_recorded_fault_makes_memory_unreadable),
		cmocka_unit_test(the_first_release_found_unreadable_only_what_it_followed),
		cmocka_unit_test(the_index_finds_each_of_many_chunks),
		cmocka_unit_test(shared_buffers_are_cut_at_the_limit_of_an_event),
	};
	int failures;

	catalog_init();
	decoder = decoder_new();
	failures = cmocka_run_group_tests(tests, NULL, NULL);
	decoder_free(decoder);
	return failures;
}
