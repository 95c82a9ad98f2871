/* Fds, with what -y and -yy say of them. */
#include "base/digits.h"
#include "output/escape.h"
#include "strace/values.h"

#define SOCKET_LABEL_SIZE 40

static void write_working_directory(struct strace_writer *writer, UNUSED const struct value *value)
{
	strace_text(writer, "AT_FDCWD");
}

/* What the link in /proc/PID/fd says. */
static void write_link(struct strace_writer *writer, const struct open_file *file)
{
	char label[SOCKET_LABEL_SIZE];
	struct view name = file->name;

	if (file->kind == FILE_SOCKET) {
		char *end = put_unsigned(PUT_LITERAL(label, "socket:["), file->inode);

		name = (struct view){ (const u8 *)label, PUT_LITERAL(end, "]") - label };
	}
	if (file->cut)
		strace_text(writer, "...");
	strace_quoted(writer, name, QUOTE_WITHOUT_MARKS);
}

static void write_socket(struct strace_writer *writer, const struct open_file *file)
{
	writer->at = put_escaped_file_name(strace_room(writer, ESCAPED_SIZE(file->name.size)),
					   file->name);
}

void strace_fd(struct strace_writer *writer, const struct value *value)
{
	unsigned int details = writer->style->fd_details;
	const struct open_file *file = details ? value->file : NULL;
	bool is_socket = file && file->kind == FILE_SOCKET && details & FD_DETAIL_SOCKET;

	if (value->marks & MARK_WORKING_DIRECTORY)
		strace_constant(writer, value, "$:d", write_working_directory);
	else
		writer->at = put_signed(strace_room(writer, DIGITS_MAX), (s64)value->number);
	if (!file || (!is_socket && !(details & FD_DETAIL_PATH)))
		return;
	strace_text(writer, "<");
	if (is_socket)
		write_socket(writer, file);
	else
		write_link(writer, file);
	strace_text(writer, file->deleted ? ">(deleted)" : ">");
}
