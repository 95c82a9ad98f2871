/* Why a call failed, and for whom it waited. docs/causes.md lists the labels. */
#include "cause_chunks.h"
#include "decode/state.h"
#include "names.h"

static const char *const cause_labels[] = {
	[CAUSE_KIND] = "kind",
	[CAUSE_TEXT] = "text",
	[CAUSE_PATH] = "path",
	[CAUSE_OTHER_PATH] = "other_path",
	[CAUSE_LIMIT] = "limit",
	[CAUSE_CAPABILITY] = "capability",
	[CAUSE_ADDRESS] = "address",
	[CAUSE_MODE] = "mode",
	[CAUSE_OWNER] = "owner",
	[CAUSE_GROUP] = "group",
	[CAUSE_UID] = "uid",
	[CAUSE_GID] = "gid",
	[CAUSE_VALUE] = "value",
	[CAUSE_PID] = "pid",
	[CAUSE_CHECKED_LATER] = "checked_later",
};

static const char *later_mark(bool is_later)
{
	return is_later ? " (checked later)" : "";
}

struct view origin_in_words(struct decoder *decoder)
{
	return decoder_print(decoder, "%s began in %.*s", decoder->event.error_name,
			     (int)decoder->origin.size, decoder->origin.data);
}

void emit_cause(struct decoder *decoder)
{
	struct view rest = chunk_find(decoder, CHUNK_CAUSE, PHASE_EXIT, 0), text = { 0 };
	bool is_later = false;
	struct cause_item item;

	if (rest.size < sizeof(item) && !decoder->origin.size)
		return;
	open_group(decoder, "cause", VALUE_STRUCT);
	if (rest.size < sizeof(item)) {
		emit_named_string(decoder, "kind", text_view("kernel_function"));
		emit_named_string(decoder, "text", origin_in_words(decoder));
	}
	if (decoder->origin.size)
		emit_named_string(decoder, "function", decoder->origin);
	for (; rest.size >= sizeof(item);
	     rest = view_slice(rest, sizeof(item) + item.size, SIZE_MAX)) {
		const char *label;
		struct view bytes;

		memcpy(&item, rest.data, sizeof(item));
		label = item.key < ARRAY_SIZE(cause_labels) ? cause_labels[item.key] : NULL;
		bytes = view_slice(rest, sizeof(item), item.size);
		if (item.key == CAUSE_TEXT)
			text = bytes;
		is_later |= item.key == CAUSE_CHECKED_LATER;
		if (label && item.key < CAUSE_FIRST_NUMBER)
			emit_named_string(decoder, label, bytes);
		else if (label)
			emit_named_number(decoder, label,
					  item.key == CAUSE_CHECKED_LATER ? VALUE_TRUE :
									    VALUE_UNSIGNED,
					  view_number(bytes, 0, sizeof(u64)));
	}
	emit_close(decoder);
	if (text.size)
		add_formatted_note(decoder, "%s%.*s%s",
				   decoder->event.outcome == OUTCOME_SUCCEEDED ? "" : "because ",
				   (int)text.size, text.data, later_mark(is_later));
}

static void emit_task(struct decoder *decoder, const struct record_task *task)
{
	emit_named_number(decoder, "pid", VALUE_UNSIGNED, task->pid);
	emit_named_number(decoder, "tid", VALUE_UNSIGNED, task->tid);
	emit_named_string(decoder, "comm", comm_of(task));
}

/* Emits the holders of one waiter, and returns where its waits end. */
static const struct wait_for *emit_holders(struct decoder *decoder, const struct wait_for *first,
					   const struct wait_for *end)
{
	const struct wait_for *wait = first;

	for (; wait < end && wait->waiter.tid == first->waiter.tid; wait++) {
		emit_open(decoder, VALUE_STRUCT);
		emit_task(decoder, &wait->holder);
		emit_close(decoder);
	}
	return wait;
}

#define NAMED_MAX 8

/* As in "a/1, b/2 and 7 more". */
static const char *list_holders(struct decoder *decoder, const struct wait_for *first,
				const struct wait_for *end)
{
	const char *list = "";

	for (const struct wait_for *wait = first; wait < end && wait < first + NAMED_MAX; wait++)
		list = decoder_format(decoder, "%s%s%.*s/%u", list, wait == first ? "" : ", ",
				      COMM_SIZE, wait->holder.comm, wait->holder.tid);
	return end - first > NAMED_MAX ?
		       decoder_format(decoder, "%s and %td more", list, end - first - NAMED_MAX) :
		       list;
}

static void emit_chain(struct decoder *decoder, const struct wait_for *wait,
		       const struct wait_for *end)
{
	const struct value *chain = open_group(decoder, NULL, VALUE_ARRAY);

	for (const struct wait_for *next; wait < end && decoder->room; wait = next) {
		emit_open(decoder, VALUE_STRUCT);
		emit_task(decoder, &wait->waiter);
		emit_named_string(decoder, "name",
				  text_view_within(wait->call, sizeof(wait->call)));
		open_group(decoder, "held_by", VALUE_ARRAY);
		next = emit_holders(decoder, wait, end);
		emit_close(decoder);
		emit_close(decoder);
		add_formatted_note(decoder, "%.*s/%u waits in %.*s, held by %s", COMM_SIZE,
				   wait->waiter.comm, wait->waiter.tid, (int)sizeof(wait->call),
				   wait->call, list_holders(decoder, wait, next));
	}
	emit_close(decoder);
	if (chain)
		add_fact(decoder, "chain", chain);
}

void decode_holders(struct decoder *decoder)
{
	struct view bytes = chunk_find(decoder, CHUNK_HOLDERS, PHASE_EXIT, 0);
	u64 flags = view_number(bytes, 0, sizeof(flags));
	const struct wait_for *first, *others, *end;
	const struct value *holders;

	if (bytes.size < sizeof(flags) + sizeof(*first))
		return;
	first = (const void *)(bytes.data + sizeof(flags));
	end = first + (bytes.size - sizeof(flags)) / sizeof(*first);
	holders = open_group(decoder, NULL, VALUE_ARRAY);
	others = emit_holders(decoder, first, end);
	emit_close(decoder);
	if (!holders)
		return;
	add_fact(decoder, "held_by", holders);
	if (flags & HOLDERS_CHECKED_LATER)
		add_fact(decoder, "held_by_checked_later", NULL);
	add_formatted_note(decoder, "held by %s%s", list_holders(decoder, first, others),
			   later_mark(flags & HOLDERS_CHECKED_LATER));
	if (others < end)
		emit_chain(decoder, others, end);
	if (flags & HOLDERS_CUT) {
		add_fact(decoder, "held_by_cut", NULL);
		add_note(decoder, text_view("... (more threads are involved)"));
	}
	if (flags & HOLDERS_DEADLOCKED) {
		add_fact(decoder, "deadlock", NULL);
		add_note(decoder, text_view("deadlock"));
	}
}
