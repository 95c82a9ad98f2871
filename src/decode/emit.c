/* Appends values to the decoder's list. When that is full, the open groups are marked as cut. */
#include <stdarg.h>
#include <stdio.h>

#include "decode/state.h"

#define FORMATTED_WORD_MAX 128
/* Kept for closing the open groups, for the call's result, and for its later arguments. */
#define KEPT_FOR_ENDS (VALUE_DEPTH_MAX + 1)
#define KEPT_FOR_RESULT (KEPT_FOR_ENDS + 128)
#define VALUES_RESERVED (KEPT_FOR_RESULT + 128)

void values_reset(struct decoder *decoder)
{
	decoder->count = 0;
	decoder->room = VALUES_MAX - VALUES_RESERVED;
	decoder->depth = 0;
	decoder->dropped_depth = 0;
	decoder->scratch_used = 0;
	decoder->text_size = 0;
	decoder->label = NULL;
}

static bool has_room_near_limit(struct decoder *decoder)
{
	size_t limit = VALUES_MAX - (decoder->event.result ? KEPT_FOR_ENDS : KEPT_FOR_RESULT);
	bool is_full = decoder->count >= VALUES_MAX - VALUES_RESERVED ||
		       decoder->text_size >= EVENT_TEXT_MAX;

	if ((!is_full || decoder->event.result || decoder->depth <= 1) && decoder->count < limit &&
	    decoder->scratch_used < SCRATCH_SIZE && !decoder->dropped_depth)
		return true;
	if (!decoder->dropped_depth)
		emit_mark(decoder, MARK_CUT);
	return false;
}

HOT_INLINE bool has_room(struct decoder *decoder)
{
	return decoder->count < decoder->room || has_room_near_limit(decoder);
}

struct value *value_add(struct decoder *decoder, enum value_kind kind)
{
	struct value *value =
		has_room(decoder) ? &decoder->values[decoder->count++] : &decoder->overflow;

	value->kind = kind;
	value->width = 0;
	value->marks = 0;
	value->label = decoder->label;
	decoder->label = NULL;
	return value;
}

char *decoder_scratch(struct decoder *decoder, size_t size)
{
	char *text = decoder->scratch + decoder->scratch_used;

	/* Once it is full no value is added, so nothing refers to the spare room at its end. */
	decoder->scratch_used += RECORD_ALIGN(size);
	if (decoder->scratch_used >= SCRATCH_SIZE) {
		decoder->scratch_used = SCRATCH_SIZE;
		decoder->room = 0;
	}
	return text;
}

void emit_label(struct decoder *decoder, const char *label)
{
	decoder->label = label;
}

void emit_open(struct decoder *decoder, enum value_kind kind)
{
	struct value *group;

	if (decoder->depth == VALUE_DEPTH_MAX && !decoder->dropped_depth)
		emit_mark(decoder, MARK_CUT);
	if (decoder->depth == VALUE_DEPTH_MAX || !has_room(decoder)) {
		decoder->dropped_depth++;
		decoder->room = 0;
		return;
	}
	group = value_add(decoder, kind);
	group->number = decoder->integer;
	group->names = NULL;
	decoder->groups[decoder->depth++] = group;
}

void emit_mark(struct decoder *decoder, enum value_mark mark)
{
	if (decoder->depth && !decoder->dropped_depth)
		decoder->groups[decoder->depth - 1]->marks |= mark;
}

void emit_close(struct decoder *decoder)
{
	decoder->label = NULL;
	if (decoder->dropped_depth) {
		decoder->dropped_depth--;
		return;
	}
	decoder->depth--;
	decoder->values[decoder->count++].kind = VALUE_END;
}

void emit_number(struct decoder *decoder, enum value_kind kind, u64 number)
{
	value_add(decoder, kind)->number = number;
}

void emit_word(struct decoder *decoder, const char *word)
{
	struct value *value = value_add(decoder, VALUE_WORD);

	value->text = text_view(word);
	value->number = decoder->integer;
}

static struct value *add_name(struct decoder *decoder, const struct name *name)
{
	struct value *value = value_add(decoder, VALUE_WORD);

	value->marks = MARK_CONSTANT;
	value->text = text_view(name->text);
	value->full_offset = name->full_offset;
	value->number = name->value[decoder->abi];
	return value;
}

void emit_constant(struct decoder *decoder, const struct name *name)
{
	add_name(decoder, name);
}

void emit_formatted_word(struct decoder *decoder, const char *format, ...)
{
	char *word = decoder_scratch(decoder, FORMATTED_WORD_MAX);
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(word, FORMATTED_WORD_MAX, format, arguments);
	va_end(arguments);
	emit_word(decoder, word);
}

void emit_string(struct decoder *decoder, struct view text, unsigned int marks)
{
	struct value *value = value_add(decoder, VALUE_STRING);

	value->text = text;
	value->marks = marks;
	decoder->string_marks |= marks;
	count_text(decoder, text.size);
}

void emit_buffer(struct decoder *decoder, struct view data, u64 length)
{
	struct value *value = value_add(decoder, VALUE_BUFFER);

	value->text = view_slice(data, 0,
				 length < decoder->string_limit ? length : decoder->string_limit);
	value->number = length;
	value->marks = value->text.size < length ? MARK_CUT : 0;
	count_text(decoder, value->text.size);
}

void emit_count(struct decoder *decoder, u64 count, const char *noun)
{
	struct value *value = value_add(decoder, VALUE_COUNT);

	value->number = count;
	value->text = text_view(noun);
}

static void emit_name_or(struct decoder *decoder, const struct names *names, u64 number, u64 mask,
			 enum value_kind otherwise)
{
	const struct name *name = decoder_find_name(decoder, names, number, mask);
	struct value *value;

	if (name && name->text) {
		value = add_name(decoder, name);
		value->marks |= otherwise == VALUE_HEX ? 0 : MARK_DECIMAL;
	} else {
		value = value_add(decoder, otherwise);
		value->marks = otherwise == VALUE_HEX ? MARK_CONSTANT : 0;
		value->names = names;
	}
	value->number = number;
}

void emit_enum(struct decoder *decoder, const struct names *names, u64 number)
{
	emit_name_or(decoder, names, number, number >> 32 ? ~0ULL : UINT32_MAX, VALUE_HEX);
}

u64 emit_flag_names(struct decoder *decoder, const struct names *names, u64 bits)
{
	u64 left = bits, fields_named = 0;

	if (decoder->depth && !decoder->dropped_depth &&
	    !decoder->groups[decoder->depth - 1]->names)
		decoder->groups[decoder->depth - 1]->names = names;
	for (; names; names = names->more) {
		for (const struct name *name = names->list;
		     name && name < names->list + names->count; name++) {
			u64 value = name->value[decoder->abi];
			bool matches;

			if (name->mask)
				matches = !(fields_named & name->mask) &&
					  (left & name->mask) == value;
			else
				matches = value ? (left & value) == value : !bits;
			if (!matches || value == ABSENT)
				continue;
			emit_constant(decoder, name);
			left &= ~value;
			fields_named |= name->mask;
			if (!value && !name->mask)
				return 0;
		}
	}
	return left;
}

void emit_flags(struct decoder *decoder, const struct names *names, u64 bits)
{
	decoder->integer = bits;
	emit_open(decoder, VALUE_FLAGS);
	bits = emit_flag_names(decoder, names, bits);
	if (bits)
		emit_number(decoder, VALUE_HEX, bits);
	emit_close(decoder);
}

void show_decimal(struct decoder *decoder, const struct type *type, u64 number)
{
	emit_number(decoder, type->traits & TRAIT_SIGNED ? VALUE_SIGNED : VALUE_UNSIGNED, number);
}

void show_hex(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_number(decoder, VALUE_HEX, number);
}

void show_octal(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_number(decoder, VALUE_OCTAL, number);
}

void show_address(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_number(decoder, number ? VALUE_HEX : VALUE_NULL, number);
}

void show_enum(struct decoder *decoder, const struct type *type, u64 number)
{
	emit_name_or(decoder, type->names, number, width_mask(type_width(type, decoder->abi)),
		     VALUE_HEX);
}

void show_enum_or_decimal(struct decoder *decoder, const struct type *type, u64 number)
{
	emit_name_or(decoder, type->names, number, width_mask(type_width(type, decoder->abi)),
		     type->traits & TRAIT_SIGNED ? VALUE_SIGNED : VALUE_UNSIGNED);
}

void show_flags(struct decoder *decoder, const struct type *type, u64 number)
{
	emit_flags(decoder, type->names, number);
}

void show_fd(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_fd(decoder, (int)number, decoder->in_output);
}

void show_directory_fd(struct decoder *decoder, const struct type *type, u64 number)
{
	struct value *value;

	if ((int)number != OWN_DIRECTORY_ARGUMENT) {
		show_fd(decoder, type, number);
		return;
	}
	value = value_add(decoder, VALUE_FD);
	value->number = number;
	value->marks = MARK_WORKING_DIRECTORY;
	value->file = decoder_file(decoder, OWN_DIRECTORY_ARGUMENT);
}
