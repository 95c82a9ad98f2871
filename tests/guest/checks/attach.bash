blocked_calls() {
	local suffix pids=()

	for suffix in "" -32; do
		[[ -e $PUPPET$suffix ]] || continue
		start "$PUPPET$suffix" id "pid$suffix" epoll thread say thread end join fork say child end join
		pids+=("$(id_in "pid$suffix")")
		eventually is_in_state $! S
	done
	attach -p "$(IFS=, && echo "${pids[*]}")" -e epoll_pwait,write 2>warnings
	for pid in "${pids[@]}"; do
		eventually json_has trace ".type == \"unfinished\" and .name == \"epoll_pwait\" and
			.pid == $pid and .args.maxevents == 1 and .args.timeout == -1"
	done
	release
	ends_with 0 $!
	for pid in "${pids[@]}"; do
		if has_btf; then
			json_has trace ".name == \"epoll_pwait\" and .pid == $pid and .ret == 1"
		else
			has warnings "the end of one that is blocked at the attach"
		fi
		json_has trace ".args.buf.data == \"thread\" and .pid == $pid and .tid != $pid"
	done
	same "$(grep -c '"data":"child"' trace)" ${#pids[@]}
	same "$(jq -r 'select(.args).name' trace | sort -u | xargs)" "epoll_pwait write"
}

command_life() {
	local status=0

	"$AUGTRACE" -o trace -e execve,write -- "$PUPPET" handle USR1 kill USR1 \
		fork kill TERM end join exec "$PROGRAMS/thread_exec" 1 "$PUPPET" say again exit 3 >out 2>warnings ||
		status=$?
	same $status 3
	has trace "execve(filename: \"$PUPPET\", argv: [\"$PUPPET\", \"say\", \"again\", \"exit\", \"3\"]"
	has trace "--- SIGUSR1 { signo: USR1, code: USER, pid: "
	same "$(said trace)" again
	has trace "+++ exited with 3 +++"
	if has_btf; then
		has trace "--- SIGTERM { signo: TERM, code: USER, pid: "
		has trace "+++ killed by SIGTERM +++"
	else
		has warnings "cannot name fds, show ignored or fatal signals"
	fi
}

check "-p with -e shows a blocked call, and follows threads and children" blocked_calls
check "a command's signals, execve from a thread, and exit status" command_life
