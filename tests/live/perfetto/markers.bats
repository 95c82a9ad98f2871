load perfetto

# mark [OPTION...] -- TEXT...: any file of that name will do, so nothing is written to tracefs.
mark() {
	local options=()

	while [[ $1 != -- ]]; do
		options+=("$1")
		shift
	done
	# shellcheck disable=SC2016
	export_trace -e write "${options[@]}" -- sh -c 'for text; do printf "$text"; done >trace_marker' "$@"
}

@test "B and E make nested slices, beside the writes that carry them" {
	mark -- 'E|1' 'B|1|outer' 'B|1|inner|part\n' 'I|1|note' 'E|1' 'E\n' 'B|1|unended'
	same "$(rows marker '[.name, .depth, .instant, .debug.end_unseen]')" \
		'["outer",0,null,null] ["inner|part",1,null,null] ["note",2,true,null] ["unended",0,null,true]'
	same "$(rows marker '[.track, .owner]' | tr ' ' '\n' | uniq)" '["markers","sh"]'
	same "$(rows syscall .depth)" '0 0 0 0 0 0 0'
	same "$(rows marker 'select(.name == "outer") | .ts, .ts + .dur')" "$(rows syscall .ts | cut -d ' ' -f 2,6)"
}

@test "C makes a counter of the process for each name" {
	mark -- 'C|1|queue|3' 'C|1|load|0.5' 'C|1|queue|-4\r\n'
	same "$(rows count '[.track, .owner, .value // .double_bits]')" \
		'["queue","sh",3] ["load","sh","0x3fe0000000000000"] ["queue","sh",-4]'
	same "$(jq -c '.track | select(.counter).name' packets | xargs)" 'queue load'
}

@test "any other text is an instant, and ends nothing" {
	mark -- 'B|1|job' 'Error\033[2J' 'C|1|queue|many' 'E|x' 'E|1'
	same "$(rows marker '[.name, .depth]')" \
		'["job",0] ["Error\\33[2J",1] ["C|1|queue|many",1] ["E|x",1]'
}

@test "a marker that the string limit cuts says so, and gives no wrong count" {
	name=$(printf 'n%.0s' {1..58})
	mark -- "B|1|$name-and-more" "C|1|$name|12345" 2>warning
	same "$(rows marker '[.name, .debug.cut]')" "[\"$name-a...\",true] [\"C|1|$name|1...\",true]"
	same "$(rows count .value)" ''
	has warning 'cut 2 of the writes to trace_marker; trace with --string-limit 71 '

	mark --string-limit 71 -- "B|1|$name-and-more" "C|1|$name|12345" 2>warning
	same "$(rows marker .name) $(rows count .value) $(<warning)" "\"$name-and-more\" 12345 "
}

@test "writes to other files, and reads of this one, are no markers" {
	export_trace -e read,write -- sh -c 'echo "I|1|a" >not_trace_marker; mv not_trace_marker trace_marker; cat trace_marker >copy'
	json_has rows '.name == "write" and .debug.args.buf.data == "I|1|a\\n"'
	same "$(rows marker .name)" ''
}
