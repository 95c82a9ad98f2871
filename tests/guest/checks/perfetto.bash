# shellcheck shell=bash
# The programs of a timeline are loaded only for one. A guest has no protoc, so this looks for names.

timeline_names_untraced_wakers() {
	"$AUGTRACE" --why --no-inherit --format perfetto -e close -o trace -- \
		"$PROGRAMS/delays" pipe >/dev/null
	strings trace | grep -F "task postman"
	"$AUGTRACE" --why --format perfetto -e close -o trace -- "$PROGRAMS/delays" timer
	strings trace | grep -F "timer hrtimer_wakeup"
}

if has_btf; then
	check "a Perfetto timeline names a task and a timer as wakers" timeline_names_untraced_wakers
fi
