#include "base/kernel_files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/mount.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/shortage.h"

/* glibc wraps these calls only from 2.36 on. */
int mount_privately(const char *filesystem)
{
	int context = (int)syscall(SYS_fsopen, filesystem, FSOPEN_CLOEXEC), root = -1;

	if (context < 0)
		return -1;
	if (!syscall(SYS_fsconfig, context, FSCONFIG_CMD_CREATE, NULL, NULL, 0))
		root = (int)syscall(SYS_fsmount, context, FSMOUNT_CLOEXEC, 0);
	close(context);
	return root;
}

char *read_text_at(int directory, const char *path_format, ...)
{
	char path[PATH_MAX], *text = NULL;
	va_list arguments;
	size_t size = 0;
	FILE *file;

	va_start(arguments, path_format);
	vsnprintf(path, sizeof(path), path_format, arguments);
	va_end(arguments);
	int fd = open_at(directory, path, O_RDONLY);

	if (fd < 0)
		return NULL;
	file = must_exist(fdopen(fd, "r"));
	/* exit() waits for the lock of every stream, and this read may never end. */
	__fsetlocking(file, FSETLOCKING_BYCALLER);
	errno = 0;
	if (getdelim(&text, &size, '\0', file) < 0) {
		shortage_note();
		free(text);
		text = NULL;
	}
	fclose(file);
	return text;
}

char *read_privately(const char *filesystem, const char *path)
{
	int root = mount_privately(filesystem);
	char *text = root < 0 ? NULL : read_text_at(root, "%s", path);

	if (root >= 0)
		close(root);
	return text;
}

bool kernel_is_at_least(unsigned int major, unsigned int minor)
{
	struct utsname system;
	unsigned long found;
	char *rest;

	uname(&system);
	found = strtoul(system.release, &rest, 10);
	return found > major || (found == major && strtoul(rest + !!*rest, NULL, 10) >= minor);
}

enum lockdown kernel_lockdown(void)
{
	/* It stays open: an unmount waits for every CPU, which took 14 ms of a start. */
	static int securityfs = -1;
	char *modes = read_text_at(AT_FDCWD, "/sys/kernel/security/lockdown");
	enum lockdown mode = LOCKDOWN_NONE;

	if (!modes && (securityfs >= 0 || (securityfs = mount_privately("securityfs")) >= 0))
		modes = read_text_at(securityfs, "lockdown");
	if (modes && !strstr(modes, "[none]"))
		mode = strstr(modes, "[integrity]") ? LOCKDOWN_INTEGRITY : LOCKDOWN_CONFIDENTIALITY;
	free(modes);
	return mode;
}
