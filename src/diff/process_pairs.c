#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "diff/process_tree.h"

struct process_pair {
	struct compared_process *of[SIDES];
};

/* The pairs that have been found, which are compared in that order. */
struct pairing {
	struct differences *differences;
	struct process_pair *pairs;
	size_t count, room;
};

/* The children of one process that have no partner yet. */
struct brood {
	struct compared_process **children;
	size_t count;
};

typedef const void *likeness(const struct compared_process *process);

static const void *by_command(const struct compared_process *process)
{
	return process->command.data;
}

static const void *by_path(const struct compared_process *process)
{
	return process->path.data;
}

static const void *by_nothing(UNUSED const struct compared_process *process)
{
	return NULL;
}

static struct brood brood_of(const struct compared_process *parent)
{
	struct brood brood = { 0 };
	size_t room = 0;

	brood.children = must_grow(NULL, 0, &room, sizeof(void *));
	for (struct compared_process *child = parent->first_child; child; child = child->sibling) {
		brood.children = must_grow(brood.children, brood.count, &room, sizeof(void *));
		brood.children[brood.count++] = child;
	}
	return brood;
}

static int compare_children(const void *first, const void *second, void *context)
{
	const struct compared_process *a = *(void *const *)first, *b = *(void *const *)second;
	likeness *key = *(likeness **)context;

	return COMPARE((uintptr_t)key(a), (uintptr_t)key(b)) ?: COMPARE(a->forked, b->forked);
}

static void add_pair(struct pairing *pairing, struct compared_process *a,
		     struct compared_process *b)
{
	pairing->pairs =
		must_grow(pairing->pairs, pairing->count, &pairing->room, sizeof(*pairing->pairs));
	pairing->pairs[pairing->count++] = (struct process_pair){ { a, b } };
}

static size_t end_of_group(const struct brood *brood, size_t at, likeness *key, uintptr_t wanted)
{
	while (at < brood->count && (uintptr_t)key(brood->children[at]) == wanted)
		at++;
	return at;
}

static uintptr_t key_at(const struct brood *brood, size_t at, likeness *key)
{
	return at < brood->count ? (uintptr_t)key(brood->children[at]) : UINTPTR_MAX;
}

/*
 * Pairs the children that are alike, from the last. If one run has more of the same command, those
 * are the repeats of a loop and are dropped. Any other child without a partner stays.
 */
static void pair_off(struct pairing *pairing, struct brood *broods, likeness *key)
{
	size_t at[SIDES] = { 0 }, kept[SIDES] = { 0 }, end[SIDES];

	for (int side = 0; side < SIDES; side++)
		qsort_r(broods[side].children, broods[side].count, sizeof(void *), compare_children,
			&key);
	while (at[SIDE_A] < broods[SIDE_A].count || at[SIDE_B] < broods[SIDE_B].count) {
		uintptr_t wanted = AT_MOST(key_at(&broods[SIDE_A], at[SIDE_A], key),
					   key_at(&broods[SIDE_B], at[SIDE_B], key));
		size_t common;

		for (int side = 0; side < SIDES; side++)
			end[side] = end_of_group(&broods[side], at[side], key, wanted);
		common = AT_MOST(end[SIDE_A] - at[SIDE_A], end[SIDE_B] - at[SIDE_B]);
		for (size_t i = common; i; i--)
			add_pair(pairing, broods[SIDE_A].children[end[SIDE_A] - i],
				 broods[SIDE_B].children[end[SIDE_B] - i]);
		for (int side = 0; side < SIDES; side++) {
			for (; at[side] < end[side] - common && !(common && key == by_command);
			     at[side]++)
				broods[side].children[kept[side]++] =
					broods[side].children[at[side]];
			at[side] = end[side];
		}
	}
	for (int side = 0; side < SIDES; side++)
		broods[side].count = kept[side];
}

static struct view command_of(const struct compared_process *process)
{
	while (!process->has_run_program && process->parent)
		process = process->parent;
	return process->has_run_program && process->command.data ?
		       process->command :
		       text_view("(a process that was already running)");
}

static void pair_children(struct pairing *pairing, struct process_pair pair)
{
	struct brood broods[SIDES] = { brood_of(pair.of[SIDE_A]), brood_of(pair.of[SIDE_B]) };
	const struct view run = text_view("run"), none = { 0 };

	pair_off(pairing, broods, by_command);
	pair_off(pairing, broods, by_path);
	if (!pair.of[SIDE_A]->parent)
		pair_off(pairing, broods, by_nothing);
	for (int side = 0; side < SIDES; side++) {
		for (size_t i = 0; i < broods[side].count; i++)
			if (broods[side].children[i]->command.data)
				differences_add(
					pairing->differences, DIFFERENCE_PROGRAM,
					pairing->count + i, broods[side].children[i]->command,
					side == SIDE_A ? run : none, side == SIDE_B ? run : none);
		free(broods[side].children);
	}
}

/* Returns the name, and moves on to the next variable. */
static struct view next_variable(struct view *rest, struct view *value)
{
	struct view variable = text_view_within((const char *)rest->data, rest->size);
	const u8 *equals = memchr(variable.data, '=', variable.size);
	size_t name_size = equals ? (size_t)(equals - variable.data) : variable.size;

	*rest = view_slice(*rest, variable.size + 1, SIZE_MAX);
	*value = view_slice(variable, name_size + 1, SIZE_MAX);
	return view_slice(variable, 0, name_size);
}

static void compare_variables(struct differences *differences, struct process_pair pair, u64 rank)
{
	struct table values = { .value_size = SIDES * sizeof(struct view) };
	void **sorted;

	for (int side = 0; side < SIDES; side++) {
		for (struct view rest = pair.of[side]->variables, value; rest.size;) {
			struct view *both = table_get(&values, next_variable(&rest, &value));

			both[side] = value;
		}
	}
	sorted = table_sorted(&values, NULL);
	for (struct view **both = (void *)sorted; *both; both++) {
		struct view a = (*both)[SIDE_A], b = (*both)[SIDE_B];

		if (!a.data || !b.data || a.size != b.size || memcmp(a.data, b.data, a.size) != 0)
			differences_add(differences, DIFFERENCE_VARIABLE, rank, table_key(*both), a,
					b);
	}
	free(sorted);
	table_clear(&values);
}

static void compare_environments(struct differences *differences, struct process_pair pair,
				 u64 rank)
{
	const struct compared_process *a = pair.of[SIDE_A], *b = pair.of[SIDE_B];
	char counts[SIDES][32];

	if (a->variables.data && b->variables.data) {
		if (a->variables.data != b->variables.data)
			compare_variables(differences, pair, rank);
	} else if (a->variable_count != b->variable_count) {
		for (int side = 0; side < SIDES; side++)
			snprintf(counts[side], sizeof(counts[side]), "%" PRIu64,
				 pair.of[side]->variable_count);
		differences_add(differences, DIFFERENCE_VARIABLE, rank,
				text_view("the number of variables"), text_view(counts[SIDE_A]),
				text_view(counts[SIDE_B]));
	}
}

static void compare_pair(struct differences *differences, struct process_pair pair, u64 rank)
{
	const struct compared_process *a = pair.of[SIDE_A], *b = pair.of[SIDE_B];
	/* Whether a writer outlives its reader is a race, but for the command itself. */
	bool is_race = (a->died_of_broken_pipe || b->died_of_broken_pipe) && a->parent->parent;

	if (a->has_run_program && b->has_run_program) {
		if (a->command.data != b->command.data)
			differences_add(differences, DIFFERENCE_ARGUMENTS, rank,
					b->path.data ? b->path : command_of(b), a->command,
					b->command);
		if (a->program.data && b->program.data && a->program.data != b->program.data)
			differences_add(differences, DIFFERENCE_PROGRAM, rank, command_of(b),
					a->program, b->program);
		compare_environments(differences, pair, rank);
	}
	if (a->ending.data != b->ending.data && !is_race)
		differences_add(differences, DIFFERENCE_EXIT, rank, command_of(b), a->ending,
				b->ending);
}

/* Without recursion: a chain of processes can be as long as the trace. */
void compare_process_trees(struct differences *differences, struct compared_process *roots)
{
	struct pairing pairing = { .differences = differences };

	pair_children(&pairing, (struct process_pair){ { &roots[SIDE_A], &roots[SIDE_B] } });
	for (size_t i = 0; i < pairing.count; i++) {
		compare_pair(differences, pairing.pairs[i], i);
		pair_children(&pairing, pairing.pairs[i]);
	}
	free(pairing.pairs);
}
