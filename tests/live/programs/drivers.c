/* The ioctls of drivers as programs really make them, with what their devices would answer. */
/* On 32-bit ABIs, V4L2 has other numbers for programs with a narrow time_t. */
#define _TIME_BITS 64
#define _FILE_OFFSET_BITS 64
#include <fcntl.h>
#include <linux/bsg.h>
#include <linux/btrfs.h>
#include <linux/dm-ioctl.h>
#include <linux/gpio.h>
#include <linux/input.h>
#include <linux/nbd.h>
#include <linux/ptp_clock.h>
#include <linux/rtc.h>
#include <linux/videodev2.h>
#include <linux/watchdog.h>
#include <mtd/mtd-user.h>
#include <mtd/ubi-user.h>
#include <scsi/sg.h>
#include <stdint.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#if __has_include(<asm/kvm.h>)
#include <linux/kvm.h>
#endif

#include "drivers.h"

#define REFUSED(command, argument, text, ...) \
	(IOCTL(FAILING, command, argument), \
	 expect("ioctl(fd: -1, cmd: " #command ", arg: " text ") = -1 EBADF <*>", ##__VA_ARGS__))
#define ANSWERED(command, argument, text, ...) \
	(IOCTL(SUCCEEDING, command, argument), \
	 expect("ioctl(fd: -2, cmd: " #command ", arg: " text ") = 0 <*>", ##__VA_ARGS__))

static int file;

static void clocks(void)
{
	struct rtc_wkalrm alarm = { .enabled = 1, .time = { 1, 2, 3, 4, 5, 126, -1, -1, -1 } };
	struct rtc_param features = { .param = RTC_PARAM_FEATURES, .uvalue = 0x11 };
	struct ptp_sys_offset offset = { .n_samples = 1,
					 .ts = { { 9, 1, 0 }, { 8, 2, 0 }, { 9, 3, 0 } } };
	struct ptp_perout_request pulse = { .period.sec = 1, .flags = PTP_PEROUT_PHASE };
	struct watchdog_info watchdog = { WDIOF_SETTIMEOUT | WDIOF_MAGICCLOSE, 2, "softdog" };

	REFUSED(RTC_WKALM_SET, &alarm,
		"{ enabled: 1, pending: 0, time: { tm_sec: 1, tm_min: 2, tm_hour: 3, tm_mday: 4, tm_mon: 5, tm_year: 126, tm_wday: -1, tm_yday: -1, tm_isdst: -1 } }");
	REFUSED(RTC_RD_TIME, &alarm.time, "%p", &alarm.time);
	ANSWERED(RTC_PARAM_GET, &features,
		 "{ param: FEATURES, uvalue: ALARM|UPDATE_INTERRUPT, index: 0 }");
	REFUSED(RTC_PARAM_GET, &features, "{ param: FEATURES, index: 0 }");
	ANSWERED(
		PTP_SYS_OFFSET, &offset,
		"{ n_samples: 1, ts: [{ sec: 9, nsec: 1 }, { sec: 8, nsec: 2 }, { sec: 9, nsec: 3 }] }");
	REFUSED(PTP_SYS_OFFSET, &offset, "{ n_samples: 1 }");
	REFUSED(PTP_PEROUT_REQUEST2, &pulse,
		"{ phase: { sec: 0, nsec: 0 }, period: { sec: 1, nsec: 0 }, index: 0, flags: PHASE }");
	ANSWERED(
		WDIOC_GETSUPPORT, &watchdog,
		"{ options: SETTIMEOUT|MAGICCLOSE, firmware_version: 0x2, identity: \"softdog\" }");
	REFUSED(WDIOC_SETOPTIONS, &(int){ WDIOS_DISABLECARD }, "DISABLECARD");
}

static void pins_and_flash(void)
{
	struct gpio_v2_line_request lines = {
		.offsets = { 4, 17 },
		.consumer = "door",
		.num_lines = 2,
		.fd = file,
		.config = { .flags = GPIO_V2_LINE_FLAG_INPUT,
			    .num_attrs = 1,
			    .attrs = { { { .id = GPIO_V2_LINE_ATTR_ID_DEBOUNCE,
					   .debounce_period_us = 50 },
					 2 } } }
	};
	struct mtd_info_user flash = {
		MTD_NANDFLASH, MTD_WRITEABLE, 1 << 27, 1 << 17, 2048, 64, 0
	};
	struct ubi_mkvol_req volume = { .vol_id = 3,
					.alignment = 1,
					.bytes = 4096,
					.vol_type = UBI_STATIC_VOLUME,
					.name_len = 4,
					.name = "root" };

	ANSWERED(
		GPIO_V2_GET_LINE_IOCTL, &lines,
		"{ offsets: [4, 17], consumer: \"door\", config: { flags: INPUT, num_attrs: 1, attrs: [{ attr: { id: DEBOUNCE, debounce_period_us: 50 }, mask: 0x2 }] }, num_lines: 2, event_buffer_size: 0, fd: %d<<*>/file> }",
		file);
	ANSWERED(
		MEMGETINFO, &flash,
		"{ type: NANDFLASH, flags: WRITEABLE, size: 134217728, erasesize: 131072, writesize: 2048, oobsize: 64 }");
	REFUSED(OTPSELECT, &(int){ MTD_OTP_USER }, "USER");
	REFUSED(UBI_IOCMKVOL, &volume,
		"{ vol_id: 3, alignment: 1, bytes: 4096, vol_type: STATIC_VOLUME, flags: 0, name_len: 4, name: \"root\" }");
	REFUSED(NBD_SET_SOCK, file, "%d<<*>/file>", file);
	REFUSED(NBD_SET_FLAGS, NBD_FLAG_HAS_FLAGS | NBD_FLAG_SEND_TRIM, "HAS_FLAGS|SEND_TRIM");
}

static void input_devices(void)
{
	struct input_absinfo axis = { -5, -127, 127, 0, 15, 0 };
	struct ff_effect rumble = { .type = FF_RUMBLE, .id = -1, .u.rumble = { 7, 8 } };
	uint8_t keys[40] = { [KEY_A / 8] = 1 << KEY_A % 8, [BTN_LEFT / 8] = 1 << BTN_LEFT % 8 };
	char name[] = "Mouse";
	pthread_t supervisor;

	ANSWERED(EVIOCGID, (&(struct input_id){ BUS_USB, 0x46d, 0xc077, 0x111 }),
		 "{ bustype: USB, vendor: 0x46d, product: 0xc077, version: 0x111 }");
	ANSWERED(EVIOCGABS(ABS_Y), &axis,
		 "{ value: -5, minimum: -127, maximum: 127, fuzz: 0, flat: 15, resolution: 0 }");
	REFUSED(EVIOCSFF, &rumble,
		"{ type: RUMBLE, id: -1, <*>, rumble: { strong_magnitude: 7, weak_magnitude: 8 } }");
	supervisor = start_supervisor();
	IOCTL(SUPERVISED, EVIOCGBIT(EV_KEY, sizeof(keys)), keys);
	expect("ioctl(fd: -3, cmd: EVIOCGBIT(EV_KEY, 40), arg: [KEY_A, BTN_LEFT]) = 40 <*>");
	IOCTL(SUPERVISED, EVIOCGNAME(sizeof(name)), name);
	expect("ioctl(fd: -3, cmd: EVIOCGNAME(6), arg: \"Mouse\") = 6 <*>");
	stop_supervisor(supervisor);
}

static struct {
	struct dm_ioctl header;
	char data[1024];
} message;

static void begin_message(unsigned int targets, unsigned int flags)
{
	memset(&message, 0, sizeof(message));
	message.header = (struct dm_ioctl){ .version = { 4, 48, 0 },
					    .data_size = sizeof(message),
					    .data_start = sizeof(message.header),
					    .target_count = targets,
					    .flags = flags,
					    .name = "vg-root" };
}

static void put(size_t offset, const void *bytes, size_t size)
{
	memcpy(message.data + offset, bytes, size);
}

#define PUT(offset, type, ...) put(offset, &(type){ __VA_ARGS__ }, sizeof(type))
#define PUT_TEXT(offset, text) put(offset, text, sizeof(text))
#define LINEAR "{ sector_start: 0, length: 8, <*>target_type: \"linear\", string: \"8:1 2048\" }"

static void device_mapper(void)
{
	static const unsigned int others[] = { DM_VERSION,     DM_REMOVE_ALL,  DM_DEV_CREATE,
					       DM_DEV_REMOVE,  DM_DEV_SUSPEND, DM_DEV_STATUS,
					       DM_DEV_WAIT,    DM_TABLE_CLEAR, DM_DEV_SET_GEOMETRY,
					       DM_DEV_ARM_POLL };

	begin_message(2, DM_READONLY_FLAG);
	PUT(0, struct dm_target_spec, .length = 8, .next = 56, .target_type = "linear");
	PUT_TEXT(40, "8:1 2048");
	PUT(56, struct dm_target_spec, .sector_start = 8, .length = 9, .target_type = "zero");
	REFUSED(DM_TABLE_LOAD, &message,
		"{ version: [4, 48, 0], data_size: 1336, data_start: 312, target_count: 2, open_count: 0, flags: READONLY, event_nr: 0, dev: 0:0, name: \"vg-root\", uuid: \"\", records: [" LINEAR
		", { sector_start: 8, length: 9, target_type: \"zero\", string: \"\" }] }");
	ANSWERED(DM_TABLE_STATUS, &message,
		 "{ <*> uuid: \"\" } => { <*> records: [" LINEAR ", { sector_start: 8, <*> }] }");
	/* The third would be where the second is. */
	message.header.target_count = 3;
	REFUSED(DM_TABLE_LOAD, &message, "{ <*> \"zero\", string: \"\" }, ...] }");
	for (size_t i = 0; i < COUNT(others); i++)
		IOCTL(SUCCEEDING, others[i], &message);

	begin_message(0, 0);
	PUT(0, struct dm_name_list, .dev = makedev(254, 0), .next = 24);
	PUT_TEXT(12, "vg");
	PUT(16, uint32_t, 7);
	PUT(24, struct dm_name_list, .dev = makedev(254, 1));
	PUT_TEXT(36, "swap");
	ANSWERED(
		DM_LIST_DEVICES, &message,
		"{ <*> records: [{ dev: 254:0, name: \"vg\", event_nr: 7 }, { dev: 254:1, name: \"swap\", event_nr: 0 }] }");
	begin_message(0, 0);
	PUT(0, struct dm_target_versions, .version = { 1, 4, 0 });
	PUT_TEXT(16, "linear");
	ANSWERED(DM_LIST_VERSIONS, &message,
		 "{ <*> records: [{ name: \"linear\", version: [1, 4, 0] }] }");
	begin_message(0, 0);
	ANSWERED(DM_TABLE_DEPS, &message, "{ <*> records: [{ count: 0, deps: [] }] }");
	PUT(0, uint32_t, 1);
	PUT(8, uint64_t, makedev(8, 1));
	ANSWERED(DM_TABLE_DEPS, &message, "{ <*> records: [{ count: 1, deps: [8:1] }] }");
	PUT(0, uint32_t, UINT32_MAX);
	ANSWERED(DM_TABLE_DEPS, &message, "{ <*> records: [...] }");
	message.header.data_size = message.header.data_start;
	ANSWERED(DM_LIST_DEVICES, &message, "{ <*> } => { <*> uuid: \"\" }");
	begin_message(0, DM_DATA_OUT_FLAG);
	PUT_TEXT(0, "renamed");
	PUT_TEXT(8, "@stats_list");
	REFUSED(DM_DEV_RENAME, &message, "{ <*> records: [{ string: \"renamed\" }] }");
	ANSWERED(
		DM_TARGET_MSG, &message,
		"{ <*> message: \"@stats_list\" }] } => { <*> records: [{ string: \"renamed\" }] }");
}

static void scsi(void)
{
	unsigned char inquiry[] = { 0x12, 0, 0, 0, 8, 0 }, data[] = "QEMUdisk", sense[8] = "p";
	struct iovec pieces[] = { { data, 4 }, { data + 4, 4 } };
	struct sg_io_hdr request = { .interface_id = 'S',
				     .dxfer_direction = SG_DXFER_FROM_DEV,
				     .cmd_len = sizeof(inquiry),
				     .mx_sb_len = sizeof(sense),
				     .dxfer_len = sizeof(data) - 1,
				     .dxferp = data,
				     .cmdp = inquiry,
				     .sbp = sense,
				     .timeout = 5000 };
	struct sg_io_v4 newer = { .guard = 'Q',
				  .request_len = sizeof(inquiry),
				  .request = (uintptr_t)inquiry,
				  .max_response_len = sizeof(sense),
				  .response = (uintptr_t)sense,
				  .dout_xfer_len = 2,
				  .dout_xferp = (uintptr_t)data,
				  .din_xfer_len = sizeof(data) - 1,
				  .din_xferp = (uintptr_t)data };

	REFUSED(SG_IO, &request,
		"{ interface_id: \"S\", dxfer_direction: FROM_DEV, cmd_len: 6, mx_sb_len: 8, iovec_count: 0, dxfer_len: 8, dxferp: %p, cmdp: \"<*>\", sbp: %p, timeout: 5000, flags: 0, pack_id: 0, usr_ptr: NULL }",
		data, sense);
	request.resid = 2;
	request.sb_len_wr = 1;
	request.info = SG_INFO_CHECK;
	ANSWERED(
		SG_IO, &request,
		"{ <*> dxferp: \"QEMUdi\", cmdp: <*>, sbp: \"p\", <*> resid: 2, duration: 0, info: CHECK }");
	request.dxfer_direction = SG_DXFER_TO_FROM_DEV;
	ANSWERED(SG_IO, &request, "{ <*> dxferp: \"QEMUdisk\" => \"QEMUdi\", <*> }");
	request.dxfer_direction = SG_DXFER_FROM_DEV;
	request.dxferp = pieces;
	request.iovec_count = COUNT(pieces);
	ANSWERED(
		SG_IO, &request,
		"{ <*> dxferp: [{ iov_base: \"QEMU\", iov_len: 4 }, { iov_base: \"di\", iov_len: 4 }], <*> }");
	request.dxfer_direction = SG_DXFER_TO_DEV;
	ANSWERED(SG_IO, &request, "{ <*> { iov_base: \"disk\", iov_len: 4 }], <*> }");
	REFUSED(SG_IO, &newer,
		"{ guard: \"Q\", protocol: SCSI, subprotocol: SCSI_CMD, <*> dout_xferp: \"QE\", din_xferp: %p, <*> }",
		data);
	newer.din_resid = 4;
	newer.response_len = 1;
	ANSWERED(SG_IO, &newer, "{ <*> response: \"p\", <*> din_xferp: \"QEMU\", <*> }");
	REFUSED(SG_SCSI_RESET, &(int){ 0x100 | SG_SCSI_RESET_BUS }, "NO_ESCALATE|BUS");
}

static void video(void)
{
	struct v4l2_capability camera = { .driver = "uvcvideo",
					  .version = 0x60103,
					  .capabilities =
						  V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING };
	struct v4l2_format format = {
		.type = V4L2_BUF_TYPE_VIDEO_CAPTURE,
		.fmt.pix = { .width = 640, .height = 480, .pixelformat = V4L2_PIX_FMT_YUYV }
	};
	struct v4l2_plane plane = { .bytesused = 5, .length = 9, .m.mem_offset = 0x1000 };
	struct v4l2_buffer frame = { .index = 2,
				     .type = V4L2_BUF_TYPE_VIDEO_CAPTURE,
				     .flags = V4L2_BUF_FLAG_MAPPED |
					      V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC,
				     .memory = V4L2_MEMORY_MMAP,
				     .m.offset = 0x2000,
				     .length = 1 };
	struct v4l2_queryctrl next = { .id = V4L2_CTRL_FLAG_NEXT_CTRL | V4L2_CID_BRIGHTNESS };
	char station[] = "jazz";
	struct v4l2_ext_control list[] = {
		{ .id = V4L2_CID_ZOOM_ABSOLUTE, .value64 = 3 },
		{ .id = V4L2_CID_RDS_TX_PS_NAME, .size = 4, .string = station }
	};
	struct v4l2_ext_controls controls = { .count = COUNT(list),
					      .error_idx = 1,
					      .controls = list };

	ANSWERED(
		VIDIOC_QUERYCAP, &camera,
		"{ driver: \"uvcvideo\", card: \"\", bus_info: \"\", version: 6.1.3, capabilities: VIDEO_CAPTURE|STREAMING, device_caps: 0 }");
	REFUSED(VIDIOC_S_FMT, &format,
		"{ type: VIDEO_CAPTURE, pix: { width: 640, height: 480, pixelformat: YUYV, field: ANY, bytesperline: 0, sizeimage: 0, colorspace: DEFAULT } }");
	REFUSED(VIDIOC_G_FMT, &format, "{ type: VIDEO_CAPTURE }");
	REFUSED(VIDIOC_DQBUF, &frame, "{ type: VIDEO_CAPTURE }");
	ANSWERED(
		VIDIOC_DQBUF, &frame,
		"{ index: 2, type: VIDEO_CAPTURE, bytesused: 0, flags: MAPPED|TIMESTAMP_MONOTONIC|TSTAMP_SRC_EOF, field: ANY, timestamp: { tv_sec: 0, tv_usec: 0 }, sequence: 0, memory: MMAP, offset: 0x2000, length: 1 }");
	frame.type = V4L2_BUF_TYPE_VIDEO_CAPTURE_MPLANE;
	frame.m.planes = &plane;
	ANSWERED(
		VIDIOC_QUERYBUF, &frame,
		"{ <*> planes: [{ bytesused: 5, length: 9, offset: 0x1000, data_offset: 0 }], length: 1 }");
	REFUSED(VIDIOC_QUERYCTRL, &next, "{ id: NEXT_CTRL|BRIGHTNESS }");
	REFUSED(VIDIOC_S_EXT_CTRLS, &controls,
		"{ which: CUR_VAL, count: 2, error_idx: 1, controls: [{ id: ZOOM_ABSOLUTE, size: 0, value: 3, value64: 3 }, { id: RDS_TX_PS_NAME, size: 4, string: \"jazz\" }] }");
	ANSWERED(
		VIDIOC_G_EXT_CTRLS, &controls,
		"{ which: CUR_VAL, count: 2, controls: [{ id: ZOOM_ABSOLUTE, <*> string: \"jazz\" }] }");
	ANSWERED(VIDIOC_TRY_EXT_CTRLS, &controls, "{ <*> \"jazz\" }] => [<*> \"jazz\" }] }");
}

static void virtual_machines(void)
{
#ifdef KVMIO
	struct kvm_userspace_memory_region memory = { .flags = KVM_MEM_READONLY,
						      .guest_phys_addr = 0xe0000,
						      .memory_size = 4096 };

	REFUSED(KVM_CHECK_EXTENSION, KVM_CAP_IRQFD, "IRQFD");
	REFUSED(KVM_SET_USER_MEMORY_REGION, &memory,
		"{ slot: 0, flags: READONLY, guest_phys_addr: 0xe0000, memory_size: 4096, userspace_addr: 0 }");
	REFUSED(KVM_IRQFD, (&(struct kvm_irqfd){ .fd = file, .gsi = 5 }),
		"{ fd: %d<<*>/file>, gsi: 5, flags: 0 }", file);
#endif
#if defined(__x86_64__) || defined(__i386__)
	/* A count, and then one entry. */
	uint32_t cpuid[12] = { 1, 0, 7, 0, KVM_CPUID_FLAG_SIGNIFCANT_INDEX, 1, 2, 3, 4 };

	ANSWERED(
		KVM_GET_SUPPORTED_CPUID, cpuid,
		"{ nent: 1, entries: [{ function: 0x7, index: 0, flags: SIGNIFCANT_INDEX, eax: 0x1, ebx: 0x2, ecx: 0x3, edx: 0x4 }] }");
	REFUSED(KVM_SET_CPUID2, cpuid, "{ nent: 1, entries: [{ function: 0x7, <*> }] }");
#endif
}

static void btrfs_searches(void)
{
	static const struct btrfs_ioctl_search_header root = { 7, 256, 0, 132, 3 },
						      inode = { 8, 257, 0, 1, 0 };
	static struct btrfs_ioctl_search_args search = {
		.key = { .tree_id = 1, .max_objectid = UINT64_MAX, .max_type = 132, .nr_items = 2 }
	};
	struct btrfs_ioctl_search_args_v2 *longer = calloc(1, sizeof(*longer) + 100);
	struct {
		uint32_t counts[4];
		uint64_t offset;
		char path[8];
	} paths = { { 0, 0, 1, 0 }, 8, "etc/x" };
	uint64_t references[] = { 0, 3, 257, 4096, 5 };

	memcpy(search.buf, &root, sizeof(root));
	memcpy(search.buf + sizeof(root) + root.len, &inode, sizeof(inode));
	ANSWERED(
		BTRFS_IOC_TREE_SEARCH, &search,
		"{ key: { tree_id: ROOT_TREE_OBJECTID, min_objectid: 0, max_objectid: UINT64_MAX, <*> max_type: ROOT_ITEM_KEY, nr_items: 2 }, buf: [{ transid: 7, objectid: FIRST_FREE_OBJECTID, offset: 0, type: ROOT_ITEM_KEY, len: 3 }, { transid: 8, objectid: 257, offset: 0, type: INODE_ITEM_KEY, len: 0 }] }");
	*longer = (struct btrfs_ioctl_search_args_v2){ .key = search.key, .buf_size = 100 };
	memcpy(longer->buf, search.buf, longer->buf_size);
	ANSWERED(BTRFS_IOC_TREE_SEARCH_V2, longer,
		 "{ <*> buf_size: 100, buf: [{ transid: 7, <*> }, { transid: 8, <*> }] }");
	REFUSED(BTRFS_IOC_TREE_SEARCH_V2, longer, "{ <*> nr_items: 2 }, buf_size: 100 }");
	free(longer);
	ANSWERED(
		BTRFS_IOC_INO_PATHS,
		(&(struct btrfs_ioctl_ino_path_args){
			.inum = 257, .size = sizeof(paths), .fspath = (uintptr_t)&paths }),
		"{ inum: 257, size: 32, fspath: { bytes_left: 0, bytes_missing: 0, elem_cnt: 1, elem_missed: 0, val: [\"etc/x\"] } }");
	ANSWERED(BTRFS_IOC_LOGICAL_INO,
		 (&(struct btrfs_ioctl_logical_ino_args){ .size = sizeof(references),
							  .inodes = (uintptr_t)references }),
		 "{ <*> val: [{ inum: 257, offset: 4096, root: 5 }] } }");
}

static void btrfs(void)
{
	static struct btrfs_ioctl_vol_args_v2 snapshot = { .flags = BTRFS_SUBVOL_RDONLY |
								    BTRFS_SUBVOL_QGROUP_INHERIT,
							   .size = 80,
							   .name = "today" };
	static struct btrfs_ioctl_get_dev_stats errors = { .devid = 1,
							   .nr_items = 2,
							   .values = { 0, 6 } };
	/* Of each struct with a flexible array, the words. */
	uint64_t inheritance[10] = { [1] = 1, [9] = 300 }, spaces[] = { 1, 1, 0x21, 8192, 4096 };
	__u64 sources[] = { 5, 300 };

	snapshot.fd = file;
	snapshot.qgroup_inherit = (void *)inheritance;
	REFUSED(BTRFS_IOC_SNAP_CREATE_V2, &snapshot,
		"{ fd: %d<<*>/file>, flags: RDONLY|QGROUP_INHERIT, size: 80, qgroup_inherit: { flags: 0, num_qgroups: 1, <*> qgroups: [300] }, name: \"today\" }",
		file);
	ANSWERED(
		BTRFS_IOC_SPACE_INFO, spaces,
		"{ space_slots: 1, total_spaces: 1, spaces: [{ flags: DATA|DUP, total_bytes: 8192, used_bytes: 4096 }] }");
	spaces[0] = 0;
	ANSWERED(BTRFS_IOC_SPACE_INFO, spaces, "{ space_slots: 0, total_spaces: 1 }");
	ANSWERED(
		BTRFS_IOC_GET_DEV_STATS, &errors,
		"{ devid: 1, nr_items: 2, flags: 0, values: [{ name: WRITE_ERRS, count: 0 }, { name: READ_ERRS, count: 6 }] }");
	REFUSED(BTRFS_IOC_SEND,
		(&(struct btrfs_ioctl_send_args){
			.send_fd = file, .clone_sources_count = 2, .clone_sources = sources }),
		"{ send_fd: %d<<*>/file>, clone_sources_count: 2, clone_sources: [FS_TREE_OBJECTID, 300], parent_root: 0, flags: 0 }",
		file);
	btrfs_searches();
}

int main(void)
{
	file = open("file", O_RDWR | O_CREAT, 0600);
	REQUIRE(file >= 0);
	filter_ioctls(SUCCEEDING, SECCOMP_RET_ERRNO, 0);
	clocks();
	pins_and_flash();
	device_mapper();
	scsi();
	video();
	virtual_machines();
	btrfs();
	input_devices();
	return 0;
}
