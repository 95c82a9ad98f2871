# What the tests of user stacks share.

CHAIN=$PROGRAMS/call_chain
# shellcheck disable=SC2034
USUAL="say middle inlined outer main"
SAID='.name == "write" and .args.fd.fd == -1'

# chains [CONDITION]: a line for each such call in `trace`, with the functions of call_chain.c and
# of the tests' libraries, and then "..." if the stack is cut.
chains() {
	jq -r "select(${1:-$SAID}).stack"' | [(.data? // .)[] |
		select(.file // "" | test("call_chain|library")).symbol] +
		[select(.cut?) | "..."] | join(" ")' trace
}

# symbols: the same with every frame, and "?" for one without a name.
symbols() {
	jq -r "select($SAID).stack"' | [(.data? // .)[] | .symbol // "?"] | join(" ")' trace
}

# stack_of OPTION... -- COMMAND...
stack_of() {
	"$AUGTRACE" --json -o trace -e write "$@"
}

# The 64-bit program, and its twin where there is one.
builds() {
	echo "$CHAIN"
	[[ ! -e $CHAIN-32 ]] || echo "$CHAIN-32"
}

needs_compiler() {
	command -v cc >/dev/null || skip "there is no C compiler"
}

# program NAME FUNCTION [FLAG...]: programs that differ in nothing but that function's name.
program() {
	needs_compiler
	cc -O0 -no-pie -w -x c -o "$1" "${@:3}" - <<-EOF
		void $2(void) { write(-1, "", 0); }
		int main(void) { $2(); return 0; }
	EOF
}

# unseen COMMAND: runs shell commands under a tracer that is stopped until they have all ended.
unseen() {
	start "$AUGTRACE" --json -o trace -e write -k -- sh -c "echo \$\$ >shell; read -r _; $1"
	local tracer=$! shell

	shell=$(id_in shell)
	kill -STOP "$tracer"
	release
	eventually has_ended "$shell"
	kill -CONT "$tracer"
	ends_with 0 "$tracer"
}

is_reading() {
	[[ $(readlink "/proc/$1/exe") == */call_chain* ]] && is_in_state "$1" S
}
