/* Handles, which name a file without a path. */
#include "decoder.h"
#include "files/open.h"
#include "row.h"

/* Constants from: linux/fcntl.h */
#include "constants/file_handle.h"

static const struct names handle_flags =
	NAMES_THEN(&at_flags, NAME(AT_, HANDLE_FID), NAME(AT_, HANDLE_MNT_ID_UNIQUE),
		   NAME(AT_, HANDLE_CONNECTABLE));

static const struct names handle_flags_in_strace =
	NAMES(NAME(AT_, HANDLE_MNT_ID_UNIQUE), NAME(AT_, HANDLE_CONNECTABLE), NAME(AT_, HANDLE_FID),
	      NAME(AT_, SYMLINK_FOLLOW), NAME(AT_, EMPTY_PATH));

/* strace shows a handle whole, whatever -s says. */
static void decode_handle(struct decoder *decoder, UNUSED const struct type *type,
			  const struct place *place)
{
	u64 length = place->bytes.size;

	if (place->cut)
		decoder_lookup(decoder, "handle_bytes", &length);
	if (decoder_syntax(decoder) == SYNTAX_STRACE)
		emit_string(decoder, place->bytes, 0);
	else
		emit_buffer(decoder, place->bytes, length);
}

static void write_handle(struct strace_writer *writer, const struct value *data)
{
	if (data->kind == VALUE_STRING)
		strace_quoted(writer, data->text, QUOTE_IN_HEX);
	else
		strace_plain(writer, data);
}

/* MAX_HANDLE_SZ, which no header of the kernel's interface has. */
#define HANDLE_SIZE_MAX 128
#define HANDLE_DATA \
	TRAILING(WRITTEN_BY(write_handle, \
			    CUSTOM(decode_handle, .of = "handle_bytes", .max = HANDLE_SIZE_MAX)))

static const struct type handle =
	KERNEL_STRUCT("file_handle", { "handle_bytes", UINT }, { "handle_type", INT },
		      { "f_handle", HANDLE_DATA });
static const struct type new_handle =
	KERNEL_STRUCT("file_handle", { "handle_bytes", CHANGED(UINT) },
		      { "handle_type", AFTER(INT) }, { "f_handle", AFTER(HANDLE_DATA) });
/* With EOVERFLOW, the kernel says how much room it needs. */
static const struct type refused_handle = STRUCT_OF({ "handle_bytes", CHANGED(UINT) }, PADDING(4));

SYSCALL(name_to_handle_at, INT, 0, { "dfd", DIRECTORY_FD }, { "name", PATH },
	{ "handle", IF_EQUAL("ret", 0, INOUT(&new_handle),
			     POINTER(WORD, TRAIT_IN | TRAIT_OUT_IF_FAILED, &refused_handle)) },
	{ "mnt_id", IF_ANY("flag", K_AT_HANDLE_MNT_ID_UNIQUE, OUT(U64), OUT(INT)) },
	{ "flag", IN_STRACE(FLAGS(handle_flags), FLAGS(handle_flags_in_strace)) });
SYSCALL(open_by_handle_at, FD, DOES_AS(open_effects), { "mountdirfd", ROOT_OR_FD },
	{ "handle", IN(&handle) }, { "flags", FLAGS(open_flags) });
