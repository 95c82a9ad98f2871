# --diff on recordings of real programs: identical runs, and runs with a planted fault.

load helpers
bats_require_minimum_version 1.5.0

rec() {
	"$AUGTRACE" record --env -o "$BATS_TEST_TMPDIR/$1" -- "${@:2}" >/dev/null 2>&1 || true
}

# alike COMMAND...: two runs, each in a fresh copy of the folder `seed`, have no difference.
alike() {
	local side

	mkdir -p seed
	for side in a b; do
		rm -rf run && cp -a seed run
		(cd run && rec "$side" "$@")
	done
	# A busy machine can make any call slow.
	same "$("$AUGTRACE" --diff a b --json | jq -c 'select(.type == "difference" and
		(.kind | IN("slower", "contents", "sought") | not))')" ''
	(($("$AUGTRACE" -i a | wc -l) > 100))
}

# first_screen_has PATTERN...
first_screen_has() {
	local pattern

	run -1 "$AUGTRACE" --diff a b
	head -n 24 <<<"$output" >screen
	for pattern; do
		grep -qE -- "$pattern" screen || { echo "no $pattern" && return 1; }
	done
}

# Sets `port`, on which a server of ours answers.
serve() {
	start /usr/bin/python3 -u -m http.server --bind 127.0.0.1 0 >server 2>&1
	server=$!
	eventually grep -q 'port [0-9]' server
	port=$(sed -En '1s/.*port ([0-9]+).*/\1/p' server)
}

# shellcheck disable=SC2016 # for the traced shell
@test "identical runs of a shell differ in nothing: ids, temporary names, pipes and polling" {
	alike sh -c 'd=$(mktemp -d); f=$(mktemp "$d/XXXXXX"); date +%s%N >"$f"; echo $$ >"pid.$$"
		cat "/proc/$$/stat" "$f" | sort | head -n 1; mv "$f" "at.$(date +%s%N)"; rm -r "$d"'
	alike bash -c '(sleep 0.03; touch done) & until sleep 0.01; test -e done; do :; done
		diff <(head -c 99 /dev/urandom | wc -c) <(echo 99); wait'
}

@test "identical runs of make -j2, python, git and curl differ in nothing" {
	mkdir seed
	for name in a b c; do echo "int $name;" >seed/$name.c; done
	printf 'all.so: a.o b.o c.o\n\tcc -shared -o $@ $^\n' >seed/Makefile
	alike env -u MAKEFLAGS make -j2
	alike /usr/bin/python3 -B -c 'import concurrent.futures as f, os, socket, subprocess, tempfile
def work(n):
    with tempfile.NamedTemporaryFile(dir=d) as t: t.write(os.urandom(9))
with tempfile.TemporaryDirectory() as d, f.ThreadPoolExecutor(4) as p: list(p.map(work, range(20)))
s = socket.create_server(("127.0.0.1", 0)); socket.create_connection(s.getsockname()); s.accept()
subprocess.run(["ls"])'
	# shellcheck disable=SC2016 # for the traced shell
	alike sh -c 'git init -q . && date +%N >n && git add . && git -c user.name=n -c user.email=n@n commit -m "$$" && git log'
	serve
	alike curl -s --noproxy '*' "http://127.0.0.1:$port/server"
}

@test "runs in two folders are alike, and the exit status says so" {
	mkdir one other
	for folder in one other; do
		echo text >$folder/file
		(cd $folder && rec ${folder::2} cat file)
	done
	run -0 "$AUGTRACE" --diff on ot -e '!execve'
	same "$output" $'\nNo differences'
}

@test "a missing file, a mode and a full disk lead, with their context" {
	echo text >app.conf
	rec a cat app.conf
	chmod 0 app.conf
	rec b setpriv --bounding-set -all cat app.conf
	first_screen_has 'outcome +success +EACCES +openat /.*/app.conf RDONLY'
	rm app.conf
	rec b cat app.conf
	first_screen_has '^A > .*"app.conf".* = [0-9]+<' '^B > .*"app.conf".* = -1 ENOENT' '^B  .*write\(fd: 2' \
		'file +found +not found +/.*/app.conf' 'exit +exited with 0 +exited with 1 +cat app.conf'
	"$AUGTRACE" --json --diff a b >json || true
	json_has json '.type == "diff" and .differences >= 3 and .a.file == "a"'
	json_has json '.type == "syscall" and .run == "B" and .differs and .errno == "ENOENT"'
	json_has json '.kind == "exit" and .subject == "cat app.conf" and .b == "exited with 1"'
	run -1 "$AUGTRACE" --diff a b -P /nowhere
	[[ $output != *ENOENT* ]]

	"$AUGTRACE" record -o a echo text >file
	"$AUGTRACE" record -o b echo text >/dev/full 2>&1 || true
	first_screen_has 'outcome +success +ENOSPC +write stdout' 'record with --env'
}

@test "a variable, an argument, a program and a library are named" {
	MODE=fast rec a sh -c 'cat /dev/null; true'
	MODE=safe rec b sh -c 'cat /dev/null; true'
	first_screen_has 'Differences: 1$' 'variable +fast +safe +MODE$'
	MODE=fast rec b sh -c 'cat -n /dev/null; true'
	first_screen_has 'arguments +cat /dev/null +cat -n /dev/null'
	mkdir bin && cp /bin/true bin/cat
	MODE=fast PATH=$PWD/bin:$PATH rec b sh -c 'cat /dev/null; true'
	first_screen_has 'program +/usr/bin/cat +/.*/bin/cat +cat /dev/null'
	MODE=fast LD_PRELOAD=libz.so.1 rec b sh -c 'cat /dev/null; true'
	first_screen_has 'library +- +loaded +/.*/libz.so'
}

@test "a refused port, a held lock, a crash and a slow call are named" {
	serve
	rec a curl -s --noproxy '*' "http://127.0.0.1:$port/"
	kill "$server" && ends_with 143 "$server"
	rec b curl -s --noproxy '*' "http://127.0.0.1:$port/"
	first_screen_has "outcome +success +ECONNREFUSED .*127.0.0.1:$port"

	rec a flock -n lock true
	{ flock 7 && rec b flock -n lock true; } 7<./lock
	first_screen_has '^B > .*flock\(.* = -1 EAGAIN' 'program +run +- +true'

	echo : >script && rec a sh script
	echo 'kill -SEGV $$' >script && rec b sh script
	first_screen_has 'exit +exited with 0 +killed by SIGSEGV' 'contents +2 bytes +14 bytes +/.*/script'

	rec a sleep 0.001
	rec b sleep 0.6
	slept=$("$AUGTRACE" -i b --json | jq -r 'select(.type == "syscall" and .name == "clock_nanosleep").dur')
	((slept >= 600000000))
	first_screen_has "slower +[0-9.]+ms +$(awk -v ns="$slept" \
		'BEGIN { if (ns < 999.5e6) printf "%.0fms", ns / 1e6; else printf "%.2fs", ns / 1e9 }') +clock_nanosleep"
}

@test "gaps are told, and bad input is refused in one line" {
	rec a true
	"$AUGTRACE" record -i a -o b -e openat
	first_screen_has 'Incomplete: B was recorded with options that left calls out'
	head -c -20 a >b
	run "$AUGTRACE" --diff b a
	[[ $output == *'Incomplete: A has gaps'* ]]
	mkfifo fifo
	for arguments in a 'a a a' 'a missing' 'a fifo' "a $BATS_TEST_FILENAME" 'a a -Z' 'a a -o a' 'a a --format perfetto'; do
		# shellcheck disable=SC2086 # several words
		run -125 "$AUGTRACE" --diff $arguments
		same "${#lines[@]}" 1
	done
}
