/*
 * A request is a call's name with its files, addresses and constants. Each run has a set of
 * outcomes for it, so neither the order among threads nor the length of a loop can matter.
 */
#include "diff/requests.h"

#include <errno.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/errors.h"
#include "decode/directories.h"
#include "decode/effects.h"
#include "decode/endpoints.h"
#include "names.h"
#include "value_list.h"

#define OUTCOMES_KEPT 3
#define SLOWER_BY_TIMES 4
#define SLOWER_BY_TIME (250 * MILLISECOND)

/* An errno; or for a success, RESULT_BITS times the result if that matters, else 0. */
typedef u32 outcome_code;

/* Serials are kept in 32 bits, since a million requests must fit in memory. */
struct first_outcome {
	outcome_code code;
	/* How many such requests came before it. */
	u32 ordinal;
	u32 serial, tid;
};

struct request_history {
	struct first_outcome firsts[OUTCOMES_KEPT], last;
	u32 kinds, count;
	u64 spent;
};

struct call_request {
	struct request_history of[SIDES];
};

void requests_init(struct requests *requests, struct differences *differences,
		   const struct steadier *steadier)
{
	*requests = (struct requests){ differences, steadier,
				       .table = { sizeof(struct call_request),
						  .bytes = &differences->bytes } };
}

struct request_text {
	const struct steadier *steadier;
	int side;
	struct steady_text text;
};

static void add_word(struct request_text *request, const char *before, struct view word)
{
	steady_append(&request->text, text_view(before));
	steady_add(request->steadier, request->side, &request->text, word);
}

/* The standard streams go by their numbers, as each run may have been given other files. */
static void add_fd(struct request_text *request, const struct value *fd)
{
	static const char *const streams[] = { "stdin", "stdout", "stderr" };
	const struct open_file *file = fd->file;

	if (fd->marks & MARK_WORKING_DIRECTORY)
		return;
	if (fd->number < ARRAY_SIZE(streams))
		add_word(request, " ", text_view(streams[fd->number]));
	else if (!file)
		add_word(request, " ", text_view("?"));
	else if (file->kind == FILE_PATH || file->kind == FILE_ANONYMOUS)
		add_word(request, " ", file->name);
	else if (file->kind == FILE_SOCKET)
		add_word(request, " ", file->peer.size ? file->peer : file->protocol);
	else
		add_word(request, " ", text_view(file_kind_name(file->kind)));
}

static void add_argument(struct request_text *request, const struct event *event,
			 const struct value *value)
{
	const struct value *next = value_next(value);
	char path[FULL_PATH_SIZE];
	const char *joint = " ";

	if (value_is_looked_up(value) && value->text.size) {
		add_word(request, " ", path_in_full(path, event, value));
	} else if (value->kind == VALUE_FD) {
		if (!value_is_looked_up(next) || !next->text.size)
			add_fd(request, value);
	} else if (value->kind == VALUE_WORD) {
		if (value != effect_find(event, EFFECT_CHECKS).other)
			add_word(request, " ", value->text);
	} else if (value->kind == VALUE_FLAGS) {
		for (next = value_first(value); next; next = value_next(next), joint = "|")
			if (next->kind == VALUE_WORD)
				add_word(request, joint, next->text);
	} else if (value_is_address(value) &&
		   effect_find(event, EFFECT_BINDS | EFFECT_CONNECTS).kind) {
		struct endpoint endpoint = endpoint_at(event, value);

		add_word(request, " ", endpoint_text(&endpoint));
	}
}

/* Whether the error only tells who was first: the caller, or what it waited for. */
static bool is_by_chance(const struct event *event, int error)
{
	const struct value *first = value_first(event->values);
	const struct open_file *file = value_file(first);

	switch (error) {
	case EINTR:
	case EINPROGRESS:
	case EALREADY:
	case ECHILD:
		return true;
	case EAGAIN:
		/* A lock that is held, and a limit on processes, are no chance. */
		return !effect_find(event, EFFECT_FORKS | EFFECT_RUNS).kind &&
		       !(file && file->kind == FILE_PATH &&
			 !effect_find(event, EFFECT_READS | EFFECT_WRITES).kind);
	case ETIMEDOUT:
		return !file;
	case EPIPE:
		return file && file->kind == FILE_PIPE;
	default:
		return event->outcome == OUTCOME_RESTARTED;
	}
}

static outcome_code code_of(const struct event *event)
{
	const unsigned int tells_identity = CLASS_CREDS | CLASS_PURE;
	struct effect check = effect_find(event, EFFECT_CHECKS);

	if (error_of(event))
		return error_of(event);
	if (value_is_number(check.other))
		return check.other->number % RESULT_BITS;
	if (event->syscall && (syscall_classes(event->syscall) & tells_identity) == tells_identity)
		return (event->ret + 1) * RESULT_BITS;
	return 0;
}

static const struct first_outcome *find_outcome(const struct request_history *history,
						outcome_code code)
{
	for (u32 i = 0; i < history->kinds; i++)
		if (history->firsts[i].code == code)
			return &history->firsts[i];
	return NULL;
}

void requests_take(struct requests *requests, const struct side *side, const struct event *event)
{
	struct request_history *history;
	struct request_text text;
	struct call_request *request;

	if (!is_like_call(event) || event->outcome == OUTCOME_UNKNOWN)
		return;
	text.steadier = requests->steadier;
	text.side = side->index;
	text.text.size = 0;
	steady_append(&text.text, text_view(event->kind->opening ?: ""));
	steady_append(&text.text, text_view(event->name));
	for (const struct value *value = value_first(event->values); value;
	     value = value_next(value))
		add_argument(&text, event, value);
	request = differences_make_room(requests->differences, &requests->table,
					steady_view(&text.text));
	if (!request)
		return;
	history = &request->of[side->index];
	history->spent += has_duration(event) ? event_duration(event) : 0;
	if (!is_by_chance(event, error_of(event))) {
		history->last = (struct first_outcome){ code_of(event), history->count,
							side->serial, event->task->tid };
		if (history->kinds < OUTCOMES_KEPT && !find_outcome(history, history->last.code))
			history->firsts[history->kinds++] = history->last;
	}
	history->count++;
}

/* One run had to ask a few times before the thing was there, and the other did not. */
static bool is_polling(const struct call_request *request, outcome_code code)
{
	return (code == ENOENT || code == ECONNREFUSED || code == ESRCH) &&
	       !request->of[SIDE_A].last.code && !request->of[SIDE_B].last.code;
}

/* An outcome that only `side` had, though the other run made the request as often. */
static const struct first_outcome *own_outcome(const struct call_request *request, int side)
{
	const struct request_history *own = &request->of[side], *other = &request->of[!side];

	for (u32 i = 0; i < own->kinds && other->kinds && other->kinds < OUTCOMES_KEPT; i++) {
		const struct first_outcome *outcome = &own->firsts[i];

		if (!find_outcome(other, outcome->code) && !is_polling(request, outcome->code) &&
		    (outcome->code || other->count > outcome->ordinal))
			return outcome;
	}
	return NULL;
}

static struct view describe_outcome(char *text, size_t size, outcome_code code)
{
	if (!code)
		return text_view("success");
	if (code < RESULT_BITS && error_by_number((int)code).name)
		return text_view(error_by_number((int)code).name);
	snprintf(text, size, code < RESULT_BITS ? "errno %u" : "%u",
		 code < RESULT_BITS ? code : code / RESULT_BITS - 1);
	return text_view(text);
}

static void compare_outcomes(struct requests *requests, const struct call_request *request)
{
	const struct first_outcome *shown[SIDES] = { own_outcome(request, SIDE_A),
						     own_outcome(request, SIDE_B) };
	char texts[SIDES][DURATION_TEXT_SIZE];

	if (!shown[SIDE_A] && !shown[SIDE_B])
		return;
	for (int side = 0; side < SIDES; side++)
		if (!shown[side])
			shown[side] = shown[!side]->ordinal ? &request->of[side].last :
							      request->of[side].firsts;
	differences_add(
		requests->differences, DIFFERENCE_OUTCOME, shown[SIDE_B]->serial,
		table_key(request),
		describe_outcome(texts[SIDE_A], sizeof(texts[SIDE_A]), shown[SIDE_A]->code),
		describe_outcome(texts[SIDE_B], sizeof(texts[SIDE_B]), shown[SIDE_B]->code));
	if (requests->first[SIDE_B].serial &&
	    requests->first[SIDE_B].serial < shown[SIDE_B]->serial)
		return;
	for (int side = 0; side < SIDES; side++)
		requests->first[side] =
			(struct call_place){ shown[side]->serial, shown[side]->tid };
}

/* By the mean, so that a loop which only ran longer is not slower. */
static void compare_times(struct requests *requests, const struct call_request *request)
{
	const struct request_history *a = &request->of[SIDE_A], *b = &request->of[SIDE_B];
	char texts[SIDES][DURATION_TEXT_SIZE];
	u64 before, after;

	if (!a->count || !b->count)
		return;
	before = a->spent / a->count;
	after = b->spent / b->count;
	if (after / SLOWER_BY_TIMES <= before ||
	    (after - before) * AT_MOST(a->count, b->count) < SLOWER_BY_TIME)
		return;
	put_short_duration(texts[SIDE_A], before);
	put_short_duration(texts[SIDE_B], after);
	differences_add(requests->differences, DIFFERENCE_SLOWER, ~b->spent, table_key(request),
			text_view(texts[SIDE_A]), text_view(texts[SIDE_B]));
}

void requests_compare(struct requests *requests)
{
	void **sorted = table_sorted(&requests->table, NULL);

	for (void **request = sorted; *request; request++) {
		compare_outcomes(requests, *request);
		compare_times(requests, *request);
	}
	free(sorted);
	table_clear(&requests->table);
}
