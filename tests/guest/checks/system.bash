# The targets that take in other processes than a test's own.

CGROUPS=/sys/fs/cgroup

whole_system() {
	local early filtered

	start "$PUPPET" id early wait say early
	start "$PUPPET" id filtered wait thread say filtered end join
	early=$(id_in early) filtered=$(id_in filtered)
	eventually is_in_state "$early" S
	attach -a -e read,write --filter-pids "$filtered"
	release && release
	ends_with 0 "$early"
	ends_with 0 "$filtered"
	"$PUPPET" say late
	detach $!
	same "$(said trace)" "early late"
	json_has trace ".type == \"unfinished\" and .name == \"read\" and .pid == $early"
	same "$(jq -c "select(.pid == $filtered or .pid == $!)" trace)" ""
}

output_readers() {
	local terminal

	# shellcheck disable=SC2016 # for the inner shell
	start "$PROGRAMS/on_terminal" sh -c '"$0" id tracer exec "$@" 2>warnings | tee first | tee second' \
		"$PUPPET" "$AUGTRACE" -a --json -o - -e read,write >trace
	terminal=$!
	eventually test -s trace
	"$PUPPET" say bystander
	eventually has trace bystander
	kill -TERM "$(cat tracer)"
	ends_with 0 $terminal
	same "$(said trace)" bystander
	for name in augtrace tee on_terminal; do
		lacks trace "\"comm\":\"$name\""
	done
	lacks trace "\"pid\":$(cat tracer),"
	has warnings "on_terminal/$terminal is not traced"
	same "$(grep -c 'tee/[0-9]* is not traced' warnings)" 2
}

one_user() {
	attach -u nobody -e write
	"$PUPPET" say root user 65534 say nobody fork say child end join
	"$PUPPET" user 1000 say other
	detach $!
	same "$(said trace)" "nobody child"
}

# say_in CGROUP WORD
say_in() {
	(echo 0 >"$CGROUPS/$1/cgroup.procs" && exec "$PUPPET" say "$2")
}

one_cgroup() {
	mkdir -p $CGROUPS/chosen/below $CGROUPS/chosen-not
	attach -G chosen -e write
	mkdir $CGROUPS/chosen/below/later
	say_in chosen inside
	say_in . above
	say_in chosen/below below
	say_in chosen-not beside
	say_in chosen/below/later later
	detach $!
	rmdir $CGROUPS/chosen/below/later
	same "$(said trace)" "inside below later"
}

by_name() {
	for name in worker-1 worker-x server; do
		ln -s "$PUPPET" $name
	done
	attach --name 'work*-[0-9]' --name server -e write
	./worker-1 say one exec ./worker-x say other exec ./server say two exec "$PUPPET" say last
	detach $!
	same "$(said trace)" "one two"
}

check "-a shows old and new processes, but not the tracer or those of --filter-pids" whole_system
check "-a leaves out the pipe readers and the terminal that carry its output" output_readers
check "-u" one_user
check "-G, with the cgroups below" one_cgroup
check "--name" by_name
