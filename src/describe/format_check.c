#include "describe/format_check.h"

#include <stdlib.h>
#include <traceevent/event-parse.h>

#include "decoder.h"

#define WIDTH_DIGITS_MAX 3

struct check {
	const struct event_format *format;
	struct view record;
};

static const struct tep_print_arg *without_casts(const struct tep_print_arg *arg)
{
	while (arg && arg->type == TEP_PRINT_TYPE)
		arg = arg->typecast.item;
	return arg;
}

static bool has_field(const struct check *check, const char *name, bool dynamic)
{
	const struct format_field *field = name ? format_field(check->format, name) : NULL;

	return field && (!dynamic || field->storage >= FIELD_DYNAMIC);
}

/* The value of a constant, a field or an array's length; for anything else, the largest number. */
static u64 plain_value(const struct check *check, const struct tep_print_arg *arg)
{
	const struct format_field *field;

	switch (arg->type) {
	case TEP_PRINT_ATOM:
		return strtoull(arg->atom.atom, NULL, 0);
	case TEP_PRINT_FIELD:
		field = format_field(check->format, arg->field.name);
		return field->storage == FIELD_SCALAR ?
			       view_number(check->record, field->offset, field->size) :
			       ~0ULL;
	case TEP_PRINT_DYNAMIC_ARRAY_LEN:
		field = format_field(check->format, arg->dynarray.field->name);
		return field_bytes(field, check->record).size;
	default:
		return ~0ULL;
	}
}

/* A cast or a division can only make a small number smaller. */
static bool is_small(const struct check *check, const struct tep_print_arg *arg)
{
	arg = without_casts(arg);
	if (arg->type == TEP_PRINT_OP && !strcmp(arg->op.op, "/"))
		return is_small(check, arg->op.left);
	return plain_value(check, arg) <= PRINT_COUNT_MAX;
}

static bool is_divisor(const struct check *check, const struct tep_print_arg *arg)
{
	u64 value = plain_value(check, arg);

	if (arg->type == TEP_PRINT_OP && !strcmp(arg->op.op, "<<"))
		return plain_value(check, arg->op.left) == 1 &&
		       plain_value(check, arg->op.right) < 64;
	return value && value != ~0ULL;
}

/* For an empty mask of CPUs, the library asks for gigabytes. */
static bool is_safe_mask(const struct check *check, const char *name)
{
	size_t size;

	if (!has_field(check, name, true))
		return false;
	size = field_bytes(format_field(check->format, name), check->record).size;
	return size && size <= PRINT_COUNT_MAX;
}

static bool is_field(const struct tep_print_arg *arg)
{
	return arg->type == TEP_PRINT_FIELD || arg->type == TEP_PRINT_DYNAMIC_ARRAY;
}

static bool is_safe(const struct check *check, const struct tep_print_arg *arg, int depth);

static bool is_safe_operation(const struct check *check, const struct tep_print_arg_op *op,
			      int depth)
{
	if (!op->op || !is_safe(check, op->left, depth) || !is_safe(check, op->right, depth))
		return false;
	switch (op->op[0]) {
	case '/':
	case '%':
		return is_divisor(check, op->right);
	case '[':
		return is_field(without_casts(op->left)) && is_small(check, op->right);
	case '?':
		return op->right->type == TEP_PRINT_OP;
	default:
		return true;
	}
}

static bool is_safe_run(const struct check *check, const struct tep_print_arg *start,
			const struct tep_print_arg *count, int depth)
{
	return is_safe(check, start, depth) && is_field(start) && is_safe(check, count, depth) &&
	       is_small(check, count);
}

static bool is_safe(const struct check *check, const struct tep_print_arg *arg, int depth)
{
	if (!arg || ++depth > 2 * PRINT_DEPTH_MAX)
		return false;
	switch (arg->type) {
	case TEP_PRINT_NULL:
		return true;
	case TEP_PRINT_ATOM:
		return arg->atom.atom;
	case TEP_PRINT_FIELD:
		return has_field(check, arg->field.name, false);
	case TEP_PRINT_FLAGS:
		return is_safe(check, arg->flags.field, depth);
	case TEP_PRINT_SYMBOL:
		return is_safe(check, arg->symbol.field, depth);
	case TEP_PRINT_HEX:
	case TEP_PRINT_HEX_STR:
		return is_safe_run(check, arg->hex.field, arg->hex.size, depth);
	case TEP_PRINT_INT_ARRAY:
		return is_safe_run(check, arg->int_array.field, arg->int_array.count, depth) &&
		       is_safe(check, arg->int_array.el_size, depth) &&
		       plain_value(check, arg->int_array.el_size) <= sizeof(u64);
	case TEP_PRINT_TYPE:
		return arg->typecast.type && is_safe(check, arg->typecast.item, depth);
	case TEP_PRINT_STRING:
		return has_field(check, arg->string.string, true);
	case TEP_PRINT_BITMASK:
	case TEP_PRINT_CPUMASK:
		return is_safe_mask(check, arg->bitmask.bitmask);
	case TEP_PRINT_DYNAMIC_ARRAY:
	case TEP_PRINT_DYNAMIC_ARRAY_LEN:
		return arg->dynarray.field && has_field(check, arg->dynarray.field->name, true);
	case TEP_PRINT_OP:
		return is_safe_operation(check, &arg->op, depth);
	default:
		return false;
	}
}

static bool skip_digits(const char **at)
{
	size_t length = strspn(*at, "0123456789");

	*at += length;
	return length <= WIDTH_DIGITS_MAX;
}

/* From after a %, to the letter of a conversion that makes little text. NULL for any other. */
static const char *skip_modifiers(const char *at)
{
	size_t length;

	at += strspn(at, "#-0");
	if (!skip_digits(&at) || (*at == '.' && (at++, !skip_digits(&at))))
		return NULL;
	length = strspn(at, "hlLzZ");
	return at[length] && strchr(length ? "diouxX" : "diouxXcps", at[length]) ? at + length :
										   NULL;
}

/* The library hands each conversion to printf(), and leaves out a precision that is negative. */
static bool has_safe_conversions(const struct check *check, const struct tep_print_fmt *print)
{
	const struct tep_print_arg *arg = print->args;
	/* Versions differ on whether %c takes an argument. */
	bool knows_argument = true;

	for (const char *at = print->format; at && *at; at++) {
		if ((*at == '\\' && at[1]) || (*at == '%' && at[1] == '%')) {
			at++;
			continue;
		}
		if (*at != '%')
			continue;
		if (!strncmp(at, "%.*s", 4) || !strncmp(at, "%*p", 3)) {
			if (!arg || (at[1] == '.' && !(knows_argument && is_small(check, arg))))
				return false;
			arg = arg->next;
			at = strchr(at, '*');
		}
		at = skip_modifiers(at + 1);
		if (!at || !arg)
			return false;
		knows_argument &= *at != 'c';
		arg = arg->next;
	}
	return true;
}

bool print_is_safe_to_run(const struct event_format *format, const struct tep_event *compiled,
			  struct view record)
{
	struct check check = { format, record };

	for (size_t i = 0; i < format->count; i++)
		if (!field_bytes(&format->fields[i], record).data)
			return false;
	for (const struct tep_print_arg *arg = compiled->print_fmt.args; arg; arg = arg->next)
		if (!is_safe(&check, arg, 0))
			return false;
	return has_safe_conversions(&check, &compiled->print_fmt);
}
