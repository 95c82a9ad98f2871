/* The decoder on what augmenters attach, and on what no augmenter would. */
#include "said.h"

#include <stdlib.h>

#include "decode/decode.h"
#include "describe/sites.h"
#include "names.h"

enum { SITE_PAIR, SITE_TARGET, SITE_KNOT, SITE_WIDE, SITE_BAD_LABEL, SITES_USED };

struct pair {
	s32 number;
	u32 padding;
	u64 next;
};

struct message {
	struct record_call call;
	struct chunk chunk;
	u8 data[512];
};

static u8 types[2048];
static u32 types_size;

static void add_site(struct btf *btf, int site, const char *label, int type)
{
	char name[32];

	snprintf(name, sizeof(name), "augtrace_site_%d", site);
	assert_true(btf__add_struct(btf, name, sizeof(struct pair)) > 0);
	assert_int_equal(btf__add_field(btf, label, type, 0, 0), 0);
}

/* A union that holds itself eight times over has no end, in depth or in breadth. */
static int add_knot(struct btf *btf)
{
	int knot = btf__add_union(btf, "knot", sizeof(struct pair));

	for (int i = 0; i < 8; i++)
		btf__add_field(btf, NULL, knot, 0, 0);
	return knot;
}

static int add_wide(struct btf *btf)
{
	int choice = btf__add_enum64(btf, "choice", sizeof(u64), false), bits, wide;

	btf__add_enum64_value(btf, "HIGH", 1ULL << 40);
	bits = btf__add_int(btf, "long long", sizeof(u64), BTF_INT_SIGNED);
	wide = btf__add_struct(btf, "wide", 3 * sizeof(u64));
	btf__add_field(btf, "choice", choice, 0, 0);
	btf__add_field(btf, "spanning", bits, 64 + 7, 62);
	return wide;
}

static int make_types(UNUSED void **state)
{
	struct btf *btf = btf__new_empty();
	int number = btf__add_int(btf, "int", sizeof(s32), BTF_INT_SIGNED);
	int pointer = btf__add_ptr(btf, number + 2);
	int pair = btf__add_struct(btf, "pair", sizeof(struct pair));
	const void *raw;

	btf__add_field(btf, "number", number, 0, 0);
	btf__add_field(btf, "next", pointer, 64, 0);
	add_site(btf, SITE_PAIR, "pair", pair);
	add_site(btf, SITE_TARGET, "augtrace_target", pair);
	add_site(btf, SITE_KNOT, "knot", add_knot(btf));
	add_site(btf, SITE_WIDE, "wide", add_wide(btf));
	add_site(btf, SITE_BAD_LABEL, "a\"\033b", btf__add_array(btf, number, pair, 3));
	raw = btf__raw_data(btf, &types_size);
	assert_true(types_size <= sizeof(types));
	memcpy(types, raw, types_size);
	btf__free(btf);
	return 0;
}

static void describe(struct decoder *decoder, const u8 *btf, u32 size)
{
	struct record_description *record = calloc(1, sizeof(*record) + size);

	*record = (struct record_description){
		.head = { .size = sizeof(*record) + size, .type = RECORD_AUGMENTER }, .size = size
	};
	memcpy(record + 1, btf, size);
	assert_null(decode_record(decoder, &record->head));
	free(record);
}

static int open_decoder(void **state)
{
	*state = decoder_new();
	describe(*state, types, types_size);
	return 0;
}

static int close_decoder(void **state)
{
	decoder_free(*state);
	return 0;
}

static void attach(struct message *message, int site, u64 address, const void *bytes, u16 size)
{
	struct augtrace_piece piece = {
		.address = address, .length = 1, .size = size, .site = site, .kind = AUGTRACE_ONE
	};
	u8 *end = message->data + message->chunk.size;

	memcpy(mempcpy(end, &piece, sizeof(piece)), bytes, size);
	message->chunk.size += sizeof(piece) + RECORD_ALIGN(size);
}

/* Reads all that a renderer would, and returns the outline of the values. */
static const char *outline_of(const struct value *value)
{
	static char text[4096];
	FILE *out = fmemopen(text, sizeof(text) - 1, "w");
	int depth = 0;

	do {
		if (value->kind != VALUE_END && value->label) {
			assert_true(is_identifier(value->label));
			fprintf(out, " %s:", value->label);
		}
		if (value->kind == VALUE_END) {
			depth--;
			fputc('}', out);
		} else if (value->kind >= VALUE_FLAGS) {
			depth++;
			fputs(value->marks & MARK_CUT ? "cut{" : "{", out);
		} else if (value->kind >= VALUE_WORD && value->kind <= VALUE_BUFFER) {
			for (size_t i = 0; i < value->text.size; i++)
				fputc(value->text.data[i], out);
		} else {
			fprintf(out, "%lld", (long long)value->number);
		}
		value++;
	} while (depth);
	fclose(out);
	return text;
}

/* The copy has the exact size, so that the sanitizer sees any read past it. */
static const char *decoded(struct decoder *decoder, struct message *message)
{
	size_t size = offsetof(struct message, data) + message->chunk.size;
	struct record *record = malloc(size);
	const char *text;

	message->call = (struct record_call){
		.head = { .size = size, .type = RECORD_CALL },
		.number = syscall_number(catalog_by_name("getpid"), ABI_NATIVE),
		.abi = ABI_NATIVE,
	};
	message->chunk.kind = CHUNK_AUGMENTED;
	text = outline_of(decode_record(decoder, memcpy(record, message, size))->values);
	free(record);
	return text;
}

static struct message cycle(void)
{
	struct message message = { 0 };

	attach(&message, SITE_PAIR, 100, &(struct pair){ -1, 0, 200 }, sizeof(struct pair));
	attach(&message, SITE_TARGET, 200, &(struct pair){ 2, 0, 200 }, sizeof(struct pair));
	return message;
}

static void a_cycle_of_pointers_ends_in_an_address(void **state)
{
	struct message message = cycle();

	assert_string_equal(decoded(*state, &message),
			    "{ pair:{ number:-1 next:{ number:2 next:200}}}");
}

static void wide_enums_and_bitfields_keep_their_bits(void **state)
{
	const u64 words[] = { 1ULL << 40, 5 << 7, 0xe0 | 1 << 3 };
	struct message message = { 0 };

	attach(&message, SITE_WIDE, 0, words, sizeof(words));
	assert_string_equal(decoded(*state, &message),
			    "{ wide:{ choice:HIGH spanning:1152921504606846981}}");
}

static void what_is_short_or_endless_is_marked_as_cut(void **state)
{
	struct message message = { 0 };

	attach(&message, SITE_PAIR, 0, &(struct pair){ 7, 0, 0 }, sizeof(struct pair) - 1);
	attach(&message, SITE_KNOT, 0, &(struct pair){ 0 }, sizeof(struct pair));
	assert_string_equal(decoded(*state, &message), "{ pair:cut{ number:7} knot:cut{}}");
}

static void what_has_no_sound_site_marks_the_arguments_as_cut(void **state)
{
	static const int sites[] = { SITE_BAD_LABEL, SITES_USED, UINT16_MAX };
	struct message message;

	for (size_t i = 0; i < ARRAY_SIZE(sites); i++) {
		message = (struct message){ 0 };
		attach(&message, sites[i], 0, "abcd", 4);
		assert_string_equal(decoded(*state, &message), "cut{}");
	}
	describe(*state, types, types_size - 1);
	message = cycle();
	assert_string_equal(decoded(*state, &message), "cut{}");
}

static const u8 damage[] = { 0, 1, 2, 3, 5, 0x80, 0xff };

static void any_damage_to_the_output_is_survived(void **state)
{
	for (u32 at = 0; at < cycle().chunk.size; at++) {
		struct message message;

		for (size_t i = 0; i < ARRAY_SIZE(damage); i++) {
			message = cycle();
			message.data[at] = damage[i];
			assert_contains(decoded(*state, &message), "{");
		}
		message = cycle();
		message.chunk.size = at;
		assert_contains(decoded(*state, &message), "{");
	}
}

static void any_damage_to_the_types_is_survived(void **state)
{
	struct message message = cycle();
	u8 damaged[sizeof(types)];

	attach(&message, SITE_WIDE, 0, types, 3 * sizeof(u64));
	for (u32 at = 0; at < types_size; at++) {
		for (size_t i = 0; i < ARRAY_SIZE(damage); i++) {
			memcpy(damaged, types, types_size);
			damaged[at] = damage[i];
			describe(*state, damaged, types_size);
			assert_contains(decoded(*state, &message), "{");
		}
	}
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_decoder, close_decoder)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(a_cycle_of_pointers_ends_in_an_address),
		TEST(wide_enums_and_bitfields_keep_their_bits),
		TEST(what_is_short_or_endless_is_marked_as_cut),
		TEST(what_has_no_sound_site_marks_the_arguments_as_cut),
		TEST(any_damage_to_the_output_is_survived),
		TEST(any_damage_to_the_types_is_survived),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, make_types, NULL);
}
