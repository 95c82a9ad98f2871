#!/usr/bin/env bats
# io_uring, page faults and the disk. The kernel's functions and the whole machine are for guests.

load helpers
load beyond

needs_disk() {
	[[ $(stat -f -c %T .) != tmpfs ]] || skip "this folder is on no disk"
}

# fio_agrees ENGINE OPTION...
fio_agrees() {
	"$AUGTRACE" --lossless --report files --json -o report -- fio --name=job --filename=data --size=4m \
		--rw=randrw --iodepth=16 --output-format=json --output=fio.json --ioengine="$1" "${@:2}"
	same "$(jq -r 'select((.path // "" | endswith("/data")) and .bytes) | "\(.calls) \(.bytes)"' report)" \
		"$(jq -r '.jobs[0] | .read, .write | "\(.total_ios) \(.io_bytes)"' fio.json)"
}

@test "each operation is a line, with links, fixed files, chosen buffers, many shots and an overflow" {
	check_operations "$RINGS"
}

@test "the same with each kind and build of the hooks, and for a 32-bit program" {
	AUGTRACE_NO_SHORTCUTS=1 AUGTRACE_HOOKS=portable check_operations "$RINGS"
	needs_32_bit_programs
	check_operations "$RINGS-32"
}

@test "a ring that the kernel polls, and one that was made before the attach" {
	check_operations "$RINGS" polled
	start "$RINGS" later >expected
	eventually is_in_state $! S
	pid=$!
	start "$AUGTRACE" -o later -p $pid
	eventually has later read
	release
	ends_with 0 $!
	operations_match expected later
}

@test "a pending operation is shown as unfinished, and then continued" {
	start "$AUGTRACE" --json -o trace -e io_uring:read -- "$RINGS" pending
	eventually json_has trace '.type == "unfinished" and .name == "read" and .user_data == "0x16"'
	release
	ends_with 0 $!
	json_has trace '.type == "io_uring" and .id and .args.buf.data == "x" and .dur > 1e9'
}

@test "operations go through -e, the filters, the totals and a recording" {
	names() { jq -r 'select(.type == "io_uring" or .type == "syscall").name' | xargs; }

	"$AUGTRACE" record -o recording -- "$RINGS" >expected
	"$AUGTRACE" -i recording >text
	operations_match expected text
	same "$("$AUGTRACE" -i recording --json -e 'IO_URING:read*' | names)" 'readv read'
	same "$("$AUGTRACE" --json -o /dev/fd/3 -e 'io_uring:read*,!io_uring:readv' -- "$RINGS" 3>&1 >/dev/null | names)" read
	same "$("$AUGTRACE" -i recording --json -P '*/data' | names)" 'openat write fsync readv io_uring_register read'
	same "$("$AUGTRACE" -i recording --json --errno ENOBUFS | names)" recv
	"$AUGTRACE" -i recording -s --json >summary
	json_has summary '.name == "io_uring:recv" and .calls == 4 and .errors == 1'
	"$AUGTRACE" -i recording --format strace >like-strace
	has like-strace '--- io_uring:write = 5 ---'
	"$AUGTRACE" -i recording --format perfetto -o timeline
	grep -qa provide_buffers timeline
	"$AUGTRACE" --strace -f -o like-strace "$RINGS" >/dev/null
	lacks like-strace io_uring:
}

@test "--report files has fio's own totals, under io_uring and under AIO" {
	head -c 4M /dev/zero >data
	fio_agrees io_uring
	fio_agrees io_uring --registerfiles --fixedbufs --sqthread_poll
	fio_agrees libaio
}

@test "4096 operations that are in progress at once each keep their own arguments" {
	head -c 16M /dev/zero >data
	"$AUGTRACE" --json -e io_uring:read -o trace -- fio --name=job --filename=data --ioengine=io_uring \
		--rw=randread --bs=4k --invalidate=0 --iodepth=4096 --iodepth_batch_submit=4096 --output=/dev/null
	same "$(jq 'select(.ret == 4096 and .dur > 0).args.offset' trace | sort -n)" "$(seq 0 4096 $((4095 * 4096)))"
}

@test "page faults are counted as the kernel does, with their code, file and offset" {
	needs_disk
	faults_agree_with_the_kernel
}

@test "-F alone shows major faults, with stacks, through the filters and from a recording" {
	needs_disk
	"$AUGTRACE" record -F -k -e none -o recording -- "$PROGRAMS/toucher" >counted
	"$AUGTRACE" -i recording -P '*/data' >text
	grep -A 2 -E 'ms\): toucher/[0-9]+ majfault \[touch[^]]*\+0x[0-9a-f]+\] => /.*/data@0x3005$' text >fault
	has fault main+0x
	lacks text minfault
	"$AUGTRACE" -i recording -s --json >summary
	json_has summary '.name == "majfault" and .calls >= 1'
	"$AUGTRACE" -i recording --format folded >stacks
	grep -E ';main;touch[^;]*;majfault [0-9]+$' stacks
}

@test "a call has its block requests, and --report disk adds them up" {
	needs_disk
	head -c 1M /dev/zero >data
	sync data
	"$AUGTRACE" --why -e read --report disk --json -o trace -- dd if=data of=/dev/null iflag=direct bs=8k count=10 status=none
	same "$(jq -c 'select(.ret == 8192) | .why.disk | map([.op, .bytes, .dur > 0])' trace | uniq -c | xargs)" '10 [[read,8192,true]]'
	json_has trace '.report == "disk" and .op == "read" and .requests >= 10 and .bytes >= 81920'
	json_has trace '.report == "disk" and .op == "read" and .below > 0 and .calls > 0'
}

@test "the reads and faults of an execve that is not selected come after the trace's start" {
	needs_disk
	cp "$PUPPET" cold
	sync cold
	for option in --why --pf=all; do
		dd if=cold iflag=nocache count=0 status=none
		"$AUGTRACE" record $option -e write -o recording$option -- ./cold say hello
		"$AUGTRACE" -i recording$option --json >>trace
	done
	"$AUGTRACE" -i recording--why --report disk --json >>trace
	json_has trace '.report == "disk" and .op == "read" and .requests > 0'
	json_has trace '.type == "fault"'
	same "$(jq -s 'map(select(.name == "write")) | length' trace)" 2
	same "$(jq -s 'map(.ts | values) | min >= 0 and max < 1e12' trace)" true
}

@test "an fsync has the journal's commit that it waited for" {
	journal_commit_is_under_fsync
}

@test "--kernel-graph works, or is refused in one line before the command starts" {
	if "$AUGTRACE" doctor | grep -q '^ok  *kernel functions'; then
		"$AUGTRACE" --kernel-graph -e mkdir,mkdirat -o trace -- mkdir made
		has trace vfs_mkdir
	else
		run "$AUGTRACE" --kernel-graph -- mkdir made
		same "$status ${#lines[@]}" '125 1'
		[[ $output == *kprobe.multi* && ! -e made ]]
	fi
}
