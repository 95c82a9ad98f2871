#include "io/records.h"

#include "common/ids.h"
#include "files/notify.h"
#include "io/payload.h"
#include "net/socket.h"
#include "netlink/netlink.h"
#include "signals/signals.h"

/* Constants from: linux/fanotify.h linux/userfaultfd.h */
#include "constants/records.h"

/* The records' own fds are plain numbers, as the hooks do not look them up. */
#define UNNAMED_FD INT

/* Records that lie end to end. */
struct record_list {
	/* Where the header has a length, if it does; and whether that leaves the header out. */
	u8 length_offset, length_width;
	bool length_is_of_rest;
	/* Emits the members that follow the header. */
	void (*emit_rest)(struct decoder *decoder, const struct place *record, size_t header_size);
};

static void emit_bytes(struct decoder *decoder, struct view bytes)
{
	emit_buffer(decoder, bytes, bytes.size);
}

static void decode_list(struct decoder *decoder, const struct type *type, const struct place *place)
{
	const struct record_list *list = type->context;
	size_t header_size = type_layout(type->target, decoder_abi(decoder)).size;
	struct place rest = place_slice(place, 0, SIZE_MAX);

	emit_open(decoder, VALUE_ARRAY);
	while (rest.bytes.size >= header_size) {
		u64 size = view_number(rest.bytes, list->length_offset, list->length_width);
		struct place record;

		size += list->length_is_of_rest || !list->length_width ? header_size : 0;
		if (size < header_size || size > rest.bytes.size)
			break;
		record = place_slice(&rest, 0, size);
		emit_open(decoder, VALUE_STRUCT);
		decode_members(decoder, type->target, &record);
		if (size > header_size)
			list->emit_rest(decoder, &record, header_size);
		emit_close(decoder);
		rest = place_slice(&rest, size, SIZE_MAX);
	}
	if (place->cut)
		emit_mark(decoder, MARK_CUT);
	else if (rest.bytes.size)
		emit_bytes(decoder, rest.bytes);
	emit_close(decoder);
}

#define RECORDS(header, ...) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_list, .target = header, \
	     .context = &(const struct record_list){ __VA_ARGS__ })

static void emit_name(struct decoder *decoder, const struct place *record, size_t offset)
{
	struct place name = place_slice(record, offset, SIZE_MAX);

	emit_label(decoder, "name");
	decode_type(decoder, CHARS(.max = 0), &name);
}

static const struct type inotify_event =
	KERNEL_STRUCT("inotify_event", { "wd", INT }, { "mask", FLAGS(inotify_events) },
		      { "cookie", UINT }, { "len", UINT });

static const struct type file_id = STRUCT_OF({ "fsid", ARRAY(HEX(4), .max = 2) },
					     { "handle_bytes", UINT }, { "handle_type", INT });
static const struct type pidfd_info = STRUCT_OF({ "pidfd", UNNAMED_FD });
static const struct type error_info = STRUCT_OF({ "error", SOCKET_ERROR }, { "error_count", UINT });
/* These two are packed, since their offsets count from the end of a header of four bytes. */
static const struct type range_info =
	PACKED_STRUCT_OF(PADDING(4), { "offset", U64 }, { "count", U64 });
static const struct type mount_info = PACKED_STRUCT_OF(PADDING(4), { "mnt_id", U64 });

#define INFO(name, type) NAME_WITH(FAN_EVENT_INFO_TYPE_, name, type)

static const struct names info_types =
	NAMES(INFO(FID, &file_id), INFO(DFID_NAME, &file_id), INFO(DFID, &file_id),
	      INFO(PIDFD, &pidfd_info), INFO(ERROR, &error_info), INFO(RANGE, &range_info),
	      INFO(MNT, &mount_info), INFO(OLD_DFID_NAME, &file_id), INFO(NEW_DFID_NAME, &file_id));
static const struct type info_header =
	KERNEL_STRUCT("fanotify_event_info_header", { "info_type", ENUM_OF_WIDTH(1, info_types) },
		      PADDING(1), { "len", UNSIGNED(2) });

static void emit_info(struct decoder *decoder, const struct place *info, size_t header_size)
{
	const size_t handle_size_offset = 8, handle_offset = 16;
	const struct name *kind =
		decoder_find_name(decoder, &info_types, info->bytes.data[0], UINT8_MAX);
	struct place body = place_slice(info, header_size, SIZE_MAX);
	struct view handle;

	if (!kind) {
		emit_label(decoder, "data");
		emit_bytes(decoder, body.bytes);
		return;
	}
	decode_members(decoder, kind->type, &body);
	if (kind->type != &file_id)
		return;
	handle = view_slice(body.bytes, handle_offset,
			    view_number(body.bytes, handle_size_offset, sizeof(u32)));
	emit_label(decoder, "f_handle");
	emit_bytes(decoder, handle);
	if (strstr(kind->text, "NAME"))
		emit_name(decoder, &body, handle_offset + handle.size);
}

static void emit_infos(struct decoder *decoder, const struct place *event, size_t header_size)
{
	struct place infos = place_slice(event, header_size, SIZE_MAX);

	emit_label(decoder, "info");
	decode_type(decoder, RECORDS(&info_header, 2, 2, false, emit_info), &infos);
}

static const struct names missing_fds = NAMES(NAME(FAN_, NOFD));
static const struct type fanotify_event = KERNEL_STRUCT(
	"fanotify_event_metadata", { "event_len", UINT }, { "vers", UNSIGNED(1) }, PADDING(1),
	{ "metadata_len", UNSIGNED(2) }, { "mask", FLAGS_OF_WIDTH(8, fanotify_events) },
	{ "fd", NUMBER_OR(4, missing_fds) }, { "pid", PID_ELSEWHERE });
static const struct names responses =
	NAMES(NAME(FAN_, ALLOW), NAME(FAN_, DENY), NAME(FAN_, AUDIT), NAME(FAN_, INFO));
static const struct type fanotify_response =
	KERNEL_STRUCT("fanotify_response", { "fd", UNNAMED_FD }, { "response", FLAGS(responses) });

static const struct names fault_flags =
	NAMES(NAME(UFFD_PAGEFAULT_FLAG_, WRITE), NAME(UFFD_PAGEFAULT_FLAG_, WP),
	      NAME(UFFD_PAGEFAULT_FLAG_, MINOR), NAME(UFFD_PAGEFAULT_FLAG_, RWP));
static const struct type page_fault = STRUCT_OF({ "flags", FLAGS_OF_WIDTH(8, fault_flags) },
						{ "address", HEX(8) }, { "ptid", PID_ELSEWHERE });
static const struct type address_range = STRUCT_OF({ "start", HEX(8) }, { "end", HEX(8) });
static const struct names fault_events = NAMES(
	NAME_WITH(UFFD_EVENT_, PAGEFAULT, &page_fault),
	NAME_WITH(UFFD_EVENT_, FORK, STRUCT({ "ufd", UNNAMED_FD })),
	NAME_WITH(UFFD_EVENT_, REMAP, STRUCT({ "from", HEX(8) }, { "to", HEX(8) }, { "len", U64 })),
	NAME_WITH(UFFD_EVENT_, REMOVE, &address_range),
	NAME_WITH(UFFD_EVENT_, UNMAP, &address_range));
static const struct type fault_message =
	KERNEL_STRUCT("uffd_msg", { "event", ENUM_OF_WIDTH(1, fault_events) }, PADDING(7),
		      { "arg", SWITCH("event", fault_events, BYTES(.max = 24)) });

static const struct type counter = STRUCT_OF({ "value", U64 });
static const struct type expirations = STRUCT_OF({ "expirations", U64 });

#define FILE_OF(name, read, written) \
	NAME_AS_WITH("anon_inode:" name, 0, \
		     TYPE(.kind = TYPE_CUSTOM, .target = read, .other = written))

/* The hooks know these names too. A struct is the one record that a call moves. */
const struct names files_of_records =
	NAMES(FILE_OF("[eventfd]", &counter, &counter), FILE_OF("[timerfd]", &expirations, NULL),
	      FILE_OF("[signalfd]", RECORDS(&signalfd_record, 0), NULL),
	      FILE_OF("inotify", RECORDS(&inotify_event, 12, 4, true, emit_name), NULL),
	      FILE_OF("[fanotify]", RECORDS(&fanotify_event, 0, 4, false, emit_infos),
		      &fanotify_response),
	      FILE_OF("[userfaultfd]", RECORDS(&fault_message, 0), NULL));

static const struct type *type_of_file(const struct open_file *file, bool is_read)
{
	for (size_t i = 0; file && file->kind == FILE_ANONYMOUS && i < files_of_records.count;
	     i++) {
		const struct name *name = &files_of_records.list[i];

		if (file->name.size == strlen(name->text) &&
		    !memcmp(file->name.data, name->text, file->name.size))
			return is_read ? name->type->target : name->type->other;
	}
	return NULL;
}

static bool emit_records(struct decoder *decoder, const struct type *type,
			 const struct place *place, u64 length)
{
	size_t bytes = emit_position(decoder), meaning;
	u64 iovecs;

	/* One of several iovecs may start in mid-record. */
	if (!type || (decoder_lookup(decoder, "vlen", &iovecs) && iovecs > 1))
		return false;
	if (type->kind == TYPE_STRUCT &&
	    (place->cut || length != type_layout(type, decoder_abi(decoder)).size))
		return false;
	if (decoder_syntax(decoder) == SYNTAX_JSON)
		emit_buffer(decoder, place->bytes, length);
	meaning = emit_position(decoder);
	decode_type(decoder, type, place);
	emit_as_decoded_form(decoder, bytes, meaning);
	return true;
}

bool recognize_records(struct decoder *decoder, const struct place *place, u64 length)
{
	struct place whole = { .address = place->address };
	u64 fd;

	if (decoder_syntax(decoder) == SYNTAX_STRACE || !decoder_lookup(decoder, "fd", &fd) ||
	    !decoder_fetch(decoder, &whole, length < RECORDS_SIZE_MAX ? length : RECORDS_SIZE_MAX,
			   place->is_output ? TRAIT_OUT : TRAIT_IN))
		return false;
	whole.cut = whole.bytes.size < length;
	if (carries_netlink_messages(decoder_socket(decoder, (int)fd)))
		return recognize_netlink(decoder, &whole, length);
	return emit_records(decoder, type_of_file(decoder_file(decoder, (int)fd), place->is_output),
			    &whole, length);
}
