# shellcheck shell=bash
# Injection leans on seccomp's user notification, which has grown from kernel to kernel.

injects_at_the_chosen_calls() {
	local program

	for program in "$PUPPET" "$PUPPET-32"; do
		[[ -e $program ]] || continue
		"$AUGTRACE" --json -o trace --inject lseek:error=EIO:when=2 -- "$program" count 3 fork count 2 end join
		same "$(jq -r 'select(.name == "lseek") | .errno + (if .injected then "!" else "" end)' trace | xargs)" \
			'EBADF EIO! EBADF EBADF EIO!'
	done
}

if [[ $HOSTTYPE == arm ]]; then
	check "--inject is refused" refuses "32-bit ARM" "$AUGTRACE" --inject lseek:error=EIO true
else
	check "--inject fails the chosen calls of a command and its child" injects_at_the_chosen_calls
fi
