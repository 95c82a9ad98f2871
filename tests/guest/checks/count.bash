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

# Where the kernel preempts that program, it skips classic hooks.
count_beside_churn() {
	local first

	start "$PROGRAMS/map_churn"
	first=$!
	start "$PROGRAMS/map_churn"
	count_calls --hook raw
	kill -0 $first $!
}

nothing_is_skipped() {
	count_beside_churn
	lacks trace '+++ lost'
	same "$(wc -l <numbers)" $((THREADS * CALLS))
	lacks warnings "$UNCOUNTED"
}

# Beside that program, some of these threads live and die without a single hook.
unseen_threads_end() {
	AUGTRACE_NO_SHORTCUTS=1 timeout -s KILL 300 "$AUGTRACE" -o short -e lseek -- "$PROGRAMS/crowd" $THREADS 1
}

classic_skips_are_counted() {
	AUGTRACE_NO_SHORTCUTS=1 count_beside_churn
	unseen_threads_end
}

# Before Linux 6.7 the kernel does not count the hooks that it skips.
count_when_preempted() {
	mkdir debug && mount -t debugfs debugfs debug
	echo full >debug/sched/preempt
	nothing_is_skipped
	AUGTRACE_NO_SHORTCUTS=1 preempted_uncounted=1 count_calls --hook raw
	unseen_threads_end
	mv warnings preempted
	echo voluntary >debug/sched/preempt
	AUGTRACE_NO_SHORTCUTS=1 "$AUGTRACE" -o trace true 2>warnings
	umount debug
	has preempted "$UNCOUNTED"
	lacks warnings "$UNCOUNTED"
}

check "$THREADS threads: each call is printed or reported lost, with --hook raw" count_calls --hook raw
check "the same with --hook syscalls" count_calls --hook syscalls
check "the same on the smallest ring" count_calls -m 1
if grep -qw preempt=full /proc/cmdline; then
	[[ $(kind_of_hooks) == classic ]] ||
		check "raw_tp hooks miss nothing beside a program that is busy with BPF maps" nothing_is_skipped
	check "beside such a program, what classic hooks miss is reported, and the trace ends" classic_skips_are_counted
elif ! linux_is_at_least 6 7 && grep -q PREEMPT_DYNAMIC /proc/version; then
	check "with preempt=full, only classic hooks can be skipped, and the tracer says that this goes uncounted" count_when_preempted
fi
