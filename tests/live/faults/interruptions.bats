# The tracer, its output or its target ends or stalls at a bad moment.
load ../helpers
bats_require_minimum_version 1.5.0

is_in_read() {
	is_in_state "$1" S && [[ $(cut -d ' ' -f 2 "/proc/$1/syscall") == 0x0 ]]
}

@test "a tracer that is killed leaves its command running, and nothing in the kernel" {
	start "$AUGTRACE" record -o trace -k --why -e 'read,write,sched:sched_switch' -- \
		"$PUPPET" id pid wait count 1000 id finished
	id_in pid
	mapfile -t hooks <<<"$(bpf_ids $! prog)"
	mapfile -t maps <<<"$(bpf_ids $! map)"
	kill -KILL $!
	ends_with 137 $!
	eventually "$PROGRAMS/bpf_objects" gone "${hooks[@]}"
	eventually "$PROGRAMS/bpf_objects" maps-gone "${maps[@]}"
	release
	id_in finished
}

@test "a target runs to its end while the tracer is stopped, and is then shown" {
	start "$PUPPET" id pid wait say one fork say two end join exit 3
	target=$!
	attach -k --why -e write -p "$(id_in pid)"
	stop $!
	release
	ends_with 3 $target
	kill -CONT $!
	ends_with 0 $!
	same "$(said trace)" "one two"
	json_has trace '.type == "exit" and .status == 3'
}

@test "a CPU that loses its ring gets a new one, and the calls between are counted" {
	start "$AUGTRACE" -o trace -e lseek -- "$PUPPET" pin id pid wait count 10 wait count 3
	id_in pid
	mapfile -t maps <<<"$(bpf_ids $! map)"
	"$PROGRAMS/bpf_objects" unplug "${maps[@]}"
	release
	eventually has trace "+++ lost 10 calls"
	release
	ends_with 0 $!
	same "$(grep -c lseek trace)" 3
}

@test "a process that is killed in its calls shows each as not returning" {
	start "$AUGTRACE" --json -o trace -e read,exit_group -- \
		"$PUPPET" thread id second wait end id first wait
	eventually is_in_read "$(id_in first)"
	eventually is_in_read "$(id_in second)"
	kill -KILL "$(id_in first)"
	ends_with 137 $!
	for tid in "$(id_in first)" "$(id_in second)"; do
		json_has trace ".tid == $tid and .type == \"syscall\" and .args.fd.fd == 0 and .ret == null"
		json_has trace ".tid == $tid and .type == \"exit\" and .signal == \"SIGKILL\""
	done
}

@test "a signal ends the wait for a FIFO's reader, and the command does not run" {
	mkfifo unread
	start "$AUGTRACE" -o unread -- "$PUPPET" id ran
	has_loaded() { ! has_unloaded $!; }
	eventually has_loaded
	child=$(cat /proc/$!/task/$!/children)
	kill -TERM $!
	ends_with 143 $!
	eventually has_ended "${child% }"
	[[ ! -e ran ]]
}

@test "a second signal gives up on output that is stuck, and says so" {
	mkfifo stuck
	exec {stuck}<>stuck
	start "$AUGTRACE" -o stuck -- "$PUPPET" count 10000 id counted 2>errors
	id_in counted
	ask_to_end() { has_ended $! || ! kill -TERM $!; }
	eventually ask_to_end
	ends_with 125 $!
	exec {stuck}>&-
	has errors "the end of the trace is missing"
}

@test "with standard error closed, the command runs and the status tells of the failure" {
	run -125 bash -c '"$@" 2>&-' - "$AUGTRACE" -- "$PUPPET" count 100 id ran
	[[ -s ran ]]
}

@test "with every standard fd closed, a trace to a file is whole" {
	bash -c '"$@" <&- >&- 2>&-' - "$AUGTRACE" -o trace -- "$PUPPET" say hello
	same "$(said trace)" hello
	has trace '+++ exited with 0 +++'
}
