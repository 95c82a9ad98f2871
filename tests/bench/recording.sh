# shellcheck shell=bash disable=SC2154 # tests/bench/run shares its variables
# Records dd at two lengths, and replays each recording on one core.

# measure_recording NAME COUNT ROUNDS
measure_recording() {
	local name=$1 recording=$scratch/recording calls wall peak round cpu

	cpu=$(awk '$1 == "Cpus_allowed_list:" { print $2 + 0 }' /proc/self/status)
	for ((round = 0; round < $3; round++)); do
		"$build/augtrace" record -o "$recording" -- \
			dd if=/dev/zero of=/dev/null bs=1 "count=$2" status=none || return
		taskset -c "$cpu" "$programs/measure" "$scratch/outer" \
			"$build/augtrace" -i "$recording" -o /dev/null || return
		read -r wall _ peak <"$scratch/outer"
		calls=$("$build/augtrace" -i "$recording" | grep -ac 'count: 1) = 1$') || return
		echo "$name record missing $((2 * $2 - calls))"
		echo "$name record bytes $(divide "$(stat -c %s "$recording")" "$calls")"
		echo "$name replay rate $(divide "$calls" "$wall")"
		echo "$name replay peak $peak"
	done >>"$scratch/results"
	rm "$recording"
}

run_recordings() {
	local name count row='  %10s %12s %12s %20s %15s\n'

	printf '\n%s\n' "dd bs=1, recorded and replayed to text"
	# shellcheck disable=SC2059 # one format for the heading and the rows
	printf "$row" calls 'most missing' 'bytes a call' 'replay, million a s' 'replay peak MB'
	for name in short long; do
		if [[ $name == short ]]; then
			count=$(scaled 1000000)
			measure_recording "$name" "$count" "$runs" || return
		else
			count=$(scaled 10000000)
			measure_recording "$name" "$count" 1 || return
		fi
		# shellcheck disable=SC2059
		printf "$row" $((2 * count)) "$(highest "$name" record missing)" \
			"$(median "$name" record bytes)" "$(median "$name" replay rate)" \
			"$(divide "$(highest "$name" replay peak)" 1024)"
	done
}

report_recording_targets() {
	target "record: reads and writes missing, worst run" "$(highest '*' record missing)" '<=' 0
	target "record: bytes a call" "$(highest '*' record bytes)" '<=' 20
	target "replay: million calls a second, one core" "$(median short replay rate)" '>=' 2
	target "replay: peak memory, at ten times the calls" \
		"$(divide "$(highest long replay peak)" "$(highest short replay peak)")" '<=' 1.1 x
}
