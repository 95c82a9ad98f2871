load helpers
bats_require_minimum_version 1.5.0

load seccomp

@test "a call that seccomp refuses has its own arguments" {
	check_program seccomp_refusals
	has seccomp_refusals.trace '--- SIGSYS {'
}

@test "a call that seccomp kills for has no result" {
	ulimit -c 0
	run -159 "$AUGTRACE" -o trace -- "$PROGRAMS/seccomp_refusals" fatal
	has trace 'chroot(filename: "fatal") = ? (refused by seccomp)'
	has trace '+++ killed by SIGSYS'
}

@test "a call has one line if seccomp kills its thread, in any mode" {
	check_seccomp_kills
}

@test "a call that waited for a supervisor says so" {
	check_program seccomp_supervisor
}

@test "--duration keeps such calls, live and from a recording, and gives them no duration" {
	"$AUGTRACE" record -o recording -e chdir,fchdir --duration 20ms -- "$PROGRAMS/seccomp_supervisor" >out
	"$AUGTRACE" --json -o trace -i recording --duration 20ms
	same "$(jq -c 'select(.name == "chdir") | [.dur, .supervised, .answered, .refused]' trace | xargs)" \
		"[null,true,true,null] [null,true,null,true] [null,true,null,null]"
}
