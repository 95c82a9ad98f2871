/*
 * tangles SCENE COMMAND...: sets up waits, and runs the command with the id of the first waiter
 * after it. It is to be the first process of a pid namespace, whose end then clears up.
 */
#include <arpa/inet.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "expect.h"

static pthread_mutex_t mutexes[2];
static pthread_barrier_t barrier;

static void name(const char *comm)
{
	prctl(PR_SET_NAME, comm);
}

/* Returns true in the child. */
static int spawn(const char *comm)
{
	pid_t child = fork();

	if (!child)
		name(comm);
	return !child;
}

static void idle(void)
{
	for (;;)
		pause();
}

static void *cross(void *argument)
{
	long own = (long)argument;

	name(own ? "right" : "left");
	pthread_mutex_lock(&mutexes[own]);
	pthread_barrier_wait(&barrier);
	pthread_mutex_lock(&mutexes[!own]);
	return NULL;
}

static void cross_with(int protocol, int robustness)
{
	pthread_mutexattr_t attributes;
	pthread_t threads[2];

	pthread_mutexattr_init(&attributes);
	pthread_mutexattr_setrobust(&attributes, robustness);
	pthread_barrier_init(&barrier, NULL, 2);
	pthread_mutex_init(&mutexes[0], &attributes);
	/* The kernel would see a circle of two PI futexes itself. */
	pthread_mutexattr_setprotocol(&attributes, protocol);
	pthread_mutex_init(&mutexes[1], &attributes);
	for (long i = 0; i < 2; i++)
		pthread_create(&threads[i], NULL, cross, (void *)i);
	pthread_join(*threads, NULL);
}

static void mutex(void)
{
	cross_with(PTHREAD_PRIO_NONE, PTHREAD_MUTEX_STALLED);
}

static void robust(void)
{
	cross_with(PTHREAD_PRIO_NONE, PTHREAD_MUTEX_ROBUST);
}

static void inheriting(void)
{
	cross_with(PTHREAD_PRIO_INHERIT, PTHREAD_MUTEX_STALLED);
}

static void contained(void)
{
	REQUIRE(!unshare(CLONE_NEWPID));
	if (spawn("inner"))
		mutex();
	wait(NULL);
}

static void timed(void)
{
	pthread_mutex_lock(mutexes);
	pthread_mutex_timedlock(mutexes, &(struct timespec){ .tv_sec = 0x7fffffff });
}

/* The owner's place has a thread's id, and the rest is no mutex. */
static void lookalike(void)
{
	int words[] = { 2, 0, gettid(), 0, 0 };

	CALL(futex, words, FUTEX_WAIT_PRIVATE, 2);
}

static void locks(void)
{
	int ready[2], first = open("first", O_RDWR | O_CREAT, 0644);

	REQUIRE(!pipe(ready) && !flock(first, LOCK_EX));
	if (spawn("other")) {
		close(first);
		REQUIRE(!flock(open("second", O_RDWR | O_CREAT, 0644), LOCK_EX) &&
			!close(ready[1]));
		flock(open("first", O_RDWR), LOCK_SH);
	}
	REQUIRE(!close(ready[1]) && !read(*ready, &first, 1));
	flock(open("second", O_RDWR), LOCK_EX);
}

/* The child fills a pipe that its parent would read only after the child's end. */
static void full_pipe(void)
{
	static const char bytes[1 << 20];
	int ends[2];

	REQUIRE(!pipe(ends));
	if (spawn("writer"))
		_exit(close(*ends) || write(ends[1], bytes, sizeof(bytes)));
	close(ends[1]);
	wait(NULL);
}

static void one_child(void)
{
	pid_t awaited;

	if (spawn("ignored"))
		idle();
	if (!(awaited = fork())) {
		name("awaited");
		idle();
	}
	waitpid(awaited, NULL, 0);
}

static void *idle_thread(void *unused)
{
	idle();
	return unused;
}

static void read_each_other(int ends[2], int has_helper)
{
	int is_peer = spawn("peer");
	pthread_t thread;

	if (is_peer && has_helper)
		pthread_create(&thread, NULL, idle_thread, NULL);
	close(ends[!is_peer]);
	REQUIRE(read(ends[is_peer], ends, 1) > 0);
}

static void unix_pair(void)
{
	int ends[2];

	REQUIRE(!socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
	read_each_other(ends, 0);
}

/* The peer's second thread could still write. */
static void loopback(void)
{
	struct sockaddr_in address = { AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
	int server = socket(AF_INET, SOCK_STREAM, 0),
	    ends[] = { socket(AF_INET, SOCK_STREAM, 0), 0 };
	socklen_t size = sizeof(address);

	REQUIRE(!bind(server, (void *)&address, size) && !listen(server, 1) &&
		!getsockname(server, (void *)&address, &size) &&
		!connect(*ends, (void *)&address, size));
	ends[1] = accept(server, NULL, NULL);
	read_each_other(ends, 1);
}

/* Returns 0 while any other thread is awake. */
static long count_sleeps(void)
{
	long total = 0;
	glob_t files;

	REQUIRE(!glob("/proc/[0-9]*/task/*/status", 0, NULL, &files));
	for (size_t i = 0; i < files.gl_pathc && total >= 0; i++) {
		int fd = open(files.gl_pathv[i], O_RDONLY);
		char text[8192] = "", *count;

		REQUIRE(read(fd, text, sizeof(text) - 1) > 0 && !close(fd));
		count = strstr(text, "\nvoluntary_ctxt_switches:");
		if (strncmp(files.gl_pathv[i], "/proc/1/", 8) != 0)
			total = strstr(text, "State:\tS") && count ?
					total + strtol(strchr(count, ':') + 1, NULL, 10) :
					-1;
	}
	globfree(&files);
	return total > 0 ? total : 0;
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*play)(void);
	} scenes[] = {
#define SCENE(name) { #name, name }
		SCENE(mutex),	  SCENE(robust),    SCENE(inheriting), SCENE(contained),
		SCENE(timed),	  SCENE(lookalike), SCENE(locks),      SCENE(full_pipe),
		SCENE(one_child), SCENE(unix_pair), SCENE(loopback),
	};
	size_t found = 0;
	int status;

	REQUIRE(argc > 2 && getpid() == 1);
	while (strcmp(scenes[found].name, argv[1]) != 0)
		REQUIRE(++found < sizeof(scenes) / sizeof(*scenes));
	if (spawn("main")) {
		scenes[found].play();
		_exit(EXIT_FAILURE);
	}
	for (long before = 0, now; !(now = count_sleeps()) || now != before; before = now)
		usleep(20000);
	memmove(argv, argv + 2, (argc - 2) * sizeof(*argv));
	argv[argc - 2] = "2";
	argv[argc - 1] = NULL;
	if (!fork())
		_exit(execv(*argv, argv));
	return wait(&status) < 0 || status;
}
