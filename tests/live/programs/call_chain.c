/*
 * Makes write(-1, MODE) at the end of a known chain of calls. Each `fp_` function has a frame
 * pointer; on x86 the others have none.
 */
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define FUNCTION __attribute__((noinline))
/* After a call, so that it does not become a jump. */
#define STAY() __asm__ volatile("" ::: "memory")
#define USE(pointer) __asm__ volatile("" ::"r"(pointer) : "memory")

static char **arguments;
static volatile int levels = 200;

static FUNCTION void say(void)
{
	char byte;

	if (!strcmp(arguments[1], "exec"))
		execv(arguments[2], arguments + 2);
	if (!strcmp(arguments[1], "exit"))
		_exit(0);
	if (!strcmp(arguments[1], "block") && read(0, &byte, 1) < 0)
		abort();
	if (write(-1, arguments[1], strlen(arguments[1])) >= 0) /* line of say */
		abort();
}

static FUNCTION void middle(void)
{
	say(); /* line of middle */
	STAY();
}

static inline __attribute__((always_inline)) void inlined(void)
{
	middle(); /* line of inlined */
	STAY();
}

static FUNCTION void outer(void)
{
	inlined(); /* line of outer */
	STAY();
}

static FUNCTION void fp_inner(void)
{
	char room[3000];

	USE(__builtin_frame_address(0));
	say();
	USE(room);
}

static FUNCTION void fp_outer(void)
{
	USE(__builtin_frame_address(0));
	fp_inner();
	STAY();
}

static FUNCTION void recurse(void)
{
	if (--levels)
		recurse();
	else
		say();
	STAY();
}

/* Its pages are not touched, so most of them cannot be read. */
static FUNCTION void with_buffer(size_t size)
{
	char *buffer = __builtin_alloca(size);

	USE(buffer);
	middle();
	USE(buffer);
}

static void handler(int signal)
{
	outer();
	_exit(signal != SIGILL && signal != SIGTRAP);
}

static FUNCTION void trap(void)
{
	if (levels)
		__builtin_trap();
}

static void *in_thread(void *nothing)
{
	outer();
	return nothing;
}

static void *after_main(void *first_thread)
{
	pthread_join(*(pthread_t *)first_thread, NULL);
	usleep(300000);
	outer();
	return NULL;
}

static FUNCTION void in_child(void)
{
	if (!fork()) {
		outer();
		_exit(0);
	}
	wait(NULL);
}

#ifdef __LP64__
/* Each library's `entry` calls back. They are likely to be mapped at the same address. */
static FUNCTION void in_libraries(void)
{
	for (char **path = arguments + 2; *path; path++) {
		void *library = dlopen(*path, RTLD_NOW);
		void (*entry)(void (*)(void)) = dlsym(library, "entry");

		entry(say);
		dlclose(library);
	}
}
#endif

/* Makes more reports than a ring holds, once it is told to. */
static FUNCTION void flood(void)
{
	char byte;

	if (read(0, &byte, 1) < 0)
		abort();
	for (int i = 0; i < 20000; i++)
		munmap(mmap(NULL, 1, PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1);
	outer();
	if (write(1, "flooded\n", 8) < 0 || read(0, &byte, 1) < 0)
		abort();
	outer();
}

int main(int argc, char **argv)
{
	const char *mode = argc > 1 ? argv[1] : "";
	static pthread_t first_thread, thread;

	arguments = argv;
	first_thread = pthread_self();
	signal(SIGILL, handler);
	signal(SIGTRAP, handler);
	if (!strcmp(mode, "fp"))
		fp_outer();
	else if (!strcmp(mode, "deep"))
		recurse();
	else if (!strcmp(mode, "buffer"))
		with_buffer(strtoul(argv[2], NULL, 10));
	else if (!strcmp(mode, "signal"))
		trap();
	else if (!strcmp(mode, "fork"))
		in_child();
	else if (!strcmp(mode, "flood"))
		flood();
#ifdef __LP64__
	else if (!strcmp(mode, "dlopen"))
		in_libraries();
#endif
	else if (!strcmp(mode, "thread"))
		return pthread_create(&thread, NULL, in_thread, NULL) || pthread_join(thread, NULL);
	else if (strcmp(mode, "orphan") != 0)
		outer();
	else if (!pthread_create(&thread, NULL, after_main, &first_thread))
		pthread_exit(NULL);
	return 0;
}
