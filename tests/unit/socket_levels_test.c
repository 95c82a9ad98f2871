/* The level of a socket option is named by the socket's family, which few machines have all of. */
#include <sys/socket.h>

#include "decode/decode.h"
#include "records.h"

static const struct value *argument(const struct event *event, const char *label)
{
	const struct value *value = event->values;

	while (!value->label || strcmp(value->label, label) != 0)
		value++;
	return value;
}

/* `option_name` is NULL for an option that shows as a number. */
static void check(u16 family, u32 level, const char *level_name, const char *option_name)
{
	struct {
		struct fd_info info;
		struct fd_socket socket;
	} file = { { .kind = FD_SOCKET }, { .family = family } };
	static struct built_call built;
	struct decoder *decoder = decoder_new();
	const struct event *event;

	built.call = (struct record_call){
		.head = { .size = sizeof(built.call), .type = RECORD_CALL },
		.args = { 3, level, 1 },
		.number = syscall_number(catalog_by_name("setsockopt"), ABI_X86_64),
	};
	add_chunk(&built, (struct chunk){ 3, sizeof(file), CHUNK_FD, PHASE_ENTRY, 0 }, &file);
	event = decode_record(decoder, &built.call.head);
	assert_string_equal((const char *)argument(event, "level")->text.data, level_name);
	if (option_name)
		assert_string_equal((const char *)argument(event, "optname")->text.data,
				    option_name);
	else
		assert_int_equal(argument(event, "optname")->kind, VALUE_SIGNED);
	decoder_free(decoder);
}

static void bluetooth_has_levels_of_its_own(UNUSED void **state)
{
	check(AF_INET, 6, "TCP", "NODELAY");
	check(AF_BLUETOOTH, 6, "L2CAP", NULL);
	check(AF_BLUETOOTH, 0, "HCI", NULL);
	check(AF_BLUETOOTH, SOL_SOCKET, "SOCKET", "DEBUG");
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(bluetooth_has_levels_of_its_own) };

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
