#include "session/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"

#define FIRST_AFTER (500 * MILLISECOND)
#define EVERY (200 * MILLISECOND)
/* Spaces erase on any terminal. */
#define WIDTH 50

void progress_start(struct progress *progress, u64 size)
{
	if (isatty(STDERR_FILENO))
		*progress =
			(struct progress){ size, clock_ns(CLOCK_MONOTONIC) + FIRST_AFTER, false };
}

static bool is_in_background(void)
{
	pid_t foreground = tcgetpgrp(STDERR_FILENO);

	return foreground > 0 && foreground != getpgrp();
}

void progress_update(struct progress *progress, u64 position)
{
	double megabytes = (double)position / 1e6;
	u64 now = clock_ns(CLOCK_MONOTONIC);

	if (!progress->due || now < progress->due || is_in_background())
		return;
	progress->due = now + EVERY;
	progress->is_shown = true;
	if (position <= progress->size)
		fprintf(stderr, "\raugtrace: read %.1f of %.1f MB (%d%%)", megabytes,
			(double)progress->size / 1e6, (int)(100 * position / progress->size));
	else
		fprintf(stderr, "\raugtrace: read %.1f MB%*s", megabytes, WIDTH / 2, "");
}

void progress_erase(struct progress *progress)
{
	if (progress->is_shown)
		fprintf(stderr, "\r%*s\r", WIDTH, "");
	progress->is_shown = false;
}
