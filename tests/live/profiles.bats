# --format folded and --format seccomp, with the programs that read them.

load helpers
bats_require_minimum_version 1.5.0

FLAME_GRAPH=/usr/share/perl5/Devel/NYTProf/flamegraph.pl

# weight_of PATTERN FILE
weight_of() {
	awk -v pattern="$1" '$0 ~ pattern { sum += $NF } END { printf "%.0f\n", sum }' "$2"
}

@test "folded stacks weigh what the calls took, and a flame graph tool draws them" {
	cp /bin/sleep 'a;b'
	"$AUGTRACE" record -k --why -o recording './a;b' 0.05
	"$AUGTRACE" -i recording --format folded -o folded
	same "$(weight_of . folded)" "$("$AUGTRACE" -i recording --json -e '!exit_group' |
		jq -n '[inputs.dur] | add' | awk -v exit_group="$(weight_of ';exit_group ' folded)" '{ print $1 + exit_group }')"
	(($(weight_of '^a:b;.*;__libc_start_main;.*;clock_nanosleep;.*hrtimer_nanosleep_.k.' folded) >= 40000000))
	perl "$FLAME_GRAPH" --countname ns folded >graph.svg 2>complaints
	same "$(<complaints)" ''
	grep -E '<title>clock_nanosleep \([0-9,]+ ns' graph.svg

	"$AUGTRACE" --format folded -e clock_nanosleep -o folded sleep 0.01
	grep -xE 'sleep;.+;__libc_start_main;.+;clock_nanosleep [0-9]+' folded
	same "$(wc -l <folded)" 1
}

@test "a call that is still blocked weighs until the end of the trace, and gaps are told" {
	start sleep 100
	eventually is_in_state $! S
	"$AUGTRACE" record -o recording --for 0.2s -p $!
	run -0 "$AUGTRACE" -i recording --format folded -o folded
	[[ $output == *"give -k to 'augtrace record'"* ]]
	(($(weight_of '^sleep;clock_nanosleep ' folded) >= 200000000))
	head -c -20 recording >short
	run "$AUGTRACE" -i short --format folded
	[[ $output == *'[calls were lost] 0'* && $output == *'has gaps'* ]]
}

# in_container RUNTIME COMMAND...: runs it under the profile, with this machine's programs read-only.
# The runtime finds the cgroups read-only too, and so leaves them alone.
in_container() {
	local runtime=(crun --cgroup-manager disabled)

	[[ $1 == crun ]] || runtime=(runc --rootless true)
	mkdir -p root
	jq -n --slurpfile profile profile --arg programs "$PROGRAMS" --args '{
		ociVersion: "1.0.2", root: { path: "root" },
		mounts: [{ destination: "/proc", type: "proc" }, { destination: "/dev", type: "tmpfs" },
			("/usr", "/bin", "/lib", "/lib64", $programs |
				{ destination: ., source: ., type: "bind", options: ["bind", "ro"] })],
		process: { cwd: "/", args: $ARGS.positional, env: ["PATH=/usr/bin:/bin"],
			user: { uid: 0, gid: 0 }, noNewPrivileges: true },
		linux: { namespaces: [{ type: ("mount", "pid", "network") }], seccomp: $profile[0] }
	}' -- "${@:2}" >config.json
	unshare --mount --cgroup --propagation private sh -c \
		'mount -t tmpfs none /sys/fs && mkdir /sys/fs/cgroup && mount -t cgroup2 none /sys/fs/cgroup &&
		mount -o remount,bind,ro /sys/fs/cgroup && exec "$@"' sh \
		"${runtime[@]}" --root "$PWD/state-$1" run "augtrace-$$-$RANDOM"
}

@test "a program runs under its seccomp profile in crun and runc, and another call is refused" {
	env -i PATH=/usr/bin:/bin "$AUGTRACE" --format seccomp -o profile sh -c 'ls /usr | sort' | cat >expected
	for runtime in crun runc; do
		in_container $runtime sh -c 'ls /usr | sort' | cmp - expected
		run ! in_container $runtime mkdir /refused
		[[ $output == *'Operation not permitted'* && ! -e root/refused ]]
	done
}

@test "a seccomp profile has every ABI that was used" {
	needs_32_bit_programs
	"$AUGTRACE" record -o recording "$PUPPET-32" say hello
	"$AUGTRACE" -i recording --format seccomp >profile
	same "$(jq -c .architectures profile)" '["SCMP_ARCH_X86_64","SCMP_ARCH_X86"]'
	json_has profile '.syscalls[0].names | index("set_thread_area") != null'
	in_container crun "$PUPPET-32" say hello
}

@test "a seccomp profile that lacks anything is marked, and the status says so" {
	"$AUGTRACE" record -o whole true
	"$AUGTRACE" record -i whole -o filtered -e execve
	"$AUGTRACE" record -o alone --no-inherit sh -c '/bin/true; true'
	start "$AUGTRACE" record -o lossy -m 1 -- "$PUPPET" id first wait count 5000 id second
	stall_tracer $!
	ends_with 0 $!
	for recording in filtered alone lossy; do
		run -125 "$AUGTRACE" -i $recording --format seccomp -o profile
		[[ ${#lines[@]} == 1 && $output == *'not whole'* ]]
		json_has profile '.defaultAction | startswith("INCOMPLETE")'
	done
	run ! in_container crun true
	[[ $output == *INCOMPLETE* ]]
	run -125 "$AUGTRACE" --format seccomp -e openat touch ran
	[[ $output == *'needs every call'* && ! -e ran ]]
}
