/* The kernel's own filesystems, whether or not they are mounted. */
#ifndef AUGTRACE_BASE_KERNEL_FILES_H
#define AUGTRACE_BASE_KERNEL_FILES_H

#include <stdbool.h>

/* Returns an fd for the root of a mount that is in no namespace and ends with it, or -1 and errno.
 */
int mount_privately(const char *filesystem);

/* The whole of a text file, to be freed; or NULL and errno. */
__attribute__((format(printf, 2, 3))) char *read_text_at(int directory, const char *path_format,
							 ...);

/* The same from a private mount of the filesystem. */
char *read_privately(const char *filesystem, const char *path);

bool kernel_is_at_least(unsigned int major, unsigned int minor);

/* Ask before doing what it forbids, for the kernel logs each attempt. */
enum lockdown { LOCKDOWN_NONE, LOCKDOWN_INTEGRITY, LOCKDOWN_CONFIDENTIALITY };
enum lockdown kernel_lockdown(void);

#endif
