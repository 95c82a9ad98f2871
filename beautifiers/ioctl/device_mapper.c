/* The ioctls of the device mapper. All take one header, which data of the command's own follows. */
#include "common/spellings.h"
#include "files/stat.h"
#include "ioctl/drivers.h"

/* Constants from: linux/dm-ioctl.h */
#include "constants/device_mapper.h"

/* libdevmapper's first buffer, header included. */
#define MESSAGE_MAX 16384
/* Of the header; the kernel takes one without the bytes of its last member. */
#define HEADER_SIZE 312
#define HEADER_SIZE_LEAST 305
/* Of its version and data_size. */
#define PREAMBLE_SIZE 16
#define VERSION_SIZE 12
#define EVENT_NUMBERS_SINCE 37
#define TARGET_SPEC_SIZE 40

#define FLAG(name) NAME_SPELLED("DM_" #name "_FLAG", #name, K_DM_##name##_FLAG)

static const struct names flags = {
	NAME_ENTRIES(FLAG(READONLY), FLAG(SUSPEND),
		     NAME_SPELLED("DM_EXISTS_FLAG", "EXISTS", 1 << 2), FLAG(PERSISTENT_DEV),
		     FLAG(STATUS_TABLE), FLAG(ACTIVE_PRESENT), FLAG(INACTIVE_PRESENT),
		     FLAG(BUFFER_FULL), FLAG(SKIP_BDGET), FLAG(SKIP_LOCKFS), FLAG(NOFLUSH),
		     FLAG(QUERY_INACTIVE_TABLE), FLAG(UEVENT_GENERATED), FLAG(UUID),
		     FLAG(SECURE_DATA), FLAG(DATA_OUT), NAME(DM_, DEFERRED_REMOVE),
		     FLAG(INTERNAL_SUSPEND), FLAG(IMA_MEASUREMENT)),
	.unknown = "DM_???"
};

#define VERSION ARRAY(UINT, .max = 3)

static const struct type header = KERNEL_STRUCT(
	"dm_ioctl", { "version", VERSION }, { "data_size", UINT }, { "data_start", UINT },
	{ "target_count", UINT }, { "open_count", IN_STRACE(INT, UINT) }, { "flags", FLAGS(flags) },
	{ "event_nr", UINT }, PADDING(4), { "dev", DEVICE(8) },
	{ "name", TERMINATED(K_DM_NAME_LEN) }, { "uuid", TERMINATED(K_DM_UUID_LEN) }, PADDING(7));

/* What follows a header. */
struct mapper_data {
	/* Of the data that was captured. */
	struct view bytes;
	/* How much the header says there is. */
	u64 size;
	u32 minor_version, target_count, flags;
	bool is_output;
};

typedef void mapper_decoder(struct decoder *decoder, const struct mapper_data *data);

struct mapper_command {
	mapper_decoder *input, *output;
};

static void emit_members(struct decoder *decoder, const struct type *type,
			 const struct mapper_data *data, u64 offset)
{
	decode_members(decoder, type,
		       &(struct place){ .bytes = view_slice(data->bytes, offset, SIZE_MAX) });
}

/* Returns the offset after its NUL. */
static u64 emit_text(struct decoder *decoder, const char *label, const struct mapper_data *data,
		     u64 offset)
{
	struct view text = view_slice(data->bytes, offset, SIZE_MAX);
	bool is_whole = text.data && memchr(text.data, '\0', text.size);

	if (is_whole)
		text = text_view((const char *)text.data);
	emit_label(decoder, label);
	emit_string(decoder, text, is_whole ? 0 : MARK_CUT);
	return offset + text.size + 1;
}

/* Marks the group that is open if a record of `size` bytes is not there. */
static bool has_record(struct decoder *decoder, const struct mapper_data *data, u64 offset,
		       u64 size, const char *what)
{
	if (offset + size <= data->bytes.size)
		return true;
	if (offset + size > data->size && decoder_syntax(decoder) == SYNTAX_STRACE)
		emit_formatted_word(decoder, "??? /* misplaced %s */", what);
	else
		emit_mark(decoder, MARK_CUT);
	return false;
}

/* A record that does not lie after the one before it is nowhere. */
static u64 next_offset(u64 next, u64 end_of_previous)
{
	return next >= end_of_previous ? next : UINT32_MAX;
}

static const struct type target_given =
	STRUCT_OF({ "sector_start", U64 }, { "length", U64 }, PADDING(8),
		  { "target_type", TERMINATED(K_DM_MAX_TYPE_NAME) });
static const struct type target_returned = KERNEL_STRUCT(
	"dm_target_spec", { "sector_start", U64 }, { "length", U64 }, { "status", INT }, PADDING(4),
	{ "target_type", TERMINATED(K_DM_MAX_TYPE_NAME) });

/* `next` counts from the target itself in an input, and from the first one in an output. */
static void decode_targets(struct decoder *decoder, const struct mapper_data *data)
{
	u64 offset = 0;

	if (!data->target_count)
		return;
	emit_label(decoder, "records");
	emit_open(decoder, VALUE_ARRAY);
	for (u32 i = 0;
	     i < data->target_count &&
	     has_record(decoder, data, offset, TARGET_SPEC_SIZE, "struct dm_target_spec");
	     i++) {
		u64 next = view_number(data->bytes, offset + 20, sizeof(u32));

		emit_open(decoder, VALUE_STRUCT);
		emit_members(decoder, data->is_output ? &target_returned : &target_given, data,
			     offset);
		emit_text(decoder, "string", data, offset + TARGET_SPEC_SIZE);
		emit_close(decoder);
		offset = next_offset(data->is_output ? next : offset + next,
				     offset + TARGET_SPEC_SIZE);
	}
	emit_close(decoder);
}

/* A list whose records have `size` bytes and a name, and at `link` the distance to the next. */
static void emit_chain(struct decoder *decoder, const struct mapper_data *data, u64 size, u64 link,
		       const char *what,
		       void (*emit)(struct decoder *, const struct mapper_data *, u64))
{
	emit_label(decoder, "records");
	emit_open(decoder, VALUE_ARRAY);
	for (u64 offset = 0; has_record(decoder, data, offset, size, what);) {
		u64 next = view_number(data->bytes, offset + link, sizeof(u32));

		emit_open(decoder, VALUE_STRUCT);
		emit(decoder, data, offset);
		emit_close(decoder);
		if (!next)
			break;
		offset = next_offset(offset + next, offset + size);
	}
	emit_close(decoder);
}

static void emit_device(struct decoder *decoder, const struct mapper_data *data, u64 offset)
{
	u64 extra;

	emit_members(decoder, STRUCT({ "dev", DEVICE(8) }), data, offset);
	extra = (emit_text(decoder, "name", data, offset + 12) + 7) & ~7ULL;
	if (data->minor_version < EVENT_NUMBERS_SINCE || !view_number(data->bytes, offset, 8))
		return;
	if (decoder_syntax(decoder) == SYNTAX_STRACE) {
		if (extra + sizeof(u32) <=
		    offset + view_number(data->bytes, offset + 8, sizeof(u32)))
			emit_members(decoder, STRUCT({ "event_nr", UINT }), data, extra);
		return;
	}
	emit_members(decoder, STRUCT({ "event_nr", UINT }), data, extra);
	if (data->flags & K_DM_UUID_FLAG &&
	    view_number(data->bytes, extra + 4, sizeof(u32)) & K_DM_NAME_LIST_FLAG_HAS_UUID)
		emit_text(decoder, "uuid", data, extra + 8);
}

static void decode_devices(struct decoder *decoder, const struct mapper_data *data)
{
	emit_chain(decoder, data, 12, 8, "struct dm_name_list", emit_device);
}

static void emit_version(struct decoder *decoder, const struct mapper_data *data, u64 offset)
{
	emit_text(decoder, "name", data, offset + 16);
	emit_members(decoder, STRUCT({ "version", VERSION }), data, offset + 4);
}

static void decode_versions(struct decoder *decoder, const struct mapper_data *data)
{
	emit_chain(decoder, data, 16, 0, "struct dm_target_versions", emit_version);
}

/* The data of the other commands is one record, but is a list all the same. */
static bool open_record(struct decoder *decoder, const struct mapper_data *data, u64 size,
			const char *what)
{
	emit_label(decoder, "records");
	emit_open(decoder, VALUE_ARRAY);
	if (!has_record(decoder, data, 0, size, what)) {
		emit_close(decoder);
		return false;
	}
	emit_open(decoder, VALUE_STRUCT);
	return true;
}

static void close_record(struct decoder *decoder)
{
	emit_close(decoder);
	emit_close(decoder);
}

static void decode_dependencies(struct decoder *decoder, const struct mapper_data *data)
{
	u64 count = view_number(data->bytes, 0, sizeof(u32));

	if (!open_record(decoder, data, sizeof(u64) * (count + 1), "struct dm_target_deps"))
		return;
	emit_members(decoder, STRUCT({ "count", UINT }), data, 0);
	emit_label(decoder, "deps");
	decode_type(decoder, LIST(DEVICE(8), .max = count),
		    &(struct place){ .bytes = view_slice(data->bytes, sizeof(u64), SIZE_MAX) });
	close_record(decoder);
}

static void decode_string(struct decoder *decoder, const struct mapper_data *data)
{
	if (!open_record(decoder, data, 1, "string"))
		return;
	emit_text(decoder, "string", data, 0);
	close_record(decoder);
}

static void decode_message(struct decoder *decoder, const struct mapper_data *data)
{
	if (!open_record(decoder, data, sizeof(u64), "struct dm_target_msg"))
		return;
	emit_members(decoder, STRUCT({ "sector", U64 }), data, 0);
	emit_text(decoder, "message", data, sizeof(u64));
	close_record(decoder);
}

static void decode_reply(struct decoder *decoder, const struct mapper_data *data)
{
	if (data->flags & K_DM_DATA_OUT_FLAG)
		decode_string(decoder, data);
}

static u32 header_word(struct view bytes, size_t index)
{
	return view_number(bytes, index * sizeof(u32), sizeof(u32));
}

static void emit_side(struct decoder *decoder, const struct place *place, mapper_decoder *decode)
{
	u32 end = header_word(place->bytes, 3), start = header_word(place->bytes, 4);
	struct mapper_data data = { .size = end > start ? end - start : 0,
				    .minor_version = header_word(place->bytes, 1),
				    .target_count = header_word(place->bytes, 5),
				    .flags = header_word(place->bytes, 7),
				    .is_output = place->is_output };

	emit_label(decoder, place->is_output ? "out" : "in");
	emit_open(decoder, VALUE_STRUCT);
	decode_members(decoder, &header, place);
	if (data.size)
		data.bytes =
			view_slice(decoder_memory(decoder, place->address + start,
						  AT_MOST(data.size, MESSAGE_MAX), data.is_output),
				   0, data.size);
	if (decode && header_word(place->bytes, 0) == K_DM_VERSION_MAJOR &&
	    !(data.is_output && end == start))
		decode(decoder, &data);
	emit_close(decoder);
}

static void decode_exchange(struct decoder *decoder, const struct type *type,
			    const struct place *place)
{
	const struct mapper_command *command = type->context;

	if (place->input_is_lost && !place->is_output) {
		emit_number(decoder, VALUE_UNKNOWN, 0);
		return;
	}
	emit_open(decoder, VALUE_CHANGE);
	emit_side(decoder, place, place->is_output ? command->output : command->input);
	if (place->after)
		emit_side(decoder,
			  &(struct place){ .bytes = { place->after, place->bytes.size },
					   .address = place->address,
					   .is_output = true },
			  command->output);
	emit_close(decoder);
}

static void write_data(struct strace_writer *writer, const struct value *data)
{
	bool is_cut = data->marks & MARK_CUT || strace_abbreviates(writer);

	for (const struct value *record = strace_abbreviates(writer) ? NULL : value_first(data);
	     record; record = value_next(record)) {
		strace_text(writer, ", ");
		strace_value(writer, record);
	}
	strace_text(writer, is_cut ? ", ..." : "");
}

static void write_side(struct strace_writer *writer, const struct value *side, const char *members)
{
	const struct value *major = value_first(value_member(side, "version"));
	const struct value *size = value_member(side, "data_size"),
			   *data = value_member(side, "records");

	if (!major || !size) {
		strace_text(writer, "???");
	} else if (major->number != K_DM_VERSION_MAJOR) {
		strace_template(writer, side,
				"[{version=$version /* unsupported device mapper ABI version */}]");
	} else if (size->number < HEADER_SIZE_LEAST) {
		strace_template(
			writer, side,
			"[{version=$version, data_size=$data_size /* data_size too small */}]");
	} else {
		strace_text(writer, "[{");
		strace_members(writer, side, members);
		strace_text(writer, "}");
		if (data)
			write_data(writer, data);
		strace_text(writer, "]");
	}
}

static void write_sides(struct strace_writer *writer, const struct value *change)
{
	const struct value *size = value_member(value_member(change, "in"), "data_size");

	/* strace shows the register if it has not even a version to show. */
	if (change->kind != VALUE_CHANGE || (size && size->number < VERSION_SIZE)) {
		strace_template(writer, change, change->kind == VALUE_NULL ? "0" : "$:p");
		return;
	}
	write_side(writer, value_member(change, "in"), change->idiom->members);
	strace_split_here(writer);
	if (!value_member(change, "out"))
		return;
	strace_text(writer, " => ");
	write_side(writer, value_member(change, "out"), change->idiom->text);
}

/* The members that strace shows: each command has those before and after the call that it uses. */
#define MEMBERS(common, own) "version, data_size, " common own "flags"
#define START "data_start, "
#define NAMED "?dev, ?name, ?uuid, "
#define EVENT "event_nr, "
#define STATE "target_count, open_count, " EVENT

#define SHOWN(input, output, common, before, after) \
	WITH_IDIOM(IDIOM(.write = write_sides, .members = MEMBERS(common, before), \
			 .text = MEMBERS(common, after)), \
		   INOUT(TYPE(.kind = TYPE_CUSTOM, .decode = decode_exchange, \
			      .length.max = HEADER_SIZE, \
			      .context = &(const struct mapper_command){ input, output })))
#define PLAIN(name, ...) NAME_WITH(, name, SHOWN(NULL, NULL, __VA_ARGS__))
#define WITH_DATA(name, direction, ...) \
	NAME_WITH(, name, COPIED_AS(POINTER(WORD, direction, &copied), SHOWN(__VA_ARGS__)))

static const struct type copied = STRUCT_OF(
	PADDING(VERSION_SIZE), { "data_size", UINT },
	{ "rest", TRAILING(CHARS(.of = "data_size", .add = -PREAMBLE_SIZE, .mask = UINT32_MAX,
				 .max = MESSAGE_MAX - PREAMBLE_SIZE)) });

const struct ioctl_family device_mapper_family = {
	.letters = "\xfd",
	.sized = NAMES(
		PLAIN(DM_VERSION, NAMED, "", ""), PLAIN(DM_REMOVE_ALL, "", "", ""),
		PLAIN(DM_DEV_CREATE, NAMED, "", STATE), PLAIN(DM_DEV_REMOVE, NAMED, EVENT, ""),
		PLAIN(DM_DEV_SUSPEND, NAMED, EVENT, STATE), PLAIN(DM_DEV_STATUS, NAMED, "", STATE),
		PLAIN(DM_TABLE_CLEAR, NAMED, "", STATE), PLAIN(DM_DEV_ARM_POLL, NAMED, "", "")),
	.planned = NAMES(
		WITH_DATA(DM_LIST_DEVICES, TRAIT_OUT, NULL, decode_devices, START, "", ""),
		WITH_DATA(DM_LIST_VERSIONS, TRAIT_OUT, NULL, decode_versions, START, "", ""),
		OPAQUE_NAME(DM_GET_TARGET_VERSION,
			    COPIED_AS(OUT(&copied), SHOWN(NULL, decode_versions, "", "", ""))),
		WITH_DATA(DM_DEV_RENAME, TRAIT_IN, decode_string, NULL, START NAMED, EVENT, STATE),
		WITH_DATA(DM_DEV_WAIT, TRAIT_OUT, NULL, decode_targets, START NAMED, EVENT, STATE),
		WITH_DATA(DM_TABLE_LOAD, TRAIT_IN, decode_targets, NULL, START NAMED,
			  "target_count, ", STATE),
		WITH_DATA(DM_TABLE_DEPS, TRAIT_OUT, NULL, decode_dependencies, START NAMED, "",
			  STATE),
		WITH_DATA(DM_TABLE_STATUS, TRAIT_OUT, NULL, decode_targets, START NAMED, "", STATE),
		WITH_DATA(DM_DEV_SET_GEOMETRY, TRAIT_IN, decode_string, NULL, START NAMED, "", ""),
		NAME_WITH(, DM_TARGET_MSG,
			  COPIED_AS(BOTH(IN(&copied), OUT(&copied)),
				    SHOWN(decode_message, decode_reply, START NAMED, "", STATE)))),
};
