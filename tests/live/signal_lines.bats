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

@test "a fatal signal shows once, before the death of each thread" {
	for name in TERM KILL; do
		run "$AUGTRACE" -o trace -- "$PUPPET" thread sleep 100 end kill $name sleep 100
		same "$status" $((128 + $(kill -l $name)))
		same "$(events)" "--- SIG$name { signo: $name, code: USER
+++ killed by SIG$name +++
+++ killed by SIG$name +++"
	done
}

@test "a signal that the kernel raises for a write names the writer" {
	mkfifo pipe
	# shellcheck disable=SC2016
	run -141 "$AUGTRACE" -o trace -- sh -c 'exec 4<>pipe >pipe 4<&- "$0" id pid print text' "$PUPPET"
	has trace "--- SIGPIPE { signo: PIPE, code: USER, pid: $(cat pid), "
}

@test "fatal signals have their lines when more are on their way than the hooks can keep" {
	"$AUGTRACE" -e kill -o trace -- "$PROGRAMS/group_kill" 4300
	same "$(grep -c -- '--- SIGTERM {' trace)" 4301
	same "$(grep -c 'killed by SIGTERM' trace)" 4300
}
