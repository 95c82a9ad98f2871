#include "target/criteria.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <linux/magic.h>
#include <mntent.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/message.h"

#define DIGITS "0123456789"
#define CPU_SEPARATORS ", \t"

int criteria_set_cpus(struct criteria *criteria, const char *list)
{
	long configured = sysconf(_SC_NPROCESSORS_CONF);
	const char *item = list + strspn(list, CPU_SEPARATORS);

	do {
		char *end = (char *)item;
		long first = strspn(item, DIGITS) ? strtol(item, &end, 10) : -1, last = first;

		if (*end == '-' && strspn(end + 1, DIGITS))
			last = strtol(end + 1, &end, 10);
		if (first < 0 || last < first || (*end && !strchr(CPU_SEPARATORS, *end)))
			return fail("-C cannot be '%s'; give CPU numbers and ranges, such as 0,2-3",
				    list);
		if (last >= configured || last >= CPUS_MAX)
			return fail("there is no CPU %ld; give numbers from 0 to %ld", last,
				    configured - 1);
		for (long cpu = first; cpu <= last; cpu++)
			bit_set(criteria->cpus, cpu);
		item = end + strspn(end, CPU_SEPARATORS);
	} while (*item);
	return 0;
}

int criteria_set_user(struct criteria *criteria, const char *user)
{
	const struct passwd *entry = getpwnam(user);
	unsigned long long number = strtoull(user, NULL, 10);

	if (!entry && (user[strspn(user, DIGITS)] || number >= (u32)-1))
		return fail("there is no user '%s'; give -u a user's name or number", user);
	criteria->uid = entry ? entry->pw_uid : number;
	return 0;
}

/* How many bytes of a glob stand for one character. */
static size_t atom_length(const char *glob)
{
	const char *end = glob + 1;

	if (*glob == '\\')
		return glob[1] ? 2 : 1;
	if (*glob != '[')
		return 1;
	end += *end == '!' || *end == '^';
	for (end += *end == ']'; *end && *end != ']'; end++)
		if (end[0] == '[' && end[1] == ':' && strstr(end, ":]"))
			end = strstr(end, ":]") + 1;
	return *end ? (size_t)(end + 1 - glob) : 1;
}

static void add_atom(struct name_matcher *matcher, const char *glob, size_t length, u64 place)
{
	char *atom = must_format("%.*s", (int)length, glob);

	for (int byte = 1; byte <= UCHAR_MAX; byte++)
		if (!fnmatch(atom, (char[]){ (char)byte, '\0' }, 0))
			matcher->advances[byte] |= place;
	free(atom);
}

int criteria_set_names(struct criteria *criteria, const struct word_list *globs)
{
	struct name_matcher *matcher = &criteria->names;
	u64 place = 1;

	for (size_t i = 0; i < globs->count; i++, place <<= 1) {
		const char *glob = globs->words[i];

		matcher->starts |= place;
		/* The kernel keeps only the start of a long name, so only that can be matched. */
		for (int atoms = 0; *glob && atoms < COMM_SIZE - 1; glob += atom_length(glob)) {
			if (*glob == '*') {
				matcher->stars |= place;
				continue;
			}
			add_atom(matcher, glob, atom_length(glob), place);
			place <<= 1;
			atoms++;
		}
		if (!place)
			return fail(
				"the globs of --name have more than %d characters together; give fewer or shorter ones",
				NAME_MATCHER_PLACES - (int)globs->count);
		matcher->ends |= place;
	}
	return 0;
}

/* To be freed; NULL if it is not mounted. */
static char *find_cgroup_root(void)
{
	FILE *mounts = setmntent("/proc/self/mounts", "re");
	const struct mntent *mount;
	char *root = NULL;

	while (mounts && !root && (mount = getmntent(mounts)))
		if (!strcmp(mount->mnt_type, "cgroup2"))
			root = must_strdup(mount->mnt_dir);
	if (mounts)
		endmntent(mounts);
	return root;
}

static bool is_cgroup(const char *path)
{
	struct statfs status;

	return !statfs(path, &status) && status.f_type == CGROUP2_SUPER_MAGIC;
}

int criteria_open_cgroup(const char *name, char **path)
{
	char *root = find_cgroup_root(), *below, *full;
	int fd;

	if (!root)
		return fail(
			"-G needs cgroup v2, which is not mounted; mount -t cgroup2 none /sys/fs/cgroup");
	below = must_format("%s/%s", root, name);
	full = realpath(*name == '/' && is_cgroup(name) ? name : below, NULL);
	fd = full && is_cgroup(full) ? open(full, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
	if (fd < 0)
		fail("there is no cgroup '%s' under %s; see /proc/PID/cgroup for that of a process",
		     name, root);
	else
		*path = must_strdup(strncmp(full, root, strlen(root)) ? full : full + strlen(root));
	free(full);
	free(below);
	free(root);
	return fd;
}
