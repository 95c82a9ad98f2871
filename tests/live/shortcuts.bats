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

check_some_programs() {
	for program in read_write open paths stat xattr fd_file_names untouched_inputs; do
		check_program $program
	done
}

@test "the plans' steps give the lines that their short passes give" {
	AUGTRACE_NO_SHORTCUTS=1 check_some_programs
}

@test "the portable build can be forced and gives the same lines, and the plain one is refused" {
	export AUGTRACE_HOOKS=portable
	"$AUGTRACE" -v -o trace true 2>said
	has said 'loaded the portable build'
	check_some_programs
	AUGTRACE_HOOKS=plain run -125 "$AUGTRACE" true
	same "$output" "augtrace: the plain build of the hooks cannot run here; unset AUGTRACE_HOOKS"
}

# shown_with SHORTCUTS OPTION...: what does not vary from run to run.
shown_with() {
	AUGTRACE_SHORTCUTS=$1 "$AUGTRACE" -v -o trace -e lseek,write "${@:2}" -- \
		"$PUPPET" count 3 print word say other >printed 2>said
	same "$(sed -n 's/^augtrace: taking the shortcut //p' said)" "$1" >&2 || return
	bare trace | awk '/^(lseek|write)\(/ { print } $1 == "lseek" || $1 == "write" { print $1, $2, $3 }'
}

@test "each shortcut can be taken by itself, and changes nothing" {
	shown_with '' -S >whole
	has whole "write(fd: 1<$PWD/printed>"
	has whole 'lseek 3 3'
	for shortcut in tallies short-passes quick-paths raw_tp; do
		shown_with $shortcut -S >shown
		same "$(sort shown)" "$(sort whole)"
	done
	shown_with filters --failure >shown
	same "$(<shown)" "$(grep ' = -1 ' whole)"
}
