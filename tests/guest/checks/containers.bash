# shellcheck source=../../live/containers.bash
source "$ROOT/tests/live/containers.bash"

whole_container() {
	start sh -c 'while sleep 0.3; do :; done'
	unshare -pf --mount-proc "$AUGTRACE" -a --json -o trace -- "$PUPPET" id insider sleep 1
	same "$(jq 'select(.type == "syscall").pid' trace | sort -u)" "$(cat insider)"
}

if has_btf; then
	check "ids and paths of a container, from outside" attach_to_container '"/file"'
	check "ids and paths of a container, from the tracer's own" container_inside_container
	check "-a in a container shows nothing outside it" whole_container
else
	check "ids of a container, from outside" attach_to_container null
	check "a tracer in a container is refused" \
		refuses "inside a pid namespace" unshare -pf --mount-proc "$AUGTRACE" true
fi
