#include <fcntl.h>
#include <sys/mman.h>
#include <sys/uio.h>

#include "expect.h"

#ifdef __NR_mmap2
#define MAP(...) CALL(mmap2, __VA_ARGS__)
#define MMAP "mmap2"
#define OFFSET "pgoff"
#else
#define MAP(...) CALL(mmap, __VA_ARGS__)
#define MMAP "mmap"
#define OFFSET "off"
#endif

enum {
	NR_PROCESS_MADVISE = 440,
	NR_MEMFD_SECRET = 447,
	NR_PROCESS_MRELEASE,
	NR_HOME_NODE = 450,
	NR_MAP_SHADOW_STACK = 453,
	NR_MSEAL = 462
};

static long page;

static void mappings(void)
{
	long fd = CALL(memfd_create, "na\tme", MFD_CLOEXEC | MFD_ALLOW_SEALING), at;

	expect("memfd_create(uname: \"na\\tme\", flags: CLOEXEC|ALLOW_SEALING) = %ld</memfd:na\\tme><*>",
	       fd);
	at = MAP(NULL, 10, PROT_READ, MAP_SHARED, fd, 0);
	expect(MMAP "(addr: NULL, len: 10, prot: READ, flags: SHARED, fd: %ld</memfd:<*>, " OFFSET
		    ": 0) = %#lx",
	       fd, at);
	at = MAP(NULL, page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, fd, 0);
	expect(MMAP "(addr: NULL, len: %ld, prot: NONE, flags: PRIVATE|ANONYMOUS, fd: %ld, " OFFSET
		    ": 0) = %#lx",
	       page, fd, at);
	MAP(1, 0, PROT_EXEC | 0x1000, MAP_SHARED_VALIDATE | MAP_HUGETLB | 21 << 26, -1, 0x10000);
	expect(MMAP
	       "(addr: 0x1, len: 0, prot: EXEC|0x1000, flags: SHARED_VALIDATE|HUGETLB|HUGE_2MB, fd: -1, " OFFSET
	       ": 0x10000) = %s",
	       result());
	CALL(mremap, at, page, page, MREMAP_MAYMOVE, 0x1234);
	expect("mremap(addr: %#lx, old_len: %ld, new_len: %ld, flags: MAYMOVE) = %#lx", at, page,
	       page, at);
	CALL(mremap, 1, 2, 3, MREMAP_FIXED, 0x1234);
	expect("mremap(addr: 0x1, old_len: 2, new_len: 3, flags: FIXED, new_addr: 0x1234) = %s",
	       result());
	CALL(munmap, at, 1);
	expect("munmap(addr: %#lx, len: 1) = 0", at);
	at = CALL(brk, 0);
	expect("brk(brk: NULL) = %#lx", at);
#ifdef __i386__
	at = CALL(mmap, ((long[]){ 0, 10, PROT_READ, MAP_SHARED, fd, 0 }));
	expect("mmap(arg: { addr: NULL, len: 10, prot: READ, flags: SHARED, fd: %ld</memfd:<*>, offset: 0 }) = %#lx",
	       fd, at);
#endif
}

static void residence(void)
{
	char *area = mmap(NULL, 200 * page, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	unsigned char vector[200];

	madvise(area, 200 * page, MADV_NOHUGEPAGE);
	CALL(mlock, area + page, 1);
	expect("mlock(start: %p, len: 1) = 0", area + page);
	memset(vector, 9, sizeof(vector));
	/* A pointer that one call could not follow has no bearing on the next. */
	CALL(execve, "", 1, 1);
	CALL(mincore, area, 2 * page + 1, vector);
	expect("mincore(start: %p, len: %ld, vec: [0, 1, 0]) = 0", area, 2 * page + 1);
	CALL(mincore, area, 200 * page, vector);
	expect("mincore(start: %p, len: %ld, vec: [0, 1, <*>, 0, ...]) = 0", area, 200 * page);
	CALL(mincore, 1, 1, vector);
	expect("mincore(start: 0x1, len: 1, vec: %p) = %s", vector, result());
}

/* An unaligned address or an unknown flag makes these do nothing. */
static void ranges(void)
{
	CALL(mprotect, 1, 2, PROT_READ | PROT_WRITE);
	expect("mprotect(start: 0x1, len: 2, prot: READ|WRITE) = %s", result());
	CALL(pkey_mprotect, 1, 2, 0, -1);
	expect("pkey_mprotect(start: 0x1, len: 2, prot: NONE, pkey: -1) = %s", result());
	CALL(pkey_alloc, 1, 3);
	expect("pkey_alloc(flags: 0x1, init_val: DISABLE_ACCESS|DISABLE_WRITE) = %s", result());
	CALL(pkey_free, -1);
	expect("pkey_free(pkey: -1) = %s", result());
	CALL(madvise, 1, 2, MADV_DONTNEED);
	expect("madvise(start: 0x1, len_in: 2, behavior: DONTNEED) = %s", result());
	CALL(madvise, 1, 2, 0x777);
	expect("madvise(start: 0x1, len_in: 2, behavior: 0x777) = %s", result());
	CALL(msync, 1, 2, MS_SYNC | 0x80);
	expect("msync(start: 0x1, len: 2, flags: SYNC|0x80) = %s", result());
	CALL(mlock2, 1, 2, 3);
	expect("mlock2(start: 0x1, len: 2, flags: ONFAULT|0x2) = %s", result());
	CALL(munlock, 1, 2);
	expect("munlock(start: 0x1, len: 2) = %s", result());
	CALL(mlockall, MCL_FUTURE | 0x80);
	expect("mlockall(flags: FUTURE|0x80) = %s", result());
	CALL(munlockall);
	expect("munlockall() = %s", result());
	CALL_NUMBER(NR_MSEAL, 1, 2, 3);
	expect("mseal(start: 0x1, len: 2, flags: 0x3) = %s", result());
	CALL_NUMBER(NR_MAP_SHADOW_STACK, 1, 2, 0x81);
	expect("map_shadow_stack(addr: 0x1, size: 2, flags: SET_TOKEN|0x80) = %s", result());
	CALL(remap_file_pages, 1, 2, 1, 4, MAP_NONBLOCK);
	expect("remap_file_pages(start: 0x1, size: 2, prot: READ, pgoff: 0x4, flags: NONBLOCK) = %s",
	       result());
#ifndef __arm__
	CALL_NUMBER(NR_MEMFD_SECRET, O_CLOEXEC | 1);
	expect("memfd_secret(flags: CLOEXEC|0x1) = %s", result());
#endif
	CALL(userfaultfd, O_NONBLOCK | 5);
	expect("userfaultfd(flags: USER_MODE_ONLY|NONBLOCK|0x4) = %s", result());
	CALL(membarrier, 8, 1, 3);
	expect("membarrier(cmd: PRIVATE_EXPEDITED, flags: CPU, cpu_id: 3) = %s", result());
	if (CALL(membarrier, 0, 0, 3) > 0)
		expect("membarrier(cmd: QUERY, flags: 0) = <*>PRIVATE_EXPEDITED|<*>");
}

static void nodes(void)
{
	unsigned long mask[32] = { 0x305 };
	int policy, status = 7;

	CALL(mbind, 1, 2, 2 | 1 << 15, mask, 10, 3);
	expect("mbind(start: 0x1, len: 2, mode: BIND|STATIC_NODES, nmask: [0, 2, 8], maxnode: 10, flags: STRICT|MOVE) = %s",
	       result());
	CALL(set_mempolicy, 0x70, mask, 1026);
	expect("set_mempolicy(mode: 0x70, nmask: [0, 2, 8, 9, ...], maxnode: 1026) = %s", result());
	CALL(migrate_pages, -1, 4, mask, 1);
	expect("migrate_pages(pid: -1, maxnode: 4, old_nodes: [0, 2], new_nodes: 0x1) = %s",
	       result());
	CALL_NUMBER(NR_HOME_NODE, 1, 2, 3, 4);
	expect("set_mempolicy_home_node(start: 0x1, len: 2, home_node: 3, flags: 0x4) = %s",
	       result());
	if (CALL(set_mempolicy, 0, NULL, 0))
		return;
	CALL(get_mempolicy, &policy, mask, 1025, NULL, 0);
	expect("get_mempolicy(policy: DEFAULT, nmask: [], maxnode: 1025, addr: NULL, flags: 0) = 0");
	if (!CALL(move_pages, 0, 1, (long[]){ 0x1000 }, NULL, &status, 0))
		expect("move_pages(pid: 0, nr_pages: 1, pages: [0x1000], nodes: NULL, status: [-14], flags: 0) = 0");
}

static void other_processes(void)
{
	char there[] = "abc", here[] = "xxxxxx";
	struct iovec local = { here, 6 }, remote = { there, 3 };
	int pid = getpid();

	CALL(process_vm_readv, pid, &local, 1, &remote, 1, 0);
	expect("process_vm_readv(pid: %d, lvec: [{ iov_base: \"abc\", iov_len: 6 }], liovcnt: 1, rvec: [{ iov_base: %p, iov_len: 3 }], riovcnt: 1, flags: 0) = 3",
	       pid, there);
	CALL(process_vm_writev, pid, &local, 1, &remote, 1, 0);
	expect("process_vm_writev(pid: %d, lvec: [{ iov_base: \"abcxxx\", iov_len: 6 }], liovcnt: 1, rvec: [{ iov_base: %p, iov_len: 3 }], riovcnt: 1, flags: 0) = 3",
	       pid, there);
	CALL_NUMBER(NR_PROCESS_MADVISE, -1, &remote, 1, 20, 0);
	expect("process_madvise(pidfd: -1, vec: [{ iov_base: %p, iov_len: 3 }], vlen: 1, behavior: COLD, flags: 0) = %s",
	       there, result());
	CALL_NUMBER(NR_PROCESS_MRELEASE, -1, 1);
	expect("process_mrelease(pidfd: -1, flags: 0x1) = %s", result());
}

int main(void)
{
	page = getpagesize();
	mappings();
	residence();
	ranges();
	nodes();
	other_processes();
	return 0;
}
