load ../helpers

@test "links, addresses, routes, neighbours and traffic control" {
	check_program route
}

@test "JSON has a message's bytes, and its attributes beside them" {
	trace_json route
	json_has route.json '.args.buf[0].data | .length == 36 and (.data | length) > 0 and
		.decoded.attributes[0] == { nla_len: 8, nla_type: "LOCAL", value: "192.0.2.1" }'
	json_has route.json '.args.ubuf[0].data.decoded.attributes[0].value == "Invalid prefix length"'
	json_has route.json '.args.buff[0].data.decoded.attributes[2] | .nla_len == 2 and .bad_length.length == 4'
}

@test "a recording keeps the attributes" {
	"$AUGTRACE" record -o route.augtrace -- "$PROGRAMS/route" >route.expected
	"$AUGTRACE" -i route.augtrace -o route.trace
	LC_ALL=C awk -f "$ROOT/tests/live/expect.awk" route.expected route.trace
}
