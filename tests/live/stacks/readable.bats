#!/usr/bin/env bats
# Stacks that people can read: C++, Rust and compiled code, and under a crash or a busy loop.

load ../helpers
load stacks

@test "C++ and Rust names are demangled, and JSON keeps the symbol too" {
	local symbol name

	while read -r symbol name; do
		program named "$symbol"
		stack_of -k -- ./named
		json_has trace "any(.stack[]; .symbol == \"$symbol\" and .demangled == \"$name\")"
		for format in text strace folded; do
			"$AUGTRACE" -k -e write --format $format -o shown -- ./named
			has shown "$name"
		done
	done <<-END
		_ZN4shop4Cart3addEi shop::Cart::add(int)
		_ZN4shop4cart3add17h0123456789abcdefE shop::cart::add
		_RNvNtCs1234_4shop4cart6remove shop::cart::remove
	END
	program named _Znot_mangled
	stack_of -k -- ./named
	json_has trace 'any(.stack[]; .symbol == "_Znot_mangled" and (has("demangled") | not))'
}

@test "a symbol that stands for a huge name is cut" {
	local symbol=_Z1f1a1bIS_S_E index

	for index in {1..9} {A..Z}; do
		symbol+="S0_IS${index}_S${index}_E"
	done
	program named "$symbol"
	stack_of -k -- ./named
	json_has trace 'any(.stack[]; .demangled // "" | length == 2051 and endswith("..."))'
}

@test "compiled code is named by the last line of its perf map, also in a container" {
	start "$AUGTRACE" --json -o trace -e write -k -- unshare -mpf "$PROGRAMS/compiler"
	eventually json_has trace "$SAID"
	release
	ends_with 0 $!
	[[ $(symbols) == *"write JS:*new @x.js:1 "*main* ]]
}

@test "a perf map of another user is not believed" {
	start "$AUGTRACE" --json -o trace -e write -k -- unshare -mpf "$PROGRAMS/compiler" foreign
	eventually json_has trace "$SAID"
	release
	ends_with 0 $!
	[[ $(symbols) == *"write ? "*main* ]]
}

@test "a crash has the stack of the faulting instruction, and a harmless signal has none" {
	needs_compiler
	cat >crash.c <<-END
		#include <signal.h>
		void handle(int number) {}
		void poke(int *place) {
			*place = 1;
		}
		int main(void) { signal(SIGUSR1, handle); raise(SIGUSR1); poke(0); }
	END
	cc -g -O0 -o crash crash.c
	ulimit -c 0
	"$AUGTRACE" record -k -e write -o recording -- ./crash 2>said || true
	"$AUGTRACE" -i recording --json >trace
	json_has trace '.name == "SIGSEGV" and (.stack | .[0].symbol == "poke" and .[0].line == 4 and .[1].symbol == "main")'
	json_has trace '.name == "SIGUSR1" and (has("stack") | not)'
	for format in text strace; do
		"$AUGTRACE" -i recording --format $format | grep -A 1 -e '--- SIGSEGV' >shown
		has shown poke+0x
	done
}

@test "--snapshot has the stack of a thread that spins, and does not stop it" {
	needs_compiler
	cc -O0 -w -x c -o spin - <<<'void spin(void) { write(1, "\n", 1); for (;;); } int main(void) { spin(); }'
	start ./spin >ready
	eventually test -s ready
	before=$(status_of $! voluntary_ctxt_switches)
	"$AUGTRACE" --snapshot -k --json -o trace -p $!
	json_has trace '.state == "running" and (.stack | map(.symbol) | .[:2] == ["spin", "main"])'
	same "$(status_of $! voluntary_ctxt_switches)" "$before"
}
