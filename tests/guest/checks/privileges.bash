doctor_is_content() {
	local btf=limited

	"$AUGTRACE" doctor >findings || true
	has_btf && btf=ok
	same "$(awk '$1 == "FAILED" || $2 ~ /^(BTF|trial)/ { print $1, $2 }' findings | tr -d : | xargs)" \
		"$btf BTF ok trial"
}

# The least that docs/privileges.md names.
least_capabilities() {
	local granted=cap_bpf,cap_perfmon,cap_dac_read_search

	linux_is_at_least 5 11 || granted+=,cap_sys_resource
	chmod 777 .
	# shellcheck disable=SC2016 # for the inner shell
	unshare -m sh -ec 'mount -t tracefs tracefs /sys/kernel/tracing; exec "$@"' - \
		capsh --keep=1 --user=nobody --inh=$granted --addamb=$granted --shell="$AUGTRACE" -- \
		-o trace cat /proc/self/status >status
	has trace 'filename: "/proc/self/status"'
	same "$(awk '/^(Uid|Cap(Inh|Prm|Eff|Amb)):/ { sub(/^0+/, "0", $2); print $2 }' status | xargs)" "65534 0 0 0 0"
}

check "doctor" doctor_is_content
echo 2 >/proc/sys/kernel/perf_event_paranoid
check "nobody traces with the least capabilities, and the command gets none" least_capabilities
