/* --report peers: the connections with each peer, and the bytes that went each way. */
#include <errno.h>
#include <stdlib.h>

#include "value_list.h"
#include "filter/paths.h"
#include "totals/report.h"
#include "totals/sockets.h"

#define NEEDS (EFFECT_CONNECTS | EFFECT_ACCEPTS | EFFECT_CHECKS | EFFECT_READS | EFFECT_WRITES)

/* Its key is a struct route. */
struct peer {
	u64 connections, failed, sent, received;
	/* The lengths of some messages were not captured. */
	bool is_short;
};

struct peers {
	struct report report;
	struct table by_route;
	struct sockets sockets;
};

static const struct column columns[] = {
	{ "protocol", "protocol", -14, cell_bare },
	{ "direction", "way", -4, NULL },
	{ "connections", "connections", 11, NULL },
	{ "failed", "failed", 6, NULL },
	{ "sent", "sent", 12, NULL },
	{ "received", "received", 12, NULL },
	{ "peer", "peer", -21, cell_bare },
	{ "local", "local", 0, cell_bare },
	{ 0 },
};

static void open_peers(struct report *report)
{
	struct peers *peers = (struct peers *)report;

	peers->by_route = (struct table){ sizeof(struct peer), .bytes = &report->bytes };
}

static void close_peers(struct report *report)
{
	struct peers *peers = (struct peers *)report;

	table_clear(&peers->by_route);
	sockets_clear(&peers->sockets);
}

/* Whatever is left out is counted in `spare`. */
static struct peer *peer_on(struct peers *peers, const struct route *route, struct peer *spare)
{
	const struct filter_options *filter = peers->report.filter;

	if (!file_kind_passes(filter, FILE_SOCKET) ||
	    !(endpoint_passes(filter, endpoint_text(&route->peer)) ||
	      endpoint_passes(filter, endpoint_text(&route->local))))
		return spare;
	return report_get(&peers->report, &peers->by_route, KEY_OF(*route)) ?: spare;
}

#define PEER_ON(peers, route) peer_on(peers, route, &(struct peer){ 0 })

static struct socket *add_connection(struct peers *peers, u64 inode, struct route route)
{
	PEER_ON(peers, &route)->connections++;
	return sockets_remember(&peers->sockets, inode, (struct socket){ .route = route });
}

static void end_connecting(struct peers *peers, struct socket *socket, bool failed)
{
	struct peer spare = { 0 }, *peer;

	if (!socket || !socket->is_connecting)
		return;
	socket->is_connecting = false;
	if (!failed)
		return;
	peer = peer_on(peers, &socket->route, &spare);
	peer->connections -= peer->connections > 0;
	peer->failed++;
}

/* Whether the connection is made, or the kernel goes on making it. */
static bool connect_is_under_way(const struct event *event)
{
	return event->outcome != OUTCOME_FAILED || error_of(event) == EINPROGRESS ||
	       error_of(event) == EINTR;
}

static void take_connect(struct peers *peers, const struct effect *effect,
			 const struct open_file *file)
{
	struct route route =
		route_of(file, DIRECTION_OUT, endpoint_at(effect->event, effect->address));
	struct socket *socket = sockets_recall(&peers->sockets, file->inode);
	const struct event *event = effect->event;

	if (!route.peer.size || error_of(event) == EALREADY || error_of(event) == EISCONN)
		return;
	/* Some programs ask how the first connect went with a second. */
	if (socket && socket->is_connecting && !memcmp(&socket->route, &route, sizeof(route)))
		end_connecting(peers, socket, !connect_is_under_way(event));
	else if (connect_is_under_way(event))
		add_connection(peers, file->inode, route)->is_connecting = error_of(event);
	else
		PEER_ON(peers, &route)->failed++;
}

static bool has_protocol(const struct open_file *file, const char *start)
{
	return file->protocol.size >= strlen(start) &&
	       !memcmp(file->protocol.data, start, strlen(start));
}

static struct route route_of_message(struct peers *peers, const struct open_file *file,
				     const struct effect *effect)
{
	bool is_stream = has_protocol(file, "TCP") || has_protocol(file, "UNIX-S");
	struct endpoint named =
		is_stream ? (struct endpoint){ 0 } : endpoint_at(effect->event, effect->address);
	struct socket *socket = sockets_recall(&peers->sockets, file->inode);

	if (!socket && (is_stream || file->peer.size || file->peer_inode))
		socket = add_connection(
			peers, file->inode,
			route_of(file, DIRECTION_UNKNOWN, endpoint_named(file->peer)));
	if (!socket || (named.size && memcmp(&named, &socket->route.peer, sizeof(named)) != 0))
		return route_of(file, DIRECTION_NONE, named);
	socket->is_connecting = false;
	return socket->route;
}

static void take_transfer(struct peers *peers, const struct effect *effect,
			  const struct open_file *file)
{
	struct route route = route_of_message(peers, file, effect);
	struct peer spare = { 0 }, *peer = peer_on(peers, &route, &spare);

	if (value_is_number(effect->other))
		*(effect->kind == EFFECT_READS ? &peer->received : &peer->sent) +=
			effect->other->number;
	else
		peer->is_short = true;
}

/* The client of a UNIX socket has no host. */
static struct endpoint host_of_peer(const struct open_file *file)
{
	return has_protocol(file, "UNIX") ? (struct endpoint){ 0 } :
					    endpoint_without_port(endpoint_named(file->peer));
}

static bool tells_of_failure(const struct effect *effect)
{
	if (effect->kind == EFFECT_CHECKS && value_is_number(effect->other))
		return effect->other->number;
	return error_of(effect->event) == ECONNREFUSED || error_of(effect->event) == ETIMEDOUT;
}

static void take_effect(void *context, const struct effect *effect)
{
	const struct open_file *file = value_file(effect->fd);
	struct peers *peers = context;

	if (!file || file->kind != FILE_SOCKET)
		return;
	if (effect->kind == EFFECT_CONNECTS)
		take_connect(peers, effect, file);
	else if (effect->kind == EFFECT_ACCEPTS)
		add_connection(peers, file->inode,
			       route_of(file, DIRECTION_IN, host_of_peer(file)));
	else if (tells_of_failure(effect))
		end_connecting(peers, sockets_recall(&peers->sockets, file->inode), true);
	else if (effect->kind != EFFECT_CHECKS && !error_of(effect->event))
		take_transfer(peers, effect, file);
}

static void take(struct report *report, const struct event *event)
{
	if (event->outcome != OUTCOME_UNKNOWN)
		effects_visit(event, NEEDS, take_effect, report);
}

static int compare_peers(const void *first, const void *second)
{
	const struct peer *a = first, *b = second;

	return COMPARE(b->sent + b->received, a->sent + a->received);
}

static void write_row(struct page *page, const struct peer *peer)
{
	static const char *const directions[] = { NULL, "out", "in", "none" };
	const struct route *route = (const void *)table_key(peer).data;

	row_begin(page);
	row_string(page, "protocol",
		   text_view_within((const char *)route->protocol, sizeof(route->protocol)), 0);
	row_string(page, "peer", endpoint_text(&route->peer), 0);
	if (route->local.size)
		row_string(page, "local", endpoint_text(&route->local), 0);
	if (route->direction)
		row_word(page, "direction", directions[route->direction]);
	else
		row_add(page, "direction", VALUE_UNKNOWN);
	row_number(page, "connections", peer->connections);
	row_number(page, "failed", peer->failed);
	row_number(page, "sent", peer->sent);
	row_number(page, "received", peer->received);
	if (peer->is_short)
		row_word(page, "bound", "at_least");
	row_end(page);
	if (peer->is_short)
		page_note(page,
			  "The row above lacks the bytes of messages that were not captured.");
}

static void write_peers(struct report *report, struct page *page)
{
	struct table *table = &((struct peers *)report)->by_route;
	void **sorted = table_sorted(table, compare_peers);

	page_table(page, *sorted ? columns : NULL, "Peers: %zu", table->count);
	for (void **peer = sorted; *peer; peer++)
		write_row(page, *peer);
	free(sorted);
	table_clear(table);
}

const struct report_type peers_report = {
	.size = sizeof(struct peers),
	.needs = NEEDS,
	.open = open_peers,
	.take = take,
	.write = write_peers,
	.close = close_peers,
};
