# awk -f lines.awk -f compare.awk TRACE STRACE.TID...
#
# Compares augtrace's text with what `strace -ff` wrote of the same run, thread by thread. Prints
# each difference and then the totals. Fails on any difference, and if we show an address for over
# 1% of the arguments in which strace shows content.

function differ(what, by_strace, by_augtrace) {
	if (++differences > (reported ? reported : 20))
		return
	gsub(/\n/, " ", by_strace)
	gsub(/\n/, " ", by_augtrace)
	printf "%s differs in thread %d, line %d\n", what, thread, FNR
	printf "    strace: %.600s\n  augtrace: %.600s\n", by_strace, by_augtrace
}

function is_number(text) {
	return text ~ /^(NULL|-?[0-9]+|0x[0-9a-f]+)$/
}

function value_of(text) {
	return text ~ /^0x/ ? in_base(substr(text, 3), 16) : text ~ /^0/ ? in_base(text, 8) : text + 0
}

# One may show a sign where the other does not.
function same_number(a, b,    gap) {
	gap = value_of(a) - value_of(b)
	return !gap || (a ~ /^-/ && gap == -2 ^ 32) || (b ~ /^-/ && gap == 2 ^ 32)
}

# strace looks a socket up a moment before or after the call, and then remembers what it found. So
# only a connection's ends are sure to be the same.
function same_fd(a, b) {
	if (same_text(a, b))
		return 1
	if (a !~ /^[0-9]+<[A-Z]/ || (a ~ /^[0-9]+<TCP.*->/ && b ~ /->/))
		return 0
	sub(/(-[A-Z]+)?:.*/, "", a)
	sub(/(-[A-Z]+)?:.*/, "", b)
	return a == b
}

function compare_fds(where, by_strace, by_augtrace,    wanted, shown, i, j) {
	split(by_augtrace, shown, "\n")
	for (i = split(by_strace, wanted, "\n"); i > 1; i--) {
		for (j = 2; j in shown && !same_fd(wanted[i], shown[j]); j++)
			;
		if (!(j in shown))
			differ("an fd in " where, wanted[i], by_augtrace)
		fds_compared++
	}
}

function compare_strings(where, by_strace, by_augtrace) {
	if (!same_text(by_strace, by_augtrace))
		differ("a string in " where, by_strace, by_augtrace)
	strings_compared += gsub(/\n/, "", by_strace)
}

function is_named(text) {
	return text ~ /^[A-Z][A-Za-z_0-9|]*$/ && text != "NULL"
}

# We drop the prefixes, so each of our names must be a part of one of strace's.
function same_names(a, b,    theirs, ours, count, i) {
	count = split(a, theirs, "|")
	if (count != split(b, ours, "|"))
		return 0
	for (i = 1; i <= count; i++)
		if (!index(a, ours[i]))
			return 0
	return 1
}

function count_address(where) {
	addresses++
	addresses_in[where]++
}

# Members are paired by name. Returns whether we show an address for one that has content.
function compare_members(where, n,    key, i, a, b, hides_content) {
	for (i = split(keys["strace", n], key); i; i--) {
		if (!index(keys["augtrace", n] " ", " " key[i] " "))
			continue
		a = atom["strace", n, key[i]]
		b = atom["augtrace", n, key[i]]
		if (a == "\"" && b ~ /^0x/) {
			hides_content = 1
		} else if (is_number(a) && is_number(b)) {
			if (!same_number(a, b))
				differ("a number in " where, key[i] " " a, key[i] " " b)
			numbers_compared++
		} else if (is_named(a) && (is_named(b) || is_number(b))) {
			if (!same_names(a, b))
				differ("a name in " where, key[i] " " a, key[i] " " b)
			names_compared++
		}
	}
	return hides_content
}

function compare_argument(n,    where) {
	where = "argument " n " of " name["strace"]
	if ((has_content["strace", n] && is_address["augtrace", n]) || compare_members(where, n)) {
		count_address(where)
		return
	}
	compare_strings(where, strings["strace", n], strings["augtrace", n])
	compare_fds(where, fds["strace", n], fds["augtrace", n])
}

function joined(list, side,    n, all) {
	for (n = 1; n <= arguments[side]; n++)
		all = all list[side, n]
	return all
}

# Each leaves out arguments that the other shows, so these cannot be paired by their places.
function compare_unpaired(    n, lacking) {
	for (n = 1; n <= arguments["strace"]; n++)
		lacking += has_content["strace", n]
	for (n = 1; n <= arguments["augtrace"]; n++)
		lacking -= !is_address["augtrace", n] && atom["augtrace", n, "#1"] !~ /^(NULL|[A-Z_|]+)$/
	for (; lacking > 0; lacking--)
		count_address(name["strace"])
	compare_strings(name["strace"], joined(strings, "strace"), joined(strings, "augtrace"))
	compare_fds(name["strace"], joined(fds, "strace"), joined(fds, "augtrace"))
}

function compare_call(by_strace, by_augtrace,    n, a, b) {
	parse("strace", by_strace)
	parse("augtrace", by_augtrace)
	if (name["strace"] != name["augtrace"]) {
		differ("the call", by_strace, by_augtrace)
		return out_of_step[thread] = 1
	}
	calls++
	for (n = 1; n <= arguments["strace"]; n++)
		contents += has_content["strace", n]
	# strace has the arguments of clone in an order of its own.
	if (arguments["strace"] != arguments["augtrace"] || name["strace"] == "clone")
		compare_unpaired()
	else
		for (n = 1; n <= arguments["strace"]; n++)
			compare_argument(n)
	a = result["strace"]
	b = result["augtrace"]
	if (is_number(a) && is_number(b) ? !same_number(a, b) : !same_fd(a, b))
		differ("the result", by_strace, by_augtrace)
}

# Rewrites strace's line where it says the same as ours in another way.
function respell_strace(    bits, address) {
	# Both count the environment, and strace puts its address first.
	if (/^execve/)
		sub(/0x[0-9a-f]+ \/\* /, "")
	# strace shows the address that the id went to, and the id afterwards.
	if (/^clone3/)
		sub(/parent_tid=0x[0-9a-f]+/, "parent_tid=?")
	if (/^futex/)
		sub(/_PRIVATE/, "|PRIVATE_FLAG")
	if (/^utimensat/)
		gsub(/UTIME_(NOW|OMIT)/, "{tv_sec=?, tv_nsec=&}")
	# The same number has two names.
	sub(/BTRFS_IOC_CLONE or /, "")
	sub(/EXT2_SUPER_MAGIC/, "EXT4")
	gsub(/RTMIN/, "RT_0")
	# We leave out a name for no bits, and the sign that glibc extends into sa_flags.
	sub(/AT_STATX_SYNC_AS_STAT\|/, "")
	sub(/\|0xffffffff00000000/, "")
	if (/F_SETFL/)
		sub(/O_RDONLY\|/, "")
	# We show the sticky bit and its like as digits.
	while (match($0, /(S_IS(UID|GID|VTX)\|)+0/)) {
		bits = substr($0, RSTART, RLENGTH)
		bits = 4 * (bits ~ /UID/) + 2 * (bits ~ /GID/) + (bits ~ /VTX/)
		$0 = substr($0, 1, RSTART - 1) "0" bits substr($0, RSTART + RLENGTH)
	}
	# We show network addresses as words, and strace as strings in the C that would make them.
	while (match($0, /inet_(addr\(|pton\(AF_INET6, )"[^"]*"/)) {
		address = substr($0, RSTART, RLENGTH)
		gsub(/^[^"]*"|"$/, "", address)
		$0 = substr($0, 1, RSTART - 1) "(" substr($0, RSTART + RLENGTH)
		if (!index(line, ": " address))
			differ("a network address", address, line)
	}
}

FILENAME == ARGV[1] {
	if ($0 ~ /^ *\+\+\+ lost/)
		differ("the number of calls", "", $0)
	line = substr($0, index($0, "): ") + 3)
	# strace does not show what it does itself, nor what its child does before the execve.
	if (line ~ /^strace\// || !match(line, /\/[0-9]+ /))
		next
	thread = substr(line, RSTART + 1, RLENGTH - 2)
	line = substr(line, RSTART + RLENGTH)
	sub(/^\.\.\. \[continued\]: /, "", line)
	if (line !~ /^--- |\) \.\.\.$/)
		lines[thread, ++lines_of[thread]] = line
	next
}

FNR == 1 {
	thread = FILENAME
	sub(/.*\./, "", thread)
}

/^--- / || thread in out_of_step {
	next
}

{
	line = lines[thread, ++compared[thread]]
	respell_strace()
	if ($0 !~ /^\+\+\+/)
		compare_call($0, line)
	else if ($0 != line)
		differ("the end", $0, line)
}

END {
	for (thread in lines_of)
		if (compared[thread] < lines_of[thread] && !(thread in out_of_step))
			differ("the call", "", lines[thread, compared[thread] + 1])
	printf "%d calls, %d strings, %d fds, %d numbers and %d names: %d differences\n", calls,
		strings_compared, fds_compared, numbers_compared, names_compared, differences
	printf "%d of %d arguments with content are only an address: %.2f%%\n", addresses, contents,
		contents ? 100 * addresses / contents : 0
	for (where in addresses_in)
		printf "%8d in %s\n", addresses_in[where], where
	exit differences || !calls || 100 * addresses > contents
}
