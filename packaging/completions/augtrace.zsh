
# _augtrace_offer_value PROGRAM OPTION
_augtrace_offer_value() {
	local -a values=("${(@f)$(_augtrace_values $1 $2)}") expl
	local kind=$values[1] result=1

	shift values
	[[ $kind != (events|list) ]] || compset -P '*[,!=]'
	case $kind in
	files) _files && result=0 ;;
	users) _users && result=0 ;;
	events) [[ $PREFIX != *[./]* ]] || { _files -g '*.[co](-.)' && result=0 } ;;
	esac
	_wanted values expl "value of $2" compadd -a values && result=0
	return result
}

local program=${(Q)words[1]/#\~\//$HOME/}
local _augtrace_first=${${words[2,CURRENT-1]}[1]}
local -a place=($(_augtrace_context $program "${(@Q)words[2,CURRENT-1]}")) offers expl

case $place[1],$PREFIX in
value,*) _augtrace_offer_value $program $place[2] ;;
option,--*=*)
	local option=${PREFIX%%=*}

	compset -P 1 '*='
	_augtrace_offer_value $program $option
	;;
option,-*)
	offers=("${(@f)$(_augtrace_options $program | cut -f 1,3 | tr '\t' :)}")
	_describe -t options option offers
	;;
list,*) _wanted events expl 'syscall or class' compadd -- $(_augtrace_events $program) ;;
option,*)
	((CURRENT > 2)) || offers=($(_augtrace_subcommands $program))
	_alternative "subcommands:subcommand:($offers)" 'commands:command:_command_names -e'
	;;
command,*)
	shift $place[2] words
	((CURRENT -= place[2]))
	_normal
	;;
*) return 1 ;;
esac
