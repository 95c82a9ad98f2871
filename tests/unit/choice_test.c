/* Chooses tracepoints in a tracefs that is made of plain files. */
#include "said.h"

#include "cli/event_lists.h"
#include "scratch.h"
#include "tracepoints/choice.h"

#define FORMAT_WITH(field) \
	"name: sched_process_exit\nID: 7\nformat:\n" \
	"\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n\n" \
	"\tfield:" field ";\toffset:8;\tsize:1;\tsigned:0;\n\nprint fmt: \"\"\n"

static const char *warnings_for(const char *list, const char *format)
{
	struct selection selection = { 0 };
	struct listener listener;
	struct choice choice;
	int error;

	write_text("sched/sched_process_exit/id", "7\n", 0600);
	write_text("sched/sched_process_exit/format", format, 0600);
	write_text("sched/sched_switch/id", "8\n", 0600);
	assert_int_equal(selection_add(&selection, list), 0);
	listener = listen_to(STDERR_FILENO);
	error = choice_make(&choice, AT_FDCWD, &selection);
	const char *text = said(listener);

	assert_int_equal(error, 0);
	choice_free(&choice);
	selection_free(&selection);
	return text;
}

static void an_exit_tracepoint_that_may_come_too_late_gets_a_warning(UNUSED void **state)
{
	assert_complaint(warnings_for("sched:*", FORMAT_WITH("u8 prio")), "may never show");
	assert_string_equal(warnings_for("sched:sched_switch", FORMAT_WITH("u8 prio")), "");
	assert_string_equal(warnings_for("sched:*", FORMAT_WITH("bool group_dead")), "");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_exit_tracepoint_that_may_come_too_late_gets_a_warning),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
