bats_require_minimum_version 1.5.0
load helpers

@test "the fastest build of the hooks that this kernel can take is loaded, whatever the options" {
	check_build_of_hooks ''
	check_build_of_hooks '' -S --duration 1ms --errno ENOENT
	check_build_of_hooks '' --why -k
	check_build_of_hooks '' -e "all,$ROOT/bpf/examples/etcsnoop.c"
	check_build_of_hooks classic --hook syscalls -e read
	AUGTRACE_NO_SHORTCUTS=1 check_build_of_hooks classic
}

@test "classic programs follow children, and an execve from a second thread, as raw_tp ones do" {
	local steps=(fork say child end join exec "$PROGRAMS/thread_exec" 3 "$PUPPET" say last exit 3)
	local calls='select(.type != "signal") | [.type, .name, .comm, .pid == .tid, .args.buf.data]'

	run -3 "$AUGTRACE" --json -o usual -e execve,write -- "$PUPPET" "${steps[@]}"
	AUGTRACE_NO_SHORTCUTS=1 run -3 "$AUGTRACE" --json -o classic -e execve,write -- "$PUPPET" "${steps[@]}"
	json_has classic '.args.buf.data == "child"'
	json_has classic '.args.buf.data == "last"'
	same "$(jq -c "$calls" classic | grep -v unfinished | sort)" \
		"$(jq -c "$calls" usual | grep -v unfinished | sort)"
}

@test "the plans' steps give the lines that their short passes give" {
	export AUGTRACE_NO_SHORTCUTS=1
	for program in read_write open paths stat xattr fd_file_names untouched_inputs; do
		check_program $program
	done
}
