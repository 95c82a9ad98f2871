#include "causes/access.h"

#include <errno.h>
#include <grp.h>
#include <limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <pwd.h>
#include <stdio.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "target/privileges.h"

#define ACL_ENTRIES_MAX 512
#define OWNER_NAME_SIZE 64

struct access_list {
	struct posix_acl_xattr_header header;
	struct posix_acl_xattr_entry entries[ACL_ENTRIES_MAX];
};

bool caller_overrides(const struct caller *caller, int capability, const struct node *node)
{
	for (int i = 0; i < CALLER_RANGES_MAX; i++)
		if (node->uid - caller->users[i].first < caller->users[i].count)
			return caller->capabilities & CAPABILITY(capability);
	return false;
}

static bool is_member(const struct caller *caller, u32 gid)
{
	for (u32 i = 0; i < AT_MOST(caller->group_count, CALLER_GROUPS_MAX); i++)
		if (caller->groups[i] == gid)
			return true;
	return caller->gid == gid;
}

/* Returns how many entries it has, or -1 if that is not known. */
static int read_acl(const struct file_root *root, const char *path, struct access_list *acl)
{
	char link[PATH_MAX + sizeof("/proc/self/fd/2147483647/.")];
	ssize_t size;

	snprintf(link, sizeof(link), "/proc/self/fd/%d%s", root->fd, path[1] ? path : "/.");
	size = lgetxattr(link, "system.posix_acl_access", acl, sizeof(*acl));
	if (size < 0)
		return errno == ENODATA || errno == EOPNOTSUPP ? 0 : -1;
	return (int)((size - sizeof(acl->header)) / sizeof(*acl->entries));
}

/* The entries are sorted by their tags. The mode's bits for the group are the list's mask. */
static bool acl_permits(const struct access_list *acl, int count, const struct caller *caller,
			const struct node *node, unsigned int wanted)
{
	bool is_in_a_group = false;

	for (const struct posix_acl_xattr_entry *entry = acl->entries; count--; entry++) {
		bool permits = !(wanted & ~(entry->e_perm & node->mode >> 3));

		if (entry->e_tag == ACL_USER && entry->e_id == caller->uid)
			return permits;
		if ((entry->e_tag == ACL_GROUP && is_member(caller, entry->e_id)) ||
		    (entry->e_tag == ACL_GROUP_OBJ && is_member(caller, node->gid))) {
			if (permits)
				return true;
			is_in_a_group = true;
		}
	}
	return !is_in_a_group && !(wanted & ~node->mode);
}

static bool is_overridden(const struct caller *caller, const struct node *node, unsigned int wanted)
{
	bool is_directory = S_ISDIR(node->mode);

	if (!(wanted & (is_directory ? W_OK : W_OK | X_OK)) &&
	    caller_overrides(caller, CAP_DAC_READ_SEARCH, node))
		return true;
	return (is_directory || !(wanted & X_OK) || node->mode & (S_IXUSR | S_IXGRP | S_IXOTH)) &&
	       caller_overrides(caller, CAP_DAC_OVERRIDE, node);
}

enum permission permission_of(const struct failure *failure, const struct file_root *root,
			      const char *path, const struct node *node, unsigned int wanted)
{
	const struct caller *caller = &failure->caller;
	struct access_list acl;
	int count = 0;

	if (is_overridden(caller, node, wanted))
		return PERMITTED;
	if (caller->uid == node->uid)
		return wanted & ~(node->mode >> 6) ? DENIED_BY_MODE : PERMITTED;
	if (node->mode & S_IRWXG && (count = read_acl(root, path, &acl)) < 0)
		return PERMISSION_UNKNOWN;
	if (caller->group_count > CALLER_GROUPS_MAX &&
	    (count || (!is_member(caller, node->gid) && wanted & (node->mode ^ node->mode >> 3))))
		return PERMISSION_UNKNOWN;
	if (count)
		return acl_permits(&acl, count, caller, node, wanted) ? PERMITTED : DENIED_BY_ACL;
	return wanted & ~(node->mode >> (is_member(caller, node->gid) ? 3 : 0)) ? DENIED_BY_MODE :
										  PERMITTED;
}

/* As ls shows it. `text` has 11 bytes. */
static const char *spell_mode(char *text, u32 mode)
{
	static const u32 special[] = { S_ISUID, S_ISGID, S_ISVTX };

	text[0] = "?pc?d?b?-?l?s???"[mode >> 12 & 15];
	for (int i = 0; i < 9; i++) {
		bool is_set = mode & S_IRUSR >> i;

		text[1 + i] = (is_set ? "rwx" : "---")[i % 3];
		if (i % 3 == 2 && mode & special[i / 3])
			text[1 + i] = (is_set ? "sst" : "SST")[i / 3];
	}
	text[10] = '\0';
	return text;
}

/* From the files alone, since a directory service may not answer. A container has its own names. */
static const char *spell_owner(char *text, const struct file_root *root, u32 id, bool is_group)
{
	FILE *file =
		root->is_ours || !id ? fopen(is_group ? "/etc/group" : "/etc/passwd", "re") : NULL;
	const struct passwd *user = NULL;
	const struct group *group = NULL;

	while (file && (is_group ? (group = fgetgrent(file)) && group->gr_gid != id :
				   (user = fgetpwent(file)) && user->pw_uid != id))
		;
	if (user || group)
		snprintf(text, OWNER_NAME_SIZE, "%s", user ? user->pw_name : group->gr_name);
	else
		snprintf(text, OWNER_NAME_SIZE, "%u", id);
	if (file)
		fclose(file);
	return text;
}

bool blame_permission(struct failure *failure, struct file_root *root, const char *path,
		      unsigned int wanted, const char *deed)
{
	const struct node *node = root_look(root, path);
	enum permission permission = permission_of(failure, root, path, node, wanted);
	char mode[sizeof("drwxrwxrwx")], owner[OWNER_NAME_SIZE], group[OWNER_NAME_SIZE];
	bool is_acl = permission == DENIED_BY_ACL;

	if (permission != DENIED_BY_MODE && !is_acl)
		return false;
	blame(failure, FROM_A_LATER_LOOK, is_acl ? "acl" : "permission",
	      "%s is %s%s %s:%s, and %suid %u %s%s", path, spell_mode(mode, node->mode),
	      is_acl ? "+" : "", spell_owner(owner, root, node->uid, false),
	      spell_owner(group, root, node->gid, true), is_acl ? "its ACL does not let " : "",
	      failure->caller.uid, is_acl ? "" : "may not ", deed);
	blame_text(failure, CAUSE_PATH, path);
	blame_number(failure, CAUSE_MODE, node->mode & ALLPERMS);
	blame_number(failure, CAUSE_OWNER, node->uid);
	blame_number(failure, CAUSE_GROUP, node->gid);
	blame_number(failure, CAUSE_UID, failure->caller.uid);
	return blame_number(failure, CAUSE_GID, failure->caller.gid);
}
