/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_SIGABRT 0x6
#define K_SIGALRM 0xe
#define K_SIGBUS 0x7
#define K_SIGCHLD 0x11
#define K_SIGCONT 0x12
#define K_SIGFPE 0x8
#define K_SIGHUP 0x1
#define K_SIGILL 0x4
#define K_SIGINT 0x2
#define K_SIGIO 0x1d
#define K_SIGKILL 0x9
#define K_SIGPIPE 0xd
#define K_SIGPROF 0x1b
#define K_SIGPWR 0x1e
#define K_SIGQUIT 0x3
#define K_SIGRTMIN 0x20
#define K_SIGSEGV 0xb
#define K_SIGSTKFLT 0x10
#define K_SIGSTOP 0x13
#define K_SIGSYS 0x1f
#define K_SIGTERM 0xf
#define K_SIGTRAP 0x5
#define K_SIGTSTP 0x14
#define K_SIGTTIN 0x15
#define K_SIGTTOU 0x16
#define K_SIGURG 0x17
#define K_SIGUSR1 0xa
#define K_SIGUSR2 0xc
#define K_SIGVTALRM 0x1a
#define K_SIGWINCH 0x1c
#define K_SIGXCPU 0x18
#define K_SIGXFSZ 0x19
/* clang-format on */
