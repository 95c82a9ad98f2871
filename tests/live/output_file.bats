load helpers
bats_require_minimum_version 1.5.0

STRANGER=64124

# A replay opens its output as a live trace does, and starts sooner.
copy_to() {
	"$AUGTRACE" record -i "$ROOT/tests/fixtures/x86_64.augtrace" -o "$1"
}

is_whole() {
	cmp <("$AUGTRACE" -i "$1") "$ROOT/tests/fixtures/x86_64.txt"
}

# refused TEXT PATH
refused() {
	local form

	for form in record '--format text' --json '--format perfetto'; do
		# shellcheck disable=SC2086
		run -125 "$AUGTRACE" $form -i "$ROOT/tests/fixtures/x86_64.augtrace" -o "$2"
		same "${#lines[@]}" 1
		[[ $output == *"$1"* ]]
	done
}

@test "another user's file, FIFO or link is refused in every format, and left as it was" {
	mkdir theirs ours
	echo kept | tee theirs/file ours/file >ours/linked
	mkfifo theirs/fifo
	ln -s ../ours/file theirs/link
	ln -s ../ours/new theirs/dangling
	ln -s ../ours theirs/folder
	chown -hR "$STRANGER" theirs
	ln -s theirs/file own-link
	ln ours/linked theirs/hard

	refused "belongs to user $STRANGER" theirs/file
	refused "belongs to user $STRANGER" theirs/fifo
	refused "belongs to user $STRANGER" own-link
	refused 'symbolic link link,' theirs/link
	refused 'symbolic link dangling,' theirs/dangling
	refused 'symbolic link folder,' theirs/folder/file
	run -125 "$AUGTRACE" -i "$ROOT/tests/fixtures/x86_64.augtrace" -o theirs/hard
	[[ $output == *'is a hard link'* ]]
	copy_to theirs/hard
	same "$(cat theirs/file ours/*)" $'kept\nkept\nkept'
	run -125 "$AUGTRACE" record -o theirs/file touch ran
	[[ ! -e ran ]]

	copy_to theirs/new
	same "$(stat -c '%u %a' theirs/new)" '0 600'
}

@test "a reader that has the old recording open sees nothing of the new one" {
	echo old >trace
	chmod 666 trace
	ln -s trace link
	{
		copy_to link
		same "$(cat)" old
	} <trace
	same "$(stat -c %a trace)" 600
	[[ -L link ]]
	is_whole trace
}

@test "a file that cannot be replaced is reused, unless someone has it open" {
	echo old | tee trace >place
	chmod 644 trace
	export -f copy_to
	export AUGTRACE ROOT
	run -125 unshare -m bash -c 'mount --bind trace place && copy_to place 3<place'
	[[ $output == *'is open in a process'* ]]
	same "$(stat -c %a trace) $(<trace)" '644 old'
	unshare -m bash -c 'mount --bind trace place && copy_to place'
	same "$(stat -c %a trace)" 600
	is_whole trace
}

@test "under sudo the invoking user's file stays theirs" {
	touch trace
	chown "$STRANGER" trace
	SUDO_UID=$STRANGER copy_to trace
	same "$(stat -c '%u %a' trace)" "$STRANGER 600"
	is_whole trace
}

@test "devices, pipes and inherited fds take a recording" {
	copy_to /dev/null
	copy_to /dev/stdout | is_whole -
	copy_to /dev/fd/4 4>inherited
	is_whole inherited
	mkfifo fifo
	copy_to fifo &
	is_whole fifo
	wait $!
	ln -s loop loop
	refused 'Too many levels' loop
	refused 'Is a directory' ./
	refused 'Not a directory' inherited/trace
}
