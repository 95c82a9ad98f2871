#include "top/draw.h"

#include <curses.h>
#include <inttypes.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/table.h"
#include "totals/page.h"

#define CELL_WIDTH 8
/* The title, the headings and the keys. */
#define FIXED_LINES 3

enum cell_unit { PER_SECOND, TIME_PER_SECOND, TIME };

static const struct {
	const char *heading;
	enum cell_unit unit;
} measures[MEASURES] = {
	[CALLS] = { "calls/s", PER_SECOND },
	[ERRORS] = { "errors/s", PER_SECOND },
	[BUSY] = { "busy/s", TIME_PER_SECOND },
	[WAITING] = { "idle/s", TIME_PER_SECOND },
	[BYTES_READ] = { "read/s", PER_SECOND },
	[BYTES_WRITTEN] = { "written/s", PER_SECOND },
	[USUAL] = { "p50", TIME },
	[LONGEST] = { "max", TIME },
};

static const char *const subjects[VIEWS] = { "call", "process", "file", "peer" };

/* Text that is too long runs on into the next line, so lines are drawn from the top down. */
static void begin_line(int line)
{
	move(line, 0);
	clrtobot();
}

static const char *spell(char *text, u64 value, enum cell_unit unit, u64 duration)
{
	double rate = (double)value * SECOND / (double)duration;
	int thousands = 0;

	if (!value)
		return "-";
	if (unit != PER_SECOND) {
		put_short_duration(text, unit == TIME ? value : (u64)rate);
		return text;
	}
	while (rate >= 9999.5 && thousands < 4) {
		rate /= 1000;
		thousands++;
	}
	snprintf(text, DURATION_TEXT_SIZE, "%.*f%.*s", rate < 99.95 ? 1 : 0, rate, !!thousands,
		 &" kMGT"[thousands]);
	return text;
}

static void draw_title(const struct top_frame *frame, const struct top_choices *choices)
{
	char calls[DURATION_TEXT_SIZE], errors[DURATION_TEXT_SIZE];
	u64 sums[ERRORS + 1] = { 0 };

	for (size_t i = 0; i < frame->counts[VIEW_CALLS]; i++)
		for (int measure = 0; measure <= ERRORS; measure++)
			sums[measure] += frame->rows[VIEW_CALLS][i].measures[measure];
	printw("augtrace: %s calls/s, %s errors/s",
	       sums[CALLS] ? spell(calls, sums[CALLS], PER_SECOND, frame->duration) : "0",
	       sums[ERRORS] ? spell(errors, sums[ERRORS], PER_SECOND, frame->duration) : "0");
	attron(A_BOLD);
	if (frame->lost || frame->omitted)
		printw("  %" PRIu64 " calls lost", frame->lost + frame->omitted);
	if (frame->maybe_lost)
		printw("  up to %" PRIu64 " skipped", frame->maybe_lost);
	if (choices->is_paused)
		addstr("  paused");
	attroff(A_BOLD);
}

static void draw_headings(const struct top_choices *choices)
{
	for (enum measure measure = 0; measure < MEASURES; measure++) {
		if (!view_has(choices->view, measure))
			continue;
		attrset(measure == choices->order ? A_BOLD : A_REVERSE);
		printw("%*s%c", CELL_WIDTH + 1, measures[measure].heading,
		       measure == choices->order ? '*' : ' ');
	}
	attrset(A_REVERSE);
	printw(" %-*s", COLS, subjects[choices->view]);
	attrset(A_NORMAL);
}

static int compare_rows(const void *first, const void *second, void *order)
{
	const struct top_row *a = first, *b = second;
	enum measure measure = *(const enum measure *)order;

	return COMPARE(b->measures[measure], a->measures[measure]) ?: strcmp(a->name, b->name);
}

static void draw_row(const struct top_row *row, enum top_view view, u64 duration)
{
	char text[DURATION_TEXT_SIZE];
	int room, excess;

	for (enum measure measure = 0; measure < MEASURES; measure++)
		if (view_has(view, measure))
			printw("%*s ", CELL_WIDTH + 1,
			       spell(text, row->measures[measure], measures[measure].unit,
				     duration));
	/* The end of a path says the most. */
	room = COLS - getcurx(stdscr) - 1;
	excess = (int)strlen(row->name) - room;
	if (view == VIEW_FILES && excess > 0 && room > 8 && strchr(row->name + excess + 3, '/'))
		printw(" ...%s", strchr(row->name + excess + 3, '/'));
	else
		printw(" %s", row->name);
}

static void draw_blocked(const struct top_frame *frame, int line, int count)
{
	char age[DURATION_TEXT_SIZE];

	begin_line(line++);
	attrset(A_REVERSE);
	printw("%*s %*s  %-*s", CELL_WIDTH + 1, "threads", CELL_WIDTH + 1, "for", COLS,
	       "blocked now");
	for (const struct blocked_row *row = frame->blocked; count--; row++) {
		attrset(A_NORMAL);
		begin_line(line++);
		attrset(row->is_idle ? A_DIM : A_NORMAL);
		printw("%*" PRIu64 " %*s  %s", CELL_WIDTH + 1, row->threads, CELL_WIDTH + 1,
		       spell(age, row->age, TIME, 1), row->name);
	}
	attrset(A_NORMAL);
}

static void draw_tables(struct top_frame *frame, const struct top_choices *choices)
{
	int room = LINES - FIXED_LINES, line = 1;
	int blocked = (int)AT_MOST(frame->blocked_count, (size_t)(room > 0 ? room / 4 : 0));
	struct top_row *rows = frame->rows[choices->view];
	size_t count = frame->counts[choices->view];
	enum measure order = choices->order;

	draw_title(frame, choices);
	begin_line(line++);
	draw_headings(choices);
	qsort_r(rows, count, sizeof(*rows), compare_rows, &order);
	room -= blocked + !!blocked;
	for (int i = 0; i < room && (size_t)i < count; i++) {
		begin_line(line++);
		draw_row(&rows[i], choices->view, frame->duration);
	}
	begin_line(line);
	if (blocked)
		draw_blocked(frame, 2 + room, blocked);
}

void draw_frame(struct top_frame *frame, const struct top_choices *choices)
{
	erase();
	if (frame)
		draw_tables(frame, choices);
	else
		addstr("augtrace: counting...");
	if (LINES > FIXED_LINES) {
		begin_line(LINES - 1);
		addnstr("c calls  p processes  f files  n peers  s sort  space pause  q quit",
			COLS - 1);
	}
	refresh();
}
