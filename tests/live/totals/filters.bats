load totals

@test "-Z, -z and --errno choose by the result" {
	traced -e lseek -Z -- "$LEDGER" count 1
	same "$(shown .errno | tr ' ' '\n' | sort | uniq -c | xargs)" '10 EBADF 15 EINVAL'
	traced -e lseek -z -- "$LEDGER" count 1
	same "$(shown .ret)" '0 0 0 0 0'
	traced -e lseek --errno ' ebadf, ENOENT' -- "$LEDGER" count 1
	same "$(shown .errno | tr ' ' '\n' | uniq -c | xargs)" '10 EBADF'
}

@test "--duration shows the slow call, and the exit of its thread alone" {
	# shellcheck disable=SC2016 # the inner shell expands it
	traced -e lseek,clock_nanosleep --duration 190 -- sh -c '"$0" count 1; sleep 0.2; :' "$PUPPET"
	same "$(shown '.dur >= 200000000')" true
	same "$(jq -r 'select(.type == "exit" or .type == "signal").pid' trace | uniq)" "$(shown .pid)"
}

@test "a death by a signal is shown under any filter" {
	run -137 traced --duration 1m -- "$PUPPET" kill KILL
	same "$(jq -r 'select(.pid).signal' trace)" SIGKILL
}

@test "the kernel's shortcuts change nothing that is shown" {
	for filter in -Z -z '--errno !EBADF' '--errno EINVAL --duration 1ns' '--duration 1m'; do
		# shellcheck disable=SC2086 # it holds several words
		traced -e lseek,exit_group $filter -- "$LEDGER" count 20
		with=$(shown '[.name, .errno] | @tsv' | tr ' ' '\n' | sort)
		# shellcheck disable=SC2086
		AUGTRACE_NO_SHORTCUTS=1 traced -e lseek,exit_group $filter -- "$LEDGER" count 20
		same "$with" "$(shown '[.name, .errno] | @tsv' | tr ' ' '\n' | sort)"
	done
}

@test "calls that do not match never reach the ring" {
	stall -z --json
	lacks trace '"ring"'
	AUGTRACE_NO_SHORTCUTS=1 stall -z --json
	json_has trace '.type == "lost" and .reason == "ring"'
}

@test "--errno EINTR finds the call that the program saw fail so, in one line" {
	"$AUGTRACE" -o trace --errno EINTR -e read -- "$LEDGER" interrupt 1250
	same "$(grep -c 'read(' trace)" 1
	has trace ERESTARTSYS
	lacks trace continued
}

@test "a call that is stuck for longer than --duration is shown while it is" {
	attach -e read --duration 1.2s -- "$PUPPET" wait
	eventually has trace unfinished
	release
	ends_with 0 $!
	same "$(jq -r 'select(.id).type' trace | xargs)" 'unfinished syscall'
	same "$(shown '.dur >= 1200000000')" true
}

@test "a call that was blocked before the attach passes --duration" {
	start "$PUPPET" id pid wait
	eventually is_in_state "$(id_in pid)" S
	attach --duration 1m -p "$(cat pid)"
	eventually has trace unfinished
	release
	ends_with 0 $!
	same "$(shown '"\(.name) \(.dur)"')" 'read null'
}

@test "-P finds a path as an argument, below an fd, as an fd, in a struct and as a result" {
	traced -P "$PWD/sub/absent" -- "$LEDGER" files
	same "$(shown '.name[:9]')" 'faccessat faccessat'
	rm -r sub
	traced -P "$PWD/in" -- "$LEDGER" files
	same "$(shown '.name | sub("^p?poll$"; "poll")')" \
		'openat write close openat read pread64 sendfile poll'
}

@test "-P takes a glob, a directory, and a way there through a link" {
	mkdir 'r[e]al' && ln -s 'r[e]al' link && touch link/a.conf link/b.txt
	traced -e close -P '*.conf' -- cat link/a.conf link/b.txt
	same "$(shown .args.fd.path)" "$PWD/r[e]al/a.conf"
	traced -e close -P link/ -- cat link/a.conf link/b.txt
	same "$(shown .args.fd.path)" "$PWD/r[e]al/a.conf $PWD/r[e]al/b.txt"
}

@test "--fd-type, and filters together" {
	traced --fd-type socket -e write,read -- "$LEDGER" peers >ports
	same "$(shown .ret)" '100 7 100 7 100 7 100 7'
	rm ledger.sock
	traced --fd-type socket -z -P ledger.sock -e connect,accept,unlink -- "$LEDGER" peers >ports
	same "$(shown .name)" 'connect accept'
	traced --fd-type pipe,socket -Z -e read,openat,access -- "$LEDGER" interrupt 20
	same "$(shown .args.fd.type)" pipe
}

@test "a replay filters as a live trace does" {
	"$AUGTRACE" record -o whole -- "$LEDGER" count 1
	traced -i whole -e lseek --errno EINVAL
	same "$(shown .errno | wc -w)" 15
	"$AUGTRACE" record -o part -e lseek --errno EINVAL -- "$LEDGER" count 1
	traced -i part
	same "$(shown .errno | tr ' ' '\n' | uniq -c | xargs)" '15 EINVAL'
}

@test "on replay, -p, -t and --filter-pids choose among the recorded threads" {
	"$AUGTRACE" record -o whole -- "$PUPPET" say top fork id child say child thread say thread \
		end join fork say grandchild end join end join
	traced -i whole -p "$(cat child)"
	same "$(said trace)" 'child thread'
	traced -i whole -t "$(cat child)"
	same "$(said trace)" child
	traced -i whole --filter-pids "$(cat child)"
	same "$(said trace)" 'top grandchild'
}
