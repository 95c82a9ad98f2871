# What the first release recorded of the decoding programs, and the JSON that it made of that.

load helpers

STORED=$ROOT/tests/fixtures/first-release

# broken_promises OLD NEW
broken_promises() {
	same "$(wc -l <"$2")" "$(wc -l <"$1")" || return 0
	paste "$1" "$2" | awk -F '\t' '$1 != $2 && !seen[$0]++' |
		jq -r -f "$ROOT/tests/live/first_release.jq" 2>&1
}

@test "its recordings keep their keys, their types, and exactly their unreadable values" {
	for name in programs programs-32; do
		gzip -dc "$STORED/$name.json.gz" >old
		"$AUGTRACE" -i "$STORED/$name.augtrace" --json -o json
		sed -E 's/"ts":[^{]*"comm":"[^"]*",?//; s/,}$/}/' json >new
		same "$(broken_promises old new)" ""
	done
}

@test "the comparison notices each way to break that" {
	local unreadable='{"address":"0x1","unreadable":true}'

	echo '{"name":"call","a":"0x1","b":'"$unreadable"',"c":{"in":1,"out":2},"d":[{"e":"0x1"}]}' >old
	echo '{"name":"call","a":'"$unreadable"',"b":"0x1","c":{"in":1},"d":[{"e":1}],"f":['"$unreadable]}" >new
	same "$(broken_promises old new | cut -d : -f 1)" "call.a has become unreadable
call.b is no longer unreadable
call.c.out is gone
call.d[0].e was string, and is number
call.f is new and unreadable"
}
