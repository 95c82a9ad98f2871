# Their layouts differ between kernels and word sizes.

tracepoints_among_calls() {
	"$AUGTRACE" --json -o trace -e syscalls:sys_enter_lseek,sched:sched_process_exec,timer:hrtimer_start,write \
		"$PUPPET" id pid say one count 1 thread count 1 end join say two exec /bin/sleep 0.01
	same "$(jq -r '.args | (select(.fd.fd? == -1).buf.data) // .offset // empty' trace | xargs)" "one 1 2 two"
	json_has trace ".text == \"filename=/bin/sleep pid=$(cat pid) old_pid=$(cat pid)\" and .args.pid == .pid"
	json_has trace '.text | contains(" function=hrtimer_wakeup ")'
}

check "tracepoints join the calls" tracepoints_among_calls
