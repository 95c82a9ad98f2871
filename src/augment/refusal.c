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

/* What a register holds that was wrongly used as a pointer. */
enum register_origin { ORIGIN_UNKNOWN, ORIGIN_NULL, ORIGIN_PROGRAM };

/* A state reads "R1=0" or "R1_w=scalar()", and before Linux 5.18 "R1=inv0" or "R1_w=inv(id=0)". */
static enum register_origin follow_register(const char *line, char number,
					    enum register_origin origin)
{
	const char *instruction = is_instruction(line) ? strchr(line, ')') : NULL;
	char assignment[] = ") rN = ";

	assignment[strlen(") r")] = number;
	if (instruction && !strncmp(instruction, assignment, strlen(assignment)) &&
	    !strchr(instruction, '*'))
		origin = strcmp(instruction + strlen(assignment), "0") ? ORIGIN_UNKNOWN :
									 ORIGIN_NULL;
	for (const char *at = line; (at = strstr(at, " R")); at++) {
		const char *state = at[2] == number ? at + 3 + strspn(at + 3, "_w") : "";

		if (*state++ == '=')
			origin = isdigit((unsigned char)state[strspn(state, "invP")]) ?
					 ORIGIN_NULL :
					 ORIGIN_PROGRAM;
	}
	return origin;
}

/* The reason is "R1 invalid mem access 'scalar'", or names another kind of register. */
static void print_hint(const char *access, enum register_origin origin)
{
	bool may_be_null = strstr(access, "_or_null'");

	if (!may_be_null && !strstr(access, "'scalar'") && !strstr(access, "'inv'"))
		return;
	if (may_be_null || origin != ORIGIN_PROGRAM)
		print_line("hint:",
			   "a copy or a map's value may be NULL; check it with if before using it");
	if (!may_be_null && origin != ORIGIN_NULL)
		print_line(
			"hint:",
			"a pointer into the traced program cannot be read directly; copy what it leads to with AUGMENT_STRUCT, AUGMENT_STRING or AUGMENT_READ");
}

void refusal_print(char *log)
{
	const char *source = NULL, *instruction = NULL, *reasons[REASONS_MAX], *line;
	const char *access = strstr(log, " invalid mem access '");
	enum register_origin origin = ORIGIN_UNKNOWN;
	size_t count = 0;

	while ((line = strsep(&log, "\n"))) {
		if (access && access > line && *line != ';')
			origin = follow_register(line, access[-1], origin);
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
		print_hint(access, origin);
}
