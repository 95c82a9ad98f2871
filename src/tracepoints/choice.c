#include "tracepoints/choice.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/among.h"
#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/shortage.h"
#include "describe/format.h"
#include "describe/tracefs.h"
#include "tracepoints/missing.h"

#define PATTERN_FLAGS (FNM_NOESCAPE | FNM_CASEFOLD)

static bool matches(const char *pattern, const char *name)
{
	return !fnmatch(pattern, name, PATTERN_FLAGS);
}

static bool may_be_in(const struct word_list *patterns, const char *system)
{
	bool found = false;

	for (size_t i = 0; i < patterns->count && !found; i++) {
		char *pattern = must_strdup(patterns->words[i]);

		*strchrnul(pattern, ':') = '\0';
		found = matches(pattern, system);
		free(pattern);
	}
	return found;
}

/* Listing a system makes the kernel create its files, so without `selection` this is slow. */
static struct word_list list_names(int events, const struct selection *selection)
{
	struct word_list systems = tracefs_list(events, "."), names = { 0 };

	for (size_t i = 0; i < systems.count; i++) {
		const char *system = systems.words[i];
		struct word_list own;

		/* Those of ftrace are the record types of its own tracers. */
		if (!strcmp(system, "ftrace") ||
		    (selection && !may_be_in(&selection->tracepoints, system) &&
		     !may_be_in(&selection->excluded_tracepoints, system)))
			continue;
		own = tracefs_list(events, system);
		names.words =
			must_reallocarray(names.words, names.count + own.count + 1, sizeof(char *));
		for (size_t j = 0; j < own.count; j++)
			names.words[names.count++] = must_format("%s:%s", system, own.words[j]);
		word_list_free(&own);
	}
	word_list_free(&systems);
	return names;
}

static int check_patterns(int events, const struct word_list *patterns,
			  const struct word_list *names)
{
	for (size_t i = 0; i < patterns->count; i++) {
		struct word_list all;
		size_t j = 0;

		while (j < names->count && !matches(patterns->words[i], names->words[j]))
			j++;
		if (j < names->count)
			continue;
		all = list_names(events, NULL);
		if (!shortage_refuse())
			refuse_missing_tracepoint(patterns->words[i], &all);
		word_list_free(&all);
		return -1;
	}
	return 0;
}

/* To be freed. */
static char *folder_of(const char *name)
{
	char *folder = must_strdup(name);

	folder[strcspn(folder, ":")] = '/';
	return folder;
}

static int unreadable(const char *name)
{
	return shortage_refuse() ?:
		       fail("cannot read the tracepoint '%s' in tracefs: %m; run as root, as with sudo",
			    name);
}

/*
 * Linux 6.16 removes an exiting task's perf events earlier, and the stable releases took that over.
 * They did not take the change that moved this tracepoint ahead of it, and added the field.
 */
static void warn_if_too_late(int events, const char *name, const char *folder)
{
	if (!strcmp(name, "sched:sched_process_exit") &&
	    tracefs_field_offset(events, folder, "group_dead") < 0)
		warn_user(
			"%s may never show, since updated kernels before Linux 6.16 stop watching a task before it fires; go by the exit lines",
			name);
}

static int choose(struct choice *choice, int events, const struct word_list *patterns,
		  const char *name)
{
	struct tracepoint *tracepoint = &choice->list[choice->count++];
	char *folder = folder_of(name);
	int id = tracefs_event_id(events, folder), subject = 0;

	if (id >= 0 &&
	    (matches("sched:sched_wak[ei][un]*", name) || matches("sched:sched_stat_*", name)))
		subject = tracefs_field_offset(events, folder, "pid");
	if (id >= 0)
		warn_if_too_late(events, name, folder);
	*tracepoint =
		(struct tracepoint){ must_strdup(name), id, true, subject > 0 ? subject : 0,
				     has_any_prefix(name, strlen(name),
						    WORDS_OF("sched:", "irq", "task:", "power:")) };
	for (size_t i = 0; i < patterns->count; i++)
		tracepoint->optional &= strcasecmp(patterns->words[i], name) != 0;
	free(folder);
	return id < 0 ? unreadable(name) : 0;
}

int choice_make(struct choice *choice, int events, const struct selection *selection)
{
	const struct word_list *wanted = &selection->tracepoints;
	struct word_list names = list_names(events, selection);
	int error = check_patterns(events, wanted, &names) ?:
			    check_patterns(events, &selection->excluded_tracepoints, &names);

	*choice = (struct choice){ must_calloc(names.count + 1, sizeof(*choice->list)), 0 };
	for (size_t i = 0; i < names.count && !error; i++)
		if (selection_has_tracepoint(selection, names.words[i]))
			error = choose(choice, events, wanted, names.words[i]);
	word_list_free(&names);
	if (!error && !choice->count)
		return fail("a ! excludes every tracepoint that -e names; exclude fewer");
	return error;
}

void choice_free(struct choice *choice)
{
	for (size_t i = 0; i < choice->count; i++)
		free(choice->list[i].name);
	free(choice->list);
}

/* Takes `text`. A table that could not be read only leaves addresses as they are. */
static void queue_text(struct queue *queue, const char *heading, char *text)
{
	size_t length = strcspn(heading, ":");
	char *bytes;

	if (!text)
		return;
	bytes = must_format("%.*s:%s", (int)length, heading, text);
	bytes[length] = '\0';
	queue_add_description(queue, RECORD_FORMAT, 0, bytes, length + 1 + strlen(text));
	free(bytes);
	free(text);
}

static bool prints_symbols(const char *format)
{
	for (const char *at = format; (at = strstr(at, "%p")); at += 2)
		if (at[2] && strchr("sSfF", at[2]))
			return true;
	return false;
}

int choice_describe(const struct choice *choice, int events, struct queue *queue)
{
	bool needs_strings = false, needs_symbols = false;

	for (size_t i = 0; i < choice->count; i++) {
		const char *name = choice->list[i].name;
		char *folder = folder_of(name), *format = read_text_at(events, "%s/format", folder);

		free(folder);
		if (!format)
			return unreadable(name);
		needs_strings |= strstr(format, "char *") != NULL;
		needs_symbols |= prints_symbols(format);
		queue_text(queue, name, format);
	}
	if (needs_strings)
		queue_text(queue, FORMAT_STRINGS, read_text_at(events, "../printk_formats"));
	if (needs_symbols)
		queue_text(queue, FORMAT_SYMBOLS, read_text_at(AT_FDCWD, "/proc/kallsyms"));
	return 0;
}
