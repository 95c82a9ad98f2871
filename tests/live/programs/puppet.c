/*
 * Does what its arguments say, step by step: puppet say one fork say two end join exit 3.
 * The table at the end lists the steps.
 */
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "expect.h"

#define UNUSED __attribute__((unused))
#define SOCKETCALL_CONNECT 3
#define BUSY_ROUNDS_MAX 180000

static pthread_t threads[16];
static int thread_count;

static void *perform(void *steps);

static void say(char **word)
{
	CALL(write, -1, *word, strlen(*word));
}

/* dprintf() would make calls of its own. */
static void print_line(int fd, const char *text)
{
	char line[64];
	int size = snprintf(line, sizeof(line), "%s\n", text);

	REQUIRE(write(fd, line, size) == size);
}

static void print(char **word)
{
	print_line(STDOUT_FILENO, *word);
}

static void count(char **calls)
{
	static long number;

	for (long left = strtol(*calls, NULL, 10); left > 0; left--)
		CALL(lseek, -1, ++number, SEEK_SET);
}

static void write_id(char **path)
{
	int fd = open(*path, O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
	char id[16];

	snprintf(id, sizeof(id), "%d", gettid());
	print_line(fd, id);
	close(fd);
}

static void stay_busy(char **until_path)
{
	for (int round = 0; access(*until_path, F_OK); round++) {
		REQUIRE(round < BUSY_ROUNDS_MAX);
		usleep(1000);
	}
}

/* The input ends with the test, which so leaves no puppet behind. */
static void wait_for_input(UNUSED char **none)
{
	char byte;

	if (!CALL(read, STDIN_FILENO, &byte, 1))
		exit(EXIT_FAILURE);
}

static void poll_input(UNUSED char **none)
{
	struct epoll_event event = { .events = EPOLLIN };
	int fd = epoll_create1(0);

	REQUIRE(!epoll_ctl(fd, EPOLL_CTL_ADD, STDIN_FILENO, &event));
	REQUIRE(CALL(epoll_pwait, fd, &event, 1, -1, NULL, 8) == 1);
}

static void nap(char **seconds)
{
	const long time[2] = { strtol(*seconds, NULL, 10) };

	CALL(nanosleep, time, NULL);
}

static void connect_nowhere(UNUSED char **none)
{
	const long args[] = { -1, 0, 0 };

#ifdef __i386__
	CALL(socketcall, SOCKETCALL_CONNECT, args);
#else
	CALL(connect, args[0], args[1], args[2]);
#endif
}

static void pin(UNUSED char **none)
{
	cpu_set_t here = { 0 };

	CPU_SET(sched_getcpu(), &here);
	REQUIRE(!sched_setaffinity(0, sizeof(here), &here));
}

static int signal_named(const char *name)
{
	int number = 1;

	while (strcmp(sigabbrev_np(number), name) != 0)
		REQUIRE(++number <= SIGSYS);
	return number;
}

static void print_signal(int number)
{
	print_line(STDOUT_FILENO, sigabbrev_np(number));
}

static void handle(char **name)
{
	struct sigaction action = { .sa_handler = print_signal, .sa_flags = SA_RESTART };

	sigaction(signal_named(*name), &action, NULL);
}

static void ignore(char **name)
{
	signal(signal_named(*name), SIG_IGN);
}

static void signal_self(char **name)
{
	kill(getpid(), signal_named(*name));
}

static void signal_group(char **name)
{
	kill(0, signal_named(*name));
}

static void start_thread(char **steps)
{
	REQUIRE(!pthread_create(&threads[thread_count++], NULL, perform, steps));
}

static void start_child(char **steps)
{
	if (fork())
		return;
	thread_count = 0;
	perform(steps);
	_exit(EXIT_SUCCESS);
}

static void join(UNUSED char **none)
{
	while (thread_count)
		pthread_join(threads[--thread_count], NULL);
	while (wait(NULL) > 0)
		continue;
}

static void exit_thread(char **status)
{
	CALL(exit, strtol(*status, NULL, 10));
}

static void become(char **id)
{
	REQUIRE(!setuid(strtol(*id, NULL, 10)));
}

static void execute(char **argv)
{
	REQUIRE(!execv(*argv, argv));
}

#define UP_TO_END (-1)
#define ALL_LEFT (-2)

static const struct step {
	const char *name;
	int operands;
	void (*run)(char **operands);
} known_steps[] = {
	{ "say", 1, say },
	{ "print", 1, print },
	{ "count", 1, count },
	{ "id", 1, write_id },
	{ "busy-until", 1, stay_busy },
	{ "wait", 0, wait_for_input },
	{ "epoll", 0, poll_input },
	{ "sleep", 1, nap },
	{ "connect", 0, connect_nowhere },
	{ "pin", 0, pin },
	{ "handle", 1, handle },
	{ "ignore", 1, ignore },
	{ "kill", 1, signal_self },
	{ "kill-group", 1, signal_group },
	{ "thread", UP_TO_END, start_thread },
	{ "fork", UP_TO_END, start_child },
	{ "join", 0, join },
	{ "exit", 1, exit_thread },
	{ "user", 1, become },
	{ "exec", ALL_LEFT, execute },
	{ NULL, 0, NULL },
};

/* Returns the word after the steps and their "end". */
static char **walk(char **word, int runs)
{
	static char *nothing[1];

	while (*word && strcmp(*word, "end") != 0) {
		const struct step *step = known_steps;

		while (strcmp(step->name, *word) != 0)
			REQUIRE((++step)->name != NULL);
		if (runs)
			step->run(word + 1);
		if (step->operands == ALL_LEFT)
			return nothing;
		word = step->operands == UP_TO_END ? walk(word + 1, 0) : word + 1 + step->operands;
	}
	return *word ? word + 1 : word;
}

static void *perform(void *steps)
{
	return walk(steps, 1);
}

int main(int argc, char **argv)
{
	if (argc > 1)
		perform(argv + 1);
	return 0;
}
