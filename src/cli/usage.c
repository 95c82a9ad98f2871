#include "cli/usage.h"

#include <string.h>

#include "base/version.h"
#include "cli/strace_table.h"

#define HELP_COLUMN 26
#define STRACE_HELP_COLUMN 38

static const char synopsis[] =
	"Usage: augtrace [OPTION...] [--] COMMAND [ARG...]   trace a command\n"
	"       augtrace [OPTION...] -p PID[,PID...]         attach to processes\n"
	"       augtrace [OPTION...] -a                      trace the whole system\n"
	"       augtrace record -o FILE [OPTION...] TARGET   keep a trace\n"
	"       augtrace -i FILE [OPTION...]                 read it back\n"
	"       augtrace --strace [STRACE OPTION...] ...     act as strace\n"
	"       augtrace list [PATTERN]                      list syscalls and classes\n"
	"       augtrace doctor                              check this machine\n";

static const char notes[] =
	"\n"
	"A LIST has names (openat), globs ('open*') and classes (%file, %net), joined by\n"
	"commas. A ! excludes the rest of its list. A TIME is 250us, 1.5ms, 2s or 1m.\n"
	"\n"
	"The exit status is the command's own, or 128+N if signal N killed it; 127 if it\n"
	"is not found, 126 if it cannot be run, and 125 if augtrace itself fails.\n";

static const char strace_synopsis[] =
	"Usage: strace [OPTION...] { -p PID | PROG [ARGS] }\n"
	"This is augtrace, which takes the options of strace(1) and writes its text.\n";

static void print_row(FILE *out, const struct option_row *row, int column)
{
	int width;

	if (row->letter)
		width = fprintf(out, "  -%c%s", row->letter, row->name ? ", " : "");
	else
		width = fprintf(out, "      ");
	if (row->name)
		width += fprintf(out, "--%s", row->name);
	if (row->argument)
		width += fprintf(out, "%s%s", option_may_lack_value(row) ? "" : " ", row->argument);
	fprintf(out, "%*s%s\n", width < column ? column - width : 1, "", row->help);
}

static void print_rows(FILE *out, const struct option_row *rows, size_t count, int column)
{
	const char *group = "";

	for (const struct option_row *row = rows; row < rows + count; row++) {
		if (!row->help)
			continue;
		if (strcmp(row->group, group) != 0) {
			group = row->group;
			fprintf(out, "\n%s:\n", group);
		}
		print_row(out, row, column);
	}
}

void usage_print(FILE *out)
{
	fputs(synopsis, out);
	print_rows(out, option_table, option_table_size, HELP_COLUMN);
	fputs(notes, out);
}

void usage_print_strace(FILE *out)
{
	fputs(strace_synopsis, out);
	print_rows(out, strace_table, strace_table_size, STRACE_HELP_COLUMN);
}

void version_print(FILE *out, bool like_strace)
{
	/* Programs read the version from the first line, and the features from the last. */
	if (like_strace)
		fputs("strace -- version 7.2\n"
		      "This is augtrace " AUGTRACE_VERSION
		      ", which acts as that version of strace.\n\n"
		      "Optional features enabled: stack-trace=libdw m32-mpers no-mx32-mpers\n",
		      out);
	else
		fputs("augtrace " AUGTRACE_VERSION "\n", out);
}
