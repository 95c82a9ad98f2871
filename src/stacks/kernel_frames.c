#include "stacks/kernel_frames.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/among.h"

#define NAME_SIZE_MAX 255
#define VECTOR_HANDLER "__sysvec_"

#define HOOK_CALLER "bpf_trace_run"

static const char *const tracing[] = {
	"bpf_", "__bpf_", "___bpf_", "__traceiter_", "trace_", NULL
};

static const char *const sleeping[] = { "__switch_to", "__schedule", "schedule", "io_schedule",
					NULL };

static const char *const waking[] = {
	"try_to_wake_up",      "ttwu_",	    "wake_up_process",	     "wake_up_state",
	"wake_up_q",	       "__wake_up", "default_wake_function", "autoremove_wake_function",
	"woken_wake_function", NULL
};

/* Where x86 and arm64 enter an interrupt. */
static const char *const interrupting[] = { "asm_sysvec_", "asm_common_interrupt",
					    "el1h_64_irq", "el0t_64_irq",
					    "el1_irq",	   "el0_irq",
					    NULL };

/* A line is "[<0>] SYMBOL+0xOFFSET/0xSIZE [MODULE]", or has a bare number for the symbol. */
void frames_parse(struct frames *frames, char *text)
{
	frames->count = 0;
	for (char *line; frames->count < NAMED_FRAMES_MAX && (line = strsep(&text, "\n"));) {
		struct frame frame = { "", "", 0 };
		const char *symbol;

		strsep(&line, " ");
		symbol = strsep(&line, "+");
		if (!symbol)
			continue;
		if (line) {
			frame.symbol = symbol;
			frame.offset = strtoul(line, NULL, 16);
			strsep(&line, "[");
			frame.module = strsep(&line, "]") ?: "";
		}
		frames->list[frames->count++] = frame;
	}
	frames->is_cut = frames->count == NAMED_FRAMES_MAX;
}

const char *frames_leave_interrupt(struct frames *frames, bool is_known_interrupt)
{
	const char *vector = NULL;

	for (size_t i = 0; i < frames->count; i++) {
		const char *symbol = frames->list[i].symbol;

		if (!strncmp(symbol, VECTOR_HANDLER, strlen(VECTOR_HANDLER)))
			vector = symbol + strlen(VECTOR_HANDLER);
		/* A task's own work on its way out of an interrupt has such a frame too. */
		if ((vector || is_known_interrupt) &&
		    has_any_prefix(symbol, SIZE_MAX, interrupting)) {
			frames->count = i;
			frames->is_cut = false;
		}
	}
	return vector;
}

/* Our own program comes before its caller, and has no name unless net.core.bpf_jit_kallsyms is on.
 */
static size_t hook_caller(const struct frames *frames)
{
	for (size_t i = 0; i < frames->count; i++)
		if (!strncmp(frames->list[i].symbol, HOOK_CALLER, strlen(HOOK_CALLER)))
			return i;
	return 0;
}

static size_t skip(const struct frames *frames, size_t first, const char *const *prefixes)
{
	while (first < frames->count &&
	       has_any_prefix(frames->list[first].symbol, SIZE_MAX, prefixes))
		first++;
	return first;
}

static bool has_any_name(const struct frames *frames)
{
	for (size_t i = 0; i < frames->count; i++)
		if (*frames->list[i].symbol)
			return true;
	return false;
}

void frames_add(const struct frames *frames, enum kernel_stack_key key, struct assembly *assembly)
{
	size_t first = skip(frames, skip(frames, hook_caller(frames), tracing),
			    key == STACK_OF_SLEEP ? sleeping : waking);

	if (!has_any_name(frames))
		return;
	for (size_t i = first; i < frames->count; i++) {
		const struct frame *frame = &frames->list[i];
		struct {
			struct chunk head;
			struct kernel_frame frame;
			char names[2 * NAME_SIZE_MAX];
		} piece;

		piece.frame = (struct kernel_frame){
			.offset = frame->offset,
			.symbol_size = strnlen(frame->symbol, NAME_SIZE_MAX),
			.module_size = strnlen(frame->module, NAME_SIZE_MAX),
			.is_cut = frames->is_cut && i + 1 == frames->count,
		};
		piece.head = (struct chunk){
			.key = key,
			.size = sizeof(piece.frame) + piece.frame.symbol_size +
				piece.frame.module_size,
			.kind = CHUNK_KERNEL_NAME,
			.phase = PHASE_EXIT,
			.flags = i > first ? CHUNK_CONTINUES : 0,
		};
		memcpy(mempcpy(piece.names, frame->symbol, piece.frame.symbol_size), frame->module,
		       piece.frame.module_size);
		assembly_add_chunk(assembly, &piece.head);
	}
}
