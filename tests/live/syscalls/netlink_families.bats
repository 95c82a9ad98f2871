load ../helpers

@test "sock_diag, generic netlink, netfilter, audit and uevents" {
	check_program netlink_families
}

@test "JSON keeps their bytes, and a recording the names of generic netlink's families" {
	"$AUGTRACE" record -o recording -- "$PROGRAMS/netlink_families" >expected
	"$AUGTRACE" -i recording --json -o trace.json
	json_has trace.json '.args.buff | .length == 26 and .decoded == ["add@/devices/x", "ACTION=add"]'
	grep -q 'nlmsg_type: ethtool' expected || skip "this kernel has no ethtool family"
	json_has trace.json '.args.buff[0] | .nlmsg_type == "ethtool" and
		.data.length == 12 and .data.decoded.cmd == "LINKINFO_GET"'
}
