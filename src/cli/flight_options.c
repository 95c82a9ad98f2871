#include "cli/flight_options.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "cli/event_lists.h"
#include "cli/named_values.h"
#include "names.h"

#define BEFORE_DEFAULT 200
#define AFTER_DEFAULT 20
#define TRIGGER_FORMS "errno=NAME, duration=TIME, call=NAME or signal=NAME"

static struct flight_options *enable(struct options *options)
{
	struct flight_options *flight = &options->recording.flight;

	if (!flight->enabled)
		*flight = (struct flight_options){ .enabled = true,
						   .before = BEFORE_DEFAULT,
						   .after = AFTER_DEFAULT };
	return flight;
}

int add_trigger(struct options *options, struct option_value value)
{
	word_list_add(&enable(options)->triggers, value.text);
	return 0;
}

int set_before(struct options *options, struct option_value value)
{
	return parse_count(value, 0, FLIGHT_BEFORE_MAX, &enable(options)->before);
}

int set_after(struct options *options, struct option_value value)
{
	return parse_count(value, 0, UINT32_MAX, &enable(options)->after);
}

static int take_errno(struct options *options, const char *item)
{
	struct flight_options *flight = &options->recording.flight;
	u8 named[RESULT_BITS / 8] = { 0 };
	bool passes = false;

	if (parse_errno((struct option_value){ "--trigger errno", item }, named))
		return -1;
	for (size_t i = 0; i < sizeof(named); i++) {
		flight->errnos[i] |= named[i];
		passes |= named[i] & options->filter.results[i];
	}
	if (!passes)
		return fail(
			"--trigger errno=%s could never fire, since -z or --errno drops those calls; let them through",
			item);
	return 0;
}

static int take_duration(struct options *options, const char *item)
{
	struct flight_options *flight = &options->recording.flight;
	uint64_t duration;

	if (parse_time((struct option_value){ "--trigger duration", item }, &duration))
		return -1;
	if (!flight->duration_ns || duration < flight->duration_ns)
		flight->duration_ns = duration;
	return 0;
}

static bool shares_a_call(const struct selection *named, const struct selection *traced)
{
	/* Which calls an augmenter selects is not known yet. */
	for (size_t i = 0; i < catalog_size(); i++)
		if (selection_has(named, catalog_at(i)) &&
		    (selection_has(traced, catalog_at(i)) || traced->augmenters.count))
			return true;
	return false;
}

static int take_call(struct options *options, const char *item)
{
	struct flight_options *flight = &options->recording.flight;
	struct selection named = { .any_abi = options->selection.any_abi };
	int err;

	if (strpbrk(item, "!:."))
		return fail(
			"--trigger call cannot be '%s'; give a syscall's name, a glob or a class",
			item);
	flight->has_calls = true;
	flight->calls.any_abi = named.any_abi;
	err = selection_add(&named, item) ?: selection_add(&flight->calls, item);
	if (!err && !shares_a_call(&named, &options->selection))
		err = fail(
			"--trigger call=%s could never fire, since -e does not select it; add it to -e",
			item);
	selection_free(&named);
	return err;
}

static int take_signal(struct options *options, const char *item)
{
	return parse_signal(item, &options->recording.flight.signals);
}

static const struct trigger_kind {
	const char *name;
	int (*take)(struct options *options, const char *item);
} kinds[] = {
	{ "errno", take_errno },
	{ "duration", take_duration },
	{ "call", take_call },
	{ "signal", take_signal },
};

/* If the text starts with a kind and its `=`, steps over them. */
static const struct trigger_kind *take_kind(const char **text)
{
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		const char *rest;

		if (strncasecmp(*text, kinds[i].name, strlen(kinds[i].name)) != 0)
			continue;
		rest = *text + strlen(kinds[i].name);
		rest += strspn(rest, LIST_SPACES);
		if (*rest != '=')
			continue;
		*text = rest + 1 + strspn(rest + 1, LIST_SPACES);
		return &kinds[i];
	}
	return NULL;
}

/* A kind holds for the items after it: errno=EIO,ENOSPC,call=kill. */
static int parse_trigger(struct options *options, const char *text)
{
	const char *at = text + strspn(text, LIST_SEPARATORS);
	const struct trigger_kind *kind = NULL;
	int err;

	do {
		size_t length;
		char *item;

		kind = take_kind(&at) ?: kind;
		length = strcspn(at, LIST_SEPARATORS);
		if (!kind || !length || memchr(at, '=', length))
			return fail("--trigger cannot be '%s'; give " TRIGGER_FORMS, text);
		item = must_format("%.*s", (int)length, at);
		err = kind->take(options, item);
		free(item);
		at += length + strspn(at + length, LIST_SEPARATORS);
	} while (!err && *at);
	return err;
}

int settle_flight(struct options *options)
{
	const struct flight_options *flight = &options->recording.flight;

	if (!flight->enabled)
		return 0;
	if (options->recording.input && !flight->triggers.count)
		return fail("--before and --after need a --trigger with -i; give " TRIGGER_FORMS);
	if (options->snapshot)
		return fail("--snapshot cannot wait for a --trigger; give one of the two");
	if (options->totals.hides_lines)
		return fail(
			"a --trigger shows lines, which -s and --report leave out; add -S to have both");
	for (size_t i = 0; i < flight->triggers.count; i++)
		if (parse_trigger(options, flight->triggers.words[i]))
			return -1;
	return 0;
}
