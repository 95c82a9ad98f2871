# augtrace watches strace watch the programs, so that both see the very same calls.
load ../helpers
bats_require_minimum_version 1.5.0

HERE=$ROOT/tests/live/differential
STRING_LIMIT=256

setup_file() {
	cd "$BATS_FILE_TMPDIR" || return
	in_new_folder work env -i PATH="$PATH" LANG=C.UTF-8 "$PROGRAMS/own_network" \
		"$AUGTRACE" -o ../trace --string-limit $STRING_LIMIT -- \
		strace -ff -o ../strace -s $STRING_LIMIT -e abbrev=execve --decode-fds=path,socket \
		"$HERE/workload" </dev/null >output 3>&-
	grep -v '^[^)]*): strace/' trace >programs
}

# compare TRACE [THREAD]
# shellcheck disable=SC2086 # a glob
compare() {
	LC_ALL=C awk -f "$HERE/lines.awk" -f "$HERE/compare.awk" "$1" "$BATS_FILE_TMPDIR"/strace.${2-*}
}

# notices WHAT SED_SCRIPT: the comparison fails once the script has spoilt the lines of `ls`.
notices() {
	sed -E "$2" listing >spoilt
	run -1 compare spoilt "$thread"
	[[ $output == *"$1"* ]]
}

@test "real programs have the same calls, strings and results as in strace" {
	run -0 compare "$BATS_FILE_TMPDIR/programs"
	printf '# %s\n' "${lines[@]}" >&3
	for call in execve getdents64 linkat accept connect rt_sigreturn; do
		has "$BATS_FILE_TMPDIR/programs" " $call("
	done
}

@test "the comparison notices each kind of fault" {
	thread=$(sed -En 's|.* ls/([0-9]+) exit_group.*|\1|p' "$BATS_FILE_TMPDIR/programs")
	grep -E "^[^)]*\): [^/]*/$thread " "$BATS_FILE_TMPDIR/programs" >listing
	compare listing "$thread"
	notices 'the call differs' '0,/ getdents64\(/ { // d }'
	notices 'the call differs' '$ p'
	notices 'a string in' 's/"-lR"/"-lr"/'
	notices 'an fd in' 's|(getdents64\(fd: [0-9]+</)|\1x|'
	notices 'a number in' 's/stx_nlink: /&7/'
	notices 'a name in' 's/RDONLY\|CLOEXEC/RDONLY/'
	notices 'a name in' 's/prot: READ,/prot: EXEC,/'
	notices 'the result differs' 's/(close\(.*\)) = 0$/\1 = 1/'
	notices 'the result differs' 's/= -1 ENOENT/= -1 EPERM/'
	notices 'in argument 2 of openat' 's/(openat.*filename: )"[^"]*"/\10x1000/'
	notices 'the number of calls' '1 a +++ lost 1 call +++'
}
