load helpers

@test "-p follows busy threads, later threads and children" {
	start "$PUPPET" thread id one busy-until stop say one end thread id two busy-until stop say two end \
		wait join thread say three end join fork say child end join exit 5
	target=$!
	id_in one && id_in two
	attach -p $target
	touch stop
	release
	ends_with 5 $target
	ends_with 0 $!
	same "$(said trace | xargs -n 1 | sort | xargs)" "child one three two"
	json_has trace ".args.buf.data == \"two\" and .tid == $(cat two) and .pid == $target"
}

@test "existing descendants are traced with --children, and mentioned without" {
	start "$PUPPET" fork fork id grandchild wait say grandchild end id child wait say child join end wait
	master=$!
	id_in grandchild
	"$AUGTRACE" -o first --for 1ms -p $master 2>warnings
	has warnings "child $(id_in child) is not traced; add --children"
	attach --children -p $master 2>warnings
	kill $master
	ends_with 143 $master
	release && release
	ends_with 0 $!
	same "$(said trace | xargs -n 1 | sort | xargs)$(<warnings)" "child grandchild"
	json_has trace ".type == \"unfinished\" and .name == \"read\" and .pid == $(<grandchild)"
}

@test "attaching to a stopped process says that it is stopped" {
	start "$PUPPET" id pid wait
	stop "$(id_in pid)"
	"$AUGTRACE" -o trace --for 1ms -p $! 2>warnings
	has warnings "process $! is stopped"
}

@test "-p takes several processes, and shows no other" {
	for name in one two other; do
		start "$PUPPET" id $name wait say $name
	done
	id_in other
	attach -p "$(id_in one),$(id_in two)"
	release && release && release
	ends_with 0 "$(cat other)"
	ends_with 0 $!
	same "$(said trace | xargs -n 1 | sort | xargs)" "one two"
}

@test "-t shows one thread, and ends with it" {
	start "$PUPPET" thread id tid wait say thread end join say leader wait
	attach -t "$(id_in tid)"
	release
	ends_with 0 $!
	same "$(said trace)" thread
	same "$(jq 'select(.tid).tid' trace | sort -u)" "$(cat tid)"
}

@test "--no-inherit follows a command's threads, but not its children" {
	"$AUGTRACE" -o trace --no-inherit -- "$PUPPET" say one thread say two end join fork say child end join
	same "$(said trace)" "one two"
}

@test "--no-inherit follows an attached process's threads, but not its children" {
	start "$PUPPET" id pid wait thread say thread end join fork say child end join
	attach --no-inherit -p "$(id_in pid)"
	release
	ends_with 0 $!
	same "$(said trace)" thread
}

@test "a call that is blocked at the attach shows at once, and is not interrupted" {
	for suffix in "" -32; do
		[[ -e $PUPPET$suffix ]] || continue
		rm -f pid trace
		start "$PUPPET$suffix" id pid epoll wait
		pid=$(id_in pid)
		eventually is_in_state "$pid" S
		attach -p "$pid"
		eventually json_has trace '.type == "unfinished" and .name == "epoll_pwait" and .ts == null and
			.args.epfd.name == "anon_inode:[eventpoll]" and .args.timeout == -1'
		release
		ends_with 0 "$pid"
		ends_with 0 $!
		same "$(jq -c 'select(.name == "epoll_pwait") | [.type, .id, .dur, .ret]' trace | xargs)" \
			"[unfinished,1,null,null] [syscall,1,null,1]"
	done
}

@test "in text, what is not known of such a call's timing is a question mark" {
	start "$PUPPET" id pid wait
	pid=$(id_in pid)
	eventually is_in_state "$pid" S
	start "$AUGTRACE" -o trace -p "$pid"
	eventually has trace "         ? (         ): puppet/$pid read(fd: 0<$PWD/input>, buf: 0x"
	release
	ends_with 0 $!
	has trace "         ? (     ? ms): puppet/$pid ... [continued]: read(fd: 0<$PWD/input>, buf: \"\\n\", count: 1) = 1"
}

@test "SIGINT and SIGTERM end the trace, and leave the target running" {
	start "$PUPPET" id pid wait print alive >out
	pid=$(id_in pid)
	for signal in INT TERM; do
		rm -f trace
		attach -p "$pid"
		kill -$signal $!
		ends_with 0 $!
	done
	release
	ends_with 0 "$pid"
	same "$(cat out)" alive
}

@test "-p leaves out the children that a process already has" {
	start "$PUPPET" fork id child busy-until stop say child end id pid wait say parent
	id_in child
	attach -p "$(id_in pid)"
	release
	ends_with 0 $!
	touch stop
	same "$(said trace)" parent
}

@test "-p takes a process whose first thread has ended" {
	start "$PUPPET" id pid thread id tid wait say survivor end exit 0
	id_in tid
	eventually is_in_state $! Z
	attach -p $!
	eventually json_has trace ".type == \"unfinished\" and .tid == $(cat tid)"
	release
	ends_with 0 $!
	same "$(said trace)" survivor
}

@test "a process that is killed in a call that began before the attach gets its lines" {
	start "$PUPPET" id pid wait
	pid=$(id_in pid)
	eventually is_in_state "$pid" S
	attach -p "$pid"
	kill -TERM "$pid"
	ends_with 0 $!
	same "$(jq -r 'select(.pid) | .type, .name // .signal' trace | xargs)" \
		"unfinished read syscall read signal SIGTERM exit SIGTERM"
}

@test "a process that is stopped at the attach stays so, and is traced when it goes on" {
	start "$PUPPET" id pid wait say continued
	pid=$(id_in pid)
	eventually is_in_state "$pid" S
	stop "$pid"
	attach -p "$pid"
	is_in_state "$pid" T
	kill -CONT "$pid"
	release
	ends_with 0 $!
	same "$(said trace)" continued
	jq -se 'map(select(.id)) | group_by(.id) | all(length == 2)' trace
}
