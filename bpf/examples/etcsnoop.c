/* Only the opens of absolute paths under /etc/. */
#include <augtrace/augmenter.h>

static inline __attribute__((always_inline)) int only_etc(struct augtrace_call *call,
							  const char *filename)
{
	char start[sizeof("/etc/")];

	/* If the name is not in memory yet, this drop is void and the program runs again at exit.
	 */
	if (!AUGMENT_READ_STRING(start, filename))
		return AUGMENT_DROP;
	return AUGMENT_STARTS_WITH(start, "/etc/") ? AUGMENT_KEEP : AUGMENT_DROP;
}

AUGMENT_ENTER(open, const char *filename)
{
	return only_etc(call, filename);
}

AUGMENT_ENTER(openat, int dfd, const char *filename)
{
	return only_etc(call, filename);
}

AUGMENT_ENTER(openat2, int dfd, const char *filename)
{
	return only_etc(call, filename);
}
