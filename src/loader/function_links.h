/* Hooks on many kernel functions at once, by kprobe.multi links. */
#ifndef AUGTRACE_LOADER_FUNCTION_LINKS_H
#define AUGTRACE_LOADER_FUNCTION_LINKS_H

#include "integers.h"

#define NEEDS_FUNCTION_LINKS \
	" needs kprobe.multi links, which this kernel lacks or refuses; use a 64-bit Linux 6.5 or later with CONFIG_FPROBE"

/* `cookies` may be NULL. */
struct hooked_functions {
	unsigned long *addresses;
	unsigned long long *cookies;
	size_t count;
};

struct bpf_program;

bool function_links_work(void);

/* Before it is loaded. */
void function_links_prepare(struct bpf_program *program);

/* Lines of "ADDRESS NAME [MODULE]", to be freed; or NULL after one line about `option`. */
char *function_links_list(int events, const char *option);

/* Returns the link, or -1 and sets errno. */
int function_links_attach(const struct bpf_program *program,
			  const struct hooked_functions *functions, bool at_return);

#endif
