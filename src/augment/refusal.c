#include "augment/refusal.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define REASONS_MAX 6

/* As in "12: (85) call 4", unlike the state of the registers in "12: R0=0". */
static bool is_instruction(const char *line)
{
	size_t digits = strspn(line, "0123456789");

	return digits && !strncmp(line + digits, ": (", strlen(": ("));
}

static bool is_bookkeeping(const char *line)
{
	static const char *const starts[] = { "processed ",
					      "verification time ",
					      "stack depth ",
					      "from ",
					      "mark_precise",
					      "last_idx ",
					      "regs=",
					      "parent ",
					      " " };

	for (size_t i = 0; i < sizeof(starts) / sizeof(*starts); i++)
		if (!strncmp(line, starts[i], strlen(starts[i])))
			return true;
	return !*line || isdigit((unsigned char)*line);
}

/* The source text comes from the object, and must not reach a terminal as anything but text. */
static void print_line(const char *heading, const char *text)
{
	fprintf(stderr, "  %-12s ", heading);
	for (; *text; text++)
		fputc(iscntrl((unsigned char)*text) ? ' ' : *text, stderr);
	fputc('\n', stderr);
}

/* Whether a register is a constant, as a state such as "R1_w=0" says; or `before` if none does. */
static bool is_constant_after(const char *line, char number, bool before)
{
	for (const char *at = line; (at = strstr(at, " R")); at++) {
		const char *state = at[2] == number ? at + 3 + strspn(at + 3, "_w") : "";

		if (*state++ == '=')
			before = isdigit((unsigned char)state[*state == 'P']);
	}
	return before;
}

/* The reason is "R1 invalid mem access 'scalar'", or names another kind of register. */
static void print_hint(const char *access, bool is_constant)
{
	bool is_number = strstr(access, "'scalar'");
	/* That is an older kernel's word, whose log has too few states to tell the two apart. */
	bool may_be_either = strstr(access, "'inv'");

	if (may_be_either || (is_number && is_constant) || strstr(access, "_or_null'"))
		print_line("hint:",
			   "a copy or a map's value may be NULL; check it with if before using it");
	if (may_be_either || (is_number && !is_constant))
		print_line(
			may_be_either ? "or:" : "hint:",
			"a pointer into the traced program cannot be read directly; copy what it leads to with AUGMENT_STRUCT, AUGMENT_STRING or AUGMENT_READ");
}

void refusal_print(char *log)
{
	const char *source = NULL, *instruction = NULL, *reasons[REASONS_MAX], *line;
	const char *access = strstr(log, " invalid mem access '");
	bool is_constant = false;
	size_t count = 0;

	while ((line = strsep(&log, "\n"))) {
		if (access && access > line && *line != ';')
			is_constant = is_constant_after(line, access[-1], is_constant);
		if (is_instruction(line)) {
			instruction = line;
			count = 0;
		} else if (*line == ';' || (!instruction && isdigit((unsigned char)*line))) {
			/* "; return 0;", or "12: return 0;" for a loop that is refused at the
			 * outset. */
			line += strspn(line, "0123456789:; \t");
			/* Instructions that the compiler made up have an empty line. */
			source = *line && *line != '@' ? line : source;
		} else if (!is_bookkeeping(line) && count < REASONS_MAX) {
			reasons[count++] = line;
		}
	}
	if (source)
		print_line("source:", source);
	if (instruction)
		print_line("instruction:", instruction);
	for (size_t i = 0; i < count; i++)
		print_line(i ? "" : "verifier:", reasons[i]);
	if (access)
		print_hint(access, is_constant);
}
