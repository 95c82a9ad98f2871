/* AIO and io_uring, with arbitrary values. */
#include <linux/aio_abi.h>
#include <sys/uio.h>
#include <time.h>

#include "sweep.h"

#define OPCODES 40

static void requests(void)
{
	const struct iovec vector = { LONG_TEXT, 40 };
	aio_context_t context = 0;
	struct iocb request, *list[] = { &request, NULL, (void *)UNMAPPED };
	const struct timespec no_time = { 0, 0 };
	const uint64_t signals = 1;
	const long mask[] = { (long)&signals, sizeof(signals) };

	for (int opcode = 0; opcode < 10; opcode++) {
		request = (struct iocb){ .aio_lio_opcode = opcode,
					 .aio_buf = POINTER(&vector),
					 .aio_nbytes = 1 };
		CALL(io_submit, 0, 1, list);
		memcpy(&request, filled(COUNTING), sizeof(request));
		request.aio_lio_opcode = opcode;
		request.aio_flags = opcode & 5;
		CALL(io_submit, 0, 1, list);
	}
	CALL(io_submit, 17, 3, list);

	CALL(io_cancel, 17, &request, &room);
	CALL(io_setup, 1, &context);
	request = (struct iocb){ .aio_lio_opcode = IOCB_CMD_POLL, .aio_buf = 5, .aio_data = 17 };
	CALL(io_submit, context, 1, list);
	CALL(io_getevents, context, 0, 2, &room, &no_time);
	CALL(io_pgetevents, context, 0, 2, &room, &no_time, mask);
	CALL(io_destroy, context);
}

static void rings(void)
{
	const uint64_t signals = 1, time[] = { 1, 2 };
	const uint64_t wait[] = { POINTER(&signals), 8, POINTER(time) };
	long ring = CALL(io_uring_setup, 2, filled(ZEROS));

	CALL(io_uring_register, ring, 8, filled(ZEROS), 3);
	CALL(io_uring_register, ring, 19, filled(ZEROS), 2);
	CALL(io_uring_register, ring, 20, ((uint64_t[]){ UINT32_MAX, ring }), 1);
	CALL(io_uring_register, ring, 27, ((uint32_t[]){ 5, 0, 0, 0 }), 1);
	CALL(io_uring_register, ring, 28, filled(ZEROS), 1);
	CALL(io_uring_register, ring, 9, NULL, 0);
	CALL(io_uring_setup, 0, filled(ONES));
	CALL(io_uring_setup, 0, filled(COUNTING));
	CALL(io_uring_enter, -1, 1, 2, 0, &signals, 8);
	CALL(io_uring_enter, -1, 1, 2, 0, &signals, 16);
	CALL(io_uring_enter, -1, 1, 2, 8, wait, sizeof(wait));
	CALL(io_uring_enter, -1, -1, -1, -1, 17, 64);
	CALL(io_uring_enter, -1, 0, 0, 0x8000, NULL, 0);
	for (int opcode = 0; opcode < OPCODES; opcode++) {
		int count = opcode >= 13 && opcode <= 16 ? 32 : opcode == 29 ? 0 : 1;

		/* These get arguments that make sense, elsewhere. */
		if (opcode == 17 || opcode == 19 || opcode == 31 || opcode == 35)
			continue;
		CALL(io_uring_register, -2, opcode, filled(ZEROS), count);
		if (opcode != 8 && opcode != 11 && opcode != 24 && opcode != 32 && opcode != 33)
			CALL(io_uring_register, -2, opcode, filled(COUNTING), count);
	}
	CALL(io_uring_register, 0, 0x80000001, NULL, 0);
}

static void query(void)
{
	uint64_t answer[6] = { 0 };

	CALL(io_uring_register, -1, 35,
	     ((uint64_t[5]){ 0, POINTER(answer), (uint64_t)sizeof(answer) << 32 }), 0);
}

static void newer_registrations(void)
{
	static uint64_t page[512] __attribute__((aligned(4096)));
	uint64_t region[8] = { POINTER(page), sizeof(page), 1 }, area[6] = { 17, 18, 19, 1 };
	uint64_t event[12] = { 17, 3 | 1ULL << 32, 18 };
	long ring = CALL(io_uring_setup, 2, ((uint32_t[30]){ [2] = 0x3040 }));

	CALL(io_uring_register, ring, 34, ((uint64_t[4]){ POINTER(region), 1 }), 1);
	CALL(io_uring_register, ring, 12, NULL, 0);
	CALL(io_uring_register, ring, 33, ((uint32_t[30]){ 4 }), 1);
	CALL(io_uring_register, -2, 32,
	     ((uint64_t[12]){ [2] = POINTER(area), POINTER(region), [9] = POINTER(event) }), 1);
	area[3] = 0;
	CALL(io_uring_register, -2, 32, ((uint64_t[12]){ 1, [2] = POINTER(area) }), 1);
	for (int operation = 0; operation < 3; operation++) {
		filled(ZEROS);
		room.words[1] = operation;
		CALL(io_uring_register, -2, 36, &room, 1);
		room.words[6] = 1;
		room.words[8] = 17;
		CALL(io_uring_register, -2, 36, &room, 1);
		CALL(io_uring_register, -2, 11, ((uint8_t[16]){ operation, 0, 3 }), 1);
		CALL(io_uring_register, -2, 27, ((uint8_t[16]){ [5] = operation, [8] = 17 }), 1);
	}
	filled(COUNTING);
	room.words[0] = 40;
	CALL(io_uring_register, -1, 31, &room, 1);
	CALL(io_uring_register, -1, 31, ((uint32_t[16]){ 40, -1, [7] = 3 }), 1);
	CALL(io_uring_register, -2, 37,
	     ((uint64_t[9]){ 1, 1 | 1ULL << 32, 1, POINTER(&(uint64_t){ BPF_RET }) }), 1);
	CALL(io_uring_register, -2, 17, ((uint64_t[]){ 5, 1 }), 16);
}

int main(void)
{
	requests();
	rings();
	query();
	newer_registrations();
	return 0;
}
