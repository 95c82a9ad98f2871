#include "decode/file_name.h"

#include <arpa/inet.h>
#include <linux/magic.h>
#include <sys/socket.h>

#include "digits.h"
#include "decoder.h"

/* Files that have a name but no directory, such as memfds, are on these. */
#define SECRETMEM_FS_MAGIC 0x5345434d
#define DMA_BUF_FS_MAGIC 0x444d4142
#define AIO_FS_MAGIC 0xa10a10a1
#define PID_FS_MAGIC_NUMBER 0x50494446

#define PSEUDO_NAME_MAX 256
#define MINOR_BITS 20

static struct view view_between(const char *start, const char *end)
{
	return (struct view){ (const u8 *)start, end - start };
}

static char *put_view(char *at, struct view view)
{
	return view.size ? mempcpy(at, view.data, view.size) : at;
}

/* The components come last one first, each followed by a NUL, so the path is just as long. */
static struct view join_path(char *text, struct view components)
{
	char *end, *start;

	components = view_slice(components, 0, FILE_NAME_MAX - 1);
	if (!components.size)
		return (struct view){ (const u8 *)"/", 1 };
	start = end = text + components.size + 1;
	while (components.size) {
		size_t length = strnlen((const char *)components.data, components.size);

		start -= length + 1;
		*start = '/';
		memcpy(start + 1, components.data, length);
		components = view_slice(components, length + 1, SIZE_MAX);
	}
	return view_between(start, end);
}

static char *put_inode(char *at, u64 inode)
{
	return PUT_LITERAL(put_unsigned(PUT_LITERAL(at, ":["), inode), "]");
}

static void name_pseudo_file(struct open_file *file, char *start, u32 magic, struct view name)
{
	char *at = start;

	name = view_slice(name, 0, PSEUDO_NAME_MAX);
	file->kind = FILE_ANONYMOUS;
	switch (magic) {
	case PIPEFS_MAGIC:
		file->kind = FILE_PIPE;
		at = put_inode(PUT_LITERAL(at, "pipe"), file->inode);
		break;
	case SOCKFS_MAGIC:
		file->kind = FILE_SOCKET;
		at = put_inode(PUT_LITERAL(at, "socket"), file->inode);
		break;
	case NSFS_MAGIC:
		file->kind = FILE_NAMESPACE;
		at = put_inode(put_view(at, name), file->inode);
		break;
	case PID_FS_MAGIC_NUMBER:
		at = PUT_LITERAL(at, "anon_inode:[pidfd]");
		break;
	case DMA_BUF_FS_MAGIC:
		at = PUT_LITERAL(at, "/dmabuf:");
		break;
	case TMPFS_MAGIC:
	case RAMFS_MAGIC:
	case HUGETLBFS_MAGIC:
	case SECRETMEM_FS_MAGIC:
	case AIO_FS_MAGIC:
		file->kind = FILE_PATH;
		file->deleted = true;
		at = put_view(PUT_LITERAL(at, "/"), name);
		break;
	default:
		at = put_view(PUT_LITERAL(at, "anon_inode:"), name);
		break;
	}
	file->name = view_between(start, at);
}

static char *put_endpoint(char *at, struct view *endpoint, int family, const u8 *address, u16 port)
{
	char *start = at;

	if (family == AF_INET) {
		for (int i = 0; i < 4; i++) {
			at = put_unsigned(at, address[i]);
			*at++ = i < 3 ? '.' : ':';
		}
	} else {
		*at++ = '[';
		at += strlen(inet_ntop(family, address, at, INET6_ADDRSTRLEN));
		at = PUT_LITERAL(at, "]:");
	}
	at = put_unsigned(at, port);
	*endpoint = view_between(start, at);
	return at;
}

static char *put_inet_ends(char *at, struct open_file *file, const struct fd_socket *socket)
{
	static const u8 unspecified[sizeof(socket->peer)];

	if (!socket->local_port)
		return put_unsigned(at, file->inode);
	at = put_endpoint(at, &file->local, socket->family, socket->local, socket->local_port);
	if (!socket->peer_port && !memcmp(socket->peer, unspecified, sizeof(unspecified)))
		return at;
	return put_endpoint(PUT_LITERAL(at, "->"), &file->peer, socket->family, socket->peer,
			    socket->peer_port);
}

/* An abstract name begins with a NUL, and a path ends with one. */
static struct view unix_name(struct view name)
{
	name = view_slice(name, 0, UNIX_NAME_MAX);
	if (name.size && name.data[0])
		name.size = strnlen((const char *)name.data, name.size);
	return name;
}

static char *put_unix_ends(char *at, struct open_file *file, const struct fd_socket *socket,
			   struct view names)
{
	at = put_unsigned(at, file->inode);
	file->peer_inode = socket->peer_inode;
	if (file->peer_inode)
		at = put_unsigned(PUT_LITERAL(at, "->"), file->peer_inode);
	file->peer = unix_name(view_slice(names, 0, socket->peer_name_size));
	file->local = unix_name(view_slice(names, socket->peer_name_size, SIZE_MAX));
	if (!file->local.size)
		return at;
	if (file->local.data[0])
		return put_view(PUT_LITERAL(at, ","), file->local);
	return put_view(PUT_LITERAL(at, ",@"), view_slice(file->local, 1, SIZE_MAX));
}

static char *put_protocol(char *at, const struct fd_socket *socket)
{
	/* Kernels differ on what they call UNIX sockets. */
	if (socket->family != AF_UNIX)
		return mempcpy(at, socket->protocol_name,
			       strnlen(socket->protocol_name, sizeof(socket->protocol_name)));
	if (socket->type == SOCK_STREAM)
		return PUT_LITERAL(at, "UNIX-STREAM");
	if (socket->type == SOCK_SEQPACKET)
		return PUT_LITERAL(at, "UNIX-SEQPACKET");
	return PUT_LITERAL(at, "UNIX-DGRAM");
}

static char *put_netlink_end(char *at, struct open_file *file, const struct fd_socket *socket,
			     enum abi abi)
{
	const struct name *name = names_find(&netlink_protocols, abi, socket->protocol, ~0ULL);
	char *start = at;

	at = name ? stpcpy(at, name->text) : put_unsigned(at, socket->protocol);
	*at++ = ':';
	at = put_unsigned(at, socket->netlink_port);
	file->local = view_between(start, at);
	return at;
}

static void name_socket(struct open_file *file, char *start, struct view bytes, enum abi abi)
{
	const struct fd_socket *socket = (const struct fd_socket *)bytes.data;
	char *at = put_protocol(start, socket);

	file->kind = FILE_SOCKET;
	file->protocol = view_between(start, at);
	at = PUT_LITERAL(at, ":[");
	if (socket->family == AF_INET || socket->family == AF_INET6)
		at = put_inet_ends(at, file, socket);
	else if (socket->family == AF_UNIX)
		at = put_unix_ends(at, file, socket, view_slice(bytes, sizeof(*socket), SIZE_MAX));
	else if (socket->family == AF_NETLINK && socket->netlink_port)
		at = put_netlink_end(at, file, socket, abi);
	else
		at = put_unsigned(at, file->inode);
	file->name = view_between(start, PUT_LITERAL(at, "]"));
}

bool file_describe(struct open_file *file, char *text, struct view bytes, enum abi abi)
{
	const struct fd_info *info = (const struct fd_info *)bytes.data;
	struct view rest = view_slice(bytes, sizeof(*info), SIZE_MAX);

	if (bytes.size < sizeof(*info))
		return false;
	*file = (struct open_file){ .kind = FILE_PATH,
				    .deleted = info->flags & FD_DELETED,
				    .cut = info->flags & FD_CUT,
				    .inode = info->inode,
				    .file_system = info->magic };
	if (info->flags & (FD_CHARACTER_DEVICE | FD_BLOCK_DEVICE)) {
		file->device = info->flags & FD_BLOCK_DEVICE ? DEVICE_BLOCK : DEVICE_CHARACTER;
		file->major = info->inode >> MINOR_BITS;
		file->minor = info->inode & ((1 << MINOR_BITS) - 1);
		file->inode = 0;
	}
	if (info->flags & FD_HAS_STATE && rest.size >= sizeof(file->state)) {
		memcpy(&file->state, rest.data, sizeof(file->state));
		rest = view_slice(rest, sizeof(file->state), SIZE_MAX);
	}
	if (info->kind == FD_PATH)
		file->name = join_path(text, rest);
	else if (info->kind == FD_PSEUDO)
		name_pseudo_file(file, text, info->magic, rest);
	else if (info->kind == FD_SOCKET && rest.size >= sizeof(struct fd_socket))
		name_socket(file, text, rest, abi);
	else
		return false;
	return true;
}
