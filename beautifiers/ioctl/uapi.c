/* The table has offsets in place of pointers, so that it costs the dynamic linker nothing. */
#include "ioctl/uapi.h"

#include <string.h>

#include "names.h"

#define PASTE(a, b) a##b
#define MEMBER_FOR(line) PASTE(line_, line)

struct uapi_texts {
#define COMMAND(name, header, type, ...) \
	char MEMBER_FOR(__LINE__)[sizeof(#name "\0" header "\0" type)];
#include "numbers/ioctls.h"
#undef COMMAND
};

static const struct uapi_texts texts = {
#define COMMAND(name, header, type, ...) #name "\0" header "\0" type,
#include "numbers/ioctls.h"
#undef COMMAND
};

/* In the order of the numbers' low halves. A number is 0 on an ABI that lacks the command. */
static const struct uapi_entry {
	u32 numbers[ABI_COUNT];
	u32 text;
} entries[] = {
#define COMMAND(name, header, type, ...) \
	{ { EACH_ABI(__VA_ARGS__) }, offsetof(struct uapi_texts, MEMBER_FOR(__LINE__)) },
#include "numbers/ioctls.h"
#undef COMMAND
};

static u16 low_half(const struct uapi_entry *entry)
{
	return entry->numbers[0] | entry->numbers[1] | entry->numbers[2] | entry->numbers[3];
}

static const struct uapi_entry *first_from(u16 low)
{
	const struct uapi_entry *first = entries;

	for (size_t count = ARRAY_SIZE(entries); count;) {
		size_t half = count / 2;

		if (low_half(first + half) < low) {
			first += half + 1;
			count -= half + 1;
		} else {
			count = half;
		}
	}
	return first;
}

void uapi_find(enum abi abi, u32 number, struct uapi_commands *found)
{
	const struct uapi_entry *entry = first_from(number), *end = entries + ARRAY_SIZE(entries);

	found->count = 0;
	for (; number && entry < end && low_half(entry) == (u16)number; entry++) {
		const char *name = (const char *)&texts + entry->text, *header;
		bool has_any_size = entry->numbers[abi] == (number | COMMAND_SIZE_BITS);

		if ((entry->numbers[abi] != number && !has_any_size) ||
		    found->count == NAMESAKES_MAX)
			continue;
		header = strchr(name, '\0') + 1;
		found->list[found->count++] =
			(struct uapi_command){ name, header, strchr(header, '\0') + 1,
					       has_any_size };
	}
}
