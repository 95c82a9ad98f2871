/*
 * What the function of an irregular type works with. Decoding does no I/O and no allocation, and
 * cannot fail: what makes no sense is shown as numbers or bytes.
 */
#ifndef AUGTRACE_DECODER_H
#define AUGTRACE_DECODER_H

#include <string.h>

#include "record.h"
#include "types.h"
#include "value.h"

/* The bytes of one value, in a register or in the traced program's memory. */
struct place {
	struct view bytes;
	/* Behind an INOUT() pointer: the same bytes as the call left them, or NULL. */
	const u8 *after;
	u64 address;
	/* The kernel wrote these bytes, so an fd in them is named as it was at exit. */
	bool is_output;
	/* There were more bytes than were captured. */
	bool cut;
	/* The same, though they were wanted: the bytes may end anywhere. */
	bool is_partial;
	/* They were read after a call that may have changed them. */
	bool input_is_lost;
};

static inline struct place place_slice(const struct place *place, size_t offset, size_t size)
{
	struct place part = { .bytes = view_slice(place->bytes, offset, size),
			      .address = place->address + offset,
			      .is_output = place->is_output,
			      .input_is_lost = place->input_is_lost };

	if (place->after && offset <= place->bytes.size)
		part.after = place->after + offset;
	return part;
}

enum abi decoder_abi(const struct decoder *decoder);
enum syntax decoder_syntax(const struct decoder *decoder);
bool decoder_shows_environment(const struct decoder *decoder);

/* The same as names_find(), but quick for a value that it was asked before. */
const struct name *decoder_find_name(struct decoder *decoder, const struct names *names, u64 value,
				     u64 mask);

/* The value of an argument, of a member of an enclosing struct, or of "ret", if it is known. */
bool decoder_lookup(struct decoder *decoder, const char *name, u64 *number);
/* The same, but a pointer stands for itself. */
bool decoder_is_nonzero(struct decoder *decoder, const char *name);

/*
 * The captured memory from `address` on, which is empty if there is none. It may be shorter or
 * longer than `wanted`, which is 0 for a string.
 */
struct view decoder_memory(struct decoder *decoder, u64 address, size_t wanted, bool is_output);

/*
 * Fills in the `size` bytes at place->address, or as many as there are, before and after the call.
 * `direction` has the traits of the pointer to them. Returns false without any.
 */
bool decoder_fetch(struct decoder *decoder, struct place *place, size_t size,
		   unsigned int direction);

/* NULL unless the call was given this fd, and it was a socket. */
const struct fd_socket *decoder_socket(struct decoder *decoder, int fd);

/* NULL unless the call was given this fd, and it was open. */
const struct open_file *decoder_file(struct decoder *decoder, int fd);

/* An array of struct generic_family, if the call was given a socket of generic netlink. */
struct view decoder_generic_families(struct decoder *decoder);

/* What OP_SIGNAL_MASK noted at the call's exit. */
bool decoder_signal_mask(struct decoder *decoder, u64 *set);

/* What OP_COUNT noted for the vector at `address`. */
bool decoder_count(struct decoder *decoder, u64 address, u64 *count);

/*
 * After a successful execve whose inputs faulted: where the new program has them. While
 * `decoder_use_image` is on, decoder_memory() and decoder_count() look there.
 */
const struct new_image *decoder_image(struct decoder *decoder);
void decoder_use_image(struct decoder *decoder, bool on);

/* Room for text that lasts as long as the values do. Always succeeds for up to SCRATCH_MAX bytes.
 */
#define SCRATCH_MAX 8192
char *decoder_scratch(struct decoder *decoder, size_t size);

/* Emits the value of any type. */
void decode_type(struct decoder *decoder, const struct type *type, const struct place *place);
/* Emits a struct's members into the group that is open. */
void decode_members(struct decoder *decoder, const struct type *type, const struct place *place);

/* Names the next value, as each member of a struct must be. */
void emit_label(struct decoder *decoder, const char *label);

void emit_number(struct decoder *decoder, enum value_kind kind, u64 number);
void emit_word(struct decoder *decoder, const char *word);
void emit_constant(struct decoder *decoder, const struct name *name);
__attribute__((format(printf, 2, 3))) void emit_formatted_word(struct decoder *decoder,
							       const char *format, ...);
void emit_string(struct decoder *decoder, struct view text, unsigned int marks);
/* `data` is the start of `length` bytes. It is cut to --string-limit. */
void emit_buffer(struct decoder *decoder, struct view data, u64 length);
void emit_count(struct decoder *decoder, u64 count, const char *noun);
void emit_pid(struct decoder *decoder, s32 pid, bool is_output);
void emit_fd(struct decoder *decoder, int fd, bool is_output);
/* The `show` of a network interface's index. For strace's text, one with a name is that string. */
void show_interface(struct decoder *decoder, const struct type *type, u64 number);
/* For memory that the record lacks: it is unreadable if it faulted, and else only an address. */
void emit_missing(struct decoder *decoder, u64 address);
/*
 * Says that the value which began at `position` ends where `place` does, short of `wanted` bytes.
 * If it shows nothing, it becomes a missing one.
 */
size_t emit_position(const struct decoder *decoder);
void emit_partial(struct decoder *decoder, size_t position, const struct place *place,
		  size_t wanted);
/* For a value that has no type of its own: the one that began at `position` gets this idiom. */
void emit_idiom(struct decoder *decoder, size_t position, const struct idiom *idiom);
/* For SYNTAX_JSON: makes the value at `position` the decoded form of the one before, at `released`.
 */
void emit_as_decoded_form(struct decoder *decoder, size_t released, size_t position);
void emit_enum(struct decoder *decoder, const struct names *names, u64 number);
void emit_flags(struct decoder *decoder, const struct names *names, u64 bits);
/* Adds the names of `bits` to the flags group that is open, and returns the bits that have none. */
u64 emit_flag_names(struct decoder *decoder, const struct names *names, u64 bits);

void emit_open(struct decoder *decoder, enum value_kind kind);
/* Marks the group that is open. */
void emit_mark(struct decoder *decoder, enum value_mark mark);
void emit_close(struct decoder *decoder);

/* What the decoder itself needs from the beautifiers. */
extern const struct type siginfo_type;
extern const struct names netlink_protocols, capability_names;
/* Without "SIG"; NULL if there is no such signal. */
const char *signal_name(u32 signal);

#endif
