# The hooks filter and count by themselves, in code that other traces do not load.

summary() {
	"$AUGTRACE" -s --json -o trace -e lseek -- "$PROGRAMS/crowd" 4 500
	json_has trace '.type == "summary" and .name == "lseek" and .calls == 2000 and .errors == 2000 and
		0 < .min and .min <= .p50 and .p50 <= .max and .max <= .total'
	lacks trace '"type":"syscall"'
}

slow_successes() {
	"$AUGTRACE" --duration 900ms -z --json -o trace -e nanosleep,write "$PUPPET" say quick sleep 0 sleep 1
	same "$(jq -c 'select(.type == "syscall") | [.name, .args.rqtp.tv_sec]' trace)" '["nanosleep",1]'
}

recording() {
	"$AUGTRACE" record -o recording "$PUPPET" say one fork say two end join print three >out
	"$AUGTRACE" -i recording >trace
	same "$(said trace)" "one two"
	has trace '+++ exited with 0 +++'
	! has_btf || has trace "write(fd: 1<$PWD/out>, buf: \"three\\n\", count: 6) = 6"
}

tree() {
	"$AUGTRACE" --report tree --json -o trace "$PUPPET" fork fork say leaf end join end join \
		exec "$PUPPET" say next
	same "$(jq -r 'select(.report) | "\(.depth):\(.end)"' trace | xargs)" \
		'0:replaced 1:exited 2:exited 0:exited'
}

# The loader is found among the mappings, which each kernel keeps in its own way.
files_of_a_script() {
	echo "#!$BASH" >script && chmod +x script
	"$AUGTRACE" --report files --json -o trace ./script
	same "$(jq -r 'select(.also[0] == "executed").path' trace | sed 's|.*/ld-.*|loader|' | sort)" \
		"$(printf '%s\n' "$PWD/script" "$(realpath "$BASH")" loader | sort)"
}

check "-s" summary
check "--duration with -z" slow_successes
check "record, and -i" recording
check "--report tree" tree
! has_btf || check "--report files has a script, its interpreter and the loader" files_of_a_script
