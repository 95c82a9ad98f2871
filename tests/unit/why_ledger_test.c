/* Plays a thread's life to the ledger of --why, with every choice of hooks skipped. */
#include "names.h"
#include "said.h"
#include "why_ledger.h"

#define TICK 1000ULL

/*
 * A life is a string of events: ( and ) begin and end a call; s, i and p leave the CPU to sleep, to
 * wait for I/O and by preemption; w wakes the thread, W ends that, and a puts it back on a CPU.
 * The n-th event is followed by 2^n ticks, so that a sum tells which stretches are in it.
 */
#define SCHEDULER_EVENTS "sipwWa"

struct outcome {
	u64 truth[ACTIVITIES];
	struct why_chunk why;
};

/* Of the last call. Bit n of `skipped` hides the n-th event from the ledger. */
static struct outcome play(const char *life, u32 skipped)
{
	struct why_notes notes = { 0 };
	struct moment at = { .now = TICK };
	enum activity activity = ACTIVITY_RUNNING;
	struct outcome outcome = { 0 };

	for (int i = 0; life[i]; at.now += TICK << i++) {
		struct why_notes unseen = notes, *seen = skipped >> i & 1 ? &unseen : &notes;

		switch (life[i]) {
		case '(':
			if (!notes.uses)
				ledger_open(&notes, 1, at.switches);
			at.entered = at.now;
			outcome = (struct outcome){ 0 };
			break;
		case ')':
			if (ledger_is_blank(&notes, &at)) {
				outcome.why.totals.spent[ACTIVITY_RUNNING] = at.now - at.entered;
			} else {
				ledger_total(&notes, &at, &outcome.why);
				ledger_settle(&notes, at.switches);
			}
			continue;
		case 'w':
			ledger_wake(seen, at.now)->sleep.waker.tid = i;
			activity = is_asleep(activity) ? ACTIVITY_RUNQUEUE : activity;
			break;
		case 'W':
			ledger_wake_done(seen);
			break;
		case 'a':
			activity = ACTIVITY_RUNNING;
			ledger_arrive(seen, &at);
			break;
		default:
			activity = life[i] == 's' ? ACTIVITY_SLEEP :
				   life[i] == 'i' ? ACTIVITY_IO_WAIT :
						    ACTIVITY_RUNQUEUE;
			at.switches++;
			ledger_leave(seen, &at, activity);
		}
		outcome.truth[activity] += TICK << i;
	}
	return outcome;
}

static const char *const lives[] = {
	"()",		"(swWa)",	"(paiwWa)", "(swWaiwWapa)", "(swWa)pa(swWa)",
	"(iwWa)swWa()", "(paswWa)(pa)",
};

static void with_every_hook_nothing_is_unknown(UNUSED void **state)
{
	for (size_t i = 0; i < ARRAY_SIZE(lives); i++) {
		struct outcome outcome = play(lives[i], 0);

		assert_memory_equal(outcome.why.totals.spent, outcome.truth, sizeof(outcome.truth));
	}
}

static void check_no_stretch_is_misplaced(const char *life, u32 skipped)
{
	struct outcome outcome = play(life, skipped);
	const struct why_sleep *longest = &outcome.why.longest;

	for (int i = 0; i < ACTIVITIES; i++)
		if (outcome.why.totals.spent[i] / TICK & ~(outcome.truth[i] / TICK))
			fail_msg("%s without the events %#x: activity %d", life, skipped, i);
	if (longest->woken)
		assert_int_equal(longest->woken, TICK << longest->waker.tid);
}

static void skipped_hooks_only_move_time_to_unknown(UNUSED void **state)
{
	for (size_t i = 0; i < ARRAY_SIZE(lives); i++) {
		u32 hooks = 0;

		for (int event = 0; lives[i][event]; event++)
			hooks |= (u32) !!strchr(SCHEDULER_EVENTS, lives[i][event]) << event;
		for (u32 skipped = hooks; skipped; skipped = (skipped - 1) & hooks)
			check_no_stretch_is_misplaced(lives[i], skipped);
	}
}

static void a_skip_does_not_cloud_the_next_call(UNUSED void **state)
{
	struct outcome outcome = play("(swWa)(iwWa)", 1 << 1 | 1 << 4);

	assert_memory_equal(outcome.why.totals.spent, outcome.truth, sizeof(outcome.truth));
}

static void a_wake_up_of_a_running_thread_ends_no_later_sleep(UNUSED void **state)
{
	struct outcome outcome = play("(wWswWa)", 1 << 4);

	assert_int_equal(outcome.why.longest.began, TICK << 3);
	assert_int_equal(outcome.why.longest.woken, 0);
	assert_int_equal(outcome.why.totals.spent[ACTIVITY_RUNQUEUE], 0);
}

static void a_waker_may_overtake_the_switch(UNUSED void **state)
{
	struct outcome outcome = play("(wsWa)", 0);

	assert_int_equal(outcome.why.longest.waker.tid, 1);
	assert_int_equal(outcome.why.totals.spent[ACTIVITY_SLEEP], 0);
	assert_int_equal(outcome.why.totals.spent[ACTIVITY_RUNQUEUE], (4 + 8) * TICK);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(with_every_hook_nothing_is_unknown),
		cmocka_unit_test(skipped_hooks_only_move_time_to_unknown),
		cmocka_unit_test(a_skip_does_not_cloud_the_next_call),
		cmocka_unit_test(a_wake_up_of_a_running_thread_ends_no_later_sleep),
		cmocka_unit_test(a_waker_may_overtake_the_switch),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
