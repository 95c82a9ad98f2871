/* The ioctls of UBI, the volume manager for flash memory. */
#include "ioctl/drivers.h"

/* Constants from: mtd/ubi-user.h */
#include "constants/ubi.h"

#define NAME_SIZE (K_UBI_MAX_VOLUME_NAME + 1)

static const struct names volume_kinds = { NAME_ENTRIES(NAME(UBI_, DYNAMIC_VOLUME),
							NAME(UBI_, STATIC_VOLUME)),
					   .unknown = "UBI_???_VOLUME" };
static const struct names volume_flags = NAMES(NAME(UBI_VOL_, SKIP_CRC_CHECK_FLG));
static const struct names properties = NAMES(NAME(UBI_VOL_PROP_, DIRECT_WRITE));
/* The kernel now ignores them, and its header no longer has them. */
static const struct names lifetimes = { NAME_ENTRIES(NAME_SPELLED("UBI_LONGTERM", "LONGTERM", 1),
						     NAME_SPELLED("UBI_SHORTTERM", "SHORTTERM", 2),
						     NAME_SPELLED("UBI_UNKNOWN", "UNKNOWN", 3)),
					.unknown = "UBI_???" };

/* The name is cut if no NUL has come by the end of its length. */
static void decode_volume_name(struct decoder *decoder, UNUSED const struct type *type,
			       const struct place *place)
{
	struct place name = *place;
	u64 length = 0;

	decoder_lookup(decoder, "name_len", &length);
	name.bytes = view_slice(name.bytes, 0, (s16)length < 0 ? 1 : length + 1);
	decode_terminated(decoder, CHARS(.max = name.bytes.size), &name);
}

#define VOLUME_NAME \
	IN_STRACE(CHARS(.max = NAME_SIZE), \
		  WRITTEN_AS("$:w", CUSTOM(decode_volume_name, .max = NAME_SIZE)))

/* The kernel leaves the number that it chose in the first member. */
static void write_creation(struct strace_writer *writer, const struct value *change)
{
	const struct value *chosen = value_first(value_first(value_member(change, "out")));

	strace_text(writer, "{");
	strace_members(writer, value_member(change, "in"), change->idiom->members);
	strace_text(writer, "}");
	strace_split_here(writer);
	if (chosen)
		strace_template(writer, chosen, " => [$]");
}

#define CREATION(type, members) \
	INOUT(IN_STRACE(type, EXCHANGED(type, write_creation, members, NULL)))

static const struct type attachment = KERNEL_STRUCT(
	"ubi_attach_req", { "ubi_num", CHANGED(INT) }, { "mtd_num", INT },
	{ "vid_hdr_offset", INT }, { "max_beb_per1024", SIGNED(2) }, { "disable_fm", SIGNED(1) },
	{ "need_resv_pool", SIGNED(1) }, { "wl_threshold", INT }, PADDING(4));
static const struct type new_volume =
	KERNEL_STRUCT("ubi_mkvol_req", { "vol_id", CHANGED(INT) }, { "alignment", INT },
		      { "bytes", S64 }, { "vol_type", ENUM_OF_WIDTH(1, volume_kinds) },
		      { "flags", FLAGS_OF_WIDTH(1, volume_flags) }, { "name_len", SIGNED(2) },
		      PADDING(4), { "name", VOLUME_NAME });
static const struct type new_size = PACKED_STRUCT_OF({ "bytes", S64 }, { "vol_id", INT });
static const struct type new_name = STRUCT_OF({ "vol_id", INT }, { "name_len", SIGNED(2) },
					      PADDING(2), { "name", VOLUME_NAME });
static const struct type new_names =
	KERNEL_STRUCT("ubi_rnvol_req", { "count", INT }, PADDING(12),
		      { "ents", IF_ANY("count", 1U << 31, LIST(&new_name, .max = 0),
				       LIST(&new_name, .of = "count", .max = K_UBI_MAX_RNVOL)) });
static const struct type block_change =
	KERNEL_STRUCT("ubi_leb_change_req", { "lnum", INT }, { "bytes", INT },
		      { "dtype", ENUM_OF_WIDTH(1, lifetimes) }, PADDING(7));
static const struct type block_mapping = KERNEL_STRUCT(
	"ubi_map_req", { "lnum", INT }, { "dtype", ENUM_OF_WIDTH(1, lifetimes) }, PADDING(3));
static const struct type property =
	KERNEL_STRUCT("ubi_set_vol_prop_req", { "property", ENUM_OF_WIDTH(1, properties) },
		      PADDING(7), { "value", HEX(8) });

const struct ioctl_family ubi_family = {
	.letters = "oO",
	.sized = NAMES(
		NAME_WITH(, UBI_IOCRMVOL, IN(INT)), NAME_WITH(, UBI_IOCRSVOL, IN(&new_size)),
		NAME_WITH(, UBI_IOCRNVOL, IN(&new_names)), NAME_WITH(, UBI_IOCRPEB, IN(INT)),
		NAME_WITH(, UBI_IOCSPEB, IN(INT)), NAME_WITH(, UBI_IOCDET, IN(INT)),
		NAME_WITH(, UBI_IOCVOLUP, IN(S64)), NAME_WITH(, UBI_IOCEBER, IN(INT)),
		NAME_WITH(, UBI_IOCEBMAP, IN(&block_mapping)), NAME_WITH(, UBI_IOCEBUNMAP, IN(INT)),
		NAME_WITH(, UBI_IOCSETVOLPROP, IN(&property)),
		NAME_WITH(, UBI_IOCVOLCRBLK, IGNORED), NAME_WITH(, UBI_IOCVOLRMBLK, IGNORED)),
	.planned = NAMES(NAME_WITH(, UBI_IOCMKVOL, CREATION(&new_volume, "vol_id=$vol_id.in, *")),
			 NAME_WITH(, UBI_IOCATT,
				   CREATION(&attachment, "ubi_num=$ubi_num.in, *, -wl_threshold")),
			 NAME_WITH(, UBI_IOCEBCH, IN(&block_change)),
			 NAME_WITH(, UBI_IOCEBISMAP, IN(INT))),
};
