# Slow output under --lossless. The checks that stop the tracer make hooks wait, and run in guests.
load helpers

# Of a page each: three times what the queue keeps in memory.
CALLS=24000

# has_in_file PID MIB
has_in_file() {
	(($(stat -L -c %s "$(find "/proc/$1/fd" -lname "$PWD/spill/*")") > $2 << 20))
}

@test "under strace's options, what the reader has not taken waits in a file, and the program runs on" {
	mkdir spill && mkfifo pipe
	head -c $((4096 * CALLS)) /dev/zero | tr '\0' x >pages
	start sh -c 'exec 4<pipe && read -r _ && grep -Fc "4096) = 4096" <&4 >shown'
	reader=$!
	TMPDIR=$PWD/spill start "$AUGTRACE" --strace -f -o pipe -s 4096 -e write \
		sh -c 'dd if=pages of=/dev/null bs=4096 status=none; rm pages'
	tracer=$!
	eventually test ! -e pages
	eventually has_in_file $tracer 60
	same "$(ls -A spill)" ''
	(($(status_of $tracer RssAnon) < 80 << 10))
	release
	ends_with 0 $tracer
	ends_with 0 $reader
	same "$(<shown)" $CALLS
}

@test "a call that is larger than the smallest ring is shown" {
	"$AUGTRACE" -o trace --lossless -m 1 -e write --string-limit 1000000 -- \
		"$PUPPET" say "$(seq -s , 20000)"
	has trace ',19999,20000", '
}
