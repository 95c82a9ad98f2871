# --env, --dump, --fd and --quiet, live and from a recording.

load helpers

# Writes 5000 bytes that do not repeat to `data`.
make_data() {
	seq 9999 | head -c 5000 >data
}

# dumped FILE: the hex digits of the dumps in it.
dumped() {
	grep '^ | ' "$1" | cut -c 11-59 | tr -d ' \n'
}

hex_of() {
	od -An -v -tx1 "$1" | tr -d ' \n'
}

@test "--env shows the variables, and only where they were recorded" {
	env -i A=1 $'B=\e' "$AUGTRACE" record --env -o with -e execve "$PUPPET"
	env -i A=1 "$AUGTRACE" record -o without -e execve "$PUPPET"
	"$AUGTRACE" -i with --env >trace
	has trace 'envp: ["A=1", "B=\33"]'
	"$AUGTRACE" -i with --env --json >trace.json
	json_has trace.json '.args.envp == { count: 2, vars: ["A=1", "B=\u001b"] }'
	"$AUGTRACE" -i with >trace
	has trace 'envp: 2 vars'
	"$AUGTRACE" -i without --env >trace
	has trace 'envp: 1 vars'
}

@test "--dump shows all the data of the fds that --fd picks" {
	make_data
	"$AUGTRACE" --dump --fd 1 -e read,write -o trace dd if=data of=copy bs=8k status=none
	same "$(dumped trace)" "$(hex_of data)"
	has trace '"..., count: 5000) = 5000'
	lacks trace ' read('
}

@test "a dump from a recording is whole, or says what is missing" {
	make_data
	"$AUGTRACE" record --dump -o with -e read dd if=data of=copy bs=8k status=none
	"$AUGTRACE" record -o without -e read dd if=data of=copy bs=8k status=none
	"$AUGTRACE" -i with --dump --fd 0 --json >trace.json
	jq -j '.dump[]?.data' trace.json | cmp - data
	"$AUGTRACE" -i with --dump --format perfetto -o timeline
	has timeline 1221
	"$AUGTRACE" -i without --dump --fd 0 >trace
	has trace ' * 4936 more bytes were not captured'
}

@test "-e read and -e write dump vectors and batches as strace does" {
	# shellcheck source=scripts/lib/strace.sh
	source "$ROOT/scripts/lib/strace.sh"
	options=(-e 'read=3,4,5' -e 'write=!2' -e '/^(read|write|send|recv)' "$PROGRAMS/transfers")
	"$(recent_strace)" -o theirs "${options[@]}"
	"$AUGTRACE" --strace -o ours "${options[@]}"
	has ours ' = 2 buffers in vector 1'
	diff <(grep '^ [|*=] ' theirs) <(grep '^ [|*=] ' ours)
}

@test "--quiet leaves out the exits, but not a death by a signal" {
	"$AUGTRACE" record -o recording -e none,write "$PUPPET" fork say child end join kill TERM || true
	"$AUGTRACE" -i recording --quiet >trace
	has trace '+++ killed by SIGTERM +++'
	lacks trace 'exited'
	"$AUGTRACE" -i recording --quiet --json >trace.json
	same "$(jq -c 'select(.type == "exit") | .signal' trace.json)" '"SIGTERM"'
}
