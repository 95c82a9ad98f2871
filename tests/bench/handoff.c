/* handoff ROUNDS: two processes wake each other through a pair of pipes. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	long rounds = argc == 2 ? strtol(argv[1], NULL, 10) : 0;
	int to[2], fro[2];
	char byte = 0;
	pid_t child;

	if (rounds < 1) {
		fprintf(stderr, "usage: handoff ROUNDS\n");
		return 2;
	}
	if (pipe(to) || pipe(fro) || (child = fork()) < 0) {
		perror("handoff");
		return 1;
	}
	if (!child) {
		close(to[1]);
		while (read(to[0], &byte, 1) == 1 && write(fro[1], &byte, 1) == 1)
			continue;
		return 0;
	}
	close(fro[1]);
	while (rounds && write(to[1], &byte, 1) == 1 && read(fro[0], &byte, 1) == 1)
		rounds--;
	close(to[1]);
	wait(NULL);
	return rounds != 0;
}
