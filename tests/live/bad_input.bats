load helpers
bats_require_minimum_version 1.5.0

# complains TEXT: the last run said one line, with a cause and a remedy.
complains() {
	echo "$output"
	same "${#lines[@]}" 1
	[[ $output == "augtrace: "*"; "* && $output == *"$1"* ]]
}

# refused TEXT ARGUMENT...: nothing ran, and no process is left that could hold a BPF program.
refused() {
	run -125 "$PROGRAMS/no_orphans" "$AUGTRACE" "${@:2}"
	complains "$1"
	[[ ! -e ran ]]
}

@test "bad options and values are refused" {
	refused --nonsense --nonsense "$PUPPET" id ran
	refused "did you mean 'openat'?" -e opnat "$PUPPET" id ran
	refused %nothing -e %nothing "$PUPPET" id ran
	refused --string-limit --why --string-limit 1048577 "$PUPPET" id ran
	refused --string-limit --why -s 256 "$PUPPET" id ran
	refused soon --for soon "$PUPPET" id ran
	refused -m -m 0 "$PUPPET" id ran
	refused -o -o
}

@test "an id that names nothing, or a thread, is refused" {
	refused 4194303 -p 4194303
	refused 4194303 -t 4194303
	start "$PUPPET" thread id tid wait end join
	refused "use -t $(id_in tid)" -p "$(id_in tid)"
}

@test "an output that cannot be opened stops the command from running" {
	refused no/folder/trace -o no/folder/trace "$PUPPET" id ran
	refused "Is a directory" -o . "$PUPPET" id ran
}

@test "a user without privileges is told so" {
	# By fd, as the build folder may be closed to others.
	run -125 "$PROGRAMS/no_orphans" "$PUPPET" user 65534 \
		exec /proc/self/fd/9 /bin/echo ran 9<"$AUGTRACE"
	complains root
}

@test "a full output is reported once, and the command runs to its end" {
	run -125 "$AUGTRACE" -o /dev/full -- "$PUPPET" count 10000 id finished
	complains "No space left on device"
	[[ -s finished ]]
}

@test "a full output ends an attach, and leaves no BPF program" {
	start "$PUPPET" id pid wait busy-until stop
	start sh -c 'exec "$@" 2>errors' - "$AUGTRACE" -o /dev/full -e '*nanosleep*' -p "$(id_in pid)"
	has_opened_its_output() { [[ $(ls -l /proc/$!/fd) == */dev/full* ]]; }
	eventually has_opened_its_output
	mapfile -t ids <<<"$(bpf_ids $! prog)"
	release
	ends_with 125 $!
	touch stop
	has errors "No space left on device"
	eventually "$PROGRAMS/bpf_objects" gone "${ids[@]}"
}

@test "a tracer that is killed during its set-up takes the waiting command with it" {
	mkfifo unread alive
	start cat alive
	reader=$!
	start "$AUGTRACE" -o unread -- "$PUPPET" id ran >alive
	has_loaded() { ! has_unloaded $!; }
	eventually has_loaded
	kill -KILL $!
	ends_with 0 $reader
	[[ ! -e ran ]]
}

@test "too few fds, at any stage of the set-up, stop the command from running" {
	for ((limit = 8; ; limit += 3)); do
		run bash -c "ulimit -n $limit && exec \"\$@\"" - "$PROGRAMS/no_orphans" "$AUGTRACE" \
			-o trace "$PUPPET" id ran 3>&- 4>&-
		[[ ! -e ran ]] || break
		same "$status" 125
		complains limit
	done
}
