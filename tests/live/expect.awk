# awk -f expect.awk EXPECTED TRACE: compares the lines that programs/expect.h marked in the trace.

function matches(text, pattern,    parts, count, i, at) {
	count = split(pattern, parts, /<\*>/)
	if (count < 2)
		return text == pattern
	if (substr(text, 1, length(parts[1])) != parts[1])
		return 0
	text = substr(text, length(parts[1]) + 1)
	for (i = 2; i < count; i++) {
		if (!(at = index(text, parts[i])))
			return 0
		text = substr(text, at + length(parts[i]))
	}
	return length(text) >= length(parts[count]) &&
		substr(text, length(text) - length(parts[count]) + 1) == parts[count]
}

FILENAME == ARGV[1] {
	expected[++expectations] = $0
	next
}

/^ *\+\+\+ lost/ {
	print
	next
}

{
	line = substr($0, index($0, "): ") + 3)
	match(line, /\/[0-9]+ /)
	thread = substr(line, RSTART, RLENGTH)
	line = substr(line, RSTART + RLENGTH)
	sub(/^\.\.\. \[continued\]: /, "", line)
	if (index(line, "close(fd: -4242)") != 1) {
		if (line !~ /^--- /)
			last[thread] = line
	} else if (!matches(last[thread], expected[++marks])) {
		printf "expected: %s\n     got: %s\n", expected[marks], last[thread]
		wrong++
	}
}

END {
	if (!marks || marks != expectations)
		printf "%d lines were expected, and %d are marked in the trace\n", expectations, marks
	exit wrong || !marks || marks != expectations
}
