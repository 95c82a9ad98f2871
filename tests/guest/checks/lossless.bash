# --lossless waits inside the kernel, so only a guest may show that every wait ends.

HELD_THREADS=64 HELD_CALLS=50
# If each of its 1000 calls waited, outrun would take 47 s. On an idle machine it takes under one.
OUTRUN_MS_MAX=10000

# outrun_result MODE: sets `calls`.
outrun_result() {
	local took

	eventually grep "^$1 " outrun
	read -r _ calls took < <(grep "^$1 " outrun)
	echo "# $1: $calls calls in $took ms"
	((took < OUTRUN_MS_MAX))
}

# shown FD: how many of outrun's calls the trace has.
shown() {
	grep -cF "pwrite64(fd: $1, " trace || true
}

# loses_nothing_until stop|kill STATUS [COMMAND...]: a sync marks where the losses may begin.
# grep reads to the end, since one that stops early makes an lseek, which may be lost and counted too.
loses_nothing_until() {
	local calls status=0

	"${@:3}" "$AUGTRACE" --lossless -m 1 --string-limit 4096 -e lseek,pwrite64,sync -o trace -- sh -c "
		\$0/crowd $HELD_THREADS $HELD_CALLS
		\$0/outrun \$PPID pause
		sync
		until grep -cF ' sync() = 0' trace >/dev/null; do sleep 0.1; done
		\$0/outrun \$PPID $1" "$PROGRAMS" >outrun || status=$?
	same $status "$2"
	sed '/ sync() = 0/q' trace >before
	lacks before '+++ lost'
	same "$(grep -F ') = ' before | grep -F 'lseek(fd: -1, ' | cut -d , -f 2 | sort -u | wc -l)" \
		$((HELD_THREADS * HELD_CALLS))
	outrun_result pause
	same "$(shown -1)" "$calls"
	outrun_result "$1"
	[[ $1 == kill ]] ||
		same "$(awk '$2 == "lost" && $4 ~ /^calls?/ { lost += $3 } END { print lost }' trace)" \
			$((calls - $(shown -2)))
}

check "--lossless shows all of $HELD_THREADS threads and of a pause, and counts what a stopped tracer loses" \
	loses_nothing_until stop 0
check "on one CPU too, and the program goes on when the tracer is killed" \
	loses_nothing_until kill 137 taskset -c 0
