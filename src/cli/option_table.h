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
	/* Returns 0, or -1 after one line. NULL for an option that changes nothing. */
	int (*apply)(struct options *options, struct option_value value);
};

extern const struct option_row option_table[];
extern const size_t option_table_size;

/* These two return NULL for what they do not know. */
const struct option_row *option_by_letter(char letter);
const struct option_row *option_by_name(const char *name);

#endif
