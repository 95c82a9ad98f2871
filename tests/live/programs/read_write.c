#include <sys/uio.h>

#include "files.h"

#define FAR 0x100000002LL
/* The halves of FAR, for the calls that take two arguments on every ABI. */
#define FAR_LOW_HIGH (long)FAR, 1

enum { PIPE_OUT = 110, PIPE_IN, OTHER_PIPE_IN, COPY_FD, NR_CACHESTAT = 451 };

static char first[4], second[16];
static const struct iovec room[] = { { first, 4 }, { second, 16 } };
static const struct iovec data[] = { { "ab", 2 }, { "cde", 3 } };

#define DATA "[{ iov_base: \"ab\", iov_len: 2 }, { iov_base: \"cde\", iov_len: 3 }]"
#define DATA_READ "[{ iov_base: \"abcd\", iov_len: 4 }, { iov_base: \"e\", iov_len: 16 }]"

static void check_positions(void)
{
	CALL(lseek, FILE_FD, -3, SEEK_END);
	expect("lseek(fd: 100</file>, offset: -3, whence: END) = 7");
	CALL(read, FILE_FD, second, 16);
	expect("read(fd: 100</file>, buf: \"789\", count: 16) = 3");
	/* Most kernels ignore the upper half; Debian's 7.3.8 refuses it. */
	if (CALL(readv, FILE_FD, room, 1 | UPPER_GARBAGE) < 0)
		CALL(readv, FILE_FD, room, 1);
	expect("readv(fd: 100</file>, vec: [{ iov_base: \"\", iov_len: 4 }], vlen: 1) = 0");
	CALL(pwrite64, COPY_FD, "xyz", 3, WIDE_ALIGNED(FAR));
	expect("pwrite64(fd: 113</copy>, buf: \"xyz\", count: 3, pos: 4294967298) = 3");
	CALL(pread64, COPY_FD, second, 16, WIDE_ALIGNED(FAR));
	expect("pread64(fd: 113</copy>, buf: \"xyz\", count: 16, pos: 4294967298) = 3");
	CALL(pwritev, COPY_FD, data, 2, FAR_LOW_HIGH);
	expect("pwritev(fd: 113</copy>, vec: " DATA ", vlen: 2, pos_l: 4294967298) = 5");
	CALL(preadv, COPY_FD, room, 2, FAR_LOW_HIGH);
	expect("preadv(fd: 113</copy>, vec: " DATA_READ ", vlen: 2, pos_l: 4294967298) = 5");
	CALL(preadv2, COPY_FD, room, 2, FAR_LOW_HIGH, 1);
	expect("preadv2(fd: 113</copy>, vec: " DATA_READ
	       ", vlen: 2, pos_l: 4294967298, flags: HIPRI) = 5");
	CALL(pwritev2, COPY_FD, data, 2, -1, -1, 0x40000012);
	expect("pwritev2(fd: 113</copy>, vec: " DATA
	       ", vlen: 2, pos_l: -1, flags: DSYNC|APPEND|0x40000000) = %s",
	       result());
#ifdef __NR__llseek
	int64_t position;

	CALL(_llseek, COPY_FD, -1, -5, &position, SEEK_END);
	expect("_llseek(fd: 113</copy>, offset: -5, result: 4294967298, whence: END) = 0");
#endif
}

static void check_transfers(void)
{
	int64_t from = 2, to = 20;
	long offset = 1;

	CALL(vmsplice, PIPE_IN, data, 2, SPLICE_F_NONBLOCK);
	expect("vmsplice(fd: 111<pipe:<*>>, uiov: " DATA ", nr_segs: 2, flags: NONBLOCK) = 5");
	CALL(tee, PIPE_OUT, OTHER_PIPE_IN, 9, SPLICE_F_MORE);
	expect("tee(fdin: 110<pipe:<*>>, fdout: 112<pipe:<*>>, len: 9, flags: MORE) = 5");
	memset(first, 0, sizeof(first));
	CALL(vmsplice, PIPE_OUT, room, 2, 0);
	expect("vmsplice(fd: 110<pipe:<*>>, uiov: " DATA_READ ", nr_segs: 2, flags: 0) = 5");
	CALL(splice, FILE_FD, &from, PIPE_IN, NULL, 3, SPLICE_F_MOVE);
	expect("splice(fd_in: 100</file>, off_in: 2 => 5, fd_out: 111<pipe:<*>>, off_out: NULL, len: 3, flags: MOVE) = 3");
	CALL(copy_file_range, FILE_FD, &from, COPY_FD, &to, 2, 0);
	expect("copy_file_range(fd_in: 100</file>, off_in: 5 => 7, fd_out: 113</copy>, off_out: 20 => 22, len: 2, flags: 0) = 2");
	CALL(sendfile, PIPE_IN, FILE_FD, &offset, 4);
	expect("sendfile(out_fd: 111<pipe:<*>>, in_fd: 100</file>, offset: 1 => 5, count: 4) = 4");
#ifdef __NR_sendfile64
	from = FAR;
	CALL(sendfile64, PIPE_IN, COPY_FD, &from, 2);
	expect("sendfile64(out_fd: 111<pipe:<*>>, in_fd: 113</copy>, offset: 4294967298 => 4294967300, count: 2) = 2");
#endif
}

static void check_space(void)
{
	CALL(truncate, "file", -1);
	expect("truncate(path: \"file\", length: -1) = " INVALID);
	CALL(ftruncate, COPY_FD, 7);
	expect("ftruncate(fd: 113</copy>, length: 7) = 0");
#ifdef __NR_truncate64
	CALL(truncate64, "copy", WIDE_ALIGNED(FAR));
	expect("truncate64(path: \"copy\", length: 4294967298) = 0");
	CALL(ftruncate64, COPY_FD, WIDE_ALIGNED(FAR));
	expect("ftruncate64(fd: 113</copy>, length: 4294967298) = 0");
#endif
	CALL(fallocate, COPY_FD, 3, WIDE(FAR), WIDE(5));
	expect("fallocate(fd: 113</copy>, mode: KEEP_SIZE|PUNCH_HOLE, offset: 4294967298, len: 5) = 0");
}

static void check_cache(void)
{
	uint64_t range[2] = { 0, 10 }, pages[5];

	CALL(fsync, FILE_FD);
	expect("fsync(fd: 100</file>) = 0");
	CALL(fdatasync, FILE_FD);
	expect("fdatasync(fd: 100</file>) = 0");
	CALL(syncfs, FILE_FD);
	expect("syncfs(fd: 100</file>) = 0");
	CALL(readahead, FILE_FD, WIDE_ALIGNED(FAR), 9);
	expect("readahead(fd: 100</file>, offset: 4294967298, count: 9) = %s", result());
#ifdef __arm__
	CALL(arm_sync_file_range, FILE_FD, 3, WIDE(FAR), WIDE(5));
	expect("arm_sync_file_range(fd: 100</file>, flags: WAIT_BEFORE|WRITE, offset: 4294967298, nbytes: 5) = 0");
	CALL(arm_fadvise64_64, FILE_FD, 2, WIDE(FAR), WIDE(5));
	expect("arm_fadvise64_64(fd: 100</file>, advice: SEQUENTIAL, offset: 4294967298, len: 5) = 0");
#else
	CALL(sync_file_range, FILE_FD, WIDE(FAR), WIDE(5), 3);
	expect("sync_file_range(fd: 100</file>, offset: 4294967298, nbytes: 5, flags: WAIT_BEFORE|WRITE) = 0");
	CALL(fadvise64, FILE_FD, WIDE(FAR), 5, 2);
	expect("fadvise64(fd: 100</file>, offset: 4294967298, len: 5, advice: SEQUENTIAL) = 0");
#endif
#ifdef __i386__
	CALL(fadvise64_64, FILE_FD, WIDE(5), WIDE(FAR), 77);
	expect("fadvise64_64(fd: 100</file>, offset: 5, len: 4294967298, advice: 0x4d) = %s",
	       result());
#endif
	CALL_NUMBER(NR_CACHESTAT, FILE_FD, range, pages, 0);
	if (!kernel_lacks_call())
		expect("cachestat(fd: 100</file>, cstat_range: { off: 0, len: 10 }, cstat: { nr_cache: 1, nr_dirty: 0, nr_writeback: 0, nr_evicted: 0, nr_recently_evicted: 0 }, flags: 0) = 0");
}

int main(void)
{
	int ends[2], other_ends[2];

	enter_own_root();
	REQUIRE(!pipe(ends) && !pipe(other_ends));
	move_fd(ends[0], PIPE_OUT);
	move_fd(ends[1], PIPE_IN);
	move_fd(other_ends[1], OTHER_PIPE_IN);
	move_fd(open("copy", O_RDWR | O_CREAT | O_LARGEFILE, 0600), COPY_FD);
	check_positions();
	check_transfers();
	check_space();
	check_cache();
	return 0;
}
