load ../helpers
load ../unprivileged
load stacks

@test "the least capabilities give names" {
	install -m 755 "$CHAIN" call_chain
	as_nobody "$LEAST" ./augtrace --json -o trace -k -e write -- ./call_chain plain 2>errors
	same "$(chains)" "$USUAL"
	lacks errors augtrace:
}

@test "file capabilities do not read a program that the user cannot" {
	install -m 755 "$CHAIN" call_chain
	install -m 711 "$CHAIN" secret
	grant "$LEAST,sys_ptrace"
	as_nobody "" ./augtrace --json -o trace -k -e write -- ./call_chain plain
	same "$(chains)" "$USUAL"
	as_nobody "" ./augtrace --json -o trace -k -e write -- ./secret plain
	json_has trace "$SAID and .stack"
	lacks trace '"symbol":"say"'
}
