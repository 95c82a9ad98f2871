# shellcheck shell=bash disable=SC2154 # tests/bench/run shares its variables
# What a call costs as threads and calls grow in number, and what doing nothing costs.

IDLE_SECONDS=5

# measure_cost NAME CALLS ROUNDS COMMAND...: nanoseconds of CPU a call, with the tracer's own.
measure_cost() {
	local name=$1 calls=$2 rounds=$3 round alone own whole peak
	shift 3

	for ((round = 0; round < rounds; round++)); do
		"$programs/measure" "$scratch/inner" "$@" || return
		read -r _ alone _ <"$scratch/inner"
		"$programs/measure" "$scratch/outer" "$build/augtrace" -o "$trace" -- \
			"$programs/measure" "$scratch/inner" "$@" || return
		read -r _ own _ <"$scratch/inner"
		read -r _ whole peak <"$scratch/outer"
		echo "$name scaling hooks $(((own - alone) * 1000 / calls))"
		echo "$name scaling all $(((whole - alone) * 1000 / calls))"
		echo "$name scaling peak $peak"
		echo "$name scaling lost $(contender_losses augtrace)"
		rm "$trace"
	done >>"$scratch/results"
	printf '  %-22s %12s %18s %10s %8s\n' "${name/-/ }" "$(median "$name" scaling hooks)" \
		"$(median "$name" scaling all)" "$(highest "$name" scaling lost)" \
		"$(divide "$(highest "$name" scaling peak)" 1024)"
}

cpu_ns() {
	awk '{ sum += $1 } END { printf "%.0f\n", sum }' "/proc/$1"/task/*/schedstat
}

measure_idle() {
	local sleeper tracer before

	sleep 60 &
	sleeper=$!
	: >"$trace"
	"$build/augtrace" -o "$trace" -p "$sleeper" &
	tracer=$!
	await test -s "$trace"
	before=$(cpu_ns "$tracer")
	sleep "$IDLE_SECONDS"
	echo "idle scaling percent $(divide $(($(cpu_ns "$tracer") - before)) $((IDLE_SECONDS * 10000000)))" \
		>>"$scratch/results"
	kill "$sleeper"
	wait "$tracer"
}

run_scaling() {
	local calls threads dd=(dd if=/dev/zero of=/dev/null bs=1 status=none)

	calls=$(scaled 2000000)
	printf '\n%s\n' "CPU time that tracing adds to a call, in ns: $calls getppid calls, then dd bs=1"
	printf '  %-22s %12s %18s %10s %8s\n' '' 'in the hooks' 'with the tracer' 'most lost' 'peak MB'
	for threads in 1 10 100 1000; do
		measure_cost "$threads-threads" "$calls" "$runs" \
			"$programs/threads" "$threads" $((calls / threads ? calls / threads : 1)) || return
	done
	measure_cost short-dd "$calls" "$runs" "${dd[@]}" "count=$((calls / 2))" || return
	measure_cost tenfold-dd $((10 * calls)) 1 "${dd[@]}" "count=$((5 * calls))" || return
	measure_idle
}

# growth NAME NAME
growth() {
	divide "$(median "$1" scaling all)" "$(median "$2" scaling all)"
}

report_scaling_targets() {
	target "cost of a call, 1000 threads against 1" "$(growth 1000-threads 1-threads)" '<=' 1.2 x
	target "cost of a call, at ten times the calls" "$(growth tenfold-dd short-dd)" '<=' 1.2 x
	target "an idle attach, of one CPU" "$(median idle scaling percent)" '<=' 1 %
}
