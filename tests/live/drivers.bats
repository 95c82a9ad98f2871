load helpers

@test "the ioctls of drivers" {
	check_program drivers
	trace_json drivers
	json_has drivers.json '.args.cmd_decoded == "VIDIOC_S_FMT" and .args.arg.in.length == 208 and
		.args.arg_decoded.in.pix.pixelformat == "YUYV"'
	json_has drivers.json '.args.cmd_decoded == "EVIOCGBIT(EV_KEY, 40)" and
		.args.arg.decoded == ["KEY_A", "BTN_LEFT"]'
	json_has drivers.json '.args.arg_decoded.out.records[1].name == "swap"'
}
