load helpers

@test "a tracer in a pid namespace shows that namespace's ids" {
	unshare -pf --mount-proc "$AUGTRACE" --json -o trace -- "$PUPPET" id pid thread id tid say thread end join
	(($(cat tid) < 100))
	json_has trace ".args.buf.data == \"thread\" and .pid == $(cat pid) and .tid == $(cat tid)"
}

@test "-p takes that namespace's ids, and shows no outsider with the same number" {
	start unshare -pf sh -c "'$PUPPET' id outsider busy-until stop say outsider; :"
	outsider=$!
	start unshare -pf --mount-proc sh -c "'$PUPPET' id insider busy-until finish say insider &
		read -r _ && exec '$AUGTRACE' --json -o trace -p \$!"
	same "$(id_in insider)" "$(id_in outsider)"
	release
	eventually test -s trace
	touch stop
	ends_with 0 $outsider
	touch finish
	ends_with 0 $!
	same "$(said trace)" insider
	same "$(jq 'select(.pid).pid' trace | sort -u)" "$(cat insider)"
}

@test "a command in a pid namespace of its own has the tracer's ids" {
	"$AUGTRACE" --json -o trace -- unshare -pf "$PUPPET" id inner say inside
	same "$(cat inner)" 1
	json_has trace '.args.buf.data == "inside" and .pid > 1 and .pid == .tid'
}

@test "tracefs need not be mounted, and is not mounted afterwards" {
	# shellcheck disable=SC2016
	unshare -m sh -ec 'mount -t tmpfs none /sys/kernel/tracing
		[ ! -d /sys/kernel/debug ] || mount -t tmpfs none /sys/kernel/debug
		cat /proc/mounts >before
		"$@"
		cat /proc/mounts >after' - "$AUGTRACE" -o trace -- "$PUPPET" say traced
	same "$(said trace)" traced
	cmp before after
}
