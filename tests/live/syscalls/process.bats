load ../helpers

@test "starting tasks, waiting for them, and their limits" {
	check_program task_calls
	trace_json task_calls
	json_has task_calls.json '.name == "clone" and .args.clone_flags == ["PIDFD", "SIGCHLD"] and
		.args.parent_tidptr.fd > 2'
	json_has task_calls.json '.name == "wait4" and .args.stat_addr == {"exited": 7}'
	json_has task_calls.json '.name == "exit_group" and .args.error_code == 9 and .ret == null'
}

@test "signals" {
	check_program signal_calls
	grep -F 'rt_sigsuspend(unewset: [HUP], sigsetsize: 8) = ? ERESTARTNOHAND' signal_calls.trace
	grep -E -- '--- SIGUSR1 \{ signo: USR1, code: TKILL, pid: [0-9]+, uid: 0 \} ---' signal_calls.trace
	grep -E -- '--- SIGTERM .*code: QUEUE, .*sival_int: 42, sival_ptr: 0x2a \} \} ---' signal_calls.trace
	[[ ! -e signal_calls-32.trace ]] || grep -F ' sigsuspend(mask: [INT]) = ?' signal_calls-32.trace
	trace_json signal_calls
	json_has signal_calls.json '.args.nset == ["USR1"] and .args.oset == {"all_but": ["KILL", "STOP"]}'
}

@test "clocks, sleeps and timers" {
	check_program clock_calls
	trace_json clock_calls
	json_has clock_calls.json '.name == "nanosleep" and .errno == "ERESTART_RESTARTBLOCK" and
		.args.rqtp.tv_sec == 3600 and (.args.rmtp.tv_sec | . > 0 and . <= 3600)'
}

@test "futexes and scheduling" {
	check_program scheduling_calls
	trace_json scheduling_calls
	json_has scheduling_calls.json '.name == "futex" and .args.op == ["WAIT", "PRIVATE_FLAG"] and
		(.args | keys) == ["op", "uaddr", "utime", "val"]'
	json_has scheduling_calls.json '.args.user_mask_ptr == [0, 2, 71]'
}

@test "ids and capabilities" {
	check_program credential_calls
}

@test "prctl, ptrace and the calls of single architectures" {
	check_program control_calls
}
