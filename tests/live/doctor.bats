#!/usr/bin/env bats
# The report on this machine. tests/unit/doctor_test.c has every branch, on a made-up one.

bats_require_minimum_version 1.5.0
load helpers
load unprivileged

# finds VERDICT TOPIC [TEXT]: in the last `run`.
finds() {
	grep -E "^$1 +$2 .*${3-}" <<<"$output"
}

@test "root gets a line for each topic, and a trace that worked" {
	run ./augtrace doctor
	same "$status" 0
	same "$(cut -c 10-30 <<<"$output" | xargs)" \
		"privileges kernel kernel options BTF tracefs lockdown perf_event_paranoid locked memory skipped hooks lossless clang mappings tracepoints scheduler checks page faults disk kernel functions syscalls trial"
	finds ok kernel "$(uname -r)"
	finds ok clang
	finds ok trial
}

@test "a user without privileges gets the remedy and status 1" {
	run as_nobody '' ./augtrace doctor
	same "$status" 1
	finds FAILED privileges "; run as root"
	finds FAILED tracefs "CAP_DAC_READ_SEARCH"
}

@test "the least capabilities pass, ambient or on the file" {
	run as_nobody "$LEAST" ./augtrace doctor
	finds ok trial
	grant "$LEAST" p
	run as_nobody '' ./augtrace doctor
	same "$status" 0
	finds limited "locked memory" CAP_IPC_LOCK
	finds ok trial
}

@test "root of a user namespace is told that it does not count" {
	run unshare --map-root-user ./augtrace doctor
	same "$status" 1
	finds FAILED privileges "user namespace"
}

@test "a trace is refused under lockdown's confidentiality mode, before the kernel logs an attempt" {
	run -125 with_mounts 'mount -t tmpfs tmpfs /sys/kernel/security
		echo "none integrity [confidentiality]" >/sys/kernel/security/lockdown' ./augtrace true
	[[ $output == *"; boot with lockdown=integrity" ]]
}

@test "a missing clang limits, and lockdown fails" {
	run env -u CLANG PATH=/absent ./augtrace doctor
	same "$status" 0
	finds limited clang "install clang"
	run with_mounts 'mount -t tmpfs tmpfs /sys/kernel/security
		echo "none integrity [confidentiality]" >/sys/kernel/security/lockdown' ./augtrace doctor
	same "$status" 1
	finds FAILED lockdown
}

@test "the trial finds what the checks do not" {
	echo damaged >btf
	run with_mounts 'mount --bind btf /sys/kernel/btf/vmlinux' ./augtrace doctor
	same "$status" 1
	finds FAILED trial "; "
	same "$(grep -c ^FAILED <<<"$output")" 1
}

@test "a report that cannot be written is a failure" {
	run sh -c './augtrace doctor >/dev/full'
	same "$status" 125
}
