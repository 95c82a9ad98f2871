/* Watching files: inotify and fanotify. */
#include "files/notify.h"

#include "common/spellings.h"
#include "files/open.h"
#include "row.h"

/* Constants from: linux/fanotify.h linux/inotify.h */
#include "constants/notify.h"

static const struct names inotify_flags = NAMES(NAME(IN_, NONBLOCK), NAME(IN_, CLOEXEC));

const struct names inotify_events =
	NAMES(NAME(IN_, ACCESS), NAME(IN_, MODIFY), NAME(IN_, ATTRIB), NAME(IN_, CLOSE_WRITE),
	      NAME(IN_, CLOSE_NOWRITE), NAME(IN_, OPEN), NAME(IN_, MOVED_FROM), NAME(IN_, MOVED_TO),
	      NAME(IN_, CREATE), NAME(IN_, DELETE), NAME(IN_, DELETE_SELF), NAME(IN_, MOVE_SELF),
	      NAME(IN_, UNMOUNT), NAME(IN_, Q_OVERFLOW), NAME(IN_, IGNORED), NAME(IN_, ONLYDIR),
	      NAME(IN_, DONT_FOLLOW), NAME(IN_, EXCL_UNLINK), NAME(IN_, MASK_CREATE),
	      NAME(IN_, MASK_ADD), NAME(IN_, ISDIR), NAME(IN_, ONESHOT));

SYSCALL(inotify_init, FD, CLASS_DESC, NO_ARGUMENTS);
SYSCALL(inotify_init1, FD, CLASS_DESC | DOES(CLOEXEC_IF("flags", K_IN_CLOEXEC)),
	{ "flags", FLAGS(inotify_flags) });
SYSCALL(inotify_add_watch, INT, 0, { "fd", FD }, { "pathname", PATH },
	{ "mask", FLAGS(inotify_events) });
SYSCALL(inotify_rm_watch, INT, 0, { "fd", FD }, { "wd", INT });

#define CLASS_BITS (K_FAN_CLASS_CONTENT | K_FAN_CLASS_PRE_CONTENT)

static const struct names fanotify_options =
	NAMES(NAME(FAN_, CLOEXEC), NAME(FAN_, NONBLOCK), NAME(FAN_, UNLIMITED_QUEUE),
	      NAME(FAN_, UNLIMITED_MARKS), NAME(FAN_, ENABLE_AUDIT), NAME(FAN_, REPORT_PIDFD),
	      NAME(FAN_, REPORT_TID), NAME(FAN_, REPORT_FID), NAME(FAN_, REPORT_DIR_FID),
	      NAME(FAN_, REPORT_NAME), NAME(FAN_, REPORT_TARGET_FID), NAME(FAN_, REPORT_FD_ERROR),
	      NAME(FAN_, REPORT_MNT));
static const struct names fanotify_flags = NAMES_THEN(
	&fanotify_options, NAME_IN(CLASS_BITS, FAN_, CLASS_NOTIF),
	NAME_IN(CLASS_BITS, FAN_, CLASS_CONTENT), NAME_IN(CLASS_BITS, FAN_, CLASS_PRE_CONTENT));

static const struct names mark_flags = {
	NAME_ENTRIES(NAME(FAN_MARK_, ADD), NAME(FAN_MARK_, REMOVE), NAME(FAN_MARK_, FLUSH),
		     NAME(FAN_MARK_, MNTNS), NAME(FAN_MARK_, MOUNT), NAME(FAN_MARK_, FILESYSTEM),
		     NAME(FAN_MARK_, DONT_FOLLOW), NAME(FAN_MARK_, ONLYDIR),
		     NAME(FAN_MARK_, IGNORED_MASK), NAME(FAN_MARK_, IGNORED_SURV_MODIFY),
		     NAME(FAN_MARK_, EVICTABLE), NAME(FAN_MARK_, IGNORE)),
	.order = "ADD REMOVE FLUSH DONT_FOLLOW ONLYDIR * EVICTABLE"
};

const struct names fanotify_events = NAMES(
	NAME(FAN_, ACCESS), NAME(FAN_, MODIFY), NAME(FAN_, ATTRIB), NAME(FAN_, CLOSE_WRITE),
	NAME(FAN_, CLOSE_NOWRITE), NAME(FAN_, OPEN), NAME(FAN_, MOVED_FROM), NAME(FAN_, MOVED_TO),
	NAME(FAN_, CREATE), NAME(FAN_, DELETE), NAME(FAN_, DELETE_SELF), NAME(FAN_, MOVE_SELF),
	NAME(FAN_, OPEN_EXEC), NAME(FAN_, Q_OVERFLOW), NAME(FAN_, FS_ERROR), NAME(FAN_, OPEN_PERM),
	NAME(FAN_, ACCESS_PERM), NAME(FAN_, OPEN_EXEC_PERM), NAME(FAN_, PRE_ACCESS),
	NAME(FAN_, MNT_ATTACH), NAME(FAN_, MNT_DETACH), NAME(FAN_, EVENT_ON_CHILD),
	NAME(FAN_, RENAME), NAME(FAN_, ONDIR));

static const struct names no_fd = NAMES(NAME(FAN_, NOFD));

SYSCALL(fanotify_init, FD, CLASS_DESC | DOES(CLOEXEC_IF("flags", K_FAN_CLOEXEC)),
	{ "flags", IN_STRACE(FLAGS(fanotify_flags),
			     FIELD_AND_FLAGS(4, CLASS_BITS, fanotify_flags, &fanotify_options)) },
	{ "event_f_flags", FLAGS(open_flags) });
SYSCALL(fanotify_mark, INT, 0, { "fanotify_fd", FD }, { "flags", FLAGS(mark_flags) },
	{ "mask", FLAGS_OF_WIDTH(8, fanotify_events) },
	{ "dfd",
	  IN_STRACE(DIRECTORY_FD, IF_EQUAL("dfd", K_FAN_NOFD, NUMBER_OR(4, no_fd), DIRECTORY_FD)) },
	{ "pathname", PATH });
