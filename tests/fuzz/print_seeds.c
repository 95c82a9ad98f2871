/* print_seeds FOLDER: makes an input for `types` of each print format on standard input. */
#include <err.h>
#include <stdio.h>
#include <unistd.h>

#include "record_stream.h"

#define LINE_SIZE 1024
#define FIELD(declaration, offset, size) \
	"\tfield:" declaration ";\toffset:" #offset ";\tsize:" #size ";\tsigned:0;\n"

/* clang-format off */
static const char format_start[] = "system\0name: event\nID: 1\nformat:\n"
	FIELD("int n", 8, 4) FIELD("u8 b", 12, 1) FIELD("void * p", 16, 8)
	FIELD("__data_loc char[] name", 24, 4) FIELD("__rel_loc char[] near", 28, 4)
	FIELD("char text[8]", 32, 8) FIELD("u32 words[2]", 40, 8) FIELD("u8 four[4]", 48, 4)
	FIELD("u8 address[28]", 52, 28) FIELD("u8 bytes[16]", 80, 16) "\nprint fmt: ";
/* clang-format on */

struct seed {
	u8 mode[STREAM_HEAD_SIZE];
	struct record_description description;
	char format[RECORD_ALIGN(sizeof(format_start) + LINE_SIZE)];
};

static const struct {
	struct record_start start;
	struct record_tracepoint tracepoint;
	u32 data[24];
} rest = {
	.start.head = { sizeof(rest.start), RECORD_START, 0, 0 },
	.tracepoint = { .head = { sizeof(rest.tracepoint) + sizeof(rest.data), RECORD_TRACEPOINT, 0,
				  0 },
			.size = sizeof(rest.data) },
	/* The id, and then the fields above. Both dynamic arrays are `text`, which holds "abcd". */
	.data = { 1, 0, 3, 2, 0x1234, 0, 8 << 16 | 32, 8 << 16, 0x64636261, 0, 5, 6, 0x100007f,
		  10 },
};

int main(int argc, char **argv)
{
	char line[LINE_SIZE];

	if (argc != 2 || chdir(argv[1]))
		errx(2, "usage: print_seeds FOLDER <PRINTS");
	for (int number = 1; fgets(line, sizeof(line), stdin); number++) {
		struct seed seed = { .description.head.type = RECORD_FORMAT };
		char *end =
			stpcpy(mempcpy(seed.format, format_start, sizeof(format_start) - 1), line);
		FILE *file;

		seed.description.size = end - seed.format;
		seed.description.head.size =
			sizeof(seed.description) + RECORD_ALIGN(seed.description.size);
		snprintf(line, sizeof(line), "print-%d", number);
		file = fopen(line, "w");
		if (!file ||
		    !fwrite(&seed, sizeof(seed.mode) + seed.description.head.size, 1, file) ||
		    !fwrite(&rest, sizeof(rest), 1, file) || fclose(file))
			err(1, "cannot write %s/%s", argv[1], line);
	}
	return 0;
}
