load helpers

ESCAPE=$'\033['

@test "the trace goes to standard error, to a file, or to standard output" {
	"$AUGTRACE" "$PUPPET" say word print own >out 2>errors
	same "$(said errors) $(cat out)" "word own"
	seq 100000 >trace
	"$AUGTRACE" -o trace "$PUPPET" say word 2>errors
	same "$(said trace)$(cat errors)" word
	same "$(bare trace | tail -n 1)" "+++ exited with 0 +++"
	"$AUGTRACE" -o - "$PUPPET" say word >out 2>errors
	same "$(said out)$(cat errors)" word
}

@test "-T shows the local time of day" {
	export TZ=XYZ-5:30
	before=$(date +%T)
	"$AUGTRACE" -T -o trace -- "$PUPPET"
	after=$(date +%T)
	shown=$(sed -En '1s/^([0-9:]{8})\.[0-9]{6} \(.*/\1/p' trace)
	if [[ $after < $before ]]; then
		[[ $shown && ! ($shown < $before && $shown > $after) ]]
	else
		[[ ! ($shown < $before || $shown > $after) ]]
	fi
}

@test "JSON starts with the version and the time" {
	before=$(date +%s)
	"$AUGTRACE" --format json -o trace -- "$PUPPET"
	head -n 1 trace | jq -e ".type == \"start\" and .version == 1 and
		.time / 1e9 >= $before and .time / 1e9 < $(date +%s) + 1"
}

@test "colour appears on a terminal only, unless it is asked for" {
	export TERM=xterm NO_COLOR=
	on_terminal() { "$PROGRAMS/on_terminal" "$AUGTRACE" "$@" -- "$PUPPET" say word </dev/null; }

	on_terminal >shown
	has shown "$ESCAPE"
	NO_COLOR=1 on_terminal >no-color
	on_terminal --color=never >never
	on_terminal --json >json
	on_terminal -o file
	for plain in no-color never json file; do
		same "$(said $plain)" word
		lacks $plain "$ESCAPE"
	done
	"$AUGTRACE" --color always -o forced -- "$PUPPET"
	has forced "$ESCAPE"
}

@test "a line arrives while the command is still idle, in a file and in a pipe" {
	start "$AUGTRACE" -o trace -e write -- "$PUPPET" say filed wait
	eventually has trace filed
	release
	ends_with 0 $!
	start sh -c '"$@" 2>&1 | cat >piped' - "$AUGTRACE" -e write -- "$PUPPET" say piped wait
	eventually has piped piped
	release
	ends_with 0 $!
}

@test "lines are in the order in which calls end, across CPUs" {
	"$AUGTRACE" --json -o trace -- "$PROGRAMS/relay"
	jq 'select(.name == "lseek").args.offset' trace >turns
	seq 4000 | cmp - turns
	jq -se 'map(select(.dur) | .ts + .dur) | . == sort' trace
	(($(nproc) == 1 || $(jq 'select(.name == "lseek").cpu' trace | sort -u | wc -l) == 2))
}

@test "a call that blocks shows while it does, and again when it ends" {
	start "$AUGTRACE" -o trace -- "$PUPPET" wait
	eventually grep -E '\(         \): puppet/[0-9]+ read\(fd: 0<.*>, buf: 0x[0-9a-f]+, count: 1\) \.\.\.$' trace
	release
	ends_with 0 $!
	grep -F 'read(fd: 0<' trace >reads
	same "$(wc -l <reads) $(cut -c 1-10 reads | uniq | wc -l)" "2 1"
	grep -E '\( *[0-9]{4,}\.[0-9] ms\): puppet/[0-9]+ \.\.\. \[continued\]: read\(.*"\\n", count: 1\) = 1$' reads
}

@test "in JSON the two lines of a blocked call share an id" {
	start "$AUGTRACE" --json -o trace -e read -- "$PUPPET" thread wait end wait join
	eventually jq -se 'map(select(.type == "unfinished" and .args.fd.fd == 0)) | length == 2' trace
	release && release
	ends_with 0 $!
	jq -se 'map(select(.id and .args.fd.fd == 0)) | group_by(.id) | length == 2 and
		all(map(.type) == ["unfinished", "syscall"] and .[0].tid == .[1].tid and
			.[0].ts == .[1].ts and .[1].dur >= 1e9)' trace
}

@test "a call that is in progress at the end is shown" {
	start "$PUPPET" id pid wait id again epoll
	attach -p "$(id_in pid)"
	release
	eventually is_in_state "$(id_in again)" S
	kill -TERM $!
	ends_with 0 $!
	tail -n 1 trace | jq -e '.type == "unfinished" and .name == "epoll_pwait" and .ts > 0'
}

@test "a reader that leaves ends the trace quietly, and the command goes on" {
	mkfifo pipe
	start head -n 3 pipe >lines
	reader=$!
	start sh -c 'exec "$@" 2>errors' - "$AUGTRACE" -o pipe -- \
		"$PUPPET" id pid busy-until stop print alive exit 4 >out
	tracer=$!
	ends_with 0 $reader
	eventually has_unloaded $tracer
	touch stop
	ends_with 4 $tracer
	same "$(wc -l <lines) $(cat out errors)" "3 alive"
}

@test "ping shows its libraries and its connect" {
	ping -V | grep iputils || skip "the ping of iputils is not installed"
	"$AUGTRACE" -o trace ping -c 1 ::1
	grep 'openat(dfd: CWD, filename: "[^"]*/libc\.so\.6", .* = [0-9]*</.*libc' trace
	has trace 'uservaddr: { .family: INET6, port: 1025, addr: ::1 }, addrlen: 28) = 0'
}
