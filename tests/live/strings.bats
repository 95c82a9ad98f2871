load helpers

@test "hostile bytes reach the text escaped" {
	check_program hostile_bytes -e openat,write,close
	has hostile_bytes.trace '): \33[2J\n\"\\\377/'
	same "$(LC_ALL=C tr -d '\n -~' <hostile_bytes.trace | sed 's/é//g')" ""
}

@test "hostile bytes reach JSON escaped, or as base64" {
	trace_json hostile_bytes -e openat,write
	json_has hostile_bytes.json '.comm == {base64: "G1sySgoiXP8="}'
	json_has hostile_bytes.json '.args.filename == "a>\u001b]0;\u0007\n\"<é\u009b\u2028"'
	json_has hostile_bytes.json '.args.filename == {base64: "/8CA"} and .ret_fd.path.base64 != null'
	json_has hostile_bytes.json '(.args.buf.data | explode) == [range(64; 128)]'
	same "$(LC_ALL=C tr -d '\n -~' <hostile_bytes.json | sed 's/é//g')" ""
}

@test "the longest path shows whole, and a longer one is marked as cut" {
	path=$(seq -s / 2000 | cut -c 1-4095)
	run "$AUGTRACE" -o trace -e openat -- cat "$path" "${path}xyz"
	has trace "filename: \"$path\", flags: RDONLY) = -1 ENOENT"
	has trace "filename: \"${path}x\"..., flags: RDONLY) = -1 ENAMETOOLONG"
}

@test "buffers stop at 64 bytes" {
	fits=$(printf %064d 1)
	"$AUGTRACE" -o trace -- "$PUPPET" say "$fits" say "${fits}x"
	has trace "buf: \"$fits\", count: 64)"
	has trace "buf: \"$fits\"..., count: 65)"
}

@test "--string-limit 0 hides data, but neither paths nor argv" {
	"$AUGTRACE" -o trace --string-limit 0 -- "$PUPPET" say secret say "" id file
	has trace 'write(fd: -1, buf: ""..., count: 6)'
	has trace 'write(fd: -1, buf: "", count: 0)'
	has trace 'filename: "file"'
	has trace '"say", "secret"'
}

@test "--string-limit takes up to 1 MiB, of what is read and of what is written" {
	seq 200000 >data
	size=$(wc -c <data)
	for limit in 1 8192 8193 100000 1048576; do
		"$AUGTRACE" --json -o trace -e read,write --string-limit $limit -- \
			dd if=data of=copy bs=2M count=1 2>/dev/null
		for name in read write; do
			jq -j "select(.name == \"$name\").args.buf | select(.length == $size and .cut).data" \
				trace >got
			head -c $limit data | cmp - got
		done
	done
}
