# strace's text and ours, line by line, for the very same calls. stated/ has what may differ.
load ../helpers
bats_require_minimum_version 1.5.0

HERE=$ROOT/tests/live/differential

# Programs of ../programs. Each is traced with its 32-bit twin, where there is one.
DECODING_PROGRAMS=(
	bpf_sweep
	directories
	fcntl
	file_sweep
	ioctl_structs
	ioctls
	mount_sweep
	open
	paths
	process_sweep
	ring_sweep
	sockets
	sockopt
	sweep_waits
	system_sweep
	waiting
	xattr
)

# compare 'OPTIONS' COMMAND...: every difference is a stated one, and they are at most 0.5%.
compare() {
	local all identical

	run -0 "$PROGRAMS/own_network" "$HERE/compare-text" "$@" 3>&-
	read -r all _ identical _ <<<"$output"
	echo "# ${2##*/} ${1:-without options}: $output" >&3
	((identical * 1000 >= all * 995))
}

# compare_under 'OPTIONS'
compare_under() {
	local name paths=()

	for name in "${DECODING_PROGRAMS[@]}"; do
		paths+=("$PROGRAMS/$name")
		[[ ! -e $PROGRAMS/$name-32 ]] || paths+=("$PROGRAMS/$name-32")
	done
	compare "$1" "$HERE/run-each" "${paths[@]}"
}

# notices SED_SCRIPT: the comparison fails once the script has spoilt our lines.
notices() {
	sed -E "$1" whole >"$our_file"
	LC_ALL=C run -1 awk -f "$HERE/compare-text.awk" "$HERE"/stated/* theirs/thread.*
	[[ $output == *', 1 unstated' ]]
}

@test "the text is strace's without options" {
	compare_under ''
}

@test "the text is strace's with whole structs and the paths of fds" {
	compare_under '-v -y'
}

@test "the text is strace's with the details of fds and long strings" {
	compare_under '-yy -s 300'
}

@test "the text is strace's with short strings and arrays" {
	compare_under '-s 3 -a 0'
}

@test "the text is strace's with some strings in hexadecimal, and times" {
	compare_under '-x -tt -T'
}

@test "the text is strace's with all strings in hexadecimal, and the numbers of calls" {
	compare_under '-xx -n'
}

@test "the text is strace's with raw constants" {
	compare_under '-X raw'
}

@test "the text is strace's with constants in both forms" {
	compare_under '-X verbose -v'
}

@test "the text is strace's with raw arguments" {
	compare_under '-e raw=all -qq'
}

@test "the text is strace's for the successful calls on files" {
	compare_under '-z -e trace=%file,%desc -e signal=none -a 60'
}

# These have thousands of short lines, which would flatter the counts above.
@test "the text is strace's for every address family, socket option and control message" {
	DECODING_PROGRAMS=(sweep_addresses sweep_messages sweep_options)
	compare_under '-yy'
	compare_under '-X raw -s 3'
	compare_under '-X verbose -v'
}

@test "the comparison notices a changed line, a missing one and one too many" {
	compare '' true
	our_file=ours/$(ls theirs)
	cp "$our_file" whole
	notices '0,/O_RDONLY\|O_CLOEXEC/ s//O_CLOEXEC|O_RDONLY/'
	notices 's/^(exit_group\(0\)) /\1/'
	notices '/^set_tid_address\(/ d'
	notices '$ p'
}

@test "the text is strace's for the protocols of netlink other than route" {
	compare '' "$PROGRAMS/netlink_sweep"
	compare '-v -X verbose -s 5' "$PROGRAMS/netlink_sweep"
	[[ ! -e $PROGRAMS/netlink_sweep-32 ]] || compare '-X raw -xx' "$PROGRAMS/netlink_sweep-32"
}
