#!/usr/bin/env bats
# What augtrace needs, and that it lends it to nobody.

bats_require_minimum_version 1.5.0
load helpers
load unprivileged

# shellcheck disable=SC2016 # awk's field
SHOW_CAPABILITIES=(awk '/^Cap(Inh|Prm|Eff|Amb)/ { printf "%s", $2 }' /proc/self/status)
NO_CAPABILITIES=$(printf %064d 0)

# refused STATUS TEXT: the last `run` ended so, in one line.
refused() {
	same "$status" "$1"
	same "${#lines[@]}" 1
	[[ $output == "augtrace: "*"$2"*"; "* ]]
}

@test "the least capabilities trace a command, which gets none of them" {
	same "$(as_nobody "$LEAST" ./augtrace -o trace "${SHOW_CAPABILITIES[@]}")" "$NO_CAPABILITIES"
	has trace 'filename: "/proc/self/status"'
	lacks trace capset
}

@test "each of the least capabilities is needed" {
	for capability in ${LEAST//,/ }; do
		[[ $LEAST != *sys_admin || $capability != @(bpf|perfmon) ]] || continue
		rest=,$LEAST, rest=${rest/,$capability,/,} rest=${rest:1:-1}
		run as_nobody "$rest" ./augtrace touch ran
		refused 125 "not allowed"
	done
	[[ ! -e ran ]]
}

@test "without a mounted tracefs it takes CAP_SYS_ADMIN" {
	# shellcheck disable=SC2034 # unprivileged.bash reads it
	MOUNTS='umount /sys/kernel/tracing'
	run as_nobody bpf,perfmon,dac_read_search ./augtrace true
	refused 125 "not allowed"
	as_nobody sys_admin,dac_read_search ./augtrace -o trace true
	has trace 'exit_group('
}

@test "file capabilities trace, effective or only permitted, and the command gets none" {
	for flags in ep p; do
		grant "$LEAST" "$flags"
		same "$(as_nobody '' ./augtrace -o "$flags" "${SHOW_CAPABILITIES[@]}")" "$NO_CAPABILITIES"
		has "$flags" 'exit_group('
	done
}

@test "file capabilities do not change the command's environment" {
	variables=(A=1 GLIBC_TUNABLES=glibc.malloc.check=1:glibc.malloc.perturb=1 TMPDIR=/var/tmp LD_LIBRARY_PATH=/absent 'LAST=two words')
	grant "$LEAST"
	same "$(as_nobody '' env -i "${variables[@]}" ./augtrace -o trace env)" "$(printf '%s\n' "${variables[@]}")"
}

@test "file capabilities leave closed fds closed, and say what the kernel has reset" {
	grant "$LEAST"
	# shellcheck disable=SC2016 # for the inner shells
	as_nobody '' sh -c 'exec "$@" <&- >&-' - ./augtrace -o trace \
		sh -c '! test -e /proc/self/fd/0 && ! test -e /proc/self/fd/1' 2>warnings
	has warnings 'stack limit above 8 MiB and the flags of setarch'
	same "$(as_nobody "$LEAST" prlimit --stack=$((64 << 20)) "$(install augtrace plain && echo ./plain)" \
		-o ambient sh -c 'ulimit -s' 2>&1)" 65536
}

@test "file capabilities do not write for the user" {
	grant "$LEAST,dac_override,fowner"
	echo kept >roots
	mkdir -m 700 closed
	install -m 666 roots closed/open
	for file in roots closed/open closed/new; do
		run as_nobody '' ./augtrace -o "$file" true
		refused 125 "Permission denied"
	done
	same "$(cat roots closed/*)" $'kept\nkept'
}

@test "file capabilities do not read or search for the user" {
	grant "$LEAST"
	printf '#!/secret/interpreter\n' >script
	chmod 711 script
	run -127 as_nobody '' ./augtrace -o trace ./script
	refused 127 "cannot run './script'"
	[[ $output != *secret* ]]

	mkdir -m 700 closed
	cp /bin/true closed/present
	for name in present absent; do
		run as_nobody '' ./augtrace "closed/$name"
		refused 126 "Permission denied"
	done
	cp /bin/true closed/augmenter.o
	run as_nobody '' ./augtrace -e closed/augmenter.o true
	refused 125 "Permission denied"
}

@test "file capabilities do not make the user someone else" {
	grant "$LEAST,setuid,setgid"
	run as_nobody '' ./augtrace --run-as root touch ran
	refused 125 "as 'root': Operation not permitted"
	[[ ! -e ran ]]
}

@test "a set-user-ID augtrace refuses to run" {
	chmod u+s augtrace
	run as_nobody '' ./augtrace touch ran
	refused 125 "set-user-ID"
	[[ ! -e ran ]]
}

@test "another user's blocked call shows with CAP_SYS_PTRACE, and is missed aloud without" {
	start cat
	eventually grep -qx cat "/proc/$!/comm"
	eventually is_in_state $! S
	grant "$LEAST"
	run as_nobody '' ./augtrace -p $! --for 1ms
	[[ $status == 0 && $output == *CAP_SYS_PTRACE* && $output != *'read('* ]]
	grant "$LEAST,sys_ptrace"
	run as_nobody '' ./augtrace -p $! --for 1ms
	[[ $status == 0 && $output == *'read(fd: 0<'* ]]
}

@test "root's command stays root, without inheritable or ambient capabilities" {
	same "$(setpriv --inh-caps +bpf --ambient-caps +bpf ./augtrace -o trace "${SHOW_CAPABILITIES[@]}")" \
		"$(setpriv --inh-caps -all "${SHOW_CAPABILITIES[@]}")"
}

@test "--run-as gives the ids, groups and HOME of a name or a number" {
	echo 'guest:x:4242:4243::/home/guest:/bin/sh' >passwd
	printf '%s\n' guest:x:4243: extra:x:4244:other,guest apart:x:4245:other >group
	for user in guest 4242; do
		# shellcheck disable=SC2016 # the command's shell expands it
		run with_mounts 'mount --bind passwd /etc/passwd; mount --bind group /etc/group' \
			./augtrace -o trace --run-as "$user" sh -c 'echo $HOME $(grep -E "^(Uid|Gid|Groups)" /proc/$$/status)'
		same "$output" "/home/guest Uid: 4242 4242 4242 4242 Gid: 4243 4243 4243 4243 Groups: 4243 4244"
	done
}

@test "--run-as leaves no capability, even if changing users would keep them" {
	same "$(setpriv --securebits +no_setuid_fixup --inh-caps +bpf --ambient-caps +bpf \
		./augtrace -o trace --run-as nobody "${SHOW_CAPABILITIES[@]}")" "$NO_CAPABILITIES"
}

@test "--run-as does not show in the trace" {
	./augtrace --json -o plain true
	./augtrace --json -o changed --run-as nobody true
	same "$(jq -r '.name // empty' changed)" "$(jq -r '.name // empty' plain)"
	json_has changed '.name == "execve" and .ret == 0'
}

@test "--run-as searches PATH, and explains a failure, with that user's rights" {
	mkdir -m 755 roots everyones
	printf '#!/bin/sh\necho root\n' >roots/tool
	printf '#!/bin/sh\necho everyone\n' >everyones/tool
	printf '#!%s/roots/tool\n' "$PWD" >script
	chmod 700 roots/tool
	chmod 755 everyones/tool script
	same "$(PATH=roots:everyones ./augtrace -o trace tool)" root
	same "$(PATH=roots:everyones ./augtrace -o trace --run-as nobody tool)" everyone
	run ./augtrace -o trace --run-as nobody ./script
	refused 126 "interpreter '$PWD/roots/tool'"
}

@test "anyone may run as themselves" {
	same "$(as_nobody "$LEAST" ./augtrace -o trace --run-as nobody id -un)" nobody
}

@test "CAP_SYSLOG as a file capability gives --why its kernel stacks" {
	grant "$LEAST,syslog" p
	as_nobody '' ./augtrace --why -o trace sleep 0.1
	has trace 'slept in do_nanosleep'
}

@test "a snapshot names the capability that it lacks, and still lists the thread" {
	start "$PUPPET" id pid wait
	pid=$(id_in pid)
	eventually is_in_state "$pid" S
	run -0 as_nobody "$LEAST" ./augtrace --snapshot -p "$pid"
	[[ $output == *CAP_SYS_PTRACE* && $output == *"puppet/$pid [unknown]"* ]]
	run -0 as_nobody "$LEAST,sys_ptrace" ./augtrace --snapshot -p "$pid"
	[[ $output == *"puppet/$pid read(fd: 0<"* && ($LEAST == *sys_admin || $output == *CAP_SYS_ADMIN*) ]]
}
