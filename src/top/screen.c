#include "top/screen.h"

#include <curses.h>
#include <locale.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "top/draw.h"
#include "top/terminal.h"
#include "top/top.h"

#define KEY_PATIENCE_MS 50

struct screen {
	struct terminal terminal;
	SCREEN *curses;
	pthread_t thread;
	bool is_running;
	_Atomic bool is_closing;
	struct top_frame *_Atomic newest;
	struct top_choices choices;
};

static _Atomic bool wants_files;

bool top_wants_files(void)
{
	return wants_files;
}

/* As Ctrl-C would, but that this also reaches a command in the background. */
static void ask_to_end(void)
{
	kill(getpid(), SIGTERM);
}

static void take_key(struct top_choices *choices, int key)
{
	static const char view_keys[VIEWS] = { 'c', 'p', 'f', 'n' };

	for (int view = 0; view < VIEWS; view++)
		if (key == view_keys[view] || key == '1' + view)
			choices->view = view;
	if (key == '\t')
		choices->view = (choices->view + 1) % VIEWS;
	else if (key == 's' || key == '>' || key == KEY_RIGHT)
		choices->order = (choices->order + 1) % MEASURES;
	else if (key == '<' || key == KEY_LEFT)
		choices->order = (choices->order + MEASURES - 1) % MEASURES;
	else if (key == ' ')
		choices->is_paused = !choices->is_paused;
	else if (key == 'q' || key == 'Q')
		ask_to_end();
	while (!view_has(choices->view, choices->order))
		choices->order =
			(choices->order + (key == '<' || key == KEY_LEFT ? MEASURES - 1 : 1)) %
			MEASURES;
	wants_files = view_is_of_files(choices->view);
}

static bool has_hung_up(const struct screen *screen)
{
	struct pollfd tty = { .fd = fileno(screen->terminal.file) };

	return poll(&tty, 1, 0) > 0;
}

static void *run(void *argument)
{
	struct screen *screen = argument;
	struct top_frame *shown = NULL;

	for (int key = 0; !screen->is_closing && !has_hung_up(screen); key = getch()) {
		struct top_frame *fresh;

		if (key != ERR)
			take_key(&screen->choices, key);
		fresh = screen->choices.is_paused ? NULL : atomic_exchange(&screen->newest, NULL);
		if (fresh) {
			top_frame_free(shown);
			shown = fresh;
		}
		if (fresh || key != ERR)
			draw_frame(shown, &screen->choices);
	}
	if (!screen->is_closing)
		ask_to_end();
	top_frame_free(shown);
	return NULL;
}

struct screen *screen_open(void)
{
	struct screen *screen = must_calloc(1, sizeof(*screen));

	setlocale(LC_CTYPE, "");
	if (!terminal_open(&screen->terminal) &&
	    (screen->curses = newterm(NULL, screen->terminal.file, screen->terminal.file))) {
		cbreak();
		noecho();
		curs_set(0);
		keypad(stdscr, true);
		timeout(KEY_PATIENCE_MS);
		screen->is_running = !pthread_create(&screen->thread, NULL, run, screen);
	}
	if (!screen->is_running) {
		fail("cannot take over the terminal for --top; raise ulimit -u and -n, or use -s --interval 1s");
		ask_to_end();
	}
	return screen;
}

void screen_show(struct screen *screen, struct top_frame *frame)
{
	top_frame_free(atomic_exchange(&screen->newest, frame));
}

void screen_close(struct screen *screen)
{
	screen->is_closing = true;
	if (screen->is_running)
		pthread_join(screen->thread, NULL);
	if (screen->curses) {
		endwin();
		delscreen(screen->curses);
	}
	terminal_close(&screen->terminal);
	top_frame_free(screen->newest);
	free(screen);
}
