# shellcheck shell=bash disable=SC2154 # tests/bench/run shares its variables
# The project's speed targets, judged from the results.

# target TEXT VALUE '<='|'>=' LIMIT [UNIT]
target() {
	local verdict=missed

	if [[ $2 == - ]]; then
		verdict="not measured"
	elif awk "BEGIN { exit !($2 $3 $4) }"; then
		verdict=met
	fi
	printf '  %-52s %10s  %s %-10s %s\n' "$1" "$2" "$3" "$4${5-}" "$verdict"
}

# ratio WORKLOAD CONTENDER CONTENDER: of the workload's own times.
ratio() {
	divide "$(median "$1" "$2" own)" "$(median "$1" "$3" own)"
}

# dd_ratio MEASURE CONTENDER CONTENDER
dd_ratio() {
	divide "$(median dd "$2" "$1")" "$(median dd "$3" "$1")"
}

# line_delay touch|mkfifo: the longest that an idle program's line takes to reach a new output.
line_delay() {
	local output=$scratch/$1 longest

	"$1" "$output"
	longest=$("$build/augtrace" -e lseek -o "$output" -- "$programs/delay" <>"$output") || longest=-
	divide "$longest" 1000
}

# The percentage of its untraced throughput that the server keeps under a contender.
redis_kept() {
	divide "$(median redis untraced own)" "$(divide "$(median redis "$1" own)" 100)"
}

# added WORKLOAD CONTENDER: what it adds to the workload's own time.
added() {
	awk -v traced="$(median "$1" "$2" own)" -v alone="$(median "$1" untraced own)" \
		'BEGIN { print traced == "-" ? "-" : traced - alone }'
}

report_targets() {
	echo
	echo "Targets$( ((shrink == 1)) || echo " (set for the full size; this run is 1/$shrink of it)")"
	target "dd: own time, against untraced" "$(dd_ratio own augtrace untraced)" '<=' 3.3 x
	target "dd: reads and writes printed, worst run" "$(lowest dd augtrace calls)" '>=' \
		$((2 * $(scaled 1000000)))
	target "dd: calls lost, worst run" "$(highest dd augtrace lost)" '<=' 0
	target "dd: whole command, times faster than perf trace" "$(dd_ratio whole perf augtrace)" '>=' 15 x
	target "dd: whole command, times faster than strace" "$(dd_ratio whole strace augtrace)" '>=' 35 x
	target "dd: tracer's CPU time, --json against text" "$(dd_ratio cpu json augtrace)" '<=' 1.5 x
	target "dd: whole command, --strace -f against our text" "$(dd_ratio whole as-strace augtrace)" '<=' 1.1 x
	target "dd: calls lost with --strace -f, worst run" "$(highest dd as-strace lost)" '<=' 0
	target "dd: own time, --why against without" "$(dd_ratio own why augtrace)" '<=' 1.2 x
	target "dd: whole command, --why against without" "$(dd_ratio whole why augtrace)" '<=' 1.2 x
	target "dd: own time with -s, against untraced" "$(dd_ratio own summary untraced)" '<=' 2.8 x
	target "dd: own time with --duration 10ms, against untraced" \
		"$(dd_ratio own filtered untraced)" '<=' 2.8 x
	target "dd: own time, --lossless against without" "$(dd_ratio own lossless augtrace)" '<=' 1.1 x
	target "threads: --lossless -m 1, times faster than strace" "$(ratio threads strace lossless-small)" '>=' 10 x
	target "calls lost with --lossless -m 1, worst run" "$(highest '*' lossless-small lost)" '<=' 0
	target "grep: own time, against untraced" "$(ratio grep augtrace untraced)" '<=' 1.6 x
	target "redis: throughput kept with --duration 10ms" "$(redis_kept filtered)" '>=' 90 %
	target "redis: throughput kept with every call printed" "$(redis_kept augtrace)" '>=' 80 %
	target "redis: calls lost, worst run" "$(highest redis augtrace lost)" '<=' 0
	printf '  %-52s %10s\n' \
		"redis: throughput kept beside empty hooks, in %" "$(redis_kept beside-empty)" \
		"redis: throughput kept beside an idle trace, in %" "$(redis_kept beside-raw)" \
		"redis: throughput kept under strace, in %" "$(redis_kept strace)"
	target "redis: own time with --top, against -s" "$(ratio redis top summary)" '<=' 1.05 x
	target "fio: share of its rate that it keeps" "$(ratio fio untraced augtrace)" '>=' 0.6
	target "missing: own time, --why against without" "$(ratio missing why augtrace)" '<=' 1.5 x
	target "calls lost at full speed, worst run" "$(highest '*' losses lost)" '<=' 0
	target "ioctl: own time, with an augmenter against without" "$(ratio ioctl augmented augtrace)" '<=' 1.25 x
	target "dd: time added, against the first release" \
		"$(divide "$(added dd augtrace)" "$(added dd release)")" '<=' 0.95 x
	target "true: whole command, against the first release" \
		"$(divide "$(median true augtrace whole)" "$(median true release whole)")" '<=' 0.6 x
	target "true: whole command" "$(divide "$(median true augtrace whole)" 1000)" '<=' 100 ' ms'
	target "an idle program's line reaches a file, worst of 20" "$(line_delay touch)" '<=' 100 ' ms'
	target "an idle program's line reaches a pipe, worst of 20" "$(line_delay mkfifo)" '<=' 100 ' ms'
	target "dd: peak memory, rings and queue included" "$(divide "$(median dd augtrace peak)" 1024)" \
		'<=' 64 ' MB'
}
