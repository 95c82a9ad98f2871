load helpers
bats_require_minimum_version 1.5.0

SEEK=syscalls:sys_enter_lseek

# of_tracepoints FILTER: the words that a jq filter makes of the tracepoints in `trace`.
of_tracepoints() {
	jq -r "select(.type == \"tracepoint\") | $1" trace | xargs
}

# refuses TEXT ARGUMENT...: in one line, and before the command runs.
refuses() {
	run -125 "$AUGTRACE" "${@:2}" "$PUPPET" id ran
	same "$output" "augtrace: $1"
	[[ ! -e ran ]]
}

@test "tracepoints join the calls in time order" {
	"$AUGTRACE" --json -o trace -e "$SEEK,write" "$PUPPET" say one count 1 say two count 2 say three
	same "$(jq -r '.args.buf.data // .args.offset // empty' trace | xargs)" "one 1 two 2 3 three"
}

@test "a tracepoint has its own text, and typed fields" {
	"$AUGTRACE" -o trace -e sched:sched_process_exec "$PUPPET" id pid 2>errors
	same "$(bare trace | head -n 1)" \
		"sched:sched_process_exec(filename=$PUPPET pid=$(cat pid) old_pid=$(cat pid))"
	same "$(cat errors)" ""

	rm pid
	attach -e sched:sched_switch "$PUPPET" id pid wait
	eventually is_in_state "$(id_in pid)" S
	release
	ends_with 0 $!
	json_has trace ".name == \"sched:sched_switch\" and .pid == $(cat pid) and .comm == \"puppet\" and
		.args.prev_comm == \"puppet\" and .args.prev_pid == .tid and .args.prev_state == 1 and
		(.text | startswith(\"prev_comm=puppet \") and contains(\" prev_state=S ==> \"))"
}

@test "the kernel's symbols and constant strings are readable" {
	"$AUGTRACE" --json -o trace -e timer:hrtimer_start,rcu:rcu_utilization sleep 0.01
	json_has trace '(.text | contains(" function=hrtimer_wakeup ")) and (.args.function | startswith("0x"))'
	json_has trace '.text == "Start context switch" and .args.s == .text'
}

@test "globs select, and ! excludes" {
	"$AUGTRACE" --json -o trace -e 'sched:sched_process_[ef][xo]*,!*:sched_process_exit' "$PUPPET" fork end join
	same "$(of_tracepoints .name)" "sched:sched_process_exec sched:sched_process_fork"
	lacks trace '"type":"syscall"'
}

@test "threads and children are followed, each under its comm of the time" {
	cp "$PUPPET" other
	"$AUGTRACE" --json -o trace -e $SEEK "$PUPPET" id pid count 1 thread id tid count 1 end join \
		exec ./other count 1 fork id child count 1 exec "$PUPPET" count 1
	pid=$(cat pid) child=$(cat child)
	same "$(of_tracepoints '"\(.comm)/\(.pid)/\(.tid)"')" \
		"puppet/$pid/$pid puppet/$pid/$(cat tid) other/$pid/$pid other/$child/$child puppet/$child/$child"
}

@test "nothing is dropped while a second thread takes over its leader's id in execve" {
	"$AUGTRACE" --json -o trace -e task:task_rename "$PROGRAMS/thread_exec" 1 "$PUPPET" id pid
	same "$(of_tracepoints '"\(.comm)/\(.tid)/\(.args.newcomm)"')" \
		"augtrace/$(cat pid)/thread_exec thread_exec/$(cat pid)/puppet"
}

@test "--no-inherit follows threads, but not children" {
	"$AUGTRACE" --json -o trace --no-inherit -e $SEEK "$PUPPET" count 1 thread count 1 end join \
		fork count 5 end join count 1
	same "$(of_tracepoints .args.offset)" "1 2 3"
}

@test "-p follows old and new threads, and no other process" {
	start "$PUPPET" id other busy-until stop
	start "$PUPPET" id pid thread id old wait count 1 end join thread id new count 1 end join count 1
	id_in old && id_in other
	attach -e "$SEEK,raw_syscalls:sys_enter" -p "$(cat pid)"
	release
	ends_with 0 $!
	same "$(of_tracepoints "select(.name == \"$SEEK\") | .tid")" "$(cat old new pid | xargs)"
	same "$(of_tracepoints '"\(.comm)/\(.pid)"' | xargs -n 1 | sort -u)" "puppet/$(cat pid)"
}

@test "-t with --no-inherit follows that thread alone" {
	start "$PUPPET" thread id tid wait count 1 thread count 1 end end wait join count 1
	attach --no-inherit -e $SEEK -t "$(id_in tid)"
	release && release
	ends_with 0 $!
	same "$(of_tracepoints .tid)" "$(cat tid)"
}

@test "threads that come and go during the attach give each event once" {
	start "$PROGRAMS/churn" >ready
	target=$!
	eventually test -s ready
	attach -e $SEEK -p $target
	release
	ends_with 0 $!
	same "$(of_tracepoints .args.offset | xargs -n 1 | sort -n | xargs)" "$(seq 2000 | xargs)"
	same "$(of_tracepoints .comm | xargs -n 1 | sort -u)" churn
}

@test "a wake-up shows once, and only if a traced task makes it" {
	attach -e sched:sched_wakeup_new,sched:sched_waking,sched:sched_stat_runtime \
		"$PUPPET" id pid wait thread end join thread end join thread end join
	eventually is_in_state "$(id_in pid)" S
	release
	ends_with 0 $!
	same "$(of_tracepoints 'select(.name == "sched:sched_wakeup_new") | .tid')" "$(cat pid pid pid | xargs)"
	same "$(of_tracepoints .pid | xargs -n 1 | sort -u)" "$(cat pid)"
	lacks trace '"events":'
}

@test "a stopped tracer reports exactly what it lost, in its place" {
	attach -m 2 -e $SEEK "$PUPPET" pin id first wait count 5000 id second wait count 10
	tracer=$!
	stall_tracer $tracer
	eventually json_has trace '.args.offset == 1'
	release
	ends_with 0 $tracer
	json_has trace '.type == "lost" and .events > 4000 and .bound == "exact"'
	same "$(jq -n 'reduce inputs as $line (0; if $line.events then . + $line.events
		elif $line.type != "tracepoint" then . elif $line.args.offset == . + 1 then . + 1
		else error("misplaced: \($line)") end)' trace)" 5010
}

@test "a loss at the very end is reported too" {
	start "$AUGTRACE" --json -o trace -m 2 -e $SEEK "$PUPPET" pin id pid wait count 5000 2>errors
	tracer=$!
	id_in pid
	stop $tracer
	release
	eventually has_ended "$(cat pid)"
	kill -CONT $tracer
	ends_with 0 $tracer
	if [[ $(uname -r) == 5.* ]]; then
		has errors "the last tracepoints on CPU"
	else
		same "$(jq -s 'map(.events // if .type == "tracepoint" then 1 else 0 end) | add' trace)" 5000
	fi
}

@test "a tracepoint that the kernel lacks is named" {
	local lacks="this kernel has no tracepoint" none="no tracepoint of this kernel matches"

	refuses "$lacks 'sched:sched_swich'; did you mean 'sched:sched_switch'?" -e sched:sched_swich
	refuses "$lacks 'sched:switch'; did you mean 'sched:sched_switch'?" -e sched:switch
	refuses "$lacks 'sched:sched_swich'; did you mean 'sched:sched_switch'?" -e 'sched:*,!sched:sched_swich'
	refuses "$none 'shced:*'; did you mean 'sched:*'?" -e 'shced:*'
	refuses "$none 'sched:zz*'; /sys/kernel/tracing/available_events lists them all" -e 'sched:zz*'
	refuses "$lacks '../..:x'; /sys/kernel/tracing/available_events lists them all" -e ../..:x
	refuses "a ! excludes every tracepoint that -e names; exclude fewer" -e 'sched:sched_switch,!sched:*'
}

@test "too few fds are said with the remedy" {
	ulimit -n $((64 + 4 * $(nproc --all)))
	run -125 "$AUGTRACE" -e 'syscalls:*' "$PUPPET" id ran
	[[ ${#lines[@]} == 1 && $output == *" tracepoints take an fd each "*"; raise ulimit -n"* && ! -e ran ]]
}

@test "tracepoints from within the command's execve come after the start, and can be replayed" {
	"$AUGTRACE" record -o recording -e task:task_rename "$PUPPET"
	"$AUGTRACE" -i recording --json -o trace
	same "$(jq -r .type trace | head -n 2 | xargs)" "start tracepoint"
}
