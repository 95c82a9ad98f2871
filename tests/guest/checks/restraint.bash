# What could take a machine down.

is_real_time() {
	[[ $(cut -d ' ' -f 41 "/proc/$1/stat") == 1 ]]
}

has_given_up_priority() {
	[[ $(cut -d ' ' -f 19,41 "/proc/$1"/task/*/stat | sort -u) == "0 0" ]]
}

# Neither is called augtrace. The first finds the second among its threads, and the second scans /proc.
tracers_leave_each_other_out() {
	local first second reader

	cp "$AUGTRACE" renamed
	mkfifo pipe
	start cat pipe >first
	reader=$!
	start ./renamed -a -e write,ppoll --json -o pipe 2>first-warnings
	first=$!
	eventually test -s first
	start ./renamed -a -e write,ppoll --json -o second 2>second-warnings
	second=$!
	eventually has first-warnings "process $second is not traced"
	cp "$PUPPET" augtrace-print
	"$PUPPET" user 65534 exec ./augtrace-print say before sleep 1 say after
	detach $first
	ends_with 0 $reader
	detach $second
	has second-warnings "process $first is not traced"
	has second-warnings "cat/$reader is not traced"
	same "$(jq -c "select(.pid == $first or .pid == $reader)" second)" ""
	same "$(said first), $(said second)" "before after, before after"
	same "$(sed -n '/"data":"before"/,$p' first | jq -c "select(.pid == $second)")" ""
}

tracer_of_a_tracer_is_ordinary() {
	local first

	start "$PUPPET" wait
	attach -p $!
	first=$!
	start "$AUGTRACE" -o outer -p $first
	eventually grep -q 'ppoll.* = ' outer
	eventually has_given_up_priority $!
	eventually is_real_time $first
	detach $!
	kill -0 $first

	same "$("$PROGRAMS/take_fds" $first | awk '{ print $1 < 30 ? "rests" : $1 }')" rests
	kill -TERM $first
	eventually has_ended $first
}

spinning_leaves_a_share() {
	local share

	start "$PUPPET" wait
	share=$("$PROGRAMS/never_sleep" "$AUGTRACE" -o /dev/null -p $!)
	echo "# an ordinary thread got $share% of the CPU"
	((share >= 15))
}

check "whole-system tracers leave out each other and their readers, but no impostor" tracers_leave_each_other_out
check "a tracer of a tracer takes no priority, and one whose ppoll fails rests" tracer_of_a_tracer_is_ordinary
if has_btf; then
	check "a real-time thread that spins leaves its CPU to others in turn" spinning_leaves_a_share
fi
