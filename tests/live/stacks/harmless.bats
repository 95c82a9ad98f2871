# -k neither changes the target nor waits on it.
load ../helpers
load stacks

# leasing BODY: a program in which fd is a library with a function `call`, which makes a write.
leasing() {
	needs_compiler
	echo 'void call(long (*write)()) { write(-1, "", 0); }' >library.c
	cc -O0 -w -shared -fPIC -nostdlib -o library.so library.c
	cc -w -o leasing -x c - <<-EOF
		#define _GNU_SOURCE
		#include <fcntl.h>
		#include <sys/mman.h>
		#include <unistd.h>
		#define MAP code = mmap(0, 65536, PROT_READ | PROT_EXEC, MAP_PRIVATE, fd, 0)
		#define CALL ((void (*)())(code + 0x$(nm library.so | sed -n 's/ T call$//p')))(write)
		#define WAIT write(-2, "waiting", 7), read(0, &byte, 1)
		#define LEASE if (fcntl(fd, F_SETLEASE, F_WRLCK)) return 1
		int main(void) {
			int fd = open("library.so", O_RDONLY);
			char *code, byte;
			$1;
			return fcntl(fd, F_GETLEASE) != F_WRLCK;
		}
	EOF
	start "$AUGTRACE" --json -o trace -k -e write -- ./leasing
	eventually has trace waiting
	release
	ends_with 0 $!
}

@test "a lease on mapped code is not broken" {
	leasing 'LEASE; MAP; CALL; WAIT'
	json_has trace '(.stack.data? // .stack)[1] | .symbol == null and (.object | endswith("/library.so"))'
}

@test "a lease can be taken on code that is mapped, read or not" {
	leasing 'MAP; WAIT; LEASE'
	rm trace
	leasing 'MAP; CALL; WAIT; LEASE'
	has trace '"symbol":"call"'
}

@test "a file system can be unmounted as soon as its programs have ended" {
	local steps='mount -t tmpfs none inside; cp /bin/sleep inside; inside/sleep 0.1; umount inside'

	mkdir inside
	unshare -m "$AUGTRACE" -o trace -k -e getsid -- sh -ec "$steps"
	"$AUGTRACE" -o trace -k -e getsid -- unshare -m sh -ec "$steps"
}

@test "access times stay as they are" {
	program stripped own -g
	objcopy --only-keep-debug stripped stripped.debug
	objcopy --strip-all --add-gnu-debuglink=stripped.debug stripped
	touch -a -d @1000 stripped.debug
	stack_of -k -- ./stripped
	same "$(symbols | cut -d ' ' -f 2) $(stat -c %X stripped.debug)" "own 1000"
}

@test "a file system that does not answer costs only its own names" {
	local status=0

	mkdir deaf
	# shellcheck disable=SC2016
	unshare -m "$PROGRAMS/deaf_server" "$CHAIN" deaf timeout -s KILL 60 "$AUGTRACE" --json -o trace \
		-k -e write -- sh -c 'deaf/program plain; "$1" plain' - "$CHAIN" 2>errors || status=$?
	((status != 77)) || skip "this kernel has no FUSE"
	same $status 0
	same "$(chains | tail -n 1)" "$USUAL"
	json_has trace '(.stack.data? // .stack)[1] | .symbol == null and (.object | endswith("/deaf/program"))'
	has errors "a file system does not answer"
}
