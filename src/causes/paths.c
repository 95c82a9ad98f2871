/* Causes that lie in the files that a call names. */
#include <errno.h>
#include <unistd.h>

#include "base/clock.h"
#include "causes/access.h"
#include "causes/route.h"
#include "decode/directories.h"
#include "target/privileges.h"
#include "value_list.h"

#define PATHS_MAX 2
/* A file's times come from a clock that lags by up to a tick. */
#define FILE_CLOCK_LAG (20 * MILLISECOND)

#define CHANGES_DIRECTORY (EFFECT_CREATES | EFFECT_REMOVES | EFFECT_RENAMES | EFFECT_BINDS)
#define CHANGES_FILE (EFFECT_OPENS_TO_WRITE | EFFECT_TRUNCATES)

struct path_use {
	const struct value *path;
	unsigned int effects;
	/* Of EFFECT_TESTS_ACCESS. */
	const struct value *mode;
};

struct path_uses {
	struct path_use list[PATHS_MAX];
	size_t count;
	unsigned int effects;
};

static void note_use(void *context, const struct effect *effect)
{
	const struct value *path = effect->path ?: value_member(effect->address, "path");
	struct path_uses *uses = context;

	if (effect->kind == EFFECT_LOOKS_UP && uses->count < PATHS_MAX)
		uses->list[uses->count++].path = path;
	for (struct path_use *use = uses->list; use < uses->list + uses->count; use++) {
		if (use->path == path) {
			use->effects |= effect->kind;
			use->mode = effect->other;
		} else if (effect->kind == EFFECT_RENAMES) {
			use->effects |= EFFECT_REMOVES;
		}
	}
	uses->effects |= effect->kind;
}

static bool makes_name(const struct path_use *use)
{
	return use->effects & CHANGES_DIRECTORY & ~EFFECT_REMOVES;
}

/* Had any other call stopped at a link, what lies beyond could not give its error. */
static bool follows_last(const struct path_uses *uses, const struct path_use *use)
{
	return use->effects & EFFECT_OPENS ? !(use->effects & EFFECT_CREATES_ANEW) :
					     !(uses->effects & CHANGES_DIRECTORY);
}

static bool changes_directory(const struct path_use *use, const struct path_route *route)
{
	return route->end == ROUTE_VACANT ? makes_name(use) :
					    use->effects & (EFFECT_REMOVES | EFFECT_RENAMES);
}

static unsigned int wanted_of_file(const struct path_use *use)
{
	if (use->effects & EFFECT_TESTS_ACCESS)
		return use->mode ? use->mode->number & (R_OK | W_OK | X_OK) : X_OK;
	return (use->effects & EFFECT_OPENS_TO_READ ? R_OK : 0) |
	       (use->effects & (CHANGES_FILE | EFFECT_CONNECTS | EFFECT_WRITES) ? W_OK : 0);
}

/* Only for the plainest case, and only if nothing on the way has changed around the call. */
static bool blame_security_module(struct failure *failure, const struct path_use *use,
				  const struct path_route *route)
{
	const struct node *node = route->node;

	return use->effects & EFFECT_OPENS && S_ISREG(node->mode) && node->born &&
	       strcmp(node->mount->type, "overlay") != 0 && !(route->parent->mode & S_ISVTX) &&
	       !*route->link && route->changed + FILE_CLOCK_LAG < failure->time &&
	       permission_of(failure, route->root, route->path, node, wanted_of_file(use)) ==
		       PERMITTED &&
	       blame(failure, FROM_A_LATER_LOOK, "security_module",
		     "a security module refused it: the modes on the way to %s allow it",
		     route->path) &&
	       blame_text(failure, CAUSE_PATH, route->path);
}

static bool explain_denial(struct failure *failure, const struct path_use *use,
			   const struct path_route *route)
{
	const struct node *node = route->node;
	unsigned int wanted = wanted_of_file(use);

	if (changes_directory(use, route))
		return blame_permission(failure, route->root, route->parent_path, W_OK,
					"write to it");
	if (route->end != ROUTE_ARRIVED)
		return false;
	if (use->effects & EFFECT_OPENS && node->mount->is_nodev &&
	    (S_ISCHR(node->mode) || S_ISBLK(node->mode)))
		return blame_mount(failure, route->path, node, "nodev", "nodev");
	if (wanted & X_OK && node->mount->is_noexec && S_ISREG(node->mode))
		return blame_mount(failure, route->path, node, "noexec", "noexec");
	return (wanted & R_OK &&
		blame_permission(failure, route->root, route->path, R_OK, "read it")) ||
	       (wanted & W_OK &&
		blame_permission(failure, route->root, route->path, W_OK, "write to it")) ||
	       (wanted & X_OK &&
		blame_permission(failure, route->root, route->path, X_OK,
				 S_ISDIR(node->mode) ? "search it" : "execute it")) ||
	       blame_security_module(failure, use, route);
}

static bool blame_attribute(struct failure *failure, const char *path, const struct node *node,
			    u64 attributes)
{
	bool is_immutable = node->attributes & STATX_ATTR_IMMUTABLE;

	return node->attributes & attributes &&
	       blame(failure, FROM_A_LATER_LOOK, is_immutable ? "immutable" : "append_only",
		     "%s is %s", path,
		     is_immutable ? "immutable (chattr +i)" : "append-only (chattr +a)") &&
	       blame_text(failure, CAUSE_PATH, path);
}

static bool blame_sticky(struct failure *failure, const struct path_route *route)
{
	const struct caller *caller = &failure->caller;

	if (!(route->parent->mode & S_ISVTX) || caller->uid == route->parent->uid ||
	    caller->uid == route->node->uid || caller_overrides(caller, CAP_FOWNER, route->node))
		return false;
	blame(failure, FROM_A_LATER_LOOK, "sticky",
	      "%s is sticky, and %s belongs to uid %u and not to uid %u", route->parent_path,
	      route->path, route->node->uid, caller->uid);
	blame_text(failure, CAUSE_PATH, route->path);
	blame_number(failure, CAUSE_OWNER, route->node->uid);
	return blame_number(failure, CAUSE_UID, caller->uid);
}

static bool explain_prohibition(struct failure *failure, const struct path_use *use,
				const struct path_route *route)
{
	const u64 either = STATX_ATTR_IMMUTABLE | STATX_ATTR_APPEND;
	bool exists = route->end == ROUTE_ARRIVED;

	if (changes_directory(use, route))
		return blame_attribute(failure, route->parent_path, route->parent,
				       exists ? either : STATX_ATTR_IMMUTABLE) ||
		       (exists && (blame_sticky(failure, route) ||
				   blame_attribute(failure, route->path, route->node, either)));
	/* Such a call may have been refused for another reason, such as a capability. */
	if (!exists || (!(wanted_of_file(use) & W_OK) &&
			(use->effects != EFFECT_LOOKS_UP || failure->checks.lacking)))
		return false;
	return blame_attribute(failure, route->path, route->node, either);
}

static bool explain_end(struct failure *failure, const struct path_uses *uses,
			const struct path_use *use, struct path_route *route)
{
	bool exists = route->end == ROUTE_ARRIVED;
	const struct node *node = exists ? route->node : route->parent;

	if (use->effects & EFFECT_RUNS && exists)
		return blame_program(failure, route);
	switch (failure->error) {
	case EACCES:
		return explain_denial(failure, use, route);
	case EPERM:
		return explain_prohibition(failure, use, route);
	case EROFS:
		return node->mount->is_read_only &&
		       (uses->count == 1 || use->effects & ~EFFECT_LOOKS_UP) &&
		       blame_mount(failure, route->path, node, "read_only", "read-only");
	case ENOTDIR:
		route->end = exists && !S_ISDIR(node->mode) ? ROUTE_NO_DIRECTORY : ROUTE_UNKNOWN;
		return uses->count == 1 && blame_route(failure, route);
	case ETXTBSY:
		return exists && blame_user_of(failure, route, USE_TO_RUN);
	default:
		return false;
	}
}

static bool explain_start(struct failure *failure, const struct value *path)
{
	const struct open_file *start = path_start(failure->event, path);
	const struct value *fd = path_directory_fd(path);
	bool is_from_cwd = !fd || fd->marks & MARK_WORKING_DIRECTORY;

	if (failure->error != ENOENT || path->marks & MARK_CUT)
		return false;
	if (!path->text.size)
		return is_from_cwd &&
		       blame(failure, FROM_THE_CALL, "empty_path", "the path is empty");
	return *path->text.data != '/' && !memmem(path->text.data, path->text.size, "..", 2) &&
	       start && start->deleted &&
	       blame(failure, FROM_THE_CALL, "deleted_directory",
		     "the %sdirectory %.*s was removed", is_from_cwd ? "working " : "",
		     (int)start->name.size, start->name.data);
}

static bool blame_last_link(struct failure *failure, const struct path_use *use,
			    struct path_route *route)
{
	return route_to(route, failure, use->path, false) == ROUTE_ARRIVED && route->node->target &&
	       blame(failure, FROM_A_LATER_LOOK, "link_not_followed",
		     "%s is a symbolic link, which the call may not follow", route->path) &&
	       blame_text(failure, CAUSE_PATH, route->path);
}

static bool explain_use(struct failure *failure, const struct path_uses *uses,
			const struct path_use *use)
{
	struct path_route route;
	enum route_end end;

	/* The source of a mount need not be a path. */
	if (uses->count > 1 && !(uses->effects & CHANGES_DIRECTORY) &&
	    view_number(use->path->text, 0, 1) != '/')
		return false;
	if (explain_start(failure, use->path))
		return true;
	end = route_to(&route, failure, use->path, follows_last(uses, use));
	if (!(end == ROUTE_VACANT && makes_name(use)) && blame_route(failure, &route))
		return true;
	if (end != ROUTE_ARRIVED && end != ROUTE_VACANT)
		return false;
	if (failure->error == ELOOP && use->effects & EFFECT_OPENS)
		return blame_last_link(failure, use, &route);
	return explain_end(failure, uses, use, &route);
}

bool explain_paths(struct failure *failure)
{
	const struct caller *caller = &failure->caller;
	struct path_uses uses = { 0 };

	switch (failure->error) {
	case ENOENT:
	case ENOTDIR:
	case ELOOP:
	case EACCES:
	case EPERM:
	case EROFS:
	case ENOEXEC:
	case ETXTBSY:
		effects_visit(failure->event, ~0U, note_use, &uses);
		break;
	default:
		return false;
	}
	/* Such a test may be for the real user, whose groups and capabilities were not noted. */
	if (uses.effects & EFFECT_TESTS_ACCESS && failure->error == EACCES &&
	    caller->uid != caller->real_uid)
		return false;
	for (size_t i = 0; i < uses.count; i++)
		if (explain_use(failure, &uses, &uses.list[i]))
			return true;
	return false;
}
