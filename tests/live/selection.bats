load helpers

# selects EXPECTED OPTION...: which of four calls show.
selects() {
	"$AUGTRACE" -o trace "${@:2}" -- "$PUPPET" connect count 1 id file say word
	same "$(bare trace | sed -En 's/^(connect|lseek|openat|write)\(.*/\1/p' | sort -u | xargs)" "$1"
}

@test "-e takes names, and nothing else shows" {
	selects "lseek write" -e lseek,write
	same "$(bare trace | grep -Ev '^(lseek|write)\(')" "+++ exited with 0 +++"
}

@test "-e repeats, and takes trace=, spaces and capitals" {
	selects "connect lseek write" -e trace=connect -e ' LSEEK, ,write'
}

@test "-e takes globs and classes" {
	selects "openat write" -e 'open*,wr?te'
	selects "connect openat" -e %net,%file
	selects "connect lseek openat write" -e %desc
}

@test "-e inverts with !, and exclusions win" {
	selects "connect openat" -e '!lseek,write'
	selects "connect lseek openat" -e '!write' -e %desc,write
}

@test "umount stands for umount2" {
	mkdir folder
	"$AUGTRACE" -o trace -e umount -- unshare -m sh -c 'mount -t tmpfs none folder && umount folder'
	grep 'umount2(name: "[^"]*folder", .*) = 0' trace
}

@test "both hooks give the same lines, and --hook syscalls warns" {
	for hook in raw syscalls; do
		"$AUGTRACE" -o trace --hook $hook -e execve,connect,lseek,openat,write,exit -- \
			"$PUPPET" connect fork count 3 end join thread say two end join print text exit 0 \
			>out 2>$hook.messages
		bare trace | grep -v '^---' | sort >$hook
	done
	has raw "write(fd: 1<$PWD/out>, buf: \"text\\n\", count: 5) = 5"
	diff raw syscalls
	same "$(cat raw.messages)" ""
	has syscalls.messages "--hook syscalls misses"
}

@test "--hook syscalls finds the tracepoints that have other names, and skips the set-up" {
	"$AUGTRACE" -o trace --hook syscalls -e 'uname,sendto' -- uname >out
	same "$(bare trace | cut -d '(' -f 1 | xargs)" "uname +++ exited with 0 +++"
}

@test "list shows signatures and classes" {
	"$AUGTRACE" list >all
	has all 'openat(dfd: fd, filename: path, '
	has all %file
	"$AUGTRACE" list 'open*' >some
	has some 'openat('
	lacks some 'write('
}

@test "--hook functions works, or is refused in one line before the command starts" {
	run "$AUGTRACE" --hook functions -e mkdir,mkdirat -o trace -- mkdir made
	if "$AUGTRACE" doctor | grep -q '^ok  *kernel functions'; then
		has trace '"made"'
	else
		same "$status ${#lines[@]}" '125 1'
		[[ $output == *'--hook functions needs kprobe.multi'* && ! -e made ]]
	fi
}
