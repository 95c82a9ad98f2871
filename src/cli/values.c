#include "cli/values.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/message.h"

#define DIGITS "0123456789"
#define LISTED_FDS_MAX 4096
#define RING_BYTES_MAX (1U << 30)

struct unit {
	const char *suffix;
	uint64_t scale;
};

static const struct unit time_units[] = {
	{ "ns", 1 },	      { "us", MICROSECOND },  { "ms", MILLISECOND }, { "s", SECOND },
	{ "m", 60 * SECOND }, { "h", 3600 * SECOND }, { NULL, 0 },
};

static const struct unit size_units[] = {
	{ "B", 1 }, { "K", 1 << 10 }, { "M", 1 << 20 }, { "G", 1 << 30 }, { NULL, 0 },
};

/* 0 for an unknown suffix. */
static uint64_t unit_scale(const struct unit *unit, const char *suffix)
{
	while (unit->suffix && strcasecmp(unit->suffix, suffix) != 0)
		unit++;
	return unit->scale;
}

uint64_t time_unit_scale(const char *suffix)
{
	return unit_scale(time_units, suffix);
}

bool is_number(const char *text)
{
	return *text && !text[strspn(text, DIGITS)];
}

/* Steps over a number. strtoull() alone would also take a sign and leading space. */
static bool take_number(const char **text, uint64_t *number)
{
	char *end;

	if (!strspn(*text, DIGITS))
		return false;
	errno = 0;
	*number = strtoull(*text, &end, 10);
	*text = end;
	return errno == 0;
}

int parse_count(struct option_value value, uint64_t min, uint64_t max, uint64_t *count)
{
	const char *rest = value.text;

	if (!take_number(&rest, count) || *rest || *count < min || *count > max)
		return fail("%s cannot be '%s'; give a whole number from %" PRIu64 " to %" PRIu64,
			    value.option, value.text, min, max);
	return 0;
}

int parse_time(struct option_value value, uint64_t *ns)
{
	const char *point = value.text + strspn(value.text, DIGITS);
	const char *fraction = point + (*point == '.');
	const char *suffix = fraction + strspn(fraction, DIGITS);
	uint64_t scale = unit_scale(time_units, suffix), whole = 0, fraction_ns = 0;
	const char *rest = value.text;

	if (!scale || (point == value.text && suffix == fraction))
		return fail(
			"%s cannot be '%s'; give a time with its unit, such as 250us, 1.5ms, 2s or 1m",
			value.option, value.text);

	/* In integers, since a double holds neither 0.1 nor every 64-bit number. */
	for (uint64_t place = scale / 10; fraction < suffix; fraction++, place /= 10)
		fraction_ns += (uint64_t)(*fraction - '0') * place;

	/* The sign bit stays clear, so that adding the time to a clock reading cannot wrap. */
	if ((point != value.text && !take_number(&rest, &whole)) ||
	    whole > (INT64_MAX - fraction_ns) / scale)
		return fail("%s %s is too long; give less than 292 years", value.option,
			    value.text);
	*ns = whole * scale + fraction_ns;
	if (!*ns)
		return fail("%s %s is no time at all; give 1ns or more", value.option, value.text);
	return 0;
}

int parse_ring_pages(struct option_value value, size_t page_size, size_t *pages)
{
	const char *suffix = value.text;
	uint64_t number = 0, scale = 0;

	if (take_number(&suffix, &number))
		scale = *suffix ? unit_scale(size_units, suffix) : page_size;
	if (!scale || !number || number > RING_BYTES_MAX / scale)
		return fail(
			"%s cannot be '%s'; give a number of pages or a size such as 512K or 8M, above 0 and up to 1G",
			value.option, value.text);

	*pages = 1;
	while (*pages * page_size < number * scale)
		*pages *= 2;
	return 0;
}

int parse_items(struct option_value value, const char *example, void *context,
		int (*take)(void *context, struct option_value item))
{
	char *copy = must_strdup(value.text), *rest;
	const char *item = strtok_r(copy, LIST_SEPARATORS, &rest);
	int err =
		item ? 0 :
		       fail("%s got an empty list; give it one such as %s", value.option, example);

	for (; item && !err; item = strtok_r(NULL, LIST_SEPARATORS, &rest))
		err = take(context, (struct option_value){ value.option, item });
	free(copy);
	return err;
}

int parse_ids(struct option_value value, struct id_list *list)
{
	const char *item = value.text + strspn(value.text, LIST_SEPARATORS);

	if (!*item)
		return fail("%s got an empty list; give at least one id", value.option);

	while (*item) {
		size_t length = strcspn(item, LIST_SEPARATORS);
		const char *end = item;
		uint64_t id;

		if (!take_number(&end, &id) || end != item + length || !id || id > INT_MAX)
			return fail(
				"'%.*s' is not an id; give %s the numbers that ps or pgrep prints",
				(int)length, item, value.option);
		id_list_add(list, (pid_t)id);
		if (list->count > TARGET_IDS_MAX)
			return fail("%s got more than %d ids; give fewer", value.option,
				    TARGET_IDS_MAX);
		item = end + strspn(end, LIST_SEPARATORS);
	}
	return 0;
}

int parse_fd(void *id_list, struct option_value item)
{
	struct id_list *fds = id_list;
	uint64_t fd = 0;

	if (parse_count(item, 0, INT_MAX, &fd))
		return -1;
	id_list_add(fds, (int)fd);
	if (fds->count > LISTED_FDS_MAX)
		return fail("%s got more than %d fds; give fewer, or those to leave out after a !",
			    item.option, LISTED_FDS_MAX);
	return 0;
}

int parse_keyword(struct option_value value, const char *const *keywords)
{
	char choices[256] = "";

	for (int i = 0; keywords[i]; i++) {
		const char *separator = keywords[i + 1] ? ", " : " or ";
		size_t used = strlen(choices);

		if (strcasecmp(value.text, keywords[i]) == 0)
			return i;
		snprintf(choices + used, sizeof(choices) - used, "%s%s", i ? separator : "",
			 keywords[i]);
	}
	return fail("%s cannot be '%s'; give %s", value.option, value.text, choices);
}
