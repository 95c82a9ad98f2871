/* The chunk of an empty string must not reach over the memory that follows it. */
#include <fcntl.h>

#include "expect.h"

int main(void)
{
	char names[] = "\0second";

	CALL(renameat2, AT_FDCWD, names, AT_FDCWD, names + 1, 0);
	expect("renameat2(olddfd: CWD<<*>>, oldname: \"\", newdfd: CWD<<*>>, newname: \"second\", <*>) = %s",
	       result());
	CALL(openat, AT_FDCWD, names, O_RDONLY);
	expect("openat(dfd: CWD<<*>>, filename: \"\", flags: RDONLY) = %s", result());
	return 0;
}
