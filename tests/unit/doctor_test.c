/* The checks, on a made-up machine in a folder. Each test starts from a healthy one. */
#include "said.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/kernel_files.h"
#include "doctor/checks.h"
#include "scratch.h"
#include "target/privileges.h"

#define FRAGMENT "packaging/yocto/recipes-kernel/linux/files/augtrace.cfg"
#define EVENTS "sys/kernel/tracing/events"
#define LEAST (CAPABILITY(CAP_BPF) | CAPABILITY(CAP_PERFMON))
#define TEST(name) cmocka_unit_test_setup_teardown(name, make_machine, remove_machine)

static struct facts facts;
static char *fragment;

static void put(const char *path, const char *text)
{
	write_text(path, text, 0600);
}

static void set_release(const char *release)
{
	snprintf(facts.system.release, sizeof(facts.system.release), "%s", release);
}

static int make_machine(void **state)
{
	if (enter_scratch(state))
		return -1;
	facts = (struct facts){ .root = open(".", O_PATH),
				.tracefs = -1,
				.system = { .release = "6.12.0-1", .machine = "x86_64" },
				.capabilities = ~0ULL,
				.locked_bytes_max = 8 << 20 };
	put("proc/self/uid_map", "         0          0 4294967295\n");
	put("proc/sys/kernel/perf_event_paranoid", "2\n");
	put("sys/kernel/btf/vmlinux", "");
	put(EVENTS "/header_page", "field");
	put(EVENTS "/raw_syscalls/sys_enter/id", "1\n");
	put(EVENTS "/syscalls/sys_enter_close/id", "2\n");
	return 0;
}

static int remove_machine(void **state)
{
	close(facts.root);
	return leave_scratch(state);
}

/* Whatever is wrong comes with a remedy, in one line that was not cut. */
static void expect(struct finding (*check)(const struct facts *), enum check_verdict verdict,
		   const char *part)
{
	struct finding finding = check(&facts);

	assert_contains(finding.text, part);
	assert_int_equal(finding.verdict, verdict);
	assert_null(strchr(finding.text, '\n'));
	assert_in_range(strlen(finding.text), 1, FINDING_MAX - 2);
	if (verdict != VERDICT_OK)
		assert_contains(finding.text, "; ");
}

static void missing_capabilities_are_named(UNUSED void **state)
{
	expect(check_privileges, VERDICT_OK, "CAP_BPF");
	facts.capabilities = 0;
	expect(check_privileges, VERDICT_FAILED, "no CAP_BPF or CAP_PERFMON; run as root");
	facts.capabilities = CAPABILITY(CAP_BPF);
	expect(check_privileges, VERDICT_FAILED, "no CAP_PERFMON;");
	facts.capabilities = CAPABILITY(CAP_PERFMON);
	expect(check_privileges, VERDICT_FAILED, "no CAP_BPF;");
	facts.capabilities = LEAST;
	expect(check_privileges, VERDICT_LIMITED, "add CAP_SYS_PTRACE");
	facts.capabilities = CAPABILITY(CAP_SYS_ADMIN) | CAPABILITY(CAP_SYS_PTRACE);
	expect(check_privileges, VERDICT_OK, "CAP_SYS_ADMIN");
}

static void capabilities_that_do_not_count_are_seen_through(UNUSED void **state)
{
	facts.bpf_error = EPERM;
	expect(check_privileges, VERDICT_FAILED, "seccomp");
	put("proc/self/uid_map", "         0     100000      65536\n");
	expect(check_privileges, VERDICT_FAILED, "user namespace");
}

static void versions_compare_as_numbers(UNUSED void **state)
{
	set_release("4.19.0");
	expect(check_version, VERDICT_FAILED, "5.10 or later");
	set_release("5.9.16");
	expect(check_version, VERDICT_FAILED, "5.9.16");
	set_release("5.10-rc1");
	expect(check_version, VERDICT_LIMITED, "6.1");
	set_release("6.1.0-50-amd64");
	expect(check_version, VERDICT_OK, "6.1.0-50-amd64 on x86_64");
	set_release("6.6.99");
	expect(check_skipped_hooks, VERDICT_LIMITED, "6.7");
	set_release("6.7.0");
	expect(check_skipped_hooks, VERDICT_OK, "counted");
	set_release("10.0");
	expect(check_skipped_hooks, VERDICT_OK, "counted");
}

static void lossless_names_what_can_still_lose_calls(UNUSED void **state)
{
	facts.spill_bytes = 5ULL << 30;
	expect(check_lossless, VERDICT_OK, "5120 MiB");
	facts.may_skip_hooks = true;
	expect(check_lossless, VERDICT_LIMITED, "may skip hooks");
	facts.capabilities = LEAST;
	expect(check_lossless, VERDICT_LIMITED, "CAP_SYS_NICE");
	facts.spill_error = EROFS;
	expect(check_lossless, VERDICT_LIMITED, "Read-only file system");
}

static void only_32_bit_arm_does_without_btf(UNUSED void **state)
{
	expect(check_btf, VERDICT_OK, "vmlinux");
	remove_tree("sys/kernel/btf");
	expect(check_btf, VERDICT_FAILED, "CONFIG_DEBUG_INFO_BTF");
	memcpy(facts.system.machine, "armv7l", sizeof("armv7l"));
	expect(check_btf, VERDICT_LIMITED, "CONFIG_DEBUG_INFO_BTF");
	remove_tree("sys/kernel");
	expect(check_btf, VERDICT_FAILED, "mount -t sysfs");
}

static void tracefs_is_found_or_mounted(UNUSED void **state)
{
	expect(check_tracefs, VERDICT_OK, "mounted on /sys/kernel/tracing");
	assert_int_equal(rename("sys/kernel/tracing", "private"), 0);
	expect(check_tracefs, VERDICT_FAILED, "mount -t tracefs");
	facts.tracefs = open("private", O_PATH);
	expect(check_tracefs, VERDICT_OK, "for itself");
	remove_tree("private/events/raw_syscalls");
	expect(check_tracefs, VERDICT_FAILED, "no raw_syscalls");
	close(facts.tracefs);
}

static void only_confidentiality_locks_tracing_out(UNUSED void **state)
{
	expect(check_lockdown, VERDICT_OK, "not reported");
	put("sys/kernel/security/lockdown", "[none] integrity confidentiality\n");
	expect(check_lockdown, VERDICT_OK, "off");
	put("sys/kernel/security/lockdown", "none [integrity] confidentiality\n");
	expect(check_lockdown, VERDICT_OK, "integrity");
	put("sys/kernel/security/lockdown", "none integrity [confidentiality]\n");
	expect(check_lockdown, VERDICT_FAILED, "lockdown=integrity");
}

static void refused_perf_events_get_the_right_blame(UNUSED void **state)
{
	expect(check_paranoia, VERDICT_OK, "2");
	facts.perf_error = EACCES;
	expect(check_paranoia, VERDICT_FAILED, "seccomp");
	facts.capabilities = 0;
	expect(check_paranoia, VERDICT_FAILED, "CAP_PERFMON");
	facts.capabilities = LEAST;
	put("proc/sys/kernel/perf_event_paranoid", "3\n");
	expect(check_paranoia, VERDICT_FAILED, "kernel.perf_event_paranoid=2");
	/* Without Debian's patch, 3 is the same as 2. */
	facts.perf_error = 0;
	expect(check_paranoia, VERDICT_OK, "3");
	facts.perf_error = ENOSYS;
	expect(check_paranoia, VERDICT_FAILED, "not implemented");
	remove_tree("proc/sys");
	expect(check_paranoia, VERDICT_FAILED, "CONFIG_PERF_EVENTS");
}

static void old_kernels_lock_the_maps_too(UNUSED void **state)
{
	expect(check_locked_memory, VERDICT_OK, "CAP_IPC_LOCK");
	facts.capabilities = LEAST;
	expect(check_locked_memory, VERDICT_LIMITED, "8192 KiB");
	set_release("5.10.0");
	expect(check_locked_memory, VERDICT_FAILED, "CAP_SYS_RESOURCE");
	facts.locked_bytes_max = RLIM_INFINITY;
	expect(check_locked_memory, VERDICT_OK, "unlimited");
}

static void clang_is_optional(UNUSED void **state)
{
	expect(check_compiler, VERDICT_OK, "augmenters");
	facts.compiler = COMPILER_ABSENT;
	expect(check_compiler, VERDICT_LIMITED, "install clang");
	facts.compiler = COMPILER_LACKS_BPF;
	expect(check_compiler, VERDICT_LIMITED, "bpf target");
}

static void options_come_from_proc_then_boot(UNUSED void **state)
{
	gzFile compressed;

	put("boot/config-6.12.0-1", "CONFIG_BPF_SYSCALL=y\nCONFIG_PERF_EVENTS=y\nCONFIG_FTRACE=y\n"
				    "CONFIG_BPF_EVENTS=y\nCONFIG_FTRACE_SYSCALLS=y\n"
				    "# CONFIG_BPF_JIT is not set\nCONFIG_BPF_JIT_DEFAULT_ON=y\n");
	expect(check_options, VERDICT_LIMITED, "built with CONFIG_BPF_JIT (for speed)");
	put("proc/config.gz", "");
	expect(check_options, VERDICT_LIMITED, "/boot/config-6.12.0-1");
	compressed = gzopen("proc/config.gz", "w");
	gzputs(compressed, "CONFIG_FTRACE=y\n");
	gzclose(compressed);
	expect(check_options, VERDICT_FAILED, "/proc/config.gz");
	expect(check_options, VERDICT_FAILED,
	       "with CONFIG_BPF_SYSCALL, CONFIG_PERF_EVENTS, CONFIG_BPF_EVENTS, CONFIG_FTRACE_SYS");
}

static void unpublished_options_are_probed(UNUSED void **state)
{
	expect(check_options, VERDICT_OK, "probing");
	facts.bpf_error = facts.perf_error = EPERM;
	expect(check_options, VERDICT_OK, "probing");
	remove_tree(EVENTS "/syscalls");
	expect(check_options, VERDICT_LIMITED, "CONFIG_FTRACE_SYSCALLS");
	facts.bpf_error = EINVAL;
	expect(check_options, VERDICT_FAILED, "with CONFIG_BPF_EVENTS,");
	facts.bpf_error = facts.perf_error = ENOSYS;
	remove_tree("sys/kernel/tracing");
	expect(check_options, VERDICT_FAILED,
	       "CONFIG_BPF_SYSCALL, CONFIG_PERF_EVENTS, CONFIG_FTRACE");
}

/* Returns how many options the finding names. */
static int assert_fragment_sets_all_in(struct finding finding)
{
	const char *name = finding.text;
	int count = 0;

	for (; (name = strstr(name, "CONFIG_")); name++, count++) {
		char line[FINDING_MAX];

		snprintf(line, sizeof(line), "\n%.*s=y\n", (int)strcspn(name, " ,"), name);
		assert_contains(fragment, line);
	}
	return count;
}

static void the_yocto_fragment_has_all_that_is_asked_for(UNUSED void **state)
{
	assert_non_null(fragment);
	put("boot/config-6.12.0-1", fragment);
	expect(check_options, VERDICT_OK, "/boot/config");

	put("boot/config-6.12.0-1", "CONFIG_MMU=y\n");
	remove_tree("sys/kernel/btf");
	remove_tree("proc/sys");
	remove_tree(EVENTS "/raw_syscalls");
	assert_true(assert_fragment_sets_all_in(check_options(&facts)));
	assert_true(assert_fragment_sets_all_in(check_btf(&facts)));
	assert_true(assert_fragment_sets_all_in(check_tracefs(&facts)));
	assert_true(assert_fragment_sets_all_in(check_paranoia(&facts)));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(missing_capabilities_are_named),
		TEST(capabilities_that_do_not_count_are_seen_through),
		TEST(versions_compare_as_numbers),
		TEST(lossless_names_what_can_still_lose_calls),
		TEST(only_32_bit_arm_does_without_btf),
		TEST(tracefs_is_found_or_mounted),
		TEST(only_confidentiality_locks_tracing_out),
		TEST(refused_perf_events_get_the_right_blame),
		TEST(old_kernels_lock_the_maps_too),
		TEST(clang_is_optional),
		TEST(options_come_from_proc_then_boot),
		TEST(unpublished_options_are_probed),
		TEST(the_yocto_fragment_has_all_that_is_asked_for),
	};

	fragment = read_text_at(AT_FDCWD, FRAGMENT);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
