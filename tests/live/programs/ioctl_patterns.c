/*
 * ioctl_patterns [HEADER]: makes each command of some headers on no fd, with several patterns as
 * its argument. Then a seccomp filter lets them all succeed, so that the patterns are outputs too.
 */
#include <stdbool.h>

#include "seccomp.h"

#if defined(__x86_64__)
#define OWN(a, b, c, d, ...) a
#elif defined(__i386__)
#define OWN(a, b, c, d, ...) b
#elif defined(__aarch64__)
#define OWN(a, b, c, d, ...) c
#else
#define OWN(a, b, c, d, ...) d
#endif

static const struct {
	const char *name, *header;
	unsigned int number;
} commands[] = {
#define COMMAND(name, header, type, ...) \
	{ #name, header, OWN(__VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, 0) },
#include "../../../beautifiers/numbers/ioctls.h"
};

static const char *wanted =
	"asm/ioctls asm/sockios linux/blkpg linux/blkzoned linux/counter "
	"linux/eventpoll linux/fs linux/fsverity linux/hdreg linux/if_tun "
	"linux/inotify linux/kd linux/lirc linux/loop linux/nsfs linux/perf_event "
	"linux/pidfd linux/random linux/seccomp linux/sockios linux/tee "
	"linux/udmabuf linux/userfaultfd linux/vt ";

#define SMALL 0x10
/* With these patterns and no fd, they would show what no kernel gives. Other programs make them.
 * The last two are newer than strace 7.2. */
#define LEFT_OUT \
	"PERF_EVENT_IOC_MODIFY_ATTRIBUTES SECCOMP_IOCTL_NOTIF_RECV SIOCBRADDIF SIOCBRDELIF SIOCGIFCONF" \
	" UFFDIO_RWPROTECT UFFDIO_SET_MODE"
/* These have a count, where strace has no limit; or a status, which cannot be anything. */
#define ONLY_SMALL \
	"FIDEDUPERANGE FS_IOC_FIEMAP PERF_EVENT_IOC_QUERY_BPF PIDFD_GET_INFO UDMABUF_CREATE_LIST"

static unsigned int memory[16384];

static bool is_in(const char *words, const char *word)
{
	for (const char *at = words; (at = strstr(at, word)); at++)
		if ((at == words || at[-1] == ' ') && at[strlen(word)] <= ' ')
			return true;
	return false;
}

static void make_all(long argument)
{
	for (size_t i = 0; i < sizeof(commands) / sizeof(*commands); i++)
		if (commands[i].number &&
		    (!strcmp(wanted, "all") || is_in(wanted, commands[i].header)) &&
		    !is_in(LEFT_OUT, commands[i].name) &&
		    !(memory[0] > SMALL && is_in(ONLY_SMALL, commands[i].name)))
			CALL(ioctl, -1, commands[i].number, argument);
}

static void make_with_words(unsigned int word)
{
	for (size_t i = 0; i < sizeof(memory) / sizeof(*memory); i++)
		memory[i] = word;
	make_all((long)memory);
}

static void make_with_patterns(void)
{
	make_with_words(0);
	make_with_words(SMALL);
	make_with_words(~0U);
	for (size_t i = 0; i < sizeof(memory); i++)
		((char *)memory)[i] = (char)(i % 7 + 1);
	make_all((long)memory);
}

int main(int argc, char **argv)
{
	wanted = argc > 1 ? argv[1] : wanted;
	make_all(0);
	make_all(1);
	make_all(-1);
	make_with_patterns();
	filter_call(__NR_ioctl, SECCOMP_RET_ERRNO, 0);
	make_with_patterns();
	return 0;
}
