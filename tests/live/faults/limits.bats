# The tracer is short of fds, memory, room or slots.
load ../helpers
bats_require_minimum_version 1.5.0

# limited OPTION VALUE ARGUMENT...: runs augtrace under that ulimit.
limited() {
	bash -c 'ulimit "$1" "$2" && exec "${@:3}"' - "$1" "$2" "$AUGTRACE" "${@:3}" 3>&- 4>&-
}

# sweep OPTION FIRST STEP ARGUMENT...: raises a limit until the trace works without a word.
# Up to there, each run says in one line that it is short of something, and the command runs to
# its end or not at all. Leaves the last trace.
sweep() {
	local limit

	for ((limit = $2; limit < $2 + 100 * $3; limit += $3)); do
		rm -f began ended
		run limited "$1" $limit "${@:4}" -o trace -- "$PUPPET" id began say hello id ended
		echo "ulimit $1 $limit: status $status: $output"
		[[ $output || $status != 0 ]] || return 0
		same "${#lines[@]}" 1
		[[ $output == "augtrace: "*"; "* && $output =~ limit|memory ]]
		[[ $status == 125 || ($status == 0 && $output == *warning:*) ]]
		[[ ! -e began ]] || eventually test -s ended
	done
	false
}

@test "too few fds for stacks, --why and a recording" {
	sweep -n 66 11 record -k --why -e write
	"$AUGTRACE" -i trace -o text
	same "$(said text)" hello
	has text "say+0x"
}

@test "too few fds for tracepoints" {
	sweep -n 6 20 -e 'write,sched:sched_process_*'
	has trace sched:sched_process_exec
}

@test "too few fds for --hook syscalls do not leave calls out" {
	run -125 limited -n 70 --hook syscalls -o trace -- "$PUPPET" id ran
	same "${#lines[@]}" 1
	[[ $output == *"ulimit -n"* && ! -e ran ]]
}

@test "too few fds for many ids are not blamed on an id" {
	start "$PUPPET" id pid wait
	ids=$(id_in pid)
	run -125 limited -n 8 -t "$ids" -p "$ids" -o trace
	[[ $output == *"ulimit -n"* ]]
}

@test "fds that run out during an attach do not end it" {
	start "$PUPPET" id pid wait say later
	target=$!
	attach -e write -p "$(id_in pid)"
	prlimit --pid $! --nofile=4
	# An idle tracer asks many times a second whether its target lives.
	sleep 0.3
	release
	ends_with 0 $target
	ends_with 0 $!
	same "$(said trace)" later
}

@test "fds that run out while code is mapped are reported" {
	start "$AUGTRACE" -k -o trace -e write -- "$PUPPET" id pid wait exec /bin/echo 2>errors
	id_in pid
	prlimit --pid $! --nofile=4
	release
	ends_with 0 $!
	has errors "warning: the limit on open files was reached"
}

@test "too little memory for stacks" {
	sweep -v 30000 20000 -k -m 16 -e write
	has trace "say+0x"
}

@test "too little memory for --why, tracepoints, an augmenter and a recording" {
	clang -target bpf -O2 -g -I"$ROOT/include" -c "$ROOT/bpf/examples/etcsnoop.c"
	sweep -v 20000 40000 record --why -m 16 -e write,sched:sched_process_exec,etcsnoop.o
	"$AUGTRACE" -i trace -o text
	same "$(said text)" hello
}

@test "whichever allocation fails, a replay is whole or says that memory was short" {
	"$AUGTRACE" record -e 'write,sched:sched_process_e*' -o recording -- "$PUPPET" say hello
	"$AUGTRACE" -i recording >whole
	has whole "sched:sched_process_exec(filename=$PUPPET "
	for ((number = 1; ; number++)); do
		rm -f failed
		status=0
		FAILING_ALLOCATION=$number LD_PRELOAD=$BUILD/tests/preload/failing_malloc.so \
			"$AUGTRACE" -i recording >text 2>errors || status=$?
		[[ -e failed ]] || break
		[[ $status == 0 ]] && cmp -s whole text && continue
		[[ ($status == 0 || $status == 125) && $(<errors) == *"augtrace: "*memory* ]] ||
			same "allocation $number: status $status: $(<errors)" "a line about memory"
	done
	((number > 100))
}

@test "memory that ends while the output is stuck loses calls, and counts them" {
	mkfifo pipe
	start sh -c 'exec 4<pipe && read -r _ <&4 && touch printed && read -r _ <go && cat <&4 >trace'
	reader=$!
	mkfifo go
	start "$AUGTRACE" -o pipe -e lseek -- "$PUPPET" count 1 wait count 300000 id counted
	tracer=$!
	# By its first line the printer has the memory that it cannot do without.
	eventually test -e printed
	prlimit --pid $tracer --as=$((($(status_of $tracer VmSize) + 8192) * 1024)) \
		--data=$((($(status_of $tracer VmData) + 8192) * 1024))
	release
	id_in counted
	echo >go
	ends_with 0 $tracer
	ends_with 0 $reader
	has trace '+++ lost '
	same "$(awk '/lseek\(fd: -1/ { n++ } /\+\+\+ lost [0-9]+ call/ { n += $3 } END { print n }' trace)" 300000
}

@test "a limit on file size is named, at the start and later" {
	run -125 limited -f 1 -o trace -- "$PUPPET" id ran
	[[ $output == *"ulimit -f"* && ! -e ran ]]
	run -125 limited -f 256 -o trace -- "$PUPPET" count 20000 id ran
	[[ ${#lines[@]} == 1 && $output == *"File too large"* && -s ran ]]
}

@test "a full disk is reported once in every format" {
	for options in --json -s record '--format perfetto'; do
		rm -f ran
		# shellcheck disable=SC2086 # split on purpose
		run -125 "$AUGTRACE" $options -o /dev/full -- "$PUPPET" count 100 id ran
		[[ ${#lines[@]} == 1 && $output == *"No space left"* && -s ran ]]
	done
}

@test "threads past the limit are counted, and run unharmed" {
	start "$AUGTRACE" -o trace -e write -- "$PUPPET" id pid wait \
		thread id one end thread id two end join say after
	id_in pid
	mapfile -t maps <<<"$(bpf_ids $! map)"
	"$PROGRAMS/bpf_objects" exhaust "${maps[@]}"
	release
	ends_with 0 $!
	[[ -s one && -s two ]]
	same "$(said trace)" after
	same "$(awk '/\+\+\+ .*threads?/ { sub(/^[^+]*[^0-9]*/, ""); n += $1 } END { print n }' trace)" 2
}

@test "a limit on real-time running does not kill a tracer that has much to drain" {
	start prlimit --rttime=1000 "$AUGTRACE" -o trace -m 64M -s --max-events 999999 -e lseek -- \
		"$PUPPET" pin id first wait count 400000 id second
	stall_tracer $!
	ends_with 0 $!
	has trace 400000
}
