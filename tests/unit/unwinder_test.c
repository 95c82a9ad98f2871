/* The unwinder without a kernel: address spaces over time, stacks of noise, and damaged objects. */
#include <fcntl.h>
#include <sanitizer/lsan_interface.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/memory.h"
#include "names.h"
#include "records.h"
#include "stack_chunks.h"
#include "mappings/proc_maps.h"
#include "unwind/image.h"
#include "unwind/spaces.h"
#include "unwind/unwinder.h"

#define UNKNOWN (~0ULL)
#define STACK 0x7000000

static struct record_mapping change_of(enum space_change kind, u64 time, u32 pid)
{
	return (struct record_mapping){
		.head = { sizeof(struct record_mapping), RECORD_MAPPING, kind, time }, .pid = pid
	};
}

static void change(struct spaces *spaces, enum space_change kind, u64 time, u32 pid, u64 until)
{
	struct record_mapping record = change_of(kind, time, pid);

	record.parent = 1;
	record.until = until;
	spaces_change(spaces, &record);
}

static void map(struct spaces *spaces, u64 time, u32 pid, struct mapping mapping)
{
	struct record_mapping record = change_of(SPACE_MAPPED, time, pid);

	record.mapping = mapping;
	spaces_change(spaces, &record);
}

static u64 offset_at(struct spaces *spaces, u64 time, u32 pid, u32 tid, u64 address)
{
	const struct mapping *mapping = space_find(
		spaces_find(spaces, &(struct record_task){ .pid = pid, .tid = tid }, time),
		address);

	return mapping ? mapping->offset + address - mapping->start : UNKNOWN;
}

static void a_mapping_replaces_what_it_overlaps(UNUSED void **state)
{
	static const u64 expected[][2] = { { 99, UNKNOWN }, { 100, 1000 },   { 119, 1019 },
					   { 120, 2000 },   { 130, 1030 },   { 150, 3000 },
					   { 249, 3099 },   { 250, UNKNOWN } };
	struct spaces *spaces = spaces_new();

	map(spaces, 1, 1, (struct mapping){ 100, 200, 1000, NULL });
	map(spaces, 2, 1, (struct mapping){ 120, 130, 2000, NULL });
	map(spaces, 3, 1, (struct mapping){ 160, 170, 9000, NULL });
	map(spaces, 4, 1, (struct mapping){ 150, 250, 3000, NULL });
	for (size_t i = 0; i < ARRAY_SIZE(expected); i++)
		assert_int_equal(offset_at(spaces, 5, 1, 1, expected[i][0]), expected[i][1]);
	spaces_free(spaces);
}

static void an_unmapping_leaves_the_rest_and_a_child_s_copy(UNUSED void **state)
{
	struct record_mapping gap = change_of(SPACE_UNMAPPED, 3, 1);
	struct spaces *spaces = spaces_new();

	for (u64 start = 0; start < 100000; start += 10)
		map(spaces, 1, 1, (struct mapping){ start, start + 5, start, NULL });
	change(spaces, SPACE_FORKED, 2, 2, 0);
	gap.mapping = (struct mapping){ 12, 99991, 0, NULL };
	spaces_change(spaces, &gap);
	assert_int_equal(offset_at(spaces, 4, 1, 1, 11), 11);
	assert_int_equal(offset_at(spaces, 4, 1, 1, 12), UNKNOWN);
	assert_int_equal(offset_at(spaces, 4, 1, 1, 5000), UNKNOWN);
	assert_int_equal(offset_at(spaces, 4, 1, 1, 99991), 99991);
	assert_int_equal(offset_at(spaces, 4, 2, 2, 5000), 5000);
	spaces_free(spaces);
}

static void a_space_follows_fork_and_exec(UNUSED void **state)
{
	struct spaces *spaces = spaces_new();

	map(spaces, 1, 1, (struct mapping){ 100, 200, 1000, NULL });
	change(spaces, SPACE_FORKED, 2, 2, 0);
	map(spaces, 3, 1, (struct mapping){ 100, 200, 2000, NULL });
	assert_int_equal(offset_at(spaces, 4, 2, 2, 100), 1000);
	change(spaces, SPACE_EMPTIED, 5, 2, 0);
	change(spaces, SPACE_EMPTIED, 5, 2, 0);
	assert_int_equal(offset_at(spaces, 6, 2, 2, 100), UNKNOWN);
	assert_int_equal(offset_at(spaces, 4, 2, 2, 100), 1000);
	change(spaces, SPACE_GONE, 7, 2, 0);
	assert_null(spaces_find(spaces, &(struct record_task){ .pid = 2 }, 8));
	spaces_free(spaces);
}

static void a_space_that_may_be_stale_is_not_used(UNUSED void **state)
{
	struct spaces *spaces = spaces_new();

	map(spaces, 1, 1, (struct mapping){ 100, 200, 1000, NULL });
	change(spaces, SPACE_LEFT, 3, 1, 0);
	assert_int_equal(offset_at(spaces, 2, 1, 1, 100), 1000);
	assert_int_equal(offset_at(spaces, 4, 1, 1, 100), UNKNOWN);
	assert_int_equal(offset_at(spaces, 4, 1, 9, 100), 1000);

	change(spaces, SPACE_CHANGES_LOST, 5, 0, 8);
	map(spaces, 6, 1, (struct mapping){ 100, 200, 2000, NULL });
	assert_int_equal(offset_at(spaces, 9, 1, 9, 100), UNKNOWN);
	change(spaces, SPACE_EMPTIED, 10, 1, 12);
	map(spaces, 10, 1, (struct mapping){ 100, 200, 3000, NULL });
	assert_int_equal(offset_at(spaces, 11, 1, 1, 100), UNKNOWN);
	assert_int_equal(offset_at(spaces, 12, 1, 1, 100), 3000);
	spaces_free(spaces);
}

/* Tells the unwinder of our own code, and returns the mapping of the C library. */
static struct mapping map_ourselves(struct unwinder *unwinder, struct mapped_files *files, int proc)
{
	char *text = proc_maps_read(proc, getpid()), *rest = text;
	struct mapping_report report = { .pid = getpid() };
	struct mapping library = { 0 };

	while (proc_maps_next(&rest, &report)) {
		struct record_mapping record = change_of(SPACE_MAPPED, 1, 1);

		record.mapping = (struct mapping){ report.start, report.end, report.offset,
						   files_find(files, &report) };
		assert_null(unwinder_enrich(unwinder, &record.head));
		if (strstr(report.path, "/libc.so"))
			library = record.mapping;
	}
	free(text);
	assert_non_null(library.file);
	return library;
}

/* Like what a stack holds: code addresses, stack addresses, and anything. */
static void fill_with_noise(u64 *words, size_t count, struct mapping code, u64 *seed)
{
	for (size_t i = 0; i < count; i++) {
		u64 number = next_random(seed);
		u64 kinds[] = { code.start + (number >> 8) % 65536, STACK + (number >> 8) % 256 * 8,
				number };

		words[i] = kinds[number % 7 % 3];
	}
}

static void noise_leaves_only_frames_in_the_record(UNUSED void **state)
{
	struct unwinder *unwinder = unwinder_new(&(struct depth_options){ .max_stack = 8 });
	int proc = open("/proc", O_PATH);
	struct mapped_files *files = files_new(proc);
	struct mapping library = map_ourselves(unwinder, files, proc);
	u64 seed = 1, words[256];

	for (int round = 0; round < 500; round++) {
		struct built_call built = { .call = { .head = { sizeof(built.call), RECORD_CALL, 0,
								2 },
						      .task = { .pid = 1, .tid = 1 } } };
		struct user_registers registers = { .time = 2,
						    .abi = round % 8 ? ABI_NATIVE : ABI_COMPAT };
		const struct record_call *call;
		const struct chunk *kept, *frames;

		fill_with_noise(registers.saved, SAVED_WORDS, library, &seed);
		fill_with_noise(words, ARRAY_SIZE(words), library, &seed);
		add_chunk(&built,
			  (struct chunk){ 0, sizeof(registers), CHUNK_USER_REGISTERS, PHASE_STACK,
					  0 },
			  &registers);
		add_text(&built, PHASE_ENTRY, 0x1000, "argument");
		add_chunk(&built,
			  (struct chunk){ STACK, sizeof(words) - round, CHUNK_MEMORY, PHASE_STACK,
					  0 },
			  words);
		call = (const void *)unwinder_enrich(unwinder, &built.call.head);
		kept = (const void *)(call + 1);
		assert_memory_equal(kept + 1, "argument", 8);
		frames = (const void *)((const u8 *)(kept + 1) + 8);
		assert_int_equal(frames->kind, CHUNK_USER_FRAMES);
		assert_true(frames->size >= sizeof(struct user_stack) + sizeof(struct user_frame));
		assert_ptr_equal((const u8 *)(frames + 1) + frames->size,
				 (const u8 *)call + call->head.size);
	}
	unwinder_free(unwinder);
	files_free(files);
	close(proc);
}

/* It is small, and built with debug info. */
static int copy_of_small_program(size_t *size)
{
	char *self = realpath("/proc/self/exe", NULL), *path;
	int copy = memfd_create("object", 0), fd;

	*strrchr(self, '/') = '\0';
	path = must_format("%s/../programs/call_chain", self);
	fd = open(path, O_RDONLY);
	free(path);
	free(self);
	assert_true(fd >= 0);
	*size = sendfile(copy, fd, NULL, 1 << 20);
	close(fd);
	return copy;
}

static size_t count_named_sites(int fd)
{
	struct image *image = image_reader.read((int[FILE_PARTS]){ fd, -1, -1 });
	size_t count = 0;

	for (u64 offset = 0; image && offset < 0x4000; offset += 16) {
		const struct code_site *site = image_site(image, offset);

		for (size_t i = 0; site && i < site->count; i++)
			count += *(site->positions[i].function ?: "") &&
				 *(site->positions[i].file ?: "");
	}
	if (image)
		image_reader.free(image);
	return count;
}

static void a_damaged_object_only_loses_names(UNUSED void **state)
{
	u64 seed = 1;

	for (int round = 0; round < 200; round++) {
		size_t size;
		int fd = copy_of_small_program(&size);

		if (!round)
			assert_true(count_named_sites(fd) > 20);
		for (int i = 0; i < 24; i++)
			assert_int_equal(pwrite(fd, &(u8){ round * 37 + i }, 1,
						(off_t)(next_random(&seed) % size)),
					 1);
		/* libelf itself leaks on some damage. */
		__lsan_disable();
		count_named_sites(fd);
		__lsan_enable();
		assert_int_equal(ftruncate(fd, 40), 0);
		assert_int_equal(count_named_sites(fd), 0);
		close(fd);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_mapping_replaces_what_it_overlaps),
		cmocka_unit_test(an_unmapping_leaves_the_rest_and_a_child_s_copy),
		cmocka_unit_test(a_space_follows_fork_and_exec),
		cmocka_unit_test(a_space_that_may_be_stale_is_not_used),
		cmocka_unit_test(noise_leaves_only_frames_in_the_record),
		cmocka_unit_test(a_damaged_object_only_loses_names),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
