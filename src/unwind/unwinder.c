#include "unwind/unwinder.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "unwind/image.h"
#include "unwind/perf_maps.h"
#include "unwind/spaces.h"
#include "unwind/walk.h"
#include "stream/assembly.h"

/* C++ symbols can be longer. One that is cut ends in "...". */
#define NAME_SIZE_MAX 4096
#define ELLIPSIS "..."
#define FRAME_SIZE_MAX (sizeof(struct user_frame) + 3 * NAME_SIZE_MAX)

struct unwinder {
	u32 max_stack;
	struct spaces *spaces;
	struct perf_maps *perf_maps;
	struct walk walk;
	struct assembly assembly;
	u32 depth;
	struct {
		struct chunk head;
		struct user_stack stack;
		u8 frames[STACK_DEPTH_MAX * FRAME_SIZE_MAX];
	} chunk;
};

/* Where a frame's code is. Each pointer is NULL if it is not known. */
struct code {
	const struct mapping *mapping;
	/* Of the call, rather than of the instruction after it, which may be another function's. */
	const struct code_site *site;
	/* The same, but for a signal trampoline. */
	const struct code_site *names;
	/* From a perf map. */
	const char *compiled;
	u64 address, object_offset, symbol_offset;
};

struct unwinder *unwinder_new(const struct depth_options *options)
{
	struct unwinder *unwinder = must_calloc(1, sizeof(*unwinder));

	unwinder->max_stack = options->max_stack;
	unwinder->spaces = spaces_new();
	unwinder->perf_maps = perf_maps_new();
	return unwinder;
}

void unwinder_free(struct unwinder *unwinder)
{
	if (!unwinder)
		return;
	spaces_free(unwinder->spaces);
	perf_maps_free(unwinder->perf_maps);
	assembly_clear(&unwinder->assembly);
	free(unwinder);
}

static const char *symbol_of(const struct code_site *site)
{
	return site ? site->positions[site->count - 1].function : NULL;
}

static bool is_arm64_signal_return(const struct code_site *site)
{
	return symbol_of(site) && !strcmp(symbol_of(site), "__kernel_rt_sigreturn");
}

static bool is_signal_return(const struct code_site *site)
{
	bool is_signal = false;

	if (site && site->rules)
		dwarf_frame_info(site->rules, NULL, NULL, &is_signal);
	return is_signal;
}

static struct code find_code(const struct space *space, pid_t pid, const struct walk *walk)
{
	u32 back = !walk->is_interrupted;
	struct code code = { .address = walk->pc, .mapping = space_find(space, walk->pc - back) };
	const struct code_site *next;
	struct image *image;

	if (!code.mapping || !code.mapping->file)
		return code;
	code.object_offset = walk->pc - code.mapping->start + code.mapping->offset;
	image = file_contents(code.mapping, pid, &image_reader);
	if (!image)
		return code;
	code.names = code.site = image_site(image, code.object_offset - back);
	if (code.site)
		code.symbol_offset = code.site->symbol_offset + back;
	if (!back || symbol_of(code.site))
		return code;
	/* A signal handler returns to the very start of a function, which no call precedes. */
	next = image_site(image, code.object_offset);
	if (symbol_of(next) && (is_signal_return(next) || is_arm64_signal_return(next))) {
		code.names = next;
		code.symbol_offset = next->symbol_offset;
	}
	return code;
}

/* Some compilers keep their code in a memfd, or in the program's own file. */
static void name_compiled(struct unwinder *unwinder, struct code *code,
			  const struct record_call *call)
{
	u64 address = code->address - !unwinder->walk.is_interrupted;
	const struct symbol *symbol =
		code->mapping && !symbol_of(code->names) ?
			perf_maps_find(unwinder->perf_maps, (pid_t)call->task.pid, address,
				       call->head.time) :
			NULL;

	if (!symbol)
		return;
	code->names = NULL;
	code->compiled = symbol->name;
	code->symbol_offset = code->address - symbol->start;
}

static u16 put_name(u8 **at, const char *name, size_t size)
{
	if (size <= NAME_SIZE_MAX) {
		*at = mempcpy(*at, name, size);
		return size;
	}
	*at = mempcpy(*at, name, NAME_SIZE_MAX - strlen(ELLIPSIS));
	*at = mempcpy(*at, ELLIPSIS, strlen(ELLIPSIS));
	return NAME_SIZE_MAX;
}

static void add_frame(struct unwinder *unwinder, const struct code *code,
		      const struct position *position, u32 flags)
{
	const struct mapped_file *object = code->mapping ? code->mapping->file : NULL;
	const char *symbol = position->function ?: "", *path = object ? file_path(object) : "";
	const char *file = position->file && position->line ? position->file : "";
	struct user_frame *frame = (void *)(unwinder->chunk.frames + unwinder->chunk.head.size -
					    sizeof(struct user_stack));
	u8 *end = (u8 *)(frame + 1);
	size_t size;

	*frame = (struct user_frame){ .address = code->address,
				      .offset = code->symbol_offset,
				      .object_offset = code->object_offset,
				      .line = position->line,
				      .flags = flags };
	frame->symbol_size = put_name(&end, symbol, strcspn(symbol, code->compiled ? "" : "@"));
	frame->object_size = put_name(&end, path, strlen(path));
	frame->file_size = put_name(&end, file, strlen(file));
	size = end - (u8 *)frame;
	memset(end, 0, RECORD_ALIGN(size) - size);
	unwinder->chunk.head.size += RECORD_ALIGN(size);
}

/* Returns false if there was no room for them all. */
static bool add_frames(struct unwinder *unwinder, const struct code *code, u32 flags)
{
	size_t count = code->names ? code->names->count : 1;

	for (size_t i = 0; i < count; i++) {
		if (unwinder->depth++ == unwinder->max_stack)
			return false;
		add_frame(unwinder, code,
			  code->names ? &code->names->positions[i] :
					&(struct position){ .function = code->compiled },
			  (i ? 0 : flags) | (i + 1 < count ? FRAME_INLINED : 0));
	}
	return true;
}

static enum step_result step_exactly(struct walk *walk, const struct code *code, bool is_first)
{
	const struct mapped_file *file = code->mapping ? code->mapping->file : NULL;

	if (walk->abi == ABI_ARM64 && is_arm64_signal_return(code->names))
		return walk_out_of_arm64_signal(walk);
	if (code->site && code->site->rules)
		return walk_by_rules(walk, code->site->rules);
	if (code->compiled && !strncmp(code->compiled, "py::", strlen("py::")))
		return walk_out_of_python_stub(walk);
	/* A 32-bit vDSO can be read only from a process that still runs. */
	if (is_first && walk->abi == ABI_I386 && file && !strcmp(file_path(file), VDSO_PATH))
		return walk_out_of_i386_vsyscall(walk);
	return STEP_FAILED;
}

static enum stack_end unwind(struct unwinder *unwinder, const struct space *space,
			     const struct record_call *call)
{
	struct walk *walk = &unwinder->walk;
	u32 flags = 0;

	for (bool is_first = true;; is_first = false) {
		struct code code = find_code(space, (pid_t)call->task.pid, walk);
		enum step_result exact, by_pointer;

		/* What was taken for a return address is some other number. */
		if (!is_first && !code.mapping && !walk->is_interrupted)
			return STACK_CUT_AT_UNWIND;
		name_compiled(unwinder, &code, call);
		if (!add_frames(unwinder, &code, flags))
			return STACK_CUT_AT_DEPTH;
		exact = step_exactly(walk, &code, is_first);
		if (exact == STEP_NO_CALLER || (exact == STEP_FAILED && walk_is_at_base(walk)))
			return STACK_COMPLETE;
		if (exact == STEP_TAKEN) {
			flags = 0;
			continue;
		}
		by_pointer = walk_by_pointer(walk);
		/* Elsewhere than in a chain of pointers, the register may be 0 by chance. */
		if (by_pointer == STEP_NO_CALLER && flags && exact == STEP_FAILED)
			return STACK_COMPLETE;
		if (by_pointer != STEP_TAKEN)
			return exact == STEP_NOT_COPIED ? STACK_CUT_AT_COPY : STACK_CUT_AT_UNWIND;
		flags = FRAME_BY_POINTER;
	}
}

/* Gives the raw stack to the walk and the rest to the assembly. Returns the registers, or NULL. */
static const struct user_registers *sort_chunks(struct unwinder *unwinder,
						const struct record_call *call)
{
	const struct user_registers *registers = NULL;
	struct walk *walk = &unwinder->walk;

	walk->piece_count = 0;
	for (const struct chunk *chunk = NULL; (chunk = next_chunk(call, chunk));) {
		if (chunk->phase != PHASE_STACK)
			assembly_add_chunk(&unwinder->assembly, chunk);
		else if (chunk->kind == CHUNK_MEMORY && walk->piece_count < WALK_PIECES_MAX)
			walk->pieces[walk->piece_count++] = chunk;
		/* An unfinished execve has two, and only those from its entry are sure. */
		else if (chunk->kind == CHUNK_USER_REGISTERS && !registers)
			registers = (const void *)(chunk + 1);
	}
	return registers;
}

const struct record *unwinder_enrich(struct unwinder *unwinder, const struct record *record)
{
	const struct record_call *call = (const void *)record;
	const struct user_registers *registers;

	if (record->type == RECORD_MAPPING) {
		spaces_change(unwinder->spaces, (const void *)record);
		return NULL;
	}
	if (record->type == RECORD_EXIT && record->flags & EXIT_ENDS_PROCESS)
		perf_maps_forget(unwinder->perf_maps, (pid_t)call->task.pid);
	if (!record_has_chunks(record))
		return record;
	unwinder->assembly.size = 0;
	registers = sort_chunks(unwinder, call);
	if (registers) {
		walk_start(&unwinder->walk, registers);
		unwinder->walk.is_interrupted =
			record->type != RECORD_CALL && record->type != RECORD_UNFINISHED;
		unwinder->depth = 0;
		unwinder->chunk.head = (struct chunk){ 0, sizeof(struct user_stack),
						       CHUNK_USER_FRAMES, PHASE_STACK, 0 };
		unwinder->chunk.stack.end =
			unwind(unwinder,
			       spaces_find(unwinder->spaces, &call->task, registers->time), call);
		assembly_add_chunk(&unwinder->assembly, &unwinder->chunk.head);
	}
	return &assembly_finish(&unwinder->assembly, call)->head;
}
