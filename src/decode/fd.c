/* Finds what a call's fds were open on. */
#include "decode/state.h"

static struct view find_fd(struct decoder *decoder, int fd, bool is_output)
{
	struct view bytes = { 0 };

	if (fd >= 0)
		bytes = chunk_find(decoder, CHUNK_FD, is_output ? PHASE_EXIT : PHASE_ENTRY, fd);
	if (fd >= 0 && !bytes.data && !is_output)
		bytes = chunk_find(decoder, CHUNK_FD, PHASE_LATE, fd);
	return bytes;
}

static const struct open_file *describe_in_scratch(struct decoder *decoder, struct view bytes)
{
	_Static_assert(FILE_NAME_MAX <= SCRATCH_MAX, "any name fits the scratch");
	struct open_file *file = (struct open_file *)decoder_scratch(decoder, sizeof(*file));
	char *text = decoder_scratch(decoder, file_name_room(bytes.size));

	return decoder->scratch_used < SCRATCH_SIZE &&
			       file_describe(file, text, bytes, decoder->abi) ?
		       file :
		       NULL;
}

/* An fd is usually what it was in its last call, and to compare costs less than to name it. */
static const struct open_file *describe(struct decoder *decoder, int fd, bool is_output)
{
	struct file_memo *memo = &decoder->file_memos[(u32)fd % FILE_MEMOS];
	struct view bytes = find_fd(decoder, fd, is_output);

	if (!bytes.size)
		return NULL;
	if (bytes.size != memo->size || memo->abi != decoder->abi ||
	    memcmp(bytes.data, memo->bytes, bytes.size) != 0) {
		if (bytes.size > sizeof(memo->bytes) || memo->user == decoder->records_seen)
			return describe_in_scratch(decoder, bytes);
		memcpy(memo->bytes, bytes.data, bytes.size);
		memo->size = bytes.size;
		memo->abi = decoder->abi;
		memo->is_known =
			file_describe(&memo->file, memo->text,
				      (struct view){ memo->bytes, bytes.size }, decoder->abi);
	}
	memo->user = decoder->records_seen;
	return memo->is_known ? &memo->file : NULL;
}

const struct fd_socket *decoder_socket(struct decoder *decoder, int fd)
{
	struct view bytes = find_fd(decoder, fd, false);
	const struct fd_info *info = (const struct fd_info *)bytes.data;

	if (bytes.size < sizeof(*info) + sizeof(struct fd_socket) || info->kind != FD_SOCKET)
		return NULL;
	return (const struct fd_socket *)(info + 1);
}

const struct open_file *decoder_file(struct decoder *decoder, int fd)
{
	return describe(decoder, fd, false);
}

void emit_fd(struct decoder *decoder, int fd, bool is_output)
{
	const struct open_file *file = describe(decoder, fd, is_output);
	struct value *value;

	value = value_add(decoder, VALUE_FD);
	value->number = (s64)fd;
	value->file = file;
	if (file)
		decoder->text_size += file->name.size;
}
