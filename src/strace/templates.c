/* Reads the templates of idioms, which docs/adding-a-syscall.md explains. */
#include "digits.h"
#include "strace/values.h"

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* What follows a "$": the value that it names, or NULL; and the letter after its colon, or 0. */
struct reference {
	const struct value *value;
	/* The member of the template's own group that holds the value. */
	const struct value *member;
	char format;
	const char *end;
};

static const struct value *member_named(const struct value *group, const char *name, size_t length)
{
	for (const struct value *member = value_first(group); member; member = value_next(member))
		if (member->label && !strncmp(label_of(member), name, length) &&
		    !label_of(member)[length])
			return member;
	return NULL;
}

static struct reference read_reference(const struct value *value, const char *at)
{
	struct reference reference = { .value = value };
	size_t length;

	while ((length = strspn(at, NAME_LETTERS))) {
		reference.value = member_named(reference.value, at, length);
		reference.member = reference.member ?: reference.value;
		at += length;
		if (*at != '.' || !strspn(at + 1, NAME_LETTERS))
			break;
		at++;
	}
	if (*at == ':' && at[1] >= 'a' && at[1] <= 'z') {
		reference.format = at[1];
		at += 2;
	}
	reference.end = at;
	return reference;
}

static bool is_text(const struct value *value)
{
	return value->kind == VALUE_STRING || value->kind == VALUE_BUFFER;
}

static bool holds_number(const struct value *value)
{
	return value->width || value->kind <= VALUE_OCTAL || value->kind == VALUE_FLAGS ||
	       value->kind == VALUE_WORD || value->kind == VALUE_FD;
}

static void write_as_number(struct strace_writer *writer, const struct value *value, char format)
{
	if (value->marks & MARK_POINTED)
		strace_text(writer, "[");
	strace_number(writer, value, format);
	if (value->marks & MARK_POINTED)
		strace_text(writer, "]");
}

static void write_address(struct strace_writer *writer, const struct value *value)
{
	u64 address = value->marks & MARK_ANNOTATED ? value->address : value->number;

	if (address)
		writer->at = put_hex(strace_room(writer, DIGITS_MAX), address);
	else
		strace_text(writer, "NULL");
}

static void write_without_nul(struct strace_writer *writer, const struct value *value)
{
	enum hex_style hex = writer->style->hex;
	struct value text = *value;

	if (text.text.size && !(text.marks & MARK_CUT) && hex != HEX_ALL &&
	    hex != HEX_NON_ASCII_STRINGS)
		text.text.size -= !text.text.data[text.text.size - 1];
	strace_string(writer, &text, writer->style->string_limit, QUOTE_USUAL);
}

/* A format that does not suit the value, as when a pointer was NULL, is ignored. */
static void write_reference(struct strace_writer *writer, const struct value *own,
			    struct reference reference)
{
	const struct value *value = reference.value;
	char format = reference.format;

	if (!value)
		return;
	if (value->marks & MARK_OUTPUT && format != 'p')
		strace_rest_at_exit(writer);
	if (format && strchr("xduo", format) && holds_number(value))
		(value == own ? strace_number : write_as_number)(writer, value, format);
	else if (format == 'p')
		write_address(writer, value);
	else if (format == 'n')
		strace_named(writer, value);
	else if (format == 'w' && value->kind == VALUE_ARRAY)
		strace_elements(writer, value, SIZE_MAX);
	else if (format == 's' && value->kind == VALUE_ARRAY && writer->abbreviates)
		strace_elements(writer, value, writer->style->string_limit);
	else if (format == 'z' && is_text(value))
		write_without_nul(writer, value);
	else if (format && is_text(value))
		strace_string(writer, value, format == 'w' ? SIZE_MAX : writer->style->string_limit,
			      format == 'h' ? QUOTE_IN_HEX : QUOTE_USUAL);
	else if (value == own)
		strace_plain(writer, value);
	else
		(format == 'b' ? strace_unbracketed : strace_value)(writer, value);
	if (format == 't' && holds_number(value))
		strace_date(writer, (s64)value->number, 0, 0);
	else if (format == 'r' && holds_number(value))
		strace_date_between(writer, (s64)value->number, 0, 0, "(", ")");
}

static void write_template(struct strace_writer *writer, const struct value *value, const char *at,
			   const char *end)
{
	while (at < end) {
		const char *dollar = memchr(at, '$', end - at) ?: end;
		struct reference reference;

		writer->at = mempcpy(strace_room(writer, dollar - at), at, dollar - at);
		if (dollar == end)
			break;
		reference = read_reference(value, dollar + 1);
		write_reference(writer, value, reference);
		at = reference.end;
	}
}

void strace_template(struct strace_writer *writer, const struct value *value, const char *text)
{
	write_template(writer, value, text, text + strlen(text));
}

/* One entry of a list of members. */
struct list_entry {
	bool only_verbose, only_abbreviated, only_nonzero, is_omitted, begins_exit_part;
	/* Without those marks. */
	const char *start, *end;
	/* It is a member's name, and no template. */
	bool is_bare;
};

/* Returns false at the end of the list. */
static bool read_entry(const char **list, struct list_entry *entry)
{
	const char *at = *list;

	if (!*at)
		return false;
	*entry = (struct list_entry){ 0 };
	for (; *at && strchr("+~?->", *at); at++) {
		entry->only_verbose |= *at == '+';
		entry->only_abbreviated |= *at == '~';
		entry->only_nonzero |= *at == '?';
		entry->is_omitted |= *at == '-';
		entry->begins_exit_part |= *at == '>';
	}
	entry->start = at;
	for (int depth = 0; *at && (depth || *at != ','); at++) {
		depth += *at == '(' || *at == '{' || *at == '[';
		depth -= *at == ')' || *at == '}' || *at == ']';
	}
	entry->end = at;
	entry->is_bare = strspn(entry->start, NAME_LETTERS) &&
			 entry->start[strspn(entry->start, NAME_LETTERS)] != '=' &&
			 !memchr(entry->start, '$', at - entry->start);
	*list = at + strspn(at, ", ");
	return true;
}

/* The text of the entry's next reference, from `at` on; or NULL. */
static const char *next_reference(const struct list_entry *entry, const char *at)
{
	if (entry->is_bare)
		return at == entry->start ? at : NULL;
	at = memchr(at, '$', entry->end - at);
	return at ? at + 1 : NULL;
}

static bool is_zero(const struct value *value)
{
	if (is_text(value))
		return !value->text.size;
	return holds_number(value) ?
		       !value->number :
		       value->kind == VALUE_NULL || (value_is_group(value) && !value_first(value));
}

static bool is_shown(const struct strace_writer *writer, const struct value *group,
		     const struct list_entry *entry)
{
	struct reference reference = { .end = entry->start };

	if (entry->is_omitted ||
	    (writer->abbreviates ? entry->only_verbose : entry->only_abbreviated))
		return false;
	for (const char *at; (at = next_reference(entry, reference.end));) {
		reference = read_reference(group, at);
		if (!reference.value || (entry->only_nonzero && is_zero(reference.value)))
			return false;
	}
	return true;
}

static bool list_names(const char *list, const struct value *group, const struct value *member)
{
	struct list_entry entry;

	while (read_entry(&list, &entry)) {
		struct reference reference = { .end = entry.start };

		for (const char *at; (at = next_reference(&entry, reference.end));) {
			reference = read_reference(group, at);
			if (reference.member == member)
				return true;
		}
	}
	return false;
}

static void write_entry(struct strace_writer *writer, const struct value *group,
			const struct list_entry *entry)
{
	size_t name_length = strspn(entry->start, NAME_LETTERS);
	struct view name = { (const u8 *)entry->start, name_length };

	if (entry->is_bare) {
		strace_name_member(writer, group, name);
		write_reference(writer, group, read_reference(group, entry->start));
	} else if (entry->start[name_length] == ':') {
		strace_name_member(writer, group, name);
		write_template(writer, group, entry->start + name_length + 1, entry->end);
	} else {
		write_template(writer, group, entry->start, entry->end);
	}
}

void strace_listed_members(struct strace_writer *writer, const struct value *group,
			   const char *list)
{
	bool is_first = true, ends_in_dots = false;
	struct list_entry entry;

	for (const char *rest = list; read_entry(&rest, &entry);) {
		if (entry.begins_exit_part)
			strace_split_here(writer);
		if (!is_shown(writer, group, &entry))
			continue;
		ends_in_dots = *entry.start == '.';
		if (*entry.start != '*') {
			strace_begin_member(writer, group, is_first);
			write_entry(writer, group, &entry);
			is_first = false;
			continue;
		}
		for (const struct value *member = value_first(group); member;
		     member = value_next(member)) {
			if (list_names(list, group, member) ||
			    (entry.only_nonzero && is_zero(member)))
				continue;
			strace_member(writer, group, member, is_first);
			is_first = false;
		}
	}
	if (!ends_in_dots)
		strace_end_members(writer, group, is_first);
}
