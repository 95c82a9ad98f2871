/*
 * floor OBJECT COMMAND [ARG...]
 *
 * Runs the command under the hooks of floor.bpf.c or empty.bpf.c. tracefs must be mounted.
 */
#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <err.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define FAILED 125

int main(int argc, char **argv)
{
	LIBBPF_OPTS(bpf_test_run_opts, run);
	struct bpf_program *program;
	struct bpf_object *object;
	int status;

	if (argc < 3)
		errx(FAILED, "usage: floor OBJECT COMMAND [ARG...]");
	object = bpf_object__open(argv[1]);
	if (!object || bpf_object__load(object))
		err(FAILED, "cannot load %s", argv[1]);
	bpf_object__for_each_program(program, object) {
		if (strcmp(bpf_program__name(program), "adopt") != 0 ?
			    !bpf_program__attach(program) :
			    bpf_prog_test_run_opts(bpf_program__fd(program), &run))
			err(FAILED, "cannot start %s", bpf_program__name(program));
	}
	if (!fork()) {
		execvp(argv[2], argv + 2);
		err(FAILED, "cannot run %s", argv[2]);
	}
	if (wait(&status) < 0)
		err(FAILED, "cannot run %s", argv[2]);
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
