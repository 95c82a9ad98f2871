# What the live tests share. Each test runs in an empty folder of its own.

ROOT=$(realpath "${BASH_SOURCE[0]%/*}/../..")
BUILD=${AUGTRACE_BUILD:-$ROOT/build}
AUGTRACE=$BUILD/augtrace
PROGRAMS=$BUILD/tests/programs
PUPPET=$PROGRAMS/puppet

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

# eventually COMMAND...: waits until it succeeds, for three minutes at most.
eventually() {
	local deadline=$((SECONDS + ${PATIENCE-180}))

	until "$@" >/dev/null 2>&1; do
		((SECONDS < deadline)) || {
			echo "never came true: $*"
			return 1
		}
		sleep "${POLL_SECONDS-0.02}"
	done
}

# start COMMAND...: runs it in the background as $!, reading what `release` writes.
start() {
	[[ ${input-} ]] || { mkfifo input && exec {input}<>input; }
	"$@" <input {input}>&- 3>&- &
	started+=("$!")
}

# Lets one `wait` step of a puppet go on.
release() {
	echo >&"$input"
}

teardown() {
	local pid

	for pid in $(jobs -p); do
		[[ " ${started[*]-} " == *" $pid "* ]] || continue
		kill -KILL "$pid" || continue
		wait "$pid" || true
	done 2>/dev/null
}

# id_in FILE: the id that a puppet's `id FILE` step writes.
id_in() {
	eventually test -s "$1" && cat "$1"
}

# status_of TID FIELD: from /proc.
status_of() {
	awk -v field="$2:" '$1 == field { print $2 }' "/proc/$1/status"
}

is_in_state() {
	[[ $(status_of "$1" State) == "$2" ]]
}

has_ended() {
	[[ ! -e /proc/$1 ]] || is_in_state "$1" Z
}

# stop PID: returns once the process stands still.
stop() {
	kill -STOP "$1"
	eventually is_in_state "$1" T
}

# stall_tracer PID: keeps it stopped over a puppet's steps from `id first wait` to `id second`.
stall_tracer() {
	id_in first
	stop "$1"
	release
	id_in second
	kill -CONT "$1"
}

# ends_with STATUS PID: waits for a process that `start` started.
ends_with() {
	local status=0

	{ eventually has_ended "$2" || return; wait "$2" || status=$?; } 2>/dev/null
	same "$status" "$1"
}

traces_or_has_ended() {
	[[ -s trace ]] || has_ended "$1"
}

# attach OPTION...: starts a tracer as $!, writing JSON to `trace`, and waits until it traces.
attach() {
	start "$AUGTRACE" --json -o trace "$@"
	eventually traces_or_has_ended $!
	[[ -s trace ]]
}

# same GOT EXPECTED
same() {
	[[ $1 == "$2" ]] || {
		printf 'expected: %s\n     got: %s\n' "${2:0:2000}" "${1:0:2000}"
		return 1
	}
}

# has FILE TEXT
has() {
	grep -qF -- "$2" "$1" || {
		echo "$1 lacks: $2"
		tail -n 20 "$1" | cut -c 1-300
		return 1
	}
}

# lacks FILE TEXT
lacks() {
	[[ -f $1 ]] && ! grep -F -m 5 -- "$2" "$1"
}

# bare FILE: the text lines without their times and threads.
bare() {
	sed -E 's|^[^(]*\([^)]*\): [^/]*/[0-9]+ ||' "$1"
}

# said FILE: the words of a puppet's `say` steps, from a trace in either format.
said() {
	sed -En -e 's/.* write\(fd: -1, buf: "([^"]*)".*/\1/p' \
		-e 's/.*"write","args":\{"fd":\{"fd":-1\},"buf":\{"data":"([^"]*)".*/\1/p' "$1" | xargs
}

# bpf_ids PID prog|map: what one tracer has loaded.
bpf_ids() {
	cat /proc/"$1"/fdinfo/* | awk -v field="$2_id:" '$1 == field { print $2 }' | sort -u
}

has_unloaded() {
	[[ ! $(bpf_ids "$1" prog) ]]
}

# check_build_of_hooks raw_tp|classic|'' [OPTION...]
# The fallback to a slower build or kind changes no line, so only this would notice it.
check_build_of_hooks() {
	local build=plain kind=$1
	shift

	[[ ! -e /sys/kernel/btf/vmlinux ]] || build=portable
	! grep -qs bpf_rdonly_cast /sys/kernel/btf/vmlinux || build=direct
	"$AUGTRACE" -v -o trace "$@" -- true 2>said
	has said "augtrace: loaded the $build build of the hooks, as $kind"
}

needs_32_bit_programs() {
	[[ -e $PUPPET-32 ]] || skip "no 32-bit programs are built for this machine"
}
