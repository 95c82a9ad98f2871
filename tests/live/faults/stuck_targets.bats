#!/usr/bin/env bats
# Targets that wait for a page which never arrives. augtrace must not wait with them.

load ../helpers

is_blocked_in() {
	grep -qs "$2" /proc/"$1"/task/*/stack
}

# block HOW KERNEL_FUNCTION: starts the target as $pid.
block() {
	((EUID == 0)) || skip "userfaultfd and mounts take root"
	[[ -p fifo ]] || mkfifo fifo
	start "$PROGRAMS/absent_page" "$1" >printed
	pid=$!
	eventually is_blocked_in $pid "$2"
}

# The target cannot end while its file server lives.
eval "shared_$(declare -f teardown)"
teardown() {
	[[ ! ${pid-} ]] || pkill -KILL -P "$pid" || true
	shared_teardown
}

look() {
	timeout -s KILL 60 "$AUGTRACE" -o trace -p $pid "$@" 2>warnings
}

@test "a page of a userfaultfd is neither waited for nor asked for" {
	block userfaultfd handle_userfault
	look --snapshot -k
	has trace 'openat(dfd: CWD'
	has warnings 'shown only in part'
	block beside fifo_open
	look --for 1ms
	has trace 'filename: "fifo"'
	same "$(cat printed warnings)" $pid
}

@test "a page of the program's file that it has not touched is read" {
	block literal pipe_write
	look --snapshot
	has trace 'buf: "never touched"'
}

@test "a page of a file server that has hung is not waited for" {
	block fuse filemap_fault
	look --snapshot
	has trace 'openat(dfd: CWD'
	has warnings 'shown only in part'
}

@test "nor is a lock that the target holds meanwhile" {
	block exec fuse_flush
	look --snapshot -k
	has trace "/$pid "
}

@test "SIGTERM ends an augtrace that waits for that server itself" {
	block fuse filemap_fault
	start "$AUGTRACE" -o "/proc/$pid/cwd/hung/trace" -p $pid 2>errors
	eventually is_blocked_in $! fuse_
	kill -TERM $!
	ends_with 125 $!
	has errors 'does not answer'
}
