# shellcheck shell=sh
# What the bash and zsh completions share. All that they know comes from the program itself, which
# is the first argument of each function. The caller sets _augtrace_first to the program's first
# argument, since after --strace the options are others.

# Prints SPELLING, ARGUMENT and HELP, between tabs, for each spelling of each option.
_augtrace_options() {
	case ${_augtrace_first-} in
	--strace) "$1" --strace --help ;;
	*) "$1" --help ;;
	esac 2>/dev/null | awk -v OFS='\t' '/^  +-/ {
		count = 0
		for (i = 1; $i ~ /^-/; i++)
			spelling[++count] = $i
		argument = $i ~ /^[A-Z][A-Z,.=|]*$/ && $0 ~ $(i - 1) " [A-Z]" ? $(i++) : ""
		for (help = $(i++); i <= NF; i++)
			help = help " " $i
		for (i = 1; i <= count; i++) {
			sub(/(,|\[=.*)$/, "", spelling[i])
			print spelling[i], argument, help
		}
	}'
}

_augtrace_subcommands() {
	"$1" --help 2>/dev/null | sed -n 's/^\(Usage:\)\{0,1\} *augtrace \([a-z][a-z]*\) .*/\2/p'
}

# _augtrace_context PROGRAM WORD...: says what follows these words. That is "option" (or the start
# of a command), "value OPTION", "list", "nothing", or "command N" if it starts at the Nth word.
_augtrace_context() {
	_augtrace_options "$1" | awk -F '\t' '
		BEGIN { count = ARGC - 2; ARGC = 1 }
		$2 != "" { takes_value[$1] = 1 }
		function end(context) { print context; exit }
		# The option in this word whose value is the next word.
		function awaiting(word,    i) {
			if (word ~ /^--/)
				return word in takes_value ? word : ""
			for (i = 2; i <= length(word); i++)
				if (("-" substr(word, i, 1)) in takes_value)
					return i == length(word) ? "-" substr(word, i) : ""
			return ""
		}
		END {
			if (count && (ARGV[2] == "list" || ARGV[2] == "doctor"))
				end(count == 1 && ARGV[2] == "list" ? "list" : "nothing")
			for (n = 1 + (ARGV[2] == "record"); n <= count; n++) {
				word = ARGV[n + 1]
				if (word == "--" || word !~ /^-./)
					end("command " (n + (word == "--")))
				if (awaiting(word) != "" && ++n > count)
					end("value " awaiting(word))
			}
			end("option")
		}' "$@"
}

# The syscalls, classes and all else that -e takes by name.
_augtrace_events() {
	"$1" list 2>/dev/null | sed -n 's/^  \([%a-z_][^ (]*\).*/\1/p'
}

# _augtrace_values PROGRAM OPTION: prints the kind of value (files, users, events, list or word),
# and then the known values, one a line.
_augtrace_values() {
	set -- "$1" "$2" "$(_augtrace_options "$1" | awk -F '\t' -v option="$2" '$1 == option { print $2, $3 }')"
	case "$2 $3" in
	'-e '* | '--event '* | '--trace '*) echo events && _augtrace_events "$1" ;;
	*' FILE '* | *' PATH '*) echo files ;;
	*' USER '* | *' USER,'*) echo users ;;
	*' PID'*) echo list && printf '%s\n' /proc/[0-9]* | cut -d / -f 3 ;;
	*' TID'*) echo list && printf '%s\n' /proc/[0-9]*/task/[0-9]* | cut -d / -f 5 ;;
	*)
		case ${3%% *} in
		LIST | *,...) echo list ;;
		*) echo word ;;
		esac
		# A help text that is, or ends after a colon in, "one, two or three".
		printf '%s\n' "${3#* }" | sed 's/ ([^)]*)//g; s/.*: //' |
			grep -E '^[a-z0-9=_-]+(, [a-z0-9=_-]+)* or [a-z0-9=_-]+$' |
			sed 's/ or /, /' | tr -s ', ' '\n'
		;;
	esac
}
