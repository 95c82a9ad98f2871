load ../helpers
load stacks

@test "programs that ended before the tracer could look have their names" {
	unseen "for build in $(builds | xargs); do \$build plain; done"
	same "$(chains | uniq -c | xargs)" "$(builds | wc -l) $USUAL"
}

@test "libraries that take turns at one address have their own names" {
	needs_compiler
	for name in first second; do
		echo "void $name(void (*back)(void)) { back(); } void entry(void (*back)(void)) { $name(back); }" >library.c
		cc -g -O0 -shared -fPIC -o $name.so library.c
	done
	stack_of -k -- "$CHAIN" dlopen ./first.so ./second.so ./first.so
	same "$(chains | cut -d ' ' -f 2-4 | xargs)" \
		"first entry in_libraries second entry in_libraries first entry in_libraries"
}

# replaced HOW [FLAG...]: the first program's frame must have no name, and the second's its own.
replaced() {
	program program older "${@:2}"
	program next newer "${@:2}"
	unseen "./program; sleep 0.05; $1 next program; sleep 0.05; ./program"
	same "$(symbols | cut -d ' ' -f 2 | xargs)" "? newer"
	json_has trace '(.stack.data? // .stack)[1] | .symbol == null and (.object | endswith("/program"))'
	rm shell
}

@test "a program that was replaced never lends its names to the old one" {
	replaced mv
	replaced "cp -p"
}

@test "nor does one without a build id" {
	replaced mv -Wl,--build-id=none
	replaced "cp -p" -Wl,--build-id=none
}

@test "a program that was deleted before the attach has its names" {
	cp "$CHAIN" deleted
	start ./deleted block
	eventually test "/proc/$!/exe" -ef deleted
	rm deleted
	attach -k -e write -p $!
	release
	ends_with 0 $!
	same "$(chains)" "$USUAL"
}

@test "a program that only its container can see has its names" {
	mkdir inside
	# shellcheck disable=SC2016
	start "$AUGTRACE" --json -o trace -k -e read,write -- unshare -mpf sh -ec \
		'mount -t tmpfs none inside; cp "$1" inside/program; exec inside/program block' - "$CHAIN"
	eventually has trace /inside/program
	release
	ends_with 0 $!
	same "$(chains)" "$USUAL"
}

@test "a set-user-ID program is followed again, and has no names of the one before" {
	program before older
	install -m 4755 -o nobody "$CHAIN" privileged
	start "$AUGTRACE" --json -o trace -k -e read,write -- sh -c './before; exec ./privileged block'
	eventually has trace '"unfinished"'
	release
	ends_with 0 $!
	same "$(chains | tail -n 1)" "$USUAL"
}

@test "a stripped program has no names but those of its own debug file" {
	program stripped own -g
	program other wrong -g
	objcopy --only-keep-debug stripped stripped.debug
	objcopy --strip-all --add-gnu-debuglink=stripped.debug stripped
	stack_of -k -- ./stripped
	json_has trace '.stack[1] | .symbol == "own" and .line == 1'
	objcopy --only-keep-debug other stripped.debug
	stack_of -k -- ./stripped
	json_has trace '.stack | length > 3 and (.[1] | keys == ["address", "object", "object_offset"])'
	rm stripped.debug
	mkfifo stripped.debug
	stack_of -k -- ./stripped
	same "$(symbols | cut -d ' ' -f 2)" "?"
}

@test "no debuginfod server is asked" {
	program stripped own -s
	DEBUGINFOD_URLS=file://$PWD/server DEBUGINFOD_CACHE_PATH=$PWD/cache LD_DEBUG=files \
		stack_of -k -- ./stripped 2>loaded
	json_has trace '.stack[1].object | endswith("/stripped")'
	lacks loaded debuginfod
	[[ ! -e cache ]]
}

@test "when reports of mappings are lost, names are missing until /proc is read again" {
	start "$CHAIN" flood >output
	target=$!
	eventually test "/proc/$target/exe" -ef "$CHAIN"
	attach -k -e read,write -p $target 2>errors
	kill -STOP $!
	release
	eventually has output flooded
	kill -CONT $!
	eventually has trace '"flooded'
	release
	ends_with 0 $!
	has errors "code was mapped too fast to follow"
	same "$(symbols | head -n 1)" "?"
	same "$(chains | tail -n 1)" "say middle inlined outer flood main"
}

open_copies() {
	find "/proc/$1/fd" -lname '*/copy-*' | wc -l
}

@test "the files of processes that have ended are let go" {
	# shellcheck disable=SC2016
	start "$AUGTRACE" --json -o trace -k -e getsid -- sh -c \
		'for i in 1 2 3; do cp "$1" copy-$i; ./copy-$i block; done; touch ran; read -r _' - "$CHAIN"
	has_open() { (($(open_copies "$1") == $2)); }
	eventually has_open $! 1
	release
	release
	release
	eventually test -e ran
	eventually has_open $! 0
	release
	ends_with 0 $!
}

@test "a program that is rewritten with the same build id has its new names" {
	program program older -Wl,--build-id=0x0123456789abcdef
	program next newer -Wl,--build-id=0x0123456789abcdef
	start "$AUGTRACE" --json -o trace -k -e write -- sh -c './program; read -r _; cp next program; ./program'
	eventually has trace older
	release
	ends_with 0 $!
	same "$(symbols | cut -d ' ' -f 2 | xargs)" "older newer"
}

@test "a program in an overlay has its names, and /proc need not be mounted" {
	mkdir lower upper merged
	cp "$CHAIN" lower/program
	# shellcheck disable=SC2016
	unshare -m sh -ec 'mount -t tmpfs none upper; mkdir upper/files upper/work
		mount -t overlay -o lowerdir=lower,upperdir=upper/files,workdir=upper/work none merged || exit 77
		mount -t tmpfs none /proc
		"$@"' - "$AUGTRACE" --json -o trace -k -e write -- merged/program plain || status=$?
	((${status-0} != 77)) || skip "this kernel has no overlayfs"
	same "${status-0} $(chains)" "0 $USUAL"
}

@test "names outlast the looks at /proc that drop what is no longer mapped" {
	needs_compiler
	cc -O0 -w -o churning -x c - <<-EOF
		#include <sys/mman.h>
		void later(void) { write(-1, "", 0); }
		int main(void) {
			for (long i = 0; i < 9000; i++) {
				munmap(mmap((char *)0x10000000 + i * 65536, 1, PROT_EXEC, MAP_PRIVATE | MAP_ANON, -1, 0), 1);
				if (i % 500 == 0)
					usleep(10000);
			}
			later();
		}
	EOF
	stack_of -k -- ./churning
	same "$(symbols | cut -d ' ' -f 2-3)" "later main"
}
