/*
 * execve and its vectors of strings. If an input faulted at entry and the call succeeded, the old
 * memory is gone, so what is missing comes from the new program's own copy.
 */
#include <stdio.h>

#include "decoder.h"
#include "planner.h"
#include "row.h"

/* Constants from: linux/fcntl.h */
#include "constants/exec.h"

#define ARGV_MAX 4096
/* A longer vector is not counted to its end. */
#define COUNT_MAX 16384
/* The kernel's own limit, with 4K pages. */
#define ARGUMENT_SIZE_MAX (128 * 1024)

#define PROC_FD_PREFIX_MAX 32

/* Counts a vector's entries, and keeps the first `kept` with their strings. */
static void plan_vector(struct planner *planner, struct location location, u32 kept)
{
	u32 word = abi_word_size(planner_abi(planner)), top, ended, within, beyond;
	struct step copy = { .op = OP_COPY, .b = NO_REGISTER, .x = word };
	struct step string = { .op = OP_STRING, .b = NO_REGISTER, .x = ARGUMENT_SIZE_MAX };
	u8 vector = plan_load(planner, location, word), count = plan_constant(planner, 0);

	if (!planner_at_entry(planner))
		return;
	copy.a = plan_register(planner);
	plan_step(planner, (struct step){ .op = OP_LINEAR, .to = copy.a, .a = vector, .x = 1 });
	top = plan_next_step(planner);
	string.a = plan_load(planner, (struct location){ .reg = copy.a, .in_memory = true }, word);
	ended = plan_step(planner, (struct step){ .op = OP_JUMP_IF_EQUAL, .a = string.a, .y = 0 });
	if (kept) {
		within = plan_step(planner,
				   (struct step){ .op = OP_JUMP_IF_BELOW, .a = count, .y = kept });
		beyond = plan_step(planner, (struct step){ .op = OP_JUMP });
		plan_land(planner, within);
		plan_step(planner, copy);
		plan_step(planner, string);
		plan_land(planner, beyond);
	}
	plan_add(planner, copy.a, word);
	plan_add(planner, count, 1);
	plan_step(planner,
		  (struct step){ .op = OP_JUMP_IF_BELOW, .a = count, .x = top, .y = COUNT_MAX });
	beyond = plan_step(planner, (struct step){ .op = OP_JUMP });
	plan_land(planner, ended);
	plan_step(planner, (struct step){ .op = OP_COUNT, .a = vector, .b = count });
	plan_land(planner, beyond);
}

static void plan_argv(struct planner *planner, UNUSED const struct type *type,
		      struct location location)
{
	plan_vector(planner, location, ARGV_MAX);
}

static void plan_envp(struct planner *planner, UNUSED const struct type *type,
		      struct location location)
{
	plan_vector(planner, location, planner_copies_environment(planner) ? ARGV_MAX : 0);
}

static void plan_program(struct planner *planner, const struct type *type, struct location location)
{
	plan_type(planner, type->target, location);
}

struct vector {
	u64 address, count;
	u32 word;
	bool in_image, is_counted;
};

struct string {
	u64 address;
	/* `data` is NULL if it could not be read. */
	struct view text;
	unsigned int marks;
};

static struct string string_at(struct decoder *decoder, u64 address, bool in_image)
{
	struct string string = { .address = address };
	size_t captured;

	decoder_use_image(decoder, in_image);
	string.text = decoder_memory(decoder, address, 0, false);
	decoder_use_image(decoder, false);
	captured = string.text.size;
	if (captured)
		string.text.size = strnlen((const char *)string.text.data, captured);
	string.marks = string.text.size == captured ? MARK_CUT : 0;
	return string;
}

static bool is_whole(const struct string *string)
{
	return string->text.data && !string->marks;
}

static void emit_argument(struct decoder *decoder, const struct string *string)
{
	size_t position = emit_position(decoder);

	if (!string->text.data) {
		emit_missing(decoder, string->address);
		return;
	}
	emit_string(decoder, string->text, string->marks);
	if (string->marks && string->text.size < ARGUMENT_SIZE_MAX)
		emit_partial(decoder, position,
			     &(struct place){ .bytes = string->text, .address = string->address },
			     ARGUMENT_SIZE_MAX);
}

static struct vector vector_at(struct decoder *decoder, u64 address, enum abi abi, bool in_image)
{
	struct vector vector = { .address = address,
				 .word = abi_word_size(abi),
				 .in_image = in_image };

	decoder_use_image(decoder, in_image);
	vector.is_counted = decoder_count(decoder, address, &vector.count);
	decoder_use_image(decoder, false);
	return vector;
}

/* Its address is 0 if the entry itself was not captured. */
static struct string vector_entry(struct decoder *decoder, const struct vector *vector, u64 index)
{
	struct view pointer;

	decoder_use_image(decoder, vector->in_image);
	pointer = decoder_memory(decoder, vector->address + index * vector->word, vector->word,
				 false);
	return string_at(decoder,
			 pointer.size < vector->word ? 0 : view_number(pointer, 0, vector->word),
			 vector->in_image);
}

/* For a script, the kernel puts the interpreter and its option first, and the path in argv[0]. */
static bool looks_like_script(struct decoder *decoder, const struct new_image *image,
			      const struct vector *argv)
{
	struct view path = string_at(decoder, image->filename, true).text;

	for (u64 i = 1; i <= 2 && i < argv->count; i++) {
		struct view text = vector_entry(decoder, argv, i).text;

		if (text.data && text.size == path.size && path.data &&
		    !memcmp(text.data, path.data, path.size))
			return true;
	}
	return false;
}

/* The kernel turns an empty argv into [""]. */
static bool looks_made_up(struct decoder *decoder, const struct vector *argv)
{
	return argv->count == 1 && !vector_entry(decoder, argv, 0).text.size;
}

static u64 pointer_in(struct decoder *decoder, const struct place *place)
{
	return view_number(place->bytes, 0, abi_word_size(decoder_abi(decoder)));
}

static void emit_arguments(struct decoder *decoder, const struct vector *argv,
			   const struct vector *copy)
{
	/* An interpreter's arguments shift the rest, and argv[0] is then gone. */
	u64 shift = copy->count - argv->count;
	bool has_copy = copy->is_counted && copy->count >= argv->count;
	size_t position = emit_position(decoder);
	u64 i;

	emit_open(decoder, VALUE_ARRAY);
	for (i = 0; i < argv->count; i++) {
		struct string string = vector_entry(decoder, argv, i);

		if (!string.address)
			break;
		if (!is_whole(&string) && has_copy && (i || !shift)) {
			struct string copied = vector_entry(decoder, copy, i + shift);

			string = copied.text.data ? copied : string;
		}
		emit_argument(decoder, &string);
	}
	if (i < argv->count)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
	if (i < argv->count && i < ARGV_MAX)
		emit_partial(
			decoder, position,
			&(struct place){ .bytes.size = i * argv->word, .address = argv->address },
			(i + 1) * argv->word);
}

static void emit_readable_part(struct decoder *decoder, struct vector vector)
{
	vector.count = ARGV_MAX + 1;
	emit_arguments(decoder, &vector, &(struct vector){ 0 });
}

static void decode_argv(struct decoder *decoder, UNUSED const struct type *type,
			const struct place *place)
{
	const struct new_image *image = decoder_image(decoder);
	struct vector argv =
		vector_at(decoder, pointer_in(decoder, place), decoder_abi(decoder), false);
	struct vector copy = { 0 };

	if (image)
		copy = vector_at(decoder, image->argv, image->abi, true);
	if (!argv.address) {
		emit_number(decoder, VALUE_NULL, 0);
	} else if (argv.is_counted) {
		emit_arguments(decoder, &argv, &copy);
	} else if (copy.is_counted && !looks_like_script(decoder, image, &copy) &&
		   !looks_made_up(decoder, &copy)) {
		emit_arguments(decoder, &copy, &copy);
	} else if (vector_entry(decoder, &argv, 0).address) {
		emit_readable_part(decoder, argv);
	} else {
		emit_missing(decoder, argv.address);
	}
}

/* JSON keeps the count that it has without --env. */
static void emit_variables(struct decoder *decoder, const struct vector *envp,
			   const struct vector *copy)
{
	if (decoder_syntax(decoder) != SYNTAX_JSON) {
		emit_arguments(decoder, envp, copy);
		return;
	}
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "count");
	emit_number(decoder, VALUE_UNSIGNED, envp->count);
	emit_label(decoder, "vars");
	emit_arguments(decoder, envp, copy);
	emit_close(decoder);
}

static void decode_envp(struct decoder *decoder, UNUSED const struct type *type,
			const struct place *place)
{
	const struct new_image *image = decoder_image(decoder);
	u64 address = pointer_in(decoder, place);
	struct vector envp = vector_at(decoder, address, decoder_abi(decoder), false);
	struct vector copy = { 0 };

	if (image)
		copy = vector_at(decoder, image->envp, image->abi, true);
	if (!envp.is_counted && copy.is_counted)
		envp = copy;
	if (!address)
		emit_number(decoder, VALUE_NULL, 0);
	else if (envp.is_counted && decoder_shows_environment(decoder) &&
		 (!envp.count || vector_entry(decoder, &envp, 0).address))
		emit_variables(decoder, &envp, &copy);
	else if (envp.is_counted)
		emit_count(decoder, envp.count, "vars");
	else if (decoder_shows_environment(decoder) && vector_entry(decoder, &envp, 0).address)
		emit_readable_part(decoder, envp);
	else
		emit_missing(decoder, address);
}

/* The kernel records a path that is relative to an fd as /dev/fd/N/PATH. */
static struct view without_fd_prefix(struct view path, int fd)
{
	char prefix[PROC_FD_PREFIX_MAX];
	size_t length = snprintf(prefix, sizeof(prefix), "/dev/fd/%d/", fd);

	if (path.size < length - 1 ||
	    memcmp(path.data, prefix, path.size < length ? path.size : length) != 0)
		return path;
	return view_slice(path, length, SIZE_MAX);
}

static void decode_program(struct decoder *decoder, const struct type *type,
			   const struct place *place)
{
	const struct new_image *image = decoder_image(decoder);
	struct string path = string_at(decoder, pointer_in(decoder, place), false), copy = { 0 };
	u64 fd;

	if (image && !is_whole(&path))
		copy = string_at(decoder, image->filename, true);
	if (!copy.text.data) {
		decode_type(decoder, type->target, place);
		return;
	}
	if (decoder_lookup(decoder, "fd", &fd))
		copy.text = without_fd_prefix(copy.text, (int)fd);
	emit_string(decoder, copy.text, copy.marks | MARK_PATH | MARK_LOOKED_UP);
}

#define PROGRAM \
	TYPE(.kind = TYPE_CUSTOM, .noun = "path", .target = PATH, .decode = decode_program, \
	     .plan = plan_program)
#define ARGV TYPE(.kind = TYPE_CUSTOM, .noun = "strings", .decode = decode_argv, .plan = plan_argv)
#define ENVP TYPE(.kind = TYPE_CUSTOM, .noun = "count", .decode = decode_envp, .plan = plan_envp)

static const struct names exec_flags =
	NAMES(NAME(AT_, SYMLINK_NOFOLLOW), NAME(AT_, EMPTY_PATH), NAME(AT_, EXECVE_CHECK));

#define RUNS(...) \
	DOES(EFFECT(RUNS, .path = "filename", .fd = "program", .other = "argv", __VA_ARGS__), \
	     EFFECT(LOADS, .fd = "interpreter"), EFFECT(LOADS, .fd = "loader"))

ROW(execve, .abis = ON_ALL, .result = INT, .classes = CLASS_FILE | CLASS_PROCESS | RUNS(),
    .hook_flags = PLAN_EXECS,
    .args = { { "filename", PROGRAM }, { "argv", ARGV }, { "envp", ENVP } });
ROW(execveat, .abis = ON_ALL, .result = INT,
    .classes = CLASS_FILE | CLASS_PROCESS | RUNS(WHEN(HAS_NONE("flags", K_AT_EXECVE_CHECK))),
    .hook_flags = PLAN_EXECS,
    .args = { { "fd", DIRECTORY_FD },
	      { "filename", PROGRAM },
	      { "argv", ARGV },
	      { "envp", ENVP },
	      { "flags", FLAGS(exec_flags) } });
