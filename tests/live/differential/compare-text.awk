# Reads the files of stated/, and then strace's file for each thread, which it compares with ours.

# Two tracers read the clock at different moments.
function without_times(line) {
	while (match(line, /^[ (+]*[0-9][0-9:.]*\)? /) || match(line, /<[0-9]+(\.[0-9]+)?>$/)) {
		column = substr(line, RSTART, RLENGTH)
		gsub(/[0-9]/, "#", column)
		masked = masked (RSTART == 1 ? column : "")
		line = RSTART == 1 ? substr(line, RLENGTH + 1) : substr(line, 1, RSTART - 1) column
	}
	line = masked line
	masked = ""
	return line
}

function call_of(line) {
	sub(/^[^a-z_+-]*/, "", line)
	sub(/[( ].*/, "", line)
	return line
}

function is_stated(line, i) {
	for (i = 1; i <= patterns; i++)
		if (line ~ pattern[i])
			return 1
	return 0
}

function differ(their_line, our_line) {
	if (is_stated(their_line != "" ? their_line : our_line)) {
		stated++
		return
	}
	unstated++
	printf "strace:   %s\naugtrace: %s\n", their_line, our_line
}

# The decoding programs mark a line and then write what they expect. Both would flatter the count.
function counts(line, follows_mark) {
	follows_mark = was_mark
	was_mark = line ~ MARK
	return !was_mark && !(follows_mark && call_of(line) == "write")
}

function compare_thread(file, i, j, line) {
	sub(/^theirs/, "ours", file)
	for (our_count = 0; (getline line <file) > 0;)
		if (counts(line))
			ours[++our_count] = without_times(line)
	close(file)
	ours[our_count + 1] = theirs[their_count + 1] = ""
	# strace's child makes calls of its own before it runs the command.
	j = 1
	while (j <= our_count && call_of(ours[j]) != call_of(theirs[1]))
		j++
	for (i = 1; i <= their_count || j <= our_count; lines++) {
		if (i <= their_count && j <= our_count && theirs[i] == ours[j]) {
			i++
			j++
			identical++
		} else if (i <= their_count && j <= our_count && call_of(theirs[i]) == call_of(ours[j])) {
			differ(theirs[i++], ours[j++])
		} else if (their_count - i > our_count - j) {
			differ(theirs[i++], "")
		} else {
			differ("", ours[j++])
		}
	}
	their_count = 0
}

BEGIN {
	MARK = "close\\((fd=)?-4242\\)"
}

FILENAME !~ /^theirs/ {
	if ($0 !~ /^(#|$)/)
		pattern[++patterns] = $0
	next
}

FNR == 1 {
	if (their_count)
		compare_thread(thread_file)
	thread_file = FILENAME
}

counts($0) { theirs[++their_count] = without_times($0) }

END {
	if (their_count)
		compare_thread(thread_file)
	printf "%d lines: %d identical, %d stated, %d unstated\n", lines, identical, stated, unstated
	exit unstated || !lines
}
