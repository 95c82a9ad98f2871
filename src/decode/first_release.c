/*
 * The pointers that the first release followed. Its recordings note no faults: memory that is
 * missing behind one of these was unreadable, and any other was never asked for. The lists are a
 * fact about that release, so they stay as they are when rows change.
 */
#include <stdio.h>
#include <stdlib.h>

#include "decode/state.h"

#define POINTER_NAME_MAX (2 * LABEL_MAX)
#define ALL_BITS UINT32_MAX
#define COMMANDS(...) (const u32[]){ __VA_ARGS__ }, ARRAY_SIZE(((const u32[]){ __VA_ARGS__ }))

/* A pointer that was followed if the bits in `mask` of an argument had one of these values. */
struct commands {
	const char *pointer, *argument;
	u32 mask;
	const u32 *values;
	size_t count;
};

/* clang-format off */

/* Each is a call, and one of its arguments or a member behind one. In the order of strcmp(). */
static const char *const always[] = {
	"_llseek.result", "_newselect.exp", "_newselect.inp", "_newselect.outp", "_newselect.tvp",
	"_sysctl.args", "_sysctl.name", "_sysctl.newval", "_sysctl.oldlenp", "_sysctl.oldval",
	"accept.upeer_addrlen", "accept.upeer_sockaddr", "accept4.upeer_addrlen",
	"accept4.upeer_sockaddr", "access.filename", "acct.name", "add_key._description",
	"add_key._payload", "add_key._type", "adjtimex.txc_p", "bind.umyaddr", "bpf.addrs",
	"bpf.btf", "bpf.btf_log_buf", "bpf.buf", "bpf.cookies", "bpf.ctx_in", "bpf.ctx_out",
	"bpf.data_in", "bpf.data_out", "bpf.excl_prog_hash", "bpf.fd_array", "bpf.info",
	"bpf.insns", "bpf.iter_info", "bpf.license", "bpf.log_buf", "bpf.name", "bpf.offsets",
	"bpf.path", "bpf.pathname", "bpf.prog_attach_flags", "bpf.prog_ids", "bpf.ref_ctr_offsets",
	"bpf.signature", "bpf.stream_buf", "bpf.syms", "bpf.uattr", "bpf.uattr_common",
	"cachestat.cstat", "cachestat.cstat_range", "capget.dataptr", "capget.header",
	"capset.data", "capset.header", "chdir.filename", "chmod.filename", "chown.filename",
	"chown32.filename", "chroot.filename", "clock_adjtime.utx", "clock_adjtime64.utx",
	"clock_getres.tp", "clock_getres_time64.tp", "clock_gettime.tp", "clock_gettime64.tp",
	"clock_nanosleep.rmtp", "clock_nanosleep.rqtp", "clock_nanosleep_time64.rmtp",
	"clock_nanosleep_time64.rqtp", "clock_settime.tp", "clock_settime64.tp",
	"clone.parent_tidptr", "clone.tls", "clone3.parent_tid", "clone3.pidfd", "clone3.set_tid",
	"clone3.tls", "clone3.uargs", "connect.uservaddr", "copy_file_range.off_in",
	"copy_file_range.off_out", "creat.pathname", "create_module.name_user",
	"delete_module.name_user", "epoll_ctl.event", "epoll_pwait.events", "epoll_pwait.sigmask",
	"epoll_pwait2.events", "epoll_pwait2.sigmask", "epoll_pwait2.timeout", "epoll_wait.events",
	"execve.argv", "execve.envp", "execve.filename", "execveat.argv", "execveat.envp",
	"execveat.filename", "faccessat.filename", "faccessat2.filename", "fanotify_mark.pathname",
	"fchmodat.filename", "fchmodat2.filename", "fchownat.filename", "fgetxattr.name",
	"fgetxattr.value", "file_getattr.filename", "file_getattr.ufattr", "file_setattr.filename",
	"file_setattr.ufattr", "finit_module.uargs", "flistxattr.list", "fremovexattr.name",
	"fsconfig._key", "fsetxattr.name", "fsetxattr.value", "fsopen._fs_name", "fspick.path",
	"fstat.statbuf", "fstat64.statbuf", "fstatat64.filename", "fstatat64.statbuf",
	"fstatfs.buf", "fstatfs64.buf", "futex_requeue.waiters", "futex_wait.timeout",
	"futex_waitv.timeout", "futex_waitv.waiters", "futimesat.filename", "futimesat.utimes",
	"get_mempolicy.nmask", "get_mempolicy.policy", "get_robust_list.head_ptr",
	"get_robust_list.len_ptr", "get_thread_area.u_info", "getcpu.cpup", "getcpu.nodep",
	"getcwd.buf", "getdents.dirent", "getdents64.dirent", "getgroups.grouplist",
	"getgroups32.grouplist", "getitimer.value", "getpeername.usockaddr",
	"getpeername.usockaddr_len", "getrandom.ubuf", "getresgid.egidp", "getresgid.rgidp",
	"getresgid.sgidp", "getresgid32.egidp", "getresgid32.rgidp", "getresgid32.sgidp",
	"getresuid.euidp", "getresuid.ruidp", "getresuid.suidp", "getresuid32.euidp",
	"getresuid32.ruidp", "getresuid32.suidp", "getrlimit.rlim", "getrusage.ru",
	"getsockname.usockaddr", "getsockname.usockaddr_len", "getsockopt.optlen",
	"getsockopt.optval", "gettimeofday.tv", "gettimeofday.tz", "getxattr.name",
	"getxattr.pathname", "getxattr.value", "getxattrat.name", "getxattrat.pathname",
	"getxattrat.uargs", "getxattrat.value", "init_module.uargs", "init_module.umod",
	"inotify_add_watch.pathname", "io_cancel.aio_buf", "io_cancel.iocb", "io_cancel.iov_base",
	"io_getevents.events", "io_getevents.timeout", "io_pgetevents.events",
	"io_pgetevents.sigmask", "io_pgetevents.timeout", "io_pgetevents.usig",
	"io_pgetevents_time64.events", "io_pgetevents_time64.sigmask",
	"io_pgetevents_time64.timeout", "io_pgetevents_time64.usig", "io_setup.ctxp",
	"io_submit.aio_buf", "io_submit.iocbpp", "io_submit.iov_base", "io_uring_enter.argp",
	"io_uring_enter.sigmask", "io_uring_enter.ts", "io_uring_register.fds",
	"io_uring_register.ops", "io_uring_register.region_uptr", "io_uring_register.restrictions",
	"io_uring_register.tags", "io_uring_setup.params", "ioctl.fm_extents", "ioctl.ids",
	"ioctl.ifc_buf", "ioctl.ifr_data", "ioctl.info", "ioctl.results",
	"kexec_file_load.cmdline_ptr", "kexec_load.buf", "kexec_load.segments", "keyctl.hashname",
	"keyctl.iov_base", "keyctl.otherinfo", "landlock_create_ruleset.attr", "lchown.filename",
	"lchown32.filename", "lgetxattr.name", "lgetxattr.pathname", "lgetxattr.value",
	"link.newname", "link.oldname", "linkat.newname", "linkat.oldname", "listmount.mnt_ids",
	"listmount.mnt_ns_id", "listmount.req", "listns.ns_ids", "listns.req", "listxattr.list",
	"listxattr.pathname", "listxattrat.list", "listxattrat.pathname", "llistxattr.list",
	"llistxattr.pathname", "lookup_dcookie.buf", "lremovexattr.name", "lremovexattr.pathname",
	"lsetxattr.name", "lsetxattr.pathname", "lsetxattr.value", "lsm_get_self_attr.ctx",
	"lsm_get_self_attr.size", "lsm_list_modules.ids", "lsm_list_modules.size",
	"lsm_set_self_attr.ctx", "lstat.filename", "lstat.statbuf", "lstat64.filename",
	"lstat64.statbuf", "mbind.nmask", "memfd_create.uname", "migrate_pages.new_nodes",
	"migrate_pages.old_nodes", "mincore.vec", "mkdir.pathname", "mkdirat.pathname",
	"mknod.filename", "mknodat.filename", "mmap.arg", "mount.data", "mount.dev_name",
	"mount.dir_name", "mount.type", "mount_setattr.path", "mount_setattr.uattr",
	"move_mount.from_pathname", "move_mount.to_pathname", "move_pages.nodes",
	"move_pages.pages", "move_pages.status", "mq_getsetattr.u_mqstat",
	"mq_getsetattr.u_omqstat", "mq_notify.u_notification", "mq_open.u_attr", "mq_open.u_name",
	"mq_timedreceive.u_abs_timeout", "mq_timedreceive.u_msg_prio", "mq_timedreceive.u_msg_ptr",
	"mq_timedreceive_time64.u_abs_timeout", "mq_timedreceive_time64.u_msg_prio",
	"mq_timedreceive_time64.u_msg_ptr", "mq_timedsend.u_abs_timeout", "mq_timedsend.u_msg_ptr",
	"mq_timedsend_time64.u_abs_timeout", "mq_timedsend_time64.u_msg_ptr", "mq_unlink.u_name",
	"msgrcv.msgp", "msgrcv.mtext", "msgsnd.msgp", "msgsnd.mtext", "name_to_handle_at.f_handle",
	"name_to_handle_at.handle", "name_to_handle_at.mnt_id", "name_to_handle_at.name",
	"nanosleep.rmtp", "nanosleep.rqtp", "newfstatat.filename", "newfstatat.statbuf",
	"oldfstat.statbuf", "oldlstat.filename", "oldlstat.statbuf", "oldolduname.name",
	"oldstat.filename", "oldstat.statbuf", "olduname.name", "open.filename",
	"open_by_handle_at.f_handle", "open_by_handle_at.handle", "open_tree.filename",
	"open_tree_attr.filename", "open_tree_attr.uattr", "openat.filename", "openat2.filename",
	"openat2.how", "pciconfig_read.buf", "pciconfig_write.buf", "perf_event_open.attr_uptr",
	"pidfd_send_signal.info", "pipe.fildes", "pipe2.fildes", "pivot_root.new_root",
	"pivot_root.put_old", "poll.ufds", "ppoll.sigmask", "ppoll.tsp", "ppoll.ufds",
	"ppoll_time64.sigmask", "ppoll_time64.tsp", "ppoll_time64.ufds", "prctl.auxv",
	"prctl.filter", "pread64.buf", "preadv.iov_base", "preadv.vec", "preadv2.iov_base",
	"preadv2.vec", "prlimit64.new_rlim", "prlimit64.old_rlim", "process_madvise.vec",
	"process_vm_readv.iov_base", "process_vm_readv.lvec", "process_vm_readv.rvec",
	"process_vm_writev.iov_base", "process_vm_writev.lvec", "process_vm_writev.rvec",
	"pselect6.exp", "pselect6.inp", "pselect6.outp", "pselect6.p", "pselect6.sig",
	"pselect6.tsp", "pselect6_time64.exp", "pselect6_time64.inp", "pselect6_time64.outp",
	"pselect6_time64.p", "pselect6_time64.sig", "pselect6_time64.tsp", "ptrace.iov_base",
	"pwrite64.buf", "pwritev.iov_base", "pwritev.vec", "pwritev2.iov_base", "pwritev2.vec",
	"query_module.name_user", "query_module.retsize", "quotactl.special", "read.buf",
	"readdir.d_name", "readdir.dirent", "readlink.buf", "readlink.path", "readlinkat.buf",
	"readlinkat.pathname", "readv.iov_base", "readv.vec", "recv.ubuf", "recvfrom.addr",
	"recvfrom.addr_len", "recvfrom.ubuf", "recvmmsg.iov_base", "recvmmsg.mmsg",
	"recvmmsg.msg_control", "recvmmsg.msg_iov", "recvmmsg.msg_name", "recvmmsg.timeout",
	"recvmmsg_time64.iov_base", "recvmmsg_time64.mmsg", "recvmmsg_time64.msg_control",
	"recvmmsg_time64.msg_iov", "recvmmsg_time64.msg_name", "recvmmsg_time64.timeout",
	"recvmsg.iov_base", "recvmsg.msg", "recvmsg.msg_control", "recvmsg.msg_iov",
	"recvmsg.msg_name", "removexattr.name", "removexattr.pathname", "removexattrat.name",
	"removexattrat.pathname", "rename.newname", "rename.oldname", "renameat.newname",
	"renameat.oldname", "renameat2.newname", "renameat2.oldname", "request_key._callout_info",
	"request_key._description", "request_key._type", "rmdir.pathname", "rt_sigaction.act",
	"rt_sigaction.oact", "rt_sigpending.uset", "rt_sigprocmask.nset", "rt_sigprocmask.oset",
	"rt_sigqueueinfo.uinfo", "rt_sigsuspend.unewset", "rt_sigtimedwait.uinfo",
	"rt_sigtimedwait.uthese", "rt_sigtimedwait.uts", "rt_sigtimedwait_time64.uinfo",
	"rt_sigtimedwait_time64.uthese", "rt_sigtimedwait_time64.uts", "rt_tgsigqueueinfo.uinfo",
	"sched_getaffinity.user_mask_ptr", "sched_getattr.uattr", "sched_getparam.param",
	"sched_rr_get_interval.interval", "sched_rr_get_interval_time64.interval",
	"sched_setaffinity.user_mask_ptr", "sched_setattr.uattr", "sched_setparam.param",
	"sched_setscheduler.param", "seccomp.filter", "select.arg", "select.exp", "select.inp",
	"select.outp", "select.tvp", "semop.tsops", "semtimedop.timeout", "semtimedop.tsops",
	"semtimedop_time64.timeout", "semtimedop_time64.tsops", "send.buff", "sendfile.offset",
	"sendfile64.offset", "sendmmsg.iov_base", "sendmmsg.mmsg", "sendmmsg.msg_control",
	"sendmmsg.msg_iov", "sendmmsg.msg_name", "sendmsg.iov_base", "sendmsg.msg",
	"sendmsg.msg_control", "sendmsg.msg_iov", "sendmsg.msg_name", "sendto.addr", "sendto.buff",
	"set_mempolicy.nmask", "set_thread_area.u_info", "setdomainname.name",
	"setgroups.grouplist", "setgroups32.grouplist", "sethostname.name", "setitimer.ovalue",
	"setitimer.value", "setrlimit.rlim", "setsockopt.filter", "setsockopt.optval",
	"settimeofday.tv", "settimeofday.tz", "setxattr.name", "setxattr.pathname",
	"setxattr.value", "setxattrat.name", "setxattrat.pathname", "setxattrat.uargs",
	"setxattrat.value", "shmat.raddr", "sigaction.act", "sigaction.oact", "sigaltstack.uoss",
	"sigaltstack.uss", "signalfd.user_mask", "signalfd4.user_mask", "sigpending.uset",
	"sigprocmask.nset", "sigprocmask.oset", "socketpair.usockvec", "splice.off_in",
	"splice.off_out", "stat.filename", "stat.statbuf", "stat64.filename", "stat64.statbuf",
	"statfs.buf", "statfs.pathname", "statfs64.buf", "statfs64.pathname", "statmount.buf",
	"statmount.mnt_ns_id", "statmount.req", "statx.buffer", "statx.filename", "stime.tptr",
	"swapoff.specialfile", "swapon.specialfile", "symlink.newname", "symlink.oldname",
	"symlinkat.newname", "symlinkat.oldname", "sysinfo.info", "time.tloc",
	"timer_create.created_timer_id", "timer_create.timer_event_spec", "timer_gettime.setting",
	"timer_gettime64.setting", "timer_settime.new_setting", "timer_settime.old_setting",
	"timer_settime64.new_setting", "timer_settime64.old_setting", "timerfd_gettime.otmr",
	"timerfd_gettime64.otmr", "timerfd_settime.otmr", "timerfd_settime.utmr",
	"timerfd_settime64.otmr", "timerfd_settime64.utmr", "times.tbuf", "truncate.path",
	"truncate64.path", "ugetrlimit.rlim", "umount.name", "umount2.name", "uname.name",
	"unlink.pathname", "unlinkat.pathname", "uselib.library", "ustat.ubuf", "utime.filename",
	"utime.times", "utimensat.filename", "utimensat.utimes", "utimensat_time64.filename",
	"utimensat_time64.utimes", "utimes.filename", "utimes.utimes", "vmsplice.iov_base",
	"vmsplice.uiov", "wait4.ru", "wait4.stat_addr", "waitid.infop", "waitid.ru",
	"waitpid.stat_addr", "write.buf", "writev.iov_base", "writev.vec",
};

static const struct commands for_commands[] = {
	{ "arch_prctl.arg2", "option", ALL_BITS, COMMANDS(0x1003, 0x1004, 0x1021, 0x1022, 0x1024,
	  0x4001, 0x4003, 0x5005) },
	{ "fcntl.arg", "cmd", ALL_BITS, COMMANDS(5, 6, 7, 12, 13, 14, 15, 16, 17, 36, 37, 38,
	  0x40b, 0x40c, 0x40d, 0x40e, 0x40f, 0x410) },
	{ "fcntl64.arg", "cmd", ALL_BITS, COMMANDS(5, 6, 7, 12, 13, 14, 15, 16, 17, 36, 37, 38,
	  0x40b, 0x40c, 0x40d, 0x40e, 0x40f, 0x410) },
	{ "fsconfig._value", "cmd", ALL_BITS, COMMANDS(1, 2, 3, 4) },
	{ "futex.utime", "op", 0xfffff87f, COMMANDS(0, 6, 9, 11, 13) },
	{ "futex_time64.utime", "op", 0xfffff87f, COMMANDS(0, 6, 9, 11, 13) },
	{ "io_uring_register.arg", "opcode", 0x7fffffff, COMMANDS(0, 2, 4, 6, 7, 8, 11, 13, 14,
	  15, 16, 17, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 33, 34) },
	{ "io_uring_register.data", "opcode", 0x7fffffff, COMMANDS(13, 14, 15, 16) },
	{ "ioctl.arg", "cmd", 0xc0000000, COMMANDS(0x40000000, 0x80000000, 0xc0000000) },
	{ "ioctl.arg", "cmd", ALL_BITS, COMMANDS(1, 2, 769, 0x125d, 0x125e, 0x1260, 0x1263,
	  0x1265, 0x1267, 0x1268, 0x1269, 0x1277, 0x1278, 0x1279, 0x127a, 0x127b, 0x127c, 0x127d,
	  0x127e, 0x127f, 0x4c02, 0x4c03, 0x4c04, 0x4c05, 0x4c0a, 0x5401, 0x5402, 0x5403, 0x5404,
	  0x5405, 0x5406, 0x5407, 0x5408, 0x540f, 0x5410, 0x5411, 0x5412, 0x5413, 0x5414, 0x5415,
	  0x5416, 0x5417, 0x5418, 0x5419, 0x541a, 0x541b, 0x541c, 0x541e, 0x541f, 0x5420, 0x5421,
	  0x5423, 0x5424, 0x5429, 0x542e, 0x542f, 0x5452, 0x5456, 0x5457, 0x5459, 0x545d, 0x545e,
	  0x5460, 0x8901, 0x8902, 0x8903, 0x8904, 0x8905, 0x8906, 0x8907, 0x8910, 0x8912, 0x8913,
	  0x8914, 0x8915, 0x8916, 0x8917, 0x8918, 0x8919, 0x891a, 0x891b, 0x891c, 0x891d, 0x891e,
	  0x8921, 0x8922, 0x8923, 0x8924, 0x8927, 0x8931, 0x8932, 0x8933, 0x8936, 0x8937, 0x8942,
	  0x8943, 0x8946, 0x894a, 0x894b, 0x8953, 0x8954, 0x8955, 0x8970, 0x8971, 0x8990, 0x8991,
	  0x8992, 0x8993, 0x8994, 0x8995, 0x89a0, 0x89a1, 0x89a2, 0x89a3, 0x89b0, 0x89b1, 0xb704) },
	{ "ioctl.data", "cmd", ALL_BITS, COMMANDS(0x1269) },
	{ "kcmp.idx2", "type", ALL_BITS, COMMANDS(7) },
	{ "keyctl.arg2", "option", ALL_BITS, COMMANDS(1, 23, 25, 26, 27, 28, 31) },
	{ "keyctl.arg3", "option", ALL_BITS, COMMANDS(2, 6, 10, 11, 12, 17, 20, 23, 25, 26, 27,
	  28, 29) },
	{ "keyctl.arg4", "option", ALL_BITS, COMMANDS(10, 24, 29) },
	{ "keyctl.arg5", "option", ALL_BITS, COMMANDS(23, 24, 25, 26, 27) },
	{ "landlock_add_rule.rule_attr", "rule_type", ALL_BITS, COMMANDS(1, 2) },
	{ "modify_ldt.ptr", "func", ALL_BITS, COMMANDS(0, 1, 2, 17) },
	{ "msgctl.buf", "cmd", 0xfffffeff, COMMANDS(1, 2, 3, 11, 12, 13) },
	{ "prctl.arg2", "option", ALL_BITS, COMMANDS(2, 5, 9, 11, 15, 16, 19, 25, 37, 40, 74,
	  0x41555856) },
	{ "prctl.arg3", "option", ALL_BITS, COMMANDS(22, 35, 80) },
	{ "prctl.arg5", "option", ALL_BITS, COMMANDS(62, 0x53564d41) },
	{ "ptrace.addr", "request", ALL_BITS, COMMANDS(30, 0x4209) },
	{ "ptrace.data", "request", ALL_BITS, COMMANDS(1, 2, 3, 12, 13, 14, 15, 18, 19, 22, 25,
	  26, 27, 28, 29, 30, 31, 33, 34, 0x4201, 0x4202, 0x4203, 0x4204, 0x4205, 0x4209, 0x420a,
	  0x420b, 0x420c, 0x420d, 0x420e, 0x420f, 0x4210, 0x4211, 0x4212) },
	{ "quotactl.addr", "cmd", 0xffffff00, COMMANDS(0x580100, 0x580200, 0x580300, 0x580400,
	  0x580500, 0x580600, 0x580800, 0x580900, 0x80000200, 0x80000400, 0x80000500, 0x80000600,
	  0x80000700, 0x80000800, 0x80000900) },
	{ "quotactl_fd.addr", "cmd", 0xffffff00, COMMANDS(0x580100, 0x580200, 0x580300, 0x580400,
	  0x580500, 0x580600, 0x580800, 0x580900, 0x80000200, 0x80000400, 0x80000500, 0x80000600,
	  0x80000700, 0x80000800, 0x80000900) },
	{ "reboot.arg", "cmd", ALL_BITS, COMMANDS(0xa1b2c3d4) },
	{ "seccomp.uargs", "op", ALL_BITS, COMMANDS(1, 2, 3) },
	{ "semctl.arg", "cmd", 0xfffffeff, COMMANDS(1, 2, 3, 18, 19, 20) },
	{ "shmctl.buf", "cmd", 0xfffffeff, COMMANDS(1, 2, 3, 13, 14, 15) },
	{ "sysfs.arg1", "option", ALL_BITS, COMMANDS(1) },
	{ "sysfs.arg2", "option", ALL_BITS, COMMANDS(2) },
	{ "syslog.buf", "type", ALL_BITS, COMMANDS(2, 3, 4) },
};

/* clang-format on */

static int compare_names(const void *name, const void *entry)
{
	return strcmp(name, *(const char *const *)entry);
}

static bool has_command(struct decoder *decoder, const struct commands *commands)
{
	const struct scope *inner = decoder->scope;
	bool found = false;
	u64 command;

	/* A member may have the name of an argument. */
	while (decoder->scope && decoder->scope->outer)
		decoder->scope = decoder->scope->outer;
	if (decoder_lookup(decoder, commands->argument, &command))
		for (size_t i = 0; i < commands->count; i++)
			found |= (command & commands->mask) == commands->values[i];
	decoder->scope = inner;
	return found;
}

bool first_release_followed(struct decoder *decoder, const char *label)
{
	char pointer[POINTER_NAME_MAX];

	/* Such a call is decoded by the description that it was captured by. */
	if (decoder->event.generic)
		return true;
	snprintf(pointer, sizeof(pointer), "%s.%s", decoder->event.name, label);
	if (bsearch(pointer, always, ARRAY_SIZE(always), sizeof(*always), compare_names))
		return true;
	for (size_t i = 0; i < ARRAY_SIZE(for_commands); i++)
		if (!strcmp(for_commands[i].pointer, pointer) &&
		    has_command(decoder, &for_commands[i]))
			return true;
	return false;
}
