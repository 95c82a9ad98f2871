load helpers

CALLS=mkdirat,write,truncate,fsetxattr,getcwd,prlimit64,openat2,writev

@test "calls without a row print from the kernel's formats and BTF" {
	AUGTRACE_HIDE=$CALLS check_build_of_program described
}

@test "calls without a name or a number print the same" {
	AUGTRACE_HIDE=${CALLS//,/:number,}:number check_build_of_program described
}

@test "only those are generic in JSON" {
	AUGTRACE_HIDE=mkdirat,prlimit64:number trace_json described
	json_has described.json '.name == "mkdirat" and .generic and
		.args == {"dfd": {"fd": -100}, "pathname": "made", "mode": 488}'
	json_has described.json '.name == "prlimit64" and .generic and .args.new_rlim.rlim_max == 22 and
		.args.old_rlim.in.rlim_cur == 3 and .args.old_rlim.out.rlim_cur == 200'
	same "$(jq -r 'select(.generic).name' described.json | sort -u | xargs)" "mkdirat prlimit64"
}

@test "-e selects a call without a row by name, and leaves out those without a name" {
	AUGTRACE_HIDE=mkdirat,truncate:number trace_json described -e mkdirat
	same "$(jq -r 'select(.type == "syscall") | "\(.name) \(.args.mode)"' described.json | xargs)" \
		"mkdirat 488 mkdirat 0"
}

@test "a 32-bit call without a row shows its registers, since the formats are not its own" {
	needs_32_bit_programs
	AUGTRACE_HIDE=mkdirat trace_json described-32 -e mkdirat
	json_has described-32.json '.name == "mkdirat" and .generic and .args.arg2 == "0x1e8"'
}

@test "what cannot be hidden is said" {
	AUGTRACE_HIDE=nothing,execve,read:all "$AUGTRACE" -o trace "$PUPPET" 2>said
	has said "cannot hide 'nothing'"
	has said "cannot hide execve"
	has said "cannot hide 'read:all'"
	has trace "execve(filename: "
}
