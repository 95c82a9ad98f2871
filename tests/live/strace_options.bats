# What strace's options do, apart from the text.

load helpers
bats_require_minimum_version 1.5.0

as_strace() {
	"$AUGTRACE" --strace "$@"
}

# The words of the `say` steps in a trace of strace's.
words_in() {
	sed -En 's/.*write\(-1, "([^"]*)".*/\1/p' "$1" | xargs
}

@test "under a name that ends in strace, only one thread is traced without -f" {
	steps=(say first thread say thread end join fork say child end join say last)
	ln -s "$AUGTRACE" my-strace
	./my-strace -o trace "$PUPPET" "${steps[@]}"
	same "$(words_in trace)" 'first last'
	./my-strace -fo trace "$PUPPET" "${steps[@]}"
	same "$(words_in trace)" 'first thread child last'
}

@test "a line that only strace accepts is traced as strace's, with one line that says so" {
	"$AUGTRACE" -f -tt -s 3 -e trace=desc -o trace "$PUPPET" say abcdef 2>said
	same "$(grep -c "strace's options" said) $(wc -l <said)" '1 1'
	has trace 'write(-1, "abc"..., 6)'
}

@test "the exit statuses are strace's" {
	run -125 as_strace -o trace "$PUPPET" exit 125
	# Only this message of a shell tells death by a signal from an exit with 143.
	LC_ALL=C run -143 bash -c '"$@"; exit' - "$AUGTRACE" --strace -o trace "$PUPPET" kill TERM
	[[ $output == *Terminated* ]]
	run -1 as_strace no-such-command
	run -1 as_strace -o no/folder "$PUPPET"
	run -1 as_strace -p 4194303
	run -1 as_strace -o trace /etc/passwd
	has trace 'EACCES'
}

@test "-E, -u and --argv0 prepare the command" {
	# shellcheck disable=SC2016 # for the traced shell
	GONE=1 HOME=/ours run -0 as_strace -o trace -E A=1 -E GONE -E A=2 -E PATH=/none -u nobody \
		--argv0 named sh -c 'echo $0 $A ${GONE-unset} $HOME $(/usr/bin/id -un)'
	same "$output" 'named 2 unset /ours nobody'
	run -0 as_strace -o trace -u 12:34 sh -c 'id -u; id -G'
	same "${lines[*]}" '12 34'
}

@test "-p takes threads and a command, skips what is missing, and ends by the interrupt" {
	start "$PUPPET" id pid thread id tid wait say other end wait say first join id over sleep 180000
	id_in tid
	start env --default-signal "$AUGTRACE" --strace -I2 -o trace -p "4194303 $(id_in pid)" \
		"$PUPPET" say command id ran 2>said
	tracer=$!
	id_in ran
	eventually has trace command
	release && release
	id_in over
	kill -INT $tracer
	ends_with 130 $tracer
	same "$(words_in trace)" 'command first'
	same "$(cut -d ' ' -f 2- said | xargs)" \
		"attach: 4194303: No such process Process $(<pid) attached Process $(<pid) detached"
}

@test "an interrupt goes on to the command, unless the trace goes to a file" {
	start "$AUGTRACE" --strace -o trace "$PUPPET" id pid wait exit 3
	id_in pid
	kill -TERM $!
	release
	ends_with 3 $!
	start "$AUGTRACE" --strace -e none "$PUPPET" id second wait
	id_in second
	kill -TERM $!
	ends_with 143 $!
	eventually has_ended "$(<second)"
}

@test "with -D the command takes over the process, and has no child" {
	# shellcheck disable=SC2016 # for the traced shell
	start "$AUGTRACE" --strace -DDD -o trace sh -c 'echo $$ >pid; exec "$0" say word wait exit 4' "$PUPPET"
	same "$(id_in pid)" $!
	same "$(cat /proc/$!/task/*/children)" ''
	release
	ends_with 4 $!
	eventually has trace '+++ exited with 4 +++'
	same "$(words_in trace)" word
}

@test "--kill-on-exit kills the descendants of a tracer that is killed" {
	start "$AUGTRACE" --strace -f --kill-on-exit -o trace "$PUPPET" fork id child wait end id parent wait
	id_in child && id_in parent
	kill -KILL $!
	eventually has_ended "$(<child)"
	eventually has_ended "$(<parent)"
}

@test "--syscall-limit counts the calls that are shown, and lets the command run on" {
	start "$AUGTRACE" --strace -Z -e write --syscall-limit 2 -o trace "$PUPPET" handle USR1 \
		kill USR1 say one id pid say two say three wait id over
	ends_with 0 $!
	same "$(words_in trace)" 'one two'
	release
	id_in over
}

@test "-b execve lets go of what runs another program, with its threads" {
	# shellcheck disable=SC2016 # for the traced shell
	as_strace -f -b execve -o trace sh -c '"$0" say new; echo last; exec "$0" thread say newer end join' "$PUPPET"
	same "$(words_in trace)" ''
	has trace 'write(1, "last'
	same "$(grep -c ' execve(' trace)" 3
}

@test "-P takes a path as it is, and --trace-fds adds to it" {
	mkdir folder && echo one >'folder/*' && echo two >folder/other
	as_strace -o trace -P 'folder/*' -e fd=1 -e openat,read,write cat 'folder/*' folder/other \
		'./folder/*' 2>said | cat
	has said "Requested path \"folder/*\" resolved into \"$(realpath 'folder/*')\""
	same "$(grep -c '^openat(' trace) $(grep -c '^read([0-9]*, "one' trace)" '1 2'
	same "$(grep -c '^read(.*"two' trace)" 0
	has trace 'write(1, "two'
	has trace '+++ exited with 0 +++'
}

@test "@32 and @64 choose by the program" {
	needs_32_bit_programs
	as_strace -o trace -e write@32 "$PUPPET" say wide exec "$PUPPET-32" say narrow
	same "$(words_in trace)" narrow
	as_strace -o trace -c -e '!write@32' "$PUPPET" say wide exec "$PUPPET-32" say narrow
	same "$(awk '$NF == "write" { print $4 }' trace)" 1
}
