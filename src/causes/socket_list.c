#include "causes/socket_list.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/kernel_files.h"
#include "base/memory.h"

#define FIELDS_MAX 10
#define WORD_DIGITS 8
#define UNIX_LISTENS 0x10000

static void release_list(void *value)
{
	struct socket_list *list = value;

	free(list->sockets);
	free(list->text);
}

struct table socket_lists_new(void)
{
	return (struct table){ sizeof(struct socket_list), .release = release_list };
}

u32 network_of(const struct census *census, pid_t tid)
{
	char link[sizeof("4294967295/ns/net")] = "self/ns/net";
	struct stat status;

	if (tid)
		snprintf(link, sizeof(link), "%u/ns/net", tid);
	return fstatat(census->proc, link, &status, 0) ? 0 : status.st_ino;
}

bool host_and_port_parse(struct view text, struct host_and_port *parsed)
{
	char copy[INET6_ADDRSTRLEN + sizeof("[]:65535")], *colon;

	snprintf(copy, sizeof(copy), "%.*s", (int)text.size,
		 text.size ? (const char *)text.data : "");
	if (!(colon = strrchr(copy, ':')) || colon == copy)
		return false;
	*parsed = (struct host_and_port){ .host.s6_addr16[5] = 0xffff,
					  .port = strtoul(colon + 1, NULL, 10) };
	colon[*copy == '[' ? -1 : 0] = '\0';
	return *copy == '[' ? inet_pton(AF_INET6, copy + 1, &parsed->host) :
			      inet_pton(AF_INET, copy, &parsed->host.s6_addr32[3]);
}

/* The address is written as one or four words of the machine's own byte order. */
static struct host_and_port parse_end(const char *text)
{
	struct host_and_port end = { .host.s6_addr16[5] = 0xffff };
	size_t digits = strcspn(text, ":"), words = AT_MOST(digits / WORD_DIGITS, 4);

	for (size_t i = 0; i < words; i++) {
		char word[WORD_DIGITS + 1] = "";

		memcpy(word, text + i * WORD_DIGITS, WORD_DIGITS);
		end.host.s6_addr32[4 - words + i] = strtoul(word, NULL, 16);
	}
	end.port = text[digits] ? strtoul(text + digits + 1, NULL, 16) : 0;
	return end;
}

static void add_line(struct socket_list *list, char *line, bool is_unix)
{
	struct listed_socket socket = { .name = "" };
	const char *fields[FIELDS_MAX];

	for (int i = 0; i < (is_unix ? 7 : FIELDS_MAX); i++) {
		if (!line)
			return;
		line += strspn(line, " ");
		fields[i] = strsep(&line, " ");
	}
	if (!strchr(fields[0], ':'))
		return;
	if (is_unix) {
		socket.state = strtoul(fields[3], NULL, 16) & UNIX_LISTENS ? TCP_LISTEN : TCP_CLOSE;
		socket.inode = strtoull(fields[6], NULL, 10);
		socket.name = line ?: "";
	} else {
		socket.local = parse_end(fields[1]);
		socket.peer = parse_end(fields[2]);
		socket.state = strtoul(fields[3], NULL, 16);
		socket.inode = strtoull(fields[9], NULL, 10);
	}
	list->sockets = must_grow(list->sockets, list->count, &list->capacity, sizeof(socket));
	list->sockets[list->count++] = socket;
}

static char *read_both_families(int proc, pid_t tid, enum socket_protocol protocol)
{
	static const char *const files[] = { "tcp", "udp", "unix" };
	char *folder = tid ? must_format("%u", tid) : must_strdup("self");
	char *first = read_text_at(proc, "%s/net/%s", folder, files[protocol]);
	char *second = read_text_at(proc, "%s/net/%s6", folder, files[protocol]);
	char *both = first ? must_format("%s%s", first, second ?: "") : NULL;

	free(folder);
	free(first);
	free(second);
	return both;
}

const struct socket_list *socket_list_of(struct census *census, pid_t tid,
					 enum socket_protocol protocol)
{
	const u32 key[] = { network_of(census, tid), protocol };
	struct socket_list *list = table_get(&census->sockets, KEY_OF(key));
	u64 since = 0;

	if (!list->text && *key && allowance_spend(&census->allowance, &since)) {
		char *rest = list->text = read_both_families(census->proc, tid, protocol);

		for (char *line; (line = strsep(&rest, "\n"));)
			add_line(list, line, protocol == SOCKETS_UNIX);
		allowance_spend(&census->allowance, &since);
	}
	return list->text ? list : NULL;
}
