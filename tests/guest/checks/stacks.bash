# shellcheck source=../../live/stacks/stacks.bash
source "$ROOT/tests/live/stacks/stacks.bash"

stacks_by_dwarf() {
	# shellcheck disable=SC2016 # for the inner shell
	stack_of -k -- sh -c 'for mode in thread fork signal; do "$0" $mode; done; "$0" buffer 60000' "$CHAIN"
	same "$(chains)" "say middle inlined outer in_thread
say middle inlined outer in_child main
say middle inlined outer handler trap main
say middle with_buffer main"
	lacks trace frame_pointer
}

stacks_by_pointer() {
	stack_of --call-graph fp -- "$CHAIN" fp
	[[ $(chains) == "say fp_inner fp_outer main"* ]]
}

# Programs for 32-bit ARM keep their rules in a form that libdw does not read.
stacks_of_32_bits() {
	stack_of -k -- "$CHAIN-32" plain
	if [[ $HOSTTYPE == x86_64 ]]; then
		same "$(chains)" "$USUAL"
	else
		json_has trace '.stack.cut and .stack.data[0].symbol == "__libc_do_syscall"'
	fi
}

stacks_of_whole_system() {
	start "$CHAIN" block
	eventually is_reading $!
	attach -a --name call_chain -k -e read,write
	release
	eventually has trace '"block"'
	"$CHAIN" plain
	detach $!
	same "$(chains '.type == "unfinished"')" "$USUAL"
	same "$(chains)" "$USUAL"$'\n'"$USUAL"
}

stacks_leave_own_children_out() {
	"$AUGTRACE" --json -o trace -a -k -e write,sendfile -- "$CHAIN" plain
	same "$(chains)" "$USUAL"
	lacks trace '"name":"sendfile"'
}

if has_btf; then
	check "-k in threads, children and signal handlers" stacks_by_dwarf
	check "--call-graph fp" stacks_by_pointer
	check "-k on a 32-bit program" stacks_of_32_bits
	check "-k with -a, on old and new processes" stacks_of_whole_system
	check "-k with -a does not show the children that copy files" stacks_leave_own_children_out
else
	check "-k is refused" refuses "need a 64-bit kernel" "$AUGTRACE" -k true
fi
