# Shared with the guests, since each kernel kills in a way of its own.

# check_seccomp_kills [OPTION...]
check_seccomp_kills() {
	"$AUGTRACE" -o trace "$@" -- "$PROGRAMS/seccomp_kills"
	# Older kernels let pthread_join() return before the dying thread has reached the hook.
	same "$(bare trace | grep seccomp\) | sort)" 'fchdir(fd: -71) = ? (refused by seccomp)
fchdir(fd: -72) = ? (refused by seccomp)
fchdir(fd: -73) = ? (refused by seccomp)'
}
