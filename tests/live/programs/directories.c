#include "files.h"

static uint64_t buffer[4096];

static void rewind_directory(void)
{
	REQUIRE(!lseek(DIR_FD, 0, SEEK_SET));
}

static void check_entries(void)
{
	struct stat entry;

	REQUIRE(!symlink("nowhere", "dir/a\nb") && !lstat("dir/a\nb", &entry));
	CALL(getdents64, DIR_FD, buffer, 4096);
	expect("getdents64(fd: 101</dir>, dirent: [{ d_ino: <*>, d_off: 1, d_reclen: 24, d_type: DIR, d_name: \".\" }, { <*>, d_name: \"..\" }, { d_ino: %lu, d_off: <*>, d_reclen: 24, d_type: LNK, d_name: \"a\\nb\" }], count: 4096) = 72",
	       (unsigned long)entry.st_ino);
	CALL(getdents64, DIR_FD, buffer, 4096);
	expect("getdents64(fd: 101</dir>, dirent: [], count: 4096) = 0");
	rewind_directory();
	CALL(getdents64, DIR_FD, buffer, 1);
	expect("getdents64(fd: 101</dir>, dirent: %p, count: 1) = " INVALID, buffer);
#ifdef __NR_getdents
	CALL(getdents, DIR_FD, buffer, 4096);
	expect("getdents(fd: 101</dir>, dirent: [{ d_ino: <*>, d_off: 1, d_reclen: %d, d_name: \".\", d_type: DIR }, <*>d_name: \"a\\nb\", d_type: LNK }], count: 4096) = %s",
	       sizeof(long) == 8 ? 24 : 16, result());
#endif
#ifdef __NR_readdir
	CALL(readdir, DIR_FD, buffer, 1);
	expect("readdir(fd: 101</dir>, dirent: %p) = 0", buffer);
	REQUIRE(lseek(DIR_FD, 1, SEEK_SET) == 1);
	CALL(readdir, DIR_FD, buffer, 1);
	expect("readdir(fd: 101</dir>, dirent: { d_ino: <*>, d_offset: 1, d_namlen: 2, d_name: \"..\" }) = 1");
#endif
}

static void check_many_entries(int count, int name_length)
{
	char name[256];

	for (int i = 0; i < count; i++) {
		snprintf(name, sizeof(name), "dir/%0*d", name_length, i);
		REQUIRE(!mkdir(name, 0700));
	}
	rewind_directory();
	CALL(getdents64, DIR_FD, buffer, sizeof(buffer));
	expect("getdents64(fd: 101</dir>, dirent: [{ <*>\" }, ...], count: 32768) = %s", result());
	for (int i = 0; i < count; i++) {
		snprintf(name, sizeof(name), "dir/%0*d", name_length, i);
		REQUIRE(!rmdir(name));
	}
}

int main(void)
{
	enter_own_root();
	check_entries();
	/* Too many to show, and then too large. */
	check_many_entries(200, 3);
	check_many_entries(50, 200);
	return 0;
}
