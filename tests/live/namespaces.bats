load helpers

@test "a tracer in a pid namespace shows that namespace's ids" {
	unshare -pf --mount-proc "$AUGTRACE" --json -o trace -- "$PUPPET" id pid thread id tid say thread end join
	(($(cat tid) < 100))
	json_has trace ".args.buf.data == \"thread\" and .pid == $(cat pid) and .tid == $(cat tid)"
}

@test "-p takes that namespace's ids, and shows no outsider with the same number" {
	start unshare -pf sh -c "'$PUPPET' id outsider busy-until stop say outsider; :"
	outsider=$!
	start unshare -pf --mount-proc sh -c "'$PUPPET' id insider busy-until finish say insider &
		read -r _ && exec '$AUGTRACE' --json -o trace -p \$!"
	same "$(id_in insider)" "$(id_in outsider)"
	release
	eventually test -s trace
	touch stop
	ends_with 0 $outsider
	touch finish
	ends_with 0 $!
	same "$(said trace)" insider
	same "$(jq 'select(.pid).pid' trace | sort -u)" "$(cat insider)"
}

@test "a command in a pid namespace of its own has the tracer's ids" {
	"$AUGTRACE" --json -o trace -- unshare -pf "$PUPPET" id inner say inside
	same "$(cat inner)" 1
	json_has trace '.args.buf.data == "inside" and .pid > 1 and .pid == .tid'
}

@test "tracefs need not be mounted, and is not mounted afterwards" {
	# shellcheck disable=SC2016
	unshare -m sh -ec 'mount -t tmpfs none /sys/kernel/tracing
		[ ! -d /sys/kernel/debug ] || mount -t tmpfs none /sys/kernel/debug
		cat /proc/mounts >before
		"$@"
		cat /proc/mounts >after' - "$AUGTRACE" -o trace -- "$PUPPET" say traced
	same "$(said trace)" traced
	cmp before after
}

@test "a pid of another namespace has its id in the trace beside it" {
	check_program inner_pids
}

@test "JSON has that id under a key of its own, also from a recording" {
	"$AUGTRACE" record -o recording -- "$PROGRAMS/inner_pids" >out
	"$AUGTRACE" --json -o trace -i recording
	child=$(jq -n 'first(inputs | select(.signal == "SIGKILL").pid)' trace)
	json_has trace ".name == \"clone\" and .ret == 2 and .ret_in_trace == $child"
	json_has trace ".name == \"setpgid\" and .args == {pid: 2, pid_in_trace: $child, pgid: 0}"
	json_has trace '.name == "kill" and .args == {pid: 130, pid_in_trace: null, sig: 0}'
	json_has trace ".name == \"SIGCHLD\" and .info.pid == 2 and .info.pid_in_trace == $child"
}

@test "a signal's sender is as its receiver sees it, whether it is handled, ignored or fatal" {
	# shellcheck disable=SC2016
	"$AUGTRACE" --json -o trace -e kill -- unshare -Upf --map-user=77 sh -c \
		'"$0" handle USR1 ignore USR2 kill USR1 kill USR2 kill TERM; :' "$PUPPET" >out 2>&1
	same "$(jq -c 'select(.info.code == "USER") | [.info.pid, .info.uid, .info.pid_in_trace == .pid]' trace | xargs)" \
		"[2,77,true] [2,77,true] [2,77,true]"
}

@test "a call that is blocked before the attach has the id in the trace too" {
	start unshare -pf --kill-child unshare -f "$PUPPET" id child wait
	inner=$(id_in child)
	first=$(pgrep -P $!)
	eventually is_in_state "$first" S
	"$AUGTRACE" --snapshot -o trace -p "$first"
	has trace "wait4(upid: $inner<$(pgrep -P "$first")>, "
}
