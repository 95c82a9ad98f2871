/* The decoder's state, shared by the files of this folder. */
#ifndef AUGTRACE_DECODE_STATE_H
#define AUGTRACE_DECODE_STATE_H

#include "base/table.h"
#include "decode/decode.h"
#include "decode/demangle.h"
#include "decode/dump.h"
#include "decode/facts.h"
#include "decode/file_name.h"
#include "decoder.h"
#include "row.h"

/* The arguments of a call or the members of a struct, for lookups by name. */
struct scope {
	const struct field *fields;
	const struct place *places;
	const struct scope *outer;
};

struct name_memo {
	const struct names *names;
	u64 value, mask;
	enum abi abi;
	const struct name *found;
};

#define NAME_MEMOS 256
#define FILE_MEMO_BYTES 192

/* The last chunk of an fd, and what it said. */
struct file_memo {
	/* The last record with a value that points here. */
	u64 user;
	size_t size;
	enum abi abi;
	bool is_known;
	struct open_file file;
	_Alignas(8) u8 bytes[FILE_MEMO_BYTES];
	char text[FILE_MEMO_BYTES + FILE_NAME_GROWTH];
};

#define FILE_MEMOS 128
#define FACTS_MAX 16
#define NOTES_MAX 8192

#ifdef FUZZING
/* Small inputs reach these limits, and ASan takes milliseconds to set up the real ones. */
#define VALUES_MAX 512
#define SCRATCH_SIZE (2 * SCRATCH_MAX)
#define EVENT_TEXT_MAX (64 * 1024)
#define INDEX_ENTRIES_MAX 4096
#else
/* Only the pages that the largest line has needed are ever touched. */
#define VALUES_MAX (256 * 1024)
#define SCRATCH_SIZE (4 * 1024 * 1024)
/* More than the hooks copy for one call: only pointers that share memory can reach it. */
#define EVENT_TEXT_MAX (8 * 1024 * 1024)
/* More than the steps that the hooks run for one call. */
#define INDEX_ENTRIES_MAX (512 * 1024)
#endif

/* Each takes several values. */
#define DUMPED_MAX (VALUES_MAX / 4)

/* Offsets from a call's first chunk: of one chunk, and of the like one so far that ends last. */
struct index_entry {
	u32 chunk, farthest;
};

struct decoder {
	struct event event;
	/* Each event starts as a copy, since the instruction that would clear it is slow to start.
	 */
	struct event blank_event;
	enum abi native_abi, abi;
	enum syntax syntax;
	/* NULL unless some data is to be dumped. */
	const struct output_options *dumping;
	bool shows_environment;
	u32 string_limit;
	/* The second says that calls may have the chunks of cause_chunks.h. */
	bool records_faults, has_checks, has_graphs;
	/* From the records that describe; each is NULL until one has come. */
	struct augmented *augmented;
	struct described *described;
	struct formats *formats;
	/* By their names; see argument_types.h. */
	struct table argument_types;
	struct demangler demangler;
	struct name_memo name_memos[NAME_MEMOS];
	struct file_memo file_memos[FILE_MEMOS];
	u64 records_seen;

	const struct record_call *call;
	struct row operation_row;
	/* Where the errno of the present call began, or empty. */
	struct view origin;
	u64 subcall_registers[SYSCALL_ARGS];
	/* The call's chunks, and the last one found: the next is usually just after it. */
	const u8 *chunks, *chunks_end, *cursor;
	/* The value of `records_seen` for which `index` was last built. */
	u64 indexed_record;
	size_t index_size;
	bool uses_image;
	/* The marks of all strings since decode_working_directory() last ran. */
	u16 string_marks;
	const struct scope *scope;
	/* The integer being shown, and whether its place is an output. */
	u64 integer;
	bool in_output;
	/* What is left of the total of the enclosing SCATTERED(). */
	u64 unshared;
	/* The last length was that of an output for which the caller had too little room. */
	bool length_grew;

	const char *label;
	/* Below `room`, which is 0 once any limit is near, a value is added without more checks. */
	size_t count, room;
	/* The open groups. Those that found no room are only counted. */
	struct value *groups[VALUE_DEPTH_MAX];
	size_t depth, dropped_depth;
	size_t scratch_used;
	u64 text_size;
	struct fact facts[FACTS_MAX];
	struct view notes[NOTES_MAX];
	/* Takes a value for which there is no room. */
	struct value overflow;
	struct value values[VALUES_MAX];
	struct dumped_buffer dumped[DUMPED_MAX];
	struct index_entry index[INDEX_ENTRIES_MAX];
	_Alignas(8) char scratch[SCRATCH_SIZE + SCRATCH_MAX];
};

/* Up to `size` bytes of a record. */
static inline struct view record_bytes(const struct record *record, size_t offset, size_t size)
{
	return view_slice((struct view){ (const u8 *)record, record->size }, offset, size);
}

static inline unsigned int path_marks(const struct type *text)
{
	return (text->traits & TRAIT_PATH ? MARK_PATH : 0) |
	       (text->traits & TRAIT_LOOKED_UP ? MARK_LOOKED_UP : 0);
}

/* After the arguments and the result. */
void decode_working_directory(struct decoder *decoder);
void decode_loaded_files(struct decoder *decoder);
/* Makes the OWN_GIVEN_FILE the event's subject. NULL if there is none. */
const struct open_file *decode_given_file(struct decoder *decoder);

/* Takes the bytes of a description with the key DESCRIBES_ARGUMENT. */
void argument_type_describe(struct decoder *decoder, struct view bytes);

void values_reset(struct decoder *decoder);
struct value *value_add(struct decoder *decoder, enum value_kind kind);

/* Counts the bytes of a string, a buffer or the name of an fd towards EVENT_TEXT_MAX. */
static inline void count_text(struct decoder *decoder, size_t size)
{
	decoder->text_size += size;
	if (decoder->text_size >= EVENT_TEXT_MAX)
		decoder->room = 0;
}

void decode_fields(struct decoder *decoder, const struct field *fields, const struct place *places);
/* One of them, within the present scope. */
void decode_field(struct decoder *decoder, const struct field *field, const struct place *place);
void decode_pointer(struct decoder *decoder, const struct type *type, const struct place *place);
void decode_trailing(struct decoder *decoder, const struct type *type, const struct place *place);
bool decode_length(struct decoder *decoder, const struct length *length, bool is_output,
		   u64 *count);
/* The same as decoder_lookup(), and gives the width of the value. */
bool decoder_lookup_sized(struct decoder *decoder, const char *name, bool is_output, u64 *number,
			  u32 *width);
/* Of a record that is at least as long as a call's. */
void take_chunks(struct decoder *decoder, const struct record *record);
/* Gives the event its thread and CPU, and the decoder its chunks. */
void take_call_record(struct decoder *decoder, const struct record_call *call);
/* From a result as syscalls return it. A success still needs its value in `result`. */
void decode_outcome(struct decoder *decoder, s64 ret);
/* And the result, once the outcome is set. It may change the registers. */
void decode_arguments(struct decoder *decoder, const struct row *row, u64 *registers);
/* Before decode_why(), which names the function that it finds to blame. */
void decode_kernel_graph(struct decoder *decoder);
/* A member of `why`, if the call has any. */
void emit_disk_requests(struct decoder *decoder);
/* For a result that is a pid. */
void describe_pid_result(struct decoder *decoder, const struct value *result);
/* After the rest of a call. They set the event's groups, if the call has what they are made of. */
void decode_why(struct decoder *decoder);
void decode_stack(struct decoder *decoder);
/* The first emits a member of `why`, if the call has a cause. The second follows that group. */
void emit_cause(struct decoder *decoder);
struct view origin_in_words(struct decoder *decoder);
void decode_holders(struct decoder *decoder);

/* Returns the group, or NULL if there was no room for it. It is to be closed either way. */
const struct value *open_group(struct decoder *decoder, const char *label, enum value_kind kind);
void emit_named_number(struct decoder *decoder, const char *label, enum value_kind kind,
		       u64 number);
void emit_named_string(struct decoder *decoder, const char *label, struct view text);

/* The bytes of a chunk that has this kind, phase and key; `data` is NULL if there is none. */
struct view chunk_find(struct decoder *decoder, enum chunk_kind kind, enum phase phase, u64 key);

/* The longest run of bytes at `address` that one phase copied. `wanted` is 0 for a string. */
struct view memory_in(struct decoder *decoder, enum phase phase, u64 address, size_t wanted);
/* The same as decoder_memory() for an input. Sets `is_late` if it was read after the call. */
struct view input_memory(struct decoder *decoder, u64 address, size_t wanted, bool *is_late);

/* Whether the first release copied what this argument or member of the present call points to. */
bool first_release_followed(struct decoder *decoder, const char *label);

/* Whether the call wrote to any of this memory, as far as its outputs were captured. */
bool was_overwritten(struct decoder *decoder, u64 address, size_t size);

#endif
