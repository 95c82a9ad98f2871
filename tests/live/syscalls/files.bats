load ../helpers

@test "opening and closing" {
	check_program open
	trace_json open
	json_has open.json '.name == "openat" and .args.flags == ["RDWR", "CREAT", "CLOEXEC"] and
		.args.mode == 416 and (.ret_fd.path | endswith("/new"))'
	json_has open.json '.args.filename == {"address": "0x1", "unreadable": true}'
}

@test "reading, writing and moving data" {
	check_program read_write
}

@test "the status of files and file systems" {
	check_program stat
	trace_json stat
	json_has stat.json '.args.statbuf | .st_mode == ["CHR", 2464] and .st_rdev == "300:70000"'
}

@test "directory entries" {
	check_program directories
	trace_json directories
	json_has directories.json '.args.dirent[2] | .d_name == "a\nb" and .d_type == "LNK"'
	json_has directories.json '.args.dirent | .cut and (.data | length) == 128'
}

@test "names, permissions and times" {
	check_program paths
}

@test "fcntl and locks" {
	check_program fcntl
	trace_json fcntl
	json_has fcntl.json '.args.cmd == "DUPFD" and .ret == 121 and .ret_fd.path == "/file"'
	json_has fcntl.json '.args.cmd == "GETLK" and .args.arg.out.l_type == "UNLCK"'
}

@test "extended attributes" {
	check_program xattr
}

@test "watches and handles" {
	check_program watching
}

@test "mounts" {
	check_program mount
}

@test "quotas" {
	check_program quota
}
