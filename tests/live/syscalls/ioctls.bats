load ../helpers

DESCRIBED='TIOCSISO7816, arg: { flags: 0, tg: 2,'

@test "ioctls" {
	check_program ioctls
	check_program ioctl_structs
}

@test "JSON keeps the parts and the bytes of a command beside its name and its struct" {
	trace_json ioctls
	json_has ioctls.json '.args.cmd == "TIOCSWINSZ" and .args.arg.ws_col == 80'
	json_has ioctls.json '.args.cmd == {"dir": ["WRITE"], "type": "0xee", "nr": "0x2", "size": 3}'
	json_has ioctls.json '.args.cmd.nr == "0x2" and .args.cmd_decoded == "UFFDIO_WAKE" and .args.arg_decoded.len == 8192'
	[[ -e /sys/kernel/btf/vmlinux ]] || return 0
	json_has ioctls.json '.args.cmd_decoded == "VHOST_SET_FEATURES" and .args.arg.length == 8 and .args.arg.decoded == 5'
}

@test "a recording holds the kernel's types, also after it was filtered" {
	[[ -e /sys/kernel/btf/vmlinux ]] || skip "this kernel has no BTF"
	in_new_folder work "$AUGTRACE" record -o "$PWD/whole" -- "$PROGRAMS/ioctls" >/dev/null
	"$AUGTRACE" record -i whole -o part -e ioctl
	"$AUGTRACE" -i part -o trace
	grep -qF "$DESCRIBED" trace
}
