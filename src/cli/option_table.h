/* Every option, once: the parser, --help and the check of the man page all read this table. */
#ifndef AUGTRACE_CLI_OPTION_TABLE_H
#define AUGTRACE_CLI_OPTION_TABLE_H

#include <stddef.h>

#include "cli/values.h"
#include "config/options.h"

struct option_row {
	/* The heading in --help. The rows of one group stand together. */
	const char *group;
	/* 0 if there is only a long name. */
	char letter;
	/* Without its dashes; NULL if there is only a letter. */
	const char *name;
	/* What --help calls the value; NULL if the option takes none. */
	const char *argument;
	const char *help;
	/* Returns 0, or -1 after one line. May be NULL. */
	int (*apply)(struct options *options, struct option_value value);
	/* Where the bool is that the option sets, or 0. */
	size_t flag;
};

#define SETS(member) \
	.flag = _Generic(((struct options *)0)->member, bool : offsetof(struct options, member))

/* Its argument is written as [=VALUE]. */
static inline bool option_may_lack_value(const struct option_row *row)
{
	return row->argument && row->argument[0] == '[' && row->argument[1] == '=';
}

extern const struct option_row option_table[];
extern const size_t option_table_size;

/* By its name, or without one by its letter. NULL if there is no such row. */
const struct option_row *option_find(const struct option_row *rows, size_t count, char letter,
				     const char *name);

static inline const struct option_row *option_by_letter(char letter)
{
	return option_find(option_table, option_table_size, letter, NULL);
}

static inline const struct option_row *option_by_name(const char *name)
{
	return option_find(option_table, option_table_size, 0, name);
}

/* Also notes that the option was given. */
int option_apply(const struct option_row *row, struct options *options, struct option_value value);

/* strace has these options too. */
int set_color(struct options *options, struct option_value value);
int set_lossless(struct options *options, struct option_value value);
int ask_for_help(struct options *options, struct option_value value);
int ask_for_version(struct options *options, struct option_value value);

#endif
