load helpers
bats_require_minimum_version 1.5.0

# events: the signal and exit lines, without the sender's ids.
events() {
	bare trace | sed -En -e 's/, pid: .* ---$//' -e '/^(---|\+\+\+)/p'
}

@test "a handled signal shows its sender" {
	"$AUGTRACE" -o trace -- "$PUPPET" id pid handle USR1 kill USR1 >out
	has trace "(         ): puppet/$(cat pid) --- SIGUSR1 { signo: USR1, code: USER, pid: $(cat pid), uid: $UID } ---"
}

@test "an ignored signal shows too" {
	"$AUGTRACE" --json -o trace -- "$PUPPET" ignore USR2 kill USR2 kill WINCH
	same "$(jq -r 'select(.type == "signal" and .ignored).name' trace | xargs)" "SIGUSR2 SIGWINCH"
}

@test "a core dump is marked when wait() would report one" {
	# A core that the system pipes to a program does not heed the limit, and is no file of ours.
	[[ $(cat /proc/sys/kernel/core_pattern) != [/\|@]* ]] || skip "cores go outside the test's folder"
	for limit in 0 hard; do
		ulimit -S -c $limit
		run -134 "$AUGTRACE" -o trace -- "$PUPPET" kill ABRT
		mark=
		[[ $(ls) == trace ]] || mark=" (core dumped)"
		same "$(events)" "--- SIGABRT { signo: ABRT, code: USER
+++ killed by SIGABRT$mark +++"
	done
}

@test "each thread's and child's exit has its own status" {
	run -3 "$AUGTRACE" --json -o trace -- "$PUPPET" fork exit 1 end join thread exit 2 end join exit 3
	same "$(jq 'select(.type == "exit").status' trace | xargs)" "1 2 3"
	json_has trace '.name == "SIGCHLD"'
}
