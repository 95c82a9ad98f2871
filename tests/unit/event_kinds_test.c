/* A kind of event that is only a decoder and a line in the table works with every output. */
#include <errno.h>

#include "decode/state.h"
#include "recordings.h"

#define RECORD_PARCEL 60
#define RECORD_KNOCK 61

struct record_parcel {
	struct record head;
	struct record_task task;
	u64 sent;
	s32 weight, result;
};

static bool decode_parcel(struct decoder *decoder, const struct record *record)
{
	const struct record_parcel *parcel = (const void *)record;
	struct event *event = &decoder->event;

	event->task = &parcel->task;
	event->began = parcel->sent;
	event->name = "deliver";
	event->values = decoder->values;
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "weight");
	emit_number(decoder, VALUE_SIGNED, parcel->weight);
	emit_close(decoder);
	decode_outcome(decoder, parcel->result);
	event->result = &decoder->values[decoder->count];
	emit_number(decoder, VALUE_SIGNED, parcel->result);
	add_fact(decoder, "fragile", NULL);
	return true;
}

static bool decode_knock(struct decoder *decoder, const struct record *record)
{
	decoder->event.task = &((const struct record_parcel *)record)->task;
	decoder->event.name = "knock";
	decoder->event.headline = "knock at \033 the door";
	add_text_fact(decoder, "door", text_view("back"));
	return true;
}

static const struct event_kind parcel_kind = { "parcel", SHAPE_SPAN, sizeof(struct record_parcel),
					       decode_parcel, .opening = "post:" };
static const struct event_kind knock_kind = { "visit", SHAPE_INSTANT, sizeof(struct record_parcel),
					      .decode = decode_knock };

static struct bytes recording;

/* Parcels of weights 1 to 5, of which the third fails and the fifth is slow; then a knock. */
static int make_recording(void **state)
{
	struct record_parcel parcel = { .task = { 7, 8, "mail" } };
	struct bytes records = new_trace();

	event_kinds[RECORD_PARCEL] = &parcel_kind;
	event_kinds[RECORD_KNOCK] = &knock_kind;
	for (int i = 1; i <= 5; i++) {
		parcel.sent = ORIGIN + i * MILLISECOND;
		parcel.head = (struct record){ sizeof(parcel), RECORD_PARCEL, 0,
					       parcel.sent + (i == 5 ? MILLISECOND : MICROSECOND) };
		parcel.weight = i;
		parcel.result = i == 3 ? -EIO : 9;
		add_record(&records, &parcel);
	}
	parcel.head.type = RECORD_KNOCK;
	add_record(&records, &parcel);
	if (enter_scratch(state))
		return -1;
	recording = present(records, RECORD("true"));
	free(records.data);
	return 0;
}

static int remove_recording(void **state)
{
	free(recording.data);
	return leave_scratch(state);
}

#define REPLAYED(...) replay(recording, OPTIONS("-i", "in", __VA_ARGS__)).output
#define FAILED \
	"     3.000 ( 0.001 ms): mail/8 post:deliver(weight: 3) = -1 EIO (Input/output error)\n"
#define SLOW "     5.000 ( 1.000 ms): mail/8 post:deliver(weight: 5) = 9\n"
#define KNOCK "     6.000 (         ): mail/8 knock at \\33 the door\n"
#define MARGIN "                        "

static void it_shows_in_every_format(UNUSED void **state)
{
	static const char *const words[] = { "parcel", "deliver", "weight", "fragile", "EIO",
					     "visit",  "knock",	  "door",   "back" };
	struct bytes perfetto;

	assert_contains(REPLAYED("--color", "never").data, SLOW KNOCK);
	assert_contains(
		REPLAYED("--json").data,
		"{\"type\":\"parcel\",\"ts\":5000000,\"dur\":1000000,\"cpu\":0,\"pid\":7,\"tid\":8,\"comm\":\"mail\",\"name\":\"deliver\",\"args\":{\"weight\":5},\"ret\":9,\"fragile\":true}\n"
		"{\"type\":\"visit\",\"ts\":6000000,\"cpu\":0,\"pid\":7,\"tid\":8,\"comm\":\"mail\",\"door\":\"back\"}\n");
	perfetto = REPLAYED("--format", "perfetto");
	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		assert_non_null(memmem(perfetto.data, perfetto.size, words[i], strlen(words[i])));
}

static void filters_judge_it(UNUSED void **state)
{
	assert_string_equal(REPLAYED("--failure").data, FAILED KNOCK);
	assert_string_equal(REPLAYED("--duration", "0.5").data, SLOW KNOCK);
	assert_string_equal(REPLAYED("--errno", "EPERM").data, "");
	assert_string_equal(REPLAYED("--filter-pids", "7").data, "");
}

static void it_fires_triggers_and_counts_in_a_window(UNUSED void **state)
{
	assert_string_equal(
		REPLAYED("--trigger", "errno=EIO", "--before", "0", "--after", "0").data,
		MARGIN "+++ skipped 2 events +++\n"
		       "     3.001 (         ): +++ trigger: errno +++\n" FAILED);
	assert_string_equal(
		REPLAYED("--trigger", "duration=1ms", "--before", "0", "--after", "1").data,
		MARGIN "+++ skipped 4 events +++\n"
		       "     6.000 (         ): +++ trigger: duration +++\n" SLOW KNOCK);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(it_shows_in_every_format),
		cmocka_unit_test(filters_judge_it),
		cmocka_unit_test(it_fires_triggers_and_counts_in_a_window),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, make_recording, remove_recording);
}
