/* Where strace's classes of syscalls differ from ours. */
#ifndef AUGTRACE_STRACE_CLASSES_H
#define AUGTRACE_STRACE_CLASSES_H

/* Each of these calls, which end in NULL, is in the class for only one of the two. */
struct class_difference {
	const char *class;
	const char *const *syscalls;
};

/* Ends with an entry that has no class. */
extern const struct class_difference strace_class_differences[];

#endif
