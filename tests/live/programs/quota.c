#include "files.h"

#include <linux/dqblk_xfs.h>
#include <linux/quota.h>

enum { NR_QUOTACTL_FD = 443, QUOTA_FD = 110 };

#define COMMAND(name, type) QCMD((unsigned int)Q_##name, type)
#define LIMITS \
	"dqb_bhardlimit: 8, dqb_bsoftlimit: 4, dqb_curspace: 0, dqb_ihardlimit: 3, dqb_isoftlimit: 2, dqb_curinodes: 0, dqb_btime: 0, dqb_itime: 0"

static const struct if_dqblk limits = { .dqb_bhardlimit = 8,
					.dqb_bsoftlimit = 4,
					.dqb_ihardlimit = 3,
					.dqb_isoftlimit = 2,
					.dqb_valid = QIF_LIMITS };

static void check_inputs(void)
{
	const struct fs_disk_quota xfs = { .d_version = 1,
					   .d_flags = FS_PROJ_QUOTA,
					   .d_fieldmask = FS_DQ_BHARD,
					   .d_id = 5,
					   .d_blk_hardlimit = 6,
					   .d_rtbcount = 7,
					   .d_rtbwarns = 8 };
	const struct if_dqinfo info = { 1, 2, 1, IIF_BGRACE };
	const unsigned int states = FS_QUOTA_UDQ_ACCT | FS_QUOTA_GDQ_ENFD;

	CALL(quotactl, COMMAND(SYNC, GRPQUOTA), "absent", 5, 6);
	expect("quotactl(cmd: SYNC|GRPQUOTA, special: \"absent\") = %s", result());
	CALL(quotactl, COMMAND(QUOTAON, USRQUOTA), "absent", QFMT_VFS_V1, "aquota");
	expect("quotactl(cmd: QUOTAON|USRQUOTA, special: \"absent\", id: VFS_V1, addr: \"aquota\") = %s",
	       result());
	CALL(quotactl, COMMAND(SETQUOTA, USRQUOTA), "absent", 5, &limits);
	expect("quotactl(cmd: SETQUOTA|USRQUOTA, special: \"absent\", id: 5, addr: { " LIMITS
	       ", dqb_valid: BLIMITS|ILIMITS }) = %s",
	       result());
	CALL(quotactl, COMMAND(SETINFO, USRQUOTA), "absent", 5, &info);
	expect("quotactl(cmd: SETINFO|USRQUOTA, special: \"absent\", addr: { dqi_bgrace: 1, dqi_igrace: 2, dqi_flags: ROOT_SQUASH, dqi_valid: BGRACE }) = %s",
	       result());
	CALL(quotactl, COMMAND(XSETQLIM, PRJQUOTA), "absent", 5, &xfs);
	expect("quotactl(cmd: XSETQLIM|PRJQUOTA, special: \"absent\", id: 5, addr: { d_version: 1, d_flags: PROJ_QUOTA, d_fieldmask: BHARD, d_id: 5, d_blk_hardlimit: 6, <*>, d_rtbcount: 7, d_rtbtimer: 0, d_rtbwarns: 8 }) = %s",
	       result());
	CALL_NUMBER(NR_QUOTACTL_FD, FILE_FD, COMMAND(XQUOTAON, USRQUOTA), 0, &states);
	expect("quotactl_fd(fd: 100</file>, cmd: XQUOTAON|USRQUOTA, addr: UDQ_ACCT|GDQ_ENFD) = %s",
	       result());
	CALL(quotactl, 0x1207, "absent", 5, 6);
	expect("quotactl(cmd: 0x1207, special: \"absent\", id: 5, addr: 0x6) = %s", result());
}

static void check_outputs(void)
{
	uint64_t room[32] = { FS_QSTATV_VERSION1 };

	/* Only some kernels have quotas on tmpfs. */
	if (mount("none", "dir", "tmpfs", 0, "usrquota"))
		return;
	move_fd(open("dir", O_RDONLY), QUOTA_FD);
	REQUIRE(!CALL_NUMBER(NR_QUOTACTL_FD, QUOTA_FD, COMMAND(SETQUOTA, USRQUOTA), 5, &limits));
	CALL_NUMBER(NR_QUOTACTL_FD, QUOTA_FD, COMMAND(XGETQSTATV, USRQUOTA), 0, room);
	expect("quotactl_fd(fd: 110</dir>, cmd: XGETQSTATV|USRQUOTA, addr: { qs_version: 1, qs_flags: UDQ_ACCT|UDQ_ENFD, <*>, qs_btimelimit: 604800, <*> }) = 0");
	CALL_NUMBER(NR_QUOTACTL_FD, QUOTA_FD, COMMAND(XGETQSTAT, USRQUOTA), 0, room);
	expect("quotactl_fd(fd: 110</dir>, cmd: XGETQSTAT|USRQUOTA, addr: { qs_version: 1, qs_flags: UDQ_ACCT|UDQ_ENFD, <*>, qs_btimelimit: 604800, <*> }) = 0");
	CALL_NUMBER(NR_QUOTACTL_FD, QUOTA_FD, COMMAND(GETFMT, USRQUOTA), 0, room);
	expect("quotactl_fd(fd: 110</dir>, cmd: GETFMT|USRQUOTA, addr: SHMEM) = 0");
	CALL_NUMBER(NR_QUOTACTL_FD, QUOTA_FD, COMMAND(GETNEXTQUOTA, USRQUOTA), 1, room);
	expect("quotactl_fd(fd: 110</dir>, cmd: GETNEXTQUOTA|USRQUOTA, id: 1, addr: { " LIMITS
	       ", dqb_valid: <*>, dqb_id: 5 }) = 0");
}

int main(void)
{
	enter_own_root();
	check_inputs();
	check_outputs();
	return 0;
}
