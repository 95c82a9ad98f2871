/* Allocation that cannot fail: without memory augtrace says so and exits. */
#ifndef AUGTRACE_BASE_MEMORY_H
#define AUGTRACE_BASE_MEMORY_H

#include <stddef.h>

/* For what a library has allocated. */
__attribute__((noreturn)) void out_of_memory(void);
void *must_exist(void *memory);
__attribute__((returns_nonnull)) void *must_calloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *must_reallocarray(void *old, size_t count, size_t size);
/* Returns the array, moved if need be, with room for one element more than `count`. */
__attribute__((returns_nonnull)) void *must_grow(void *array, size_t count, size_t *capacity,
						 size_t size);
__attribute__((returns_nonnull)) char *must_strdup(const char *text);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *must_format(const char *format, ...);

#endif
