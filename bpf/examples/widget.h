/* The header of an imaginary device, as an application and its driver would share it. */
#ifndef WIDGET_H
#define WIDGET_H

#include <stdint.h>
#include <sys/ioctl.h>

enum widget_mode { WIDGET_OFF, WIDGET_STEADY, WIDGET_BLINK };

struct widget_colour {
	uint8_t red, green, blue;
};

struct widget_setup {
	enum widget_mode mode;
	unsigned int brightness : 7, inverted : 1;
	const char *name;
	const struct widget_colour *colour;
};

#define WIDGET_SETUP _IOW('w', 1, struct widget_setup)

#endif
