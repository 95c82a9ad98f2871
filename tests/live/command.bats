load helpers
bats_require_minimum_version 1.5.0

@test "the exit status is the command's" {
	run -0 "$AUGTRACE" -o trace -- "$PUPPET"
	run -200 "$AUGTRACE" -o trace -- "$PUPPET" exit 200
	run -138 "$AUGTRACE" -o trace -- "$PUPPET" kill USR1
}

@test "a command that is missing gives 127, and one that cannot run 126" {
	touch not-executable
	printf '\0' >no-format
	chmod +x no-format
	run -127 "$AUGTRACE" -o trace -- no-such-command
	same "${#lines[@]}" 1
	for program in not-executable no-format; do
		run -126 "$AUGTRACE" -o trace -- ./$program
		same "${#lines[@]}" 1
	done
}

@test "the command's input, fds, environment, signals, priority and limits are untouched" {
	cat >describe <<-'EOF'
		cat
		ls /proc/self/fd
		env | grep -v '^_='
		grep -E '^(Umask|Sig(Blk|Ign)|Cpus_allowed):' /proc/self/status
		cut -d ' ' -f 5,6,18,19,40,41 /proc/self/stat
		cat /proc/self/limits /proc/self/oom_score_adj
		readlink /proc/self/ns/mnt
	EOF
	describe() (
		trap '' HUP USR1
		ulimit -S -n 200 -l 32
		"$@" sh describe <<<input 7</dev/null 2>&-
	)
	describe >alone
	describe "$AUGTRACE" -o trace -- >traced
	has alone SigIgn
	diff alone traced
}

@test "descendants that outlive the command are followed to their end" {
	start "$AUGTRACE" -o trace -- "$PUPPET" fork wait say orphan end exit 6
	eventually has trace '+++ exited with 6 +++'
	release
	ends_with 6 $!
	same "$(said trace)" orphan
}

@test "SIGTERM ends the wait for descendants, and leaves them running" {
	start "$AUGTRACE" -o trace -- "$PUPPET" fork wait id survivor end exit 6
	eventually has trace '+++ exited with 6 +++'
	kill -TERM $!
	ends_with 6 $!
	release
	id_in survivor
}

@test "Ctrl-C reaches the command once" {
	start "$PROGRAMS/on_terminal" sh -c 'trap : INT; "$@"' - "$AUGTRACE" -o trace -- \
		"$PUPPET" handle INT handle TERM id pid busy-until stop exit 9 >shown
	tracer=$(status_of "$(id_in pid)" PPid)
	# A second SIGINT must not be able to merge with the first.
	stop "$tracer"
	# shellcheck disable=SC2154
	printf '\003' >&"$input"
	eventually has shown INT
	kill -CONT "$tracer"
	kill -TERM "$tracer"
	eventually has shown TERM
	touch stop
	ends_with 9 $!
	same "$(grep -c INT shown) $(grep -c -- '--- SIGINT' trace)" "1 1"
}

# signalled_once inside|outside OPTION...: who signals the group. The tracer looks only afterwards.
signalled_once() {
	local step=(say nothing) tracer

	[[ $1 == outside ]] || step=(kill-group TERM)
	rm -f pid stop
	start setsid "$AUGTRACE" -o trace "${@:2}" -- \
		"$PUPPET" handle TERM handle HUP id pid wait "${step[@]}" busy-until stop exit 9 >shown
	tracer=$(status_of "$(id_in pid)" PPid)
	(($# == 1)) || eventually has_unloaded "$tracer"
	stop "$tracer"
	release
	[[ $1 == inside ]] || kill -TERM -- "-$tracer"
	eventually has shown TERM
	kill -CONT "$tracer"
	eventually has_no_signal_pending "$tracer"
	kill -HUP "$tracer"
	eventually has shown HUP
	touch stop
	ends_with 9 "$tracer"
	same "$(xargs <shown)" "TERM HUP"
}

has_no_signal_pending() {
	[[ $(status_of "$1" ShdPnd) != *[^0]* ]]
}

@test "a signal to the process group reaches the command once, during the trace and after it" {
	signalled_once inside
	signalled_once outside
	signalled_once outside --max-events 1
}

@test "a signal to every process with augtrace's file or command line reaches the command" {
	cp "$AUGTRACE" "own-$$"
	start setsid "./own-$$" -o trace -- "$PUPPET" id pid wait
	id_in pid
	same "$(pidof "$PWD/own-$$") $(pgrep -g $! -f "own-$$")" "$! $!"
	kill -TERM $!
	ends_with 143 $!
}

@test "--max-events ends the trace, and the command still gives its status" {
	start "$AUGTRACE" -o trace -e lseek --max-events 5 -- "$PUPPET" count 1000 wait count 1 exit 8
	eventually has trace 'offset: 5,'
	eventually has_unloaded $!
	release
	ends_with 8 $!
	same "$(wc -l <trace)" 5
}

@test "--for ends the trace, and the command still gives its status" {
	start "$AUGTRACE" -o trace --for 200ms -- "$PUPPET" id pid wait say late exit 8
	id_in pid
	eventually has_unloaded $!
	release
	ends_with 8 $!
	lacks trace 'buf: "late"'
}

@test "--for and --max-events leave an attached process running" {
	start "$PUPPET" id pid busy-until stop exit 8
	"$AUGTRACE" -o trace --for 100ms -p "$(id_in pid)"
	"$AUGTRACE" -o trace --max-events 3 -p $!
	same "$(wc -l <trace)" 3
	touch stop
	ends_with 8 $!
}

@test "no BPF program stays loaded after a trace, or after a tracer is killed" {
	for signal in TERM KILL; do
		start "$AUGTRACE" -o trace -- "$PUPPET" id $signal wait
		id_in $signal
		mapfile -t ids <<<"$(bpf_ids $! prog)"
		run ! "$PROGRAMS/bpf_objects" gone "${ids[@]}"
		kill -$signal $!
		eventually "$PROGRAMS/bpf_objects" gone "${ids[@]}"
	done
}

@test "SIGTERM is passed to the command, which is followed to its end" {
	start "$AUGTRACE" -o trace -- "$PUPPET" id pid wait
	id_in pid
	kill -TERM $!
	ends_with 143 $!
	has trace "--- SIGTERM { signo: TERM, code: USER, pid: $!, "
	has trace '+++ killed by SIGTERM +++'
}

@test "a pipe ends when the command closes it, not when augtrace does" {
	"$AUGTRACE" -o trace -- bash -c \
		'exec >&-; for _ in {1..600}; do [[ -e ended ]] && touch seen && break; sleep 0.1; done' |
		{ cat && touch ended; }
	[[ -e seen ]]
}
