/* bpf and perf_event_open, with arbitrary values. */
#include <linux/bpf.h>
#include <linux/perf_event.h>

#include "sweep.h"

/* How many bytes of its attributes each command has. */
static const uint8_t sizes[] = { 92, 32, 32, 16, 24, 168, 20, 20, 32, 32, 76, 8,  8,
				 4,  12, 16, 64, 24, 40,  16, 48, 32, 4,  8,  56, 56,
				 56, 56, 16, 16, 4,  8,	  4,  8,  4,  12, 8,  20, 12 };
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
	CALL(bpf, BPF_MAP_LOOKUP_BATCH,
	     (&(union bpf_attr){ .batch = { 0, POINTER(arrays[0]), POINTER(arrays[1]),
					    POINTER(arrays[2]), 2, .map_fd = map } }),
	     56);
	CALL(bpf, BPF_MAP_GET_NEXT_ID, ((int[]){ room.words[1] - 1, 0 }), 8);
	CALL(bpf, BPF_PROG_BIND_MAP, ((int[]){ fd, map, 0 }), 12);
	describe(fd, filled(ZEROS), 40);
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
	static const uint8_t links[][2] = { { BPF_TRACE_FENTRY, 32 },
					    { BPF_TRACE_ITER, 28 },
					    { BPF_XDP, 16 },
					    { BPF_PERF_EVENT, 24 },
					    { 42, 48 },
					    { 45, 32 },
					    { 46, 32 },
					    { 48, 64 },
					    { 54, 32 },
					    { 59, 36 } };

	for (size_t command = 0; command < COUNT(sizes); command++) {
		CALL(bpf, command, filled(ZEROS), 256);
		for (size_t i = 0; i < COUNT(room.words); i++)
			room.words[i] = 8 + 256 * 4096 * (i + 1);
		CALL(bpf, command, &room, sizes[command]);
	}
	CALL(bpf, BPF_MAP_FREEZE, filled(COUNTING), 12);
	CALL(bpf, BPF_LINK_DETACH, &room, 12);
	CALL(bpf, 99, &room, 12);
	CALL(bpf, BPF_MAP_CREATE, &room, 0);
	CALL(bpf, BPF_MAP_CREATE, NULL, 8);
	CALL(bpf, BPF_MAP_CREATE, UNMAPPED, 8);
	for (size_t i = 0; i < COUNT(links); i++) {
		filled(COUNTING);
		room.words[2] = links[i][0];
		room.words[3] = 0;
		CALL(bpf, BPF_LINK_CREATE, &room, links[i][1]);
	}
}

static void events(void)
{
	for (enum filling filling = 0; filling < FILLINGS; filling++)
		for (int type = 0; type < 7; type++) {
			filled(filling);
			room.words[0] = type;
			room.words[1] = type ? 144 : 64;
			room.halves[55] = 0;
			room.words[23] = type;
			if (filling == ZEROS)
				room.words[10] = type << 15;
			CALL(perf_event_open, &room, -1, -1, -1, filling - 1);
		}
	filled(ZEROS);
	room.words[1] = 200;
	CALL(perf_event_open, &room, 0, 0, 0, 0x100);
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
