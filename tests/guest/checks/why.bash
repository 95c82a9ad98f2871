# shellcheck shell=bash
# --why and --snapshot lean on the kernel's names for fields, tracepoints and functions.

DELAYS=$PROGRAMS/delays

why_names_each_waker() {
	# shellcheck disable=SC2016 # for the inner shell
	"$AUGTRACE" --why --json -e 'read,*nanosleep*' -o trace -- \
		sh -c 'for scene in pipe loopback starved; do "$0" $scene; done' "$DELAYS" >/dev/null
	jq -c 'select(.why.sleeps > 0) | .why + (.why.longest_sleep | { waker, wakeup_to_cpu }) +
		{ dur, in: (.kernel_stack | .data? // .)[0].symbol } |
		.from = (.waker.kernel_stack | .data? // .)[0].symbol | del(.longest_sleep, .waker.kernel_stack)' trace >sleeps
	tail -n 20 sleeps
	same "$(jq 'select(.running + .runqueue + .sleep + .io_wait + .unknown != .dur)' sleeps)" ""
	json_has sleeps '.sleep >= 2e8 and .waker.comm == "postman" and
		(.in | test("pipe_read")) and (.from | test("pipe_write"))'
	json_has sleeps '.sleep >= 2e8 and .waker.type == "softirq" and .waker.name == "NET_RX"'
	json_has sleeps '.waker.comm == "hog" and .wakeup_to_cpu >= 55e6'
	json_has sleeps '.waker.type == "timer" and .waker.name == "hrtimer_wakeup" and .in == "do_nanosleep"'
}

snapshot_shows_a_deadlock() {
	start "$DELAYS" deadlock >waits
	eventually snapshot_has_two_waits $!
	same "$(jq -r 'select(.tid) | "\(.tid) \(.args.uaddr)"' trace | sort)" "$(sort waits)"
	if [[ $HOSTTYPE == arm ]]; then
		# That kernel gives no stack of another thread.
		same "$(cat /proc/$!/stack)" ""
	else
		json_has trace 'any(.kernel_stack[]; .symbol | test("futex"))'
	fi
}

snapshot_has_two_waits() {
	[[ $(wc -l <waits) == 2 ]] && "$AUGTRACE" --snapshot --json -o trace -p "$1" &&
		[[ $(grep -c '"name":"futex"' trace) == 2 ]]
}

if has_btf; then
	check "--why names a task, a softirq and a timer as wakers" why_names_each_waker
else
	check "--why is refused without BTF" refuses "--why needs" "$AUGTRACE" --why true
fi
check "--snapshot shows two deadlocked threads" snapshot_shows_a_deadlock
