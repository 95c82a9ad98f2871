# What the live tests share. Each test runs in an empty folder of its own.

ROOT=$(realpath "${BASH_SOURCE[0]%/*}/../..")
BUILD=${AUGTRACE_BUILD:-$ROOT/build}
AUGTRACE=$BUILD/augtrace
PROGRAMS=$BUILD/tests/programs

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

# in_new_folder NAME COMMAND...
in_new_folder() {
	mkdir "$1" && (cd "$1" && "${@:2}")
}

check_build_of_program() {
	local program=$1
	shift

	in_new_folder "$program" "$AUGTRACE" -o "$PWD/$program.trace" "$@" -- "$PROGRAMS/$program" \
		>"$program.expected" || return
	LC_ALL=C awk -f "$ROOT/tests/live/expect.awk" "$program.expected" "$program.trace"
}

# check_program NAME [OPTION...]: traces a program written with programs/expect.h, and its 32-bit
# twin where there is one, and checks their lines. Leaves NAME.trace.
check_program() {
	check_build_of_program "$@" || return
	[[ ! -e $PROGRAMS/$1-32 ]] || check_build_of_program "$1-32" "${@:2}"
}

# trace_json NAME [OPTION...]: traces the same program into NAME.json, which must parse.
trace_json() {
	local program=$1
	shift

	in_new_folder "$program-json" "$AUGTRACE" --json -o "$PWD/$program.json" "$@" -- \
		"$PROGRAMS/$program" >/dev/null || return
	jq empty "$program.json"
}

# json_has FILE CONDITION: some object in the file meets the jq condition.
json_has() {
	jq -en "any(inputs; (try ($2) catch false) == true)" "$1" >/dev/null || {
		echo "nothing in $1 meets: $2"
		return 1
	}
}
