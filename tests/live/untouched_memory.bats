load helpers

WHOLE='argv: ["zero", "say", "hidden"], envp: 2 vars'

# exec_untouched HOW PATH [SUFFIX]
exec_untouched() {
	"$AUGTRACE" -o trace -- "$PROGRAMS/untouched_exec${3-}" "$1" "$2"
}

@test "inputs on pages that were never touched show whole, and bad pointers as addresses" {
	check_program untouched_inputs
}

@test "an execve from untouched pages shows its path and argv" {
	for how in strings vectors; do
		exec_untouched $how "$PUPPET"
		has trace "execve(filename: \"$PUPPET\", $WHOLE) = 0"
	done
}

@test "so does one that fails" {
	printf '\0' >no-format
	chmod +x no-format
	exec_untouched strings ./no-format
	has trace "execve(filename: \"./no-format\", $WHOLE) = -1 ENOEXEC"
}

@test "so does one of a script, without the interpreter's arguments" {
	printf '#!/bin/sh -e\n' >script
	chmod +x script
	exec_untouched strings ./script
	has trace "execve(filename: \"./script\", $WHOLE) = 0"
	# Here argv[0] is gone for good, so no argv may be shown.
	exec_untouched vectors ./script
	has trace 'execve(filename: "./script", argv: 0x'
}

@test "an empty argv is not shown as the one that the kernel makes up for it" {
	exec_untouched empty "$PUPPET"
	grep -E 'execve\(filename: "[^"]*/puppet", argv: (0x[0-9a-f]+|\[\]), envp: 2 vars\) = 0' trace
}

@test "an execveat from untouched pages shows its path and argv" {
	cp "$PUPPET" program
	exec_untouched relative program
	has trace "execveat(fd: 9<$PWD>, filename: \"program\", $WHOLE, flags: 0) = 0"
	exec_untouched fd program
	has trace "execveat(fd: 9<$PWD/program>, filename: \"\", $WHOLE, flags: EMPTY_PATH) = 0"
}

@test "so does an execve into the other ABI" {
	needs_32_bit_programs
	for how in strings vectors; do
		exec_untouched $how "$PUPPET-32"
		has trace "execve(filename: \"$PUPPET-32\", $WHOLE) = 0"
		exec_untouched $how "$PUPPET" -32
		has trace "execve(filename: \"$PUPPET\", $WHOLE) = 0"
		same "$(said trace)" hidden
	done
}
