load totals

SEEKS='select(.name == "lseek")'

# Five threads in two processes have each made 6,000 seeks.
has_exact_counts() {
	same "$(rows summary "$SEEKS | select(.pid | not) | [.calls, .errors, .errnos]")" \
		'[30000,25000,{"EBADF":10000,"EINVAL":15000}]'
	same "$(rows summary "$SEEKS | select(.pid) | [.calls, .comm[:6]]" | tr ' ' '\n' | sort | paste -s)" \
		$'[24000,"ledger"]\t[6000,"ledger"]'
}

@test "-s counts exactly, by errno and by process, and shows no line" {
	traced -s -- "$LEDGER" count 1000
	has_exact_counts
	same "$(jq -r 'select(.type != "lost").type' trace | uniq | xargs)" 'start summary'
	same "$(rows summary 'select(.name == "exit_group" and (.pid | not)) | [.calls, .untimed, .p50]')" \
		'[2,2,null]'
}

@test "user space, per-syscall hooks and a replay count the same" {
	AUGTRACE_NO_SHORTCUTS=1 traced -c -- "$LEDGER" count 1000
	has_exact_counts
	traced -s --hook syscalls -e lseek -- "$LEDGER" count 1000
	has_exact_counts
	"$AUGTRACE" record -o whole -- "$LEDGER" count 1000
	traced -s -i whole
	has_exact_counts
}

@test "the calls of a 32-bit program are counted under their names" {
	needs_32_bit_programs
	traced -s -- "$LEDGER-32" count 1000
	has_exact_counts
}

@test "-S gives totals that are those of its own lines" {
	traced -S --report hist -e lseek -- "$LEDGER" count 200
	jq -es '(map(select(.type == "syscall").dur) | sort) as $all
		| (map(select(.type == "summary" and (.pid | not)))[0]) as $row
		| def near(a; b): (a - b | fabs) <= b / 32;
		$row.calls == 6000 and ($all | length) == 6000 and $row.total == ($all | add)
		and $row.min == $all[0] and $row.max == $all[-1]
		and near($row.p50; $all[2999]) and near($row.p99; $all[5939])
		and (map(select(.report == "hist")) | (map(.calls) | add) == 6000 and
			all(. as $step | .calls == ($all | map(select(. >= $step.from and . < $step.below)) | length)))' trace
}

@test "the summary is of the calls that pass the filters" {
	traced -s -e lseek --errno EBADF -- "$LEDGER" count 10
	same "$(rows summary 'select(.pid | not) | [.name, .calls]')" '["lseek",100]'
	traced -s -e lseek -P seeks -- "$LEDGER" count 10
	same "$(rows summary 'select(.pid | not) | [.calls, .errors]')" '[200,150]'
	traced -S -e lseek --max-events 7 -- "$PUPPET" count 100
	same "$(rows summary 'select(.pid | not).calls')" 7
}

@test "more processes than the kernel has counters for are all counted" {
	traced -s -- "$LEDGER" crowd 2500
	same "$(rows summary "$SEEKS | select(.pid | not).calls")" 2500
	same "$(jq -s "map($SEEKS | select(.pid).calls) | add" trace)" 2500
}

@test "counting needs no room in the ring, and what is lost is stated" {
	stall -s --json
	same "$(rows summary 'select(.pid | not) | [.calls, .lost]')" '[100000,null]'
	AUGTRACE_NO_SHORTCUTS=1 stall -s --json
	same "$(rows summary 'select(.pid | not) | [.calls + .lost, .lost > 0]')" '[100000,true]'
	AUGTRACE_NO_SHORTCUTS=1 stall -s
	has trace 'Incomplete: the trace lost '
}

@test "--interval gives each call to one interval, while the trace runs" {
	attach -s -e lseek --interval 50ms -- "$PUPPET" count 300 wait count 40
	eventually json_has trace '.name == "lseek"'
	release
	ends_with 0 $!
	jq -es 'map(select(.type == "summary" and (.pid | not)))
		| length > 1 and (map(.calls) | add) == 340
		and .[0].interval.ts + .[0].interval.dur <= .[1].interval.ts' trace
}

@test "--for at the end of an interval adds no sliver of another" {
	"$AUGTRACE" -o trace -s --interval 300ms --for 300ms -- sleep 1
	same "$(grep -c '^=== from' trace)" 1
}

@test "the summary of an attached process comes when the tracer is told to end" {
	start "$PUPPET" id pid wait count 123 id counted wait
	attach -s -e lseek -p "$(id_in pid)"
	release
	id_in counted
	kill -TERM $!
	wait $!
	same "$(rows summary '[.pid, .calls]')" "[null,123] [$(cat pid),123]"
}

# signal_twice PID: as timeout does. The first is taken before the second is sent.
signal_twice() {
	kill -TERM "$1"
	until (($(awk '$1 == "ShdPnd:" { print "0x" $2 }' "/proc/$1/status") >> 14 & 1 ^ 1)); do :; done
	kill -TERM "$1"
}

@test "two signals at once are one request, and cost no summary, live or on replay" {
	start "$PUPPET" id pid wait count 5000 id counted wait
	"$AUGTRACE" record -o recording -e lseek "$PUPPET" count 5000
	mkfifo output
	for source in "-p $(id_in pid)" '-i recording'; do
		# shellcheck disable=SC2086 # it is two words
		start "$AUGTRACE" --json -S -e lseek -o output $source
		tracer=$!
		exec {output}<output
		read -r -u "$output"
		[[ -e counted ]] || release
		id_in counted
		signal_twice "$tracer"
		cat <&"$output" >trace
		has trace '"type":"summary"'
	done
}

@test "the text has a table overall, one for each process, and the error of percentiles" {
	"$AUGTRACE" -o trace -s -e lseek -- "$LEDGER" count 10
	same "$(awk '$1 == "lseek" { print $2, $3, $9, $10, $11, $12 }' trace | sort -n | paste -s)" \
		$'60 50 EBADF: 20, EINVAL: 30\t240 200 EBADF: 80, EINVAL: 120\t300 250 EBADF: 100, EINVAL: 150'
	has trace 'within 3.2%'
}
