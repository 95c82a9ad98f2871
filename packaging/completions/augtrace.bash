
# _augtrace_offer KEPT TYPED: adds the lines of its input that continue TYPED, after KEPT.
_augtrace_offer() {
	local line

	while IFS= read -r line; do
		[[ $line != "$2"* ]] || COMPREPLY+=("$1$line")
	done
}

# _augtrace_offer_value PROGRAM OPTION KEPT TYPED
_augtrace_offer_value() {
	local kept=$3 typed=$4 values kind

	values=$(_augtrace_values "$1" "$2")
	kind=${values%%$'\n'*}
	if [[ $kind == events || $kind == list ]] && [[ $typed =~ ^(.*[,!=])(.*)$ ]]; then
		kept+=${BASH_REMATCH[1]} typed=${BASH_REMATCH[2]}
	fi
	_augtrace_offer "$kept" "$typed" < <(
		tail -n +2 <<<"$values"
		case $kind in
		files) compgen -f -- "$typed" ;;
		users) compgen -u ;;
		events) compgen -f -X '!*.[co]' -- "$typed" ;;
		esac
	)
	if [[ $kind == files ]]; then
		compopt -o filenames 2>/dev/null
	elif [[ $kind == events && $typed == *[./]* ]]; then
		compopt -o plusdirs 2>/dev/null
	fi
}

# _augtrace_offer_command START WORD...: the command's name is the word of that index.
_augtrace_offer_command() {
	local start=$1 index
	shift

	if ((start == $# - 1)); then
		_augtrace_offer '' "${!#}" < <(compgen -c -- "${!#}")
		compopt -o filenames 2>/dev/null
	elif declare -F _command_offset >/dev/null; then
		for ((index = start; index < COMP_CWORD; index++)); do
			[[ ${COMP_WORDS[index]} != "${*:start+1:1}" ]] || break
		done
		_command_offset "$index"
	else
		compopt -o default 2>/dev/null
	fi
}

_augtrace() {
	local line=${COMP_LINE:0:COMP_POINT} words current program context detail

	# COMP_WORDS is also split at = and :, which belong to our values.
	# shellcheck disable=SC2162 # a backslash joins words
	read -a words <<<"$line"
	[[ $line != *[^\\][[:space:]] ]] || words+=('')
	current=${words[-1]} program=${words[0]/#\~\//$HOME/}
	local _augtrace_first=${words[2]+${words[1]}}
	read -r context detail < <(_augtrace_context "$program" "${words[@]:1:${#words[@]}-2}")

	COMPREPLY=()
	case $context,$current in
	value,*) _augtrace_offer_value "$program" "$detail" '' "${current#[\'\"]}" ;;
	option,--*=*) _augtrace_offer_value "$program" "${current%%=*}" "${current%%=*}=" "${current#*=}" ;;
	option,-*) _augtrace_offer '' "$current" < <(_augtrace_options "$program" | cut -f 1) ;;
	list,*) _augtrace_offer '' "$current" < <(_augtrace_events "$program") ;;
	option,*)
		((${#words[@]} > 2)) || _augtrace_offer '' "$current" < <(_augtrace_subcommands "$program")
		_augtrace_offer_command $((${#words[@]} - 1)) "${words[@]}"
		;;
	command,*)
		_augtrace_offer_command "$detail" "${words[@]}"
		return
		;;
	esac
	# Readline replaces only what follows the last = or :.
	if [[ $current =~ ^[^\'\"]*[=:] ]]; then
		COMPREPLY=("${COMPREPLY[@]#"${BASH_REMATCH[0]}"}")
	fi
}

complete -F _augtrace augtrace
