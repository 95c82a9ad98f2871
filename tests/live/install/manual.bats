#!/usr/bin/env bats
# The manual page against the parser's own table, which --help prints.

load ../helpers

MANUAL=$ROOT/man/augtrace.1

spellings() {
	grep -oE -- ' --?[a-zA-Z][a-z-]*' | LC_ALL=C sort -u | xargs
}

@test "the manual describes exactly the options in the help" {
	documented=$(sed -n '/^\.SH OPTIONS/,/^\.SH OUTPUT/p' "$MANUAL" | grep -A 1 '^\.TP' |
		sed 's/\\-/-/g' | spellings)
	[[ $documented == *--max-events* ]]
	same "$documented" "$("$BUILD/augtrace" --help | cut -c 1-26 | grep '^  ' | spellings)"
}

@test "the manual pages format without warnings" {
	for page in "$ROOT"/man/*; do
		same "$(groff -man -t -ww -z "$page" 2>&1)" ''
	done
}
