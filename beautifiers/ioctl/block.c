/* The ioctls of block devices and loop devices. */
#include "common/reserved.h"
#include "decoder.h"
#include "files/stat.h"
#include "ioctl/families.h"
#include "ioctl/idioms.h"
#include "ioctl/ioctl.h"

/* Constants from: linux/fs.h linux/blkpg.h linux/blkzoned.h linux/blktrace_api.h linux/hdreg.h
 * linux/loop.h */
#include "constants/block.h"

static const struct names partition_operations = NAMES(
	NAME(BLKPG_, ADD_PARTITION), NAME(BLKPG_, DEL_PARTITION), NAME(BLKPG_, RESIZE_PARTITION));
static const struct names loop_flags =
	NAMES(NAME(LO_FLAGS_, READ_ONLY), NAME_SPELLED("LO_FLAGS_USE_AOPS", "USE_AOPS", 2),
	      NAME(LO_FLAGS_, AUTOCLEAR), NAME(LO_FLAGS_, PARTSCAN), NAME(LO_FLAGS_, DIRECT_IO));
static const struct names ciphers = NAMES(
	NAME(LO_CRYPT_, NONE), NAME(LO_CRYPT_, XOR), NAME(LO_CRYPT_, DES), NAME(LO_CRYPT_, FISH2),
	NAME(LO_CRYPT_, BLOW), NAME(LO_CRYPT_, CAST128), NAME(LO_CRYPT_, IDEA),
	NAME(LO_CRYPT_, DUMMY), NAME(LO_CRYPT_, SKIPJACK), NAME(LO_CRYPT_, CRYPTOAPI));

static const struct type partition =
	KERNEL_STRUCT("blkpg_partition", { "start", S64 }, { "length", S64 }, { "pno", INT },
		      { "devname", TERMINATED(K_BLKPG_DEVNAMELTH) },
		      { "volname", TERMINATED(K_BLKPG_DEVNAMELTH) });
static const struct type partition_request = KERNEL_STRUCT(
	"blkpg_ioctl_arg", { "op", ENUM(partition_operations) },
	{ "flags", IN_STRACE(HEX(4), INT) }, { "datalen", INT }, { "data", IN(&partition) });
static const struct type geometry =
	KERNEL_STRUCT("hd_geometry", { "heads", UNSIGNED(1) }, { "sectors", UNSIGNED(1) },
		      { "cylinders", UNSIGNED(2) }, { "start", ULONG });
static const struct type zone_range =
	KERNEL_STRUCT("blk_zone_range", { "sector", U64 }, { "nr_sectors", U64 });
static const struct type trace_setup = KERNEL_STRUCT_AS(
	"blk_user_trace_setup", "act_mask:u, buf_size, buf_nr, start_lba, end_lba, pid:d, name",
	{ "name", AFTER(TERMINATED(32)) }, { "act_mask", HEX(2) }, { "buf_size", UINT },
	{ "buf_nr", UINT }, { "start_lba", U64 }, { "end_lba", U64 }, { "pid", UINT });

#define LOOP_NAME TERMINATED(K_LO_NAME_SIZE)
#define LOOP_KEY \
	IN_STRACE(BYTES(.max = K_LO_KEY_SIZE), \
		  WRITTEN_AS("$:w", CUSTOM(decode_key, .max = K_LO_KEY_SIZE)))
#define LOOP_DEVICE(bytes) IN_STRACE(HEX(bytes), DEVICE(bytes))
#define OLD_DEVICE BY_ABI(LOOP_DEVICE(8), LOOP_DEVICE(2), LOOP_DEVICE(4), LOOP_DEVICE(2))

static void decode_key(struct decoder *decoder, UNUSED const struct type *type,
		       const struct place *place)
{
	u64 size = 0;

	decoder_lookup(decoder, "lo_encrypt_key_size", &size);
	emit_string(decoder, view_slice(place->bytes, 0, size), 0);
}

/* Without -v, strace has the cipher's members only if there is one. */
static void write_loop(struct strace_writer *writer, const struct value *info)
{
	const struct value *cipher = value_member(info, "lo_encrypt_type");
	const char *members;

	strace_text(writer, "{");
	if (!strace_abbreviates(writer))
		members = value_member(info, "lo_name") ?
				  "lo_number, lo_device, lo_inode, lo_rdevice, lo_offset:x, *" :
				  "lo_device, lo_inode, lo_rdevice, lo_offset:x, *";
	else if (cipher && cipher->number)
		members =
			value_member(info, "lo_name") ?
				"lo_number, lo_offset:x, lo_encrypt_type, lo_encrypt_key_size, lo_flags, lo_name, lo_encrypt_key, ..." :
				"lo_offset:x, lo_number, lo_encrypt_type, lo_encrypt_key_size, lo_flags, lo_file_name, lo_crypt_name, lo_encrypt_key, ...";
	else
		members = value_member(info, "lo_name") ?
				  "lo_number, lo_offset:x, lo_flags, lo_name, ..." :
				  "lo_offset:x, lo_number, lo_flags, lo_file_name, ...";
	strace_members(writer, info, members);
	strace_text(writer, "}");
}

#define LOOP(info) WRITTEN_BY(write_loop, info)

static const struct type loop_info = KERNEL_STRUCT(
	"loop_info", { "lo_number", INT }, { "lo_device", OLD_DEVICE }, { "lo_inode", ULONG },
	{ "lo_rdevice", OLD_DEVICE }, { "lo_offset", INT }, { "lo_encrypt_type", ENUM(ciphers) },
	{ "lo_encrypt_key_size", IN_STRACE(INT, UINT) }, { "lo_flags", FLAGS(loop_flags) },
	{ "lo_name", LOOP_NAME }, { "lo_encrypt_key", LOOP_KEY },
	{ "lo_init", ARRAY(HEX(WORD), .max = 2) },
	{ "reserved",
	  IN_STRACE(UNLESS_CLEAR(ARRAY(HEX(1), .max = 4), 4), ARRAY(HEX(1), .max = 4)) });
static const struct type loop_info64 = KERNEL_STRUCT(
	"loop_info64", { "lo_device", LOOP_DEVICE(8) }, { "lo_inode", U64 },
	{ "lo_rdevice", LOOP_DEVICE(8) }, { "lo_offset", U64 }, { "lo_sizelimit", U64 },
	{ "lo_number", UINT }, { "lo_encrypt_type", ENUM(ciphers) },
	{ "lo_encrypt_key_size", UINT }, { "lo_flags", FLAGS(loop_flags) },
	{ "lo_file_name", LOOP_NAME }, { "lo_crypt_name", LOOP_NAME },
	{ "lo_encrypt_key", LOOP_KEY }, { "lo_init", ARRAY(HEX(8), .max = 2) });
static const struct type loop_config =
	KERNEL_STRUCT("loop_config", { "fd", FD }, { "block_size", UINT },
		      { "info", LOOP(&loop_info64) }, RESERVED_ARRAY("__reserved", 8, 8));

const struct names block_ioctls = NAMES_THEN(
	&special_fd_ioctls, NAME_WITH(, BLKGETSIZE64, OUT(U64)),
	NAME_WITH(, BLKGETDISKSEQ, OUT(U64)), NAME_WITH(, BLKGETSIZE, OUT(ULONG)),
	NAME_WITH(, BLKRAGET, OUT(IN_STRACE(ULONG, LONG))),
	NAME_WITH(, BLKFRAGET, OUT(IN_STRACE(ULONG, LONG))), NAME_WITH(, BLKROGET, OUT(INT)),
	NAME_WITH(, BLKSSZGET, OUT(INT)), NAME_WITH(, BLKBSZGET, OUT(INT)),
	NAME_WITH(, BLKALIGNOFF, OUT(INT)), NAME_WITH(, BLKIOMIN, OUT(UINT)),
	NAME_WITH(, BLKIOOPT, OUT(UINT)), NAME_WITH(, BLKPBSZGET, OUT(UINT)),
	NAME_WITH(, BLKDISCARDZEROES, OUT(UINT)), NAME_WITH(, BLKGETZONESZ, OUT(UINT)),
	NAME_WITH(, BLKGETNRZONES, OUT(UINT)), NAME_WITH(, BLKSECTGET, OUT(UNSIGNED(2))),
	NAME_WITH(, BLKROTATIONAL, OUT(UNSIGNED(2))), NAME_WITH(, BLKROSET, IN(INT)),
	NAME_WITH(, BLKBSZSET, IN(INT)), NAME_WITH(, BLKRASET, ULONG),
	NAME_WITH(, BLKFRASET, ULONG), NAME_WITH(, BLKRRPART, IGNORED),
	NAME_WITH(, BLKFLSBUF, IGNORED), NAME_WITH(, BLKTRACESTART, IGNORED),
	NAME_WITH(, BLKTRACESTOP, IGNORED), NAME_WITH(, BLKTRACETEARDOWN, IGNORED),
	NAME_WITH(, BLKDISCARD, IN(ARRAY(U64, .max = 2))),
	NAME_WITH(, BLKSECDISCARD, IN(ARRAY(U64, .max = 2))),
	NAME_WITH(, BLKZEROOUT, IN(ARRAY(U64, .max = 2))),
	NAME_WITH(, BLKPG, IN(&partition_request)), NAME_WITH(, HDIO_GETGEO, OUT(&geometry)),
	OPAQUE_NAME(BLKRESETZONE, IN(&zone_range)), OPAQUE_NAME(BLKOPENZONE, IN(&zone_range)),
	OPAQUE_NAME(BLKCLOSEZONE, IN(&zone_range)), OPAQUE_NAME(BLKFINISHZONE, IN(&zone_range)),
	NAME_WITH(, BLKTRACESETUP, INOUT(&trace_setup)), NAME(, BLKTRACESETUP2),
	NAME(, BLKREPORTZONE), NAME(, BLKREPORTZONEV2), NAME_WITH(, LOOP_SET_FD, FD),
	NAME_WITH(, LOOP_CHANGE_FD, FD), NAME_WITH(, LOOP_CLR_FD, IGNORED),
	NAME_WITH(, LOOP_SET_CAPACITY, IGNORED), NAME_WITH(, LOOP_CTL_GET_FREE, IGNORED),
	NAME_WITH(, LOOP_SET_STATUS, IN(LOOP(&loop_info))),
	NAME_WITH(, LOOP_GET_STATUS, OUT(LOOP(&loop_info))),
	NAME_WITH(, LOOP_SET_STATUS64, IN(LOOP(&loop_info64))),
	NAME_WITH(, LOOP_GET_STATUS64, OUT(LOOP(&loop_info64))),
	NAME_WITH(, LOOP_SET_DIRECT_IO, ULONG), NAME_WITH(, LOOP_SET_BLOCK_SIZE, ULONG),
	NAME_WITH(, LOOP_CONFIGURE, IN(&loop_config)), NAME_WITH(, LOOP_CTL_ADD, INT),
	NAME_WITH(, LOOP_CTL_REMOVE, INT));
