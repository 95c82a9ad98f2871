# shellcheck shell=bash
# Causes and holders lean on the kernel's layouts, and on what its /proc says.

# shellcheck source=../../live/causes.bash
source "$ROOT/tests/live/causes.bash"

causes_are_named() {
	local scenes=(missing modes mounts programs limits sockets seccomp locks watches)

	! has_tracepoint netlink_extack || scenes+=(netlink)
	! has_tracepoint cap_capable || scenes+=(capabilities)
	if has_tracepoint landlock_deny_access_fs; then
		scenes+=(landlock)
	elif linux_is_at_least 6 1; then
		scenes+=(module)
	fi
	check_causes mishaps "${scenes[@]}"
}

if has_btf; then
	check "failed calls get their causes, and near misses none" causes_are_named
	check "--snapshot follows waits to a deadlock" check_chains tangles
fi
