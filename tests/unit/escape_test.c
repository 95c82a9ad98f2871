#include <stdlib.h>

#include "names.h"
#include "output/escape.h"
#include "records.h"

/* Both buffers are exactly as large as they must be, so that ASan sees a step past either. */
static void check(char *(*put)(char *, struct view), const char *bytes, size_t size,
		  const char *expected)
{
	char *text = malloc(ESCAPED_SIZE(size));
	u8 *copy = malloc(size ? size : 1);

	memcpy(copy, bytes, size);
	*put(text, (struct view){ copy, size }) = '\0';
	assert_string_equal(text, expected);
	free(copy);
	free(text);
}

#define CHECK(put, bytes, expected) check(put, bytes, sizeof(bytes) - 1, expected)

static void text_is_escaped_as_in_c(UNUSED void **state)
{
	CHECK(put_escaped, "", "");
	CHECK(put_escaped, "a <b> ~", "a <b> ~");
	CHECK(put_escaped, "\"\\\n\r\t", "\\\"\\\\\\n\\r\\t");
	CHECK(put_escaped, "\0\a\033[\177\377", "\\0\\7\\33[\\177\\377");
	CHECK(put_escaped, "\0007\0331\0a", "\\0007\\0331\\0a");
}

static void printable_utf8_stays(UNUSED void **state)
{
	CHECK(put_escaped, "é€語😀", "é€語😀");
	CHECK(put_json_bytes, "é€語😀", "\"é€語😀\"");
}

static void controls_and_invisible_characters_do_not(UNUSED void **state)
{
	CHECK(put_escaped, "\302\233", "\\302\\233");
	CHECK(put_escaped, "\342\200\250\357\273\277", "\\342\\200\\250\\357\\273\\277");
	CHECK(put_json_bytes, "\0\033\177\302\233\342\200\250",
	      "\"\\u0000\\u001b\\u007f\\u009b\\u2028\"");
	CHECK(put_json_bytes, "\363\240\200\201", "\"\\udb40\\udc01\"");
}

static void malformed_utf8_is_shown_by_the_byte(UNUSED void **state)
{
	CHECK(put_escaped, "\300\257", "\\300\\257");
	CHECK(put_escaped, "\340\200\257", "\\340\\200\\257");
	CHECK(put_escaped, "\355\240\200", "\\355\\240\\200");
	CHECK(put_escaped, "\364\220\200\200", "\\364\\220\\200\\200");
	CHECK(put_escaped, "\303\"", "\\303\\\"");
	CHECK(put_escaped, "é\342\202", "é\\342\\202");
}

static void in_json_it_is_base64(UNUSED void **state)
{
	CHECK(put_json_bytes, "\377", "{\"base64\":\"/w==\"}");
	CHECK(put_json_bytes, "a\303", "{\"base64\":\"YcM=\"}");
	CHECK(put_json_bytes, "\355\240\200", "{\"base64\":\"7aCA\"}");
	CHECK(put_json_bytes, "\n\n\n\200", "{\"base64\":\"CgoKgA==\"}");
}

static void a_file_name_cannot_close_its_brackets(UNUSED void **state)
{
	CHECK(put_escaped_file_name, ">a<1", "\\76a\\0741");
	CHECK(put_escaped_file_name, "TCP:[a->b]", "TCP:[a->b]");
}

static void no_two_bytes_let_a_control_through(UNUSED void **state)
{
	for (u32 pair = 0; pair <= 0xffff; pair++) {
		const u8 bytes[] = { pair >> 8, pair & 0xff };
		char text[2 * ESCAPED_SIZE(sizeof(bytes))];
		struct view view = { bytes, sizeof(bytes) };
		const u8 *end = (u8 *)put_json_bytes(put_escaped(text, view), view);

		for (const u8 *at = (u8 *)text; at < end; at++) {
			if (*at < 0x80) {
				assert_in_range(*at, ' ', '~');
				continue;
			}
			assert_in_range(at[0] << 8 | at[1], 0xc2a1, 0xdfbf);
			assert_in_range(*++at, 0x80, 0xbf);
		}
	}
}

/* Eight bytes are tested at once, and must fare as they would alone. */
static void a_byte_is_escaped_alike_in_every_place(UNUSED void **state)
{
	enum { LONGEST = 26 };
	char *(*const puts[])(char *, struct view) = { put_escaped, put_escaped_file_name,
						       put_json_bytes };

	for (size_t i = 0; i < 256 * ARRAY_SIZE(puts); i++) {
		char *(*put)(char *, struct view) = puts[i / 256], alone[ESCAPED_SIZE(1)];
		char bytes[LONGEST], expected[ESCAPED_SIZE(LONGEST)];
		const char *quote = put == put_json_bytes ? "\"" : "";
		const int quotes = (int)strlen(quote);
		const u8 byte = i % 256;
		int length = (int)(put(alone, (struct view){ &byte, 1 }) - alone) - 2 * quotes;

		if (quotes && byte >= 0x80)
			continue;
		memset(bytes, 'x', sizeof(bytes));
		for (int size = 1; size <= LONGEST; size++) {
			for (int at = 0; at < size; bytes[at++] = 'x') {
				snprintf(expected, sizeof(expected), "%s%.*s%.*s%.*s%s", quote, at,
					 bytes, length, alone + quotes, size - at - 1, bytes,
					 quote);
				bytes[at] = (char)byte;
				check(put, bytes, size, expected);
			}
		}
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(text_is_escaped_as_in_c),
		cmocka_unit_test(printable_utf8_stays),
		cmocka_unit_test(controls_and_invisible_characters_do_not),
		cmocka_unit_test(malformed_utf8_is_shown_by_the_byte),
		cmocka_unit_test(in_json_it_is_base64),
		cmocka_unit_test(a_file_name_cannot_close_its_brackets),
		cmocka_unit_test(no_two_bytes_let_a_control_through),
		cmocka_unit_test(a_byte_is_escaped_alike_in_every_place),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
