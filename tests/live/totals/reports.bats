load totals

# The rows of --report files that are of this folder.
own_files() {
	rows files "select(.path | test(\"^$PWD|^/ledger\")) |
		[.use, (.path | ltrimstr(\"$PWD/\")), .calls, .bytes // empty, .also[]?] | join(\":\")"
}

FILES='read:in:3:1020 read:mapped:0:0:mapped written:in:1:1000:truncated'
FILES+=' written:mapped:0:0:mapped:truncated written:sub/out:0:0:renamed written:sub/out.tmp:2:705'
FILES+=' opened:sub:1 not_found:/ledger/absent:1 not_found:no/link:1 not_found:sub/absent:2'

@test "files: read, written, only opened, and not found" {
	traced --report files -- "$LEDGER" files
	same "$(own_files)" "$FILES"
	json_has trace ".path == \"$LEDGER\" and .also[-1] == \"executed\""
	lacks trace '"syscall"'
}

@test "a report has its calls whatever -e and the filters show" {
	traced --report files -e mkdir,mkdirat -z -- "$LEDGER" files
	same "$(own_files)" "$FILES"
	same "$(shown '.name[:5]')" mkdir
	lacks trace '"partial"'
}

@test "-P chooses the rows of a report" {
	traced --report files -P 'out*' -- "$LEDGER" files
	same "$(rows files .path)" "$PWD/sub/out $PWD/sub/out.tmp"
}

check_peers() {
	rm -f ledger.sock
	traced --report peers -- "$1" peers >ports
	read -r open closed datagrams <ports
	same "$(rows peers '[.protocol, .direction, .peer, .local, .connections, .failed, .sent, .received]
		| join(",")' | tr ' ' '\n' | LC_ALL=C sort)" "$(LC_ALL=C sort <<-END
			TCP,in,127.0.0.1,127.0.0.1:$open,3,0,21,300
			TCP,out,127.0.0.1:$closed,,0,2,0,0
			TCP,out,127.0.0.1:$open,,3,0,300,21
			UDP,none,127.0.0.1:$datagrams,,0,0,27,0
			UNIX-STREAM,in,,ledger.sock,1,0,7,100
			UNIX-STREAM,out,$PWD/ledger.sock,,1,0,100,7
		END
	)"
}

@test "peers: connections each way, refusals, datagrams and bytes" {
	check_peers "$LEDGER"
	[[ ! -e $LEDGER-32 ]] || check_peers "$LEDGER-32"
}

FAMILY='0:exited:6:family 1:exited:0:first 1:replaced:-:- 2:killed:SIGKILL:- 1:exited:0:second'

# family_below DEPTH: the rows of --report tree from that depth on.
family_below() {
	rows tree "select(.depth >= $1) | [.depth - $1, .end, .status // .signal // \"-\",
		(.argv // [\"-\"] | if length == 2 and .[1] == \"family\" then .[1] else .[0] end)] | join(\":\")"
}

@test "tree: what ran what, and how each ended" {
	run -6 traced --report tree -- "$LEDGER" family
	same "$(family_below 0)" "$FAMILY"
	jq -es 'map(select(.report)) | .[1].argv == ["first", "nothing", "a b\u001b"] and
		.[1].path == "/proc/self/exe" and .[1].ppid == .[0].pid and .[2].pid == .[4].pid and
		.[3].ppid == .[2].pid and .[0].dur > .[4].ts + .[4].dur + 50000000' trace
	run -6 "$AUGTRACE" -o trace --report tree -- "$LEDGER" family
	has trace 'exit 0       first nothing "a b\33"'
}

@test "tree: in a pid namespace, and from a recording" {
	run -6 "$AUGTRACE" record -o whole -- unshare -pf "$LEDGER" family
	traced -i whole --report tree
	same "$(family_below 1)" "$FAMILY"
}

@test "tree: an execve from another thread than the first does not end the process" {
	run -1 traced --report tree -- "$PROGRAMS/thread_exec" 2 /bin/false
	same "$(rows tree '[.depth, .end, .status]')" \
		'[0,"replaced",null] [0,"replaced",null] [0,"exited",1]'
}

@test "tree: an attached process and its child are still running" {
	start "$PUPPET" id parent wait fork id child wait end join
	attach --report tree -p "$(id_in parent)"
	release
	id_in child
	kill -TERM $!
	wait $!
	release
	same "$(rows tree '[.pid, .end, .ts != null]')" \
		"[$(cat parent),\"running\",false] [$(cat child),\"running\",true]"
}

@test "leaks: seven fds, and none of those that were closed" {
	traced --report leaks -- "$LEDGER" leak
	same "$(rows leaks '[.path, .count, .processes, (.fds | length)]')" "[\"$PWD/leaked\",7,1,7]"
	"$AUGTRACE" -o trace --report leaks -- "$LEDGER" leak
	has trace 'Fds opened and not closed: 7'
}

@test "leaks: with stacks, by the function that opened them" {
	traced --report leaks -k -- "$LEDGER" leak
	same "$(rows leaks '[.count, (.stack[].symbol // empty | select(startswith("leak_")))]')" \
		'[5,"leak_five"] [2,"leak_two"]'
	"$AUGTRACE" -o trace --report leaks -k -- "$LEDGER" leak
	same "$(grep -o 'leaked\|leak_five\|leak_two' trace | xargs)" 'leaked leak_five leaked leak_two'
}

@test "leaks: an execve closes the fds that are marked for it" {
	traced --report leaks -- "$LEDGER" exec
	same "$(rows leaks '[.path, .count]')" "[\"$PWD/kept\",3] [\"pipe\",2]"
}

@test "a report of a filtered recording says that it may be incomplete" {
	"$AUGTRACE" record -o part -e openat -- "$LEDGER" leak
	traced -i part --report leaks
	same "$(rows leaks .partial | tr ' ' '\n' | uniq)" filtered
}

@test "an option that the totals leave nothing to act on gets a warning" {
	[[ $(traced -s --why -- true 2>&1) == *'warning: --why is only for lines'* ]]
	[[ $(traced --report files -k -- true 2>&1) == *'warning: a stack is only for lines'* ]]
	[[ $(traced --report tree -P /etc -- true 2>&1) == *'warning: -P is only for lines'* ]]
	same "$(traced -s --report leaks -k -P /etc -- true 2>&1)" ''
}

@test "tree: a process whose exit was filtered out is not said to be running" {
	"$AUGTRACE" record -o part --errno EXDEV -- "$PUPPET" fork say child end join
	traced -i part --report tree
	same "$(rows tree '[.end, .dur]')" '[null,null] [null,null]'
}
