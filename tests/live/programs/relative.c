/* Uses relative paths among the folders "one" and "two", of which the second holds "data". */
#include <fcntl.h>
#include <limits.h>
#include <sys/inotify.h>

#include "expect.h"

int main(void)
{
	char top[PATH_MAX], data[PATH_MAX + sizeof("/two/data")];
	int two = open("two", O_PATH);

	REQUIRE(getcwd(top, sizeof(top)) != NULL);
	sprintf(data, "%s/two/data", top);
	REQUIRE(!CALL(chdir, "one"));
	CALL(statfs, "absent", top);
	CALL(statfs, "/", top);
	CALL(inotify_add_watch, inotify_init1(0), "absent", IN_OPEN);
	CALL(faccessat, AT_FDCWD, "sub/../../two/absent", F_OK);
	REQUIRE(!CALL(renameat, AT_FDCWD, data, AT_FDCWD, "../two/moved"));
	REQUIRE(!CALL(symlinkat, "target", two, "link"));
	REQUIRE(!CALL(unlinkat, two, "link", 0));
	REQUIRE(!CALL(chdir, "../two"));
	REQUIRE(!CALL(unlinkat, AT_FDCWD, "moved", 0));
	return 0;
}
