# What causes.bats runs on this kernel, and the guests on theirs.

# augtrace looks for holders among all processes, so it gets a namespace with ours alone.
ALONE=(unshare -pf --mount-proc)

has_tracepoint() {
	grep -qa "btf_trace_$1" /sys/kernel/btf/vmlinux
}

# check_causes PROGRAM SCENE...: each call before a mark has the cause or holder that it says.
check_causes() {
	local scenes

	# The first process of a namespace cannot be stopped from inside.
	# shellcheck disable=SC2016 # for the inner shell
	"${ALONE[@]}" sh -c '"$@"; exit' - "$AUGTRACE" --why --json -o trace -- "$PROGRAMS/$1" "${@:2}" >expected
	scenes=$(IFS='|' && echo "${*:2}")
	jq -rn '
		foreach (inputs | select(.type == "syscall")) as $call ({};
			.marked = if $call.args.fd.fd? == -4242 then .[$call.tid | tostring] else null end |
			.[$call.tid | tostring] = $call;
			.marked | values) |
		if .why.cause then "\(.why.cause.kind): \(.why.cause.text)"
		elif .held_by then "held by \(.held_by | map(.pid) | join(" "))"
		else "none" end' trace |
		sed -E -e "s#$(pwd -P)/($scenes)#@#g" -e 's/(machine is) (x86_64|arm64)$/\1 MACHINE/' \
			-e 's/(multiple of) (512|4096),/\1 UNIT,/' >found
	[[ -s expected ]] && diff expected found
}

# chain_of PROGRAM SCENE: what --snapshot says below the first thread, without ids, in one line.
chain_of() {
	"${ALONE[@]}" "$PROGRAMS/$1" "$2" "$AUGTRACE" --snapshot -o text -t || return
	sed -E -e 1d -e '/sleeping in/d' -e 's/^ +//; s#/[0-9]+##g; s/futex_time64/futex/' text | paste -sd '|'
}

check_chains() {
	local scene expected

	while read -r scene expected; do
		same "$scene $(chain_of "$1" "$scene")" "$scene $expected"
	done <<-END
		mutex held by left|left waits in futex, held by right|right waits in futex, held by left|deadlock
		robust held by left|left waits in futex, held by right|right waits in futex, held by left|deadlock
		inheriting held by left|left waits in futex, held by right|right waits in futex, held by left|deadlock
		contained held by inner|inner waits in futex, held by left|left waits in futex, held by right|right waits in futex, held by left|deadlock
		timed held by main
		lookalike
		locks held by other|other waits in flock, held by main|deadlock
		full_pipe held by writer|writer waits in write, held by main|deadlock
		one_child held by awaited
		unix_pair held by peer|peer waits in read, held by main|deadlock
		loopback held by peer|peer waits in read, held by main
	END
}
