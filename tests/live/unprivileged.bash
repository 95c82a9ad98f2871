# For tests that run augtrace as the user nobody, in a mount namespace of their own.

LEAST=bpf,perfmon,dac_read_search
# Debian's kernels keep perf events for CAP_SYS_ADMIN.
(($(</proc/sys/kernel/perf_event_paranoid) <= 2)) || LEAST+=,sys_admin

# The checkout and bats's own folders may be closed to other users. Nor may just anyone run a copy
# that has capabilities, so the folder is open to one group.
setup() {
	((EUID == 0)) || skip "changing users takes root"
	folder=$(mktemp -d /var/tmp/augtrace.XXXXXX)
	chown "root:$(id -g nobody)" "$folder"
	chmod 1770 "$folder"
	cd "$folder" || return
	install -m 755 "$AUGTRACE" augtrace
}

eval "shared_$(declare -f teardown)"
teardown() {
	shared_teardown
	[[ ! ${folder-} ]] || rm -rf "$folder"
}

# with_mounts SCRIPT COMMAND...: runs the command with tracefs mounted, and what the script mounts.
with_mounts() {
	unshare --mount sh -ec "
		mountpoint -q /sys/kernel/tracing || mount -t tracefs tracefs /sys/kernel/tracing
		$1
		exec \"\$@\"" - "${@:2}"
}

# as_nobody CAPABILITY,... COMMAND...: with these as ambient capabilities, or none if it is empty,
# and the usual limit on locked memory. MOUNTS may hold a script for with_mounts.
as_nobody() {
	local list=-all${1:+,+${1//,/,+}}

	with_mounts "${MOUNTS-}" prlimit --memlock=$((8 << 20)) \
		setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups \
		--inh-caps "$list" --ambient-caps "$list" env PATH=/usr/bin:/bin "${@:2}"
}

# grant CAPABILITY,... [FLAGS]: gives them to the copy of augtrace as file capabilities.
grant() {
	PATH+=:/usr/sbin:/sbin setcap "cap_${1//,/,cap_}=${2:-ep}" augtrace
}
