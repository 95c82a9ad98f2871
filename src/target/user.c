#include "target/user.h"

#include <ctype.h>
#include <grp.h>
#include <nss.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "base/message.h"
#include "target/privileges.h"

/*
 * A static program has no loader, and would crash on the NSS modules of another machine's C
 * library. The module for /etc/passwd and /etc/group is built in.
 */
__attribute__((constructor)) static void keep_static_lookups_to_files(void)
{
	if (getauxval(AT_BASE))
		return;
	__nss_configure_lookup("passwd", "files");
	__nss_configure_lookup("group", "files");
	__nss_configure_lookup("initgroups", "files");
}

/* A name comes first, as with chown. */
static const struct passwd *find_user(const char *user)
{
	const struct passwd *entry = getpwnam(user);
	unsigned long long number;
	char *end;

	if (entry || !isdigit((unsigned char)*user))
		return entry;
	number = strtoull(user, &end, 10);
	return *end || number != (uid_t)number ? NULL : getpwuid((uid_t)number);
}

static int take_ids(const struct passwd *entry)
{
	/* Anyone may ask to be who they are, and keeps the groups that they could not set. */
	if (entry->pw_uid == getuid() && !(privileges_held() & CAPABILITY(CAP_SETGID)))
		return 0;
	return initgroups(entry->pw_name, entry->pw_gid) ||
	       setresgid(entry->pw_gid, entry->pw_gid, entry->pw_gid) ||
	       setresuid(entry->pw_uid, entry->pw_uid, entry->pw_uid);
}

/* strace's UID:GID. */
static int take_numbered_ids(const char *pair)
{
	char *colon, *end;
	unsigned long long uid = strtoull(pair, &colon, 10), gid = strtoull(colon + 1, &end, 10);

	/* The highest number would leave the id as it is. */
	if (!isdigit((unsigned char)*pair) || *colon != ':' || !isdigit((unsigned char)colon[1]) ||
	    *end || uid >= (uid_t)-1 || gid >= (gid_t)-1)
		return fail("-u cannot be '%s'; give a user's name, or two numbers as UID:GID",
			    pair);
	if (setgroups(0, NULL) || setresgid(gid, gid, gid) || setresuid(uid, uid, uid))
		return fail("cannot run the command as '%s': %m; -u takes root, as with sudo",
			    pair);
	return 0;
}

static int take_user(const char *user, bool like_strace)
{
	const char *option = like_strace ? "-u" : "--run-as";
	const struct passwd *entry;

	if (like_strace && strchr(user, ':'))
		return take_numbered_ids(user);
	entry = find_user(user);
	if (!entry)
		return fail("%s knows no user '%s'; give a name or a number from /etc/passwd",
			    option, user);
	if (take_ids(entry))
		return fail("cannot run the command as '%s': %m; %s takes root, as with sudo", user,
			    option);
	if (!like_strace && setenv("HOME", entry->pw_dir, 1))
		return fail("cannot set HOME: %m; free some memory");
	return 0;
}

int user_become(const struct target_options *options)
{
	if (options->run_as && take_user(options->run_as, options->like_strace))
		return -1;
	privileges_renounce();
	return 0;
}
