# shellcheck shell=bash disable=SC2154 # tests/bench/run shares its variables
# Whether anything is lost at full speed, alone and while other tracers start.

keep_starting() {
	until [[ -e $scratch/enough ]]; do
		"$build/augtrace" -o /dev/null true
	done
}

# count_lossy_runs NAME CONTENDER COMMAND...: every second run has tracers starting beside it.
count_lossy_runs() {
	local name=$1 contender=$2 rounds=$((4 * runs)) round lost lossy=(0 0) tracer
	shift 2

	contender_command "$contender"
	for ((round = 0; round < rounds; round++)); do
		rm -f "$scratch/enough"
		((round % 2 == 0)) || keep_starting &
		"${tracer[@]}" "$@" || return
		touch "$scratch/enough"
		wait $!
		lost=$(contender_losses "$contender")
		((lost == 0)) || lossy[round % 2]=$((lossy[round % 2] + 1))
		echo "$name losses lost $lost" >>"$scratch/results"
		rm "$trace"
	done
	printf '  %-22s %6s %8s %14s %10s\n' "${name/-/ }" "$rounds" "${lossy[@]}" "$(highest "$name" losses lost)"
}

run_losses() {
	local calls dd=(dd if=/dev/zero of=/dev/null bs=1 status=none)

	calls=$(scaled 2000000)
	printf '\n%s\n' "Runs that lost calls, at the default settings"
	printf '  %-22s %6s %8s %14s %10s\n' '' runs alone 'beside starts' 'most lost'
	count_lossy_runs dd-text augtrace "${dd[@]}" "count=$((calls / 2))" &&
		count_lossy_runs dd-json json "${dd[@]}" "count=$((calls / 2))" &&
		count_lossy_runs 1000-threads augtrace "$programs/threads" 1000 $((calls / 1000 + 1)) &&
		count_lossy_runs tenfold-dd augtrace "${dd[@]}" "count=$((5 * calls))"
}
