#include <fcntl.h>
#include <mqueue.h>
#include <sched.h>
#include <signal.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>

#include "expect.h"

#define IPC_64 0x100
#ifdef __arm__
#define NEW IPC_64
#define NEW_SHOWN "|IPC_64"
#else
#define NEW 0
#define NEW_SHOWN ""
#endif
#define OWNER "uid: 0, gid: 0, cuid: 0, cgid: 0"

static struct message {
	long type;
	char text[8];
} sent = { 7, "hello" }, received;
static struct sembuf operations[] = { { 1, 2, SEM_UNDO }, { 1, -1, IPC_NOWAIT } };
static const char operations_shown[] =
	"tsops: [{ sem_num: 1, sem_op: 2, sem_flg: UNDO }, { sem_num: 1, sem_op: -1, sem_flg: NOWAIT }], nsops: 2";
static long buffer[32];

static void semaphores(void)
{
	long id = CALL(semget, IPC_PRIVATE, 3, IPC_CREAT | 0640);

	expect("semget(key: PRIVATE, nsems: 3, semflg: CREAT|0640) = %ld", id);
#ifdef __NR_semop
	CALL(semop, id, operations, 2);
	expect("semop(semid: %ld, %s) = 0", id, operations_shown);
	CALL(semtimedop, id, operations, 2, ((long[]){ 1, 2 }));
	expect("semtimedop(semid: %ld, %s, timeout: { tv_sec: 1, tv_nsec: 2 }) = 0", id,
	       operations_shown);
#endif
#ifdef __NR_semtimedop_time64
	CALL(semtimedop_time64, id, operations, 2, ((long long[]){ 1, 2 }));
	expect("semtimedop_time64(semid: %ld, %s, timeout: { tv_sec: 1, tv_nsec: 2 }) = 0", id,
	       operations_shown);
#endif
	CALL(semctl, id, 1, SETVAL, 5);
	expect("semctl(semid: %ld, semnum: 1, cmd: SETVAL, arg: 5) = 0", id);
	CALL(semctl, id, 0, IPC_STAT | NEW, buffer);
	expect("semctl(semid: %ld, semnum: 0, cmd: IPC_STAT" NEW_SHOWN
	       ", arg: { sem_perm: { key: PRIVATE, " OWNER
	       ", mode: 0640, seq: 0 }, sem_otime: <*>, sem_nsems: 3 }) = 0",
	       id);
	CALL(semctl, -1, 0, 0x77, 1);
	expect("semctl(semid: -1, semnum: 0, cmd: 0x77, arg: 0x1) = %s", result());
}

static void messages(void)
{
	int pid = getpid();
	long id = CALL(msgget, 0x1234, IPC_CREAT | IPC_EXCL | 0600);

	expect("msgget(key: 0x1234, msgflg: CREAT|EXCL|0600) = %ld", id);
	CALL(msgsnd, id, &sent, 5, IPC_NOWAIT);
	expect("msgsnd(msqid: %ld, msgp: { mtype: 7, mtext: \"hello\" }, msgsz: 5, msgflg: NOWAIT) = 0",
	       id);
	CALL(msgctl, id, IPC_STAT | NEW, buffer);
	expect("msgctl(<*> msg_rtime: 0, msg_ctime: <*>, msg_cbytes: 5, msg_qnum: 1, msg_qbytes: 16384, msg_lspid: %d, msg_lrpid: 0 }) = 0",
	       pid);
	CALL(msgctl, id, IPC_SET | NEW, buffer);
	expect("msgctl(<*> buf: { msg_perm: { uid: 0, gid: 0, mode: 0600 }, msg_qbytes: 16384 }) = 0");
	CALL(msgrcv, id, &received, 8, -9, MSG_NOERROR);
	expect("msgrcv(msqid: %ld, msgp: { mtype: 7, mtext: \"hello\" }, msgsz: 8, msgtyp: -9, msgflg: NOERROR) = 5",
	       id);
	CALL(msgrcv, id, &received, 8, 0, IPC_NOWAIT);
	expect("msgrcv(msqid: %ld, msgp: %p, msgsz: 8, msgtyp: 0, msgflg: NOWAIT) = %s", id,
	       &received, result());
}

static void segments(void)
{
	int pid = getpid();
	long id = CALL(shmget, IPC_PRIVATE, 100, SHM_NORESERVE | 0600), at;

	expect("shmget(key: PRIVATE, size: 100, shmflg: NORESERVE|0600) = %ld", id);
	at = CALL(shmat, id, NULL, SHM_RDONLY);
	expect("shmat(shmid: %ld, shmaddr: NULL, shmflg: RDONLY) = %#lx", id, at);
	CALL(shmctl, id, IPC_STAT | NEW, buffer);
	expect("shmctl(<*> shm_segsz: 100, shm_atime: <*>, shm_dtime: 0, shm_ctime: <*>, shm_cpid: %d, shm_lpid: %d, shm_nattch: 1 }) = 0",
	       pid, pid);
	CALL(shmdt, at);
	expect("shmdt(shmaddr: %#lx) = 0", at);
	CALL(shmctl, id, IPC_RMID, 1);
	expect("shmctl(shmid: %ld, cmd: IPC_RMID) = 0", id);
}

static void multiplexer(void)
{
#ifdef __i386__
	enum {
		SEMOP = 1,
		SEMGET,
		SEMCTL,
		SEMTIMEDOP,
		MSGSND = 11,
		MSGRCV,
		MSGGET,
		MSGCTL,
		SHMAT = 21,
		SHMDT,
		SHMGET,
		SHMCTL
	};
	int pid = getpid();
	long id = CALL(ipc, SEMGET, 0, 2, 0600), at;

	expect("semget(key: PRIVATE, nsems: 2, semflg: 0600) = %ld", id);
	CALL(ipc, SEMOP, id, 2, 0, operations);
	expect("semop(semid: %ld, %s) = 0", id, operations_shown);
	CALL(ipc, SEMTIMEDOP, id, 2, 0, operations, ((long[]){ 1, 2 }));
	expect("semtimedop(semid: %ld, %s, timeout: { tv_sec: 1, tv_nsec: 2 }) = 0", id,
	       operations_shown);
	CALL(ipc, SEMCTL, id, 0, IPC_STAT, &(void *){ buffer });
	expect("semctl(<*> cmd: IPC_STAT, arg: { sem_perm: { key: PRIVATE, " OWNER
	       ", mode: 0600, <*> sem_nsems: 2 }) = 0");
	CALL(ipc, SEMCTL, id, 0, IPC_STAT | IPC_64, &(void *){ buffer });
	expect("semctl(<*> cmd: IPC_STAT|IPC_64, arg: { sem_perm: { key: PRIVATE, " OWNER
	       ", mode: 0600, <*> sem_nsems: 2 }) = 0");
	CALL(ipc, SEMCTL, 1, 2, 3, 4, 5);
	expect("ipc(call: SEMCTL, first: 1, second: 0x2, third: 0x3, ptr: 0x4, fifth: 5) = %s",
	       result());

	id = CALL(ipc, MSGGET, 0, 0600);
	expect("msgget(key: PRIVATE, msgflg: 0600) = %ld", id);
	for (int i = 0; i < 2; i++) {
		CALL(ipc, MSGSND, id, 5, 0, &sent);
		expect("msgsnd(msqid: %ld, msgp: { mtype: 7, mtext: \"hello\" }, msgsz: 5, msgflg: 0) = 0",
		       id);
	}
	CALL(ipc, MSGCTL, id, IPC_STAT, 0, buffer);
	expect("msgctl(<*> msg_cbytes: 10, msg_qnum: 2, msg_qbytes: 16384, msg_lspid: %d, msg_lrpid: 0 }) = 0",
	       pid & 0xffff);
	CALL(ipc, MSGRCV, id, 8, 0, ((long[]){ (long)&received, 7 }));
	expect("msgrcv(msqid: %ld, msgp: { mtype: 7, mtext: \"hello\" }, msgsz: 8, msgtyp: 7, msgflg: 0) = 5",
	       id);
	CALL(ipc, 1 << 16 | MSGRCV, id, 2, MSG_NOERROR, &received, 7);
	expect("msgrcv(msqid: %ld, msgp: { mtype: 7, mtext: \"he\" }, msgsz: 2, msgtyp: 7, msgflg: NOERROR) = 2",
	       id);

	id = CALL(ipc, SHMGET, 0, 100, 0600);
	expect("shmget(key: PRIVATE, size: 100, shmflg: 0600) = %ld", id);
	CALL(ipc, SHMAT, id, 0, &at, NULL);
	expect("shmat(shmid: %ld, shmaddr: NULL, shmflg: 0, raddr: %#lx) = 0", id, at);
	CALL(ipc, SHMCTL, id, IPC_STAT, 0, buffer);
	expect("shmctl(<*> shm_segsz: 100, <*> shm_nattch: 1 }) = 0");
	CALL(ipc, SHMDT, 0, 0, 0, at);
	expect("shmdt(shmaddr: %#lx) = 0", at);
	CALL(ipc, 99);
	expect("ipc(call: 0x63, first: 0, second: 0, third: 0, ptr: NULL, fifth: 0) = %s",
	       result());
#endif
}

static void posix_queues(void)
{
	struct mq_attr attributes = { .mq_maxmsg = 2, .mq_msgsize = 8 };
	long fd = CALL(mq_open, "queue", O_RDWR | O_CREAT, 0600, &attributes);
	unsigned int priority;

	expect("mq_open(u_name: \"queue\", oflag: RDWR|CREAT, mode: 0600, u_attr: { mq_flags: 0, mq_maxmsg: 2, mq_msgsize: 8, mq_curmsgs: 0 }) = %ld<<*>queue>",
	       fd);
	CALL(mq_open, "none", O_RDONLY, 1, 1);
	expect("mq_open(u_name: \"none\", oflag: RDONLY) = %s", result());
	CALL(mq_timedsend, fd, "abc", 3, 4, NULL);
	expect("mq_timedsend(mqdes: %ld<*>, u_msg_ptr: \"abc\", msg_len: 3, msg_prio: 4, u_abs_timeout: NULL) = 0",
	       fd);
	CALL(mq_getsetattr, fd, NULL, &attributes);
	expect("mq_getsetattr(<*>, u_mqstat: NULL, u_omqstat: { mq_flags: 0, mq_maxmsg: 2, mq_msgsize: 8, mq_curmsgs: 1 }) = 0");
	CALL(mq_timedreceive, fd, buffer, 8, &priority, ((long[]){ 1, 2 }));
	expect("mq_timedreceive(<*>, u_msg_ptr: \"abc\", msg_len: 8, u_msg_prio: 4, u_abs_timeout: { tv_sec: 1, tv_nsec: 2 }) = 3");
#ifdef __NR_mq_timedsend_time64
	CALL(mq_timedsend_time64, fd, "de", 2, 0, ((long long[]){ 1LL << 32, 2 }));
	expect("mq_timedsend_time64(<*>, u_abs_timeout: { tv_sec: 4294967296, tv_nsec: 2 }) = 0");
	CALL(mq_timedreceive_time64, fd, buffer, 8, NULL, ((long long[]){ 1, 2 }));
	expect("mq_timedreceive_time64(<*>, u_msg_ptr: \"de\", <*> { tv_sec: 1, tv_nsec: 2 }) = 2");
#endif
	CALL(mq_notify, fd,
	     (&(struct sigevent){ .sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1 }));
	expect("mq_notify(<*> sigev_signo: USR1<*>) = 0");
	CALL(mq_unlink, "queue");
	expect("mq_unlink(u_name: \"queue\") = 0");
}

int main(void)
{
	REQUIRE(!unshare(CLONE_NEWIPC));
	semaphores();
	messages();
	segments();
	multiplexer();
	posix_queues();
	return 0;
}
