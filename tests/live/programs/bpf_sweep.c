/* bpf and perf_event_open, with arbitrary values. */
#include <linux/bpf.h>
#include <linux/perf_event.h>

#include "sweep.h"

#define COMMANDS 42
#define ATTACH_TYPES 64

static const struct bpf_insn program[] = { { .code = BPF_ALU64 | BPF_MOV, .dst_reg = 1, .imm = -2 },
					   { .code = BPF_ALU64 | BPF_MOV, .imm = 5 },
					   { .code = BPF_JMP | BPF_EXIT } };
static char log_text[256];

static void describe(long fd, void *info, unsigned int size)
{
	CALL(bpf, BPF_OBJ_GET_INFO_BY_FD,
	     (&(union bpf_attr){ .info = { fd, size, POINTER(info) } }), 16);
}

static void real_objects(void)
{
	static const uint32_t types[] = {
		0x0001eb9f, 24, 0, 16, 16, 4, 1, 1 << 24, 4, 32, 'i' << 8
	};
	static uint64_t arrays[8][32];
	union bpf_attr attr = { .map_type = BPF_MAP_TYPE_ARRAY,
				.key_size = 4,
				.value_size = 8,
				.max_entries = 2,
				.map_name = "counts" };
	long map = CALL(bpf, BPF_MAP_CREATE, &attr, 72), fd;

	describe(map, filled(ZEROS), 200);
	describe(map, filled(ZEROS), 24);
	attr = (union bpf_attr){ .prog_type = BPF_PROG_TYPE_SOCKET_FILTER,
				 .insn_cnt = COUNT(program),
				 .insns = POINTER(program),
				 .license = POINTER("GPL"),
				 .log_level = 1,
				 .log_size = sizeof(log_text),
				 .log_buf = POINTER(log_text),
				 .prog_name = "five" };
	CALL(bpf, BPF_PROG_LOAD, &attr, 64);
	attr.log_level = attr.log_size = attr.log_buf = 0;
	fd = CALL(bpf, BPF_PROG_LOAD, &attr, 120);
	CALL(bpf, BPF_PROG_BIND_MAP, ((int[]){ fd, map, 0 }), 12);
	describe(fd, filled(ZEROS), 300);
	describe(fd,
		 &(struct bpf_prog_info){ .xlated_prog_len = sizeof(arrays[0]),
					  .xlated_prog_insns = POINTER(arrays[0]),
					  .nr_map_ids = 4,
					  .map_ids = POINTER(arrays[1]),
					  .nr_prog_tags = 2,
					  .prog_tags = POINTER(arrays[2]),
					  .nr_jited_ksyms = 2,
					  .jited_ksyms = POINTER(arrays[3]),
					  .nr_jited_func_lens = 2,
					  .jited_func_lens = POINTER(arrays[4]) },
		 sizeof(struct bpf_prog_info));
	attr = (union bpf_attr){ .test = { .prog_fd = fd,
					   .data_size_in = 16,
					   .data_in = POINTER(LONG_TEXT),
					   .data_size_out = 64,
					   .data_out = POINTER(arrays[5]) } };
	CALL(bpf, BPF_PROG_TEST_RUN, &attr, 80);
	attr = (union bpf_attr){ .btf = POINTER(types), .btf_size = sizeof(types) };
	describe(CALL(bpf, BPF_BTF_LOAD, &attr, 28), filled(ZEROS), 32);
}

static void commands(void)
{
	for (int command = 0; command < COMMANDS; command++) {
		CALL(bpf, command, filled(ZEROS), 4);
		CALL(bpf, command, filled(ZEROS), 256);
		CALL(bpf, command, filled(COUNTING), 256);
		CALL(bpf, command, filled(ONES), 256);
	}
	CALL(bpf, BPF_MAP_CREATE, &room, 0);
	CALL(bpf, BPF_MAP_CREATE, NULL, 8);
	CALL(bpf, BPF_MAP_CREATE, UNMAPPED, 8);
	for (int type = 0; type < ATTACH_TYPES; type++) {
		filled(COUNTING);
		room.words[2] = type;
		room.words[3] = 0;
		CALL(bpf, BPF_LINK_CREATE, &room, 64);
	}
}

static void events(void)
{
	for (enum filling filling = 0; filling < FILLINGS; filling++)
		for (int type = 0; type < 7; type++) {
			filled(filling);
			room.words[0] = type;
			room.words[1] = type ? 144 : 64;
			CALL(perf_event_open, &room, -1, -1, -1, filling - 1);
		}
	CALL(perf_event_open, filled(ONES), 0, 0, 0, 0x100);
	CALL(perf_event_open, NULL, 0, 0, 0, 4);
}

int main(void)
{
	real_objects();
	give_up_power();
	commands();
	events();
	return 0;
}
