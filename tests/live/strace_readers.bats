# Programs that read strace's text give the same answers from ours.
load helpers

setup_file() {
	# shellcheck source=scripts/lib/strace.sh
	source "$ROOT/scripts/lib/strace.sh"
	THEIRS=$(recent_strace)
	export THEIRS
}

# with_both FUNCTION: runs it in a folder each, with each strace on the PATH, and compares what it prints.
with_both() {
	mkdir -p bin/{ours,theirs}
	ln -s "$AUGTRACE" bin/ours/strace
	printf '#!/bin/sh\nexec "%s" "$@"\n' "$THEIRS" >bin/theirs/strace
	chmod +x bin/theirs/strace
	PATH=$PWD/bin/theirs:$PATH in_new_folder theirs "$1" >expected
	PATH=$PWD/bin/ours:$PATH in_new_folder ours "$1" >answer
	diff expected answer
}

# Puts the line of a loss, as augtrace writes it, behind each line of its own trace.
add_losses() {
	[[ $PWD == */ours ]] || return 0
	sed -Ei 's/^(\[pid +[0-9]+\] |[0-9]+ +)?([0-9:.]+ )?.*/&\n\1\2--- lost up to 9 calls (the kernel skipped hooks) ---/' "$@"
}

# Numbers the threads in the order in which they appear.
number_threads() {
	awk '{ if (!($1 in seen)) seen[$1] = ++count; $1 = seen[$1]; print }'
}

merge_logs() {
	strace -ff -tt -o log -e write,exit_group -e signal=none "$PUPPET" say one fork say two end join say three
	add_losses log.*
	strace-log-merge log | grep -v -e '--- lost' | number_threads | cut -d ' ' -f 1,3-
}

@test "strace-log-merge joins the files of -ff" {
	with_both merge_logs
	same "$(grep -o '^. write(-1, "[a-z]*"' answer | xargs)" '1 write(-1, one 2 write(-1, two 1 write(-1, three'
	[[ ! -e ours/log ]]
}

find_packages() {
	dpkg-depcheck -a sh -c 'jq -n 1; xz -V; :' 2>/dev/null | sort
}

@test "dpkg-depcheck finds the packages that a command uses" {
	with_both find_packages
	has answer xz-utils
}

query_log() {
	strace -tt -T -o log -e write,lseek,nanosleep "$PUPPET" say one count 3 sleep 0
	add_losses log
	HOME=$PWD TMPDIR=$PWD lnav -n -c ';SELECT syscall, rc, errno, count(*) FROM strace_log WHERE syscall IS NOT NULL GROUP BY 1, 2, 3' \
		-c ':write-csv-to -' log
}

@test "lnav reads the calls into its table" {
	with_both query_log
	has answer 'lseek,-1,EBADF,3'
}

profile_io() {
	head -c 5000 /dev/zero >in
	strace -T -s 0 -f sh -c 'dd bs=1000 status=none; :' <in >out 2>log
	add_losses log
	printf '%s\n' COMMAND 'dd 1 root 0r REG 0,1 1 1 /in' 'dd 1 root 1w REG 0,1 1 2 /out' Process | cat - log >samples
	pt-ioprofile --cell sizes samples
	pt-ioprofile --cell count samples
}

@test "pt-ioprofile adds up the bytes of each file" {
	with_both profile_io
	grep -E '^ +5000 .* /in$' answer
	grep -E '^ +5000 .* /out$' answer
}
