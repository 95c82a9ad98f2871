#include "base/shortage.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>

#include "base/message.h"

static atomic_int noted;

bool shortage_note(void)
{
	bool is_shortage = errno == EMFILE || errno == ENFILE || errno == ENOMEM;

	if (is_shortage)
		noted = errno;
	return is_shortage;
}

int open_at(int directory, const char *path, int flags)
{
	int fd = openat(directory, path, flags | O_CLOEXEC);

	if (fd < 0)
		shortage_note();
	return fd;
}

static const char *resource(void)
{
	return noted == ENOMEM ? "memory" : "open files";
}

static const char *remedy(void)
{
	return noted == ENOMEM ? "free some, or raise ulimit -v" : "raise ulimit -n";
}

int shortage_refuse(void)
{
	return noted ? fail("the limit on %s is too low for this trace; %s", resource(), remedy()) :
		       0;
}

int shortage_explains(void)
{
	return shortage_note() ? shortage_refuse() : 0;
}

void shortage_warn(void)
{
	if (noted)
		warn_user(
			"the limit on %s was reached, so names, frames or calls that were already blocked may be missing; %s",
			resource(), remedy());
}
