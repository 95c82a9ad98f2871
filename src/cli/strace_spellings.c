#include "cli/strace_spellings.h"

#include <ctype.h>
#include <string.h>

#include "base/among.h"
#include "base/message.h"
#include "cli/strace_table.h"
#include "names.h"

#define USE_TIME "use -T for the time of day"
#define USE_STRACE "put --strace first, and give only strace's options"
#define IS_DEFAULT "leave it out, since augtrace does that by default"

/* What has a counterpart here. Anything else of strace's gets USE_STRACE. */
static const struct {
	const char *const *spellings;
	const char *remedy;
} counterparts[] = {
	{ WORDS_OF("tt", "ttt", "timestamps", "absolute-timestamps"), USE_TIME },
	{ WORDS_OF("Y", "follow-forks", "syscall-times", "decode-fds", "decode-pids"), IS_DEFAULT },
	{ WORDS_OF("q"), "use --quiet" },
	{ WORDS_OF("d"), "use -v to see what libbpf and the verifier say" },
	{ WORDS_OF("attach"), "use -p PID" },
	{ WORDS_OF("trace"), "use -e LIST" },
	{ WORDS_OF("trace-fds"), "use --fd LIST" },
	{ WORDS_OF("read", "write"), "use --dump, with --fd LIST" },
	{ WORDS_OF("status"), "use -Z for the calls that fail, or -z for those that succeed" },
	{ WORDS_OF("syscall-limit"), "use --max-events N" },
	{ WORDS_OF("seccomp-bpf"), "leave it out, since -e always filters in the kernel" },
	{ WORDS_OF("inject", "fault"), "use --inject SPEC" },
};

static int refuse(const char *prefix, const char *spelling, const char *suffix)
{
	const char *remedy = USE_STRACE;

	for (size_t i = 0; i < ARRAY_SIZE(counterparts); i++)
		if (name_is_among(spelling, counterparts[i].spellings))
			remedy = counterparts[i].remedy;
	return fail("'%s%s%s' is strace's spelling; %s", prefix, spelling, suffix, remedy);
}

/* An id list has a digit, and an empty one has its own message. */
static bool may_be_ids(const char *text)
{
	return !*text || strpbrk(text, "0123456789");
}

int refuse_strace_letters(const char *letters, const char *next)
{
	const char *value = letters[1] ? letters + 1 : next;
	const char letter[] = { *letters, '\0' };
	size_t repeats = strspn(letters, letter);
	char run[4] = "";

	if (option_by_letter(*letters) ? repeats > 1 && strchr("ft", *letters) :
					 strace_option_by_letter(*letters) != NULL)
		return refuse("-", strncat(run, letters, repeats < 3 ? repeats : 3), "");

	/* perf has these two letters as well: only what follows tells which was meant. */
	if (letters[0] == 's' && value && is_number(value))
		return fail("'-s %s' is strace's spelling; use --string-limit %s", value, value);
	if (letters[0] == 't' && value && (isalpha((unsigned char)*value) || !may_be_ids(value)))
		return fail("-t takes thread ids here, not '%s'; " USE_TIME, value);
	return 0;
}

int refuse_strace_name(const char *name)
{
	return strace_option_by_name(name) ? refuse("--", name, "") : 0;
}

int refuse_strace_qualifier(const char *item)
{
	size_t length = strspn(item, "abcdefghijklmnopqrstuvwxyz-");
	const struct option_row *row = strace_qualifier_in(item);

	if (!length || item[length] != '=')
		return 0;
	if (row)
		return refuse("-e ", row->name, "=");
	return fail(
		"augtrace has no '-e %.*s='; give -e names, globs or classes, such as open*,%%net",
		(int)length, item);
}

bool is_bare_strace_class(const char *name)
{
	static const char *const classes[] = { "file",	 "desc",   "network", "process",
					       "signal", "memory", "ipc" };

	for (size_t i = 0; i < ARRAY_SIZE(classes); i++) {
		if (strcasecmp(name, classes[i]) == 0)
			return true;
	}
	return false;
}
