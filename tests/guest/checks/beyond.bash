# shellcheck shell=bash
# io_uring and page faults lean on the kernel's layouts. Graphs hook thousands of its functions.

# shellcheck source=../../live/beyond.bash
source "$ROOT/tests/live/beyond.bash"

graph_finds_where_an_error_began() {
	"$AUGTRACE" record -Z --kernel-graph -e 'mkdir*,read' -o recording -- \
		sh -c 'mkdir /proc/sys/no/x; cat /tmp' 2>said || true
	"$AUGTRACE" -i recording --json >trace
	"$AUGTRACE" -i recording | tee text | tail -n 30
	json_has trace '.errno == "EISDIR" and (.why.cause.function | test("vfs_read|generic_read_dir")) and
		(.kernel_graph[0] | .function == "ksys_read" and .ret == -21 and .dur > 0 and any(.calls[]; .function == "vfs_read"))'
	has text 'ENOENT began in proc_sys_lookup'
	"$AUGTRACE" -i recording --format perfetto -o timeline
	grep -qa proc_sys_lookup timeline
}

graph_of_a_root() {
	"$AUGTRACE" -a --kernel-graph=try_to_wake_up --kernel-functions 'ttwu_*,enqueue_task*' --kernel-depth 2 \
		--json -o trace -- sleep 0.2
	json_has trace '.type == "kernel_function" and .name == "try_to_wake_up" and .pid == 0'
	json_has trace '.kernel_graph[0].calls | length > 0'
	same "$(jq 'select(.type == "syscall" or .kernel_graph[0].calls[0].calls)' trace)" ""
	refuses "no function 'no_such'" "$AUGTRACE" --kernel-graph=no_such true
}

if has_btf && linux_is_at_least 6 1; then
	check "each operation of an io_uring is a line" check_operations "$RINGS"
else
	check "operations are refused without their tracepoints" refuses "tracepoints of io_uring" "$AUGTRACE" -e io_uring:read true
fi
if has_btf && linux_is_at_least 5 17; then
	check "page faults are counted as the kernel does" faults_agree_with_the_kernel
else
	check "-F is refused" refuses "-F need" "$AUGTRACE" -F true
fi
if has_btf && linux_is_at_least 7 0; then
	check "a graph finds where an error began" graph_finds_where_an_error_began
	check "a root is graphed wherever it runs" graph_of_a_root
fi
