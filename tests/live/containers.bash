# What containers.bats runs on this kernel, and the guests on theirs.

CONTAINER=(unshare -pf "$PROGRAMS/contained")

# shows_container PATH: both processes have the tracer's ids, and the fd this path, given in JSON.
shows_container() {
	same "$(jq -c 'select(.name == "write" and .type == "syscall" and .args.fd.fd == 100) |
		select(.args.buf.data != "0123456789") | (.args.buf.data | tonumber) as $id |
		[.pid == $id, .tid == $id, .args.fd.path]' trace)" "[true,true,$1]"$'\n'"[true,true,$1]"
}

container_as_command() {
	echo | "$@" "$AUGTRACE" --json -o trace -e write -- "${CONTAINER[@]}" >id
	shows_container '"/file"'
}

container_inside_container() {
	container_as_command unshare -pf --mount-proc
	(($(cat id) < 100))
}

# attach_to_container PATH
attach_to_container() {
	local pid

	start "${CONTAINER[@]}" >id
	pid=$(id_in id)
	eventually is_in_state "$pid" S
	attach -p "$pid"
	eventually json_has trace ".type == \"unfinished\" and .name == \"read\" and .pid == $pid"
	release
	ends_with 0 $!
	shows_container "$1"
}
