#include "cli/usage.h"

#include <string.h>

#include "cli/option_table.h"

#define HELP_COLUMN 26

static const char synopsis[] =
	"Usage: augtrace [OPTION...] [--] COMMAND [ARG...]   trace a command\n"
	"       augtrace [OPTION...] -p PID[,PID...]         attach to processes\n"
	"       augtrace [OPTION...] -a                      trace the whole system\n"
	"       augtrace record -o FILE [OPTION...] TARGET   keep a trace\n"
	"       augtrace -i FILE [OPTION...]                 read it back\n"
	"       augtrace list [PATTERN]                      list syscalls and classes\n"
	"       augtrace doctor                              check this machine\n";

static const char notes[] =
	"\n"
	"A LIST has names (openat), globs ('open*') and classes (%file, %net), joined by\n"
	"commas. A ! excludes the rest of its list. A TIME is 250us, 1.5ms, 2s or 1m.\n"
	"\n"
	"The exit status is the command's own, or 128+N if signal N killed it; 127 if it\n"
	"is not found, 126 if it cannot be run, and 125 if augtrace itself fails.\n";

static void print_row(FILE *out, const struct option_row *row)
{
	int width;

	if (row->letter)
		width = fprintf(out, "  -%c%s", row->letter, row->name ? ", " : "");
	else
		width = fprintf(out, "      ");
	if (row->name)
		width += fprintf(out, "--%s", row->name);
	if (row->argument)
		width += fprintf(out, " %s", row->argument);
	fprintf(out, "%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", row->help);
}

void usage_print(FILE *out)
{
	const char *group = "";

	fputs(synopsis, out);
	for (size_t i = 0; i < option_table_size; i++) {
		const struct option_row *row = &option_table[i];

		if (strcmp(row->group, group) != 0) {
			group = row->group;
			fprintf(out, "\n%s:\n", group);
		}
		print_row(out, row);
	}
	fputs(notes, out);
}
