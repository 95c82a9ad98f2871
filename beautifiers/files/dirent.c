/* Reading directories. */
#include "decoder.h"
#include "row.h"

/* Constants from: libc:dirent.h */
#include "constants/dirent.h"

/* Of the entries that one call returns, the first ARRAY_MAX within this many bytes are shown. */
#define ENTRIES_SIZE_MAX 8192

static const struct names entry_types =
	NAMES(NAME(DT_, REG), NAME(DT_, DIR), NAME(DT_, LNK), NAME(DT_, UNKNOWN), NAME(DT_, FIFO),
	      NAME(DT_, CHR), NAME(DT_, BLK), NAME(DT_, SOCK), NAME(DT_, WHT));

/* What comes before the name. Both begin with two numbers of one width, and then the length. */
static const struct type head =
	PACKED_STRUCT_OF({ "d_ino", ULONG }, { "d_off", LONG }, { "d_reclen", UNSIGNED(2) });
static const struct type head64 =
	PACKED_STRUCT_OF({ "d_ino", U64 }, { "d_off", S64 }, { "d_reclen", UNSIGNED(2) },
			 { "d_type", ENUM_OF_WIDTH(1, entry_types) });

static void decode_entry(struct decoder *decoder, const struct type *head_type, u32 head_size,
			 const struct place *entry)
{
	static const struct type name_type = { .kind = TYPE_STRING };
	struct place name = place_slice(entry, head_size, SIZE_MAX);

	emit_open(decoder, VALUE_STRUCT);
	decode_members(decoder, head_type, entry);
	emit_label(decoder, "d_name");
	decode_type(decoder, &name_type, &name);
	/* The older layout gained its type later, in the last byte. */
	if (head_type == &head) {
		emit_label(decoder, "d_type");
		emit_enum(decoder, &entry_types,
			  view_number(entry->bytes, entry->bytes.size - 1, 1));
	}
	emit_close(decoder);
}

static void decode_entries(struct decoder *decoder, const struct type *type,
			   const struct place *place)
{
	enum abi abi = decoder_abi(decoder);
	u32 length_offset = 2 * type_width(type->target->fields[0].type, abi);
	u32 head_size = type_layout(type->target, abi).size;
	size_t offset = 0;

	emit_open(decoder, VALUE_ARRAY);
	for (int count = 0; count < ARRAY_MAX; count++) {
		size_t length = view_number(place->bytes, offset + length_offset, 2);
		struct place entry = place_slice(place, offset, length);

		if (length <= head_size || entry.bytes.size < length)
			break;
		decode_entry(decoder, type->target, head_size, &entry);
		offset += length;
	}
	if (place->cut || offset < place->bytes.size)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

#define ENTRIES(head_type) \
	OUT(TYPE(.kind = TYPE_CUSTOM, .decode = decode_entries, .target = head_type, \
		 .noun = "entries", .length = { .of = "ret", .max = ENTRIES_SIZE_MAX }))

SYSCALL(getdents, INT, 0, { "fd", FD }, { "dirent", ENTRIES(&head) }, { "count", UINT });
SYSCALL(getdents64, INT, 0, { "fd", FD }, { "dirent", ENTRIES(&head64) }, { "count", UINT });

static const struct type old_entry =
	KERNEL_STRUCT("compat_old_linux_dirent", { "d_ino", ULONG }, { "d_offset", LONG },
		      { "d_namlen", UNSIGNED(2) },
		      { "d_name", TRAILING(CHARS(.of = "d_namlen", .max = PATH_SIZE_MAX)) });

SYSCALL(readdir, INT, 0, { "fd", FD }, { "dirent", IF_EQUAL("ret", 0, ADDRESS, OUT(&old_entry)) },
	{ "count", IGNORED });
