#include "cli/inject_options.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/among.h"
#include "base/memory.h"
#include "base/message.h"
#include "cli/named_values.h"
#include "cli/strace_sets.h"
#include "names.h"

#define EXAMPLE "openat:error=ENOENT:when=3+"

struct spec_parser {
	struct injection *injection;
	bool delays_exit;
};

static int set_result(struct injection *injection, int64_t result)
{
	if (injection->has_result)
		return fail("an injection has one result; give error= or retval= once");
	injection->has_result = true;
	injection->result = result;
	return 0;
}

static int set_error(struct spec_parser *parser, struct option_value value)
{
	int number = parse_errno_number(value);

	return number < 0 ? -1 : set_result(parser->injection, -number);
}

static int set_retval(struct spec_parser *parser, struct option_value value)
{
	char *end;
	int64_t result;

	errno = 0;
	result = (int64_t)strtoull(value.text, &end, 0);
	if (errno || *end || end == value.text)
		return fail("retval cannot be '%s'; give a number, or use error= for an errno",
			    value.text);
	if (result < 0 && result > -RESULT_BITS)
		warn_user("the program will take retval=%s for errno %d", value.text, (int)-result);
	return set_result(parser->injection, result);
}

static int set_signal(struct spec_parser *parser, struct option_value value)
{
	uint64_t signals = 0;

	if (parser->injection->signal)
		return fail("an injection has one signal; give signal= once");
	if (parse_signal(value.text, &signals))
		return -1;
	parser->injection->signal = __builtin_ffsll((long long)signals);
	return 0;
}

/* As in strace, a bare number is microseconds, and may be 0. */
static int add_delay(struct spec_parser *parser, struct option_value value)
{
	char *unit, *text;
	bool is_zero = strtod(value.text, &unit) == 0 && unit != value.text &&
		       (!*unit || time_unit_scale(unit));
	uint64_t delay = 1;
	int error;

	text = must_format("%s%s", value.text, *unit || unit == value.text ? "" : "us");
	error = is_zero ? 0 : parse_time((struct option_value){ value.option, text }, &delay);
	parser->injection->delay_ns += delay;
	free(text);
	return error;
}

static int add_exit_delay(struct spec_parser *parser, struct option_value value)
{
	parser->delays_exit = true;
	return add_delay(parser, value);
}

/* Returns 0 if there is none. */
static uint64_t take_count(const char **text)
{
	return isdigit((unsigned char)**text) ? strtoull(*text, (char **)text, 10) : 0;
}

/* FIRST[..LAST][+[STEP]] */
static int set_when(struct spec_parser *parser, struct option_value value)
{
	struct injection *injection = parser->injection;
	const char *at = value.text;
	bool has_last;

	injection->step = 1;
	injection->last = injection->first = take_count(&at);
	has_last = !strncmp(at, "..", 2);
	if (has_last) {
		at += 2;
		injection->last = take_count(&at);
	}
	if (*at == '+') {
		if (*++at)
			injection->step = take_count(&at);
		if (!has_last)
			injection->last = UINT64_MAX;
	}
	if (*at || !injection->first || !injection->step || injection->last < injection->first)
		return fail("when cannot be '%s'; count calls from 1, as in 3, 3..5, 3+ or 3+2",
			    value.text);
	return 0;
}

/* strace makes this call in place of the other. Here none is made. */
static int check_stand_in(UNUSED struct spec_parser *parser, struct option_value value)
{
	const struct syscall *syscall = catalog_by_name(value.text);

	if (!syscall || !(syscall_classes(syscall) & CLASS_PURE))
		return fail("syscall cannot be '%s'; name a call of %%pure, or leave it out",
			    value.text);
	return 0;
}

static int refuse_poke(UNUSED struct spec_parser *parser, struct option_value value)
{
	return fail(
		"%s is not supported, since augtrace never writes to a program's memory; use strace itself for that",
		value.option);
}

static const struct {
	const char *key;
	int (*apply)(struct spec_parser *parser, struct option_value value);
} actions[] = {
	{ "error", set_error },	       { "retval", set_retval },
	{ "signal", set_signal },      { "delay_enter", add_delay },
	{ "when", set_when },	       { "delay_exit", add_exit_delay },
	{ "syscall", check_stand_in }, { "poke_enter", refuse_poke },
	{ "poke_exit", refuse_poke },
};

static char *trim(char *text)
{
	char *end = text + strlen(text);

	while (end > text && isspace((unsigned char)end[-1]))
		*--end = '\0';
	return text + strspn(text, LIST_SPACES);
}

static int take_action(struct spec_parser *parser, char *text)
{
	const char *key = trim(strsep(&text, "="));

	if (!*key && !text)
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(actions) && text; i++)
		if (!strcasecmp(key, actions[i].key))
			return actions[i].apply(
				parser, (struct option_value){ actions[i].key, trim(text) });
	return fail(
		"an injection has no '%s%s'; give error=, retval=, signal=, delay_enter=, delay_exit= or when=, as in " EXAMPLE,
		key, text ? "=" : "");
}

static int check_actions(const struct spec_parser *parser, struct option_value value)
{
	const struct injection *injection = parser->injection;

	if (!injection->has_result && !injection->signal && !injection->delay_ns)
		return fail("%s %s injects nothing; add an action, as in " EXAMPLE, value.option,
			    value.text);
	if (parser->delays_exit && !injection->has_result)
		return fail(
			"delay_exit needs error= or retval=, since augtrace cannot hold a call that has been made; use delay_enter");
	return 0;
}

static int add(struct injections *all, struct option_value value, int default_error)
{
	char *copy = must_strdup(value.text), *rest = copy;
	struct option_value calls = { value.option, trim(strsep(&rest, ":")) };
	struct spec_parser parser = { 0 };
	int error;

	all->list = must_reallocarray(all->list, all->count + 1, sizeof(*all->list));
	parser.injection = &all->list[all->count++];
	*parser.injection = (struct injection){ .first = 1, .last = UINT64_MAX, .step = 1 };
	for (char *letter = copy; *letter && *calls.text != '/'; letter++)
		*letter = (char)tolower((unsigned char)*letter);
	error = parse_syscall_set(calls, &parser.injection->calls);
	while (!error && rest)
		error = take_action(&parser, strsep(&rest, ":"));
	if (!error && default_error && !parser.injection->has_result)
		error = set_result(parser.injection, -default_error);
	free(copy);
	return error ?: check_actions(&parser, value);
}

int add_injection(struct options *options, struct option_value value)
{
	return add(&options->injections, value, 0);
}

int add_fault(struct options *options, struct option_value value)
{
	return add(&options->injections, value, ENOSYS);
}

/* strace leaves alone what it does not trace. */
static void limit_to_traced(struct options *options)
{
	for (size_t i = 0; i < catalog_size(); i++) {
		unsigned int abis = 0;

		for (enum abi abi = 0; abi < ABI_COUNT; abi++)
			abis |= selection_has_on(&options->selection, catalog_at(i), abi) << abi;
		for (size_t j = 0; j < options->injections.count; j++) {
			struct selection *calls = &options->injections.list[j].calls;

			if (selection_has(calls, catalog_at(i)))
				selection_limit(calls, catalog_at(i), abis);
		}
	}
}

int settle_injections(struct options *options)
{
	const struct target_options *target = &options->target;

	if (!options->injections.count)
		return 0;
	if (!HOOKS_USE_BTF)
		return fail("injection does not work on 32-bit ARM; use strace itself there");
	if (target->pids.count || target->tids.count || target->whole_system || !target->command)
		return fail(
			"injection does not work with %s, since it must be set up before the program starts; give a command instead",
			target->whole_system	 ? "-a, -C, -u, -G or --name" :
			options->recording.input ? "-i" :
						   "-p or -t");
	if (target->names.count)
		return fail("injection does not work with --name; narrow it with -P or --fd");
	if (options->capture.hook != HOOK_RAW)
		return fail("injection needs the raw hooks; leave --hook out");
	if (target->like_strace)
		limit_to_traced(options);
	return 0;
}
