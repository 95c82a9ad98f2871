/*
 * A text is taken apart into names, at slashes and the like. A name varies if only one run has it,
 * and if it is also a temporary file's, or holds an id, a time or a hash.
 */
#include "diff/steady.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

#include "base/among.h"
#include "base/memory.h"
#include "decode/directories.h"
#include "decode/effects.h"
#include "decode/endpoints.h"
#include "value_list.h"

#define ID_DIGITS_LEAST 3
#define TIME_DIGITS_LEAST 9
#define HASH_DIGITS_LEAST 16
/* What mkdtemp() fills in. */
#define TEMPLATE_LEAST 6

enum name_use {
	NAME_SEEN = 1 << 0,
	NAME_MADE = 1 << 1,
	NAME_MADE_UNOPENED = 1 << 2,
	NAME_MADE_ANEW = 1 << 3,
	NAME_REMOVED = 1 << 4,
	/* Of a folder that spreads hashes over folders named for their first two digits. */
	NAME_FANS_OUT = 1 << 5,
	NAME_VARIES = 1 << 6,
};

struct name_uses {
	u8 of[SIDES];
};

struct steadier {
	struct differences *differences;
	/* Once it is settled, only those that vary or fan out. */
	struct table names;
	/* The ids of each run's threads, and the ports of its sockets. */
	struct table ids[SIDES];
	/* The first working directory that was seen. */
	char *directories[SIDES];
};

struct steadier *steadier_new(struct differences *differences)
{
	struct steadier *steadier = must_calloc(1, sizeof(*steadier));

	steadier->differences = differences;
	steadier->names = (struct table){ sizeof(u64), .bytes = &differences->bytes };
	return steadier;
}

void steadier_free(struct steadier *steadier)
{
	table_clear(&steadier->names);
	for (int side = 0; side < SIDES; side++) {
		table_clear(&steadier->ids[side]);
		free(steadier->directories[side]);
	}
	free(steadier);
}

static bool is_separator(u8 byte)
{
	return byte == '/' || byte == ' ' || byte == '=' || byte == ':' || byte == ',' ||
	       byte == ';' || byte == '"' || byte == '\'' || byte == '\n';
}

/* It is empty if the text begins with a separator. */
static struct view first_name(struct view text)
{
	size_t size = 0;

	while (size < text.size && !is_separator(text.data[size]))
		size++;
	return view_slice(text, 0, size);
}

static size_t span_of(struct view text, int (*is_wanted)(int))
{
	size_t size = 0;

	while (size < text.size && is_wanted(text.data[size]))
		size++;
	return size;
}

static int is_of_hash(int byte)
{
	return isxdigit(byte) || byte == '-';
}

static bool is_hash_prefix(struct view name)
{
	return name.size == 2 && span_of(name, isxdigit) == 2;
}

/* Notes each name as seen, and the last as having `uses` too. */
static void learn_text(struct steadier *steadier, int side, struct view text, unsigned int uses)
{
	struct name_uses *last = NULL, *before_last = NULL;
	struct view previous = { 0 };

	while (text.size) {
		struct view name = first_name(text);

		text = view_slice(text, name.size + 1, SIZE_MAX);
		if (!name.size)
			continue;
		if (before_last && is_hash_prefix(previous) &&
		    span_of(name, isxdigit) >= HASH_DIGITS_LEAST)
			before_last->of[side] |= NAME_FANS_OUT;
		before_last = last;
		previous = name;
		last = differences_make_room(steadier->differences, &steadier->names, name);
		if (last)
			last->of[side] |= NAME_SEEN;
	}
	if (last)
		last->of[side] |= uses;
}

static void learn_strings(struct steadier *steadier, int side, const struct value *group)
{
	for (const struct value *value = value_first(group); value; value = value_next(value))
		if (value->kind == VALUE_STRING)
			learn_text(steadier, side, value->text, 0);
}

static u32 number_in(struct view digits)
{
	u32 number = 0;

	for (size_t i = 0; i < digits.size; i++)
		number = number * 10 + digits.data[i] - '0';
	return number;
}

static void learn_port(struct steadier *steadier, int side, const struct open_file *file)
{
	const u32 first_chosen_by_kernel = 32768;
	const u8 *colon =
		file && file->local.size ? memrchr(file->local.data, ':', file->local.size) : NULL;
	u32 port;

	if (!colon)
		return;
	port = number_in(view_slice(file->local, colon + 1 - file->local.data, SIZE_MAX));
	if (port >= first_chosen_by_kernel)
		table_get(&steadier->ids[side], KEY_OF(port));
}

const struct value *environment_of(const struct value *arguments)
{
	return value_next(arguments);
}

struct learner {
	struct steadier *steadier;
	int side;
};

static void learn_path(struct learner *learner, const struct value *path, unsigned int uses)
{
	if (value_is_path(path))
		learn_text(learner->steadier, learner->side, path->text, uses);
}

static void learn_effect(void *context, const struct effect *effect)
{
	struct endpoint endpoint = endpoint_at(effect->event, effect->address);
	struct learner *learner = context;
	bool opens = effect_find(effect->event, EFFECT_OPENS).kind;

	learn_text(learner->steadier, learner->side, endpoint_text(&endpoint),
		   effect->kind == EFFECT_BINDS && value_member(effect->address, "path") ?
			   NAME_MADE | NAME_MADE_UNOPENED :
			   0);
	if (effect->kind == EFFECT_RUNS) {
		learn_strings(learner->steadier, learner->side, effect->other);
		learn_strings(learner->steadier, learner->side, environment_of(effect->other));
	} else if (effect->kind == EFFECT_CREATES) {
		learn_path(learner, effect->path, NAME_MADE | (opens ? 0 : NAME_MADE_UNOPENED));
	} else if (effect->kind == EFFECT_CREATES_ANEW) {
		learn_path(learner, effect->path, NAME_MADE_ANEW);
	} else if (effect->kind == EFFECT_REMOVES) {
		learn_path(learner, effect->path, NAME_REMOVED);
	} else if (effect->kind == EFFECT_RENAMES) {
		learn_path(learner, effect->other, NAME_REMOVED);
		learn_path(learner, effect->path, NAME_MADE);
	} else {
		learn_path(learner, effect->path, 0);
	}
}

bool steadier_learn(void *context, struct side *side, const struct event *event)
{
	const unsigned int naming = EFFECT_LOOKS_UP | EFFECT_CREATES | EFFECT_CREATES_ANEW |
				    EFFECT_REMOVES | EFFECT_RENAMES | EFFECT_RUNS | EFFECT_BINDS |
				    EFFECT_CONNECTS;
	struct steadier *steadier = context;
	char **directory = &steadier->directories[side->index];

	if (event->task)
		table_get(&steadier->ids[side->index], KEY_OF(event->task->tid));
	if (event->cwd && !*directory)
		*directory = must_format("%.*s", (int)event->cwd->name.size, event->cwd->name.data);
	learn_port(steadier, side->index, value_file(value_first(event->values)));
	effects_visit(event, naming, learn_effect, &(struct learner){ steadier, side->index });
	return true;
}

static bool holds_varying_number(const struct table *ids, struct view name)
{
	for (size_t at = 0; at < name.size; at++)
		if (span_of(view_slice(name, at, HASH_DIGITS_LEAST), is_of_hash) ==
		    HASH_DIGITS_LEAST)
			return true;
	while (name.size) {
		size_t digits = span_of(name, isdigit);
		u32 number = number_in(view_slice(name, 0, digits));

		if (digits >= TIME_DIGITS_LEAST ||
		    (digits >= ID_DIGITS_LEAST && table_find(ids, KEY_OF(number))))
			return true;
		name = view_slice(name, digits + 1, SIZE_MAX);
	}
	return false;
}

/* -1 if both have it. */
static int only_side(const struct name_uses *uses)
{
	return !uses->of[SIDE_B] ? SIDE_A : !uses->of[SIDE_A] ? SIDE_B : -1;
}

/* Nothing marks a temporary folder as one, but the other run made a name of the same length. */
static bool is_temporary(unsigned int uses, size_t length, const bool *others_lengths)
{
	if (uses & NAME_MADE_ANEW || (uses & NAME_MADE && uses & NAME_REMOVED))
		return true;
	return uses & NAME_MADE_UNOPENED && length >= TEMPLATE_LEAST && length <= NAME_MAX &&
	       others_lengths[length];
}

/* Where the runs began in the same folder, it is shown as it is. */
static void settle_directories(char **directories)
{
	if (directories[SIDE_A] && directories[SIDE_B] &&
	    strcmp(directories[SIDE_A], directories[SIDE_B]) != 0 && directories[SIDE_A][1] &&
	    directories[SIDE_B][1])
		return;
	for (int side = 0; side < SIDES; side++) {
		free(directories[side]);
		directories[side] = NULL;
	}
}

void steadier_settle(struct steadier *steadier)
{
	struct name_uses **names = (void *)table_sorted(&steadier->names, NULL);
	bool lengths[SIDES][NAME_MAX + 1] = { 0 };

	for (struct name_uses **uses = names; *uses; uses++) {
		int side = only_side(*uses);

		if (side >= 0 && (*uses)->of[side] & NAME_MADE_UNOPENED)
			lengths[side][AT_MOST(table_key(*uses).size, NAME_MAX)] = true;
	}
	for (struct name_uses **uses = names; *uses; uses++) {
		struct view name = table_key(*uses);
		int side = only_side(*uses);

		if (side >= 0 && (is_temporary((*uses)->of[side], name.size, lengths[!side]) ||
				  holds_varying_number(&steadier->ids[side], name)))
			(*uses)->of[side] |= NAME_VARIES;
		else if (!(((*uses)->of[SIDE_A] | (*uses)->of[SIDE_B]) & NAME_FANS_OUT))
			table_remove(&steadier->names, *uses);
	}
	free(names);
	settle_directories(steadier->directories);
}

void steady_append(struct steady_text *text, struct view more)
{
	more = view_slice(more, 0, sizeof(text->bytes) - text->size);
	if (more.size)
		memcpy(text->bytes + text->size, more.data, more.size);
	text->size += more.size;
}

static bool is_named(struct view name, const char *const *words)
{
	for (; *words; words++)
		if (name.size == strlen(*words) && !memcmp(name.data, *words, name.size))
			return true;
	return false;
}

static unsigned int uses_of(const struct steadier *steadier, struct view name)
{
	const struct name_uses *uses = name.size ? table_find(&steadier->names, name) : NULL;

	return uses ? uses->of[SIDE_A] | uses->of[SIDE_B] : 0;
}

static bool varies(const struct steadier *steadier, struct view folder, struct view name)
{
	if (name.size && span_of(name, isdigit) == name.size &&
	    is_named(folder, WORDS_OF("proc", "task", "fd", "fdinfo", "pts")))
		return true;
	return uses_of(steadier, name) & NAME_VARIES ||
	       (is_hash_prefix(name) && uses_of(steadier, folder) & NAME_FANS_OUT);
}

static size_t directory_at_start(const char *directory, struct view text)
{
	size_t size = directory ? strlen(directory) : 0;

	return size && size <= text.size && !memcmp(text.data, directory, size) &&
			       (size == text.size || is_separator(text.data[size])) ?
		       size :
		       0;
}

void steady_add(const struct steadier *steadier, int side, struct steady_text *text,
		struct view more)
{
	struct view folder = { 0 };

	while (more.size) {
		size_t directory = directory_at_start(steadier->directories[side], more);
		struct view name = directory ? view_slice(more, 0, directory) : first_name(more);

		if (directory)
			steady_append(text, text_view("$PWD"));
		else
			steady_append(text, varies(steadier, folder, name) ? text_view("*") : name);
		steady_append(text, view_slice(more, name.size, 1));
		more = view_slice(more, name.size + 1, SIZE_MAX);
		folder = name;
	}
}
