#include "cli/strace_sets.h"

#include <limits.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/among.h"
#include "base/memory.h"
#include "base/message.h"
#include "cli/named_values.h"
#include "cli/strace_spellings.h"
#include "cli/classes.h"
#include "describe/nearest_syscall.h"
#include "strace_classes.h"

/* strace takes numbers that no signal has, up to this one. */
#define SIGNAL_NUMBER_MAX 255
/* Far above the highest number that a syscall has on any ABI but ARM. */
#define SYSCALL_NUMBER_MAX 1023

/* Gives `take` each value, and says whether the set is all that they leave out. */
static int parse_set(struct option_value value, bool *inverted, void *context,
		     int (*take)(void *context, struct option_value item))
{
	size_t negations = strspn(value.text, "!");

	value.text += negations;
	*inverted = (negations + !strcmp(value.text, "all")) % 2;
	return IS_AMONG(value.text, "all", "none") ? 0 : parse_items(value, "all", context, take);
}

struct member_list {
	const struct set_member *members;
	unsigned int mask;
};

static int add_member(void *context, struct option_value item)
{
	struct member_list *list = context;
	const char *names[16] = { 0 };
	int index;

	for (size_t i = 0; list->members[i].name; i++)
		names[i] = list->members[i].name;
	index = parse_keyword(item, names);
	if (index < 0)
		return -1;
	list->mask |= list->members[index].bits;
	return 0;
}

int parse_member_set(struct option_value value, const struct set_member *members,
		     unsigned int *mask)
{
	struct member_list list = { members, 0 };
	unsigned int all = 0;
	bool inverted;

	if (parse_set(value, &inverted, &list, add_member))
		return -1;
	while (members->name)
		all |= members++->bits;
	*mask = inverted ? all & ~list.mask : list.mask;
	return 0;
}

static int add_signal(void *signals, struct option_value item)
{
	uint64_t number;

	if (!is_number(item.text))
		return parse_signal(IS_AMONG(item.text, "RTMIN", "SIGRTMIN") ? "RT_0" : item.text,
				    signals);
	if (parse_count(item, 0, SIGNAL_NUMBER_MAX, &number))
		return -1;
	return number - 1 < 64 ? parse_signal(item.text, signals) : 0;
}

int parse_signal_set(struct option_value value, uint64_t *signals)
{
	bool inverted;

	*signals = 0;
	if (parse_set(value, &inverted, signals, add_signal))
		return -1;
	if (inverted)
		*signals = ~*signals;
	return 0;
}

int parse_fd_set(struct option_value value, struct fd_choice *fds)
{
	fds->listed.count = 0;
	return parse_set(value, &fds->inverted, &fds->listed, parse_fd);
}

/* One value of a set of syscalls. */
struct syscall_match {
	const char *text;
	/* The ABIs that its @ leaves. */
	unsigned int abis;
	const struct class_name *class;
	bool is_regex;
	regex_t regex;
};

/* Cuts the @ off `text`. No program that we trace is an x32 one. */
static int take_personality(char *text, unsigned int *abis)
{
	char *at = strrchr(text, '@');

	*abis = ON_THIS_MACHINE;
	if (!at)
		return 0;
	if (!IS_AMONG(at, "@64", "@32", "@x32"))
		return fail("'%s' names no personality; end it in @64, @32 or @x32", text);
	for (enum abi abi = 0; abi < ABI_COUNT; abi++)
		if (strcmp(at, abi_word_size(abi) == 8 ? "@64" : "@32") != 0)
			*abis &= ~(1u << abi);
	*at = '\0';
	return 0;
}

static int compile(struct syscall_match *match)
{
	char reason[128];
	int error = regcomp(&match->regex, match->text + 1, REG_EXTENDED | REG_NOSUB);

	match->is_regex = !error;
	if (!error)
		return 0;
	regerror(error, &match->regex, reason, sizeof(reason));
	return fail("'%s' is no regular expression: %s; see regex(7)", match->text, reason);
}

/* strace takes some classes without their percent sign. NULL if there is no such class. */
static const struct class_name *class_named(const char *text)
{
	size_t skipped = is_bare_strace_class(text);

	for (size_t i = 0; i < class_name_count; i++)
		if (!strcmp(class_names[i].name + skipped, text))
			return &class_names[i];
	return NULL;
}

static bool is_in_class(const struct class_name *class, const struct syscall *syscall)
{
	bool is_in = syscall_classes(syscall) & class->mask;

	for (const struct class_difference *it = strace_class_differences; it->class; it++)
		if (!strcmp(it->class, class->name) && name_is_among(syscall->name, it->syscalls))
			return !is_in;
	return is_in;
}

/* Returns the ABIs on which it matches. `syscall` is NULL for the numbers that have no name. */
static unsigned int abis_matched(const struct syscall_match *match, const struct syscall *syscall)
{
	unsigned int abis = 0;

	if (!strcmp(match->text, "all"))
		return syscall ? syscall->abis : ~0u;
	if (is_number(match->text)) {
		long number = strtol(match->text, NULL, 10);

		for (enum abi abi = 0; abi < ABI_COUNT && number <= INT_MAX; abi++)
			if (catalog_by_number(abi, (int32_t)number) == syscall &&
			    (syscall || number <= SYSCALL_NUMBER_MAX))
				abis |= 1u << abi;
		return abis;
	}
	if (!syscall)
		return 0;
	if (match->is_regex ? !regexec(&match->regex, syscall->name, 0, NULL, 0) :
	    match->class    ? is_in_class(match->class, syscall) :
			      !strcmp(match->text, syscall->name))
		return syscall->abis;
	return 0;
}

static const struct syscall *syscall_or_unknown(size_t index)
{
	return index < catalog_size() ? catalog_at(index) : NULL;
}

/* Returns whether anything matched. */
static bool add_matches(const struct syscall_match *match, u8 *chosen)
{
	bool found = false;

	for (size_t i = 0; i <= catalog_size(); i++) {
		unsigned int abis = abis_matched(match, syscall_or_unknown(i)) & match->abis;

		chosen[i] |= abis;
		found |= abis;
	}
	return found;
}

static int refuse_syscall(const char *text)
{
	const char *nearest = syscall_nearest_name(text);

	if (nearest)
		return fail("invalid system call '%s'; did you mean '%s'?", text, nearest);
	return fail("invalid system call '%s'; 'augtrace list' shows the calls and the classes",
		    text);
}

static int add_syscalls(void *chosen, struct option_value item)
{
	size_t question_marks = strspn(item.text, "?");
	char *text = must_strdup(item.text + question_marks);
	struct syscall_match match = { .text = text };
	int err = take_personality(text, &match.abis);

	if (!err && *text == '/')
		err = compile(&match);
	match.class = class_named(text);
	if (!err && !add_matches(&match, chosen) && !question_marks && match.abis && !match.class)
		err = refuse_syscall(item.text);
	if (match.is_regex)
		regfree(&match.regex);
	free(text);
	return err;
}

int parse_syscall_set(struct option_value value, struct selection *selection)
{
	u8 *chosen = must_calloc(catalog_size() + 1, sizeof(*chosen));
	bool inverted;
	int err = parse_set(value, &inverted, chosen, add_syscalls);

	selection_free(selection);
	for (size_t i = 0; i <= catalog_size(); i++)
		selection_limit(selection, syscall_or_unknown(i),
				inverted ? ~chosen[i] : chosen[i]);
	free(chosen);
	return err;
}
