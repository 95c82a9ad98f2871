load helpers

@test "files, pipes and anonymous inodes have the names that /proc gives them" {
	check_program fd_file_names
	trace_json fd_file_names
	json_has fd_file_names.json '.args.fd | .deleted and (.path | endswith("/top"))'
	json_has fd_file_names.json '.args.fd | .type == "pipe" and .name == "pipe:[\(.inode)]"'
	json_has fd_file_names.json '.args.fd.path.cut'
}

@test "sockets show their protocol and both ends" {
	check_program fd_socket_names
	trace_json fd_socket_names
	json_has fd_socket_names.json '.args.fd | .protocol == "TCP" and
		.name == "TCP:[\(.local)->\(.peer)]" and (.peer | startswith("127.0.0.1:"))'
}

@test "an fd that was opened before the attach has its present name" {
	start "$PUPPET" id pid wait print text >before
	attach -p "$(id_in pid)"
	mv before after
	release
	ends_with 0 $!
	json_has trace ".name == \"write\" and .args.fd == {fd: 1, path: \"$PWD/after\"}"
}

@test "an fd that is reused just before the exit has its new name" {
	run "$AUGTRACE" -o trace -- sh -c 'exec >first; echo one; exec >&- >/dev/full; echo two'
	has trace "write(fd: 1<$PWD/first>, buf: \"one\\n\", count: 4) = 4"
	has trace 'write(fd: 1</dev/full>, buf: "two\n", count: 4) = -1 ENOSPC'
}
