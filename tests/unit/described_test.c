#include "describe/described.h"
#include "rendered.h"

#include "base/memory.h"
#include "capture/prototypes.h"
#include "describe/btf.h"

#define NUMBER 500

static const char format_text[] = "name: sys_enter_novel\nID: 1\n"
				  "\tfield:int __syscall_nr;\toffset:8;\tsize:4;\n"
				  "\tfield:int pidfd;\toffset:16;\tsize:8;\n"
				  "\tfield:const char * data;\toffset:24;\tsize:8;\n"
				  "\tfield:size_t len;\toffset:32;\tsize:8;\n"
				  "\tfield:const struct pair *const pair;\toffset:40;\tsize:8;\n"
				  "\tfield:short level;\toffset:48;\tsize:8;\n"
				  "\tfield:key_t key;\toffset:56;\tsize:8;\n"
				  "\tfield:__data_loc char[] __data_val;\toffset:64;\tsize:4;\n";

static struct btf *small_kernel(void)
{
	struct btf *btf = btf__new_empty();
	int integer = btf__add_int(btf, "int", 4, BTF_INT_SIGNED);
	int pointer = btf__add_ptr(btf, integer + 2);

	btf__add_struct(btf, "pair", 16);
	btf__add_field(btf, "next", pointer, 0, 0);
	btf__add_field(btf, "value", integer, 64, 0);
	btf__add_typedef(btf, "key_t", integer);
	return btf;
}

/* Takes `kernel`. The caller frees the record. */
static struct record_description *description_from(struct btf *kernel)
{
	struct event_format *format =
		format_parse((struct view){ (const u8 *)format_text, strlen(format_text) });
	struct btf *out = btf__new_empty();
	struct record_description *record;
	const void *raw;
	u32 size;

	assert_true(prototype_add(out, kernel, "novel", format));
	btf__add_enum(out, DESCRIBED_NUMBERS, sizeof(u32));
	btf__add_enum_value(out, "novel", NUMBER);
	raw = btf__raw_data(out, &size);
	record = must_calloc(1, sizeof(*record) + size);
	*record = (struct record_description){ { sizeof(*record) + size, RECORD_SYSCALLS, 0, 0 },
					       0,
					       size };
	memcpy(record + 1, raw, size);
	btf__free(out);
	btf__free(kernel);
	format_free(format);
	return record;
}

static char *line_after(struct decoder *decoder, const struct record_description *description)
{
	struct built_call built = { .call = {
					    .head = { sizeof(built.call), RECORD_CALL, 0, 0 },
					    .args = { -100, 0x1000, 2, 0x2000, 0x1fffe,
						      0xffffffff },
					    .number = NUMBER,
					    .abi = ABI_NATIVE,
				    } };
	struct record_start start = { .head = { sizeof(start), RECORD_START, 0, 0 },
				      .string_limit = 64,
				      .native_abi = ABI_NATIVE };

	add_text(&built, PHASE_ENTRY, 0x1000, "abc");
	add_chunk(&built, (struct chunk){ 0x2000, 16, CHUNK_MEMORY, PHASE_ENTRY, 0 },
		  (u64[]){ 0x2000, 5 });
	decode_record(decoder, &description->head);
	decode_record(decoder, &start.head);
	return render_event(&(struct renderer){ 0 }, render_text,
			    decode_record(decoder, &built.call.head));
}

static void assert_line(struct btf *kernel, const char *expected)
{
	struct record_description *description = description_from(kernel);
	struct decoder *decoder = decoder_new();
	char *line = line_after(decoder, description);

	assert_contains(line, expected);
	free(line);
	free(description);
	decoder_free(decoder);
}

static void prints_by_the_kernels_types(UNUSED void **state)
{
	assert_line(
		small_kernel(),
		"novel(pidfd: -100, data: \"ab\", len: 2, pair: { next: 0x2000, value: 5 }, level: -2, key: -1) = 0");
}

static void leaves_structs_as_addresses_without_btf(UNUSED void **state)
{
	assert_line(
		NULL,
		"novel(pidfd: -100, data: \"ab\", len: 2, pair: 0x2000, level: -2, key: 0xffffffff) = 0");
}

static struct view raw_view(const struct btf *btf)
{
	u32 size;
	const u8 *raw = btf__raw_data(btf, &size);

	return (struct view){ raw, size };
}

static void refuses_a_name_too_long_to_scan_for_each_type(UNUSED void **state)
{
	struct btf *btf = btf__new_empty(), *parsed;
	char name[1026] = "";

	btf__add_struct(btf, memset(name, 'a', 1024), 0);
	parsed = btf_parse_untrusted(raw_view(btf));
	assert_non_null(parsed);
	btf__free(parsed);
	btf__add_struct(btf, memset(name, 'a', 1025), 0);
	assert_null(btf_parse_untrusted(raw_view(btf)));
	btf__free(btf);
}

static void finds_each_function_among_other_types_of_its_name(UNUSED void **state)
{
	struct btf *btf = btf__new_empty();
	int prototype = btf__add_func_proto(btf, 0);
	struct described *described;

	btf__add_struct(btf, "novel", 0);
	btf__add_struct(btf, "absent", 0);
	btf__add_func(btf, "novel", BTF_FUNC_GLOBAL, prototype);
	btf__add_enum(btf, DESCRIBED_NUMBERS, sizeof(u32));
	btf__add_enum_value(btf, "absent", NUMBER - 1);
	btf__add_enum_value(btf, "novel", NUMBER);
	described = described_parse(raw_view(btf));
	assert_null(described_row(described, NUMBER - 1));
	assert_string_equal(described_row(described, NUMBER)->name, "novel");
	described_free(described);
	btf__free(btf);
}

static void survives_a_damaged_description(UNUSED void **state)
{
	static const u8 values[] = { 0, 1, 2, 5, 9, 0x80, 0xff };
	struct record_description *description = description_from(small_kernel());
	struct decoder *decoder = decoder_new();
	u8 *bytes = (u8 *)(description + 1);

	for (u32 i = 0; i < description->size * sizeof(values); i++) {
		u8 original = bytes[i / sizeof(values)];
		char *line;

		bytes[i / sizeof(values)] = values[i % sizeof(values)];
		line = line_after(decoder, description);
		assert_contains(line, ") = 0\n");
		free(line);
		bytes[i / sizeof(values)] = original;
	}
	decoder_free(decoder);
	free(description);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(prints_by_the_kernels_types),
		cmocka_unit_test(leaves_structs_as_addresses_without_btf),
		cmocka_unit_test(refuses_a_name_too_long_to_scan_for_each_type),
		cmocka_unit_test(finds_each_function_among_other_types_of_its_name),
		cmocka_unit_test(survives_a_damaged_description),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
