/* Finds what a call's fds were open on, and the files that it used without an fd. */
#include "decode/directories.h"
#include "decode/effects.h"
#include "decode/state.h"
#include "value_list.h"

/* `key` is an fd, or an enum own_file. */
static struct view find_file(struct decoder *decoder, u32 key, bool is_output)
{
	struct view bytes =
		chunk_find(decoder, CHUNK_FD, is_output ? PHASE_EXIT : PHASE_ENTRY, key);

	return bytes.data || is_output ? bytes : chunk_find(decoder, CHUNK_FD, PHASE_LATE, key);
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
static const struct open_file *describe(struct decoder *decoder, u32 key, bool is_output)
{
	struct file_memo *memo = &decoder->file_memos[key % FILE_MEMOS];
	struct view bytes = find_file(decoder, key, is_output);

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
	struct view bytes = find_file(decoder, fd, false);
	const struct fd_info *info = (const struct fd_info *)bytes.data;

	if (bytes.size < sizeof(*info) + sizeof(struct fd_socket) || info->kind != FD_SOCKET)
		return NULL;
	return (const struct fd_socket *)(info + 1);
}

struct view decoder_generic_families(struct decoder *decoder)
{
	return chunk_find(decoder, CHUNK_GENERIC_FAMILIES, PHASE_EXIT, 0);
}

const struct open_file *decoder_file(struct decoder *decoder, int fd)
{
	return fd >= 0 || fd == OWN_DIRECTORY_ARGUMENT ? describe(decoder, fd, false) : NULL;
}

void emit_fd(struct decoder *decoder, int fd, bool is_output)
{
	const struct open_file *file = fd >= 0 ? describe(decoder, fd, is_output) : NULL;
	struct value *value;

	value = value_add(decoder, VALUE_FD);
	value->number = (s64)fd;
	value->file = file;
	if (file)
		count_text(decoder, file->name.size);
}

void decode_working_directory(struct decoder *decoder)
{
	const struct open_file *cwd = describe(decoder, OWN_DIRECTORY, false) ?:
					      describe(decoder, OWN_DIRECTORY_ARGUMENT, false);
	struct value *values = decoder->values;

	decoder->string_marks = 0;
	for (size_t i = 0; cwd && i < decoder->count; i++) {
		const struct value *path = &values[i], *fd;

		if (!value_is_looked_up(path) || (path->text.size && *path->text.data == '/'))
			continue;
		fd = path_directory_fd(path);
		if (fd && !(fd->marks & MARK_WORKING_DIRECTORY))
			continue;
		decoder->event.cwd = cwd;
		if (fd)
			values[fd - values].file = cwd;
	}
	if (cwd && decoder->event.cwd)
		add_text_fact(decoder, "cwd", cwd->name)->scalar.marks |= cwd->cut ? MARK_CUT : 0;
}

static void emit_own_file(struct decoder *decoder, const char *label, enum own_file which)
{
	const struct open_file *file = describe(decoder, which, true);
	struct value *value;

	if (!file)
		return;
	emit_label(decoder, label);
	value = value_add(decoder, VALUE_FD);
	value->number = (s64)which;
	value->file = file;
}

const struct open_file *decode_given_file(struct decoder *decoder)
{
	const struct open_file *file = describe(decoder, OWN_GIVEN_FILE, false);
	struct value *value = file ? value_add(decoder, VALUE_FD) : NULL;

	if (value) {
		value->number = (s64)OWN_GIVEN_FILE;
		value->file = file;
	}
	decoder->event.subject = value;
	return file;
}

/* An interpreter's own name makes the arguments more. The kernel turns none at all into one. */
static bool may_be_interpreted(const struct event *event, u64 new_count)
{
	const struct value *argv = effect_find(event, EFFECT_RUNS).other;
	u64 count = 0;

	for (const struct value *word = value_first(argv); word; word = value_next(word))
		count++;
	return new_count > (count ?: 1);
}

void decode_loaded_files(struct decoder *decoder)
{
	struct view count = chunk_find(decoder, CHUNK_COUNT, PHASE_EXIT, (u32)OWN_PROGRAM);
	const struct value *group = &decoder->values[decoder->count];
	bool is_script = may_be_interpreted(&decoder->event, view_number(count, 0, sizeof(u64)));

	if (!count.data)
		return;
	emit_open(decoder, VALUE_STRUCT);
	emit_own_file(decoder, is_script ? "interpreter" : "program", OWN_PROGRAM);
	emit_own_file(decoder, "loader", OWN_LOADER);
	emit_close(decoder);
	if (group < &decoder->values[decoder->count])
		decoder->event.loaded = group;
}
