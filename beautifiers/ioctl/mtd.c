/* The ioctls of raw flash memory. */
#include "ioctl/drivers.h"

/* Constants from: mtd/mtd-abi.h */
#include "constants/mtd.h"

static const struct names kinds =
	NAMES(NAME(MTD_, ABSENT), NAME(MTD_, RAM), NAME(MTD_, ROM), NAME(MTD_, NORFLASH),
	      NAME(MTD_, NANDFLASH), NAME(MTD_, DATAFLASH), NAME(MTD_, UBIVOLUME),
	      NAME(MTD_, MLCNANDFLASH));
static const struct names traits =
	NAMES(NAME(MTD_, WRITEABLE), NAME(MTD_, BIT_WRITEABLE), NAME(MTD_, NO_ERASE),
	      NAME(MTD_, POWERUP_LOCK), NAME(MTD_, SLC_ON_MLC_EMULATION));
static const struct names operation_modes =
	NAMES(NAME(MTD_OPS_, PLACE_OOB), NAME(MTD_OPS_, AUTO_OOB), NAME(MTD_OPS_, RAW));
static const struct names placements =
	NAMES(NAME(MTD_NANDECC_, OFF), NAME(MTD_NANDECC_, PLACE), NAME(MTD_NANDECC_, AUTOPLACE),
	      NAME(MTD_NANDECC_, PLACEONLY), NAME(MTD_NANDECC_, AUTOPL_USR));
static const struct names otp_areas =
	NAMES(NAME(MTD_OTP_, OFF), NAME(MTD_OTP_, FACTORY), NAME(MTD_OTP_, USER));
static const struct names file_modes =
	NAMES(NAME(MTD_FILE_MODE_, NORMAL), NAME(MTD_FILE_MODE_, OTP_FACTORY),
	      NAME(MTD_FILE_MODE_, OTP_USER), NAME(MTD_FILE_MODE_, RAW));

/* A count, which strace gives in hexadecimal. */
#define AMOUNT(bytes) IN_STRACE(UNSIGNED(bytes), HEX(bytes))

static const struct type info = KERNEL_STRUCT(
	"mtd_info_user", { "type", ENUM_OF_WIDTH(1, kinds) }, { "flags", FLAGS(traits) },
	{ "size", AMOUNT(4) }, { "erasesize", AMOUNT(4) }, { "writesize", AMOUNT(4) },
	{ "oobsize", AMOUNT(4) }, { "padding", ONLY_IN_STRACE(HEX(8)) });
static const struct type range =
	KERNEL_STRUCT("erase_info_user", { "start", HEX(4) }, { "length", AMOUNT(4) });
static const struct type range64 =
	KERNEL_STRUCT("erase_info_user64", { "start", HEX(8) }, { "length", AMOUNT(8) });
static const struct type spare_area = KERNEL_STRUCT("mtd_oob_buf", { "start", HEX(4) },
						    { "length", AMOUNT(4) }, { "ptr", ADDRESS });
static const struct type spare_area64 =
	KERNEL_STRUCT("mtd_oob_buf64", { "start", HEX(8) }, PADDING(4), { "length", AMOUNT(4) },
		      { "usr_ptr", ADDRESS_OF_WIDTH(8) });
static const struct type transfer = KERNEL_STRUCT(
	"mtd_write_req", { "start", HEX(8) }, { "len", AMOUNT(8) }, { "ooblen", AMOUNT(8) },
	{ "usr_data", ADDRESS_OF_WIDTH(8) }, { "usr_oob", ADDRESS_OF_WIDTH(8) },
	{ "mode", ENUM_OF_WIDTH(1, operation_modes) }, PADDING(7));
static const struct type read_errors =
	KERNEL_STRUCT("mtd_read_req_ecc_stats", { "uncorrectable_errors", UINT },
		      { "corrected_bitflips", UINT }, { "max_bitflips", UINT });
static const struct type read_request =
	KERNEL_STRUCT("mtd_read_req", { NULL, &transfer }, { "ecc_stats", AFTER(&read_errors) });
static const struct type region =
	KERNEL_STRUCT_AS("region_info_user", "regionindex, >*", { "offset", AFTER(HEX(4)) },
			 { "erasesize", AFTER(AMOUNT(4)) }, { "numblocks", AFTER(AMOUNT(4)) },
			 { "regionindex", AMOUNT(4) });
static const struct type otp_region =
	KERNEL_STRUCT("otp_info", { "start", HEX(4) }, { "length", AMOUNT(4) }, { "locked", UINT });
static const struct type old_ecc_layout =
	KERNEL_STRUCT("nand_oobinfo", { "useecc", ENUM(placements) }, { "eccbytes", AMOUNT(4) },
		      { "oobfree", LIST(LIST(AMOUNT(4), .max = 2), .max = 8) },
		      { "eccpos", LIST(AMOUNT(4), .max = 32) });
static const struct type free_bytes =
	KERNEL_STRUCT("nand_oobfree", { "offset", AMOUNT(4) }, { "length", AMOUNT(4) });
static const struct type ecc_layout = KERNEL_STRUCT(
	"nand_ecclayout_user", { "eccbytes", AMOUNT(4) },
	{ "eccpos", LIST(AMOUNT(4), .max = K_MTD_MAX_ECCPOS_ENTRIES) }, { "oobavail", AMOUNT(4) },
	{ "oobfree", LIST(&free_bytes, .max = K_MTD_MAX_OOBFREE_ENTRIES) });
static const struct type ecc_counts =
	KERNEL_STRUCT("mtd_ecc_stats", { "corrected", AMOUNT(4) }, { "failed", AMOUNT(4) },
		      { "badblocks", AMOUNT(4) }, { "bbtblocks", AMOUNT(4) });

#define BLOCK_OFFSET IN(IN_STRACE(HEX(8), U64))

const struct ioctl_family mtd_family = {
	.letters = "M",
	.sized = NAMES(
		NAME_WITH(, MEMGETINFO, OUT(&info)), NAME_WITH(, MEMERASE, IN(&range)),
		NAME_WITH(, MEMERASE64, IN(&range64)), NAME_WITH(, MEMLOCK, IN(&range)),
		NAME_WITH(, MEMUNLOCK, IN(&range)), NAME_WITH(, MEMWRITEOOB, IN(&spare_area)),
		NAME_WITH(, MEMREADOOB, IN(&spare_area)),
		NAME_WITH(, MEMWRITEOOB64, IN(&spare_area64)),
		NAME_WITH(, MEMREADOOB64, IN(&spare_area64)), NAME_WITH(, MEMWRITE, IN(&transfer)),
		OPAQUE_NAME(MEMREAD, INOUT(&read_request)),
		NAME_WITH(, MEMGETREGIONCOUNT, OUT(INT)),
		NAME_WITH(, MEMGETREGIONINFO, INOUT(&region)),
		NAME_WITH(, MEMGETOOBSEL, OUT(&old_ecc_layout)),
		NAME_WITH(, MEMGETBADBLOCK, BLOCK_OFFSET),
		NAME_WITH(, MEMSETBADBLOCK, BLOCK_OFFSET),
		NAME_WITH(, ECCGETLAYOUT, OUT(&ecc_layout)),
		NAME_WITH(, ECCGETSTATS, OUT(&ecc_counts)),
		NAME_WITH(, MTDFILEMODE, ENUM_OF_WIDTH(WORD, file_modes)),
		OPAQUE_NAME(OTPERASE, IN(&otp_region))),
	.planned = NAMES(NAME_WITH(, MEMISLOCKED, IN(&range)),
			 NAME_WITH(, OTPSELECT, IN(ENUM(otp_areas))),
			 NAME_WITH(, OTPGETREGIONCOUNT, OUT(UINT)),
			 NAME_WITH(, OTPGETREGIONINFO, OUT(&otp_region)),
			 NAME_WITH(, OTPLOCK, IN(&otp_region))),
};
