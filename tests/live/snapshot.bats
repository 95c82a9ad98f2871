#!/usr/bin/env bats
# --snapshot: every thread of a process, as it is now.

load helpers

DELAYS=$PROGRAMS/delays

snapshot() {
	"$AUGTRACE" --snapshot -o text "$@" && "$AUGTRACE" --snapshot --json -o trace "$@"
}

is_in_call() {
	[[ $(<"/proc/$1/syscall") == [0-9]*" $2 "* ]]
}

has_lines() {
	[[ $(wc -l <"$1") == "$2" ]]
}

# How often a process's threads have left a CPU.
switches() {
	grep ctxt_switches /proc/"$1"/task/*/status
}

@test "two deadlocked threads show the lock that each waits for, and are not woken" {
	for program in "$DELAYS" "$DELAYS-32"; do
		[[ -e $program ]] || continue
		rm -f waits
		start "$program" deadlock >waits
		pid=$!
		eventually has_lines waits 2
		while read -r tid lock; do
			eventually is_in_call "$tid" "$lock"
		done <waits
		before=$(switches $pid)
		snapshot -p $pid
		same "$(switches $pid)" "$before"
		same "$(jq -r 'select(.tid) | "\(.tid) \(.args.uaddr)"' trace | sort)" "$(sort waits)"
		while read -r tid lock; do
			json_has trace ".type == \"unfinished\" and .pid == $pid and .tid == $tid and
				.args.op[0] == \"WAIT\" and (.kernel_stack[0].symbol | test(\"futex\"))"
			grep -A 4 "/$tid futex(uaddr: $lock, op: WAIT" text | tail -n 2 | xargs | grep -Eq '^deadlock sleeping in \w*futex'
		done <waits
	done
}

@test "fds are named, and the call goes on to its end" {
	start "$PUPPET" id pid epoll exit 7
	pid=$(id_in pid)
	eventually is_in_state "$pid" S
	snapshot -p "$pid"
	has text 'epoll_pwait(epfd: 3<anon_inode:[eventpoll]>'
	release
	ends_with 7 "$pid"
}

@test "a thread in no call is running, or stopped" {
	start "$DELAYS" spin >pid
	pid=$(id_in pid)
	snapshot -p "$pid"
	same "$(bare text)" "[running]"
	json_has trace ".type == \"thread\" and .tid == $pid and .state == \"running\""
	stop "$pid"
	snapshot -p "$pid"
	has text "delays/$pid [stopped]"
	json_has trace '.state == "stopped" and any(.kernel_stack[]; .symbol == "get_signal")'
	is_in_state "$pid" T
}

@test "a leader that has exited is a zombie beside its threads" {
	start "$PUPPET" id pid thread id tid wait end exit 0
	pid=$(id_in pid) tid=$(id_in tid)
	eventually is_in_state "$pid" Z
	eventually is_in_state "$tid" S
	snapshot -p "$pid"
	same "$(jq -r 'select(.tid) | "\(.tid) \(.state // .name)"' trace | xargs)" "$pid zombie $tid read"
}

@test "-t and -e narrow it" {
	start "$PUPPET" id pid thread id tid epoll end wait
	pid=$(id_in pid) tid=$(id_in tid)
	eventually is_in_state "$pid" S
	eventually is_in_state "$tid" S
	snapshot -t "$tid"
	same "$(jq 'select(.tid).tid' trace)" "$tid"
	snapshot -p "$pid" -e read
	same "$(jq 'select(.tid).tid' trace)" "$pid"
}

@test "-k adds where in the program each thread waits, and a recording keeps it all" {
	start "$DELAYS" deadlock >waits
	pid=$!
	eventually has_lines waits 2
	while read -r tid lock; do
		eventually is_in_call "$tid" "$lock"
	done <waits
	start "$DELAYS" spin >spinner
	"$AUGTRACE" record --snapshot -k -o recording -p "$pid,$(id_in spinner)"
	"$AUGTRACE" -i recording --json >trace
	same "$(jq -s 'map(select(.kernel_stack and
		any(.stack | (.data? // .)[]; .symbol == "take_both_locks"))) | length' trace)" 2
	json_has trace '.state == "running"'
}
