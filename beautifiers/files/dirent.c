/* Reading directories. */
#include "decoder.h"
#include "row.h"

/* Constants from: libc:dirent.h */
#include "constants/dirent.h"

/* Of the entries that one call returns, the first ARRAY_MAX within this many bytes are shown. */
#define ENTRIES_SIZE_MAX 8192
/* For strace's text they are counted, and all of them up to here are shown. */
#define COUNTED_SIZE_MAX (1024 * 1024)

static const struct names entry_types =
	NAMES(NAME(DT_, REG), NAME(DT_, DIR), NAME(DT_, LNK), NAME(DT_, UNKNOWN), NAME(DT_, FIFO),
	      NAME(DT_, CHR), NAME(DT_, BLK), NAME(DT_, SOCK), NAME(DT_, WHT));

/* What comes before the name. Both begin with two numbers of one width, and then the length. */
static const struct type head =
	PACKED_STRUCT_OF({ "d_ino", ULONG }, { "d_off", LONG }, { "d_reclen", UNSIGNED(2) });
static const struct type head64 =
	PACKED_STRUCT_OF({ "d_ino", U64 }, { "d_off", S64 }, { "d_reclen", UNSIGNED(2) },
			 { "d_type", ENUM_OF_WIDTH(1, entry_types) });

static const struct idiom whole = { .text = "$:w" };

static void decode_entry(struct decoder *decoder, const struct type *head_type, u32 head_size,
			 const struct place *entry)
{
	static const struct type name_type = { .kind = TYPE_STRING, .idiom = &whole };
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
	for (int count = 0; count < ARRAY_MAX || type->length.max == COUNTED_SIZE_MAX; count++) {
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

/* Unless it is asked for more, strace only counts them. */
static void write_entries(struct strace_writer *writer, const struct value *entries)
{
	size_t count = 0;

	if (!strace_abbreviates(writer) || entries->kind != VALUE_ARRAY) {
		strace_plain(writer, entries);
		return;
	}
	for (const struct value *entry = value_first(entries); entry; entry = value_next(entry))
		count++;
	strace_template(writer, entries, "$:p");
	strace_printf(writer, " /* %zu%s entries */", count, entries->marks & MARK_CUT ? "+" : "");
}

#define ENTRIES_WITHIN(size, head_type) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_entries, .target = head_type, \
	     .noun = "entries", .idiom = IDIOM(.write = write_entries), \
	     .length = { .of = "ret", .max = (size) })
#define ENTRIES(head_type) \
	IN_STRACE(OUT(ENTRIES_WITHIN(ENTRIES_SIZE_MAX, head_type)), \
		  OUT(ENTRIES_WITHIN(COUNTED_SIZE_MAX, head_type)))

SYSCALL(getdents, INT, 0, { "fd", FD }, { "dirent", ENTRIES(&head) }, { "count", UINT });
SYSCALL(getdents64, INT, 0, { "fd", FD }, { "dirent", ENTRIES(&head64) }, { "count", UINT });

static const struct type old_entry = KERNEL_STRUCT_AS(
	"compat_old_linux_dirent", "d_ino, d_off=$d_offset:u, d_reclen=$d_namlen, d_name:w",
	{ "d_ino", ULONG }, { "d_offset", LONG }, { "d_namlen", UNSIGNED(2) },
	{ "d_name", TRAILING(CHARS(.of = "d_namlen", .max = PATH_SIZE_MAX)) });

SYSCALL(readdir, INT, 0, { "fd", FD }, { "dirent", IF_EQUAL("ret", 0, ADDRESS, OUT(&old_entry)) },
	{ "count", IN_STRACE(IGNORED, IF_EQUAL("count", 1, IGNORED, UINT)) });
