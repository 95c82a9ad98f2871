#!/usr/bin/env bats
# The completions learn from --help and list. These tests hold what they learn against the parser.

load ../helpers

# The build's folder may hold other commands that begin alike, such as augtrace-arm64.
setup_file() {
	ln -s "$AUGTRACE" "$BATS_FILE_TMPDIR/augtrace"
	export PATH=$BATS_FILE_TMPDIR:$PATH
}

# offers LINE: what bash offers at the end of the line.
offers() (
	# shellcheck source=/dev/null
	source "$BUILD/completions/augtrace.bash"
	COMP_LINE=$1 COMP_POINT=${#1} _augtrace || true
	printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort -u | paste -sd ' '
)

# The first thing that the parser refuses. Some options would trace the whole system by themselves,
# so two unknown ones follow: an option may take the first for its value, but never the second.
complaint() {
	augtrace "$@" --first-unknown --second-unknown 2>&1 >/dev/null </dev/null || true
}
STOPPED_AT_FIRST="unknown option '--first-unknown'"

# options CONDITION: the spellings whose argument, $2, meets the awk condition.
options() {
	# shellcheck source=packaging/completions/common.sh
	source "$ROOT/packaging/completions/common.sh"
	_augtrace_options augtrace | awk -F '\t' "$1 { print \$1 }"
}

@test "every option in the help is offered, and the parser knows it" {
	same "$(offers 'augtrace -')" "$(augtrace --help | cut -c 1-26 | grep '^  ' |
		grep -oE -- ' --?[a-zA-Z][a-z-]*' | LC_ALL=C sort -u | xargs)"
	for option in $(offers 'augtrace -'); do
		[[ $(complaint "$option") != *"unknown option '$option'"* ]]
	done
}

@test "the completions and the parser agree on which options take a value" {
	# shellcheck disable=SC2016 # awk's fields
	valued=$(options '$2') plain=$(options '!$2') help=$(augtrace --help)
	[[ $valued == *--output* && $plain == *--json* ]]
	for option in $valued; do
		[[ $(complaint "$option") != *"$STOPPED_AT_FIRST"* ]]
	done
	for option in $plain; do
		[[ $option == -@(h|-help|V|-version) || $(complaint "$option") == *"$STOPPED_AT_FIRST"* ]]
		if [[ $help == *" ${option}[="* ]]; then
			[[ $(complaint "$option=1") != *"takes no value"* ]]
		else
			[[ $option != --* || $(complaint "$option=1") == *"takes no value"* ]]
		fi
	done
}

@test "an option's keywords are those that the parser names" {
	checked=0
	# shellcheck disable=SC2016 # awk's fields
	for option in $(options '$2'); do
		[[ $(complaint "$option" '~') =~ cannot\ be\ \'~\'\;\ give\ ([a-z, ]+\ or\ [a-z]+)$ ]] || continue
		keywords=${BASH_REMATCH[1]/ or /, }
		same "$(offers "augtrace $option ")" "$(tr -s ', ' '\n' <<<"$keywords" | sort | xargs)"
		checked=$((checked + 1))
	done
	((checked >= 3))
}

@test "every syscall and class that is offered can be selected" {
	events=$(offers 'augtrace -e ')
	[[ " $events " == *" %file "*" openat "* ]]
	[[ $(complaint -e "${events// /,}") == *"$STOPPED_AT_FIRST"* ]]
}

@test "bash completes values in lists, after = and after a cluster of letters" {
	same "$(offers 'augtrace -e read,!open_by')" 'read,!open_by_handle_at'
	same "$(offers 'augtrace -fe %sig')" %signal
	same "$(offers 'augtrace --event=close,open_by')" close,open_by_handle_at
	same "$(offers 'augtrace -e trace=open_by')" open_by_handle_at
	same "$(offers 'augtrace --color=al')" always
	same "$(offers 'augtrace --run-as nobod')" nobody
	[[ " $(offers "augtrace -p 1,$$") " == *" 1,$$ "* ]]
	touch mine.c mine.txt
	same "$(offers 'augtrace -e min')" 'mincore mine.c'
	same "$(offers 'augtrace -o min')" 'mine.c mine.txt'
}

@test "bash completes subcommands, then the command, and leaves its options alone" {
	[[ " $(offers 'augtrace docto') " == *" doctor "* ]]
	same "$(offers 'augtrace list open_by')" open_by_handle_at
	same "$(offers 'augtrace -o trace augtra')" augtrace
	same "$(offers 'augtrace -- augtra')" augtrace
	same "$(offers 'augtrace true --js')" ''
	same "$(offers 'augtrace doctor -')" ''
}

@test "after --strace, bash completes strace's options" {
	same "$(offers 'augtrace --strace --decode')" '--decode-fds --decode-pids'
	same "$(offers 'augtrace --strace -fX ')" 'abbrev raw verbose'
	same "$(offers 'augtrace --strace -e trace=open_by')" open_by_handle_at
	same "$(offers 'augtrace --strace -s 80 -t augtra')" augtrace
}

@test "zsh completes the same" {
	mkdir functions
	cp "$BUILD/completions/augtrace.zsh" functions/_augtrace
	touch unique.txt
	lines=('--no-inh:erit' '--color al:ways' '--format=js:on' '-fe read,open_by:_handle_at' '-e %sig:nal'
		'--run-as nobod:y' '-o uniq:ue.txt' 'docto:r' 'list open_by:_handle_at'
		'-T augtra:ce' '-o trace cat uniq:ue.txt' '-T augtrace --js:on' '--strace --follow:-forks')
	lines=("${lines[@]/#/augtrace }")
	typed=$(timeout 180 zsh -f "$BATS_TEST_DIRNAME/type.zsh" "$PWD/functions" "${lines[@]%:*}")
	same "$(awk '{ $1 = $1 } 1' <<<"$typed")" "$(printf '%s\n' "${lines[@]/:/}")"
}
