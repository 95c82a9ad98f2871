load helpers

@test "every number of every ABI has a row" {
	"$PROGRAMS/check_rows" numbers
}

@test "rows have the arguments of the kernel's formats" {
	"$PROGRAMS/check_rows" arguments
}

@test "structs have the sizes and offsets of the kernel's BTF" {
	[[ -e /sys/kernel/btf/vmlinux ]] || skip "this kernel has no BTF"
	"$PROGRAMS/check_rows" structs
}

@test "the check notices a missing row" {
	run env AUGTRACE_HIDE=mkdirat "$PROGRAMS/check_rows" numbers
	same "$status" 1
	[[ $output == *"wrong: mkdirat has no row on arm64"* ]]
}
