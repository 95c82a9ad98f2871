load helpers
bats_require_minimum_version 1.5.0

@test "upper halves, unknown numbers and short reads show as the kernel takes them" {
	check_program odd_registers
	trace_json odd_registers
	json_has odd_registers.json '.name == "syscall_1000" and .generic and .errno == "ENOSYS"'
}

@test "a 32-bit program's calls have their own names" {
	needs_32_bit_programs
	run -7 "$AUGTRACE" -o trace -- "$PUPPET-32" say hi exit 7
	same "$(bare trace | tail -n 3)" 'write(fd: -1, buf: "hi", count: 2) = -1 EBADF (Bad file descriptor)
exit(error_code: 7) = ?
+++ exited with 7 +++'
}

@test "-e selects a 32-bit program's calls by name, also through socketcall" {
	needs_32_bit_programs
	for name in write connect; do
		"$AUGTRACE" --json -o trace -e $name -- "$PUPPET-32" say hi connect
		same "$(jq -r 'select(.type == "syscall") | "\(.name) \(.abi) \(.args.fd.fd)"' trace)" \
			"$name i386 -1"
	done
}

@test "filters and counts agree with the lines on what is an error" {
	local program calls='lseek,prctl,rt_sigreturn,fcntl*,modify_ldt,setfsuid*'

	for program in "$PROGRAMS"/results "$PROGRAMS"/results-32; do
		[[ -e $program ]] || continue
		"$AUGTRACE" --json -o all -e "$calls" -- "$program" >/dev/null
		"$AUGTRACE" --json -o failed -Z -e "$calls" -- "$program" >/dev/null
		"$AUGTRACE" --json -o counts -s -e "$calls" -- "$program" >/dev/null
		same "$(jq -r 'select(.type == "syscall") | .name' failed)" "$(jq -r 'select(.errno) | .name' all)"
		same "$(jq -s 'map(select(.pid == null) | .errors) | add' counts)" "$(grep -c '"errno"' all)"
	done
}

@test "a register set has the layout of the tracee, whoever asks and for however much" {
	needs_32_bit_programs
	for program in register_sets register_sets-32; do
		"$AUGTRACE" -o trace -- "$PROGRAMS/$program" "$PUPPET" r15 "$PUPPET-32" ebx >expected
		LC_ALL=C awk -f "$ROOT/tests/live/expect.awk" expected trace
	done
}

@test "the return from a signal handler is one whole line" {
	"$AUGTRACE" -o trace -- "$PUPPET" handle USR1 kill USR1 say after >out
	same "$(bare trace | grep -c '^rt_sigreturn(mask: \[\]) = 0$')" 1
	same "$(said trace)" after
	lacks trace syscall_
}

@test "a call that a handler interrupts shows the kernel's code, and then runs again" {
	start "$AUGTRACE" -o trace -- "$PUPPET" handle USR1 id pid wait >out
	pid=$(id_in pid)
	eventually is_in_state "$pid" S
	kill -USR1 "$pid"
	eventually test -s out
	release
	ends_with 0 $!
	grep -E 'read\(fd: 0<.*>, buf: 0x[0-9a-f]+, count: 1\) = \? ERESTARTSYS ' trace
	has trace '/input>, buf: "\n", count: 1) = 1'
}

@test "a fork has one line, in the parent" {
	"$AUGTRACE" --json -o trace -- "$PUPPET" fork id child end join
	same "$(jq 'select(.type == "syscall" and (.name | test("^(clone|fork)"))).ret' trace)" "$(cat child)"
}

@test "a sleep that is stopped and continued goes on as restart_syscall" {
	start "$AUGTRACE" -o trace -- "$PUPPET" id pid sleep 100
	pid=$(id_in pid)
	eventually is_in_state "$pid" S
	stop "$pid"
	kill -CONT "$pid"
	eventually is_in_state "$pid" S
	kill -KILL "$pid"
	ends_with 137 $!
	grep 'nanosleep(.*) = ? ERESTART_RESTARTBLOCK ' trace
	has trace '--- SIGSTOP {'
	has trace 'restart_syscall() = ? ERESTART_RESTARTBLOCK'
}
