#include <linux/bpf.h>
#include <linux/perf_event.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/ioctl.h>

#include "expect.h"

#define UP_TO(member) (offsetof(union bpf_attr, member) + sizeof(((union bpf_attr *)0)->member))

static void get_info(long fd, void *info, unsigned int size)
{
	union bpf_attr attr = { .info = { fd, size, (uintptr_t)info } };

	REQUIRE(!CALL(bpf, BPF_OBJ_GET_INFO_BY_FD, &attr, sizeof(attr.info)));
}

static void map_info(long fd)
{
	struct bpf_map_info info = { 0 };

	get_info(fd, &info, offsetof(struct bpf_map_info, ifindex));
	expect("bpf(<*>info_len: 40, info: { type: HASH, id: %u, key_size: 4, value_size: 8, max_entries: 2, map_flags: NO_PREALLOC, name: \"counts\" } }, size: 16) = 0",
	       info.id);
}

static void program_info(long fd)
{
	struct bpf_prog_info info = { 0 };

	get_info(fd, &info, sizeof(info));
	expect("bpf(<*>info: { type: SOCKET_FILTER, id: %u, tag: %02x%02x<*>%02x, <*>load_time: %llu, <*>gpl_compatible: 0, <*>nr_prog_tags: 1, <*> }, size: 16) = 0",
	       info.id, info.tag[0], info.tag[1], info.tag[7], info.load_time);
}

static void btf_info(void)
{
	/* A header, one int, and its name. */
	static const uint32_t types[] = {
		0x0001eb9f, 24, 0, 16, 16, 4, 1, 1 << 24, 4, 32, 'i' << 8
	};
	union bpf_attr load = { .btf = (uintptr_t)types, .btf_size = sizeof(types) };
	long fd = CALL(bpf, BPF_BTF_LOAD, &load, UP_TO(btf_log_level));
	struct bpf_btf_info info = { 0 };

	get_info(fd, &info, 16);
	expect("bpf(<*>info: { btf: NULL, btf_size: 44, id: %u } }, size: 16) = 0", info.id);
}

static void maps(void)
{
	union bpf_attr attr = { .map_type = BPF_MAP_TYPE_HASH,
				.key_size = 4,
				.value_size = 8,
				.max_entries = 2,
				.map_flags = BPF_F_NO_PREALLOC,
				.map_name = "counts" };
	long fd = CALL(bpf, BPF_MAP_CREATE, &attr, UP_TO(btf_fd));

	expect("bpf(cmd: MAP_CREATE, uattr: { map_type: HASH, key_size: 4, value_size: 8, max_entries: 2, map_flags: NO_PREALLOC, inner_map_fd: 0, numa_node: 0, map_name: \"counts\", map_ifindex: 0, btf_fd: 0 }, size: 52) = %ld<<*>bpf-map>",
	       fd);
	map_info(fd);
	CALL(bpf, BPF_MAP_FREEZE, ((int[]){ -1, 0, 7 }), 12);
	expect("bpf(cmd: MAP_FREEZE, uattr: { map_fd: -1, ... }, size: 12) = %s", result());
	CALL(bpf, BPF_MAP_UPDATE_ELEM, ((uint64_t[]){ fd, 1, 2, BPF_NOEXIST }), 32);
	expect("bpf(cmd: MAP_UPDATE_ELEM, uattr: { map_fd: <*>bpf-map>, key: 0x1, value: 0x2, flags: NOEXIST }, size: 32) = %s",
	       result());
	CALL(bpf, BPF_OBJ_GET, ((uint64_t[]){ (uintptr_t) "none", 0 }), 16);
	expect("bpf(cmd: OBJ_GET, uattr: { pathname: \"none\", bpf_fd: 0, file_flags: 0 }, size: 16) = %s",
	       result());
	CALL(bpf, BPF_LINK_CREATE, ((int[]){ -1, 1, 37, 0 }), 16);
	expect("bpf(cmd: LINK_CREATE, uattr: { prog_fd: -1, target_ifindex: 1<lo>, attach_type: XDP, flags: 0 }, size: 16) = %s",
	       result());
	CALL(bpf, 0x777, "abc", 3);
	expect("bpf(cmd: 0x777, uattr: \"abc\", size: 3) = %s", result());
	CALL(bpf, BPF_MAP_FREEZE | 1 << 16, &(int){ -1 }, 4, NULL, 0);
	expect("bpf(cmd: MAP_FREEZE|COMMON_ATTRS, uattr: { map_fd: -1 }, size: 4, uattr_common: NULL, size_common: 0) = %s",
	       result());
}

static void programs(void)
{
	static char log[1024], packet[] = "0123456789abcdef";
	struct bpf_insn code[] = { { .code = BPF_ALU64 | BPF_MOV, .dst_reg = 1, .imm = -2 },
				   { .code = BPF_ALU64 | BPF_MOV, .imm = 5 },
				   { .code = BPF_JMP | BPF_EXIT } };
	union bpf_attr load = { .prog_type = BPF_PROG_TYPE_SOCKET_FILTER,
				.insn_cnt = 3,
				.insns = (uintptr_t)code,
				.license = (uintptr_t) "MIT",
				.log_level = 1,
				.log_size = sizeof(log),
				.log_buf = (uintptr_t)log };
	long fd = CALL(bpf, BPF_PROG_LOAD, &load, UP_TO(log_buf));
	union bpf_attr run = {
		.test = { .prog_fd = fd, .data_size_in = 16, .data_in = (uintptr_t)packet }
	};

	expect("bpf(cmd: PROG_LOAD, uattr: { prog_type: SOCKET_FILTER, insn_cnt: 3, insns: [{ code: 0xb7, dst_reg: 1, src_reg: 0, off: 0, imm: -2 }, <*>], license: \"MIT\", log_level: 1, log_size: 1024, log_buf: \"<*>processed 3 insns<*>\" }, size: 40) = %ld<<*>bpf-prog>",
	       fd);
	CALL(bpf, BPF_PROG_TEST_RUN, &run, UP_TO(test.duration));
	expect("bpf(cmd: PROG_TEST_RUN, uattr: { prog_fd: %ld<*>, retval: 5, data_size_in: 16, data_size_out: 0 => 16, data_in: \"0123456789abcdef\", data_out: NULL, <*>) = 0",
	       fd);
	program_info(fd);
	code[1].dst_reg = 2;
	CALL(bpf, BPF_PROG_LOAD, &load, UP_TO(log_buf));
	expect("bpf(cmd: PROG_LOAD, <*>log_buf: \"<*>R0 !read_ok<*>\" }, size: 40) = -1 EACCES (Permission denied)");
}

static void arrays_and_link(void)
{
	const struct bpf_insn code[] = { { .code = BPF_ALU64 | BPF_MOV },
					 { .code = BPF_JMP | BPF_EXIT } };
	union bpf_attr attr = { .prog_type = BPF_PROG_TYPE_PERF_EVENT,
				.insn_cnt = 2,
				.insns = (uintptr_t)code,
				.license = (uintptr_t) "MIT" };
	struct perf_event_attr event = { .type = PERF_TYPE_SOFTWARE,
					 .config = PERF_COUNT_SW_TASK_CLOCK,
					 .disabled = 1 };
	long program = CALL(bpf, BPF_PROG_LOAD, &attr, UP_TO(license));
	long map = CALL(bpf, BPF_MAP_CREATE, ((int[]){ BPF_MAP_TYPE_ARRAY, 4, 4, 1 }), 16);
	uint32_t ids[3] = { 0 }, link_info[16] = { 0 };
	uint64_t translated[2] = { 0 };
	struct bpf_prog_info info = { .xlated_prog_len = sizeof(uint64_t),
				      .xlated_prog_insns = (uintptr_t)translated,
				      .nr_map_ids = 3,
				      .map_ids = (uintptr_t)ids };
	long counter = CALL(perf_event_open, &event, 0, -1, -1, 0), link;

	REQUIRE(!CALL(bpf, BPF_PROG_BIND_MAP, ((int[]){ program, map, 0 }), 12));
	get_info(program, &info, sizeof(info));
	expect("bpf(<*>xlated_prog_len: 16, jited_prog_insns: NULL, xlated_prog_insns: [{ code: 0xb7, dst_reg: 0, src_reg: 0, off: 0, imm: 0 }, ...], <*>nr_map_ids: 1, map_ids: [%u], <*>) = 0",
	       ids[0]);
	link = CALL(bpf, BPF_LINK_CREATE, ((int[]){ program, counter, BPF_PERF_EVENT, 0, 0x77, 0 }),
		    24);
	if (link < 0)
		return;
	get_info(link, link_info, sizeof(link_info));
	/* Older kernels leave out the details, and then the cookie. */
	if (link_info[10])
		expect("bpf(<*>info: { type: PERF_EVENT, id: %u, prog_id: %u, perf_event_type: EVENT, config: 0x1, event_type: %u, cookie: 0x77 } }, size: 16) = 0",
		       link_info[1], info.id, link_info[8]);
}

static void events(void)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_SOFTWARE,
					.config = PERF_COUNT_SW_TASK_CLOCK,
					.sample_freq = 9,
					.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID,
					.disabled = 1,
					.freq = 1,
					.config2 = 1,
					.clockid = 1 };
	long fd = CALL(perf_event_open, &attr, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
	unsigned long long id;

	expect("perf_event_open(attr_uptr: { type: SOFTWARE, size: 0, config: TASK_CLOCK, sample_freq: 9, sample_type: IP|TID, read_format: 0, flags: disabled|freq, wakeup_events: 0, config1: 0 }, pid: 0, cpu: -1, group_fd: -1, flags: FD_CLOEXEC) = %ld<<*>perf_event<*>>",
	       fd);
	CALL(ioctl, fd, PERF_EVENT_IOC_ID, &id);
	expect("ioctl(<*> cmd: PERF_EVENT_IOC_ID, arg: %llu) = 0", id);
	attr.size = PERF_ATTR_SIZE_VER3;
	attr.type = PERF_TYPE_HW_CACHE;
	attr.config = PERF_COUNT_HW_CACHE_LL | PERF_COUNT_HW_CACHE_RESULT_MISS << 16;
	attr.freq = 0;
	attr.precise_ip = 2;
	attr.use_clockid = 1;
	CALL(perf_event_open, &attr, 0, -1, -1, 0x80);
	expect("perf_event_open(attr_uptr: { type: HW_CACHE, size: 96, config: LL|OP_READ|RESULT_MISS, sample_period: 9, <*> flags: disabled|precise_ip_2|use_clockid, <*> config2: 0x1, <*> clockid: MONOTONIC }, pid: 0, cpu: -1, group_fd: -1, flags: 0x80) = %s",
	       result());
	CALL(perf_event_open, 1, 0, -1, -1, 0);
	expect("perf_event_open(attr_uptr: 0x1, pid: 0, cpu: -1, group_fd: -1, flags: 0) = %s",
	       result());
}

int main(void)
{
	maps();
	programs();
	btf_info();
	arrays_and_link();
	events();
	return 0;
}
