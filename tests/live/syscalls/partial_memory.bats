load ../perfetto/perfetto

@test "memory that is readable in part shows that part and its end, and late inputs are unknown" {
	check_program partial_memory
}

@test "JSON and Perfetto say where it ends, and have an output only if the call wrote it" {
	local vector='.cut and .unreadable_at and .data[0].iov_base.data == "one"'

	"$AUGTRACE" record -o recording "$PROGRAMS/partial_memory" >/dev/null
	"$AUGTRACE" -i recording --json -o json
	json_has json ".args.vec | $vector and (.unreadable_at | endswith(\"000\"))"
	json_has json '.args.tsp == {out: {tv_sec: 0, tv_nsec: 0}}'
	json_has json '.args.tsp == {in: {tv_sec: 0, tv_nsec: 0}}'
	json_has json '.errno == "EBADF" and .args.optlen == {in: 4}'
	json_has json '.args.optname == "ERROR" and .args.optlen == {in: 4, out: 4}'
	json_has json '.name == "recvfrom" and .ret == 1 and .args.addr_len == {in: 4}'
	export_trace -i recording -e writev
	json_has rows ".debug.args.vec | $vector"
}

@test "every bad pointer that is followed is recorded as unreadable" {
	trace_json bad_pointers
	json_has bad_pointers.json '.name == "mkdirat" and .args.pathname.unreadable'
	(($(grep -c '"unreadable":true' bad_pointers.json) > 400))
}
