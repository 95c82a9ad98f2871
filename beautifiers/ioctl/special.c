/* The ioctls of the fds of namespaces, processes, seccomp listeners and perf events. */
#include "common/ids.h"
#include "common/reserved.h"
#include "errno_names.h"
#include "files/open.h"
#include "ioctl/families.h"
#include "ioctl/idioms.h"
#include "ioctl/ioctl.h"
#include "process/wait.h"
#include "signals/signals.h"
#include "tracing/perf.h"

/* Constants from: linux/nsfs.h linux/pidfd.h linux/seccomp.h linux/perf_event.h linux/sched.h
 * linux/sockios.h asm/termios.h */
#include "constants/special.h"

#define FILTER_SIZE_MAX 4096

static const struct names namespace_types = NAMES(
	NAME(CLONE_, NEWNS), NAME(CLONE_, NEWCGROUP), NAME(CLONE_, NEWUTS), NAME(CLONE_, NEWIPC),
	NAME(CLONE_, NEWUSER), NAME(CLONE_, NEWPID), NAME(CLONE_, NEWNET), NAME(CLONE_, NEWTIME));
static const struct names info_parts = NAMES(
	NAME(PIDFD_INFO_, PID), NAME(PIDFD_INFO_, CREDS), NAME(PIDFD_INFO_, CGROUPID),
	NAME(PIDFD_INFO_, EXIT), NAME(PIDFD_INFO_, COREDUMP), NAME(PIDFD_INFO_, SUPPORTED_MASK),
	NAME(PIDFD_INFO_, COREDUMP_SIGNAL), NAME(PIDFD_INFO_, COREDUMP_CODE));
static const struct names coredump_flags = {
	NAME_ENTRIES(NAME(PIDFD_, COREDUMPED), NAME(PIDFD_, COREDUMP_SKIP),
		     NAME(PIDFD_, COREDUMP_USER), NAME(PIDFD_, COREDUMP_ROOT)),
	.unknown = "PIDFD_COREDUMP_???"
};
static const struct names response_flags = NAMES(NAME(SECCOMP_USER_NOTIF_FLAG_, CONTINUE));
static const struct names listener_flags = { NAME_ENTRIES(
						     NAME(SECCOMP_USER_NOTIF_FD_, SYNC_WAKE_UP)),
					     .unknown = "SECCOMP_USER_NOTIF_???" };
static const struct names addfd_flags =
	NAMES(NAME(SECCOMP_ADDFD_FLAG_, SETFD), NAME(SECCOMP_ADDFD_FLAG_, SEND));
static const struct names event_flags = NAMES(NAME(PERF_IOC_FLAG_, GROUP));

static const struct type mount_namespace =
	KERNEL_STRUCT("mnt_ns_info", { "size", UINT }, { "nr_mounts", UINT },
		      { "mnt_ns_id", WRITTEN_AS("$:x", U64) });

#define GIVEN(part, type) IF_ANY("mask", K_PIDFD_INFO_##part, type, HIDDEN(type))

static const struct type process_info = STRUCT_OF(
	{ "mask", FLAGS_OF_WIDTH(8, info_parts) }, { "cgroupid", GIVEN(CGROUPID, U64) },
	{ "pid", GIVEN(PID, PID) }, { "tgid", GIVEN(PID, PID) }, { "ppid", GIVEN(PID, PID) },
	{ "ruid", GIVEN(CREDS, UID) }, { "rgid", GIVEN(CREDS, UID) }, { "euid", GIVEN(CREDS, UID) },
	{ "egid", GIVEN(CREDS, UID) }, { "suid", GIVEN(CREDS, UID) }, { "sgid", GIVEN(CREDS, UID) },
	{ "fsuid", GIVEN(CREDS, UID) }, { "fsgid", GIVEN(CREDS, UID) },
	{ "exit_code", GIVEN(EXIT, DEEPER(HEX(4), &wait_status_type)) },
	{ "coredump_mask", GIVEN(COREDUMP, FLAGS(coredump_flags)) },
	{ "coredump_signal", GIVEN(COREDUMP_SIGNAL, SIGNAL) },
	{ "coredump_code", GIVEN(COREDUMP_CODE, IN_STRACE(INT, UINT)) }, PADDING(4),
	{ "supported_mask", GIVEN(SUPPORTED_MASK, FLAGS_OF_WIDTH(8, info_parts)) });

/* The command has a number for each size that the struct has had. */
#define GET_INFO(version) \
	NAME_AS_WITH("PIDFD_GET_INFO", \
		     (K_PIDFD_GET_INFO & ~K_IOCSIZE_MASK) | K_PIDFD_INFO_SIZE_##version \
								    << K_IOCSIZE_SHIFT, \
		     PROCESS_INFO)
#define PROCESS_INFO \
	INOUT(WRITTEN_BY(write_process_info, CHANGED(LIMITED(&process_info, SIZE_IN_COMMAND))))

static void write_process_info(struct strace_writer *writer, const struct value *change)
{
	const struct value *before = value_member(value_member(change, "in"), "mask"),
			   *after = value_member(change, "out"),
			   *mask = value_member(after, "mask");

	strace_template(writer, change, before ? "{mask=$in.mask" : "{mask=???");
	if (mask && (!before || before->number != mask->number))
		strace_template(writer, after, " => $mask");
	if (value_next(mask)) {
		strace_text(writer, ", ");
		strace_members(
			writer, after,
			"-mask, cgroupid, pid, tgid, ppid, ruid, rgid, euid, egid, suid, sgid, fsuid, fsgid, exit_code=[$exit_code], *");
	}
	strace_text(writer, "}");
}

static void write_error_name(struct strace_writer *writer, const struct value *error)
{
	strace_printf(writer, "-%s", errno_words((int)-error->number).name);
}

static void write_error(struct strace_writer *writer, const struct value *error)
{
	if ((s64)error->number < 0 && errno_words((int)-error->number).name)
		strace_constant(writer, error, "$:d", write_error_name);
	else
		strace_plain(writer, error);
}

/* strace shows what it was given unless that is all zero, and then what the call left. */
static void write_received(struct strace_writer *writer, const struct value *notification)
{
	strace_plain(writer, notification);
	if (notification->kind == VALUE_STRUCT && !(notification->marks & MARK_OUTPUT))
		strace_template(writer, notification, " => $:p");
}

static void write_program_query(struct strace_writer *writer, const struct value *query)
{
	strace_text(writer, "{");
	strace_members(writer, query, value_member(query, "prog_cnt") ? "*" : "ids_len, ...");
	strace_text(writer, "}");
}

static const struct type seccomp_data =
	KERNEL_STRUCT("seccomp_data", { "nr", DEEPER(INT, SYSCALL_NUMBER(4)) },
		      { "arch", ENUM(audit_architectures) },
		      { "instruction_pointer", IN_STRACE(HEX(8), ADDRESS_OF_WIDTH(8)) },
		      { "args", ABBREVIATED(ARRAY(HEX(8), .max = 6)) });
static const struct type notification =
	KERNEL_STRUCT("seccomp_notif", { "id", HEX(8) }, { "pid", PID }, { "flags", HEX(4) },
		      { "data", &seccomp_data });
static const struct type response = KERNEL_STRUCT(
	"seccomp_notif_resp", { "id", HEX(8) }, { "val", S64 },
	{ "error", WRITTEN_BY(write_error, INT) }, { "flags", FLAGS(response_flags) });
static const struct type addfd = KERNEL_STRUCT(
	"seccomp_notif_addfd", { "id", HEX(8) }, { "flags", FLAGS(addfd_flags) }, { "srcfd", FD },
	{ "newfd", INT }, { "newfd_flags", FLAGS(file_status_flags) });
static const struct type program_query =
	STRUCT_OF({ "ids_len", UINT }, { "prog_cnt", AFTER(UINT) },
		  { "ids", AFTER(TRAILING(ARRAY(UINT, .of = "prog_cnt", .also = "ids_len"))) });

#define PIDFD_NAMESPACES(type) \
	NAME_WITH(, PIDFD_GET_CGROUP_NAMESPACE, type), NAME_WITH(, PIDFD_GET_IPC_NAMESPACE, type), \
		NAME_WITH(, PIDFD_GET_MNT_NAMESPACE, type), \
		NAME_WITH(, PIDFD_GET_NET_NAMESPACE, type), \
		NAME_WITH(, PIDFD_GET_PID_NAMESPACE, type), \
		NAME_WITH(, PIDFD_GET_PID_FOR_CHILDREN_NAMESPACE, type), \
		NAME_WITH(, PIDFD_GET_TIME_NAMESPACE, type), \
		NAME_WITH(, PIDFD_GET_TIME_FOR_CHILDREN_NAMESPACE, type), \
		NAME_WITH(, PIDFD_GET_USER_NAMESPACE, type), \
		NAME_WITH(, PIDFD_GET_UTS_NAMESPACE, type)

const struct names special_fd_ioctls =
	NAMES(NAME_WITH(, NS_GET_USERNS, IGNORED), NAME_WITH(, NS_GET_PARENT, IGNORED),
	      NAME_WITH(, NS_GET_NSTYPE, IGNORED), NAME_WITH(, NS_GET_OWNER_UID, OUT(UID)),
	      NAME_WITH(, NS_GET_PID_FROM_PIDNS, PID_ELSEWHERE),
	      NAME_WITH(, NS_GET_TGID_FROM_PIDNS, PID_ELSEWHERE),
	      NAME_WITH(, NS_GET_PID_IN_PIDNS, PID), NAME_WITH(, NS_GET_TGID_IN_PIDNS, PID),
	      NAME_WITH(, NS_GET_MNTNS_ID, OUT(WRITTEN_AS("$:x", U64))),
	      OPAQUE_NAME(NS_GET_ID, OUT(U64)), NAME_WITH(, NS_MNT_GET_INFO, OUT(&mount_namespace)),
	      NAME_WITH(, NS_MNT_GET_NEXT, OUT(&mount_namespace)),
	      NAME_WITH(, NS_MNT_GET_PREV, OUT(&mount_namespace)), PIDFD_NAMESPACES(HEX(WORD)),
	      GET_INFO(VER0), GET_INFO(VER1), GET_INFO(VER2), GET_INFO(VER3),
	      NAME_WITH(, SECCOMP_IOCTL_NOTIF_RECV,
			OUT_ZEROED(WRITTEN_BY(write_received, &notification))),
	      NAME_WITH(, SECCOMP_IOCTL_NOTIF_SEND, IN(&response)),
	      NAME_WITH(, SECCOMP_IOCTL_NOTIF_ID_VALID, IN(HEX(8))),
	      NAME_WITH(, SECCOMP_IOCTL_NOTIF_ADDFD, IN(&addfd)),
	      NAME_WITH(, SECCOMP_IOCTL_NOTIF_SET_FLAGS, FLAGS_OF_WIDTH(WORD, listener_flags)),
	      NAME_WITH(, PERF_EVENT_IOC_ENABLE, FLAGS(event_flags)),
	      NAME_WITH(, PERF_EVENT_IOC_DISABLE, FLAGS(event_flags)),
	      NAME_WITH(, PERF_EVENT_IOC_RESET, FLAGS(event_flags)),
	      NAME_WITH(, PERF_EVENT_IOC_REFRESH, INT),
	      NAME_WITH(, PERF_EVENT_IOC_PAUSE_OUTPUT, IN_STRACE(INT, ULONG)),
	      NAME_WITH(, PERF_EVENT_IOC_PERIOD, IN(U64)),
	      NAME_WITH(, PERF_EVENT_IOC_SET_OUTPUT, FD), NAME_WITH(, PERF_EVENT_IOC_SET_BPF, FD),
	      NAME_WITH(, PERF_EVENT_IOC_SET_FILTER, IN(STRING(FILTER_SIZE_MAX))),
	      NAME_WITH(, PERF_EVENT_IOC_ID, OUT(U64)),
	      NAME_WITH(, PERF_EVENT_IOC_QUERY_BPF,
			INOUT(WRITTEN_BY(write_program_query, &program_query))),
	      NAME_WITH(, PERF_EVENT_IOC_MODIFY_ATTRIBUTES, &perf_attributes));

const struct names ioctl_results = NAMES(
	NAME_WITH(, TIOCGPTPEER, IN_STRACE(FD, INT)), NAME_WITH(, SIOCGSKNS, IN_STRACE(FD, INT)),
	NAME_WITH(, NS_GET_USERNS, FD), NAME_WITH(, NS_GET_PARENT, FD),
	NAME_WITH(, NS_MNT_GET_NEXT, FD), NAME_WITH(, NS_MNT_GET_PREV, FD),
	NAME_WITH(, NS_GET_PID_FROM_PIDNS, PID), NAME_WITH(, NS_GET_TGID_FROM_PIDNS, PID),
	NAME_WITH(, NS_GET_NSTYPE, ENUM(namespace_types)), PIDFD_NAMESPACES(FD));
