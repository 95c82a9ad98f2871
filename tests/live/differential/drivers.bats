# The ioctls of drivers, in strace's text and in ours.
load ../helpers
bats_require_minimum_version 1.5.0

# compare 'OPTIONS' PROGRAM...: those of the programs that were built.
compare() {
	local name paths=()

	for name in "${@:2}"; do
		[[ ! -e $PROGRAMS/$name ]] || paths+=("$PROGRAMS/$name")
	done
	run -0 "$BATS_TEST_DIRNAME/compare-text" "-e trace=ioctl -e signal=none $1" \
		"$BATS_TEST_DIRNAME/run-each" "${paths[@]}" 3>&-
	echo "# $1: ${lines[-1]}" >&3
	((${lines[-1]%% *} > 4000))
}

@test "drivers' structs are strace's when they are whole" {
	compare '-v -y' drivers drivers-32 driver_sweep driver_sweep-32
}

@test "drivers' structs are strace's when they are abbreviated" {
	compare '-s 3' drivers drivers-32 driver_sweep
}

@test "drivers' constants are strace's as numbers" {
	compare '-X raw -xx' drivers driver_sweep
}

@test "drivers' constants are strace's in both forms" {
	compare '-X verbose -v -x' drivers driver_sweep
}
