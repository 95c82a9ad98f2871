#include <signal.h>
#include <stdlib.h>

#include "base/memory.h"
#include "decode/directories.h"
#include "decode/effects.h"
#include "diff/process_tree.h"
#include "totals/report.h"
#include "value_list.h"

struct processes {
	struct differences *differences;
	const struct steadier *steadier;
	/* Each stands for whoever started a run. */
	struct compared_process roots[SIDES];
	/* The list of all, through `older`. */
	struct compared_process *newest;
	struct table by_pid[SIDES], texts;
	bool lack_variables;
};

struct processes *processes_new(struct differences *differences, const struct steadier *steadier)
{
	struct processes *processes = must_calloc(1, sizeof(*processes));

	processes->differences = differences;
	processes->steadier = steadier;
	processes->texts.bytes = &differences->bytes;
	for (int side = 0; side < SIDES; side++)
		processes->by_pid[side].value_size = sizeof(struct compared_process *);
	return processes;
}

void processes_free(struct processes *processes)
{
	while (processes->newest) {
		struct compared_process *process = processes->newest;

		processes->newest = process->older;
		free(process);
	}
	for (int side = 0; side < SIDES; side++)
		table_clear(&processes->by_pid[side]);
	table_clear(&processes->texts);
	free(processes);
}

static struct view intern(struct processes *processes, struct view text)
{
	void *value = differences_make_room(processes->differences, &processes->texts, text);

	return value ? table_key(value) : (struct view){ 0 };
}

static struct view intern_steady(struct processes *processes, int side, struct view raw)
{
	struct steady_text text;

	text.size = 0;
	steady_add(processes->steadier, side, &text, raw);
	return intern(processes, steady_view(&text));
}

static struct compared_process *add_process(struct processes *processes, int side, u32 pid,
					    struct compared_process *parent, u64 forked)
{
	struct compared_process *process = must_calloc(1, sizeof(*process));

	*process = (struct compared_process){ .parent = parent,
					      .sibling = parent->first_child,
					      .older = processes->newest,
					      .forked = forked };
	processes->differences->bytes += sizeof(*process);
	parent->first_child = processes->newest = process;
	return *(struct compared_process **)table_get(&processes->by_pid[side], KEY_OF(pid)) =
		       process;
}

static struct compared_process *process_of(struct processes *processes, int side, u32 pid, u64 time)
{
	struct compared_process **known = table_find(&processes->by_pid[side], KEY_OF(pid));

	return known ? *known : add_process(processes, side, pid, &processes->roots[side], time);
}

static void take_command(struct processes *processes, int side, struct compared_process *process,
			 const struct value *arguments)
{
	struct steady_text text;

	text.size = 0;
	steady_append(&text, process->command);
	if (text.size)
		steady_append(&text, text_view(" ->"));
	for (const struct value *word = value_first(arguments); word; word = value_next(word)) {
		if (text.size)
			steady_append(&text, text_view(" "));
		if (word->kind == VALUE_STRING)
			steady_add(processes->steadier, side, &text, word->text);
	}
	process->command = intern(processes, steady_view(&text));
}

static void take_variables(struct processes *processes, int side, struct compared_process *process,
			   const struct value *environment)
{
	struct view all = { 0 };
	FILE *stream;

	process->variables = all;
	process->variable_count = 0;
	if (environment && environment->kind == VALUE_COUNT) {
		process->variable_count = environment->number;
		processes->lack_variables = true;
		return;
	}
	stream = must_exist(open_memstream((char **)&all.data, &all.size));
	for (const struct value *entry = value_first(environment); entry;
	     entry = value_next(entry)) {
		struct steady_text text;

		text.size = 0;
		if (entry->kind == VALUE_STRING)
			steady_add(processes->steadier, side, &text, entry->text);
		fwrite(text.bytes, 1, text.size, stream);
		fputc('\0', stream);
		process->variable_count++;
	}
	fclose(stream);
	process->variables = intern(processes, all);
	free((void *)all.data);
}

static void take_exec(struct processes *processes, int side, const struct effect *exec)
{
	const struct event *event = exec->event;
	struct compared_process *process =
		process_of(processes, side, event->task->pid, event->began);
	const struct open_file *file = value_file(exec->fd);
	char path[FULL_PATH_SIZE];

	process->has_run_program = true;
	take_command(processes, side, process, exec->other);
	take_variables(processes, side, process, environment_of(exec->other));
	if (value_is_path(exec->path))
		process->path =
			intern_steady(processes, side, path_in_full(path, event, exec->path));
	process->program = file ? intern_steady(processes, side, file->name) : (struct view){ 0 };
}

void processes_take(struct processes *processes, const struct side *side, const struct event *event)
{
	const struct record_birth *birth = (const void *)event->record;
	struct compared_process *process;
	struct effect exec;

	if (event->record->type == RECORD_BIRTH) {
		process = process_of(processes, side->index, birth->parent.pid, 0);
		add_process(processes, side->index, birth->task.pid, process, birth->forked);
	} else if (ends_process(event)) {
		process = process_of(processes, side->index, event->task->pid, 0);
		process->ending = intern(processes, text_view(event->headline ?: event->name));
		process->died_of_broken_pipe = event->signal == SIGPIPE;
	} else if (event->outcome == OUTCOME_SUCCEEDED &&
		   (exec = effect_find(event, EFFECT_RUNS)).kind) {
		take_exec(processes, side->index, &exec);
	}
}

void processes_compare(struct processes *processes)
{
	/* Children are newer than their parents, so each ends with its oldest child's command. */
	for (struct compared_process *process = processes->newest; process;
	     process = process->older)
		if (!process->parent->has_run_program && process->command.data)
			process->parent->command = process->command;
	compare_process_trees(processes->differences, processes->roots);
}

bool processes_lack_variables(const struct processes *processes)
{
	return processes->lack_variables;
}
