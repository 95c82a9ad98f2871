#include "cli/habits.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "base/message.h"
#include "names.h"

#define USE_TIME "use -T for the time of day"
#define NO_RELATIVE_TIME "augtrace has none like it, and counts times from the start of the trace"
#define ONE_OUTPUT "augtrace has none like it, and writes one trace with a thread id on each line"
#define NO_HEX "augtrace has none like it, and escapes unprintable bytes as C does"
#define NO_RAW "augtrace has none like it, and always decodes arguments"
#define USE_STRING_LIMIT "use --string-limit N to see more of each buffer"
#define ONLY_WATCHES "augtrace has none like it, and never changes a call"
#define IS_DEFAULT "leave it out, since augtrace does that by default"

struct habit {
	const char *spelling;
	const char *remedy;
};

/* The first that matches is taken, so the longer of two spellings comes first. */
static const struct habit short_habits[] = {
	{ "ttt", USE_TIME },
	{ "tt", USE_TIME },
	{ "r", NO_RELATIVE_TIME },
	{ "ff", ONE_OUTPUT },
	{ "xx", NO_HEX },
	{ "x", NO_HEX },
	{ "X", NO_RAW },
	{ "q", IS_DEFAULT },
	{ "Y", IS_DEFAULT },
	{ "d", "use -v to see what libbpf and the verifier say" },
	{ "A", "to append, write -o - and redirect with >>" },
	{ "E", "set the variable before augtrace, which passes its environment on" },
};

static const struct habit long_habits[] = {
	{ "attach", "use -p PID" },
	{ "trace", "use -e LIST" },
	{ "timestamps", USE_TIME },
	{ "absolute-timestamps", USE_TIME },
	{ "relative-timestamps", NO_RELATIVE_TIME },
	{ "output-separately", ONE_OUTPUT },
	{ "strings-in-hex", NO_HEX },
	{ "syscall-limit", "use --max-events N" },
	{ "follow-forks", IS_DEFAULT },
	{ "syscall-times", IS_DEFAULT },
	{ "decode-fds", IS_DEFAULT },
	{ "decode-pids", IS_DEFAULT },
	{ "quiet", IS_DEFAULT },
	{ "seccomp-bpf", "leave it out, since -e always filters in the kernel" },
	{ "inject", ONLY_WATCHES },
	{ "fault", ONLY_WATCHES },
};

static const struct habit qualifier_habits[] = {
	{ "signal=",
	  "augtrace has none like it, and shows every signal (%signal selects the calls)" },
	{ "status=", "use -Z for the calls that fail, or -z for those that succeed" },
	{ "read=", USE_STRING_LIMIT },
	{ "write=", USE_STRING_LIMIT },
	{ "abbrev=", USE_STRING_LIMIT },
	{ "verbose=", NO_RAW },
	{ "raw=", NO_RAW },
	{ "inject=", ONLY_WATCHES },
	{ "fault=", ONLY_WATCHES },
	{ "quiet=", IS_DEFAULT },
	{ "decode-fds=", IS_DEFAULT },
	{ "decode-pids=", IS_DEFAULT },
};

static int refuse(const char *prefix, const char *spelling, const char *remedy)
{
	return fail("'%s%s' is strace's spelling; %s", prefix, spelling, remedy);
}

static bool is_number(const char *text)
{
	return *text && !text[strspn(text, "0123456789")];
}

/* An id list has a digit, and an empty one has its own message. */
static bool may_be_ids(const char *text)
{
	return !*text || strpbrk(text, "0123456789");
}

int refuse_short_habit(const char *letters, const char *next)
{
	const char *value = letters[1] ? letters + 1 : next;

	for (size_t i = 0; i < ARRAY_SIZE(short_habits); i++) {
		const struct habit *habit = &short_habits[i];

		if (strncmp(letters, habit->spelling, strlen(habit->spelling)) == 0)
			return refuse("-", habit->spelling, habit->remedy);
	}

	/* perf has these two letters as well: only what follows tells which was meant. */
	if (letters[0] == 's' && value && is_number(value))
		return fail("'-s %s' is strace's spelling; use --string-limit %s", value, value);
	if (letters[0] == 't' && value && (isalpha((unsigned char)*value) || !may_be_ids(value)))
		return fail("-t takes thread ids here, not '%s'; " USE_TIME, value);
	return 0;
}

int refuse_long_habit(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(long_habits); i++) {
		if (strcmp(name, long_habits[i].spelling) == 0)
			return refuse("--", name, long_habits[i].remedy);
	}
	return 0;
}

int refuse_qualifier_habit(const char *item)
{
	size_t length = strspn(item, "abcdefghijklmnopqrstuvwxyz-");

	if (!length || item[length] != '=')
		return 0;
	for (size_t i = 0; i < ARRAY_SIZE(qualifier_habits); i++) {
		const struct habit *habit = &qualifier_habits[i];

		if (strncmp(item, habit->spelling, length + 1) == 0)
			return refuse("-e ", habit->spelling, habit->remedy);
	}
	return fail(
		"augtrace has no '-e %.*s='; give -e names, globs or classes, such as open*,%%net",
		(int)length, item);
}
