/*
 * For LD_PRELOAD. Allocation number $FAILING_ALLOCATION fails, and the file "failed" is made, so
 * that a test can tell when the number has passed the last one.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *old, size_t size) __asm__("__libc_realloc");

static atomic_long until_failure;

__attribute__((constructor)) static void start_counting(void)
{
	until_failure = strtol(getenv("FAILING_ALLOCATION") ?: "0", NULL, 10);
}

static bool fails(void)
{
	if (--until_failure)
		return false;
	close(creat("failed", 0644));
	errno = ENOMEM;
	return true;
}

void *malloc(size_t size)
{
	return fails() ? NULL : libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size)
{
	return fails() ? NULL : libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
	return fails() ? NULL : libc_realloc(ptr, size);
}
