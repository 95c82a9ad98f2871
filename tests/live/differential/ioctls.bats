# Every command of the common families, with several patterns as its input and as its output.
load ../helpers
bats_require_minimum_version 1.5.0

HERE=$ROOT/tests/live/differential

@test "ioctls are written as strace does" {
	run -0 "$HERE/compare-text" '' "$PROGRAMS/ioctl_patterns" 3>&-
	[[ $output =~ ^[0-9]{4}' lines: '[0-9]{4}' identical, 0 stated' ]]
}

@test "ioctls are written as strace does with whole structs and both forms of constants" {
	local program=$PROGRAMS/ioctl_patterns

	[[ ! -e $program-32 ]] || program+=-32
	run -0 "$HERE/compare-text" '-v -X verbose' "$program" 3>&-
	[[ $output =~ ^[0-9]{4}' lines: '[0-9]{4}' identical, '[0-9]{1,2}' stated' ]]
}
