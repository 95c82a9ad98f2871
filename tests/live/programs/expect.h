/*
 * For programs that make raw calls and say what their trace must show:
 *
 *	CALL(mkdir, "a", 0700);
 *	expect("mkdir(pathname: \"a\", mode: 0700) = 0");
 *
 * expect() speaks of the thread's last syscall, whatever came before it. In its text, <*> stands
 * for anything. check_program in ../helpers.bash compares the two.
 */
#ifndef AUGTRACE_TESTS_EXPECT_H
#define AUGTRACE_TESTS_EXPECT_H

#include <errno.h>
#include <link.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Closing this fd marks the line before it in the trace. */
#define EXPECT_MARK (-4242)

static __thread long last_result;
static __thread int last_errno;

static inline int touch_constants(struct dl_phdr_info *program, size_t size, void *unused)
{
	(void)size, (void)unused;
	for (int i = 0; i < program->dlpi_phnum; i++) {
		const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
		const volatile char *bytes = (const char *)(program->dlpi_addr + segment->p_vaddr);

		if (segment->p_type != PT_LOAD || segment->p_flags & PF_W)
			continue;
		for (size_t at = 0; at < segment->p_filesz; at += 4096)
			(void)bytes[at];
		(void)bytes[segment->p_filesz - 1];
	}
	return 1;
}

/* A literal that a failing call never reads could be on a page that no tracer can copy from. */
__attribute__((constructor)) static void page_in_literals(void)
{
	dl_iterate_phdr(touch_constants, NULL);
}

static inline long raw_call(long number, const long args[6])
{
	last_result = syscall(number, args[0], args[1], args[2], args[3], args[4], args[5]);
	last_errno = last_result == -1 ? errno : 0;
	return last_result;
}

/* clang-format off */
#define AS_LONGS(number, a, b, c, d, e, f, ...) \
	raw_call(number, (const long[]){ (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f) })
/* CALL(getpid), CALL(close, fd); and by number for calls that libc's headers are too old for. */
#define CALL(...) CALL_NUMBER(__NR_##__VA_ARGS__)
#define CALL_NUMBER(...) AS_LONGS(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
/* clang-format on */

/* The last CALL()'s result as a line shows it, for results that differ between kernels. */
static inline const char *result(void)
{
	static __thread char text[128];

	if (last_errno)
		snprintf(text, sizeof(text), "-1 %s (%s)", strerrorname_np(last_errno),
			 strerrordesc_np(last_errno));
	else
		snprintf(text, sizeof(text), "%ld", last_result);
	return text;
}

__attribute__((format(printf, 1, 2))) static inline void expect(const char *format, ...)
{
	va_list arguments;

	syscall(__NR_close, EXPECT_MARK);
	va_start(arguments, format);
	vprintf(format, arguments);
	va_end(arguments);
	putchar('\n');
	fflush(stdout);
}

/* For set-up that has to work. */
#define REQUIRE(condition) require(condition, #condition, __LINE__)

static inline void require(int holds, const char *condition, int line)
{
	if (holds)
		return;
	fprintf(stderr, "line %d: %s does not hold: %m\n", line, condition);
	exit(EXIT_FAILURE);
}

#endif
