/* Finds the limit that may have failed a call. */
#ifndef AUGTRACE_BPF_CALLER_LIMITS_H
#define AUGTRACE_BPF_CALLER_LIMITS_H

#include "cause_chunks.h"
#include "fd.h"

#define EAGAIN 11
#define ENOMEM 12
#define EMFILE 24
#define EFBIG 27
#define ENOSPC 28

enum { RLIMIT_FSIZE = 1, RLIMIT_DATA, RLIMIT_NPROC = 6, RLIMIT_NOFILE, RLIMIT_AS = 9 };
enum cgroup_subsys_id { pids_cgrp_id };
enum ucount_type { UCOUNT_INOTIFY_WATCHES };

#define NO_LIMIT (~0ULL)
#define CGROUP_DEPTH_MAX 8
#define USER_NAMESPACE_DEPTH_MAX 4

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct signal_struct___limited {
	struct rlimit {
		unsigned long rlim_cur;
	} rlim[16];
};

struct mm_struct___counted {
	unsigned long total_vm, data_vm;
};

/* Linux 6.1 counts a user's processes in the first place, and 5.10 in the second. */
struct cred___counted {
	struct ucounts {
		struct {
			s64 counter;
		} rlimit[4];
	} * ucounts;
	struct user_struct {
		struct {
			int counter;
		} processes;
	} * user;
	struct user_namespace___limited {
		struct user_namespace___limited *parent;
		long ucount_max[1];
	} * user_ns;
};

struct task_struct___grouped {
	struct css_set {
		void *subsys[1];
	} * cgroups;
};

struct pids_cgroup {
	struct cgroup_subsys_state {
		struct cgroup_subsys_state *parent;
	} css;
	struct {
		s64 counter;
	} counter, limit;
};

#pragma clang attribute pop

#define soft_limit(task, resource) \
	KREAD(signal_struct___limited, KREAD(task_struct, task, signal), rlim[resource].rlim_cur)

INLINE u64 processes_of_user(u64 cred)
{
	if (KHAS(ucounts, rlimit))
		return KREAD(ucounts, KREAD(cred___counted, cred, ucounts), rlimit[0].counter);
	if (KHAS(user_struct, processes))
		return KREAD(user_struct, KREAD(cred___counted, cred, user), processes.counter);
	return 0;
}

INLINE void note_full_cgroup(struct limit *limit, u64 task)
{
	u64 group;

	if (!KHAS(pids_cgroup, limit.counter))
		return;
	group = kernel_word(KREAD(task_struct___grouped, task, cgroups) + KOFFSET(css_set, subsys),
			    (u64)bpf_core_enum_value(enum cgroup_subsys_id, pids_cgrp_id));
#pragma nounroll
	for (int i = 0; i < CGROUP_DEPTH_MAX && KREAD(pids_cgroup, group, css.parent); i++) {
		u64 most = KREAD(pids_cgroup, group, limit.counter);

		if (KREAD(pids_cgroup, group, counter.counter) >= most) {
			*limit = (struct limit){ LIMIT_CGROUP_TASKS, most, most };
			return;
		}
		group = KREAD(pids_cgroup, group, css.parent);
	}
}

/* Each user namespace has a limit, and all but one are usually out of reach. */
INLINE void note_watch_limit(struct limit *limit, u64 cred)
{
	u64 users = KREAD(cred___counted, cred, user_ns), least = NO_LIMIT, size, index;

	if (!bpf_core_enum_value_exists(enum ucount_type, UCOUNT_INOTIFY_WATCHES))
		return;
	/* They were ints before Linux 5.14. */
	size = bpf_core_field_size(((struct user_namespace___limited *)0)->ucount_max[0]);
	index = bpf_core_enum_value(enum ucount_type, UCOUNT_INOTIFY_WATCHES);
#pragma nounroll
	for (int i = 0; i < USER_NAMESPACE_DEPTH_MAX && users; i++) {
		u32 most = kernel_word(
			users + KOFFSET(user_namespace___limited, ucount_max) + index * size, 0);

		least = most < least ? most : least;
		users = KREAD(user_namespace___limited, users, parent);
	}
	*limit = (struct limit){ LIMIT_INOTIFY_WATCHES, least, least };
}

INLINE void limits_note(struct limit *limits, u64 task, u32 error, u32 plan_flags)
{
	u64 cred = KREAD(task_struct, task, cred), mm = KREAD(task_struct, task, mm), most;

	limits[0] = limits[1] = (struct limit){ 0 };
	if (error == EMFILE) {
		/* The same error also tells of too many inotify instances. */
		most = soft_limit(task, RLIMIT_NOFILE);
		if (!most || task_file(task_at(task), most - 1))
			limits[0] = (struct limit){ LIMIT_OPEN_FILES, most, most };
	} else if (error == EAGAIN && plan_flags & PLAN_FORKS) {
		most = soft_limit(task, RLIMIT_NPROC);
		if (KREAD(cred, cred, uid.val) && processes_of_user(cred) >= most)
			limits[0] = (struct limit){ LIMIT_PROCESSES, most, most };
		else
			note_full_cgroup(limits, task);
	} else if (error == EFBIG && (most = soft_limit(task, RLIMIT_FSIZE)) != NO_LIMIT) {
		limits[0] = (struct limit){ LIMIT_FILE_SIZE, most, most };
	} else if (error == ENOSPC) {
		note_watch_limit(limits, cred);
	} else if (error == ENOMEM) {
		limits[0] = (struct limit){ LIMIT_ADDRESS_SPACE, soft_limit(task, RLIMIT_AS),
					    KREAD(mm_struct___counted, mm, total_vm) };
		limits[1] = (struct limit){ LIMIT_DATA, soft_limit(task, RLIMIT_DATA),
					    KREAD(mm_struct___counted, mm, data_vm) };
	}
}

#endif
