/*
 * What goes through a netlink socket, or is read from an fd that gives records, in all three
 * syntaxes. The input is a struct choice and then the data.
 */
#include <linux/netlink.h>
#include <sys/socket.h>

#include "catalog.h"
#include "modes.h"
#include "record_stream.h"

#define DATA_MAX 4096
#define DEPTH_MAX 40
#define DATA_ADDRESS 0x10000
#define SOCKET_FD 3

struct choice {
	/* A protocol of netlink, or from MAX_LINKS on one of `files`. */
	u8 fd_kind;
	u8 options;
};

enum option {
	/* The data is a recipe for a message whose lengths are right: see build_message(). */
	IS_RECIPE = 1 << 0,
	IS_RECEIVED = 1 << 1,
	IS_CUT = 1 << 2,
	IS_32_BIT = 1 << 3,
};

static const char *const files[] = { "inotify",	  "[fanotify]", "[signalfd]",
				     "[timerfd]", "[eventfd]",	"[userfaultfd]" };

/* A search finds few nests by itself, since each level has a length that must fit the others. */
enum { OPENS_NEST = 0xff, CLOSES_NEST = 0xfe };

static void set_length(u8 *message, size_t start, size_t end)
{
	u16 length = end - start;

	memcpy(message + start, &length, sizeof(length));
}

/*
 * The recipe has the type, the flags, the size of the body's struct in a byte, and that struct.
 * Then each attribute has a byte for its size, one for its type, and its payload.
 */
static size_t build_message(u8 message[DATA_MAX], struct view recipe)
{
	struct view part = view_slice(recipe, 5, view_number(recipe, 4, 1));
	size_t starts[DEPTH_MAX] = { 0 }, depth = 1, end = NLMSG_HDRLEN;
	u32 type_and_flags = view_number(recipe, 0, sizeof(u32));

	memcpy(message + offsetof(struct nlmsghdr, nlmsg_type), &type_and_flags, sizeof(u32));
	for (recipe = view_slice(recipe, 5, SIZE_MAX);;) {
		u8 size;

		if (part.size)
			memcpy(message + end, part.data, part.size);
		end += part.size;
		for (size_t i = 0; i < depth; i++)
			set_length(message, starts[i], end);
		recipe = view_slice(recipe, part.size, SIZE_MAX);
		if (recipe.size < 2 || end + 2 * UINT8_MAX > DATA_MAX)
			return end;
		size = recipe.data[0];
		part = view_slice(recipe, 2, size < CLOSES_NEST ? size : 0);
		if (size == CLOSES_NEST) {
			depth -= depth > 1;
		} else {
			end = NLA_ALIGN(end);
			message[end + offsetof(struct nlattr, nla_type)] = recipe.data[1];
			set_length(message, end, end + NLA_HDRLEN + part.size);
			if (size == OPENS_NEST && depth < DEPTH_MAX)
				starts[depth++] = end;
			end += NLA_HDRLEN;
		}
		recipe = view_slice(recipe, 2, SIZE_MAX);
	}
}

struct stream {
	u8 head[STREAM_HEAD_SIZE];
	struct record_start start;
	struct record_call call;
	u8 chunks[DATA_MAX + 512];
};

static void add_chunk(struct stream *stream, struct chunk head, const void *bytes)
{
	u8 *at = stream->chunks + stream->call.head.size - sizeof(stream->call);

	memcpy(mempcpy(at, &head, sizeof(head)), bytes, head.size);
	stream->call.head.size += sizeof(head) + RECORD_ALIGN(head.size);
}

static void add_socket(struct stream *stream, u16 protocol)
{
	static const struct generic_family families[] = { { 0x14, 0, "ethtool" },
							  { 0x15, 4, "ovs_vport" },
							  { 0x16, 0, "\"\033" } };
	const struct {
		struct fd_info info;
		struct fd_socket socket;
	} fd = { { .kind = FD_SOCKET },
		 { "NETLINK", AF_NETLINK, SOCK_RAW, protocol, .netlink_port = 1 } };

	add_chunk(stream, (struct chunk){ SOCKET_FD, sizeof(fd), CHUNK_FD, PHASE_ENTRY, 0 }, &fd);
	add_chunk(stream,
		  (struct chunk){ 0, sizeof(families), CHUNK_GENERIC_FAMILIES, PHASE_EXIT, 0 },
		  families);
}

static void add_file(struct stream *stream, const char *name)
{
	struct {
		struct fd_info info;
		char name[16];
	} fd = { .info.kind = FD_PSEUDO };

	memcpy(fd.name, name, strlen(name) + 1);
	add_chunk(stream,
		  (struct chunk){ SOCKET_FD, sizeof(fd.info) + strlen(name), CHUNK_FD, PHASE_ENTRY,
				  0 },
		  &fd);
}

static void build_call(struct stream *stream, struct choice choice, struct view data)
{
	static const char *const names[2][2] = { { "write", "read" }, { "sendto", "recvfrom" } };
	bool is_socket = choice.fd_kind < MAX_LINKS, is_received = choice.options & IS_RECEIVED;
	enum abi abi = choice.options & IS_32_BIT ? ABI_I386 : ABI_X86_64;
	size_t length = choice.options & IS_CUT ? RECORDS_SIZE_MAX + 1 : data.size;

	stream->start = (struct record_start){ { sizeof(stream->start), RECORD_START,
						 START_RECORDS_FAULTS, 0 },
					       .string_limit = 64,
					       .native_abi = ABI_X86_64 };
	stream->call = (struct record_call){
		{ sizeof(stream->call), RECORD_CALL, CALL_RECORDS, 2 },
		.task = { 1, 1, "fuzz" },
		.entered = 1,
		.args = { SOCKET_FD, DATA_ADDRESS, length },
		.ret = (s64)length,
		.number = syscall_number(catalog_by_name(names[is_socket][is_received]), abi),
		.abi = abi
	};
	if (is_socket)
		add_socket(stream, choice.fd_kind);
	else
		add_file(stream, files[(choice.fd_kind - MAX_LINKS) % ARRAY_SIZE(files)]);
	add_chunk(stream,
		  (struct chunk){ DATA_ADDRESS, data.size, CHUNK_MEMORY,
				  is_received ? PHASE_EXIT : PHASE_ENTRY, 0 },
		  data.data);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static const char *const syntaxes[] = { "--color never", "--json", "--format strace" };
	struct view bytes =
		view_slice((struct view){ data, size }, sizeof(struct choice), DATA_MAX);
	struct stream stream = { 0 };
	u8 message[DATA_MAX] = { 0 };
	struct choice choice;

	if (!bytes.size)
		return 0;
	memcpy(&choice, data, sizeof(choice));
	if (choice.options & IS_RECIPE)
		bytes = (struct view){ message, build_message(message, bytes) };
	build_call(&stream, choice, bytes);
	for (size_t mode = 0; mode < MODES; mode++)
		for (size_t i = 0; i < ARRAY_SIZE(syntaxes); i++)
			if (!strcmp(modes[mode], syntaxes[i]))
				present_stream(options_of_mode(mode),
					       (struct view){ stream.head,
							      offsetof(struct stream, call) +
								      stream.call.head.size });
	return 0;
}
