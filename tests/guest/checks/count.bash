# Where the kernel preempts a hook it skips others on that CPU, which only a guest shows.

THREADS=64 CALLS=300
UNCOUNTED='does not count that'

# count_calls OPTION...
count_calls() {
	local total=$((THREADS * CALLS)) printed lost unsure

	"$AUGTRACE" -o trace -e lseek "$@" -- "$PROGRAMS/crowd" $THREADS $CALLS 2>warnings
	# A call may also have a line from before its end, which has no result.
	grep -F ') = ' trace | grep -F 'lseek(fd: -1, ' | cut -d , -f 2 >numbers || true
	printed=$(wc -l <numbers)
	read -r lost unsure < <(grep -F '+++ lost' trace | awk '
		$3 == "up" { unsure += $5 }
		$4 ~ /^calls?$/ { lost += $3 }
		END { print lost + 0, unsure + 0 }')
	echo "# of $total calls $printed printed, $lost lost, and up to $unsure skipped"
	same "$(sort -u numbers | wc -l)" "$printed"
	((printed > 0 && printed + lost <= total))
	[[ ${preempted_uncounted-} ]] || ((printed + lost + unsure >= total))
}

# Before Linux 6.7 the kernel does not count the hooks that it skips.
count_when_preempted() {
	mkdir debug && mount -t debugfs debugfs debug
	echo full >debug/sched/preempt
	preempted_uncounted=1 count_calls --hook raw
	mv warnings preempted
	echo voluntary >debug/sched/preempt
	"$AUGTRACE" -o trace true 2>warnings
	umount debug
	has preempted "$UNCOUNTED"
	lacks warnings "$UNCOUNTED"
}

check "$THREADS threads: each call is printed or reported lost, with --hook raw" count_calls --hook raw
check "the same with --hook syscalls" count_calls --hook syscalls
check "the same on the smallest ring" count_calls -m 1
if ! linux_is_at_least 6 7 && grep -q PREEMPT_DYNAMIC /proc/version; then
	check "the same with preempt=full, where the tracer says that skips go uncounted" count_when_preempted
fi
