#include "cli/named_values.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/errors.h"
#include "base/message.h"
#include "base/suggestion.h"
#include "decoder.h"

static const struct {
	const char *name;
	int number;
} aliases[] = { { "EWOULDBLOCK", EAGAIN }, { "EDEADLOCK", EDEADLK }, { "ENOTSUP", EOPNOTSUPP } };

/* A line shows an error that has no name as E and its number. 0 if the text is neither. */
static int number_of(const char *text)
{
	const char *digits = text + (*text == 'E' || *text == 'e');
	long number = strtol(digits, NULL, 10);

	if (!digits[strspn(digits, "0123456789")])
		return number < RESULT_BITS ? (int)number : 0;
	for (size_t i = 0; i < ARRAY_SIZE(aliases); i++)
		if (!strcasecmp(text, aliases[i].name))
			return aliases[i].number;
	for (int error = 1; error < RESULT_BITS; error++)
		if (!strcasecmp(text, error_by_number(error).name ?: ""))
			return error;
	return 0;
}

static int refuse(struct option_value value)
{
	struct suggestion suggestion = { .typed = value.text };

	for (int error = 1; error < RESULT_BITS; error++)
		if (error_by_number(error).name)
			suggestion_offer(&suggestion, error_by_number(error).name);
	if (suggestion.best)
		return fail("unknown errno '%s'; did you mean '%s'?", value.text, suggestion.best);
	return fail("unknown errno '%s'; give %s a name such as ENOENT, or a number from 1 to %d",
		    value.text, value.option, RESULT_BITS - 1);
}

int parse_errno_number(struct option_value value)
{
	/* Kernel code and logs write -ENOENT. */
	return number_of(value.text + (*value.text == '-')) ?: refuse(value);
}

int parse_errno(struct option_value value, uint8_t *bits)
{
	int number = parse_errno_number(value);

	if (number < 0)
		return -1;
	bit_set(bits, number);
	if (number == EINTR) {
		bit_set(bits, ERESTARTSYS);
		bit_set(bits, ERESTARTNOHAND);
		bit_set(bits, ERESTART_RESTARTBLOCK);
	}
	return 0;
}

int parse_signal(const char *item, uint64_t *signals)
{
	const char *bare = strncasecmp(item, "SIG", 3) == 0 ? item + 3 : item;
	long number = item[strspn(item, "0123456789")] ? 0 : strtol(item, NULL, 10);
	struct suggestion suggestion = { .typed = bare };

	for (u32 signal = 1; signal_name(signal); signal++) {
		if (number == (long)signal || !strcasecmp(bare, signal_name(signal))) {
			*signals |= 1ULL << (signal - 1);
			return 0;
		}
		suggestion_offer(&suggestion, signal_name(signal));
	}
	if (suggestion.best && !isdigit((unsigned char)*item))
		return fail("unknown signal '%s'; did you mean 'SIG%s'?", item, suggestion.best);
	return fail("unknown signal '%s'; give a name such as SIGSEGV, or a number from 1 to 64",
		    item);
}
