load helpers
bats_require_minimum_version 1.5.0

as_strace() {
	"$AUGTRACE" --strace "$@"
}

# Ids become N, and the padding before a result one space.
plain() {
	sed -E 's/ +=/ =/; s/[0-9]{3,}/N/g; s/pid +/pid /; s/ \{.*\} ---/ ---/' "$@"
}

@test "-A appends, and a command can read the trace" {
	as_strace -o trace -e write "$PUPPET" say one
	as_strace -A -o trace -qq -e write "$PUPPET" say two
	as_strace -o '|sleep 0.1; tr a-z A-Z >>trace' -qq -e write "$PUPPET" say three
	same "$(plain trace)" 'write(-1, "one", 3) = -1 EBADF (Bad file descriptor)
+++ exited with 0 +++
write(-1, "two", 3) = -1 EBADF (Bad file descriptor)
WRITE(-1, "THREE", 5) = -1 EBADF (BAD FILE DESCRIPTOR)'
}

@test "-ff refuses a folder that is not there before the command runs" {
	run ! as_strace -ff -o missing/trace touch ran
	[[ $output == *'missing/trace.PID: No such file'* && ! -e ran ]]
}

@test "new threads and processes are announced though none of their calls is shown" {
	as_strace -f -e none -e signal=none "$PUPPET" thread end join fork exit 3 end join 2>trace
	same "$(plain trace | sed 's/^.*: Process/Process/')" 'Process N attached
[pid N] +++ exited with 0 +++
Process N attached
[pid N] +++ exited with 3 +++
+++ exited with 0 +++'
}

@test "a thread that kills itself never returns from the call" {
	run -137 as_strace -o trace -e kill,tgkill "$PUPPET" kill KILL
	[[ $(plain trace) == *'SIGKILL) = ?
+++ killed by SIGKILL +++' ]]
	lacks trace '--- SIGKILL'
}

@test "a terminal's stop signal stops a process unless it has a handler" {
	local id

	# An orphaned process group is not stopped, so it gets one of its own.
	set -m
	start "$AUGTRACE" --strace -o trace -e none "$PUPPET" id id handle TTIN kill TTIN kill TSTP
	set +m
	id=$(id_in id)
	eventually is_in_state "$id" T
	kill -CONT "$id"
	ends_with 0 $!
	same "$(plain trace)" '--- SIGTTIN ---
--- SIGTSTP ---
--- stopped by SIGTSTP ---
--- SIGCONT ---
+++ exited with 0 +++'
}

@test "-i shows the address of the first frame of -k" {
	local address offset

	as_strace -o addresses -qq -i -e write "$PUPPET" say one
	as_strace -o frames -qq -k -e write "$PUPPET" say one
	same "$(wc -l <addresses)" 1
	address=$(sed -En 's/^\[[0-9a-f]+([0-9a-f]{3})\] write\(.*/\1/p' addresses)
	offset=$(sed -En '2s/^ > \/.*\(.*\) \[0x[0-9a-f]*([0-9a-f]{3})\]$/\1/p' frames)
	same "${address:-none}" "$offset"
	grep -E '^ > .*/puppet\(say\+0x[0-9a-f]+\) \[0x[0-9a-f]+\]$' frames
}

@test "--format strace works from a recording, with --why below the line" {
	"$AUGTRACE" record -o recording --why -e write "$PUPPET" print one >out
	"$AUGTRACE" -i recording --format strace >trace
	grep -E "^[0-9]+ +[0-9:]{8}\.[0-9]{6} write\(1<$PWD/out>, \"one\\\\n\", 4\) += 4 <0\.[0-9]{6}>$" trace
	sed -n 2p trace | grep -E '^ +running [0-9.]+ ms'
}
