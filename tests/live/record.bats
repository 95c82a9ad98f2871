load helpers
bats_require_minimum_version 1.5.0

# refused TEXT ARGUMENT...
refused() {
	run -125 "$AUGTRACE" "${@:2}"
	same "${#lines[@]}" 1
	[[ $output == "augtrace: "*"$1"*"; "* ]]
}

append_replay_to() {
	"$AUGTRACE" -i - >>"$1"
}

replay_has() {
	"$AUGTRACE" -i "$1" | grep -qF -- "$2"
}

@test "a replay has the lines that the programs expect, on both ABIs" {
	local program

	for program in "$PROGRAMS"/{messages,read_write-32}; do
		[[ -e $program ]] || continue
		in_new_folder "${program##*/}" "$AUGTRACE" record -o ../trace "$program" >expected
		"$AUGTRACE" -i trace >text
		LC_ALL=C awk -f "$ROOT/tests/live/expect.awk" expected text
	done
}

@test "a recording passes the status on, is private, and keeps its own time zone" {
	seq 100000 >trace
	chmod 666 trace
	umask 0
	TZ=EAST-5:30 run -3 "$AUGTRACE" record -o trace "$PUPPET" say one exit 3
	same "$output" ''
	same "$(stat -c %a trace)" 600
	"$AUGTRACE" record -i trace -o new
	same "$(stat -c %a new)" 600

	TZ=WEST+8 "$AUGTRACE" -i trace --json >json
	json_has json '.type == "start" and .utc_offset == 19800'
	cmp <(TZ=WEST+8 "$AUGTRACE" -T -i trace) <(TZ=UTC LC_ALL=C.UTF-8 "$AUGTRACE" -T -i new)
}

@test "every call of a long run is stored, in a few bytes" {
	"$AUGTRACE" record -o trace -e lseek "$PUPPET" count 50000
	"$AUGTRACE" -i trace >text
	same "$(awk '/lseek/ && $0 ~ "offset: " n + 1 "," { n++ } END { print n }' text)" 50000
	(($(stat -c %s trace) <= 20 * 50000))
}

@test "filters choose what is stored, and cut a recording down" {
	"$AUGTRACE" record -o trace -Z -e write,lseek "$PUPPET" say one count 3 print two say three
	"$AUGTRACE" -i trace >text
	same "$(said text)" 'one three'
	same "$(grep -c '): puppet/[0-9]* [a-z]*(' text)" 5

	"$AUGTRACE" record -i trace -o less -e write
	cmp <("$AUGTRACE" -i less) <(grep -v lseek text)
	cmp <("$AUGTRACE" -i trace -e write) <(grep -v lseek text)
}

@test "a large call, and a lower --string-limit, replay as they trace" {
	local word limit

	word=$(seq -s , 20000)
	"$AUGTRACE" record -o trace --string-limit 200000 -e write "$PUPPET" say "$word"
	for limit in 200000 10; do
		"$AUGTRACE" -o live --string-limit $limit -e write "$PUPPET" say "$word"
		"$AUGTRACE" -i trace --string-limit $limit >text
		cmp <(bare live) <(bare text)
	done
	run -0 "$AUGTRACE" -i trace --string-limit 200001 -o text
	[[ $output == *'holds only 200000 bytes of each buffer'* ]]
}

@test "a recording can be read while it grows, and after kill -9" {
	start "$PUPPET" id ready wait say one wait
	start "$AUGTRACE" record -o trace -p "$(id_in ready)"
	tracer=$!
	eventually replay_has trace 'read(fd: 0'
	release
	eventually replay_has trace '"one"'
	kill -KILL $tracer
	ends_with 137 $tracer
	"$AUGTRACE" -i trace >text 2>errors
	same "$(said text)" one
	has text '+++ lost the rest'
	has errors 'augtrace: warning: trace is cut short'
}

@test "a full disk ends the recording, and what was written opens" {
	run -125 prlimit --fsize=200000 "$AUGTRACE" record -o trace -e lseek "$PUPPET" count 400000
	[[ $output == *'cannot write the trace to trace: File too large'* ]]
	"$AUGTRACE" -i trace >text 2>errors
	has text 'offset: 1000,'
	has errors 'is cut short'
}

@test "a recording goes through a pipe, and a reader may leave early" {
	"$AUGTRACE" record -o - "$PUPPET" say one count 5000 | tee trace | "$AUGTRACE" -i - >text
	same "$(said text)" one
	"$AUGTRACE" -i trace 2>errors | head -n 1 >first
	same "${PIPESTATUS[0]}" 0
	same "$(<errors)" ''
}

@test "a terminal is shown progress, and an interrupted copy says that it is cut" {
	"$AUGTRACE" record -o trace -e lseek "$PUPPET" count 30000
	mkfifo slow keys
	exec {slow}<>slow {keys}<>keys
	"$PROGRAMS/on_terminal" "$PUPPET" id id exec "$AUGTRACE" record -i slow -o copy <keys >screen 3>&- &
	started+=("$!")
	head -c 1000 trace >&"$slow"
	eventually test -s copy
	sleep 0.6
	tail -c +1001 trace | head -c -100 >&"$slow"
	eventually grep -q 'augtrace: read [0-9.]* MB' screen
	eventually is_in_state "$(<id)" S
	printf '\3' >&"$keys"
	ends_with 130 $!
	"$AUGTRACE" -i copy >text 2>errors
	has text 'offset: 1,'
	has text '+++ lost the rest'
	same "$(<errors)" ''
}

@test "a terminal is no place for a recording" {
	run -125 "$PROGRAMS/on_terminal" "$AUGTRACE" record -o - "$PUPPET" id ran
	[[ $output == *'standard output is a terminal'* && ! -e ran ]]
	run -125 "$PROGRAMS/on_terminal" "$AUGTRACE" -i -
	[[ $output == *'would read from a terminal'* ]]
}

@test "what is no recording is named, and no file is lost over it" {
	"$AUGTRACE" -o text "$PUPPET"
	"$AUGTRACE" -i "$ROOT/tests/fixtures/arm64.augtrace" --json -o json
	"$AUGTRACE" -i "$ROOT/tests/fixtures/arm64.augtrace" --format perfetto -o timeline
	cp "$ROOT/tests/fixtures/arm64.augtrace" trace
	gzip -k trace
	sed 's/$/\r/' trace >crlf
	: >empty
	echo precious >kept

	refused 'the text output of augtrace' -i text -o kept
	refused "augtrace's JSON" -i json -o kept
	refused 'a Perfetto trace' -i timeline -o kept
	refused gzip -i trace.gz -o kept
	refused 'line ends' -i crlf -o kept
	refused 'is empty' -i empty -o kept
	refused 'Is a directory' -i . -o kept
	refused 'No such file' -i missing -o kept
	same "$(<kept)" precious

	ln trace link
	refused 'also the input' -i trace -o link
	refused 'also the input' record -i trace -o ./trace
	run -125 append_replay_to link <trace
	cmp trace "$ROOT/tests/fixtures/arm64.augtrace"
}

@test "the flight recorder fires on an errno, a signal and a duration" {
	"$AUGTRACE" -o text -e write,nanosleep --trigger signal=USR1,duration=900ms --before 1 \
		--after 1 "$PUPPET" ignore USR1 say a say b kill USR1 say c say d say e sleep 1 say f say g
	same "$(said text)" 'b c e f'
	same "$(grep -o '+++ [st].* +++' text | xargs)" \
		'+++ skipped 1 event +++ +++ trigger: signal +++ +++ skipped 1 event +++ +++ trigger: duration +++'

	"$AUGTRACE" record -o trace --trigger errno=EBADF --before 0 --after 0 "$PUPPET" say a print b
	"$AUGTRACE" -i trace --json >json
	same "$(jq -r .type json | xargs)" 'start gap trigger syscall'
}

@test "a filter on calls hides no signal from its trigger" {
	"$AUGTRACE" -o text --errno EXDEV --trigger signal=USR1 "$PUPPET" ignore USR2 kill USR2 \
		handle USR1 kill USR1
	has text '+++ trigger: signal +++'
	has text '--- SIGUSR1'
	lacks text '--- SIGUSR2'
}

@test "a replay says so if it lacks the thread or the tracepoint that was asked for" {
	"$AUGTRACE" record -o trace -e write,sched:sched_process_exec "$PUPPET" id pid
	same "$("$AUGTRACE" -i trace -p "$(<pid)" -e 'sched:*' 2>&1 >/dev/null)" ''
	[[ $("$AUGTRACE" -i trace -p $(($(<pid) + 1)) 2>&1) == *'warning: found no such thread'* ]]
	[[ $("$AUGTRACE" -i trace -e sched:sched_switch 2>&1) == *'warning: found no such tracepoint'* ]]
}

@test "SIGUSR2 fires the flight recorder, again and again, and the command does not get it" {
	start "$AUGTRACE" -o text -e write --before 2 --after 0 "$PUPPET" say a say b id first wait \
		say c id second wait
	tracer=$!
	id_in first
	same "$(<text)" ''
	kill -USR2 $tracer
	eventually has text 'trigger: SIGUSR2'
	same "$(said text)" b
	release
	id_in second
	kill -USR2 $tracer
	eventually has text '"c"'
	release
	ends_with 0 $tracer
	same "$(grep -c 'trigger: SIGUSR2' text)" 2
}
