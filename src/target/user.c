#include "target/user.h"

#include <ctype.h>
#include <grp.h>
#include <nss.h>
#include <pwd.h>
#include <stdlib.h>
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

int user_become(const char *user)
{
	const struct passwd *entry = user ? find_user(user) : NULL;

	if (user && !entry)
		return fail("--run-as knows no user '%s'; give a name or a number from /etc/passwd",
			    user);
	if (entry && take_ids(entry))
		return fail("cannot run the command as '%s': %m; --run-as takes root, as with sudo",
			    user);
	privileges_renounce();
	if (entry && setenv("HOME", entry->pw_dir, 1))
		return fail("cannot set HOME: %m; free some memory");
	return 0;
}
