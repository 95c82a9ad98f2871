load perfetto

# states_during CALL: the states that begin inside the longest such call, as one array.
states_during() {
	jq -cs --arg call "$1" '(map(select(.name == $call and .category == "syscall")) | max_by(.dur)) as $slice |
		(map(select(.row == "thread") | {"\(.tid)": .name}) | add) as $names |
		map(select(.row == "state" and .tid == $slice.tid and .ts > $slice.ts and .ts < $slice.ts + $slice.dur) |
			.waker = $names["\(.waker)"])' rows
}

# The sleep, and who ended it. A loaded machine adds preemptions around them.
sleep_in() {
	states_during "$1" | jq -c '(map(.state) | index("S")) as $at | .[$at:$at + 3] | map([.state, .waker])'
}

@test "--why gives a sleep, its wake-up by a timer, and the wait for a CPU" {
	export_trace --why -- "$PROGRAMS/delays" timer
	same "$(sleep_in clock_nanosleep)" '[["S",null],["R","timer hrtimer_wakeup"],["Running",null]]'
	states_during clock_nanosleep | jq -e 'map(select(.state == "S").dur) | add > 1e8'
	json_has rows '.name == "clock_nanosleep" and .debug.why.sleep > 1e8'
	same "$(jq -cs 'map(select(.row == "state").state) | [first, last]' rows)" '["Running","X"]'
}

@test "a traced waker is its own thread, and a child begins by being woken" {
	export_trace --why -- "$PROGRAMS/delays" pipe >waker
	same "$(sleep_in read)" '[["S",null],["R","postman"],["Running",null]]'
	jq -es '(map(select(.row == "thread") | {(.name): .tid}) | add) as $tids |
		map(select(.row == "state" and .tid == $tids.postman))[0] | .state == "R" and .waker == $tids.delays' rows
}

# Once it has given up its slot, a child that left its CPU would no longer be known: hence FIFO.
@test "a child that exits is the waker of its parent" {
	export_trace --why -- chrt -f 1 sh -c 'sleep 0.2; :'
	states_during wait4 | jq -e 'any(.waker == "sleep")'
}

@test "of an untraced waker there is only its name, even outside the calls that are shown" {
	export_trace --why --no-inherit -e close -- "$PROGRAMS/delays" pipe >waker
	jq -es '(map(select(.name == "task postman"))[0].tid) as $made_up |
		$made_up > 4194304 and any(.state == "R" and .waker == $made_up)' rows
	same "$(rows state .tid | tr ' ' '\n' | sort -u)" "$(rows thread 'select(.name == "delays").tid')"
}

@test "a thread is never left running when a filter hides its exit" {
	export_trace --why --errno EXDEV -- "$PUPPET" fork say child end join sleep 0
	same "$(rows exit .name)" ''
	jq -es 'map(select(.row == "state")) | max_by(.tid).tid as $child | map(select(.tid == $child)) | last.state == "X"' rows
}

@test "a recording with --why keeps the states, which are neither lines nor counted" {
	"$AUGTRACE" record -o recording --why -e read,write -- "$PROGRAMS/delays" pipe >waker
	"$AUGTRACE" -i recording --json >json
	same "$(jq -r .type json | sort -u | grep -v -e lost -e signal | xargs)" 'exit start syscall'
	"$AUGTRACE" -i recording --format perfetto -o export
	read_export export
	same "$(sleep_in read)" '[["S",null],["R","postman"],["Running",null]]'

	first=$(jq 'select(.tid).tid' json | head -n 1)
	"$AUGTRACE" -i recording --format perfetto -o export -t "$first"
	read_export export
	same "$(rows state .tid | tr ' ' '\n' | sort -u)" "$first"
}

@test "without --why there are no states" {
	export_trace -- "$PUPPET" fork say child end join
	same "$(rows state .state)" ''
}

@test "tracepoints are instants with their fields, inside the call that caused them" {
	export_trace -e 'task:task_newtask,sched:sched_process_exec,clone' -- "$PUPPET" fork say child end join
	json_has rows '.name == "sched:sched_process_exec" and .instant and (.debug.args.filename | endswith("/puppet"))'
	json_has rows '.name == "task:task_newtask" and .depth == 1 and .debug.args.comm == "puppet" and
		(.debug.text | contains("comm=puppet"))'
}

@test "an interrupt's entry and exit also make a pair on its CPU" {
	export_trace -e irq:softirq_entry,irq:softirq_exit -- "$PROGRAMS/delays" loopback >waker
	jq -c '.ftrace | select(.event.softirq_entry or .event.softirq_exit) |
		[.event.ts, .cpu, (.event.softirq_entry // .event.softirq_exit).number]' packets | sort >got
	jq -c 'select(.category == "tracepoint") | [.ts, .debug.cpu, .debug.args.vec]' rows | sort >fired
	json_has got '.[2] == 3'
	same "$(comm -23 got fired)" ''
	same "$(jq -cs 'map(.ftrace.event // empty | has("softirq_entry")) | [_nwise(2)] | unique' packets)" '[[true,false]]'
}
