#include "records.h"

#include <stdlib.h>

#include "base/memory.h"
#include "recording/packing.h"

static struct history packer;
static struct unpacker unpacker;

/* The copy has no more padding than is promised, so that ASan sees a read past it. */
static u8 *begin_block(const void *bytes, size_t size)
{
	u8 *copy = memcpy(must_calloc(1, size + UNPACK_PADDING), bytes, size);

	unpacker.at = copy;
	unpacker.end = copy + size;
	history_clear(&unpacker.history);
	return copy;
}

static void the_example_in_the_docs_unpacks(UNUSED void **state)
{
	static const u8 packed[] = { 0x00, 0x07, 0xb0, 0x80, 0x80, 0x80, 0xa0, 0x04,
				     0xd0, 0x0f, 0x0a, 0x00, 0x06, 0x14, 0x03 };
	struct record_gap first = { { 24, RECORD_GAP, 0, 1000 }, 5 };
	struct record_gap second = { { 24, RECORD_GAP, 0, 1010 }, 3 };
	u8 *block = begin_block(packed, sizeof(packed));

	assert_memory_equal(unpack_record(&unpacker), &first, sizeof(first));
	assert_memory_equal(unpack_record(&unpacker), &second, sizeof(second));
	assert_ptr_equal(unpacker.at, unpacker.end);
	free(block);
}

/* Few types and sizes and mostly the same words, so that models are shared, grow and shrink. */
static u64 *random_record(u64 *words, u64 *random)
{
	static const u16 types[] = { RECORD_CALL, RECORD_CALL, RECORD_TRACEPOINT, 999 };
	struct record_call *call = (void *)words;
	size_t count = 2 + next_random(random) % (next_random(random) % 8 ? 30 : 600);
	u16 type = types[next_random(random) % 4];

	for (size_t i = 0; i < count; i++)
		words[i] = next_random(random) % 3 ?
				   i % 4 :
				   next_random(random) >> next_random(random) % 64;
	call->head = (struct record){ count * sizeof(u64), type, 0, next_random(random) };
	if (type == RECORD_CALL && call->head.size >= sizeof(*call)) {
		call->task.tid = call->number = call->slot = 0;
		if (call->head.size >= sizeof(*call) + sizeof(struct chunk))
			((struct chunk *)(call + 1))->size =
				call->head.size - sizeof(*call) - sizeof(struct chunk);
	}
	return words + count;
}

static void any_records_come_back_as_they_were(UNUSED void **state)
{
	enum { RECORDS = 500, WORDS_MAX = 602 };
	static u64 words[RECORDS * WORDS_MAX];
	static u8 packed[RECORDS * PACKED_SIZE_MAX(WORDS_MAX * sizeof(u64))];

	for (u64 random = 1, round = 0; round < 20; round++) {
		u8 *at = packed, *block;
		u64 *end = words;

		history_clear(&packer);
		for (int i = 0; i < RECORDS; i++) {
			const struct record *record = (void *)end;
			const u8 *before = at;

			end = random_record(end, &random);
			at = pack_record(&packer, record, at);
			assert_in_range(at - before, 2, PACKED_SIZE_MAX(record->size));
		}
		block = begin_block(packed, at - packed);
		for (const u64 *next = words; next < end; next += (u32)*next / sizeof(u64)) {
			const struct record *record = unpack_record(&unpacker);

			assert_non_null(record);
			assert_memory_equal(record, next, (u32)*next);
		}
		assert_ptr_equal(unpacker.at, unpacker.end);
		free(block);
	}
}

static void padding_is_not_stored(UNUSED void **state)
{
	static const u32 sizes[] = { 3, MODEL_SIZE - 29 };
	static char text[MODEL_SIZE];
	static u8 packed[3 * MODEL_SIZE];

	for (int i = 0; i < 2; i++) {
		struct built_call built = { .call.head = { sizeof(built.call), RECORD_CALL, 0,
							   1 } };
		size_t size;

		memset(built.chunks, '!', sizeof(built.chunks));
		add_chunk(&built, (struct chunk){ .size = sizes[i] }, text);
		history_clear(&packer);
		size = pack_record(&packer, &built.call.head, packed) - packed;
		assert_int_equal(packed[0] == VERBATIM, i);
		assert_null(memmem(packed, size, "!!", 2));
	}
}

static void a_repeated_call_takes_a_few_bytes(UNUSED void **state)
{
	struct built_call built = { .call.head = { sizeof(built.call), RECORD_CALL, 0, 1000000 } };
	u8 packed[MODEL_SIZE];

	add_text(&built, PHASE_ENTRY, 0x1000, "the same path as the last time");
	history_clear(&packer);
	pack_record(&packer, &built.call.head, packed);
	built.call.head.time += 900;
	built.call.entered = built.call.head.time - 300;
	assert_int_equal(pack_record(&packer, &built.call.head, packed) - packed, 8);
}

static void junk_gives_sound_records_or_none(UNUSED void **state)
{
	static u64 words[602];
	static u8 packed[4 * PACKED_SIZE_MAX(sizeof(words))];
	int refused = 0;

	for (u64 random = 2, round = 0; round < 5000; round++) {
		u8 *at = packed, *block;

		history_clear(&packer);
		for (int i = 0; i < 4; i++) {
			random_record(words, &random);
			at = pack_record(&packer, (void *)words, at);
		}
		for (int i = 0; i < 3; i++)
			packed[next_random(&random) % (at - packed)] = next_random(&random);
		block = begin_block(packed, 1 + next_random(&random) % (at - packed));
		while (unpacker.at < unpacker.end) {
			const struct record *record = unpack_record(&unpacker);

			refused += !record;
			if (!record)
				break;
			assert_in_range(record->size, sizeof(*record), sizeof(packed));
			assert_int_equal(record->size % 8, 0);
			assert_true(unpacker.at <= unpacker.end);
		}
		free(block);
	}
	assert_in_range(refused, 1000, 5000);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_example_in_the_docs_unpacks),
		cmocka_unit_test(any_records_come_back_as_they_were),
		cmocka_unit_test(padding_is_not_stored),
		cmocka_unit_test(a_repeated_call_takes_a_few_bytes),
		cmocka_unit_test(junk_gives_sound_records_or_none),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
