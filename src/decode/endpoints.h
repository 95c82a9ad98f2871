/* The ends of sockets, as an fd's name shows them: 127.0.0.1:80, [::1]:53, /run/a.sock or @name. */
#ifndef AUGTRACE_DECODE_ENDPOINTS_H
#define AUGTRACE_DECODE_ENDPOINTS_H

#include "decode/event.h"

/* A socket's own name is shorter, but may be relative. */
#define ENDPOINT_MAX 255

/* The unused bytes are zero, so that it can be part of a key. It may be empty. */
struct endpoint {
	u8 size;
	u8 text[ENDPOINT_MAX];
};

/* Of a socket's `local` or `peer`. */
struct endpoint endpoint_named(struct view name);
/* Of a sockaddr among the event's values, which may be NULL. */
struct endpoint endpoint_at(const struct event *event, const struct value *address);
/* It is empty unless the endpoint has a port. */
struct endpoint endpoint_without_port(struct endpoint endpoint);

/* Its `data` is NULL if it is empty. */
static inline struct view endpoint_text(const struct endpoint *endpoint)
{
	return (struct view){ endpoint->size ? endpoint->text : NULL, endpoint->size };
}

#endif
