# Their layouts differ between kernels and word sizes.

tracepoints_among_calls() {
	"$AUGTRACE" --json -o trace -e syscalls:sys_enter_lseek,sched:sched_process_exec,timer:hrtimer_start,write \
		"$PUPPET" id pid say one count 1 thread count 1 end join say two exec /bin/sleep 0.01
	same "$(jq -r '.args | (select(.fd.fd? == -1).buf.data) // .offset // empty' trace | xargs)" "one 1 2 two"
	json_has trace ".text == \"filename=/bin/sleep pid=$(cat pid) old_pid=$(cat pid)\" and .args.pid == .pid"
	json_has trace '.text | contains(" function=hrtimer_wakeup ")'
}

timeline_of_the_machine() {
	local status=0

	mkdir tracing
	unshare -m sh -c 'mount -t tracefs none tracing && "$@"' - "$AUGTRACE" -a -e 'sched:*,task:*,irq:*' \
		--format perfetto -o trace -- sh -c 'echo "B|1|the marker" >tracing/trace_marker; sleep 0.1; exit 7' || status=$?
	same $status 7
	strings trace >names
	! has_btf || has names 'the marker'
	has names kthreadd
	has names swapper/2
}

# execs OPTION...: the programs of a small script whose execve shows.
execs() {
	"$AUGTRACE" "$@" -e sched:sched_process_exec --json -o trace &
	started+=("$!")
	eventually traces_or_has_ended $!
	taskset 1 /bin/true
	taskset 2 capsh --user=nobody --shell=/bin/echo -- >/dev/null
	sh -c 'echo $$ >groups/inner/cgroup.procs && exec taskset 1 /bin/sync'
	detach $!
	jq -r '.args.filename // empty' trace | grep -E '/(true|echo|sync)$' | xargs
	rm trace
}

criteria_narrow_tracepoints() {
	mkdir groups
	mount -t cgroup2 none groups
	echo +pids >groups/cgroup.subtree_control
	mkdir groups/inner
	same "$(execs -a)" '/bin/true /bin/echo /bin/sync'
	same "$(execs -C 1)" /bin/echo
	same "$(execs --name 'tr*')" /bin/true
	same "$(execs -G "$PWD/groups/inner")" /bin/sync
	! has_btf || same "$(execs -u 65534)" /bin/echo
	rmdir groups/inner
	umount groups
}

check "a timeline of the whole machine has every CPU, processes and markers" timeline_of_the_machine
check "-C, -u, -G and --name narrow tracepoints" criteria_narrow_tracepoints
check "tracepoints join the calls" tracepoints_among_calls
