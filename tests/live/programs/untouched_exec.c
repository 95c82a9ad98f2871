/* untouched_exec HOW PATH: runs PATH as `zero say hidden`, partly from untouched pages. */
#include "untouched.h"

int main(int argc, char **argv)
{
	char *arguments[] = { "zero", "say", untouched("hidden"), NULL };
	char *environment[] = { "A=1", "B=2", NULL };

	REQUIRE(argc == 3);
	if (!strcmp(argv[1], "strings"))
		CALL(execve, untouched(argv[2]), arguments, environment);
	if (!strcmp(argv[1], "vectors"))
		CALL(execve, untouched(argv[2]), untouched_copy(arguments, sizeof(arguments)),
		     untouched_copy(environment, sizeof(environment)));
	if (!strcmp(argv[1], "empty"))
		CALL(execve, argv[2], untouched_copy(&arguments[3], sizeof(char *)), environment);
	if (!strcmp(argv[1], "relative") && dup2(open(".", O_RDONLY), 9) == 9)
		CALL(execveat, 9, untouched(argv[2]), arguments, environment, 0);
	if (!strcmp(argv[1], "fd") && dup2(open(argv[2], O_RDONLY), 9) == 9)
		CALL(execveat, 9, untouched(""), arguments, environment, AT_EMPTY_PATH);
	CALL(write, -1, "failed", 6);
	return 0;
}
