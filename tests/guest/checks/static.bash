in_empty_root() {
	mkdir -p root/{etc,proc,sys}
	install -m 755 "$AUGTRACE" root/augtrace
	echo 'guest:x:4242:4242::/:/absent' >root/etc/passwd
	echo 'passwd: absent' >root/etc/nsswitch.conf
	unshare -m sh -ec 'mount -o rbind /proc root/proc; mount -o rbind /sys root/sys
		exec chroot root /augtrace -o trace --run-as guest /augtrace --version'
	has root/trace 'buf: "augtrace '
}

[[ ! ${IS_STATIC-} ]] || check "the static program traces in a root that has no library" in_empty_root
