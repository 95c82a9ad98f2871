#include <asm/termbits.h>
#include <fcntl.h>
#include <linux/blkpg.h>
#include <linux/fiemap.h>
#include <linux/fs.h>
#include <linux/kd.h>
#include <linux/loop.h>
#include <linux/nsfs.h>
#include <linux/serial.h>
#include <linux/sockios.h>
#include <linux/userfaultfd.h>
#include <linux/vt.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "expect.h"

#define IOCTL(fd, command, argument) CALL(ioctl, fd, command, argument)
#define ANY_FD "ioctl(fd: <*>, cmd: "
#define BAD_FD "ioctl(fd: -1, cmd: "

static void terminals(void)
{
	struct termios2 modes = { .c_iflag = ICRNL | IXON,
				  .c_oflag = OPOST | TAB3,
				  .c_cflag = B9600 | CS8 | CREAD,
				  .c_lflag = ISIG | ECHO,
				  .c_cc = { [VINTR] = 3, [VMIN] = 1, [VEOL2] = 9 } };
	const char *shown =
		"c_iflag: ICRNL|IXON, c_oflag: OPOST|TAB3, c_cflag: B9600|CS8|CREAD, c_lflag: ISIG|ECHO, c_line: TTY, c_cc: { INTR: 3, QUIT: 0, ERASE: 0, KILL: 0, EOF: 0, TIME: 0, MIN: 1, SWTC: 0, START: 0, STOP: 0, SUSP: 0, EOL: 0, REPRINT: 0, DISCARD: 0, WERASE: 0, LNEXT: 0, EOL2: 9 }";
	struct winsize size = { 24, 80, 1, 2 };
	int master = open("/dev/ptmx", O_RDWR | O_NOCTTY), number = 0;
	long peer;

	REQUIRE(master >= 0);
	IOCTL(master, TIOCSPTLCK, &number);
	expect(ANY_FD "TIOCSPTLCK, arg: 0) = 0");
	IOCTL(master, TIOCGPTN, &number);
	expect(ANY_FD "TIOCGPTN, arg: %d) = 0", number);
	peer = IOCTL(master, TIOCGPTPEER, O_RDWR | O_NOCTTY);
	expect(ANY_FD "TIOCGPTPEER, arg: RDWR|NOCTTY) = %ld</dev/pts/%d>", peer, number);
	IOCTL(peer, TCSETSW, &modes);
	expect(ANY_FD "TCSETSW, arg: { %s }) = 0", shown);
	IOCTL(peer, TCGETS, &modes);
	expect(ANY_FD "TCGETS, arg: { %s }) = 0", shown);
	IOCTL(peer, TCGETS2, &modes);
	expect(ANY_FD "TCGETS2, arg: { %s, c_ispeed: 9600, c_ospeed: 9600 }) = 0", shown);
	IOCTL(-1, TCGETS, &modes);
	expect(BAD_FD "TCGETS, arg: %p) = %s", &modes, result());
	IOCTL(peer, TIOCSWINSZ, &size);
	expect(ANY_FD
	       "TIOCSWINSZ, arg: { ws_row: 24, ws_col: 80, ws_xpixel: 1, ws_ypixel: 2 }) = 0");
	/* The kernel looks at 32 bits of the command. */
	IOCTL(peer, ~0xffffffffUL | TCFLSH, TCIOFLUSH);
	expect(ANY_FD "TCFLSH, arg: IOFLUSH) = 0");
	IOCTL(-1, TIOCMSET, &(int){ TIOCM_DTR | 0x100000 });
	expect(BAD_FD "TIOCMSET, arg: DTR|0x100000) = %s", result());
}

static void files(void)
{
	int fd = open("file", O_RDWR | O_CREAT, 0600), number;
	struct file_dedupe_range *dedupe = calloc(1, sizeof(*dedupe) + sizeof(*dedupe->info));
	struct fiemap *map = calloc(1, sizeof(*map) + 2 * sizeof(*map->fm_extents));

	REQUIRE(dedupe && map);
	*dedupe = (struct file_dedupe_range){ .src_length = 3, .dest_count = 1 };
	*dedupe->info = (struct file_dedupe_range_info){ .dest_fd = -1, .dest_offset = 4 };
	*map = (struct fiemap){ .fm_length = 9,
				.fm_flags = FIEMAP_FLAG_SYNC,
				.fm_extent_count = 2 };
	REQUIRE(pwrite(fd, "abc", 3, 0) == 3);
	IOCTL(fd, FIONREAD, &number);
	expect(ANY_FD "FIONREAD, arg: 3) = 0");
	IOCTL(fd, FIOCLEX, 7);
	expect(ANY_FD "FIOCLEX) = 0");
	IOCTL(-1, FICLONE, fd);
	expect(BAD_FD "FICLONE, arg: %d<<*>/file>) = %s", fd, result());
	IOCTL(-1, FICLONERANGE, (&(struct file_clone_range){ fd, 1, 1ULL << 32, 3 }));
	expect(BAD_FD
	       "FICLONERANGE, arg: { src_fd: %d<<*>/file>, src_offset: 1, src_length: 4294967296, dest_offset: 3 }) = %s",
	       fd, result());
	IOCTL(-1, FS_IOC_SETFLAGS, &(int){ FS_APPEND_FL | FS_NOCOW_FL });
	expect(BAD_FD "FS_IOC_SETFLAGS, arg: APPEND|NOCOW) = %s", result());
	IOCTL(-1, FIDEDUPERANGE, dedupe);
	expect(BAD_FD
	       "FIDEDUPERANGE, arg: { src_offset: 0, src_length: 3, dest_count: 1, info: [{ dest_fd: -1, dest_offset: 4 }] }) = %s",
	       result());
	if (!IOCTL(fd, FIDEDUPERANGE, dedupe))
		expect(ANY_FD
		       "FIDEDUPERANGE, <*> dest_offset: 4 }], results: [{ bytes_deduped: 0, status: -9 }] }) = 0");
	IOCTL(-1, FS_IOC_FIEMAP, map);
	expect(BAD_FD
	       "FS_IOC_FIEMAP, arg: { fm_start: 0, fm_length: 9, fm_flags: SYNC, fm_extent_count: 2 }) = %s",
	       result());
	if (!IOCTL(fd, FS_IOC_FIEMAP, map))
		expect(ANY_FD
		       "FS_IOC_FIEMAP, <*> fm_mapped_extents: 1, fm_extent_count: 2, fm_extents: [{ fe_logical: 0, fe_physical: %llu, fe_length: %llu, fe_flags: LAST<*> }] }) = 0",
		       map->fm_extents[0].fe_physical, map->fm_extents[0].fe_length);
	free(dedupe);
	free(map);
}

/* No device is touched. */
static void block_devices(void)
{
	struct blkpg_partition partition = { 1, 2, 3, "dev", "vol" };
	struct loop_config config = { .fd = -1,
				      .block_size = 512,
				      .info = { .lo_offset = 5,
						.lo_flags = LO_FLAGS_AUTOCLEAR,
						.lo_file_name = "image",
						.lo_init = { 0, 7 } } };

	IOCTL(-1, BLKGETSIZE64, 8);
	expect(BAD_FD "BLKGETSIZE64, arg: 0x8) = %s", result());
	IOCTL(-1, BLKDISCARD, ((__u64[]){ 1, 2 }));
	expect(BAD_FD "BLKDISCARD, arg: [1, 2]) = %s", result());
	IOCTL(-1, BLKPG, (&(struct blkpg_ioctl_arg){ BLKPG_ADD_PARTITION, 0, 9, &partition }));
	expect(BAD_FD
	       "BLKPG, arg: { op: ADD_PARTITION, flags: 0, datalen: 9, data: { start: 1, length: 2, pno: 3, devname: \"dev\", volname: \"vol\" } }) = %s",
	       result());
	IOCTL(-1, LOOP_CONFIGURE, &config);
	expect(BAD_FD
	       "LOOP_CONFIGURE, arg: { fd: -1, block_size: 512, info: { <*> lo_offset: 5, <*> lo_flags: AUTOCLEAR, lo_file_name: \"image\", <*> lo_init: [0, 0x7] } }) = %s",
	       result());
	IOCTL(-1, LOOP_SET_STATUS,
	      (&(struct loop_info){ .lo_rdevice = 3, .lo_offset = 4, .lo_name = "old" }));
	expect(BAD_FD
	       "LOOP_SET_STATUS, <*> lo_rdevice: 0x3, lo_offset: 4, <*> lo_name: \"old\", <*>) = %s",
	       result());
}

static void interfaces(void)
{
	struct ifreq request = { .ifr_name = "lo", .ifr_flags = IFF_UP }, list[4];
	struct ifconf all = { sizeof(list), { .ifcu_req = list } };
	int fd, ipv6;

	REQUIRE(!unshare(CLONE_NEWNET));
	fd = socket(AF_INET, SOCK_DGRAM, 0);
	IOCTL(fd, SIOCSIFFLAGS, &request);
	expect(ANY_FD "SIOCSIFFLAGS, arg: { ifr_name: \"lo\", ifr_flags: UP }) = 0");
	IOCTL(fd, SIOCGIFFLAGS, &request);
	expect(ANY_FD "SIOCGIFFLAGS, arg: { ifr_name: \"lo\", ifr_flags: UP|LOOPBACK<*> }) = 0");
	IOCTL(fd, SIOCGIFHWADDR, &request);
	expect(ANY_FD
	       "SIOCGIFHWADDR, arg: { ifr_name: \"lo\", ifr_hwaddr: { family: LOOPBACK, addr: 00:00:00:00:00:00 } }) = 0");
	IOCTL(fd, SIOCGIFNETMASK, &request);
	expect(ANY_FD
	       "SIOCGIFNETMASK, arg: { ifr_name: \"lo\", ifr_netmask: { .family: INET, port: 0, addr: 255.0.0.0 } }) = 0");
	IOCTL(fd, SIOCGIFCONF, &all);
	expect(ANY_FD
	       "SIOCGIFCONF, arg: { ifc_len: %zu => %zu, ifc_buf: [{ ifr_name: \"lo\", ifr_addr: { .family: INET, port: 0, addr: 127.0.0.1 } }] }) = 0",
	       sizeof(list), sizeof(*list));
	IOCTL(fd, SIOCGIFNAME, &(struct ifreq){ .ifr_ifindex = 1 });
	expect(ANY_FD "SIOCGIFNAME, arg: { ifr_name: \"lo\", ifr_ifindex: 1 }) = 0");
	IOCTL(fd, SIOCGIFMTU, &(struct ifreq){ .ifr_name = "none" });
	expect(ANY_FD "SIOCGIFMTU, arg: { ifr_name: \"none\" }) = %s", result());
	ipv6 = socket(AF_INET6, SOCK_DGRAM, 0);
	if (ipv6 >= 0) {
		IOCTL(ipv6, SIOCDIFADDR, ((int[]){ 0, 0, 0, 0, 64, 9 }));
		expect(ANY_FD
		       "SIOCDIFADDR, arg: { ifr6_addr: ::, ifr6_prefixlen: 64, ifr6_ifindex: 9 }) = %s",
		       result());
	}
	fd = IOCTL(fd, SIOCGSKNS, 0);
	expect(ANY_FD "SIOCGSKNS) = %d<net:[<*>]>", fd);
	IOCTL(fd, NS_GET_NSTYPE, 0);
	/* Older kernels have this for 64-bit programs only. */
	expect(ANY_FD "NS_GET_NSTYPE) = %s", last_errno ? result() : "1073741824 (NEWNET)");
}

static void processes(void)
{
	__u64 info[8] = { 1 };
	int pid = getpid(), fd = CALL(pidfd_open, pid, 0);

	if (!IOCTL(fd, _IOWR(0xff, 11, info), info))
		expect(ANY_FD
		       "PIDFD_GET_INFO, arg: { mask: PID, <*> } => { mask: PID|CREDS<*> pid: %d, tgid: %d, <*> fsgid: 0 }) = 0",
		       pid, pid);
}

static void unknown_commands(void)
{
	char data[100];

	memset(data, 'x', sizeof(data));
	IOCTL(-1, _IO(0xee, 1), 5);
	expect(BAD_FD "{ dir: NONE, type: 0xee, nr: 0x1, size: 0 }, arg: 0x5) = %s", result());
	IOCTL(-1, _IOW(0xee, 2, char[3]), data);
	expect(BAD_FD "{ dir: WRITE, type: 0xee, nr: 0x2, size: 3 }, arg: \"xxx\") = %s", result());
	IOCTL(-1, _IOWR(0xee, 3, data), data);
	expect(BAD_FD
	       "{ dir: READ|WRITE, type: 0xee, nr: 0x3, size: 100 }, arg: \"xxxx<*>x\"...) = %s",
	       result());
	IOCTL(-1, _IOR(0xee, 4, int), data);
	expect(BAD_FD "{ dir: READ, type: 0xee, nr: 0x4, size: 4 }, arg: %p) = %s", data, result());
}

static void page_faults(void)
{
	struct uffdio_api handshake = { .api = UFFD_API };
	long fd = CALL(userfaultfd, 0);

	if (fd >= 0 && !IOCTL(fd, UFFDIO_API, &handshake))
		expect(ANY_FD
		       "UFFDIO_API, arg: { api: 0xaa, features: 0 => <*>EVENT_REMAP<*>, ioctls: <*>REGISTER|UNREGISTER|API }) = 0");
	IOCTL(-1, UFFDIO_WAKE, (&(struct uffdio_range){ 0x1000, 8192 }));
	expect(BAD_FD "UFFDIO_WAKE, arg: { start: 0x1000, len: 8192 }) = %s", result());
}

static void consoles(void)
{
	IOCTL(-1, KDSKBENT, (&(struct kbentry){ 5, 30, 0x101 }));
	expect(BAD_FD "KDSKBENT, arg: { kb_table: SHIFT|CTRL, kb_index: 30, kb_value: F2 }) = %s",
	       result());
	IOCTL(-1, KDSKBSENT, (&(struct kbsentry){ 24, "up" }));
	expect(BAD_FD "KDSKBSENT, arg: { kb_func: PGUP, kb_string: \"up\" }) = %s", result());
	IOCTL(-1, VT_SETMODE, (&(struct vt_mode){ VT_PROCESS, 0, 10, 12, 0 }));
	expect(BAD_FD
	       "VT_SETMODE, arg: { mode: PROCESS, waitv: 0, relsig: 10, acqsig: 12, frsig: 0 }) = %s",
	       result());
}

static int has_btf(void)
{
	return !access("/sys/kernel/btf/vmlinux", F_OK);
}

static void shared_numbers(void)
{
	struct termios modes = { 0 };
	int sequencer;

	IOCTL(-1, _IO(0xaf, 1), 0);
	expect(BAD_FD "VHOST_SET_OWNER, arg: 0) = %s", result());
	IOCTL(-1, _IOR('H', 4, char[200]), 0);
	expect(BAD_FD "HIDIOCGRAWNAME(200), arg: NULL) = %s", result());
	IOCTL(-1, _IO('A', 1), 0);
	expect(BAD_FD "AGPIOC_ACQUIRE or APM_IOC_STANDBY, arg: 0) = %s", result());
	if (!has_btf())
		return;
	IOCTL(socket(AF_UNIX, SOCK_STREAM, 0), SIOCPROTOPRIVATE, 0);
	expect(ANY_FD "SIOCUNIXFILE, arg: 0) = %s", result());
	/* With O_PATH, no driver hears of it. */
	REQUIRE(!mknod("sequencer", S_IFCHR, makedev(14, 1)));
	sequencer = open("sequencer", O_PATH);
	IOCTL(sequencer, TCSETS, &modes);
	expect(ANY_FD "SNDCTL_TMR_START, arg: %p) = %s", &modes, result());
}

static void described_by_the_kernel(void)
{
	if (!has_btf())
		return;
	IOCTL(-1, TIOCSISO7816, (&(struct serial_iso7816){ .tg = 2, .clk = 7 }));
	expect(BAD_FD
	       "TIOCSISO7816, arg: { flags: 0, tg: 2, sc_fi: 0, sc_di: 0, clk: 7, reserved: [0, 0, 0, 0, 0] }) = %s",
	       result());
	IOCTL(-1, _IOW(0xaf, 0, __u64), &(__u64){ 5 });
	expect(BAD_FD "VHOST_SET_FEATURES, arg: 5) = %s", result());
}

int main(void)
{
	terminals();
	files();
	block_devices();
	interfaces();
	processes();
	unknown_commands();
	page_faults();
	consoles();
	shared_numbers();
	described_by_the_kernel();
	return 0;
}
