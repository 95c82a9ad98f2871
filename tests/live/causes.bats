#!/usr/bin/env bats
# Why a call failed, and for whom it waits.

load helpers
load causes

@test "the name that is missing, is a dangling link or is no directory, unless that has changed" {
	check_causes mishaps missing
	json_has trace '.why.cause | .kind == "missing" and .checked_later and (.path | endswith("/d/no"))'
	json_has trace '.why.cause | .kind == "empty_path" and (has("checked_later") | not)'
}

@test "the mode or ACL that denies, by the ids of the moment" {
	check_causes mishaps modes
	json_has trace '.why.cause | [.mode, .owner, .group, .uid, .gid] == [488, 0, 54322, 54321, 54321]'
}

@test "mounts that are read-only, noexec, full or different, and an immutable file" {
	check_causes mishaps mounts
}

@test "what keeps a program from running, or from being written" {
	check_causes mishaps programs busy_program
}

@test "the limit that was hit" {
	check_causes mishaps limits
}

@test "who has an address, that nothing listens, a reset, and what netlink says" {
	check_causes mishaps sockets netlink
}

@test "seccomp's answer is not put down to the path" {
	check_causes mishaps seccomp
}

@test "the capability that was lacking" {
	has_tracepoint cap_capable || skip "this kernel has no tracepoint for capabilities"
	check_causes mishaps capabilities
}

@test "Landlock is named, or else inferred as a security module" {
	check_causes mishaps "$(has_tracepoint landlock_deny_access_fs && echo landlock || echo module)"
}

@test "misalignment under O_DIRECT" {
	[[ $(stat -f -c %T .) != tmpfs ]] || skip "this folder is on no disk"
	check_causes mishaps alignment
}

@test "the holder of each kind of lock, after a try and after a wait" {
	check_causes mishaps locks
}

@test "a 32-bit program gets the same causes" {
	needs_32_bit_programs
	check_causes mishaps-32 missing modes limits sockets locks
}

@test "--snapshot follows waits, and says deadlock only where nothing can end them" {
	check_chains tangles
	"${ALONE[@]}" "$PROGRAMS/tangles" locks "$AUGTRACE" --snapshot --json -e flock -o trace -p
	json_has trace '.deadlock and .held_by == [{ pid: 3, tid: 3, comm: "other" }] and
		(.chain[0] | .name == "flock" and .held_by[0].comm == "main")'
}

@test "the same for a 32-bit program" {
	needs_32_bit_programs
	check_chains tangles-32
}

@test "a program that exits at once has its cause, which a recording keeps for every format" {
	mkdir d
	"$AUGTRACE" record --why -o recording -- cat $'d/\e[1m/x' 2>said || true
	rmdir d
	for format in text strace; do
		"$AUGTRACE" -i recording -Z --format $format >text
		has text "because $(pwd -P)/d/\\33[1m does not exist (checked later)"
	done
	"$AUGTRACE" -i recording --format perfetto -o timeline
	grep -qa 'does not exist' timeline
}

@test "an injected failure has no cause" {
	"$AUGTRACE" --why --json --inject mkdir,mkdirat:error=ENOENT -o trace -- mkdir no/x 2>said || true
	json_has trace '.injected and (.why.cause | not)'
}

@test "a wait that has ended names who ended it, and one that goes on names who could" {
	"${ALONE[@]}" "$AUGTRACE" --why --json -o trace -- sh -c '(sleep 3; echo) | cat' >out
	json_has trace '.type == "unfinished" and .comm == "cat" and any(.held_by[]; .comm == "sleep")'
	json_has trace '.type == "syscall" and .comm == "cat" and .ret == 1 and .held_by[0].comm == "sh"'
	json_has trace '.type == "syscall" and .name == "wait4" and .held_by[0].pid == .ret'
}

@test "--report needs lists the capabilities that were used, and no others" {
	has_tracepoint cap_capable || skip "this kernel has no tracepoint for capabilities"
	touch file
	"$AUGTRACE" --report needs --json -o trace -- chown 1 file
	same "$(jq -r 'select(.need == "capability").name' trace)" CAP_CHOWN
}
