/* Calls that are slow for a known reason. `delays SCENE` plays one, and prints its other party. */
#include <fcntl.h>
#include <netinet/in.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define MILLISECOND 1000000

static void check(int succeeded, const char *what)
{
	if (succeeded)
		return;
	perror(what);
	exit(1);
}

static void ignore(int signal)
{
	(void)signal;
}

static void pause_for(long milliseconds)
{
	nanosleep(&(struct timespec){ .tv_nsec = milliseconds * MILLISECOND }, NULL);
}

/* The file names a call only once the process has left its CPU in it. */
static void wait_until_blocked(pid_t pid, long call)
{
	char path[64];
	long number = -1;

	snprintf(path, sizeof(path), "/proc/%d/syscall", pid);
	while (number != call) {
		FILE *file = fopen(path, "r");
		char text[32];

		check(file != NULL, path);
		number = -1;
		if (fgets(text, sizeof(text), file) && text[0] >= '0' && text[0] <= '9')
			number = strtol(text, NULL, 10);
		fclose(file);
		pause_for(1);
	}
}

static pid_t start_other(const char *name)
{
	pid_t child = fork();

	check(child >= 0, "fork");
	if (child) {
		dprintf(STDOUT_FILENO, "%d\n", child);
	} else {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		prctl(PR_SET_NAME, name);
	}
	return child;
}

/* A read of 77 bytes, which a process with that name ends after 200 ms. */
static void read_late(int from, int to, const char *name)
{
	char data[77];

	if (!start_other(name)) {
		wait_until_blocked(getppid(), SYS_read);
		pause_for(200);
		_exit(write(to, "x", 1) != 1);
	}
	check(read(from, data, sizeof(data)) == 1, "read");
	wait(NULL);
}

static void play_pipe(const char *name)
{
	int ends[2];

	check(!pipe(ends), "pipe");
	read_late(ends[0], ends[1], name);
}

static void play_loopback(void)
{
	struct sockaddr_in address = { AF_INET, 0, { htonl(INADDR_LOOPBACK) }, { 0 } };
	int fd = socket(AF_INET, SOCK_DGRAM, 0);
	socklen_t size = sizeof(address);

	check(!bind(fd, (void *)&address, size) && !getsockname(fd, (void *)&address, &size) &&
		      !connect(fd, (void *)&address, size),
	      "loopback");
	read_late(fd, fd, "sender");
}

static long long cpu_time(void)
{
	struct timespec used;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
	return used.tv_sec * 1000LL * MILLISECOND + used.tv_nsec;
}

static void become_real_time(int priority)
{
	check(!sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ priority }), "SCHED_FIFO");
}

/* Returns 0 in a child that shares the caller's one CPU, and takes it whenever it wants. */
static pid_t start_hog(void)
{
	cpu_set_t one;
	pid_t hog;

	CPU_ZERO(&one);
	CPU_SET(sched_getcpu(), &one);
	check(!sched_setaffinity(0, sizeof(one), &one), "sched_setaffinity");
	hog = start_other("hog");
	if (!hog)
		become_real_time(2);
	return hog;
}

static void spin_for(long milliseconds)
{
	for (long long end = cpu_time() + milliseconds * MILLISECOND; cpu_time() < end;)
		continue;
}

/* The hog ends a read, and then keeps the CPU for 60 ms. */
static void play_starved(void)
{
	char data[77];
	int ends[2];

	check(!pipe(ends), "pipe");
	/* Newer kernels give an ordinary task a turn now and then, even against the hog. */
	become_real_time(1);
	if (!start_hog()) {
		wait_until_blocked(getppid(), SYS_read);
		check(write(ends[1], "x", 1) == 1, "write");
		spin_for(60);
		_exit(0);
	}
	check(read(ends[0], data, sizeof(data)) == 1, "read");
	wait(NULL);
}

/* A getrandom only computes. The hog takes 60 ms out of its middle, and then ends it. */
static void play_preempted(void)
{
	const size_t size = 1 << 30;
	volatile long *data = mmap(NULL, size, PROT_READ | PROT_WRITE,
				   MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	long long before;

	check(data != MAP_FAILED, "mmap");
	signal(SIGUSR1, ignore);
	if (!start_hog()) {
		while (!data[0])
			pause_for(1);
		spin_for(60);
		_exit(kill(getppid(), SIGUSR1));
	}
	before = cpu_time();
	syscall(SYS_getrandom, data, size, 0);
	dprintf(STDOUT_FILENO, "%lld\n", cpu_time() - before);
	wait(NULL);
}

/* One call that wants three bytes, which come after 1, 400 and 1 ms. */
static void play_trickle(void)
{
	static const char *const names[] = { "first", "second", "third" };
	char data[3];
	int ends[2];

	check(!socketpair(AF_UNIX, SOCK_STREAM, 0, ends), "socketpair");
	if (!start_other("sender")) {
		for (int i = 0; i < 3; i++) {
			prctl(PR_SET_NAME, names[i]);
			wait_until_blocked(getppid(), SYS_recvfrom);
			pause_for(i == 1 ? 400 : 1);
			check(write(ends[1], "x", 1) == 1, "write");
		}
		_exit(0);
	}
	check(syscall(SYS_recvfrom, ends[0], data, sizeof(data), MSG_WAITALL, NULL, NULL) == 3,
	      "recvfrom");
	wait(NULL);
}

/* Several times, since a disk can be done before anyone waits for it. */
static void play_disk(const char *folder)
{
	static char data[1 << 18] __attribute__((aligned(4096)));
	int fd = open(folder, O_RDWR | O_TMPFILE, 0600);

	for (int i = 0; i < 3; i++)
		check(write(fd, data, sizeof(data)) > 0 && !fsync(fd), folder);
	check(!fcntl(fd, F_SETFL, O_DIRECT), "O_DIRECT");
	for (int i = 0; i < 5; i++)
		check(pread(fd, data, sizeof(data), 0) > 0, "pread");
}

static pthread_mutex_t locks[2] = { PTHREAD_MUTEX_INITIALIZER, PTHREAD_MUTEX_INITIALIZER };
static pthread_barrier_t both_hold_one;

static void *take_both_locks(void *first)
{
	pthread_mutex_lock(first);
	pthread_barrier_wait(&both_hold_one);
	dprintf(STDOUT_FILENO, "%d %p\n", gettid(), (void *)&locks[first == locks]);
	pthread_mutex_lock(&locks[first == locks]);
	return NULL;
}

static void play_deadlock(void)
{
	pthread_t other;

	pthread_barrier_init(&both_hold_one, NULL, 2);
	pthread_create(&other, NULL, take_both_locks, &locks[1]);
	take_both_locks(&locks[0]);
}

static void play_spin(void)
{
	setpriority(PRIO_PROCESS, 0, 19);
	dprintf(STDOUT_FILENO, "%d\n", getpid());
	for (;;)
		continue;
}

int main(int argc, char **argv)
{
	const char *scene = argc > 1 ? argv[1] : "";

	if (!strcmp(scene, "pipe"))
		play_pipe(argc > 2 ? argv[2] : "postman");
	else if (!strcmp(scene, "loopback"))
		play_loopback();
	else if (!strcmp(scene, "timer"))
		pause_for(200);
	else if (!strcmp(scene, "starved"))
		play_starved();
	else if (!strcmp(scene, "preempted"))
		play_preempted();
	else if (!strcmp(scene, "trickle"))
		play_trickle();
	else if (!strcmp(scene, "disk") && argc > 2)
		play_disk(argv[2]);
	else if (!strcmp(scene, "deadlock"))
		play_deadlock();
	else if (!strcmp(scene, "spin"))
		play_spin();
	else
		return 2;
	return 0;
}
