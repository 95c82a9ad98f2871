/* The join, and the assembly of chunks that it rests on. */
#include "records.h"
#include "stream/join.h"

/* A record of one call of one slot, with a chunk unless `text` is NULL. */
struct part {
	enum record_type type;
	u16 flags, slot, fragments;
	u32 id, tid;
	const char *text;
	bool continues;
};

static int open_join(void **state)
{
	*state = join_new();
	return 0;
}

static int close_join(void **state)
{
	join_free(*state);
	return 0;
}

static const struct record_call *feed(void **state, struct part part)
{
	static struct built_call built;

	built = (struct built_call){ .call = {
					     .head = { sizeof(built.call), part.type, part.flags,
						       5 },
					     .task.tid = part.tid,
					     .slot = part.slot,
					     .fragments = part.fragments,
					     .id = part.id,
				     } };
	if (part.text)
		add_text(&built, PHASE_ENTRY, 0x1000, part.text)->flags =
			part.continues ? CHUNK_CONTINUES : 0;
	return (const void *)join_record(*state, &built.call.head);
}

#define FEED(...) feed(state, (struct part){ .type = __VA_ARGS__ })

/* `expected` has a bar after each chunk. */
static void assert_chunks(const struct record_call *call, const char *expected)
{
	char texts[256] = "", *at = texts;
	size_t offset = sizeof(*call);

	while (offset < call->head.size) {
		const struct chunk *chunk = (const void *)((const u8 *)call + offset);

		assert_int_equal(chunk->key, 0x1000);
		at = stpcpy(mempcpy(at, chunk + 1, chunk->size), "|");
		offset += sizeof(*chunk) + RECORD_ALIGN(chunk->size);
	}
	assert_int_equal(offset, call->head.size);
	assert_string_equal(texts, expected);
}

static void assert_one_call_lost(const void *record)
{
	const struct record_lost *lost = record;

	assert_int_equal(lost->head.type, RECORD_LOST);
	assert_int_equal(lost->head.time, 5);
	assert_int_equal(lost->calls, 1);
}

static void a_plain_call_passes_without_an_id(void **state)
{
	const struct record_call *call = FEED(RECORD_CALL, .id = 7, .text = "abc");

	assert_chunks(call, "abc|");
	assert_int_equal(call->id, 0);
	assert_int_equal(call->head.flags, 0);
}

static void fragments_join_their_own_call(void **state)
{
	assert_null(FEED(RECORD_FRAGMENT, .slot = 1, .id = 1, .text = "one"));
	assert_null(FEED(RECORD_FRAGMENT, .slot = 2, .id = 1, .text = "other"));
	assert_null(FEED(RECORD_FRAGMENT, .slot = 1, .id = 1, .fragments = 1, .text = "two"));
	assert_chunks(FEED(RECORD_CALL, .slot = 1, .id = 1, .fragments = 2, .text = "three"),
		      "one|two|three|");
	assert_chunks(FEED(RECORD_CALL, .slot = 2, .id = 1, .fragments = 1), "other|");
}

static void pieces_of_any_size_become_one_chunk(void **state)
{
	const struct record_call *call;

	FEED(RECORD_FRAGMENT, .id = 1, .text = "abc");
	FEED(RECORD_FRAGMENT, .id = 1, .fragments = 1, .text = "defgh", .continues = true);
	call = FEED(RECORD_CALL, CALL_IN_PIECES, .id = 1, .fragments = 2, .text = "i",
		    .continues = true);
	assert_chunks(call, "abcdefghi|");
	assert_int_equal(call->head.flags, 0);
	assert_int_equal(call->fragments, 0);
}

static void a_call_that_misses_any_fragment_is_lost(void **state)
{
	for (u32 missing = 0; missing < 3; missing++) {
		for (u16 i = 0; i < 3; i++)
			if (i != missing)
				FEED(RECORD_FRAGMENT, .id = missing + 1, .fragments = i,
				     .text = "x");
		assert_one_call_lost(FEED(RECORD_CALL, .id = missing + 1, .fragments = 3));
	}
}

static void the_fragments_of_a_lost_call_do_not_reach_the_next(void **state)
{
	FEED(RECORD_FRAGMENT, .id = 1, .text = "stale");
	assert_one_call_lost(FEED(RECORD_CALL, .id = 2, .fragments = 1));
	FEED(RECORD_FRAGMENT, .id = 3, .text = "stale");
	FEED(RECORD_FRAGMENT, .id = 4, .text = "fresh");
	assert_chunks(FEED(RECORD_CALL, .id = 4, .fragments = 1), "fresh|");
}

static void an_unfinished_call_shares_its_id_and_its_inputs(void **state)
{
	const struct record_call *call;

	FEED(RECORD_FRAGMENT, .id = 9, .text = "input");
	call = FEED(RECORD_UNFINISHED, .id = 9, .fragments = 1);
	assert_chunks(call, "input|");
	assert_int_equal(call->id, 1);
	assert_int_equal(FEED(RECORD_UNFINISHED, .slot = 1, .id = 9)->id, 2);

	call = FEED(RECORD_CALL, .id = 9, .fragments = 1, .text = "output");
	assert_chunks(call, "input|output|");
	assert_int_equal(call->id, 1);
	assert_int_equal(call->head.flags, CALL_CONTINUED);
	assert_int_equal(FEED(RECORD_CALL, .id = 10)->head.flags, 0);
	assert_int_equal(FEED(RECORD_CALL, .slot = 1, .id = 9)->id, 2);
}

static void a_call_sampled_at_the_attach_pairs_with_its_threads_first(void **state)
{
	const u16 first = CALL_ENTRY_UNSEEN | CALL_FIRST;

	assert_int_equal(FEED(RECORD_UNFINISHED, CALL_ENTRY_UNSEEN, .tid = 40)->id, 1);
	assert_int_equal(FEED(RECORD_UNFINISHED, CALL_ENTRY_UNSEEN, .tid = 41)->id, 2);
	assert_int_equal(FEED(RECORD_CALL, first, .id = 1, .tid = 42)->head.flags, first);
	assert_int_equal(FEED(RECORD_CALL, .id = 2, .tid = 40)->id, 0);
	assert_int_equal(FEED(RECORD_CALL, first, .id = 3, .tid = 41)->id, 2);
	assert_int_equal(FEED(RECORD_CALL, first, .id = 4, .tid = 41)->id, 0);
}

static void a_loss_of_fragments_alone_gets_no_line(void **state)
{
	struct record_lost lost = { .head = { sizeof(lost), RECORD_LOST, 0, 5 } };

	assert_null(join_record(*state, &lost.head));
	lost.events = 1;
	assert_ptr_equal(join_record(*state, &lost.head), &lost);
}

#define JOIN_TEST(name) cmocka_unit_test_setup_teardown(name, open_join, close_join)

int main(void)
{
	const struct CMUnitTest tests[] = {
		JOIN_TEST(a_plain_call_passes_without_an_id),
		JOIN_TEST(fragments_join_their_own_call),
		JOIN_TEST(pieces_of_any_size_become_one_chunk),
		JOIN_TEST(a_call_that_misses_any_fragment_is_lost),
		JOIN_TEST(the_fragments_of_a_lost_call_do_not_reach_the_next),
		JOIN_TEST(an_unfinished_call_shares_its_id_and_its_inputs),
		JOIN_TEST(a_call_sampled_at_the_attach_pairs_with_its_threads_first),
		JOIN_TEST(a_loss_of_fragments_alone_gets_no_line),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
