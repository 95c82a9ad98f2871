# shellcheck shell=bash disable=SC2034,SC2154 # tests/bench/run shares its variables
# How each contender is started, and how its output admits a loss.

CONTENDERS=(untraced floor release augtrace json as-strace augmented why slow-why summary top filtered beside-empty
	beside-raw beside-classic beside-same beside-other lossless lossless-small record scaling losses perf strace)
SERVER_CONTENDERS=(untraced release augtrace slow-why beside-empty perf strace)

# Where tracefs is not mounted, perf mounts it and leaves it there.
WITH_TRACEFS=(unshare --mount --propagation private sh -c
	'[ -d /sys/kernel/tracing/events ] || mount -t tracefs none /sys/kernel/tracing && exec "$@"' sh)

on_terminal() {
	TERM=xterm SHELL=$BASH script -qec "stty rows 40 cols 120; ${*@Q}" "$trace" < <(:) >/dev/null
}

# Sets `tracer`, which goes before the workload, and `setting`, whose own time is not measured.
contender_command() {
	setting=() tracer=()
	case $1 in
	augtrace) tracer=("$build/augtrace" -o "$trace" --) ;;
	release) tracer=("$build/first-release/build/augtrace" -o "$trace" --) ;;
	json) tracer=("$build/augtrace" --json -o "$trace" --) ;;
	as-strace) tracer=("$build/augtrace" --strace -f -o "$trace" --) ;;
	augmented) tracer=("$build/augtrace" -e "all,$augmenter" -o "$trace" --) ;;
	why) tracer=("$build/augtrace" --why -o "$trace" --) ;;
	slow-why) tracer=("$build/augtrace" --duration 10ms --why -o "$trace" --) ;;
	top) setting=(on_terminal) tracer=("$build/augtrace" --top --) ;;
	summary) tracer=("$build/augtrace" -s -o "$trace" --) ;;
	filtered) tracer=("$build/augtrace" --duration 10ms -o "$trace" --) ;;
	lossless) tracer=("$build/augtrace" --lossless -o "$trace" --) ;;
	lossless-small) tracer=("$build/augtrace" --lossless -m 1 -o "$trace" --) ;;
	strace) tracer=(strace -f -T -o "$trace" --) ;;
	# The workload is a child of the traced process, so these show what bystanders pay.
	beside-raw) tracer=("$build/augtrace" --no-inherit -o "$trace" --) ;;
	beside-classic) tracer=(env AUGTRACE_NO_SHORTCUTS=1 "$build/augtrace" --no-inherit -o "$trace" --) ;;
	beside-same) tracer=("$build/augtrace" --no-inherit --hook syscalls -e 'read,write' -o "$trace" --) ;;
	beside-other) tracer=("$build/augtrace" --no-inherit --hook syscalls -e openat -o "$trace" --) ;;
	beside-empty) tracer=("$programs/floor" "$programs/empty.bpf.o") ;;
	floor) setting=("${WITH_TRACEFS[@]}") tracer=("$programs/floor" "$programs/floor.bpf.o") ;;
	perf) setting=("${WITH_TRACEFS[@]}") tracer=(perf trace -o "$trace" --) ;;
	esac
}

contender_is_slow() {
	[[ $1 == perf || $1 == strace ]]
}

# Prints why a contender cannot run here, if it cannot.
contender_obstacle() {
	case $1 in
	untraced) ;;
	perf) perf version &>/dev/null || echo "it is missing; install linux-perf (Ubuntu: linux-tools)" ;;
	release) [[ -x $build/first-release/build/augtrace ]] || echo "make bench builds it from git's history" ;;
	strace) command -v strace >/dev/null || echo "it is missing; install strace" ;;
	*) [[ -x $build/augtrace ]] || echo "it is not built; run make" ;;
	esac
}

# Prints the sum of the losses that a trace reports. perf's are events, two to a call.
contender_losses() {
	local report

	case $1 in
	json) report='^\{"type":"lost",.*"count":[0-9]+' ;;
	as-strace) report='--- lost (up to |at least )?[0-9]+' ;;
	perf) report='LOST [0-9]+' ;;
	strace) echo 0 && return ;;
	*) report='^ *\+\+\+ lost (up to |at least )?[0-9]+' ;;
	esac
	{ grep -aoE -- "$report" "$trace" || true; } |
		awk '{ sub(/.*[^0-9]/, ""); sum += $0 } END { printf "%.0f\n", sum }'
}
