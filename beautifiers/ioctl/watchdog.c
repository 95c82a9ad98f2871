/* The ioctls of watchdogs. */
#include "ioctl/drivers.h"

/* Constants from: linux/watchdog.h */
#include "constants/watchdog.h"

static const struct names conditions =
	NAMES(NAME(WDIOF_, OVERHEAT), NAME(WDIOF_, FANFAULT), NAME(WDIOF_, EXTERN1),
	      NAME(WDIOF_, EXTERN2), NAME(WDIOF_, POWERUNDER), NAME(WDIOF_, CARDRESET),
	      NAME(WDIOF_, POWEROVER), NAME(WDIOF_, SETTIMEOUT), NAME(WDIOF_, MAGICCLOSE),
	      NAME(WDIOF_, PRETIMEOUT), NAME(WDIOF_, ALARMONLY), NAME(WDIOF_, KEEPALIVEPING));
static const struct names settings =
	NAMES(NAME(WDIOS_, DISABLECARD), NAME(WDIOS_, ENABLECARD), NAME(WDIOS_, TEMPPANIC));

static const struct type support =
	KERNEL_STRUCT_AS("watchdog_info", "options, +firmware_version, +identity, ~...",
			 { "options", FLAGS(conditions) }, { "firmware_version", HEX(4) },
			 { "identity", TERMINATED(32) });

#define STATUS OUT(IN_STRACE(FLAGS(conditions), INT))

const struct ioctl_family watchdog_family = {
	.letters = "W",
	.sized = NAMES(
		NAME_WITH(, WDIOC_KEEPALIVE, IGNORED), NAME_WITH(, WDIOC_GETSUPPORT, OUT(&support)),
		NAME_WITH(, WDIOC_GETSTATUS, STATUS), NAME_WITH(, WDIOC_GETBOOTSTATUS, STATUS),
		NAME_WITH(, WDIOC_GETTEMP, OUT(INT)),
		NAME_WITH(, WDIOC_SETTIMEOUT, INOUT(IN_STRACE(CHANGED(INT), CLOBBERED(INT)))),
		NAME_WITH(, WDIOC_GETTIMEOUT, OUT(INT)), NAME_WITH(, WDIOC_SETPRETIMEOUT, IN(INT)),
		NAME_WITH(, WDIOC_GETPRETIMEOUT, OUT(INT)),
		NAME_WITH(, WDIOC_GETTIMELEFT, OUT(INT))),
	.planned = NAMES(NAME_WITH(, WDIOC_SETOPTIONS, IN(FLAGS(settings)))),
};
