# shellcheck shell=bash

# Whether this process may trace. Root in a container often may not, so ask for the capabilities.
can_trace() {
	local sys_admin=$((1 << 21)) perfmon_and_bpf=$((3 << 38)) held

	held=0x$(sed -n 's/^CapEff:\s*//p' /proc/self/status)
	((held & sys_admin || (held & perfmon_and_bpf) == perfmon_and_bpf))
}

sudo_would_help() {
	! can_trace && ((EUID != 0)) && command -v sudo >/dev/null
}
