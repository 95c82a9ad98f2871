/* The ioctls of ATA disks, and of the zones and the integrity data of block devices. */
#include "ioctl/families.h"
#include "ioctl/idioms.h"

/* Constants from: linux/hdreg.h linux/blkzoned.h linux/fs.h */
#include "constants/disk.h"

#define SECTOR_SIZE 512
#define OLD_IDENTITY_SIZE 142

#define NICETY(name) NAME_SPELLED("1<<IDE_NICE_" #name, #name, 1 << K_IDE_NICE_##name)
/* The headers have only the names of the old IDE driver for the commands of the ATA standard. */
#define ATA(name, number) NAME_SPELLED("ATA_CMD_" #name, #name, number)

static const struct names bus_states =
	NAMES(NAME(BUSSTATE_, OFF), NAME(BUSSTATE_, ON), NAME(BUSSTATE_, TRISTATE));
static const struct names niceties = {
	NAME_ENTRIES(NICETY(DSC_OVERLAP), NICETY(ATAPI_OVERLAP), NICETY(1), NICETY(0), NICETY(2)),
	.unknown = "IDE_NICE_???",
};
static const struct names ata_commands = {
	NAME_ENTRIES(
		ATA(NOP, 0x00), ATA(CFA_REQ_EXT_ERR, 0x03), ATA(DSM, 0x06), ATA(DEV_RESET, 0x08),
		ATA(REQ_SENSE_DATA, 0x0b), ATA(RESTORE, 0x10), ATA(PIO_READ, 0x20),
		ATA(READ_LONG, 0x22), ATA(READ_LONG_ONCE, 0x23), ATA(PIO_READ_EXT, 0x24),
		ATA(READ_EXT, 0x25), ATA(READ_QUEUED, 0x26), ATA(READ_NATIVE_MAX_EXT, 0x27),
		ATA(READ_MULTI_EXT, 0x29), ATA(READ_STREAM_DMA_EXT, 0x2a),
		ATA(READ_STREAM_EXT, 0x2b), ATA(READ_LOG_EXT, 0x2f), ATA(PIO_WRITE, 0x30),
		ATA(WRITE_LONG, 0x32), ATA(WRITE_LONG_ONCE, 0x33), ATA(PIO_WRITE_EXT, 0x34),
		ATA(WRITE_EXT, 0x35), ATA(WRITE_QUEUED, 0x36), ATA(SET_MAX_EXT, 0x37),
		ATA(CFA_WRITE_NE, 0x38), ATA(WRITE_MULTI_EXT, 0x39),
		ATA(WRITE_STREAM_DMA_EXT, 0x3a), ATA(WRITE_STREAM_EXT, 0x3b),
		ATA(WRITE_FUA_EXT, 0x3d), ATA(WRITE_QUEUED_FUA_EXT, 0x3e), ATA(WRITE_LOG_EXT, 0x3f),
		ATA(VERIFY, 0x40), ATA(VERIFY_EXT, 0x42), ATA(WRITE_UNCORR_EXT, 0x45),
		ATA(READ_LOG_DMA_EXT, 0x47), ATA(ZAC_MGMT_IN, 0x4a), ATA(CONFIG_STREAM, 0x51),
		ATA(WRITE_LOG_DMA_EXT, 0x57), ATA(TRUSTED_NONDATA, 0x5b), ATA(TRUSTED_RCV, 0x5c),
		ATA(TRUSTED_RCV_DMA, 0x5d), ATA(TRUSTED_SND, 0x5e), ATA(TRUSTED_SND_DMA, 0x5f),
		ATA(FPDMA_READ, 0x60), ATA(FPDMA_WRITE, 0x61), ATA(NCQ_NON_DATA, 0x63),
		ATA(FPDMA_SEND, 0x64), ATA(FPDMA_RECV, 0x65), ATA(CFA_TRANS_SECT, 0x87),
		ATA(EDD, 0x90), ATA(INIT_DEV_PARAMS, 0x91), ATA(DOWNLOAD_MICRO, 0x92),
		ATA(DOWNLOAD_MICRO_DMA, 0x93), ATA(ZAC_MGMT_OUT, 0x9f), ATA(PACKET, 0xa0),
		ATA(ID_ATAPI, 0xa1), ATA(SERVICE, 0xa2), ATA(SMART, 0xb0), ATA(CONF_OVERLAY, 0xb1),
		ATA(SANITIZE_DEVICE, 0xb4), ATA(CFA_ERASE, 0xc0), ATA(READ_MULTI, 0xc4),
		ATA(WRITE_MULTI, 0xc5), ATA(SET_MULTI, 0xc6), ATA(READ, 0xc8), ATA(WRITE, 0xca),
		ATA(CFA_WRITE_MULT_NE, 0xcd), ATA(WRITE_MULTI_FUA_EXT, 0xce),
		ATA(CHK_MED_CRD_TYP, 0xd1), ATA(MEDIA_LOCK, 0xde), ATA(MEDIA_UNLOCK, 0xdf),
		ATA(STANDBYNOW1, 0xe0), ATA(IDLEIMMEDIATE, 0xe1), ATA(STANDBY, 0xe2),
		ATA(IDLE, 0xe3), ATA(PMP_READ, 0xe4), ATA(CHK_POWER, 0xe5), ATA(SLEEP, 0xe6),
		ATA(FLUSH, 0xe7), ATA(PMP_WRITE, 0xe8), ATA(PMP_READ_DMA, 0xe9),
		ATA(FLUSH_EXT, 0xea), ATA(PMP_WRITE_DMA, 0xeb), ATA(ID_ATA, 0xec),
		ATA(SET_FEATURES, 0xef), ATA(SEC_SET_PASS, 0xf1), ATA(SEC_UNLOCK, 0xf2),
		ATA(SEC_ERASE_PREP, 0xf3), ATA(SEC_ERASE_UNIT, 0xf4), ATA(SEC_FREEZE_LOCK, 0xf5),
		ATA(SEC_DISABLE_PASS, 0xf6), ATA(READ_NATIVE_MAX, 0xf8), ATA(SET_MAX, 0xf9)),
	.unknown = "ATA_CMD_???"
};
static const struct names zone_types =
	NAMES(NAME(BLK_ZONE_TYPE_, CONVENTIONAL), NAME(BLK_ZONE_TYPE_, SEQWRITE_REQ),
	      NAME(BLK_ZONE_TYPE_, SEQWRITE_PREF));
static const struct names zone_conditions = NAMES(
	NAME(BLK_ZONE_COND_, NOT_WP), NAME(BLK_ZONE_COND_, EMPTY), NAME(BLK_ZONE_COND_, IMP_OPEN),
	NAME(BLK_ZONE_COND_, EXP_OPEN), NAME(BLK_ZONE_COND_, CLOSED),
	NAME(BLK_ZONE_COND_, READONLY), NAME(BLK_ZONE_COND_, FULL), NAME(BLK_ZONE_COND_, OFFLINE),
	NAME(BLK_ZONE_COND_, ACTIVE));
static const struct names report_flags =
	NAMES(NAME(BLK_ZONE_REP_, CAPACITY), NAME(BLK_ZONE_REP_, CACHED));
static const struct names integrity_flags =
	NAMES(NAME(LBMD_PI_CAP_, INTEGRITY), NAME(LBMD_PI_CAP_, REFTAG));
static const struct names checksums =
	NAMES(NAME(LBMD_PI_CSUM_, NONE), NAME(LBMD_PI_CSUM_, IP), NAME(LBMD_PI_CSUM_, CRC16_T10DIF),
	      NAME(LBMD_PI_CSUM_, CRC64_NVME));

#define BYTE UNSIGNED(1)

/* The drive's answer takes the place of the first three bytes. Only its first sector is copied. */
static const struct type drive_command = STRUCT_OF(
	{ "command", GIVEN_AND_FILLED(ENUM_OF_WIDTH(1, ata_commands)) },
	{ "sector_number", CHANGED(BYTE) }, { "feature", CHANGED(BYTE) }, { "sector_count", BYTE },
	{ "buf", IF_EQUAL("sector_count", 0, HIDDEN(BYTES(.max = 0)),
			  AFTER(TRAILING(BYTES(.max = SECTOR_SIZE)))) });

static const struct type zone = KERNEL_STRUCT(
	"blk_zone", { "start", U64 }, { "len", U64 }, { "wp", U64 },
	{ "type", ENUM_OF_WIDTH(1, zone_types) }, { "cond", ENUM_OF_WIDTH(1, zone_conditions) },
	{ "non_seq", BYTE }, { "reset", BYTE }, PADDING(4), { "capacity", U64 }, PADDING(24));
static const struct type zone_report =
	KERNEL_STRUCT("blk_zone_report", { "sector", U64 }, { "nr_zones", CHANGED(UINT) },
		      { "flags", CHANGED(FLAGS(report_flags)) },
		      { "zones", AFTER(TRAILING(ARRAY(&zone, .of = "nr_zones"))) });
static const struct type integrity = KERNEL_STRUCT(
	"logical_block_metadata_cap", { "lbmd_flags", FLAGS(integrity_flags) },
	{ "lbmd_interval", UNSIGNED(2) }, { "lbmd_size", BYTE }, { "lbmd_opaque_size", BYTE },
	{ "lbmd_opaque_offset", BYTE }, { "lbmd_pi_size", BYTE }, { "lbmd_pi_offset", BYTE },
	{ "lbmd_guard_tag_type", ENUM_OF_WIDTH(1, checksums) }, { "lbmd_app_tag_size", BYTE },
	{ "lbmd_ref_tag_size", BYTE }, { "lbmd_storage_tag_size", BYTE }, PADDING(1));

/* strace decodes these for 64-bit programs only. */
#define DRIVE(name, type) NAME_WITH(, HDIO_##name, BY_WORD_SIZE(type, OPAQUE_TO_STRACE(type)))
#define SETTING(name) DRIVE(SET_##name, ULONG)
#define READING(name) DRIVE(GET_##name, OUT(ULONG))
#define BUS_STATE ENUM_OF_WIDTH(WORD, bus_states)
#define NICETIES FLAGS_OF_WIDTH(WORD, niceties)
#define IDENTITY(size) OUT(WRITTEN_AS("$:s", BYTES(.max = (size))))

const struct ioctl_family disk_family = {
	.letters = "\x03\x12\x15",
	.sized = NAMES(SETTING(MULTCOUNT), SETTING(UNMASKINTR), SETTING(KEEPSETTINGS),
		       SETTING(32BIT), SETTING(NOWERR), SETTING(DMA), SETTING(PIO_MODE),
		       SETTING(WCACHE), SETTING(ACOUSTIC), SETTING(ADDRESS),
		       DRIVE(UNREGISTER_HWIF, ULONG), DRIVE(SET_NICE, NICETIES),
		       DRIVE(SET_BUSSTATE, BUS_STATE),
		       NAME_WITH(, FS_IOC_GETLBMD_CAP, OUT(&integrity))),
	.planned = NAMES(
		READING(MULTCOUNT), READING(UNMASKINTR), READING(KEEPSETTINGS), READING(32BIT),
		READING(NOWERR), READING(DMA), READING(WCACHE), READING(ACOUSTIC), READING(ADDRESS),
		DRIVE(GET_NICE, OUT(NICETIES)), DRIVE(GET_BUSSTATE, OUT(BUS_STATE)),
		DRIVE(GET_IDENTITY, IDENTITY(SECTOR_SIZE)),
		DRIVE(OBSOLETE_IDENTITY, IDENTITY(OLD_IDENTITY_SIZE)),
		DRIVE(DRIVE_RESET, IN(ARRAY(HEX(4), .max = 3))),
		DRIVE(SCAN_HWIF, IN(ARRAY(HEX(4), .max = 3))),
		NAME_WITH(
			, HDIO_DRIVE_CMD,
			INOUT(GIVEN_THEN_FILLED(
				"command=$command.in, sector_number=$sector_number.in, feature=$feature.in, sector_count",
				"status=$command.out:x, error=$sector_number.out, nsector=$feature.out, buf:h",
				"command", &drive_command))),
		OPAQUE_NAME(BLKREPORTZONE, INOUT(&zone_report)),
		OPAQUE_NAME(BLKREPORTZONEV2, INOUT(&zone_report))),
};
