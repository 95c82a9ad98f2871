/* POSIX message queues. */
#include "clocks/times.h"
#include "common/reserved.h"
#include "files/open.h"
#include "io/io.h"
#include "row.h"
#include "signals/signals.h"

/* Constants from: linux/fcntl.h linux/limits.h */
#include "constants/mqueue.h"

#define QUEUE_NAME WRITTEN_AS("$:w", IN(STRING(K_NAME_MAX + 1)))
#define QUEUE_FLAGS FLAGS_OF_WIDTH(WORD, file_status_flags)

static const struct type attributes =
	KERNEL_STRUCT("mq_attr", { "mq_flags", QUEUE_FLAGS }, { "mq_maxmsg", LONG },
		      { "mq_msgsize", LONG }, { "mq_curmsgs", LONG },
		      { NULL, BY_WORD_SIZE(STRUCT(RESERVED_ARRAY("__reserved", 8, 4)),
					   STRUCT(RESERVED_ARRAY("__reserved", 4, 4))) });

#define SEND(time) \
	{ "mqdes", FD }, { "u_msg_ptr", IN(BYTES(.of = "msg_len")) }, { "msg_len", SIZE }, \
		{ "msg_prio", UINT }, \
	{ \
		"u_abs_timeout", IN(time) \
	}
#define RECEIVE(time) \
	{ "mqdes", FD }, { "u_msg_ptr", BYTES_RETURNED("msg_len") }, { "msg_len", SIZE }, \
		{ "u_msg_prio", OUT(UINT) }, \
	{ \
		"u_abs_timeout", IN(time) \
	}
#define IF_CREATING(type) IF_ANY("oflag", K_O_CREAT, type, IGNORED)

SYSCALL(mq_open, FD, DOES(CLOEXEC_ALWAYS), { "u_name", QUEUE_NAME }, { "oflag", FLAGS(open_flags) },
	{ "mode", IF_CREATING(MODE) }, { "u_attr", IF_CREATING(IN(&attributes)) });
SYSCALL(mq_unlink, INT, 0, { "u_name", QUEUE_NAME });
SYSCALL(mq_timedsend, INT, 0, SEND(&timespec_type));
SYSCALL(mq_timedsend_time64, INT, 0, SEND(&timespec64_type));
SYSCALL(mq_timedreceive, LONG, 0, RECEIVE(&timespec_type));
SYSCALL(mq_timedreceive_time64, LONG, 0, RECEIVE(&timespec64_type));
SYSCALL(mq_notify, INT, 0, { "mqdes", FD }, { "u_notification", IN(&sigevent_type) });
SYSCALL(mq_getsetattr, INT, 0, { "mqdes", FD }, { "u_mqstat", IN(&attributes) },
	{ "u_omqstat", OUT(&attributes) });
