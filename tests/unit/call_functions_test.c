#include <stdlib.h>

#include "said.h"

#include "capture/call_functions.h"
#include "catalog.h"

/* The names are those of x86-64's and arm64's tables. Each address is one bit. */
static const char list[] = "1 __x64_sys_newstat\n"
			   "2 __do_sys_newstat\n"
			   "4 __ia32_compat_sys_newstat\n"
			   "8 __x64_sys_dup\n"
			   "10 __x64_sys_dup3\n"
			   "20 __do_sys_getpid\n"
			   "40 __x64_sys_from_the_future\n"
			   "80 vfs_read\n"
			   "100 __x64_sys_dup.cold\n";

static unsigned long chosen_for(const char *call)
{
	struct plans *plans = calloc(1, sizeof(*plans));
	const struct syscall *syscall = catalog_by_name(call);
	struct hooked_functions chosen;
	char *copy = strdup(list);
	unsigned long bits = 0;

	for (enum abi abi = ABI_NATIVE; abi <= ABI_COMPAT; abi++)
		if (syscall_number(syscall, abi) >= 0)
			plans->table[plan_index(abi, syscall_number(syscall, abi))].flags =
				PLAN_SELECTED;
	chosen = call_functions_choose(copy, plans);
	for (size_t i = 0; i < chosen.count; i++)
		bits += chosen.addresses[i];
	free(chosen.addresses);
	free(copy);
	free(plans);
	return bits;
}

static void each_call_is_hooked_once_and_so_are_unknown_ones(UNUSED void **state)
{
	assert_int_equal(chosen_for("stat"), 0x45);
	assert_int_equal(chosen_for("dup"), 0x48);
	assert_int_equal(chosen_for("getpid"), 0x60);
	assert_int_equal(chosen_for("read"), 0x40);
}

static void functions_with_other_names_are_found(UNUSED void **state)
{
	static const struct syscall_alias pairs[] = {
		{ "select", "_newselect" },	   { "old_select", "select" },
		{ "llseek", "_llseek" },	   { "getuid", "getuid32" },
		{ "getuid16", "getuid" },	   { "futex", "futex_time64" },
		{ "futex_time32", "futex" },	   { "getrlimit", "ugetrlimit" },
		{ "uname", "olduname" },	   { "olduname", "oldolduname" },
		{ "oldumount", "umount" },	   { "umount", "umount2" },
		{ "ia32_fstatat64", "fstatat64" }, { "aarch32_fadvise64_64", "arm_fadvise64_64" },
		{ "mmap_pgoff", "mmap2" },	   { "sendfile64", "sendfile" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(pairs); i++)
		if (!function_may_serve(pairs[i].alias, pairs[i].name))
			fail_msg("%s is not found for %s", pairs[i].alias, pairs[i].name);
	assert_false(function_may_serve("readv", "read"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_call_is_hooked_once_and_so_are_unknown_ones),
		cmocka_unit_test(functions_with_other_names_are_found),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
