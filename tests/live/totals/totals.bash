# What the tests of filters and totals share.

load ../helpers
bats_require_minimum_version 1.5.0

# shellcheck disable=SC2034 # the tests use it
LEDGER=$PROGRAMS/ledger

# traced OPTION... -- COMMAND...: writes JSON to `trace`.
traced() {
	"$AUGTRACE" --json -o trace "$@"
}

# shown FILTER: its results for the calls of `trace`, on one line.
shown() {
	jq -r "select(.type == \"syscall\") | $1" trace | paste -sd ' '
}

# rows REPORT FILTER: the same for a report's rows, or the summary's.
rows() {
	jq -cr "select((.report // .type) == \"$1\") | $2" trace | paste -sd ' '
}

# stall OPTION...: makes 100,000 calls while the tracer is stopped, on its smallest ring.
stall() {
	rm -f first second
	start "$AUGTRACE" -o trace -m 1 -e lseek "$@" -- "$PUPPET" id first wait count 100000 id second
	stall_tracer $!
	ends_with 0 $!
}
