/* Fds, with what -y and -yy say of them. */
#include "digits.h"
#include "decoder.h"
#include "output/escape.h"
#include "strace/values.h"

#define SOCKET_LABEL_SIZE 40
#define FIRST_REAL_TIME 32
/* A set that has two thirds of the signals is written as those that it lacks. */
#define INVERTED_FROM 42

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

static bool begins_with(struct view text, const char *start)
{
	return text.size >= strlen(start) && !memcmp(text.data, start, strlen(start));
}

/* The kernel's name for the protocol tells only streams apart. */
static void write_unix_socket(struct strace_writer *writer, const struct open_file *file)
{
	struct value name = { .text = file->local };

	strace_printf(writer, "%s:[%llu",
		      begins_with(file->protocol, "UNIX-STREAM") ? "UNIX-STREAM" : "UNIX",
		      (unsigned long long)file->inode);
	if (file->peer_inode)
		strace_printf(writer, "->%llu", (unsigned long long)file->peer_inode);
	if (name.text.size) {
		name.marks = name.text.data[0] ? 0 : MARK_ABSTRACT;
		strace_text(writer, ",");
		strace_string(writer, &name, SIZE_MAX, QUOTE_USUAL);
	}
	strace_text(writer, "]");
}

static void write_socket(struct strace_writer *writer, const struct open_file *file)
{
	if (begins_with(file->protocol, "UNIX"))
		write_unix_socket(writer, file);
	else
		writer->at = put_escaped_file_name(
			strace_room(writer, ESCAPED_SIZE(file->name.size)), file->name);
}

static void write_signal(struct strace_writer *writer, const struct value *signal)
{
	strace_text(writer,
		    signal->number == FIRST_REAL_TIME ? "RTMIN" : signal_name(signal->number));
}

static void write_signals(struct strace_writer *writer, u64 set)
{
	bool is_inverted = __builtin_popcountll(set) >= INVERTED_FROM;

	strace_text(writer, is_inverted ? "~[" : "[");
	for (u64 left = is_inverted ? ~set : set; left; left &= left - 1) {
		strace_constant(writer, &(struct value){ .number = __builtin_ctzll(left) + 1 },
				"$:d", write_signal);
		strace_text(writer, left & (left - 1) ? " " : "");
	}
	strace_text(writer, "]");
}

static void write_state(struct strace_writer *writer, const struct fd_state *state)
{
	if (state->kind == STATE_EVENTFD) {
		strace_printf(writer, "{eventfd-count=%#llx, eventfd-id=%u, eventfd-semaphore=%u}",
			      (unsigned long long)state->number, state->id, state->is_semaphore);
	} else if (state->kind == STATE_PIDFD) {
		strace_printf(writer, "pid:%d", (int)state->number);
	} else {
		strace_text(writer, "signalfd:");
		write_signals(writer, state->number);
	}
}

static bool shows_state(const struct fd_state *state, unsigned int details)
{
	return (state->kind == STATE_EVENTFD && details & FD_DETAIL_EVENTFD) ||
	       (state->kind == STATE_PIDFD && details & FD_DETAIL_PIDFD &&
		(s64)state->number > 0) ||
	       (state->kind == STATE_SIGNALFD && details & FD_DETAIL_SIGNALFD);
}

static void write_details(struct strace_writer *writer, const struct open_file *file)
{
	unsigned int details = writer->style->fd_details;
	bool is_socket = file->kind == FILE_SOCKET && details & FD_DETAIL_SOCKET;
	bool is_device = file->device && details & FD_DETAIL_DEVICE;
	bool has_state = shows_state(&file->state, details);

	if (!is_socket && !is_device && !has_state && !(details & FD_DETAIL_PATH))
		return;
	strace_text(writer, "<");
	if (is_socket)
		write_socket(writer, file);
	else if (has_state)
		write_state(writer, &file->state);
	else
		write_link(writer, file);
	if (is_device)
		strace_printf(writer, "<%s %u:%u>", file->device == DEVICE_BLOCK ? "block" : "char",
			      file->major, file->minor);
	strace_text(writer, file->deleted ? ">(deleted)" : ">");
}

void strace_fd(struct strace_writer *writer, const struct value *value)
{
	const struct open_file *file = writer->style->fd_details ? value->file : NULL;

	if (value->marks & MARK_WORKING_DIRECTORY)
		strace_constant(writer, value, "$:d", write_working_directory);
	else
		writer->at = put_signed(strace_room(writer, DIGITS_MAX), (s64)value->number);
	if (file)
		write_details(writer, file);
}
