load ../helpers

@test "mappings, their protection and their nodes" {
	check_program mappings
	trace_json mappings
	json_has mappings.json '.args.flags == ["PRIVATE", "ANONYMOUS"] and .args.prot == ["NONE"] and
		.args.fd.fd > 2 and (.args.fd | has("path") | not)'
	json_has mappings.json '.name == "mincore" and .args.vec.cut'
}

@test "System V and POSIX IPC" {
	check_program ipc
	trace_json ipc
	json_has ipc.json '.name == "msgrcv" and .args.msgp.mtext == {"data": "hello", "length": 5}'
}

@test "-e selects among the calls made through ipc" {
	[[ -e $PROGRAMS/ipc-32 ]] || skip "only i386 has ipc"
	"$AUGTRACE" --json -o trace -e shmat -- "$PROGRAMS/ipc-32" >/dev/null
	[[ $(jq -sc 'map(select(.type == "syscall") | [.name, (.args | has("raddr"))])' trace) == \
		'[["shmat",false],["shmat",true]]' ]]
}

@test "results that look like errors, and errors that look like results" {
	check_program results
}

@test "reserved members that are not zero" {
	check_program reserved
}

@test "AIO and io_uring" {
	check_program async_io
}

@test "bpf and perf_event_open" {
	check_program bpf_and_perf
}

@test "keys, security modules and seccomp" {
	check_program sandboxes
}

@test "the machine's names, its modules, and obsolete calls" {
	check_program machine
}
