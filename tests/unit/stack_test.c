/* Frames as they are decoded and shown, from chunks that may be anything. */
#include "names.h"
#include "rendered.h"
#include "stack_chunks.h"

#define X86_64_CLOSE 3

struct frames {
	size_t size;
	_Alignas(8) u8 bytes[1024];
};

static struct frames begin(enum stack_end end)
{
	struct frames frames = { sizeof(struct user_stack), { end } };

	return frames;
}

static void add_frame(struct frames *frames, u32 flags, const char *symbol, const char *object,
		      const char *file)
{
	struct user_frame frame = { 0x401234,	    0x14,	    0x1234,	  7, flags,
				    strlen(symbol), strlen(object), strlen(file), 0 };
	char *at = mempcpy(frames->bytes + frames->size, &frame, sizeof(frame));

	at = stpcpy(stpcpy(stpcpy(at, symbol), object), file);
	frames->size = RECORD_ALIGN((u8 *)at - frames->bytes);
}

/* The record has no spare byte after it, so that ASan sees any read past its end. */
static char *shown(struct decoder *decoder, const struct frames *frames, render_function *render)
{
	struct built_call built = { .call = { .head = { sizeof(built.call), RECORD_CALL, 0, 2 },
					      .number = X86_64_CLOSE } };
	struct renderer renderer = { 0 };
	struct record *record;
	char *text;

	add_chunk(&built, (struct chunk){ 0, frames->size, CHUNK_USER_FRAMES, PHASE_STACK, 0 },
		  frames->bytes);
	record = memcpy(malloc(built.call.head.size), &built, built.call.head.size);
	text = render_event(&renderer, render, decode_record(decoder, record));
	free(record);
	return text;
}

static void assert_ends(void **state, const struct frames *frames, render_function *render,
			const char *ending)
{
	char *text = shown(*state, frames, render);

	assert_in_range(strlen(ending), 0, strlen(text));
	assert_string_equal(text + strlen(text) - strlen(ending), ending);
	free(text);
}

static struct frames every_kind(void)
{
	struct frames frames = begin(STACK_COMPLETE);

	add_frame(&frames, FRAME_INLINED, "in", "/bin/a", "a.h");
	add_frame(&frames, 0, "main", "/bin/a", "a.c");
	add_frame(&frames, FRAME_BY_POINTER, "", "/lib/b", "");
	add_frame(&frames, 0, "", "", "");
	return frames;
}

static void shows_what_is_known_of_each_frame(void **state)
{
	struct frames frames = every_kind();

	assert_ends(state, &frames, render_text,
		    "= 0\n"
		    "    in (inlined) at a.h:7\n"
		    "    main+0x14 (/bin/a+0x1234) at a.c:7\n"
		    "    ? (/lib/b+0x1234) [by frame pointer]\n"
		    "    ? (0x401234)\n");
	assert_ends(
		state, &frames, render_json,
		"\"stack\":[{\"address\":\"0x401234\",\"symbol\":\"in\",\"object\":\"/bin/a\","
		"\"object_offset\":4660,\"file\":\"a.h\",\"line\":7,\"kind\":\"inlined\"},"
		"{\"address\":\"0x401234\",\"symbol\":\"main\",\"offset\":20,\"object\":\"/bin/a\","
		"\"object_offset\":4660,\"file\":\"a.c\",\"line\":7},"
		"{\"address\":\"0x401234\",\"object\":\"/lib/b\",\"object_offset\":4660,"
		"\"via\":\"frame_pointer\"},{\"address\":\"0x401234\"}]}\n");
}

static void says_why_a_stack_is_cut(void **state)
{
	static const char *const reasons[] = {
		[STACK_CUT_AT_DEPTH] = "\n    ... (deeper than --max-stack)\n",
		[STACK_CUT_AT_COPY] = "\n    ... (the rest of the stack was not copied)\n",
		[STACK_CUT_AT_UNWIND] = "\n    ... (cannot unwind further)\n",
		[STACK_CUT_AT_UNWIND + 1] = "\n    ... (cannot unwind further)\n",
	};

	for (size_t end = STACK_CUT_AT_DEPTH; end < ARRAY_SIZE(reasons); end++) {
		struct frames frames = begin(end);

		assert_ends(state, &frames, render_text, reasons[end]);
		assert_ends(state, &frames, render_json, "\"stack\":{\"data\":[],\"cut\":true}}\n");
	}
}

static void escapes_every_name(void **state)
{
	struct frames frames = begin(STACK_COMPLETE);

	add_frame(&frames, 0, "a\nb", "c\nd", "e\nf");
	assert_ends(state, &frames, render_text, "    a\\nb+0x14 (c\\nd+0x1234) at e\\nf:7\n");
}

static void marks_a_chunk_that_ends_within_a_frame(void **state)
{
	struct frames frames = begin(STACK_COMPLETE);
	size_t first;

	add_frame(&frames, 0, "kept", "", "");
	first = frames.size;
	add_frame(&frames, 0, "12345678", "12345678", "12345678");
	while (--frames.size > first)
		assert_ends(state, &frames, render_text,
			    "kept+0x14 (0x401234)\n    ... (cannot unwind further)\n");
	for (frames.size = 0; frames.size < sizeof(struct user_stack); frames.size++)
		assert_ends(state, &frames, render_text, "= 0\n");
}

static void shows_damaged_chunks_as_text(void **state)
{
	u64 seed = 1;

	for (int round = 0; round < 2000; round++) {
		struct frames frames = every_kind();
		char *text;

		for (int i = 0; i < 4; i++)
			frames.bytes[next_random(&seed) % frames.size] = next_random(&seed);
		frames.size -= next_random(&seed) % 64;
		text = shown(*state, &frames, round % 2 ? render_text : render_json);
		for (const u8 *at = (const u8 *)text; *at; at++)
			assert_true(*at >= ' ' || (*at == '\n' && (!at[1] || at[1] == ' ')));
		free(text);
	}
}

static int open_decoder(void **state)
{
	*state = decoder_new();
	return 0;
}

static int close_decoder(void **state)
{
	decoder_free(*state);
	return 0;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(shows_what_is_known_of_each_frame),
		cmocka_unit_test(says_why_a_stack_is_cut),
		cmocka_unit_test(escapes_every_name),
		cmocka_unit_test(marks_a_chunk_that_ends_within_a_frame),
		cmocka_unit_test(shows_damaged_chunks_as_text),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, open_decoder, close_decoder);
}
