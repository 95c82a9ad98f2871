/* Causes that lie at the other end of a socket or a pipe, or with whoever has its address. */
#include <errno.h>
#include <netinet/tcp.h>

#include "causes/failure.h"
#include "causes/socket_list.h"
#include "decode/endpoints.h"
#include "value_list.h"

struct attempt {
	enum socket_protocol protocol;
	char address[ENDPOINT_MAX + 1];
	struct host_and_port end;
};

static bool describe_attempt(const struct event *event, struct attempt *attempt)
{
	struct effect effect = effect_find(event, EFFECT_BINDS | EFFECT_CONNECTS | EFFECT_WRITES);
	const struct open_file *file = value_file(value_first(event->values));
	struct endpoint endpoint = endpoint_at(event, effect.address);
	const char *protocol = file ? (const char *)file->protocol.data : NULL;

	if (!protocol || file->protocol.size < strlen("TCP"))
		return false;
	if (!endpoint.size)
		endpoint = endpoint_named(error_of(event) == EADDRINUSE ? file->local : file->peer);
	*(char *)mempcpy(attempt->address, endpoint.text, endpoint.size) = '\0';
	attempt->protocol = !memcmp(protocol, "TCP", 3) ? SOCKETS_TCP :
			    !memcmp(protocol, "UDP", 3) ? SOCKETS_UDP :
							  SOCKETS_UNIX;
	return attempt->protocol == SOCKETS_UNIX ?
		       !memcmp(protocol, "UNI", 3) :
		       host_and_port_parse(endpoint_text(&endpoint), &attempt->end);
}

/* The caller may be gone, and then another process of its namespace will do. */
static const struct socket_list *sockets_of_caller(const struct failure *failure,
						   enum socket_protocol protocol)
{
	const struct caller *caller = &failure->caller;
	const u32 ids[] = { 0, failure->event->task->tid, caller->witnesses[0],
			    caller->witnesses[1] };

	for (size_t i = 0; i < sizeof(ids) / sizeof(*ids); i++)
		if (network_of(failure->census, (pid_t)ids[i]) == caller->network)
			return socket_list_of(failure->census, (pid_t)ids[i], protocol);
	return NULL;
}

static bool shares_address(const struct listed_socket *socket, const struct attempt *attempt)
{
	const struct in6_addr *theirs = &socket->local.host, *ours = &attempt->end.host;

	if (attempt->protocol == SOCKETS_UNIX)
		return !strcmp(socket->name, attempt->address);
	if (socket->local.port != attempt->end.port)
		return false;
	if (IN6_IS_ADDR_V4MAPPED(theirs) != IN6_IS_ADDR_V4MAPPED(ours))
		return IN6_IS_ADDR_UNSPECIFIED(theirs) || IN6_IS_ADDR_UNSPECIFIED(ours);
	return host_is_any(theirs) || host_is_any(ours) || IN6_ARE_ADDR_EQUAL(theirs, ours);
}

static bool is_listening(const struct listed_socket *socket, const struct attempt *attempt)
{
	return socket->state == TCP_LISTEN || attempt->protocol == SOCKETS_UDP;
}

/* One that listens comes before one that a process has, and that before a closed connection. */
static const struct listed_socket *find_occupant(const struct failure *failure,
						 const struct socket_list *list,
						 const struct attempt *attempt)
{
	const struct listed_socket *best = NULL;

	for (size_t i = 0; list && i < list->count; i++) {
		const struct listed_socket *socket = &list->sockets[i];

		if (!shares_address(socket, attempt) || socket->inode == failure->caller.inode)
			continue;
		if (is_listening(socket, attempt))
			return socket;
		if (!best || socket->inode)
			best = socket;
	}
	return best;
}

/* A server's workers share its socket, and were started after it. */
static const struct counted_process *first_holder(struct census *census, u64 inode)
{
	const struct held_file *held = census_holders_of_socket(census, inode);

	while (held && held->next)
		held = held->next;
	return held ? census_process(census, held->pid) : NULL;
}

static bool blame_occupant(struct failure *failure, const struct attempt *attempt)
{
	const struct listed_socket *socket =
		find_occupant(failure, sockets_of_caller(failure, attempt->protocol), attempt);
	const struct counted_process *owner =
		socket ? first_holder(failure->census, socket->inode) : NULL;

	if (owner) {
		blame(failure, FROM_A_LATER_LOOK, "address_in_use", "%.*s/%u %s %s", COMM_SIZE,
		      owner->task.comm, owner->task.pid,
		      socket->state == TCP_LISTEN ? "listens on" : "has a socket on",
		      attempt->address);
		return blame_number(failure, CAUSE_PID, owner->task.pid);
	}
	if (socket && socket->state == TCP_TIME_WAIT)
		return blame(failure, FROM_A_LATER_LOOK, "time_wait",
			     "a closed connection on %s is still in TIME_WAIT", attempt->address);
	return attempt->protocol == SOCKETS_UNIX && *attempt->address == '/' &&
	       blame(failure, FROM_THE_CALL, "address_in_use", "the file %s already exists",
		     attempt->address);
}

static bool blame_refusal(struct failure *failure, const struct attempt *attempt)
{
	const struct listed_socket *socket;
	const struct socket_list *list;

	if (attempt->protocol == SOCKETS_UNIX)
		return *attempt->address && blame(failure, FROM_THE_CALL, "no_listener",
						  "nothing listens on %s", attempt->address);
	if (!host_is_loopback(&attempt->end.host))
		return blame(failure, FROM_THE_CALL, "no_listener",
			     "nothing listens on %s, or a firewall rejects it", attempt->address);
	list = sockets_of_caller(failure, attempt->protocol);
	socket = find_occupant(failure, list, attempt);
	return list && !(socket && is_listening(socket, attempt)) &&
	       blame(failure, FROM_A_LATER_LOOK, "no_listener", "nothing listens on %s",
		     attempt->address);
}

static bool blame_reset(struct failure *failure, const struct attempt *attempt)
{
	if (attempt->protocol == SOCKETS_UNIX)
		return blame(failure, FROM_THE_CALL, "reset",
			     "the peer closed its end before it had read everything");
	return blame(failure, FROM_THE_CALL, "reset", "the peer %s reset the connection",
		     attempt->address);
}

bool explain_socket(struct failure *failure)
{
	const struct open_file *written;
	struct attempt attempt;
	int error = failure->error;

	if (error == EPIPE)
		return (written = value_file(effect_find(failure->event, EFFECT_WRITES).fd)) &&
		       written->kind == FILE_PIPE &&
		       blame(failure, FROM_THE_CALL, "no_reader",
			     "no process has the pipe open for reading");
	if ((error != EADDRINUSE && error != ECONNREFUSED && error != ECONNRESET) ||
	    !describe_attempt(failure->event, &attempt))
		return false;
	return (error == EADDRINUSE   ? blame_occupant(failure, &attempt) :
		error == ECONNREFUSED ? blame_refusal(failure, &attempt) :
					blame_reset(failure, &attempt)) &&
	       (!*attempt.address || blame_text(failure, CAUSE_ADDRESS, attempt.address));
}
