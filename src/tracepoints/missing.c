#include "tracepoints/missing.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "base/suggestion.h"
#include "names.h"

struct origin {
	const char *name, *needs;
};

/* Globs, which are tried on what was typed. */
static const struct origin event_origins[] = {
	{ "block:block_io_start", "Linux 6.5 or later" },
	{ "block:block_io_done", "Linux 6.5 or later" },
	{ "block:block_rq_error", "Linux 5.18 or later" },
	{ "lock:contention_begin", "Linux 5.19 or later" },
	{ "lock:contention_end", "Linux 5.19 or later" },
	{ "lock:lock_acquire", "CONFIG_LOCKDEP" },
	{ "lock:lock_release", "CONFIG_LOCKDEP" },
	{ "lock:lock_acquired", "CONFIG_LOCK_STAT" },
	{ "lock:lock_contended", "CONFIG_LOCK_STAT" },
	{ "preemptirq:irq_*", "CONFIG_IRQSOFF_TRACER or CONFIG_PROVE_LOCKING" },
	{ "preemptirq:preempt_*", "CONFIG_PREEMPT_TRACER" },
	{ "sched:sched_prepare_exec", "Linux 6.10 or later" },
	{ "sched:sched_process_hang", "CONFIG_DETECT_HUNG_TASK" },
	{ "sched:sched_stat_blocked", "CONFIG_SCHEDSTATS" },
	{ "sched:sched_stat_iowait", "CONFIG_SCHEDSTATS" },
	{ "sched:sched_stat_sleep", "CONFIG_SCHEDSTATS" },
	{ "sched:sched_stat_wait", "CONFIG_SCHEDSTATS" },
	{ "sock:sk_data_ready", "Linux 6.3 or later" },
	{ "sock:sock_recv_length", "Linux 6.3 or later" },
	{ "sock:sock_send_length", "Linux 6.3 or later" },
	{ "task:task_prctl_unknown", "Linux 6.14 or later" },
	{ "tcp:tcp_bad_csum", "Linux 5.14 or later" },
	{ "tcp:tcp_cong_state_set", "Linux 5.19 or later" },
};

static const struct origin system_origins[] = {
	{ "avc", "CONFIG_SECURITY_SELINUX" },
	{ "block", "CONFIG_BLOCK" },
	{ "bridge", "CONFIG_BRIDGE" },
	{ "btrfs", "CONFIG_BTRFS_FS, with the module btrfs loaded" },
	{ "capability", "Linux 6.14 or later" },
	{ "cgroup", "CONFIG_CGROUPS" },
	{ "compaction", "CONFIG_COMPACTION" },
	{ "csd", "Linux 6.5 or later" },
	{ "exceptions", "x86" },
	{ "ext4", "CONFIG_EXT4_FS, with the module ext4 loaded" },
	{ "f2fs", "CONFIG_F2FS_FS, with the module f2fs loaded" },
	{ "filelock", "CONFIG_FILE_LOCKING" },
	{ "fuse", "Linux 6.12 or later, with the module fuse loaded" },
	{ "huge_memory", "CONFIG_TRANSPARENT_HUGEPAGE" },
	{ "io_uring", "CONFIG_IO_URING" },
	{ "irq_vectors", "x86" },
	{ "jbd2", "CONFIG_JBD2, with the module jbd2 loaded" },
	{ "kvm", "CONFIG_KVM, with the module kvm loaded" },
	{ "lock", "Linux 5.19 or later, or CONFIG_LOCKDEP" },
	{ "mmap_lock", "Linux 5.11 or later" },
	{ "module", "CONFIG_MODULES" },
	{ "mptcp", "Linux 5.13 or later, with CONFIG_MPTCP" },
	{ "nfs", "CONFIG_NFS_FS, with the module nfs loaded" },
	{ "nfs4", "CONFIG_NFS_V4, with the module nfsv4 loaded" },
	{ "nfsd", "CONFIG_NFSD, with the module nfsd loaded" },
	{ "nvme", "CONFIG_NVME_CORE, with the module nvme_core loaded" },
	{ "preemptirq", "CONFIG_IRQSOFF_TRACER or CONFIG_PREEMPT_TRACER" },
	{ "scsi", "CONFIG_SCSI, with the module scsi_mod loaded" },
	{ "sunrpc", "CONFIG_SUNRPC, with the module sunrpc loaded" },
	{ "syscalls", "CONFIG_FTRACE_SYSCALLS" },
	{ "tcp", "CONFIG_INET" },
	{ "udp", "CONFIG_INET" },
	{ "xfs", "CONFIG_XFS_FS, with the module xfs loaded" },
};

static const char *origin_of(const struct origin *origins, size_t count, const char *typed)
{
	for (size_t i = 0; i < count; i++)
		if (!fnmatch(origins[i].name, typed, FNM_CASEFOLD))
			return origins[i].needs;
	return NULL;
}

static const char *event_part(const char *name)
{
	return strchr(name, ':') + 1;
}

/* The length of what is compared: the system with its colon. */
static size_t system_length(const char *name)
{
	return event_part(name) - name;
}

static bool is_in_system_of(const char *name, const char *typed)
{
	return !strncasecmp(name, typed, system_length(typed));
}

/* Mends the system of a glob. Returns NULL, or a string to be freed. */
static char *nearest_glob(const char *typed, const char *system, const struct word_list *names)
{
	struct suggestion suggestion = { .typed = system };
	char *best = NULL;

	for (size_t i = 0; i < names->count; i++) {
		const char *name = names->words[i];
		char *candidate = must_format("%.*s", (int)system_length(name) - 1, name);

		if (!fnmatch(event_part(typed), event_part(name), FNM_CASEFOLD))
			suggestion_offer(&suggestion, candidate);
		if (suggestion.best == candidate) {
			free(best);
			best = must_format("%s:%s", candidate, event_part(typed));
			suggestion.best = best;
		}
		free(candidate);
	}
	return best;
}

/* Also finds an event under the wrong system, or without the prefix that repeats its system. */
static char *nearest_name(const char *typed, const struct word_list *names)
{
	struct suggestion suggestion = { .typed = typed };
	char *prefixed =
		must_format("%.*s_%s", (int)system_length(typed) - 1, typed, event_part(typed));
	const char *same = NULL;

	for (size_t i = 0; i < names->count; i++) {
		const char *event = event_part(names->words[i]);

		if (!same &&
		    (!strcasecmp(event, event_part(typed)) || !strcasecmp(event, prefixed)))
			same = names->words[i];
		suggestion_offer(&suggestion, names->words[i]);
	}
	free(prefixed);
	return same || suggestion.best ? must_strdup(same ?: suggestion.best) : NULL;
}

int refuse_missing_tracepoint(const char *typed, const struct word_list *names)
{
	char *system = must_format("%.*s", (int)system_length(typed) - 1, typed), *nearest;
	const char *needs = origin_of(event_origins, ARRAY_SIZE(event_origins), typed);
	bool is_glob = strpbrk(typed, "*?["), has_system = false;
	const char *cause =
		is_glob ? "no tracepoint of this kernel matches" : "this kernel has no tracepoint";

	for (size_t i = 0; i < names->count; i++)
		has_system |= is_in_system_of(names->words[i], typed);
	if (!needs && !has_system)
		needs = origin_of(system_origins, ARRAY_SIZE(system_origins), system);
	nearest = is_glob ? nearest_glob(typed, system, names) : nearest_name(typed, names);
	if (needs)
		fail("%s '%s'; it needs %s", cause, typed, needs);
	else if (nearest)
		fail("%s '%s'; did you mean '%s'?", cause, typed, nearest);
	else
		fail("%s '%s'; /sys/kernel/tracing/available_events lists them all", cause, typed);
	free(nearest);
	free(system);
	return -1;
}
