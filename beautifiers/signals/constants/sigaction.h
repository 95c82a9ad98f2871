/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_EINTR 0x4
#define K_PIDFD_NONBLOCK 0x800
#define K_PIDFD_SELF_THREAD (-10000)
#define K_PIDFD_SELF_THREAD_GROUP (-10001)
#define K_PIDFD_SIGNAL_PROCESS_GROUP 0x4
#define K_PIDFD_SIGNAL_THREAD 0x1
#define K_PIDFD_SIGNAL_THREAD_GROUP 0x2
#define K_PIDFD_THREAD 0x80
#define K_SA_EXPOSE_TAGBITS 0x800
#define K_SA_NOCLDSTOP 0x1
#define K_SA_NOCLDWAIT 0x2
#define K_SA_NODEFER 0x40000000
#define K_SA_ONSTACK 0x8000000
#define K_SA_RESETHAND 0x80000000
#define K_SA_RESTART 0x10000000
#define K_SA_RESTORER 0x4000000
#define K_SA_SIGINFO 0x4
#define K_SA_THIRTYTWO ABSENT, ABSENT, ABSENT, 0x2000000
#define K_SA_UNSUPPORTED 0x400
#define K_SFD_CLOEXEC 0x80000
#define K_SFD_NONBLOCK 0x800
#define K_SIG_BLOCK 0
#define K_SIG_SETMASK 0x2
#define K_SIG_UNBLOCK 0x1
#define K_SS_AUTODISARM 0x80000000
#define K_SS_DISABLE 0x2
#define K_SS_ONSTACK 0x1
/* clang-format on */
