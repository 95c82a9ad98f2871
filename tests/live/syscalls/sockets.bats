load ../helpers

@test "making, naming and connecting sockets" {
	check_program sockets
	trace_json sockets
	json_has sockets.json '.args.uservaddr == {"family": "INET6", "port": 1025, "addr": "::1"}'
	json_has sockets.json '.name == "getpeername" and .args.usockaddr_len == {"in": 99, "out": 16}'
}

@test "messages and their control data" {
	check_program messages
	trace_json messages
	json_has messages.json '.name == "sendmmsg" and [.args.mmsg[].msg_len] == [3, 4, null]'
	json_has messages.json '.name == "recvmsg" and
		[.args.msg.msg_control[1].cmsg_data[].path] == ["/dev/null", "/dev/zero"]'
}

@test "socket options" {
	check_program sockopt
}

@test "interface names, and the rarer addresses and options" {
	check_program socket_details
	trace_json socket_details
	json_has socket_details.json '.args.uservaddr | .scope_id == 1 and .scope_id_name == "last"'
	json_has socket_details.json '.args.optval == 1 and .args.optval_name == "\u001b[1m\""'
	json_has socket_details.json '.args | .uservaddr.data and .uservaddr_decoded.channel == 7'
	json_has socket_details.json '.args | .optval == "0x100" and .optval_decoded == ["ECHO"]'
	json_has socket_details.json '.args.optval | .length == 4 and .decoded == "HIGH_IMPORTANCE"'
}

@test "netlink messages" {
	check_program netlink
	trace_json netlink
	json_has netlink.json '.args.buff[0].data.length == 65 and .args.buff[1].nlmsg_seq == 2'
}

@test "calls made through socketcall" {
	check_program socketcall
}

@test "-e connect selects the socketcall form of connect, and no other" {
	[[ -e $PROGRAMS/socketcall-32 ]] || skip "only i386 has socketcall"
	"$AUGTRACE" --json -o trace.json -e connect -- "$PROGRAMS/socketcall-32" >/dev/null
	jq -es 'map(select(.type == "syscall") | [.name, .abi, .args.uservaddr.addr, .ret]) ==
		[["connect", "i386", "127.0.0.1", 0]]' trace.json
}

@test "waiting on fds" {
	check_program waiting
	trace_json waiting
	json_has waiting.json '.name == "pselect6" and [.args.inp.in[].fd] == [40, 70] and
		[.args.inp.out[].path] == ["/dev/null"]'
}
