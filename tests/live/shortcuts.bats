load helpers

@test "the fastest build of the hooks that this kernel can take is loaded, whatever the options" {
	check_build_of_hooks
	check_build_of_hooks -S --duration 1ms --errno ENOENT
	check_build_of_hooks --why -k
	check_build_of_hooks --hook syscalls -e read
	check_build_of_hooks -e "all,$ROOT/bpf/examples/etcsnoop.c"
}

@test "the plans' steps give the lines that their short passes give" {
	export AUGTRACE_NO_SHORTCUTS=1
	for program in read_write open paths stat xattr fd_file_names untouched_inputs; do
		check_program $program
	done
}
