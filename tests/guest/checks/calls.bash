# The programs of the live tests, all under one tracer because it is slow to start here.

# shellcheck source=../../live/seccomp.bash
source "$ROOT/tests/live/seccomp.bash"

# What is decoded by the kind of its fd, or read from the task.
NEEDS_BTF='nlmsg_|ifr6_addr|info: \{|xlated_prog_len|sigreturn\(mask|bpf-map>|</memfd:|^recv.*(ubuf|iov_base): 0x.*= 2$'

# Takes the name from each fd in a file of expectations, and the arguments from those that need BTF.
expect_without_btf() {
	sed -Ei -e "\\,$NEEDS_BTF,s/\(.*/(<*>/" -e 's/>\(deleted\)/>/g' \
		-e 's/<\*>/\x01/g; s/->/\x02/g; s/([0-9\x01]|CWD)<[^<>]*>/\1/g; s/\x02/->/g; s/\x01/<*>/g' "$1"
}

# check_programs SUFFIX NAMES [OPTION...]
check_programs() {
	# Linux 5.10 counts the tracer's maps against the limit of each of root's programs.
	ulimit -l unlimited
	# shellcheck disable=SC2016,SC2086 # for the inner shell; NAMES is a list
	"$AUGTRACE" -o trace "${@:3}" -- sh -c 'for name; do
			mkdir $name && (cd $name && exec $PROGRAMS/$name$0) || echo $name >>failed
		done' "$1" $2 >expected
	has_btf || expect_without_btf expected
	LC_ALL=C awk -f "$ROOT/tests/live/expect.awk" expected trace || echo comparison >>failed
	[[ ! -e failed ]] || same "$(xargs <failed)" ""
	echo "# $(wc -l <expected) lines were compared"
}

few_functions_are_hooked() {
	"$AUGTRACE" -v --hook functions -e lseek -o trace -- "$PUPPET" count 3 2>said
	same "$(grep -c 'lseek(.*EBADF' trace)" 3
	grep -E 'hooked the [0-9]{1,2} functions' said
	lacks said seccomp\ filter
	"$AUGTRACE" --hook functions -e lseek -o trace -- "$PROGRAMS/seccomp_refusals" >/dev/null 2>said
	has said "has a seccomp filter"
}

export PROGRAMS
programs="$(sed -n 's/^\tcheck_program //p' "$ROOT"/tests/live/syscalls/*.bats)
	empty_string"
! has_btf || programs+=" fd_file_names fd_socket_names untouched_inputs
	inner_pids seccomp_refusals seccomp_supervisor drivers"
has_btf || programs=$(grep -vx -e fd_records -e netlink_families <<<"$programs")
examples=$(printf '%s,' "$BUILD"/tests/augmenters/*.o)

check "the fastest hooks that this kernel can take are loaded" check_build_of_hooks "$(kind_of_hooks)"
check "the lines of the syscall test programs" check_programs "" "$programs"
[[ ! -e $PUPPET-32 ]] || check "the same for 32-bit processes" check_programs -32 "$programs"
! has_btf || check "the calls for which seccomp kills" check_seccomp_kills
check "augmenters, as objects" check_programs "" augment_examples -e "${examples}close"
check "an augmenter with --hook syscalls" check_programs "" empty_string --hook syscalls \
	-e "$BUILD/tests/augmenters/augmented_syscalls.o,renameat2,close"
# Of the arm64 guests, only the newest has CONFIG_FPROBE.
if linux_is_at_least 7 0 || { [[ $HOSTTYPE == x86_64 ]] && linux_is_at_least 6 5; }; then
	check "--hook functions gives the same lines" check_programs "" "open sockets signal_calls task_calls" --hook functions
	check "and those of 32-bit processes" check_programs -32 "open socketcall stat" --hook functions
	check "and runs augmenters" check_programs "" augment_examples --hook functions -e "${examples}close"
	check "it hooks few functions for few calls, and warns of seccomp" few_functions_are_hooked
else
	check "--hook functions is refused" refuses "--hook functions needs" "$AUGTRACE" --hook functions true
fi
AUGTRACE_HIDE=mkdirat,write,truncate,fsetxattr,getcwd,prlimit64,openat2,writev \
	check "calls without a row" check_programs "" described

# 32-bit ARM's JIT is off by default, and takes fewer programs than the interpreter.
if [[ $HOSTTYPE == arm ]]; then
	echo 1 >/proc/sys/net/core/bpf_jit_enable
	check "with the JIT on, the lines of some test programs" check_programs "" "open sockets task_calls"
	check "with the JIT on, augmenters are refused" \
		refuses "net.core.bpf_jit_enable=0" "$AUGTRACE" -e "$BUILD/tests/augmenters/etcsnoop.o" true
	echo 0 >/proc/sys/net/core/bpf_jit_enable
fi
