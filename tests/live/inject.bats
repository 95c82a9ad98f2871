load helpers
bats_require_minimum_version 1.5.0

# results FILE: how each lseek of a puppet's `count` ended, by its errno.
results() {
	jq -r 'select(.name == "lseek") | .errno + (if .injected then "!" else "" end)' "$1" | xargs
}

inject_json() {
	"$AUGTRACE" --json -o trace --inject "$@"
}

@test "an injected failure does not make the call, and is marked in every format" {
	"$AUGTRACE" record -o recording --inject mkdir,mkdirat:error=EDQUOT -- mkdir made 2>said || true
	has said 'quota exceeded'
	[[ ! -e made ]]
	"$AUGTRACE" -i recording >text
	has text '"made", mode: 0777) = -1 EDQUOT (Disk quota exceeded) (injected)'
	lacks text seccomp
	lacks text '? ms'
	"$AUGTRACE" -i recording --format strace >like-strace
	has like-strace '= -1 EDQUOT (Disk quota exceeded) (INJECTED) <0.'
	"$AUGTRACE" -i recording --json >json
	same "$(jq -c 'select(.injected) | [.errno, .refused, .supervised, .dur < 1e9]' json)" \
		'["EDQUOT",null,null,true]'
	"$AUGTRACE" -i recording --format perfetto -o timeline
	grep -qa injected timeline
}

@test "when counts the calls of each thread" {
	local when expected

	while read -r when expected; do
		inject_json "lseek:error=EIO:when=$when" -- "$PUPPET" count 6
		same "$(results trace | sed 's/EBADF/-/g; s/EIO!/x/g; s/ //g')" "$expected"
	done <<-END
		3 --x---
		2..4 -xxx--
		4+ ---xxx
		1+2 x-x-x-
		2..5+3 -x--x-
	END
	inject_json lseek:error=EIO:when=2 -- "$PUPPET" count 2 thread count 2 end join fork count 2 end join
	same "$(results trace)" 'EBADF EIO! EBADF EIO! EBADF EIO!'
}

@test "a call that is passed on is timed and unmarked, and the last SPEC for a call counts" {
	inject_json lseek:error=EIO --inject ' LSEEK : Retval = 7 : when=2' -- "$PUPPET" count 2
	same "$(jq -c 'select(.name == "lseek") | [.ret, .injected, .supervised, .dur > 0]' trace | xargs)" \
		'[-1,null,null,true] [7,true,null,true]'
}

@test "32-bit programs are hit too, also through socketcall" {
	needs_32_bit_programs
	inject_json lseek,connect:error=EIO -- "$PUPPET-32" count 1 connect
	same "$(jq -r 'select(.injected) | "\(.name) \(.abi) \(.errno)"' trace | xargs)" \
		'lseek i386 EIO connect i386 EIO'
}

@test "the third write to one file fails with ENOSPC" {
	# shellcheck disable=SC2016 # for the inner shell
	inject_json write:error=ENOSPC:when=3 -P chosen -- \
		sh -c 'for i in 1 2 3 4; do echo $i >>other; echo $i >>chosen; done' 2>/dev/null
	same "$(xargs <chosen) / $(xargs <other)" '1 2 4 / 1 2 3 4'
	inject_json write:error=ENOSPC --fd 2 -- sh -c 'echo out; /bin/cat missing; true' >out 2>err
	same "$(cat out err)" out
	touch a b
	run -1 inject_json openat:error=EACCES -P "$PWD/b" -- cat a b
	same "$output" 'cat: b: Permission denied'
}

@test "a signal comes with the call, and a delay is part of its duration" {
	inject_json lseek:signal=USR1:when=2 -- "$PUPPET" handle USR1 count 3 >printed
	same "$(<printed) $(results trace)" 'USR1 EBADF EBADF! EBADF'
	inject_json lseek:delay_enter=200ms -- "$PUPPET" count 1
	json_has trace '.name == "lseek" and .injected and .errno == "EBADF" and .dur >= 2e8'
	inject_json lseek:delay_exit=200000:error=EIO --duration 150ms -- "$PUPPET" count 1
	json_has trace '.name == "lseek" and .errno == "EIO" and .dur >= 2e8'
}

is_held() {
	[[ $(<"/proc/$1/wchan") == *seccomp* ]]
}

@test "a signal does not interrupt a call that is delayed" {
	start "$AUGTRACE" --json -o trace --inject lseek:delay_enter=4s -- "$PUPPET" handle USR1 id id count 1 >printed
	tracer=$!
	eventually is_held "$(id_in id)"
	# Until the injector has received the call, the kernel would still interrupt it.
	sleep 0.2
	kill -USR1 "$(<id)"
	ends_with 0 $tracer
	same "$(<printed) $(results trace)" 'USR1 EBADF!'
}

@test "once the tracer has ended or died, calls are passed on, also one that was being delayed" {
	start "$AUGTRACE" -o trace --inject mkdir,mkdirat:error=EIO --inject lseek:delay_enter=1h -- \
		"$PUPPET" id id count 1 exec /bin/mkdir made
	eventually is_held "$(id_in id)"
	kill -KILL $!
	eventually test -d made
}

@test "strace's spellings inject only into what is traced" {
	"$AUGTRACE" --strace -o trace -e trace=lseek -e fault=lseek:when=1 -e inject=write:error=EIO \
		"$PUPPET" count 2 print parent fork count 1 end join >printed
	same "$(<printed)" parent
	same "$(grep -c INJECTED trace)" 1
	has trace 'lseek(-1, 1, SEEK_SET)                  = -1 ENOSYS (Function not implemented) (INJECTED)'
	"$AUGTRACE" --strace -f -o trace --inject=all:delay_enter=1 "$PUPPET" fork count 1 end join
	has trace '= -1 EBADF (Bad file descriptor) (DELAYED)'
}

@test "a bad SPEC gets one line, and the command does not start" {
	local spec text

	while read -r spec text; do
		run -125 "$AUGTRACE" --inject "$spec" touch started
		same "${#lines[@]}" 1
		[[ $output == *"$text"* && ! -e started ]] || { echo "$spec: $output" && false; }
	done <<-'END'
		openat injects nothing
		opnat:error=EIO did you mean 'openat'
		openat:error=ENOENTT did you mean 'ENOENT'
		openat:error=1:retval=2 one result
		openat:retval=EIO use error=
		openat:error=1:when=0 count calls from 1
		openat:error=1:when=5..2 count calls from 1
		openat:delay_enter=soon with its unit
		openat:delay_exit=1s use delay_enter
		openat:signal=SEGF did you mean 'SIGSEGV'
		openat:errno=EIO has no 'errno='
		openat:poke_exit=@arg1=00 never writes
	END
	run -125 "$AUGTRACE" --inject read:error=EIO -p $$
	[[ $output == *'does not work with -p'* ]]
}

@test "cp on a full disk, sqlite3 with a failing fsync and curl with a slow connect take their error paths" {
	echo data >source
	run -1 inject_json write,copy_file_range:error=ENOSPC -P copy -- cp --reflink=never source copy
	[[ $output == *'No space left on device'* && ! -s copy ]]
	sqlite3 db 'create table t(a)'
	run ! inject_json fsync,fdatasync:error=EIO -- sqlite3 db 'insert into t values(1)'
	[[ $output == *'disk I/O error'* ]]
	same "$(sqlite3 db 'select count(*) from t')" 0
	run -7 inject_json connect:delay_enter=300ms -P 127.0.0.1:9 -- "$PROGRAMS/own_network" \
		curl -s --noproxy '*' -w '%{time_total}' http://127.0.0.1:9/
	awk -v seconds="$output" 'BEGIN { exit !(seconds >= 0.3) }'
}
