#!/usr/bin/env bats
# --top, in a tmux server of its own.

load helpers

terminal() {
	tmux -S "$BATS_TEST_TMPDIR/tmux" -f /dev/null "$@"
}

teardown() {
	terminal kill-server 2>/dev/null || true
}

shows() {
	terminal capture-pane -p >screen
	grep -qE -- "$1" screen
}

sees() {
	eventually shows "$1" || { cat screen && return 1; }
}

shows_below() {
	shows "$1" && grep -E -A 1 -- "$1" screen | tail -n 1 | grep -qE -- "$2"
}

# sees_below HEADING ROW: a table's first row settles later than its heading appears.
sees_below() {
	eventually shows_below "$@" || { cat screen && return 1; }
}

# watch COMMAND: the shell that runs augtrace says how it ended, and what the terminal's modes are.
watch() {
	echo "$1" >workload
	cat >session <<-END
		echo before the screen
		stty -g >modes
		sh -c 'echo \$\$ >tracer; exec "$AUGTRACE" --top --interval 200ms -- bash workload'
		echo ended with \$?
		read -r _ <>pause
	END
	mkfifo pause
	LC_ALL=C.UTF-8 terminal new-session -d -x 100 -y 24 'bash session'
}

is_restored() {
	shows 'before the screen' && [[ $(stty -g -F "$(terminal display -p '#{pane_tty}')") == "$(<modes)" ]]
}

# shellcheck disable=SC2016 # for the workload's shell
BUSY='exec 5>$'"'\\e[2Jé'"' 6<>pause; flock modes flock modes true & echo noise
while :; do echo data >&5; echo more >&5; [[ -e none || -e none || -e none ]]; read -rt 0.01 -u 6; done'

@test "each view has its rows, a target's bytes stay text, and waits are apart from work" {
	watch "$BUSY"
	sees '^ +[0-9.]+ +[0-9.]+ +[0-9.]+[num]s +- .* (newfstatat|statx)$'
	sees '^ +[0-9.]+ +- +- +[0-9.]+m?s +- +- +pselect6$'
	sees_below 'blocked now' ' 1 +[0-9.]+s  flock/[0-9]+ flock'
	terminal send-keys p
	sees ' bash/[0-9]+$'
	terminal send-keys f
	sees 'written/s.*file'
	sees '[0-9] +[0-9.]+[num]s  .*/\\33\[2Jé$'
	lacks screen noise
}

@test "peers have their bytes" {
	watch "python3 -c '
import socket, time
server = socket.create_server((\"127.0.0.1\", 0))
client = socket.create_connection(server.getsockname())
while client.send(b\"x\"): time.sleep(0.01)'"
	sees 'calls/s'
	terminal send-keys n
	sees ' - +[0-9.]+ +[0-9.]+[num]s  127\.0\.0\.1:[0-9]+$'
}

@test "keys sort and pause, and the screen follows a resize" {
	watch "$BUSY"
	sees_below 'calls/s\*' ' fcntl$'
	terminal send-keys s
	sees_below 'errors/s\*' ' (newfstatat|statx)$'
	terminal send-keys Space
	sees paused
	mv screen paused
	sleep 0.5
	shows paused
	diff paused screen
	terminal resize-window -x 20 -y 2
	terminal resize-window -x 120 -y 40
	has_keys_at_the_bottom() { shows quit && sed -n 40p screen | grep -q quit; }
	eventually has_keys_at_the_bottom
}

@test "q ends the command and puts the terminal back" {
	watch 'while :; do read -rt 0.01 <>pause; done'
	sees 'calls/s'
	terminal send-keys q
	sees 'ended with 143'
	is_restored
}

@test "the terminal is put back after SIGKILL too" {
	watch 'read -r _ <>pause'
	sees 'calls/s'
	kill -KILL "$(<tracer)"
	eventually is_restored
}

@test "without a terminal, or with another output, it is refused before the command starts" {
	run setsid -w "$AUGTRACE" --top -- touch made
	same "$status $output" '125 augtrace: --top needs a terminal; for a file or a pipe, use -s --interval 1s'
	run "$AUGTRACE" --top --json -- touch made
	[[ $status == 125 && $output == *'--json means nothing with --top'* && ! -e made ]]
}
