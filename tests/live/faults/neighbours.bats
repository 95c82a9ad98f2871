# Other tracers and debuggers have the same target.
load ../helpers
bats_require_minimum_version 1.5.0

# counted FILE: the offsets of a puppet's `count` step, from either tracer's text.
counted() {
	sed -En 's/.*lseek\((fd: )?-1, (offset: )?([0-9]+).*/\3/p' "$1"
}

@test "two tracers on one target each see every call" {
	start "$AUGTRACE" -o outer -e lseek,exit_group -- "$PUPPET" id pid wait count 2000
	outer=$!
	attach -e lseek -p "$(id_in pid)"
	release
	ends_with 0 $!
	ends_with 0 $outer
	same "$(counted outer)" "$(seq 2000)"
	same "$(jq 'select(.name == "lseek").args.offset' trace)" "$(seq 2000)"
}

@test "one of two tracers is killed, and the other misses nothing" {
	start "$AUGTRACE" -o outer -e lseek --why -- "$PUPPET" id pid count 1000 wait count 1000
	outer=$!
	attach --why -p "$(id_in pid)"
	kill -KILL $!
	release
	ends_with 0 $outer
	same "$(counted outer)" "$(seq 2000)"
}

@test "a tracer can be traced, with its command" {
	"$AUGTRACE" -o outer -e lseek -- "$AUGTRACE" -o inner -e lseek -- "$PUPPET" count 100
	same "$(counted inner)" "$(seq 100)"
	same "$(counted outer)" "$(seq 100)"
}

@test "strace comes and goes during a trace, and both see their calls" {
	start "$AUGTRACE" -o trace -e lseek -- "$PUPPET" id pid wait count 100 id counted wait count 100
	tracer=$!
	start strace -o theirs -e trace=lseek,read -p "$(id_in pid)" 2>/dev/null
	eventually has theirs "read(0"
	release
	id_in counted
	kill -TERM $!
	eventually has_ended $!
	release
	ends_with 0 $tracer
	same "$(counted theirs)" "$(seq 100)"
	same "$(counted trace)" "$(seq 200)"
	lacks trace '+++ lost'
}

@test "gdb stops a blocked call and steps, and each call still shows once" {
	start "$AUGTRACE" -o trace -e lseek,read -- "$PUPPET" id pid wait count 100
	tracer=$!
	eventually has trace "read(fd: 0"
	gdb -nx -batch -iex 'set debuginfod enabled off' -iex 'set auto-solib-add off' -p "$(id_in pid)" \
		-ex 'shell echo >input' -ex 'catch syscall lseek' -ex 'continue' -ex 'stepi 20' -ex detach
	ends_with 0 $tracer
	has trace ERESTARTSYS
	same "$(counted trace)" "$(seq 100)"
	lacks trace '+++ lost'
}
