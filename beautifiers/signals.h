/* Signal numbers and sets. */
#ifndef AUGTRACE_BEAUTIFIERS_SIGNALS_H
#define AUGTRACE_BEAUTIFIERS_SIGNALS_H

#include "decoder.h"

extern const struct names signal_names;

#define SIGNAL_OF_WIDTH(bytes) \
	INTEGER(bytes, show_enum_or_decimal, .names = &signal_names, .traits = TRAIT_SIGNED, \
		.noun = "signal")
#define SIGNAL SIGNAL_OF_WIDTH(4)

/* The kernel's sigset_t, of 64 signals. */
extern const struct type sigset_type;

/* siginfo_type, which decoder.h declares, is the part of a siginfo_t that the kernel uses. */

#endif
