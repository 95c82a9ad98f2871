# What beyond.bats runs on this kernel, and the guests on theirs.

export RINGS=$PROGRAMS/ring_operations

# operations_match EXPECTED TRACE: the operations' lines fit the patterns, one by one.
operations_match() {
	local pattern line

	sed -n 's/.* io_uring://p' "$2" >operations
	same "$(wc -l <operations)" "$(wc -l <"$1")" || { cat operations && return 1; }
	while IFS= read -r pattern && IFS= read -r line <&4; do
		pattern=$(printf %q "${pattern//<\*>/ANYTHING}")
		eval "[[ \$line == ${pattern//ANYTHING/*} ]]" || same "$line" "$pattern" || return
	done <"$1" 4<operations
}

# check_operations PROGRAM [MODE]
check_operations() {
	"$AUGTRACE" -o trace -- "$@" >expected && operations_match expected trace
}

faults_agree_with_the_kernel() {
	"$AUGTRACE" --json -F all -e close -o trace -- "$PROGRAMS/toucher" >counted
	sed -n '/"fd":-4243/,/"fd":-4244/p' trace | grep -F '"type":"fault"' >faults
	same "$(grep -c '"major":false' faults) $(grep -c '"major":true' faults)" "$(cat counted)"
	same "$(jq -s 'map(select((.code | startswith("touch")) and (has("path") | not) and .dur > 0)) | length' faults)" 100
	json_has faults "(.path | endswith(\"/data\")) and .offset % 4096 == 5 and .offset > 12288"
	json_has faults '.in_kernel'
}

# With a file system of its own, on a loop device that goes with the mount.
journal_commit_is_under_fsync() {
	truncate -s 32M image
	mkfs.ext4 -q -E lazy_itable_init=0,lazy_journal_init=0 image
	mkdir mounted
	# shellcheck disable=SC2016 # for the inner shell
	unshare -m sh -c 'mount -o loop image mounted && "$0" record --why -e fsync -o recording -- \
		dd if=/dev/zero of=mounted/file bs=64k count=1 conv=fsync status=none' "$AUGTRACE"
	"$AUGTRACE" -i recording --json >trace
	json_has trace '.why.disk | any(.bytes == 65536 and .op == "write" and (.journal | not) and .dur > 0) and
		any(.journal and (.device | startswith("loop")))'
	"$AUGTRACE" -i recording >text
	has text 'journal write'
	"$AUGTRACE" -i recording --report disk --json >report
	same "$(jq -s 'map(select(.op != "read").requests | values) | add' report)" \
		"$(jq '.why.disk | values | map(select(.op != "read")) | length' trace)"
}
