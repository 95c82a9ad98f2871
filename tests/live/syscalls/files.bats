load ../helpers

@test "opening and closing" {
	check_program open
	trace_json open
	json_has open.json '.name == "openat" and .args.flags == ["RDWR", "CREAT", "CLOEXEC"] and
		.args.mode == 416 and (.ret_fd.path | endswith("/new"))'
	json_has open.json '.args.filename == {"address": "0x1", "unreadable": true}'
}
