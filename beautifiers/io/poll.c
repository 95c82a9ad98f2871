/* Waiting on fds with poll and epoll, and the eventfds that wake such waits. */
#include "clocks/timeout.h"
#include "row.h"
#include "signals/signals.h"

/* Constants from: linux/poll.h linux/eventpoll.h linux/eventfd.h */
#include "constants/poll.h"

#define EVENTS_MAX 1024

#define READINESS(prefix) \
	NAME(prefix, IN), NAME(prefix, PRI), NAME(prefix, OUT), NAME(prefix, ERR), \
		NAME(prefix, HUP), NAME(prefix, NVAL), NAME(prefix, RDNORM), NAME(prefix, RDBAND), \
		NAME(prefix, WRNORM), NAME(prefix, WRBAND), NAME(prefix, MSG), NAME(prefix, RDHUP)

static const struct names poll_events = NAMES(READINESS(POLL), NAME(POLL, REMOVE));

static const struct type pollfd =
	KERNEL_STRUCT("pollfd", { "fd", FD }, { "events", FLAGS_OF_WIDTH(2, poll_events) },
		      { "revents", AFTER(FLAGS_OF_WIDTH(2, poll_events)) });

#define POLL_SET \
	{ "ufds", INOUT(ARRAY(&pollfd, .of = "nfds", .max = EVENTS_MAX)) }, \
	{ \
		"nfds", UINT \
	}
#define SIGNAL_MASK \
	{ "sigmask", IN(&sigset_type) }, \
	{ \
		"sigsetsize", SIZE \
	}

SYSCALL(poll, INT, CLASS_DESC, POLL_SET, { "timeout_msecs", INT });
SYSCALL(ppoll, INT, CLASS_DESC, POLL_SET, { "tsp", COUNTED_DOWN(&timespec_type) }, SIGNAL_MASK);
SYSCALL(ppoll_time64, INT, CLASS_DESC, POLL_SET, { "tsp", COUNTED_DOWN(&timespec64_type) },
	SIGNAL_MASK);

static const struct names epoll_events =
	NAMES(READINESS(EPOLL), NAME(EPOLL, EXCLUSIVE), NAME(EPOLL, WAKEUP), NAME(EPOLL, ONESHOT),
	      NAME(EPOLL, ET));

static const struct field epoll_event_fields[] = { { "events", FLAGS(epoll_events) },
						   { "data", HEX(8) },
						   { NULL, NULL } };
static const struct type natural_event = { .kind = TYPE_STRUCT,
					   .tag = "epoll_event",
					   .fields = epoll_event_fields };
static const struct type packed_event = { .kind = TYPE_STRUCT,
					  .tag = "epoll_event",
					  .traits = TRAIT_PACKED,
					  .fields = epoll_event_fields };

#define EPOLL_EVENT BY_ABI(&packed_event, &natural_event, &natural_event, &natural_event)
#define READY_EVENTS \
	{ "epfd", FD }, { "events", OUT(ARRAY(EPOLL_EVENT, .of = "ret", .max = EVENTS_MAX)) }, \
	{ \
		"maxevents", INT \
	}

static const struct names epoll_flags = NAMES(NAME(EPOLL_, CLOEXEC));
static const struct names epoll_operations =
	NAMES(NAME(EPOLL_CTL_, ADD), NAME_WITH(EPOLL_CTL_, DEL, IGNORED), NAME(EPOLL_CTL_, MOD));

SYSCALL(epoll_create, FD, 0, { "size", INT });
SYSCALL(epoll_create1, FD, DOES(CLOEXEC_IF("flags", K_EPOLL_CLOEXEC)),
	{ "flags", FLAGS(epoll_flags) });
SYSCALL(epoll_ctl, INT, 0, { "epfd", FD }, { "op", ENUM(epoll_operations) }, { "fd", FD },
	{ "event", SWITCH("op", epoll_operations, IN(EPOLL_EVENT)) });
SYSCALL(epoll_wait, INT, 0, READY_EVENTS, { "timeout", INT });
SYSCALL(epoll_pwait, INT, 0, READY_EVENTS, { "timeout", INT }, SIGNAL_MASK);
SYSCALL(epoll_pwait2, INT, 0, READY_EVENTS, { "timeout", IN(&timespec64_type) }, SIGNAL_MASK);

static const struct names eventfd_flags =
	NAMES(NAME(EFD_, SEMAPHORE), NAME(EFD_, NONBLOCK), NAME(EFD_, CLOEXEC));

SYSCALL(eventfd, FD, 0, { "count", UINT });
SYSCALL(eventfd2, FD, DOES(CLOEXEC_IF("flags", K_EFD_CLOEXEC)), { "count", UINT },
	{ "flags", FLAGS(eventfd_flags) });
