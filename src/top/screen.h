/* A thread that draws the latest frame, and takes the user's keys. */
#ifndef AUGTRACE_TOP_SCREEN_H
#define AUGTRACE_TOP_SCREEN_H

#include "top/frame.h"

struct screen;

/* If it cannot have the terminal, it says so and asks augtrace to end. */
struct screen *screen_open(void);
void screen_close(struct screen *screen);

/* It takes the frame over. */
void screen_show(struct screen *screen, struct top_frame *frame);

#endif
