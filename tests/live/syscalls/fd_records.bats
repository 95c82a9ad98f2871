load ../helpers

@test "the records that fds give" {
	check_program fd_records
}

@test "JSON keeps their bytes, and a recording their meaning" {
	in_new_folder work "$AUGTRACE" record -o "$PWD/recording" -- "$PROGRAMS/fd_records" >/dev/null
	"$AUGTRACE" -i recording --json -o trace.json
	json_has trace.json '.args.buf | .length == 208 and .cut and
		[.decoded[].mask] == [["CREATE"], ["DELETE"], ["IGNORED"]]'
	json_has trace.json '.args.buf | .length == 8 and .decoded == {"expirations": 1}'
}
