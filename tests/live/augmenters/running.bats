load ../helpers
load augmenters

EXAMPLES=augmented_syscalls.c,etcsnoop.c,widget_ioctl.c,short_reads.c

teardown() {
	[[ -z ${reader-} ]] || kill "$reader" 2>/dev/null || true
}

@test "every kind of attachment, for 64-bit and 32-bit callers" {
	check_program augment_shapes -e "$BATS_TEST_DIRNAME/shapes.bpf.c,close"
}

@test "attachments in JSON" {
	trace_json augment_shapes -e "$BATS_TEST_DIRNAME/shapes.bpf.c"
	json_has augment_shapes.json '.args.cmd == "SHAPE_PLAIN" and .args.arg.low == -3 and
		.args.arg.corners[1] == {"x": 3, "y": 4} and .args.arg.name == "a\u001b"'
	json_has augment_shapes.json '.args.arg == {"address": "0x8", "unreadable": true}'
	json_has augment_shapes.json '.args.arg.next.point == {"address": "0x8", "unreadable": true}'
	json_has augment_shapes.json '.args.twice == -2 and .args.note == "a literal"'
}

@test "the examples combine, and decide again after a fault at entry" {
	check_program augment_examples -e "$EXAMPLES,close"
}

@test "augmenters run as classic programs too" {
	AUGTRACE_NO_SHORTCUTS=1 check_program augment_examples -e "$EXAMPLES,close"
}

@test "augmenters run under the per-syscall hook" {
	check_build_of_program augment_examples --hook syscalls -e "$EXAMPLES,close"
	check_build_of_program augment_shapes --hook syscalls -e "$BATS_TEST_DIRNAME/shapes.bpf.c,close"
}

@test "an augmenter selects its own calls, and an exclusion still wins" {
	"$AUGTRACE" --json -o trace -e 'augmented_syscalls.c,short_reads.c,!read' -- \
		"$PROGRAMS/augment_examples" >/dev/null
	[[ $(jq -r 'select(.args).name' trace | sort -u | xargs) == 'connect openat' ]]
}

@test "an object needs no compiler, and a name is first sought in the working directory" {
	write_augmenter mine 'AUGMENT_ENTER(exit_group, int code) { AUGMENT_VALUE(next, code + 1); return 0; }'
	build_object mine
	CLANG=/nonexistent "$AUGTRACE" -o trace -e mine.o true
	grep -F 'next: 1)' trace
	mv mine.c etcsnoop.c
	"$AUGTRACE" -o trace -e etcsnoop.c true
	grep -F 'next: 1)' trace
}

@test "sixteen augmenters all run, at entry and again at exit" {
	write_augmenter one 'AUGMENT_ENTER(openat, int dfd, char *path) { AUGMENT_STRING(EARLY, path); return 0; }
		AUGMENT_EXIT(openat) { AUGMENT_VALUE(LATE, call->ret); return 0; }'
	for i in {1..16}; do
		build_object one -DEARLY="path$i" -DLATE="result$i" -o "$i.o"
	done
	"$AUGTRACE" --json -o trace -e "$(echo {1..16}.o | tr ' ' ,)" "$PROGRAMS/augment_examples" >/dev/null
	json_has trace '([.args[] | select(. == "/etc/cold")] | length) == 17 and
		([.args[] | select(. == -2)] | length) == 16'
	cp 1.o 17.o
	refused "$(echo {1..17}.o | tr ' ' ,)" 'the limit is 16'
}

@test "a call that was blocked before the attach is augmented when it ends" {
	write_augmenter late 'AUGMENT_ENTER(read) { AUGMENT_VALUE(late, call->is_late); return 0; }
		AUGMENT_EXIT(read) { AUGMENT_VALUE(got, call->ret); return 0; }'
	mkfifo input
	exec {input}<>input
	head -c 2 <input >/dev/null 3>&- &
	reader=$!
	wait_until grep -q 'pipe' "/proc/$reader/wchan"
	"$AUGTRACE" -o trace -e late.c -p "$reader" 3>&- &
	wait_until grep -qs 'read(' trace
	printf ab >&"$input"
	wait $!
	grep -F 'buf: "ab", count: 2, late: 1, got: 2) = 2' trace
}

@test "what a call wrote is not shown as its input" {
	write_augmenter input 'AUGMENT_ENTER(read, int fd, char *buf) {
		char unused;
		AUGMENT_READ(&unused, 8);
		AUGMENT_BYTES(before, buf, 2);
		return 0; }'
	printf ab | "$AUGTRACE" -o trace -e input.c head -c 2
	grep -E 'buf: "ab", count: 2, before: 0x[0-9a-f]+\) = 2' trace
}

@test "the header goes with libbpf's and the system's" {
	cat >both.c <<-'END'
		#include <linux/bpf.h>
		#include <bpf/bpf_helpers.h>
		#include <augtrace/augmenter.h>
		#include <stdint.h>
		#include <sys/ioctl.h>
		#include <sys/resource.h>
		#include <sys/socket.h>
		AUGMENT_ENTER(exit_group)
		{
			AUGMENT_VALUE(uid, (uint32_t)bpf_get_current_uid_gid());
			return AUGMENT_KEEP;
		}
	END
	run "$AUGTRACE" -o trace -e both.c true
	[[ $status == 0 && -z $output ]]
	grep -F "uid: $(id -u))" trace
}

# shellcheck disable=SC2016 # the name must stay unexpanded
@test "clang is found by a versioned name, and gets any file name as it is" {
	mkdir tools
	ln -s "$(command -v "${CLANG:-clang}")" tools/clang-19
	write_augmenter plain 'AUGMENT_ENTER(exit_group) { AUGMENT_VALUE(seen, 1); return 0; }'
	mv plain.c './-$(touch ran); "x.c'
	CLANG='' PATH=$PWD/tools "$AUGTRACE" -o trace -e '-$(touch ran); "x.c' /bin/true
	grep -F 'seen: 1)' trace
	[[ ! -e ran ]]
}

@test "the examples are listed and found, in the checkout and once installed" {
	"$AUGTRACE" list | grep -Fx '  etcsnoop.c            Only the opens of absolute paths under /etc/'
	same "$("$AUGTRACE" list etcsnoop | awk '{ print $1 }' | xargs)" "Augmenters: etcsnoop.c"
	same "$("$AUGTRACE" list '*ioctl*' | grep -o '^ *[a-zA-Z_.]*' | xargs)" \
		"Syscalls ioctl Augmenters widget_ioctl.c"
	make -s -C "$ROOT" install-augmenters PREFIX="$PWD/prefix"
	install -D "$AUGTRACE" prefix/bin/augtrace
	[[ $(prefix/bin/augtrace list | grep -c '^  [a-z_]*\.c ') == 4 ]]
	prefix/bin/augtrace -o trace -e widget_ioctl.c "$PROGRAMS/augment_examples" >/dev/null
	grep -F 'name: "porch"' trace
}

@test "flags, hex and libbpf's helpers, in a file as Windows saves it" {
	write_augmenter plain '#include <bpf/bpf_helpers.h>
	struct { __uint(type, BPF_MAP_TYPE_ARRAY); __uint(max_entries, 1); __type(key, __u32); __type(value, __u64); } map SEC(".maps");
	enum pair { IN = 1, OUT = 2 };
	enum rights { NONE, R = 1, W = 2, X = 4, RW = 3, WX = 6, ALL = 7, TOP = 1u << 31 };
	enum mode { OFF, SLOW, FAST };
	enum count { ONE = 1, TWO, THREE, FOUR };
	typedef enum { NO_FLAG, A, B } own_flags;
	struct registers { augtrace_hex8 bytes[2]; augtrace_hex32 low : 4, word; };
	AUGMENT_ENTER(exit_group)
	{
		AUGMENT_VALUE(pair, (enum pair)3);
		AUGMENT_VALUE(rights, (enum rights)0x80000045);
		AUGMENT_VALUE(all, (enum rights)7);
		AUGMENT_VALUE(mode, (enum mode)3);
		AUGMENT_VALUE(count, (enum count)5);
		AUGMENT_VALUE(own, (own_flags)3);
		AUGMENT_HEX(hex, (short)-2);
		AUGMENT_VALUE(registers, ((struct registers){ { 16, 17 }, 10, 255 }));
		AUGMENT_VALUE(found, bpf_map_lookup_elem(&map, &(__u32){ 0 }) != 0);
		return AUGMENT_KEEP;
	}'
	{ printf '\xef\xbb\xbf' && sed 's/$/\r/' plain.c; } >MINE.C
	"$AUGTRACE" -o trace -e MINE.C true
	has trace 'pair: IN|OUT, rights: R|X|TOP|0x40, all: ALL, mode: 0x3, count: 0x5, own: A|B, hex: 0xfffe,'
	has trace 'registers: { bytes: [0x10, 0x11], low: 0xa, word: 0xff }, found: 1)'
}
