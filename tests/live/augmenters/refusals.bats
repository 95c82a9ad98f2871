load ../helpers
load augmenters

HARMLESS='AUGMENT_ENTER(close) { return AUGMENT_KEEP; }'

@test "a compile error shows clang's message" {
	write_augmenter broken 'AUGMENT_ENTER(close) { return undeclared; }'
	refused_at_length broken.c "augtrace: cannot compile 'broken.c'"
	grep -E "^broken.c:2:[0-9]+: error: .*'undeclared'" said
}

@test "a verifier's refusal shows the source line and the reason" {
	local unchecked

	for unchecked in 'AUGMENT_STRUCT(first, time)' 'AUGMENT_STRING(first, time)' time \
		'AUGMENT_MAP_GET(counts, &call->pid)'; do
		write_augmenter unchecked "AUGMENT_MAP(counts, int, int, 1);
		AUGMENT_ENTER(nanosleep, long *time)
		{
			__auto_type seconds = $unchecked;

			return *seconds > 5;
		}"
		refused_at_length unchecked.c "verifier refused 'unchecked.c'"
		grep -E '^  source: +return \*seconds > 5;' said
		grep -E '^  verifier: +.*invalid mem access' said
		if [[ $unchecked == time ]]; then
			has said "cannot be read directly"
		else
			has said "may be NULL"
		fi
		same "$(grep -c '^  hint:' said)" 1
		(($(wc -l <said) <= 7))
	done
}

@test "a missing clang" {
	write_augmenter fine "$HARMLESS"
	CLANG=/nonexistent refused fine.c "cannot run '/nonexistent'"
	run env -u CLANG PATH=/nonexistent "$AUGTRACE" -e fine.c /bin/true
	[[ $status == 125 && $output == *'; install clang'* && ${#lines[@]} == 1 ]]
}

@test "an unknown syscall" {
	write_augmenter typo 'AUGMENT_ENTER(opnat) { return AUGMENT_KEEP; }'
	refused typo.c "unknown syscall 'opnat'; did you mean 'openat'?"
	write_augmenter libc 'AUGMENT_ENTER(pread) { return AUGMENT_KEEP; }'
	refused libc.c "did you mean 'pread64'?"
}

@test "a name without its .c" {
	refused etcsnoop "write 'etcsnoop.c'"
	write_augmenter fine "$HARMLESS"
	refused ./fine "write './fine.c'"
	mv fine.c fine.txt
	refused "$PWD/fine.txt" "ends in .c or .o"
}

@test "a function of the C library" {
	write_augmenter calls '#include <string.h>
	AUGMENT_ENTER(chdir, const char *path)
	{
		const char *copy = AUGMENT_STRING(filename, path);

		return copy && strstr(copy, "tmp");
	}'
	refused calls.c "uses 'strstr', which it does not define"
}

@test "slips that would give wrong lines do not compile" {
	write_augmenter slips 'AUGMENT_ENTER(chdir, const char *path) { AUGMENT_STRING(filename, path); }
	AUGMENT_ENTER(rmdir, char *path) { char start[4]; return AUGMENT_READ(start, path); }
	AUGMENT_ENTER(mkdir, char *path) { char all[32], *to = all; return AUGMENT_READ_STRING(to, path); }
	AUGMENT_ENTER(close, int fd) { AUGMENT_VALUE(kind, fd ? "other" : "input"); return 0; }'
	refused_at_length slips.c "cannot compile"
	grep '^slips.c:2:.*error: .*does not return a value' said
	grep '^slips.c:3:.*error: .*put & before the array' said
	grep '^slips.c:4:.*error: .*give the array itself' said
	grep '^slips.c:5:.*error: .*would show an address' said
}

@test "a signal that comes before the verifier is done ends augtrace, and starts nothing" {
	write_augmenter fine "$HARMLESS"
	# shellcheck disable=SC2016
	printf '#!/bin/sh\nkill -TERM $PPID\nexec %s "$@"\n' "${CLANG:-clang}" >interrupting
	chmod +x interrupting
	CLANG=./interrupting run "$AUGTRACE" -e fine.c,execve /bin/touch started
	same "$status $output" "143 "
	[[ ! -e started ]]
}

@test "another version of the header" {
	mkdir augtrace
	sed 's/define AUGTRACE_HEADER_VERSION .*/define AUGTRACE_HEADER_VERSION 99/' \
		"$ROOT/include/augtrace/augmenter.h" >augtrace/augmenter.h
	write_augmenter future "$HARMLESS"
	INCLUDE=. build_object future
	refused future.o "built with version 99 of augmenter.h"
}

@test "files that are no augmenters" {
	: >empty.o
	refused empty.o "'empty.o' is not a BPF object"
	cp /bin/true native.o
	refused native.o "'native.o' is not a BPF object"
	mkfifo pipe.o
	refused pipe.o "not a regular file"
	refused etcsnop.c "did you mean 'etcsnoop.c'?"
	refused ./etcsnoop.c "No such file"

	write_augmenter fine "$HARMLESS"
	build_object fine
	head -c 1000 fine.o >short.o
	refused short.o "'short.o'"
	build_object fine -g0
	refused fine.o "-g"

	echo 'int number = 1;' >other.c
	refused other.c "must #include <augtrace/augmenter.h>"
	write_augmenter idle ''
	refused idle.c "augments no syscall"
	write_augmenter bare '__attribute__((section("tracepoint/syscalls/sys_enter_close"))) int mine(void) { return 0; }'
	refused bare.c "has the program 'mine'"
}

@test "a file that another user could swap" {
	write_augmenter fine "$HARMLESS"
	mkdir -m 777 open
	mkdir -m 1777 sticky
	cp fine.c open
	cp fine.c sticky
	ln -s open/fine.c link.c
	refused open/fine.c "any user could change or replace"
	refused link.c "any user could change or replace"
	"$AUGTRACE" -o trace -e sticky/fine.c true
	chown 54321 sticky/fine.c
	refused sticky/fine.c "any user could change or replace"
	SUDO_UID=54321 "$AUGTRACE" -o trace -e sticky/fine.c true
	chmod o+w fine.c
	refused fine.c "any user could change or replace"
}
