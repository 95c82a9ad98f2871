/* Waiting on fds with poll and epoll, and the eventfds that wake such waits. */
#include "io/waits.h"
#include "row.h"

/* Constants from: linux/poll.h linux/eventpoll.h linux/eventfd.h */
#include "constants/poll.h"

#define EVENTS_MAX 1024

#define READINESS(prefix) \
	NAME(prefix, IN), NAME(prefix, PRI), NAME(prefix, OUT), NAME(prefix, ERR), \
		NAME(prefix, HUP), NAME(prefix, NVAL), NAME(prefix, RDNORM), NAME(prefix, RDBAND), \
		NAME(prefix, WRNORM), NAME(prefix, WRBAND), NAME(prefix, MSG), NAME(prefix, RDHUP)

const struct names poll_events = { NAME_ENTRIES(READINESS(POLL), NAME(POLL, REMOVE),
						NAME(POLL_, BUSY_LOOP)),
				   .order = ASCENDING };

/* The kernel skips an entry whose fd is negative. */
static void write_request(struct strace_writer *writer, const struct value *entry)
{
	const struct value *fd = value_first(entry);

	strace_template(writer, entry,
			fd && (s64)fd->number < 0 ? "{fd=$fd}" : "{fd=$fd, events=$events}");
}

static void write_ready_fds(struct strace_writer *writer, const struct value *result)
{
	const struct value *arguments = strace_arguments(writer);
	u32 limit = strace_abbreviates(writer) ? strace_string_limit(writer) : UINT32_MAX,
	    shown = 0;
	int remarks = 0;

	if (!write_ready_count(writer, result))
		return;
	for (const struct value *entry = value_first(value_first(arguments)); entry;
	     entry = value_next(entry)) {
		const struct value *events = value_member(entry, "revents");

		if (!events || !events->number)
			continue;
		begin_remark(writer, &remarks, remarks ? "" : "[");
		if (shown == limit)
			break;
		strace_template(writer, entry, "{fd=$fd:d, revents=$revents}");
		shown++;
	}
	if (shown < result->number && remarks)
		strace_text(writer, shown < (u32)remarks ? "..." : ", ...");
	strace_text(writer, remarks ? "]" : "");
	end_remarks(writer, remarks, value_member(arguments, "tsp"));
}

#define READY_FDS WRITTEN_BY(write_ready_fds, INT)

static const struct type pollfd =
	KERNEL_STRUCT("pollfd", { "fd", FD }, { "events", FLAGS_OF_WIDTH(2, poll_events) },
		      { "revents", AFTER(FLAGS_OF_WIDTH(2, poll_events)) });

#define POLL_SET \
	{ "ufds", \
	  INOUT(ARRAY(WRITTEN_BY(write_request, &pollfd), .of = "nfds", .max = EVENTS_MAX)) }, \
	{ \
		"nfds", UINT \
	}
#define SIGNAL_MASK \
	{ "sigmask", SIGNAL_MASK_OF("sigsetsize") }, \
	{ \
		"sigsetsize", SIZE \
	}

#define PPOLL_LIST "fds:$ufds, nfds, tmo_p:$tsp, sigmask, sigsetsize"

SYSCALL_AS("fds:$ufds, nfds, timeout:$timeout_msecs", poll, READY_FDS, CLASS_DESC, POLL_SET,
	   { "timeout_msecs", INT });
SYSCALL_AS(PPOLL_LIST, ppoll, READY_FDS, CLASS_DESC, POLL_SET, { "tsp", TIMEOUT(&timespec_type) },
	   SIGNAL_MASK);
SYSCALL_AS(PPOLL_LIST, ppoll_time64, READY_FDS, CLASS_DESC, POLL_SET,
	   { "tsp", TIMEOUT(&timespec64_type) }, SIGNAL_MASK);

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
	NAMES(NAME(EPOLL_CTL_, ADD), NAME_WITH(EPOLL_CTL_, DEL, ONLY_IN_STRACE(ADDRESS)),
	      NAME(EPOLL_CTL_, MOD));

SYSCALL(epoll_create, FD, 0, { "size", INT });
SYSCALL(epoll_create1, FD, DOES(CLOEXEC_IF("flags", K_EPOLL_CLOEXEC)),
	{ "flags", FLAGS(epoll_flags) });
SYSCALL(epoll_ctl, INT, 0, { "epfd", FD }, { "op", ENUM(epoll_operations) }, { "fd", FD },
	{ "event", SWITCH("op", epoll_operations, IN(EPOLL_EVENT)) });
SYSCALL(epoll_wait, INT, 0, READY_EVENTS, { "timeout", INT });
SYSCALL(epoll_pwait, INT, 0, READY_EVENTS, { "timeout", INT }, SIGNAL_MASK);
SYSCALL(epoll_pwait2, INT, 0, READY_EVENTS, { "timeout", IN(&timespec64_type) }, SIGNAL_MASK);

static const struct names eventfd_flags = { NAME_ENTRIES(NAME(EFD_, SEMAPHORE),
							 NAME(EFD_, NONBLOCK), NAME(EFD_, CLOEXEC)),
					    .order = "SEMAPHORE CLOEXEC NONBLOCK" };

SYSCALL_AS("initval:$count", eventfd, FD, 0, { "count", UINT });
SYSCALL_AS("initval:$count, flags", eventfd2, FD, DOES(CLOEXEC_IF("flags", K_EFD_CLOEXEC)),
	   { "count", UINT }, { "flags", FLAGS(eventfd_flags) });
