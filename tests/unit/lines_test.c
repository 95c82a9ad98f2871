/* Whole lines, byte for byte, in text and in JSON. */
#include <errno.h>
#include <signal.h>

#include "decode/state.h"
#include "rendered.h"

#define ORIGIN 5000000000ULL
#define TASK \
	{ \
		4121, 4122, "cat" \
	}
#define TEXT_LEAD "     0.731 ( 0.008 ms): cat/4122 "
#define TEXT_UNTIMED "     0.731 (         ): cat/4122 "
#define JSON_TASK "'cpu':1,'pid':4121,'tid':4122,'comm':'cat',"
#define JSON_LEAD "{'type':'syscall','ts':731000,'dur':8000," JSON_TASK

static struct decoder *decoder;
static struct renderer renderer;
static struct built_call built;

/* In `expected`, ' stands for ". */
static void check_line(render_function *render, const void *record, const char *expected)
{
	char *line = render_event(&renderer, render, decode_record(decoder, record)), *wanted;

	assert_true(asprintf(&wanted, "%s\n", expected) > 0);
	for (char *quote; (quote = strchr(wanted, '\''));)
		*quote = '"';
	assert_string_equal(line, wanted);
	free(wanted);
	free(line);
}

static void check(const void *record, const char *text, const char *json)
{
	check_line(render_text, record, text);
	check_line(render_json, record, json);
}

static int start_trace(UNUSED void **state)
{
	const struct record_start start = { .head = { sizeof(start), RECORD_START, 0, ORIGIN },
					    .wall_time = 86399999999999,
					    .utc_offset = -3600,
					    .string_limit = 4,
					    .native_abi = ABI_X86_64 };

	decoder = decoder_new();
	renderer = (struct renderer){ .start = start };
	decode_record(decoder, &start.head);
	return 0;
}

static int end_trace(UNUSED void **state)
{
	decoder_free(decoder);
	return 0;
}

static struct record_call *build(const char *name, s64 ret, u64 first, u64 second, u64 third)
{
	built = (struct built_call){ .call = {
					     .head = { sizeof(built.call), RECORD_CALL, 0,
						       ORIGIN + 739000 },
					     .task = TASK,
					     .entered = ORIGIN + 731000,
					     .args = { first, second, third },
					     .ret = ret,
					     .number = syscall_number(catalog_by_name(name),
								      ABI_X86_64),
					     .abi = ABI_X86_64,
					     .cpu = 1,
				     } };
	return &built.call;
}

static void add_file_in_etc(const char *name, int fd, enum phase phase, u16 flags)
{
	struct {
		struct fd_info info;
		char components[256];
	} file = { { .kind = FD_PATH, .flags = flags }, "" };
	size_t size = stpcpy(stpcpy(file.components, name) + 1, "etc") + 1 - (char *)&file;

	add_chunk(&built, (struct chunk){ fd, size, CHUNK_FD, phase, 0 }, &file);
}

static void a_call_that_returns_an_fd(UNUSED void **state)
{
	build("openat", 3, -100, 0x1000, 02000000);
	add_chunk(&built, (struct chunk){ 0x1000, 5, CHUNK_MEMORY, PHASE_ENTRY, 0 }, "name");
	add_file_in_etc("hostname", 3, PHASE_EXIT, 0);
	check(&built,
	      TEXT_LEAD
	      "openat(dfd: CWD, filename: 'name', flags: RDONLY|CLOEXEC) = 3</etc/hostname>",
	      JSON_LEAD
	      "'name':'openat','args':{'dfd':{'fd':-100},'filename':'name','flags':['RDONLY','CLOEXEC']},'ret':3,'ret_fd':{'fd':3,'path':'/etc/hostname'}}");
}

static void a_call_that_fails_on_unreadable_memory(UNUSED void **state)
{
	check(build("openat", -EFAULT, 4, 1, 0x40000000),
	      TEXT_LEAD
	      "openat(dfd: 4, filename: 0x1, flags: RDONLY|0x40000000) = -1 EFAULT (Bad address)",
	      JSON_LEAD
	      "'name':'openat','args':{'dfd':{'fd':4},'filename':{'address':'0x1','unreadable':true},'flags':['RDONLY','0x40000000']},'ret':-1,'errno':'EFAULT'}");
}

static void data_that_is_whole_and_data_that_is_cut(UNUSED void **state)
{
	build("read", 4, 3, 0x1000, 64);
	add_text(&built, PHASE_EXIT, 0x1000, "box\n");
	check(&built, TEXT_LEAD "read(fd: 3, buf: 'box\\n', count: 64) = 4",
	      JSON_LEAD
	      "'name':'read','args':{'fd':{'fd':3},'buf':{'data':'box\\n','length':4},'count':64},'ret':4}");
	built.call.ret = 9;
	add_file_in_etc("hostname", 3, PHASE_ENTRY, FD_DELETED | FD_CUT);
	check(&built,
	      TEXT_LEAD "read(fd: 3<.../etc/hostname>(deleted), buf: 'box\\n'..., count: 64) = 9",
	      JSON_LEAD
	      "'name':'read','args':{'fd':{'fd':3,'path':{'data':'/etc/hostname','cut':true},'deleted':true},'buf':{'data':'box\\n','length':9,'cut':true},'count':64},'ret':9}");
}

static void check_dup(int old_fd, const char *old_name, int new_fd, const char *new_name)
{
	char *expected;

	build("dup", new_fd, old_fd, 0, 0);
	add_file_in_etc(old_name, old_fd, PHASE_ENTRY, 0);
	add_file_in_etc(new_name, new_fd, PHASE_EXIT, 0);
	assert_true(asprintf(&expected, TEXT_LEAD "dup(fildes: %d</etc/%s>) = %d</etc/%s>", old_fd,
			     old_name, new_fd, new_name) > 0);
	check_line(render_text, &built, expected);
	free(expected);
}

static void a_remembered_name_never_stands_for_another(UNUSED void **state)
{
	char too_long[FILE_MEMO_BYTES] = "";

	check_dup(3, "hosts", 4, "hosts");
	check_dup(3, "group", 4, "hosts");
	check_dup(3, "group", 3, "hosts");
	check_dup(3, "hosts", 3 + FILE_MEMOS, "group");
	check_dup(3 + FILE_MEMOS, "group", 3, "hosts");
	memset(too_long, 'n', sizeof(too_long) - 1);
	check_dup(3, too_long, 4, "host");
}

static void a_call_that_blocks(UNUSED void **state)
{
	struct record_call *call = build("close", 0, 3, 0, 0);

	call->id = 7;
	call->head.type = RECORD_UNFINISHED;
	check(call, TEXT_UNTIMED "close(fd: 3) ...",
	      "{'type':'unfinished','ts':731000,'dur':null," JSON_TASK
	      "'name':'close','args':{'fd':{'fd':3}},'id':7}");
	call->head = (struct record){ sizeof(*call), RECORD_CALL, CALL_CONTINUED,
				      call->entered + 9100260000 };
	check(call, "     0.731 (9100.3 ms): cat/4122 ... [continued]: close(fd: 3) = 0",
	      "{'type':'syscall','ts':731000,'dur':9100260000," JSON_TASK
	      "'name':'close','args':{'fd':{'fd':3}},'ret':0,'id':7}");
}

static void what_was_not_seen_is_not_made_up(UNUSED void **state)
{
	struct record_call *call = build("close", 0, 3, 0, 0);

	call->head.flags = CALL_EXIT_UNSEEN;
	check(call, TEXT_UNTIMED "close(fd: 3) = ?",
	      "{'type':'syscall','ts':731000,'dur':null," JSON_TASK
	      "'name':'close','args':{'fd':{'fd':3}},'ret':null}");
	call->head.flags = CALL_ENTRY_UNSEEN | CALL_ARGS_UNKNOWN;
	call->entered = 0;
	check(call, "         ? (     ? ms): cat/4122 close(fd: ?) = 0",
	      "{'type':'syscall','ts':null,'dur':null," JSON_TASK
	      "'name':'close','args':{'fd':null},'ret':0}");
}

static void restarts_and_unknown_errors(UNUSED void **state)
{
	check(build("close", -513, 3, 0, 0),
	      TEXT_LEAD "close(fd: 3) = ? ERESTARTNOINTR (Interrupted; always restarts)",
	      JSON_LEAD
	      "'name':'close','args':{'fd':{'fd':3}},'ret':null,'errno':'ERESTARTNOINTR'}");
	check(build("close", -4095, 3, 0, 0), TEXT_LEAD "close(fd: 3) = -1 E4095 (Unknown error)",
	      JSON_LEAD "'name':'close','args':{'fd':{'fd':3}},'ret':-1,'errno':'E4095'}");
}

static void another_abi_and_an_unknown_number(UNUSED void **state)
{
	struct record_call *call = build("close", 0, 3, 0, 0);

	call->abi = ABI_I386;
	call->number = 6;
	check(call, TEXT_LEAD "close(fd: 3) = 0",
	      JSON_LEAD "'name':'close','args':{'fd':{'fd':3}},'ret':0,'abi':'i386'}");
	call->number = 999;
	check(call,
	      TEXT_LEAD "syscall_999(arg0: 0x3, arg1: 0, arg2: 0, arg3: 0, arg4: 0, arg5: 0) = 0",
	      JSON_LEAD
	      "'name':'syscall_999','args':{'arg0':'0x3','arg1':'0x0','arg2':'0x0','arg3':'0x0','arg4':'0x0','arg5':'0x0'},'ret':0,'abi':'i386','generic':true}");
}

static void signals_and_exits(UNUSED void **state)
{
	const struct record_signal signal = { { sizeof(signal), RECORD_SIGNAL, 0, ORIGIN + 731000 },
					      TASK,
					      .info = { SIGTERM, [16] = 100 },
					      .cpu = 1 };
	struct record_exit exit = {
		{ sizeof(exit), RECORD_EXIT, 0, ORIGIN + 731000 }, TASK, 7 << 8, 1
	};

	check(&signal, TEXT_UNTIMED "--- SIGTERM { signo: TERM, code: USER, pid: 100, uid: 0 } ---",
	      "{'type':'signal','ts':731000," JSON_TASK
	      "'name':'SIGTERM','info':{'signo':'TERM','code':'USER','pid':100,'uid':0}}");
	check(&exit, TEXT_UNTIMED "+++ exited with 7 +++",
	      "{'type':'exit','ts':731000," JSON_TASK "'status':7}");
	exit.status = SIGSEGV | 0x80;
	check(&exit, TEXT_UNTIMED "+++ killed by SIGSEGV (core dumped) +++",
	      "{'type':'exit','ts':731000," JSON_TASK "'signal':'SIGSEGV','core':true}");
}

static void losses(UNUSED void **state)
{
	struct record_lost lost = {
		{ sizeof(lost), RECORD_LOST, 0, ORIGIN + 9 }, 1204, 2, LOSS_QUEUE
	};

	check(&lost,
	      "                        +++ lost 1204 calls +++\n"
	      "                        +++ lost 2 other events +++",
	      "{'type':'lost','ts':9,'count':1204,'reason':'queue','bound':'exact','events':2}");
	lost.events = 0;
	lost.reason = LOSS_SKIPPED;
	check(&lost,
	      "                        +++ lost up to 1204 calls (the kernel skipped hooks) +++",
	      "{'type':'lost','ts':9,'count':1204,'reason':'skipped','bound':'at_most'}");
}

static void the_time_of_day_and_colour(UNUSED void **state)
{
	renderer.time_of_day = true;
	check_line(render_text, build("close", 0, 3, 0, 0),
		   "23:00:00.000730 ( 0.008 ms): cat/4122 close(fd: 3) = 0");
	renderer.time_of_day = false;
	renderer.color = true;
	check_line(
		render_text, build("close", -EIO, 3, 0, 0),
		"\033[2m     0.731 ( 0.008 ms): \033[0mcat/4122 \033[1mclose\033[0m(fd: 3) = \033[31m-1 EIO (Input/output error)\033[0m");
}

static void a_record_that_makes_no_sense_is_passed_over(UNUSED void **state)
{
	build("close", 0, 3, 0, 0)->head.size -= 8;
	assert_null(decode_record(decoder, &built.call.head));
	build("close", 0, 3, 0, 0)->head.type = 99;
	assert_null(decode_record(decoder, &built.call.head));
	build("close", 0, 3, 0, 0)->abi = ABI_COUNT;
	assert_null(decode_record(decoder, &built.call.head));
}

#define LINE_TEST(name) cmocka_unit_test_setup_teardown(name, start_trace, end_trace)

int main(void)
{
	const struct CMUnitTest tests[] = {
		LINE_TEST(a_call_that_returns_an_fd),
		LINE_TEST(a_call_that_fails_on_unreadable_memory),
		LINE_TEST(data_that_is_whole_and_data_that_is_cut),
		LINE_TEST(a_remembered_name_never_stands_for_another),
		LINE_TEST(a_call_that_blocks),
		LINE_TEST(what_was_not_seen_is_not_made_up),
		LINE_TEST(restarts_and_unknown_errors),
		LINE_TEST(another_abi_and_an_unknown_number),
		LINE_TEST(signals_and_exits),
		LINE_TEST(losses),
		LINE_TEST(the_time_of_day_and_colour),
		LINE_TEST(a_record_that_makes_no_sense_is_passed_over),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
