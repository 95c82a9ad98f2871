load perfetto

@test "a recording gives a slice for each call of its JSON, at the same time and as long" {
	"$AUGTRACE" record -o recording -- "$PUPPET" thread count 20 end fork say child end join
	"$AUGTRACE" -i recording --json >json
	"$AUGTRACE" -i recording --format perfetto >./export
	read_export export
	jq -c 'select(.type == "syscall") | [.ts, .tid, .name, .dur, .errno]' json | sort >expected
	jq -c 'select(.category == "syscall" and .depth == 0) |
		[.ts, .tid, .name, (if .debug.exit_unseen then null else .dur end), .debug.errno]' rows |
		sort >got
	(($(wc -l <got) > 40))
	diff expected got
	same "$(jq '.clocks // empty | .clocks[] | select(.id == 1).ts' packets)" "$(jq '.time // empty' json)"
}

@test "a slice has its call's arguments and result" {
	seq 100 >numbers
	export_trace -e openat,read,execve -- head -c 200 numbers /nope >/dev/null || true
	read_export export
	json_has rows '.name == "execve" and .debug.args.argv == ["head", "-c", "200", "numbers", "/nope"]'
	json_has rows '.debug == {args: {dfd: {fd: -100}, filename: "/nope", flags: "RDONLY"}, ret: -1, errno: "ENOENT"}'
	json_has rows '.name == "openat" and .debug.ret_fd.fd == .debug.ret and (.debug.ret_fd.path | endswith("/numbers"))'
	json_has rows '.name == "read" and .debug.ret == 200 and
		(.debug.args.buf | .length == 200 and .cut and (.data | startswith("1\\n2\\n")))'
}

@test "a program's bytes stay text" {
	export_trace -- "$PROGRAMS/hostile_bytes" >/dev/null
	iconv -f UTF-8 -t UTF-8 packets >/dev/null
	same "$(rows thread .name)" '"\\33[2J\\n\\\"\\\\\\377"'
	json_has rows '.debug.args.filename == "\\377\\300\\200"'
	json_has rows '.debug.args.buf.data == "\\0001\\r\\177"'
}

@test "threads and processes have their last names, and signals and exits are instants" {
	cp "$PUPPET" second
	export_trace -e write -- "$PUPPET" thread say thread exit 3 end join \
		fork exec ./second ignore USR1 kill USR1 kill TERM || true
	read_export export
	same "$(rows process .name)" '"puppet" "second"'
	same "$(rows thread '[.name, .pid == .tid]' | tr ' ' '\n' | sort | paste -sd ' ')" \
		'["puppet",false] ["puppet",true] ["second",true]'
	json_has rows '.name == "exited" and .debug.status == 3 and .pid != .tid'
	json_has rows '.name == "SIGUSR1" and .instant and .debug.ignored and .debug.info.pid == .pid'
	json_has rows '.name == "killed by SIGTERM" and .owner == "second"'
}

@test "a thread that executes takes over the leader's id, in the same process" {
	export_trace -e execve -- "$PROGRAMS/thread_exec" 1 "$PUPPET"
	same "$(rows process .name)" '"puppet"'
	same "$(rows thread 'select(.pid == .tid).name')" '"thread_exec" "puppet"'
	json_has rows '.name == "superseded by execve" and .owner == "thread_exec"'
	same "$(rows syscall '[.owner, .depth]')" '["thread_exec",0] ["puppet",0]'
	same "$(jq -cs 'map(select(.track.process.name)) | sort_by(.ts) | map(.track.process.name)' packets)" \
		'["thread_exec","puppet"]'
}

@test "an id that is used again is another thread of another process" {
	cp "$PUPPET" first
	cp "$PUPPET" second
	unshare -pf --mount-proc "$AUGTRACE" --format perfetto -o export -e write -- \
		"$PROGRAMS/same_id" 500 first second
	read_export export
	same "$(rows process 'select(.pid == 500).name')" '"first" "second"'
	same "$(rows syscall 'select(.tid == 500) | [.owner, .debug.args.buf.data]')" \
		'["first","first"] ["second","second"]'
}

@test "a call that was blocked at the attach lasts from there, and one that never ends stays open" {
	start "$PUPPET" id puppet wait id again wait
	eventually is_in_state "$(id_in puppet)" S
	start "$AUGTRACE" --format perfetto -o export -e read -p "$(id_in puppet)"
	tracer=$!
	eventually test -s export
	release
	eventually is_in_state "$(id_in again)" S
	kill $tracer
	ends_with 0 $tracer
	read_export export
	same "$(rows syscall '[.dur > 0, .debug.entry_unseen, .debug.unfinished, .debug.ret]')" \
		'[true,true,null,1] [false,null,true,null]'
	same "$(rows syscall 'select(.debug.unfinished) | [.dur, .debug.args.count]')" '[-1,1]'
}

@test "a call that takes over a second is one slice" {
	start "$AUGTRACE" record -o recording -- "$PUPPET" fork wait end busy-until shown
	tracer=$!
	shows_unfinished() { "$AUGTRACE" -i recording --json | grep -F '"unfinished"'; }
	eventually shows_unfinished
	touch shown
	release
	ends_with 0 $tracer
	"$AUGTRACE" -i recording --format perfetto -o export -e read
	read_export export
	same "$(rows syscall 'select(.debug.args.fd.fd == 0) | [.dur > 1e9, .debug.unfinished]')" '[true,null]'
}

@test "losses are instants that account for every call, and Perfetto is told of them" {
	start "$AUGTRACE" --format perfetto -o export -m 1 -e lseek -- "$PUPPET" pin id first wait \
		count 2000 id second wait
	tracer=$!
	stall_tracer $tracer
	release
	ends_with 0 $tracer
	read_export export
	json_has rows '.name == "lost" and .track == "losses" and .debug.reason == "ring"'
	json_has packets '.ftrace.lost == 1'
	same "$(jq -s 'map(select(.name == "lseek" or .debug.bound == "exact") | .debug.count // 1) | add' rows)" 2000
}

@test "a name that ends in .gz gets the same trace, gzipped" {
	"$AUGTRACE" record -o recording -- "$PUPPET" count 30000
	"$AUGTRACE" -i recording --format perfetto -o export
	"$AUGTRACE" -i recording --format perfetto -o export.GZ
	gzip -dc <export.GZ | cmp - export
	((4 * $(stat -c %s export.GZ) < $(stat -c %s export)))
}

@test "a terminal is refused before the command runs" {
	run -125 "$PROGRAMS/on_terminal" "$AUGTRACE" --format perfetto touch ran </dev/null
	same "${#lines[@]}" 1
	[[ $output == *'is a terminal'*'name a file with -o'* && ! -e ran ]]
}

@test "a flight recorder's window has its trigger, after what was skipped" {
	export_trace --trigger call=write --before 2 --after 1 -e lseek,write -- "$PUPPET" count 10 say now count 10
	same "$(rows syscall '.debug.args.offset')" '9 10 null 11'
	same "$(rows recorder '[.name, .debug.count]')" '["skipped",8] ["trigger: call",null]'
}
