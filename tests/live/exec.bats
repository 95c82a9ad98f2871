load helpers
bats_require_minimum_version 1.5.0

# argv_is_whole ARGUMENT...
argv_is_whole() {
	"$AUGTRACE" --json -o trace -e execve -- "$PUPPET" end "$@"
	jq -r 'select(.name == "execve").args.argv[2:][]' trace >got
	printf '%s\n' "$@" | cmp - got
}

@test "the first line is the command's own execve" {
	env -i A=1 B=2 "$AUGTRACE" -o trace -- /bin/echo one "two words" "" >out
	same "$(cat out)" "one two words "
	same "$(bare trace | head -n 1)" \
		'execve(filename: "/bin/echo", argv: ["/bin/echo", "one", "two words", ""], envp: 2 vars) = 0'
	head -n 1 trace | grep -E '^     0\.000 \([ .0-9]+ ms\): echo/[0-9]+ '
}

@test "an execve that fails shows its arguments, and the thread keeps its name" {
	run -127 "$AUGTRACE" -o trace -- env ./absent x
	grep -E ' env/[0-9]+ execve\(filename: "./absent", argv: \["./absent", "x"\], envp: [0-9]+ vars\) = -1 ENOENT' trace
	tail -n 1 trace | grep -E ' env/[0-9]+ \+\+\+ exited with 127'
}

@test "thousands of execs from a second thread get a line each, and lose no slot" {
	start "$AUGTRACE" -o trace -- "$PROGRAMS/thread_exec" 2000 "$PUPPET" id leader wait say last
	tracer=$!
	leader=$(id_in leader)
	# shellcheck disable=SC2046
	same "$("$PROGRAMS/bpf_objects" slots $(bpf_ids $tracer map))" 1
	release
	ends_with 0 $tracer
	same "$(grep -c ' execve(.*) = ' trace)" 2001
	same "$(grep -c "/$leader .*execve(.* = 0$" trace)" 2001
	same "$(grep -c "/$leader +++ superseded by execve +++" trace)" 2000
	has trace "puppet/$leader write(fd: -1, buf: \"last\""
	same "$(grep -c '+++ exited' trace)" 1
}

@test "thousands of arguments show whole" {
	# shellcheck disable=SC2046
	argv_is_whole $(seq 4000)
}

@test "arguments of 100 KB show whole" {
	long=$(seq -s , 20000)
	argv_is_whole "$long" between "x$long"
}

@test "an argv past the limit is marked as cut" {
	for count in 5000 20000; do
		# shellcheck disable=SC2046
		"$AUGTRACE" -o trace -e execve -- "$PUPPET" end $(seq $count)
		has trace '"4093", "4094", ...], envp: '
	done
}

@test "every descendant of a shell has its strings from its first call" {
	echo text >file
	"$AUGTRACE" -o trace -- sh -c "/bin/cat file | /bin/cat - file & sh -c '$PUPPET say deep; :'; wait" >out
	has trace 'execve(filename: "/bin/cat", argv: ["/bin/cat", "file"], '
	has trace 'execve(filename: "/bin/cat", argv: ["/bin/cat", "-", "file"], '
	same "$(grep -c "openat(dfd: CWD<$PWD>, filename: \"file\", .*<$PWD/file>$" trace)" 2
	same "$(said trace)" deep
	lacks trace 'filename: 0x'
}

@test "so has every job of a parallel make" {
	command -v make || skip "make is not installed"
	printf 'all: %s\n%%.job:\n\t@%s say $*\n' "$(seq -s ' ' -f %g.job 20)" "$PUPPET" >Makefile
	MAKEFLAGS='' "$AUGTRACE" -o trace -- make -j2
	same "$(grep -cF "argv: [\"$PUPPET\", \"say\", \"" trace)" 20
	same "$(said trace | xargs -n 1 | sort -n)" "$(seq 20)"
	lacks trace 'filename: 0x'
}
