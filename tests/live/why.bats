#!/usr/bin/env bats
# --why, on calls whose delay has a known cause. Load can only lengthen those, so most bounds are
# from below.

load helpers

DELAYS=$PROGRAMS/delays
MS=1000000
PARTS='.why | .running + .runqueue + .sleep + .io_wait + .unknown'

# play SCENE [ARG]: leaves `trace`, and what the scene printed in `other`.
play() {
	"$AUGTRACE" --why --json --no-inherit -o trace -- "$DELAYS" "$@" >other
	parts_add_up
}

parts_add_up() {
	json_has trace '.why != null'
	same "$(jq -c "select(.type == \"syscall\" and .dur) | select(($PARTS) != .dur)" trace)" ""
}

# pick CONDITION: the calls that meet it go to `call`, and show if the test fails.
pick() {
	jq -c "select(.type == \"syscall\" and $1)" trace | tee call
}

# through PATTERN: a condition on a kernel stack.
through() {
	echo "(.kernel_stack | .data? // . | any(.symbol | test(\"$1\")))"
}

@test "a read is put down to the process that ended it, with both stacks" {
	play pipe
	pick '.args.count == 77'
	json_has call ".why.sleep >= 200 * $MS and .why.sleeps == 1 and .why.io_wait == 0"
	json_has call '.kernel_stack[0].symbol | test("pipe_read")'
	json_has call ".why.longest_sleep.waker | .type == \"task\" and .comm == \"postman\" and
		.pid == $(<other) and .tid == .pid and (.kernel_stack[0].symbol | test(\"pipe_write\"))"
	json_has call '.why.longest_sleep.dur == .why.sleep and
		.why.longest_sleep.wakeup_to_cpu <= .why.runqueue and
		(.why.longest_sleep | .dur + .wakeup_to_cpu + .cpu_to_return) <= .dur'
}

@test "the text says the same, also of a 32-bit program, and escapes the waker's name" {
	for program in "$DELAYS" "$DELAYS-32"; do
		[[ -e $program ]] || continue
		other=$("$AUGTRACE" --why -e read --no-inherit -o trace -- "$program" pipe $'\e[2J\n')
		grep -A 5 'count: 77' trace | tee call
		grep -Eq '^ +running [0-9.]+ ms, .*sleep [0-9]{3,}\.[0-9] ms' call
		grep -Eq '^ +slept in [a-z_]*pipe_read < .*; woken by ' call
		has call "woken by \\33[2J\\n/$other"
		grep -Eq '^ +woken from [a-z_]*pipe_write < ' call
		grep -Eq '^ +wake-up to CPU [0-9.]+ ms, CPU to return [0-9.]+ ms$' call
	done
}

@test "a timer ends a timed sleep, not the task that it interrupted" {
	play timer
	pick '(.name | test("nanosleep"))'
	json_has call ".dur >= 200 * $MS and .why.sleep >= 150 * $MS and $(through nanosleep)"
	json_has call '.why.longest_sleep | .interrupt_to_wakeup > 0 and
		(.waker | .type == "timer" and .name == "hrtimer_wakeup" and .pid == null)'
}

@test "a packet wakes its reader from the NET_RX softirq" {
	play loopback
	pick '.args.count == 77'
	json_has call ".why.sleep >= 200 * $MS and (.why.longest_sleep.waker |
		.type == \"softirq\" and .name == \"NET_RX\" and $(through udp))"
}

@test "the wait for a CPU that a neighbour keeps is not counted as sleep" {
	play starved
	pick '.args.count == 77'
	json_has call ".why.runqueue >= 60 * $MS and (.why.longest_sleep |
		.wakeup_to_cpu >= 60 * $MS and .waker.tid == $(<other))"
}

@test "a call that is preempted has run for its CPU time, and waited for the rest" {
	play preempted
	{ read -r _ && read -r cpu_time; } <other
	pick '.name == "getrandom" and .args.len > 1000'
	json_has call ".why | .preemptions >= 1 and .runqueue >= 60 * $MS and .running >= $cpu_time / 2"
}

@test "of several sleeps the longest is shown, with its own waker" {
	play trickle
	pick '.name == "recvfrom"'
	json_has call ".why | .sleeps >= 2 and .longest_sleep.dur >= 400 * $MS and
		.sleep > .longest_sleep.dur and .longest_sleep.waker.comm == \"second\""
}

@test "an fsync and a direct read wait for I/O, and an irq has the name that the kernel gives it" {
	[[ $(stat -f -c %T /var/tmp) != @(tmpfs|ramfs) ]] || skip "/var/tmp is on no disk"
	play disk /var/tmp
	pick '(.name == "fsync" or .name == "pread64" and .args.count == 262144)'
	json_has call ".name == \"fsync\" and .why.io_wait > 0 and $(through sync)"
	json_has call ".name == \"pread64\" and (.why.longest_sleep | .type == \"io_wait\" and
		(.waker | $(through 'end_?io|end_request|complete')))"
	jq -r '.why.longest_sleep.waker | .raised_by // . | select(.irq) | "\(.irq):.* \(.name)"' call |
		while read -r line; do grep "^ *$line" /proc/interrupts; done
}

@test "busy threads leave next to nothing unknown, and most calls only ran" {
	"$AUGTRACE" --why --json -o trace -- "$PUPPET" thread count 500 sleep 1 end \
		fork count 500 sleep 1 end count 500 join join
	parts_add_up
	jq -es 'map(select(.why)) | length > 1500 and (map(select(.why.unknown > 0)) | length) < 15 and
		(map(select(.why.running == .dur)) | length) > 1000' trace
}

@test "a call in progress shows where it sleeps, and one from before the attach has no parts" {
	start "$PUPPET" id pid wait say between wait
	pid=$(id_in pid)
	eventually is_in_state "$pid" S
	attach --why -p "$pid"
	tracer=$!
	eventually json_has trace ".type == \"unfinished\" and .ts == null and $(through pipe_read)"
	release
	eventually json_has trace ".type == \"unfinished\" and .ts != null and $(through pipe_read)"
	release
	ends_with 0 $tracer
	json_has trace '.type == "syscall" and .name == "read" and .dur == null and .why == null'
	json_has trace ".name == \"read\" and .why.sleep >= 500 * $MS and
		.why.longest_sleep.waker.pid == $BASHPID"
}

@test "without the kernel's symbols the times and the waker remain, and a line says what is missing" {
	unshare -m sh -c 'mount --bind /dev/null /proc/kallsyms && exec "$@"' - \
		"$AUGTRACE" --why --json --no-inherit -o trace -- "$DELAYS" pipe 2>errors
	same "$(grep -c CAP_SYSLOG errors)" 1
	json_has trace ".why.sleep >= 200 * $MS and .why.longest_sleep.waker.comm == \"postman\""
	lacks trace kernel_stack
}

@test "a recording holds the names, and replays without the kernel's symbols" {
	"$AUGTRACE" record --why --no-inherit -o recording -- "$DELAYS" pipe
	"$AUGTRACE" record --why -o timed -- "$DELAYS" timer
	# shellcheck disable=SC2016 # for the inner shell
	unshare -m sh -ec 'mount -t tmpfs none /proc; "$1" -i recording --json >trace; "$1" -i timed >text' - \
		"$AUGTRACE"
	parts_add_up
	json_has trace "$(through pipe_read) and
		(.why.longest_sleep.waker | .comm == \"postman\" and $(through pipe_write))"
	has text 'woken by timer (hrtimer_wakeup)'
}
