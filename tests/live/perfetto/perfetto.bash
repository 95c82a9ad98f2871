load ../helpers
bats_require_minimum_version 1.5.0

READERS=$ROOT/tests/live/perfetto

# read_export FILE: decodes it with nothing of augtrace's, into `packets` and `rows`.
read_export() {
	gzip -dcf "$1" >plain
	protoc --decode_raw <plain >raw
	LC_ALL=C awk -f "$READERS/packets.awk" raw >packets
	jq -cnf "$READERS/timeline.jq" packets >rows
}

# export_trace OPTION... -- COMMAND...
export_trace() {
	"$AUGTRACE" --format perfetto -o export "$@"
	read_export export
}

# rows KIND FILTER: the jq filter's result for each row of that kind, or slice of that category.
rows() {
	jq -c "select(.row == \"$1\" or .category == \"$1\") | $2" rows | paste -sd ' '
}
