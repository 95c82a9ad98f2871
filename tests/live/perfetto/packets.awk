# Turns what `protoc --decode_raw` prints of a Perfetto trace into a JSON object for each packet.
# A field that Perfetto's schema does not have there is an error. Run it with LC_ALL=C.

# Each field is NUMBER:NAME[:TYPE], where a * marks a repeated one. The usual type is an integer.
function define(type, fields,    list, parts, i) {
	for (i = split(fields, list, " "); i; i--) {
		split(list[i], parts, ":")
		is_repeated[type, parts[1]] = sub(/\*/, "", parts[2])
		name_of[type, parts[1]] = parts[2]
		type_of[type, parts[1]] = parts[3]
	}
}

function fail(why) {
	print "packets.awk: line " NR ": " why >"/dev/stderr"
	exit 1
}

function byte(number) {
	return sprintf("\\%03o", number)
}

function hex(digits,    i, number) {
	for (i = 1; i <= length(digits); i++)
		number = 16 * number + index("0123456789abcdef", substr(digits, i, 1)) - 1
	return number
}

function rest_of_line() {
	return substr($0, index($0, ": ") + 2)
}

function unquoted() {
	return substr(rest_of_line(), 2, length(rest_of_line()) - 2)
}

# protoc shows ASCII text as a message if it happens to parse as one. This undoes that.
function text_of_message(    text, field, inner, i) {
	while ((getline) > 0 && $1 != "}") {
		field = $1 + 0
		if ($2 == "{" || $2 ~ /^"/) {
			inner = $2 == "{" ? text_of_message() : unquoted()
			# A length below 32 would be a control byte, so that was a group.
			if ($1 == "}" && length(unescaped(inner)) < 32)
				text = text byte(8 * field + 3) inner byte(8 * field + 4)
			else
				text = text byte(8 * field + 2) byte(length(unescaped(inner))) inner
		} else if ($2 ~ /^0x/) {
			text = text byte(8 * field + (length($2) == 10 ? 5 : 1))
			for (i = length($2) - 1; i > 2; i -= 2)
				text = text byte(hex(substr($2, i, 2)))
		} else {
			text = text byte(8 * field) byte($2)
		}
	}
	return text
}

function unescaped(text,    bytes, at, digits) {
	for (; (at = index(text, "\\")); text = substr(text, at + 1 + length(digits))) {
		digits = substr(text, at + 1, substr(text, at + 1, 1) ~ /[0-7]/ ? 3 : 1)
		if (digits ~ /[nrt]/ || digits ~ /^0[0-3]|177/)
			fail("a control byte in text")
		bytes = bytes substr(text, 1, at - 1)
		bytes = bytes (length(digits) == 1 ? digits : sprintf("%c", \
			64 * substr(digits, 1, 1) + 8 * substr(digits, 2, 1) + substr(digits, 3, 1)))
	}
	return bytes text
}

function json_string(text) {
	text = unescaped(text)
	gsub(/[\\"]/, "\\\\&", text)
	return "\"" text "\""
}

# jq has only doubles: an id stays text, and a small negative number is read from its last digits.
function value(type) {
	if (type == "text")
		return json_string($2 == "{" ? text_of_message() : unquoted())
	if (type == "id")
		return "\"" $2 "\""
	if (type == "")
		return $2 ~ /^18446744073709/ && length($2) == 20 ? substr($2, 15) - 551616 : $2
	return $2 == "{" ? message(type) : "{}"
}

function message(type,    field, values, json) {
	while ((getline) > 0 && $1 != "}") {
		field = $1 + 0
		if (!((type, field) in name_of) || (field in values && !is_repeated[type, field]))
			fail("field " field " is wrong in " type)
		json = value(type_of[type, field])
		if (field in values)
			json = values[field] "," json
		values[field] = json
	}
	json = ""
	for (field in values)
		json = json ",\"" name_of[type, field] "\":" \
			(is_repeated[type, field] ? "[" values[field] "]" : values[field])
	return "{" substr(json, 2) "}"
}

BEGIN {
	define("packet", "1:ftrace:bundle 6:clocks:snapshot 8:ts 10:sequence 11:event:event " \
		"12:interned:interned 13:flags 60:track:track")
	define("snapshot", "1:clocks*:clock 2:primary")
	define("clock", "1:id 2:ts")
	define("interned", "1:categories*:entry 2:names*:entry 3:keys*:entry")
	define("entry", "1:id:id 2:text:text")
	define("track", "1:uuid:id 2:name:text 3:process:process 4:thread:thread 5:parent:id " \
		"8:counter:empty")
	define("process", "1:pid 6:name:text")
	define("thread", "1:pid 2:tid 5:name:text")
	define("event", "3:category:id 4:members*:annotation 9:type 10:name_id:id 11:uuid:id " \
		"23:name:text 30:value 44:double_bits:id")
	define("annotation", "1:key_id:id 2:bool 3:number 4:number 6:text:text 7:number 10:key:text " \
		"11:members*:annotation 12:elements*:annotation")
	define("bundle", "1:cpu 2:event:ftrace 3:lost")
	define("ftrace", "1:ts 2:tid 4:switch:switch 18:blocked:blocked 20:waking:waking " \
		"24:softirq_entry:irq 25:softirq_exit:irq 36:irq_entry:irq 37:irq_exit:irq_exit")
	define("switch", "1:prev_comm:text 2:prev 3:prev_priority 4:state 5:next_comm:text 6:next " \
		"7:next_priority")
	define("blocked", "1:tid 3:io_wait")
	define("waking", "1:comm:text 2:tid 3:priority 5:cpu")
	define("irq", "1:number 2:name:text")
	define("irq_exit", "1:number 2:result")
}

{
	if ($0 != "1 {")
		fail("not a packet")
	print message("packet")
}
