# Takes a call's line apart, in strace's form or in augtrace's. parse(side, line) fills in:
#
#	name[side], result[side], arguments[side]
#	has_content[side, n]	argument n shows what its pointer points to
#	is_address[side, n]	argument n is one hexadecimal number
#	strings[side, n]	its strings, in order, each after a newline
#	fds[side, n]		its fds that have a name, likewise
#	atom[side, n, key]	its numbers and names; a key is a member's name and its occurrence
#	keys[side, n]		those keys, each after a space

BEGIN {
	for (i = 1; i < 256; i++)
		code[sprintf("%c", i)] = i
	for (i = split("a b t n v f r", letters); i; i--)
		escaped[letters[i]] = 6 + i
}

function in_base(digits, base,    value, i) {
	for (i = 1; i <= length(digits); i++)
		value = value * base + index("0123456789abcdef", substr(digits, i, 1)) - 1
	return value
}

# The two escape different bytes, in different ways. This is one spelling for both.
function respell(text,    spelled, byte, size) {
	while (match(text, /[^] !#-[^-~]/)) {
		spelled = spelled substr(text, 1, RSTART - 1)
		text = substr(text, RSTART)
		if (match(substr(text, 1, 4), /^\\[0-7]+/))
			byte = in_base(substr(text, 2, (size = RLENGTH) - 1), 8)
		else if (text ~ /^\\x/)
			byte = in_base(substr(text, 3, (size = 4) - 2), 16)
		else if (text ~ /^\\[abtnvfr]/)
			byte = escaped[substr(text, size = 2, 1)]
		else
			byte = code[substr(text, size = text ~ /^\\/ ? 2 : 1, 1)]
		spelled = spelled sprintf(byte < 32 || byte > 126 || byte == 92 ? "\\%03o" : "%c", byte)
		text = substr(text, size + 1)
	}
	return spelled text
}

function same_text(a, b) {
	return a == b || respell(a) == respell(b)
}

# Moves what `pattern` matches at the start of `rest` to `token`.
function take(pattern) {
	if (!match(rest, pattern))
		return 0
	token = substr(rest, 1, RLENGTH)
	rest = substr(rest, RLENGTH + 1)
	return 1
}

# Adds `suffix` to the token if it comes next. mawk does not always match an optional end.
function take_too(suffix) {
	if (substr(rest, 1, length(suffix)) != suffix)
		return
	token = token suffix
	rest = substr(rest, length(suffix) + 1)
}

function take_fd() {
	if (!take("^[0-9]+<[A-Z][^:]*:\\[[^ ]*\\]>") && !take("^([0-9]+|AT_FDCWD|CWD)<[^>]*>"))
		return 0
	take_too("(deleted)")
	sub(/ \(deleted\)>$/, ">(deleted)", token)
	return 1
}

function add_atom(side, n, member, value,    key) {
	key = member "#" ++occurrences[n, member]
	atom[side, n, key] = value
	keys[side, n] = keys[side, n] " " key
}

function parse_argument(side, n,    depth, member) {
	take("^[a-z_][a-z_0-9]*(=|: )")
	has_content[side, n] = rest ~ /^(@?"|~?\[|\{)/
	is_address[side, n] = rest ~ /^0x[0-9a-f]+[,)]/
	strings[side, n] = fds[side, n] = keys[side, n] = ""
	while (rest != "" && (depth || rest !~ /^[,)]/)) {
		if (take("^@?\"([^\"\\\\]|\\\\.)*\"")) {
			take_too("...")
			strings[side, n] = strings[side, n] "\n" token
			add_atom(side, n, member, "\"")
		} else if (take_fd()) {
			if (token !~ /^(AT_FD)?CWD/)
				fds[side, n] = fds[side, n] "\n" token
			add_atom(side, n, member, "<")
		} else if (take("^\\.?[a-z_][a-z_0-9]*(=|: )")) {
			gsub(/[.=: ]/, "", token)
			member = token
			if (rest ~ /^~?[[{]/)
				add_atom(side, n, member "[", "\"")
			else if (rest ~ /^0x/)
				add_atom(side, n, member "[", "0x")
			else
				add_atom(side, n, member "[", "")
		} else if (take("^[[{(]")) {
			depth++
		} else if (take("^[]})]")) {
			depth--
		} else if (!take("^([ ,]+|=>|/\\*[^*]*\\*/)") && take("^([^]\"{}(), []+|.)")) {
			add_atom(side, n, member, token)
		}
	}
}

function parse(side, line,    n) {
	name[side] = substr(line, 1, index(line, "(") - 1)
	rest = substr(line, index(line, "(") + 1)
	split("", occurrences)
	while (rest != "" && !take("^\\) *= ")) {
		take("^(, |\\))")
		parse_argument(side, ++n)
	}
	arguments[side] = n + 0
	if (!take_fd() && !take("^(-1|\\?) E[A-Z_0-9]+") && !take("^[^ ]+"))
		token = ""
	result[side] = token
}
