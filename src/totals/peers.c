/* --report peers: the connections with each peer, and the bytes that went each way. */
#include <errno.h>
#include <stdlib.h>

#include "decode/values.h"
#include "filter/paths.h"
#include "totals/report.h"
#include "totals/sockets.h"
#include "totals/transfers.h"

/* Its key is a struct route. */
struct peer {
	u64 connections, failed, bytes[FLOWS];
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

static bool needs(const struct syscall *syscall)
{
	return transfer_of(syscall) ||
	       IS_AMONG(syscall->name, "connect", "accept", "accept4", "getsockopt");
}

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
	    !(path_passes(filter, endpoint_text(&route->peer)) ||
	      path_passes(filter, endpoint_text(&route->local))))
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
	s64 result = ((const struct record_call *)event->record)->ret;

	return event->outcome == OUTCOME_SUCCEEDED || event->outcome == OUTCOME_RESTARTED ||
	       (event->outcome == OUTCOME_FAILED && (result == -EINPROGRESS || result == -EINTR));
}

static void take_connect(struct peers *peers, const struct event *event, s64 result,
			 const struct open_file *file)
{
	struct route route = route_of(file, DIRECTION_OUT, endpoint_at(value_at(event->values, 1)));
	struct socket *socket = sockets_recall(&peers->sockets, file->inode);

	if (!route.peer.size || result == -EALREADY || result == -EISCONN)
		return;
	/* Some programs ask how the first connect went with a second. */
	if (socket && socket->is_connecting && !memcmp(&socket->route, &route, sizeof(route)))
		end_connecting(peers, socket, !connect_is_under_way(event));
	else if (connect_is_under_way(event))
		add_connection(peers, file->inode, route)->is_connecting = result;
	else if (event->outcome == OUTCOME_FAILED)
		PEER_ON(peers, &route)->failed++;
}

static bool has_protocol(const struct open_file *file, const char *start)
{
	return file->protocol.size >= strlen(start) &&
	       !memcmp(file->protocol.data, start, strlen(start));
}

/* `address` is that of the message, or NULL. */
static struct route route_of_message(struct peers *peers, const struct open_file *file,
				     const struct value *address)
{
	bool is_stream = has_protocol(file, "TCP") || has_protocol(file, "UNIX-S");
	struct endpoint named = is_stream ? (struct endpoint){ 0 } : endpoint_at(address);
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

static void take_transfer(struct peers *peers, const struct event *event, u64 result,
			  const struct transfer *transfer, enum flow flow)
{
	const struct open_file *file = value_file(value_at(event->values, transfer->fds[flow]));
	const struct value *flags = value_member(event->values, "flags");
	const struct value *message = value_at(event->values, 1);
	struct route route;

	if (!file || file->kind != FILE_SOCKET || value_says(flags, "PEEK") ||
	    value_says(flags, "ERRQUEUE"))
		return;
	if (!transfer->is_batch) {
		route = route_of_message(peers, file,
					 value_member(event->values, "addr") ?:
						 value_member(message, "msg_name"));
		PEER_ON(peers, &route)->bytes[flow] += result;
		return;
	}
	for (message = value_first(message); result--; message = value_next(message)) {
		const struct value *length = value_member(message, "msg_len");

		route = route_of_message(
			peers, file, value_member(value_member(message, "msg_hdr"), "msg_name"));
		if (!length || length->kind != VALUE_UNSIGNED) {
			PEER_ON(peers, &route)->is_short = true;
			return;
		}
		PEER_ON(peers, &route)->bytes[flow] += length->number;
	}
}

static void take_accept(struct peers *peers, const struct open_file *file)
{
	if (file)
		add_connection(peers, file->inode,
			       route_of(file, DIRECTION_IN,
					endpoint_without_port(endpoint_named(file->peer))));
}

static void take(struct report *report, const struct event *event)
{
	const struct record_call *call = ended_call(event);
	const struct open_file *file = call ? value_file(value_first(event->values)) : NULL;
	const struct transfer *transfer = call ? transfer_of(event->syscall) : NULL;
	struct peers *peers = (struct peers *)report;

	if (file && file->kind == FILE_SOCKET && !strcmp(event->name, "connect"))
		take_connect(peers, event, call->ret, file);
	if (file && transfer && (call->ret == -ECONNREFUSED || call->ret == -ETIMEDOUT))
		end_connecting(peers, sockets_recall(&peers->sockets, file->inode), true);
	if (!call || event->outcome != OUTCOME_SUCCEEDED)
		return;
	for (int flow = 0; transfer && flow < FLOWS; flow++)
		take_transfer(peers, event, call->ret, transfer, flow);
	if (IS_AMONG(event->name, "accept", "accept4"))
		take_accept(peers, value_file(event->result));
	/* An error has a name, and none is a plain 0. */
	if (file && value_says(value_member(event->values, "optname"), "ERROR") &&
	    value_at(event->values, 3) && value_at(event->values, 3)->kind == VALUE_WORD)
		end_connecting(peers, sockets_recall(&peers->sockets, file->inode), true);
}

static int compare_peers(const void *first, const void *second)
{
	const struct peer *a = first, *b = second;

	return COMPARE(b->bytes[FLOW_IN] + b->bytes[FLOW_OUT],
		       a->bytes[FLOW_IN] + a->bytes[FLOW_OUT]);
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
	row_number(page, "sent", peer->bytes[FLOW_OUT]);
	row_number(page, "received", peer->bytes[FLOW_IN]);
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
	.needs = needs,
	.open = open_peers,
	.take = take,
	.write = write_peers,
	.close = close_peers,
};
