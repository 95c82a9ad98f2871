# Lockdown cannot be undone, so this file is named to run late.

leaves_no_line() {
	mkdir security && mount -t securityfs securityfs security
	echo integrity >security/lockdown
	umount security
	dmesg -c >/dev/null
	"$AUGTRACE" -o trace true
	dmesg >log
	has trace 'exit_group('
	lacks log augtrace
}

if linux_is_at_least 7 0; then
	check "a locked-down kernel logs nothing of a trace" leaves_no_line
fi
