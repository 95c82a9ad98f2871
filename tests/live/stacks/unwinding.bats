load ../helpers
load stacks

line_of() {
	grep -n "line of $1 " "$ROOT/tests/live/programs/call_chain.c" | cut -d: -f1
}

@test "-k gives every caller with its object and line, from the C library's wrapper to _start" {
	for build in $(builds); do
		stack_of -k -- "$build" plain
		same "$(chains)" "$USUAL"
		[[ $(symbols) == *"write say "*" _start" ]]
		for name in say middle inlined outer; do
			json_has trace "any(.stack[]; .symbol == \"$name\" and .line == $(line_of $name) and
				(.object | endswith(\"/${build##*/}\")) and (.kind == \"inlined\") == (.symbol == \"inlined\"))"
		done
		lacks trace frame_pointer
	done
}

@test "text has a line for each frame" {
	"$AUGTRACE" -o trace -e write --call-graph dwarf --max-stack 4 -- "$CHAIN" plain
	grep -Eqx "    say\+0x[0-9a-f]+ \(.*/call_chain\+0x[0-9a-f]+\) at .*call_chain.c:$(line_of say)" trace
	has trace "    inlined (inlined) at "
	same "$(grep -c '^    [a-z_]' trace)" 4
	has trace "    ... (deeper than --max-stack)"
}

@test "without the option there is no stack" {
	stack_of -- "$CHAIN" plain
	json_has trace "$SAID and (has(\"stack\") | not)"
}

@test "a program of the distribution is unwound to its start" {
	stack_of -k -- bash -c 'f() { echo; }; f' >/dev/null
	json_has trace '.name == "write" and (.stack | length > 8) and (.stack[-1].object | endswith("/bash")) and
		any(.stack[]; .symbol == "echo_builtin")'
}

@test "fp follows the pointers, and keeps the direct caller" {
	for build in $(builds); do
		stack_of --call-graph fp -- "$build" fp
		[[ $(chains) == "say fp_inner fp_outer main"* ]]
	done
}

@test "code without unwinding rules is passed by its frame pointer, and that is marked" {
	program bare own -fno-asynchronous-unwind-tables -fno-unwind-tables
	stack_of -k -- ./bare
	json_has trace '[.stack[1:3][] | .symbol, .via] == ["own", null, "main", "frame_pointer"]'
}

@test "a stack is cut at --max-stack only if it is deeper" {
	stack_of -k -- "$CHAIN" plain
	depth=$(jq "select($SAID).stack | length" trace)
	stack_of -k --max-stack "$depth" -- "$CHAIN" plain
	same "$(chains)" "$USUAL"
	stack_of -k --max-stack $((depth - 1)) -- "$CHAIN" plain
	same "$(chains)" "$USUAL ..."
	stack_of -k -- "$CHAIN" deep
	json_has trace '.stack.cut and (.stack.data | length == 127 and all(.[2:][]; .symbol == "recurse"))'
}

@test "untouched pages are passed over, and a stack larger than the copy is marked" {
	for build in $(builds); do
		stack_of -k -- "$build" buffer 60000
		same "$(chains)" "say middle with_buffer main"
		stack_of -k -- "$build" buffer 70000
		same "$(chains)" "say middle with_buffer ..."
	done
}

@test "a signal handler's stack goes on in the code that it interrupted" {
	stack_of -k -- "$CHAIN" signal
	same "$(chains)" "say middle inlined outer handler trap main"
	lacks trace frame_pointer
}

@test "threads, a child, and a thread that outlives the first" {
	for build in $(builds); do
		stack_of -k -- "$build" thread
		same "$(chains)" "say middle inlined outer in_thread"
		stack_of -k -- "$build" fork
		same "$(chains)" "say middle inlined outer in_child main"
	done
	stack_of -k -- "$CHAIN" orphan
	same "$(chains)" "say middle inlined outer after_main"
}

@test "execve and exit_group have the stack that called them" {
	stack_of -k -e execve,exit_group -- "$CHAIN" exec "$CHAIN" exit "$(printf '%070000d' 0)"
	same "$(chains '.args.argv[1]? == "exit"')" "$USUAL"
	same "$(chains '.name == "exit_group"')" "$USUAL"
	json_has trace '.args.argv[2] | length == 70000'
}

@test "a call that is still running has its stack" {
	start "$AUGTRACE" --json -o trace -k -e read -- "$CHAIN" block
	eventually has trace '"unfinished"'
	release
	ends_with 0 $!
	same "$(chains '.type == "unfinished"')" "$USUAL"
	same "$(chains '.type == "syscall" and .id')" "$USUAL"
}

@test "--snapshot and -p unwind a process that was blocked before" {
	for build in $(builds); do
		start "$build" block
		target=$!
		eventually is_reading $target
		"$AUGTRACE" --json -o trace -k --snapshot -p $target
		same "$(chains .stack)" "$USUAL"
		rm trace
		attach -k -e read,write -p $target
		release
		ends_with 0 $!
		same "$(chains .stack | uniq -c | xargs)" "3 $USUAL"
	done
}

@test "--snapshot unwinds a stopped process" {
	start "$CHAIN" block
	eventually is_reading $!
	stop $!
	"$AUGTRACE" --json -o trace -k --snapshot -p $!
	same "$(chains .stack)" "$USUAL"
}

@test "every stack of a program's start is whole, the dynamic linker's too" {
	"$AUGTRACE" --json -o trace -k -- "$CHAIN" plain
	json_has trace '.name == "mmap" and (.stack[-1].object | contains("/ld-"))'
	same "$(jq 'select(.type == "syscall").stack | type' trace | sort -u)" '"array"'
}

@test "a recording holds the frames and no copy of the stack, and needs no file to replay" {
	cp "$CHAIN" program
	"$AUGTRACE" record -o recording -k -e write -- ./program buffer 60000
	rm program
	"$AUGTRACE" -i recording --json >trace
	same "$(chains)" "say middle with_buffer main"
	(($(wc -c <recording) < 2048))
}
