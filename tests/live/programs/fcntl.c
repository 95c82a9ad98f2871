#include <signal.h>
#include <sys/file.h>
#include <sys/mman.h>

#include "files.h"

enum { SECOND_FD = 110, MEMORY_FD };

#define ON_FILE "fcntl(fd: 100</file>, cmd: "

static void check_flags(void)
{
	CALL(fcntl, FILE_FD, F_DUPFD_CLOEXEC | UPPER_GARBAGE, 120);
	expect(ON_FILE "DUPFD_CLOEXEC, arg: 120) = 120</file>");
	CALL(fcntl, FILE_FD, F_DUPFD, 120);
	expect(ON_FILE "DUPFD, arg: 120) = 121</file>");
	CALL(fcntl, FILE_FD, 1027, 121);
	expect(ON_FILE "DUPFD_QUERY, arg: 121</file>) = %s", result());
	CALL(fcntl, FILE_FD, F_GETFD, 99);
	expect(ON_FILE "GETFD) = 0");
	CALL(fcntl, FILE_FD, F_SETFD, FD_CLOEXEC);
	expect(ON_FILE "SETFD, arg: CLOEXEC) = 0");
	CALL(fcntl, FILE_FD, F_GETFD);
	expect(ON_FILE "GETFD) = 0x1 (CLOEXEC)");
	CALL(fcntl, FILE_FD, F_SETFL, O_NONBLOCK);
	expect(ON_FILE "SETFL, arg: NONBLOCK) = 0");
	CALL(fcntl, FILE_FD, F_GETFL);
	expect(ON_FILE "GETFL) = 0x<*>802 (RDWR|NONBLOCK<*>)");
	CALL(fcntl, FILE_FD, 999, 0xabc);
	expect(ON_FILE "0x3e7, arg: 0xabc) = " INVALID);
	CALL(fcntl, MEMORY_FD, F_ADD_SEALS, F_SEAL_GROW | F_SEAL_SHRINK);
	expect("fcntl(fd: 111<*>, cmd: ADD_SEALS, arg: SHRINK|GROW) = 0");
	CALL(fcntl, MEMORY_FD, F_GET_SEALS);
	expect("fcntl(fd: 111<*>, cmd: GET_SEALS) = 0x6 (SHRINK|GROW)");
	CALL(fcntl, FILE_FD, F_SETPIPE_SZ, 8192);
	expect(ON_FILE "SETPIPE_SZ, arg: 8192) = %s", result());
}

static void check_locks(void)
{
	struct {
		short type, whence;
		long start, length;
		int pid;
	} lock = { F_WRLCK, SEEK_SET, 2, 3, 12345 };
	struct flock64 wide = { .l_type = F_RDLCK, .l_len = 1LL << 32 };
#ifdef __NR_fcntl64
	const long wide_call = __NR_fcntl64;
#else
	const long wide_call = __NR_fcntl;
#endif

	CALL(fcntl, FILE_FD, 6, &lock);
	expect(ON_FILE "SETLK, arg: { l_type: WRLCK, l_whence: SET, l_start: 2, l_len: 3 }) = 0");
	lock.pid = 0;
	CALL(fcntl, FILE_FD, 5, &lock);
	expect(ON_FILE
	       "GETLK, arg: { l_type: WRLCK, l_whence: SET, l_start: 2, l_len: 3, l_pid: 0 } => { l_type: UNLCK, l_whence: SET, l_start: 2, l_len: 3, l_pid: 0 }) = 0");
	CALL_NUMBER(wide_call, SECOND_FD, F_OFD_GETLK, &wide);
	expect("fcntl<*>(fd: 110</file>, cmd: OFD_GETLK, arg: { l_type: RDLCK, l_whence: SET, l_start: 0, l_len: 4294967296, l_pid: 0 } => { l_type: WRLCK, l_whence: SET, l_start: 2, l_len: 3, l_pid: %d }) = 0",
	       wide.l_pid);
#ifdef __NR_fcntl64
	wide.l_start = 1LL << 32;
	CALL(fcntl64, FILE_FD, 14, &wide);
	expect("fcntl64(fd: 100</file>, cmd: SETLKW64, arg: { l_type: WRLCK, l_whence: SET, l_start: 4294967296, l_len: 3 }) = 0");
#endif
	CALL(fcntl, FILE_FD, 7, 1);
	expect(ON_FILE "SETLKW, arg: 0x1) = " BAD_ADDRESS);
	CALL(flock, FILE_FD, LOCK_EX | LOCK_NB);
	expect("flock(fd: 100</file>, cmd: EX|NB) = 0");
	CALL(fcntl, FILE_FD, F_SETLEASE, F_RDLCK);
	expect(ON_FILE "SETLEASE, arg: RDLCK) = %s", result());
	CALL(fcntl, FILE_FD, F_GETLEASE);
	expect(ON_FILE "GETLEASE) = 2 (UNLCK)");
}

static void check_notices(void)
{
	struct f_owner_ex owner = { F_OWNER_PID, 0 };
	int pid = getpid();

	CALL(fcntl, FILE_FD, F_SETOWN_EX, &owner);
	expect(ON_FILE "SETOWN_EX, arg: { type: PID, pid: 0 }) = 0");
	CALL(fcntl, FILE_FD, F_SETOWN, pid);
	expect(ON_FILE "SETOWN, arg: %d) = 0", pid);
	CALL(fcntl, FILE_FD, F_GETOWN_EX, &owner);
	expect(ON_FILE "GETOWN_EX, arg: { type: PID, pid: %d }) = 0", pid);
	CALL(fcntl, FILE_FD, F_SETSIG, SIGUSR1);
	expect(ON_FILE "SETSIG, arg: USR1) = 0");
	CALL(fcntl, FILE_FD, F_GETSIG);
	expect(ON_FILE "GETSIG) = 10 (USR1)");
	CALL(fcntl, DIR_FD, F_NOTIFY, DN_CREATE | DN_MULTISHOT);
	expect("fcntl(fd: 101</dir>, cmd: NOTIFY, arg: CREATE|MULTISHOT) = %s", result());
}

static void check_hints_and_delegations(void)
{
	uint16_t delegation[4] = { 0, 0, F_WRLCK, 0 };
	uint64_t life = 2;

	CALL(fcntl, FILE_FD, F_SET_RW_HINT, &life);
	expect(ON_FILE "SET_RW_HINT, arg: SHORT) = 0");
	life = 0;
	CALL(fcntl, FILE_FD, F_GET_RW_HINT, &life);
	expect(ON_FILE "GET_RW_HINT, arg: SHORT) = 0");
	CALL(fcntl, FILE_FD, 1040, delegation);
	expect(ON_FILE "SETDELEG, arg: { d_flags: 0, d_type: WRLCK }) = %s", result());
	CALL(fcntl, FILE_FD, 1039, delegation);
	expect(ON_FILE "GETDELEG, arg: { d_flags: 0%s }) = %s", last_errno ? "" : ", d_type: UNLCK",
	       result());
}

int main(void)
{
	enter_own_root();
	move_fd(open("file", O_RDWR), SECOND_FD);
	move_fd(memfd_create("sealed", MFD_ALLOW_SEALING), MEMORY_FD);
	check_flags();
	check_locks();
	check_notices();
	check_hints_and_delegations();
	return 0;
}
