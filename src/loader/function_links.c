#include "loader/function_links.h"

#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <errno.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/message.h"
#include "loader/object.h"
#include "names.h"

/* A kernel that has such links looks for the name, and says that there is none. */
bool function_links_work(void)
{
	static const struct bpf_insn return_zero[] = { { .code = BPF_ALU64 | BPF_MOV },
						       { .code = BPF_JMP | BPF_EXIT } };
	const char *names[] = { "no such function" };
	LIBBPF_OPTS(bpf_prog_load_opts, kind, .expected_attach_type = BPF_TRACE_KPROBE_MULTI);
	LIBBPF_OPTS(bpf_link_create_opts, link, .kprobe_multi = { .cnt = 1, .syms = names });
	int program = bpf_prog_load(BPF_PROG_TYPE_KPROBE, NULL, "MIT", return_zero,
				    ARRAY_SIZE(return_zero), &kind);
	bool works = program >= 0 &&
		     bpf_link_create(program, 0, BPF_TRACE_KPROBE_MULTI, &link) == -ESRCH;

	if (program >= 0)
		close(program);
	return works && HOOKS_USE_BTF;
}

void function_links_prepare(struct bpf_program *program)
{
	bpf_program__set_type(program, BPF_PROG_TYPE_KPROBE);
	bpf_program__set_expected_attach_type(program, BPF_TRACE_KPROBE_MULTI);
}

char *function_links_list(int events, const char *option)
{
	char *text = read_text_at(events, "../available_filter_functions_addrs");

	if (!text)
		fail("%s needs the list of the kernel's functions in tracefs, which this kernel lacks; use Linux 6.5 or later with CONFIG_FPROBE",
		     option);
	return text;
}

int function_links_attach(const struct bpf_program *program,
			  const struct hooked_functions *functions, bool at_return)
{
	LIBBPF_OPTS(bpf_link_create_opts, options,
		    .kprobe_multi = { at_return ? BPF_F_KPROBE_MULTI_RETURN : 0, functions->count,
				      NULL, functions->addresses, functions->cookies });

	return bpf_link_create(bpf_program__fd(program), 0, BPF_TRACE_KPROBE_MULTI, &options);
}
