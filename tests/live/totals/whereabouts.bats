# Calls that name their file or their peer only in part.
load totals

# found OPTION...: the calls of the recording `whole` that pass, with their results.
found() {
	traced -i whole "$@"
	shown '"\(.name):\(.errno // .ret)"'
}

@test "a relative path has its working directory, and no other path does" {
	mkdir one two && touch two/data
	"$AUGTRACE" record -o whole -- "$PROGRAMS/relative"
	traced -i whole -e renameat,unlinkat,symlinkat,statfs,chdir,inotify_add_watch
	same "$(shown "\"\(.name):\(.cwd // \"-\" | sub(\"^$PWD\"; \".\"))\"")" \
		'chdir:. statfs:./one statfs:- inotify_add_watch:./one renameat:./one symlinkat:- unlinkat:- chdir:./one unlinkat:./two'
	"$AUGTRACE" -o trace -i whole -e renameat
	has trace "(olddfd: CWD, oldname: \"$PWD/two/data\", newdfd: CWD<$PWD/one>, newname: \"../two/moved\")"

	same "$(found -P "$PWD/one/absent")" 'statfs:ENOENT inotify_add_watch:ENOENT'
	same "$(found -P "$PWD/two/moved")" 'renameat:0 unlinkat:0'
	same "$(found -P "$PWD/two/absent")" 'faccessat:ENOENT'
	same "$(found -P "$PWD/one/target")" ''
	traced -i whole --report files -P "$PWD/*/*" -e exit
	same "$(rows files "\"\(.use):\(.path | ltrimstr(\"$PWD\"))\"")" \
		'written:/two/moved not_found:/one/absent not_found:/one/sub/../../two/absent'
}

@test "--fd finds a number as an argument and as a result" {
	traced --fd 7,9 -e dup2,dup3,write -- bash -c 'exec 7>a 8>b; echo >&8'
	same "$(shown .ret)" 7
}

@test "-P finds a socket from either end, whatever becomes of it" {
	"$AUGTRACE" record -o whole -- "$PROGRAMS/endpoints" >ports
	read -r closed plain dual fast <ports
	same "$(found -e connect,sendto -P "127.0.0.1:$closed")" 'connect:ECONNREFUSED sendto:1'
	same "$(found -e read -P "127.0.0.1:$plain")" 'read:0 read:2 read:ECONNRESET'
	same "$(found -e read,write -P "127.0.0.1:$dual")" 'write:3 read:3 read:0'
	same "$(found -e read -P '[::ffff:127.0.0.1]:*')" 'read:3'
	same "$(found -e sendto -P 127.0.0.1)" 'sendto:1 sendto:5'
	same "$(found -e bind,connect,read,write -P "$PWD/here.sock")" \
		'bind:0 connect:0 write:4 read:4 read:0'
	traced -i whole --report peers -P "*:$fast"
	same "$(rows peers '[.direction, .peer, .connections, .sent]')" "[\"out\",\"127.0.0.1:$fast\",1,5]"
	traced -i whole --report leaks -P "127.0.0.1:$closed"
	same "$(rows leaks .path)" "TCP to 127.0.0.1:$closed"
}

@test "files: a script, its interpreter and the loader, each once and by its real path" {
	cp /bin/sh interpreter && ln -s . link
	echo "#!$PWD/link/interpreter" >script && chmod +x script
	traced --report files -- sh -c 'link/script; link/interpreter -c :'
	same "$(rows files "select(.path | startswith(\"$PWD/\")) | [.path, .also[], .calls > 0]")" \
		"[\"$PWD/interpreter\",\"executed\",false] [\"$PWD/script\",\"executed\",true]"
	loader=$(realpath "$(ldd /bin/sh | grep -o '/[^ ]*/ld-[^ ]*')")
	json_has trace ".path == \"$loader\" and .also == [\"executed\"]"
}

@test "the summary has the calls in progress, and not those that have ended since" {
	start "$PUPPET" id pid wait
	eventually is_in_state "$(id_in pid)" S
	"$AUGTRACE" -o trace -s --for 10ms -p "$(cat pid)"
	has trace 'Still in progress, and not counted: 1 call of read.'
	release
	traced -s -e clock_nanosleep -- sleep 1.3
	same "$(rows summary '[.calls, .in_progress]')" '[1,null] [1,null]'
}
