#include "decode/endpoints.h"

#include <inttypes.h>
#include <stdio.h>

#include "decode/directories.h"
#include "value_list.h"

struct endpoint endpoint_named(struct view name)
{
	struct endpoint endpoint = { .size = AT_MOST(name.size, ENDPOINT_MAX) };

	if (name.size) {
		memcpy(endpoint.text, name.data, endpoint.size);
		endpoint.text[0] = endpoint.text[0] ?: '@';
	}
	return endpoint;
}

struct endpoint endpoint_at(const struct event *event, const struct value *address)
{
	const struct value *path = value_member(address, "path");
	const struct value *host = value_member(address, "addr"),
			   *port = value_member(address, "port");
	char text[FULL_PATH_SIZE];

	if (value_is_looked_up(path) && path_in_full(text, event, path).size <= ENDPOINT_MAX)
		return endpoint_named(text_view(text));
	if (path && path->kind == VALUE_STRING)
		return endpoint_named(path->text);
	if (!host || !port || host->kind != VALUE_WORD)
		return (struct endpoint){ 0 };
	snprintf(text, sizeof(text),
		 memchr(host->text.data, ':', host->text.size) ? "[%.*s]:%" PRIu64 :
								 "%.*s:%" PRIu64,
		 (int)host->text.size, (const char *)host->text.data, port->number);
	return endpoint_named(text_view(text));
}

struct endpoint endpoint_without_port(struct endpoint endpoint)
{
	const u8 *colon = memrchr(endpoint.text, ':', endpoint.size);

	return endpoint_named((struct view){ endpoint.text, colon ? colon - endpoint.text : 0 });
}
