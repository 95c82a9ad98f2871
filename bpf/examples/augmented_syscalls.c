/* File names and socket addresses, decoded by hand: the skeleton to copy. */
#include <augtrace/augmenter.h>

/* A number of this type is shown in host order. */
typedef unsigned short __be16;

enum family { INET = 2, INET6 = 10 };

struct inet_address {
	enum family family : 16;
	__be16 port;
	struct {
		unsigned char a, b, c, d;
	} host;
};

struct inet6_address {
	enum family family : 16;
	__be16 port;
	unsigned int flow;
	unsigned char host[16];
};

/* The label comes first. It is the name that 'augtrace list' shows for the argument to replace. */
AUGMENT_ENTER(open, const char *path)
{
	AUGMENT_STRING(filename, path);
	return AUGMENT_KEEP;
}

AUGMENT_ENTER(openat, int directory, const char *path)
{
	AUGMENT_STRING(filename, path);
	return AUGMENT_KEEP;
}

/* An argument that nothing replaces, such as an address of another family, is shown as usual. */
AUGMENT_ENTER(connect, int fd, const void *address, unsigned int length)
{
	unsigned short family;

	if (!AUGMENT_READ(&family, address))
		return AUGMENT_KEEP;
	if (family == INET && length >= sizeof(struct inet_address))
		AUGMENT_STRUCT(uservaddr, (const struct inet_address *)address);
	else if (family == INET6 && length >= sizeof(struct inet6_address))
		AUGMENT_STRUCT(uservaddr, (const struct inet6_address *)address);
	return AUGMENT_KEEP;
}
