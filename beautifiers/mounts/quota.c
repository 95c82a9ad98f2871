/* Disk quotas. */
#include "common/ids.h"
#include "common/reserved.h"
#include "row.h"

/* Constants from: linux/dqblk_xfs.h linux/quota.h */
#include "constants/quota.h"

static const struct names formats =
	NAMES(NAME(QFMT_, VFS_OLD), NAME(QFMT_, VFS_V0), NAME(QFMT_, OCFS2), NAME(QFMT_, VFS_V1),
	      NAME(QFMT_, SHMEM));
static const struct names quota_members =
	NAMES(NAME(QIF_, BLIMITS), NAME(QIF_, SPACE), NAME(QIF_, ILIMITS), NAME(QIF_, INODES),
	      NAME(QIF_, BTIME), NAME(QIF_, ITIME));
static const struct names info_members =
	NAMES(NAME(IIF_, BGRACE), NAME(IIF_, IGRACE), NAME(IIF_, FLAGS));
static const struct names info_flags = NAMES(NAME(DQF_, ROOT_SQUASH), NAME(DQF_, SYS_FILE));

/* clang-format off */
#define QUOTA_FIELDS \
	{ "dqb_bhardlimit", U64 }, { "dqb_bsoftlimit", U64 }, { "dqb_curspace", U64 }, \
	{ "dqb_ihardlimit", U64 }, { "dqb_isoftlimit", U64 }, { "dqb_curinodes", U64 }, \
	{ "dqb_btime", U64 }, { "dqb_itime", U64 }, { "dqb_valid", FLAGS(quota_members) }
/* clang-format on */

static const struct type quota =
	KERNEL_STRUCT_AS("if_dqblk", "*, +dqb_btime, +dqb_itime, +dqb_valid, ~...", QUOTA_FIELDS);
static const struct type next_quota =
	KERNEL_STRUCT_AS("if_nextdqblk", "*, +dqb_btime, +dqb_itime, +dqb_valid, dqb_id, ~...",
			 QUOTA_FIELDS, { "dqb_id", UINT });
static const struct type info =
	KERNEL_STRUCT("if_dqinfo", { "dqi_bgrace", U64 }, { "dqi_igrace", U64 },
		      { "dqi_flags", FLAGS(info_flags) }, { "dqi_valid", FLAGS(info_members) });

static const struct names xfs_types = { NAME_ENTRIES(NAME(FS_, USER_QUOTA), NAME(FS_, PROJ_QUOTA),
						     NAME(FS_, GROUP_QUOTA)),
					.unknown = "FS_???_QUOTA" };
static const struct names xfs_states =
	NAMES(NAME(FS_QUOTA_, UDQ_ACCT), NAME(FS_QUOTA_, UDQ_ENFD), NAME(FS_QUOTA_, GDQ_ACCT),
	      NAME(FS_QUOTA_, GDQ_ENFD), NAME(FS_QUOTA_, PDQ_ACCT), NAME(FS_QUOTA_, PDQ_ENFD));
static const struct names xfs_members = NAMES(
	NAME(FS_DQ_, ISOFT), NAME(FS_DQ_, IHARD), NAME(FS_DQ_, BSOFT), NAME(FS_DQ_, BHARD),
	NAME(FS_DQ_, RTBSOFT), NAME(FS_DQ_, RTBHARD), NAME(FS_DQ_, BTIMER), NAME(FS_DQ_, ITIMER),
	NAME(FS_DQ_, RTBTIMER), NAME(FS_DQ_, BWARNS), NAME(FS_DQ_, IWARNS), NAME(FS_DQ_, RTBWARNS),
	NAME(FS_DQ_, BCOUNT), NAME(FS_DQ_, ICOUNT), NAME(FS_DQ_, RTBCOUNT), NAME(FS_DQ_, BIGTIME));

static const struct type xfs_quota = KERNEL_STRUCT_AS(
	"fs_disk_quota",
	"d_version, d_flags, d_fieldmask:x, d_id, d_blk_hardlimit, d_blk_softlimit, "
	"d_ino_hardlimit, d_ino_softlimit, d_bcount, d_icount, +d_itimer, +d_btimer, +d_iwarns, "
	"+d_bwarns, +d_rtb_hardlimit, +d_rtb_softlimit, +d_rtbcount, +d_rtbtimer, +d_rtbwarns, ~...",
	{ "d_version", SIGNED(1) }, { "d_flags", FLAGS_OF_WIDTH(1, xfs_types) },
	{ "d_fieldmask", FLAGS_OF_WIDTH(2, xfs_members) }, { "d_id", UINT },
	{ "d_blk_hardlimit", U64 }, { "d_blk_softlimit", U64 }, { "d_ino_hardlimit", U64 },
	{ "d_ino_softlimit", U64 }, { "d_bcount", U64 }, { "d_icount", U64 }, { "d_itimer", INT },
	{ "d_btimer", INT }, { "d_iwarns", UNSIGNED(2) }, { "d_bwarns", UNSIGNED(2) },
	{ "d_itimer_hi", SIGNED(1) }, { "d_btimer_hi", SIGNED(1) }, { "d_rtbtimer_hi", SIGNED(1) },
	RESERVED("d_padding2", 1), { "d_rtb_hardlimit", U64 }, { "d_rtb_softlimit", U64 },
	{ "d_rtbcount", U64 }, { "d_rtbtimer", INT }, { "d_rtbwarns", UNSIGNED(2) },
	RESERVED("d_padding3", 2), RESERVED_ARRAY("d_padding4", 1, 8));

/* clang-format off */
#define XFS_FILE_FIELDS { "qfs_ino", U64 }, { "qfs_nblks", U64 }, { "qfs_nextents", UINT }
#define XFS_LIMIT_FIELDS \
	{ "qs_btimelimit", INT }, { "qs_itimelimit", INT }, { "qs_rtbtimelimit", INT }, \
	{ "qs_bwarnlimit", UNSIGNED(2) }, { "qs_iwarnlimit", UNSIGNED(2) }
/* clang-format on */

static const struct type xfs_file = KERNEL_STRUCT("fs_qfilestat", XFS_FILE_FIELDS);
static const struct type xfs_status = KERNEL_STRUCT_AS(
	"fs_quota_stat", "qs_version, +*, ~...", { "qs_version", SIGNED(1) },
	{ "qs_flags", FLAGS_OF_WIDTH(2, xfs_states) }, PADDING(1), { "qs_uquota", &xfs_file },
	{ "qs_gquota", &xfs_file }, { "qs_incoredqs", UINT }, XFS_LIMIT_FIELDS);

static const struct type xfs_file_v = KERNEL_STRUCT("fs_qfilestatv", XFS_FILE_FIELDS, PADDING(4));
static const struct type xfs_status_v = KERNEL_STRUCT_AS(
	"fs_quota_statv", "qs_version, +*, -qs_rtbwarnlimit, ~...", { "qs_version", SIGNED(1) },
	PADDING(1), { "qs_flags", FLAGS_OF_WIDTH(2, xfs_states) }, { "qs_incoredqs", UINT },
	{ "qs_uquota", &xfs_file_v }, { "qs_gquota", &xfs_file_v }, { "qs_pquota", &xfs_file_v },
	XFS_LIMIT_FIELDS, { "qs_rtbwarnlimit", UNSIGNED(2) }, PADDING(62));

/* The first argument holds a command above the type of quota. */
#define COMMAND_BITS (UINT32_MAX - K_SUBCMDMASK)
#define SHIFTED(command) ((u64)K_Q_##command << K_SUBCMDSHIFT)
#define COMMAND(name, data) NAME_PREFIXED("Q_", #name, COMMAND_BITS, data, SHIFTED(name))
#define QUOTA_TYPE(name) NAME_AS_IN(K_SUBCMDMASK, #name, K_##name)

static const struct names quota_types =
	NAMES(QUOTA_TYPE(USRQUOTA), QUOTA_TYPE(GRPQUOTA), QUOTA_TYPE(PRJQUOTA));

static const struct names commands = NAMES_THEN(
	&quota_types, COMMAND(SYNC, IGNORED), COMMAND(QUOTAON, PATH), COMMAND(QUOTAOFF, IGNORED),
	COMMAND(GETFMT, OUT(ENUM(formats))), COMMAND(GETINFO, OUT(&info)),
	COMMAND(SETINFO, IN(&info)), COMMAND(GETQUOTA, OUT(&quota)), COMMAND(SETQUOTA, IN(&quota)),
	COMMAND(GETNEXTQUOTA, OUT(&next_quota)), COMMAND(XQUOTAON, IN(FLAGS(xfs_states))),
	COMMAND(XQUOTAOFF, IN(FLAGS(xfs_states))), COMMAND(XGETQUOTA, OUT(&xfs_quota)),
	COMMAND(XSETQLIM, IN(&xfs_quota)), COMMAND(XGETQSTAT, OUT(&xfs_status)),
	COMMAND(XQUOTARM, IN(FLAGS(xfs_types))), COMMAND(XQUOTASYNC, IGNORED),
	COMMAND(XGETQSTATV, OUT(&xfs_status_v)), COMMAND(XGETNEXTQUOTA, OUT(&xfs_quota)));

static void write_part(struct strace_writer *writer, u32 command, u32 bits, const char *unknown)
{
	const struct name *name = names_find(&commands, ABI_X86_64, command & bits, ~0ULL);

	if (name && name->mask == bits)
		strace_text(writer, name->text - name->full_offset);
	else
		strace_printf(writer, "%#x /* %s */", (command & bits) >> __builtin_ctz(bits),
			      unknown);
}

static void write_qcmd(struct strace_writer *writer, const struct value *command)
{
	strace_text(writer, "QCMD(");
	write_part(writer, command->number, COMMAND_BITS, "Q_???");
	strace_text(writer, ", ");
	write_part(writer, command->number, K_SUBCMDMASK, "???QUOTA");
	strace_text(writer, ")");
}

static void write_command(struct strace_writer *writer, const struct value *command)
{
	strace_constant(writer, command, "$:u", write_qcmd);
}

#define WITHOUT_ID(command) CASE(SHIFTED(command), IGNORED)

static const struct names ids =
	NAMES(CASE(SHIFTED(QUOTAON), ENUM(formats)), WITHOUT_ID(SYNC), WITHOUT_ID(QUOTAOFF),
	      WITHOUT_ID(GETFMT), WITHOUT_ID(GETINFO), WITHOUT_ID(SETINFO), WITHOUT_ID(XQUOTAON),
	      WITHOUT_ID(XQUOTAOFF), WITHOUT_ID(XGETQSTAT), WITHOUT_ID(XQUOTARM),
	      WITHOUT_ID(XQUOTASYNC), WITHOUT_ID(XGETQSTATV));

/* clang-format off */
#define ID_AND_DATA \
	{ "id", SWITCH_MASKED("cmd", COMMAND_BITS, ids, UID) }, \
	{ "addr", SWITCH_MASKED("cmd", COMMAND_BITS, commands, ADDRESS) }
/* clang-format on */

SYSCALL_AS("op:$cmd, *", quotactl, INT, 0, { "cmd", WRITTEN_BY(write_command, FLAGS(commands)) },
	   { "special", PATH }, ID_AND_DATA);
SYSCALL_AS("fd, op:$cmd, *", quotactl_fd, INT, 0, { "fd", FD },
	   { "cmd", WRITTEN_BY(write_command, FLAGS(commands)) }, ID_AND_DATA);
