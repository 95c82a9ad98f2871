/* What comes with a signal. */
#include "ids.h"
#include "signals.h"

/* Constants from: asm/siginfo.h */
#include "constants/siginfo.h"

static const struct names sender_codes =
	NAMES(NAME(SI_, USER), NAME(SI_, KERNEL), NAME(SI_, TKILL));

const struct type siginfo_type = STRUCT_OF(
	{ "signo", SIGNAL }, { NULL, HIDDEN(INT) }, { "code", ENUM(sender_codes) },
	{ NULL, HIDDEN(BY_WORD_SIZE(INT, BYTES(.max = 0))) }, { "pid", PID }, { "uid", UID });
