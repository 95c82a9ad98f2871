#include <sys/xattr.h>

#include "files.h"

enum {
	NR_SETXATTRAT = 463,
	NR_GETXATTRAT,
	NR_LISTXATTRAT,
	NR_REMOVEXATTRAT,
	NR_FILE_GETATTR = 468,
	NR_FILE_SETATTR
};

static char room[16384];

/* The three calls of each kind have consecutive numbers: by path, by link and by fd. */
static void check_attribute(int variant, const char *prefix, long file, const char *shown)
{
	CALL_NUMBER(__NR_setxattr + variant, file, "trusted.a", "x\0y", 3, XATTR_CREATE);
	expect("%ssetxattr(%s, name: \"trusted.a\", value: \"x\\0y\", size: 3, flags: CREATE) = 0",
	       prefix, shown);
	CALL_NUMBER(__NR_getxattr + variant, file, "trusted.a", room, 0);
	expect("%sgetxattr(%s, name: \"trusted.a\", value: %p, size: 0) = 3", prefix, shown, room);
	CALL_NUMBER(__NR_getxattr + variant, file, "trusted.a", room, 9);
	expect("%sgetxattr(%s, name: \"trusted.a\", value: \"x\\0y\", size: 9) = 3", prefix, shown);
	CALL_NUMBER(__NR_listxattr + variant, file, room, 0);
	expect("%slistxattr(%s, list: %p, size: 0) = 10", prefix, shown, room);
	CALL_NUMBER(__NR_listxattr + variant, file, room, 99);
	expect("%slistxattr(%s, list: [\"trusted.a\"], size: 99) = 10", prefix, shown);
	CALL_NUMBER(__NR_removexattr + variant, file, "trusted.a");
	expect("%sremovexattr(%s, name: \"trusted.a\") = 0", prefix, shown);
}

static void check_calls_at(void)
{
	struct {
		uint64_t value;
		uint32_t size, flags;
	} args = { (uintptr_t) "new", 3, XATTR_CREATE };

	CALL_NUMBER(NR_SETXATTRAT, DIR_FD, ".", AT_SYMLINK_NOFOLLOW, "trusted.b", &args, 16);
	expect("setxattrat(dfd: 101</dir>, pathname: \".\", at_flags: SYMLINK_NOFOLLOW, name: \"trusted.b\", uargs: { value: \"new\", size: 3, flags: CREATE }, usize: 16) = %s",
	       result());
	if (kernel_lacks_call())
		return;
	args.value = (uintptr_t)room;
	args.size = args.flags = 0;
	CALL_NUMBER(NR_GETXATTRAT, DIR_FD, ".", 0, "trusted.b", &args, 16);
	expect("getxattrat(<*>, uargs: { value: %p, size: 0, flags: 0 }, usize: 16) = 3", room);
	args.size = 9;
	CALL_NUMBER(NR_GETXATTRAT, DIR_FD, ".", 0, "trusted.b", &args, 16);
	expect("getxattrat(<*>, uargs: { value: \"new\", size: 9, flags: 0 }, usize: 16) = 3");
	CALL_NUMBER(NR_LISTXATTRAT, DIR_FD, ".", 0, room, 99);
	expect("listxattrat(dfd: 101</dir>, pathname: \".\", at_flags: 0, list: [\"trusted.b\"], size: 99) = 10");
	CALL_NUMBER(NR_REMOVEXATTRAT, DIR_FD, ".", 0, "trusted.b");
	expect("removexattrat(dfd: 101</dir>, pathname: \".\", at_flags: 0, name: \"trusted.b\") = 0");
}

static void check_long_list(void)
{
	char name[256];

	CALL(flistxattr, FILE_FD, room, 99);
	expect("flistxattr(fd: 100</file>, list: [], size: 99) = 0");
	for (int i = 0; i < 50; i++) {
		snprintf(name, sizeof(name), "trusted.%0191d", i);
		REQUIRE(!fsetxattr(FILE_FD, name, "", 0, 0));
	}
	CALL(flistxattr, FILE_FD, room, sizeof(room));
	expect("flistxattr(fd: 100</file>, list: [\"trusted.<*>\", \"trusted.<*>\"..., ...], size: 16384) = 10000");
}

static void check_inode_attributes(void)
{
	const uint32_t attributes[6] = { 0x80 };

	CALL_NUMBER(NR_FILE_SETATTR, AT_FDCWD, "file", attributes, 24, 0);
	expect("file_setattr(dfd: CWD<<*>>, filename: \"file\", ufattr: { fa_xflags: NODUMP, fa_extsize: 0, fa_nextents: 0, fa_projid: 0, fa_cowextsize: 0 }, usize: 24, at_flags: 0) = %s",
	       result());
	CALL_NUMBER(NR_FILE_GETATTR, FILE_FD, "", room, 24, AT_EMPTY_PATH);
	if (!kernel_lacks_call())
		expect("file_getattr(dfd: 100</file>, filename: \"\", ufattr: { fa_xflags: NODUMP, <*> }, usize: 24, at_flags: EMPTY_PATH) = 0");
}

int main(void)
{
	enter_own_root();
	check_attribute(0, "", (long)"file", "pathname: \"file\"");
	check_attribute(1, "l", (long)"file", "pathname: \"file\"");
	check_attribute(2, "f", FILE_FD, "fd: 100</file>");
	check_calls_at();
	check_long_list();
	check_inode_attributes();
	return 0;
}
