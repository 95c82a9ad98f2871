#include "said.h"

#include "cli/event_lists.h"

static struct selection selection;

static void add(const char *list)
{
	assert_int_equal(selection_add(&selection, list), 0);
}

static void select_only(const char *list)
{
	selection_free(&selection);
	add(list);
}

static bool has(const char *name)
{
	const struct syscall *syscall = catalog_by_name(name);

	assert_non_null(syscall);
	return selection_has(&selection, syscall);
}

static size_t count_selected(void)
{
	size_t count = selection_has(&selection, NULL);

	for (size_t i = 0; i < catalog_size(); i++)
		count += selection_has(&selection, catalog_at(i));
	return count;
}

static void refused(const char *list, const char *part)
{
	struct listener listener = listen_to(STDERR_FILENO);
	bool failed;

	selection_free(&selection);
	failed = selection_add(&selection, list) || selection_check(&selection);
	assert_complaint(said(listener), part);
	assert_true(failed);
}

static void everything_includes_unknown_numbers(void **state)
{
	(void)state;
	selection_free(&selection);
	assert_int_equal(count_selected(), catalog_size() + 1);
	select_only("read,ALL");
	assert_int_equal(count_selected(), catalog_size() + 1);
	select_only("!read");
	assert_int_equal(count_selected(), catalog_size());
	assert_false(has("read"));
}

static void names_and_globs(void **state)
{
	(void)state;
	select_only(" trace= READ ,, close,");
	assert_true(has("read") && has("close"));
	assert_int_equal(count_selected(), 2);
	add("Open*,p[rw]*v");
	assert_true(has("read") && has("openat") && has("openat2") && has("pwritev"));
	assert_false(has("mq_open") || has("pwritev2"));
}

static void tracepoint_names_stand_for_their_calls(void **state)
{
	(void)state;
	select_only("umount");
	assert_true(has("umount2"));
#ifdef __x86_64__
	assert_true(has("umount"));
#endif
	select_only("newfstat,newuname,sendfile64");
	assert_true(has("fstat") && has("uname") && has("sendfile") && has("sendfile64"));
	assert_int_equal(count_selected(), 4);
}

static void classes(void **state)
{
	static const char *const examples[][3] = {
		{ "%file", "openat", "read" },	    { "%desc", "read", "getpid" },
		{ "%net", "connect", "read" },	    { "%NETWORK", "socket", "read" },
		{ "%process", "execve", "read" },   { "%signal", "rt_sigaction", "read" },
		{ "%memory", "munmap", "read" },    { "%ipc", "shmget", "read" },
		{ "%creds", "setuid", "read" },	    { "%clock", "clock_settime", "read" },
		{ "%stat", "stat", "lstat" },	    { "%lstat", "lstat", "stat" },
		{ "%fstat", "fstat", "stat" },	    { "%%stat", "lstat", "statfs" },
		{ "%statfs", "statfs", "fstatfs" }, { "%fstatfs", "fstatfs", "statfs" },
		{ "%%statfs", "fstatfs", "fstat" }, { "%pure", "getpid", "read" },
	};

	(void)state;
	for (size_t i = 0; i < sizeof(examples) / sizeof(examples[0]); i++) {
		select_only(examples[i][0]);
		if (!has(examples[i][1]) || has(examples[i][2]))
			fail_msg("%s should have %s and not %s", examples[i][0], examples[i][1],
				 examples[i][2]);
	}
}

static void exclusion_covers_the_rest_of_its_list_and_wins(void **state)
{
	(void)state;
	select_only("read,write,close,!write,close");
	assert_int_equal(count_selected(), 1);
	add("write,dup");
	selection_include(&selection, catalog_by_name("close"));
	assert_true(has("read") && has("dup"));
	assert_int_equal(count_selected(), 2);

	select_only("trace=!read,write");
	assert_int_equal(count_selected(), catalog_size() - 1);
}

static void augmenters_and_tracepoints_are_only_collected(void **state)
{
	(void)state;
	select_only("/a:b/Mine.o, x=y.c,sched:*,Xen:Foo,sched:*,!sched:sched_stat_*");
	assert_int_equal(selection.augmenters.count, 2);
	assert_string_equal(selection.augmenters.words[0], "/a:b/Mine.o");
	assert_int_equal(selection.tracepoints.count, 2);
	assert_string_equal(selection.tracepoints.words[1], "Xen:Foo");
	assert_string_equal(selection.excluded_tracepoints.words[0], "sched:sched_stat_*");
	assert_int_equal(count_selected(), 0);
	assert_int_equal(selection_check(&selection), 0);

	selection_include(&selection, catalog_by_name("openat"));
	assert_true(has("openat"));
	assert_int_equal(count_selected(), 1);
}

static void mistakes_get_one_line(void **state)
{
	char long_name[200] = "";

	(void)state;
	refused("read,opnat", "unknown syscall 'opnat'; did you mean 'openat'?");
	refused("pread", "did you mean 'pread64'?");
	refused("sys_enter_openat", "did you mean 'openat'?");
	refused("file", "did you mean '%file'?");
	refused("%fiel", "did you mean '%file'?");
	refused("%", "unknown class '%'");
	refused("zzzzzz", "'augtrace list'");
	/* NOLINTNEXTLINE(misc-misleading-bidirectional): that is what is tested. */
	refused("a\x9b\xc2\x9b\xe2\x80\xae\xc3\xa9", "'a\\233\\302\\233\\342\\200\\256\xc3\xa9'");
	refused(memset(long_name, 'a', sizeof(long_name) - 1), "unknown syscall");
	refused("!zz*", "no syscall matches 'zz*'");
	refused("open close", "join several with commas");
	refused("read|write", "join several with commas");
	refused("sched_switch", "SYSTEM:EVENT");
	refused("", "names nothing");
	refused(" , !", "names nothing");
	refused("none", "nothing to trace");
	refused("!all", "nothing to trace");
	refused("openat,!open*", "nothing to trace");
	refused("!mine.c", "cannot exclude");
	refused("sched:", "SYSTEM:EVENT");
#ifdef __x86_64__
	refused("arm_fadvise64_64", "exists on arm, but not on x86_64");
#else
	refused("arch_prctl", "exists on x86_64, but not on arm");
#endif
}

static void strace_spellings_get_one_line(void **state)
{
	(void)state;
	refused("trace=file", "use -e %file");
	refused("trace=read,signal", "use -e %signal");
	refused("signal=!TERM", "put --strace first");
	refused("status=failed", "use -Z");
	refused("?stat,openat", "leave out the ?");
	refused("read=3", "use --dump");
	refused("inject=read:error=EIO", "use --inject SPEC");
	refused("speed=high", "no '-e speed='");
	refused("/^open", "use a glob");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(everything_includes_unknown_numbers),
		cmocka_unit_test(names_and_globs),
		cmocka_unit_test(tracepoint_names_stand_for_their_calls),
		cmocka_unit_test(classes),
		cmocka_unit_test(exclusion_covers_the_rest_of_its_list_and_wins),
		cmocka_unit_test(augmenters_and_tracepoints_are_only_collected),
		cmocka_unit_test(mistakes_get_one_line),
		cmocka_unit_test(strace_spellings_get_one_line),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
