/* --format seccomp: the calls that were made, as the seccomp profile of an OCI container. */
#include <errno.h>
#include <stdlib.h>

#include "base/among.h"
#include "base/memory.h"
#include "base/message.h"
#include "decode/effects.h"
#include "plan.h"
#include "profiles/profiles.h"
#include "row.h"

struct seccomp_profile {
	struct sink *sink;
	/* Why it is not whole, and what to do about that; or NULL. */
	const char *gap, *remedy;
	unsigned int abis;
	bool has_seen_call;
	/* Less those that have ended, the first thread too. */
	s64 threads_born;
	/* By the syscall's index. */
	bool was_made[];
};

static void note_gap(struct seccomp_profile *profile, const char *gap, const char *remedy)
{
	if (profile->gap)
		return;
	profile->gap = gap;
	profile->remedy = remedy;
}

static void *open_profile(UNUSED const struct options *options, struct sink *sink)
{
	struct seccomp_profile *profile = must_calloc(1, sizeof(*profile) + catalog_size());

	profile->sink = sink;
	return profile;
}

/* The runtime's own calls are of the machine's ABI. */
static void begin(void *output, const struct record_start *start)
{
	struct seccomp_profile *profile = output;

	profile->abis = 1u << start->native_abi;
	if (start->head.flags & START_PARTIAL)
		note_gap(profile, "the trace's options left calls out",
			 "trace without -e, filters and triggers");
}

static void take_call(struct seccomp_profile *profile, const struct event *event)
{
	const struct record_call *call = (const void *)event->record;

	if (!profile->has_seen_call && !(event->row && event->row->hook_flags & PLAN_EXECS))
		note_gap(profile, "the trace began after the program had",
			 "let augtrace start the command");
	profile->has_seen_call = true;
	if (event->outcome == OUTCOME_SUCCEEDED && effect_find(event, EFFECT_FORKS).kind)
		profile->threads_born++;
	if (call->abi < ABI_COUNT)
		profile->abis |= 1u << call->abi;
	if (event->multiplexer)
		profile->was_made[event->multiplexer->index] = true;
	if (event->syscall)
		profile->was_made[event->syscall->index] = true;
	else if (error_of(event) != ENOSYS)
		note_gap(profile, "a call has a number without a name", "use a newer augtrace");
}

static void take(void *output, const struct event *event)
{
	if (event->is_syscall && event->kind->shape == SHAPE_SPAN)
		take_call(output, event);
	else if (event->record->type == RECORD_LOST)
		note_gap(output, "calls were lost", "trace again with --lossless");
	else if (event->kind->ends_thread)
		((struct seccomp_profile *)output)->threads_born--;
}

static void put(struct sink *sink, const char *text)
{
	sink_end_line(sink, stpcpy(sink_reserve(sink, sink->cursor, strlen(text) + 1), text));
}

static void put_element(struct sink *sink, const char *text, const char *indent, bool *is_first)
{
	put(sink, *is_first ? "\n" : ",\n");
	put(sink, indent);
	put(sink, "\"");
	put(sink, text);
	put(sink, "\"");
	*is_first = false;
}

/* Of the calls that were made; or with `others`, of those among them that were not. */
static void put_rule(const struct seccomp_profile *profile, const char *comment,
		     const char *const *others)
{
	struct sink *sink = profile->sink;
	bool is_first = true;

	put(sink, "\t\t{\n\t\t\t\"comment\": \"");
	put(sink, comment);
	put(sink, "\",\n\t\t\t\"action\": \"SCMP_ACT_ALLOW\",\n\t\t\t\"names\": [");
	for (size_t i = 0; i < catalog_size(); i++) {
		const struct syscall *syscall = catalog_at(i);

		if (others ? !profile->was_made[i] && syscall->abis & profile->abis &&
				     name_is_among(syscall->name, others) :
			     profile->was_made[i])
			put_element(sink, syscall->name, "\t\t\t\t", &is_first);
	}
	put(sink, others ? "\n\t\t\t]\n\t\t}\n" : "\n\t\t\t]\n\t\t},\n");
}

/* One that is not whole has an action that no runtime accepts. */
static void end(void *output)
{
	static const char *const architectures[ABI_COUNT] = {
		[ABI_X86_64] = "SCMP_ARCH_X86_64",
		[ABI_I386] = "SCMP_ARCH_X86",
		[ABI_ARM64] = "SCMP_ARCH_AARCH64",
		[ABI_ARM] = "SCMP_ARCH_ARM",
	};
	struct seccomp_profile *profile = output;
	struct sink *sink = profile->sink;
	bool is_first = true;

	if (!profile->has_seen_call)
		note_gap(profile, "no call was seen", "trace a command");
	if (profile->threads_born >= 0)
		note_gap(profile, "a thread was not traced to its end",
			 "follow the children, and let the program end first");
	put(sink, "{\n\t\"defaultAction\": \"");
	put(sink, profile->gap ? "INCOMPLETE: " : "SCMP_ACT_ERRNO");
	put(sink, profile->gap ?: "");
	put(sink, "\",\n\t\"architectures\": [");
	for (int abi = 0; abi < ABI_COUNT; abi++)
		if (profile->abis & 1u << abi)
			put_element(sink, architectures[abi], "\t\t", &is_first);
	put(sink, "\n\t],\n\t\"syscalls\": [\n");
	put_rule(profile, "made by the program", NULL);
	put_rule(profile, "made by the container's runtime, or on behalf of the kernel",
		 calls_around_a_program);
	put(sink, "\t]\n}\n");
	sink_flush(sink);
	if (!profile->gap || sink->error)
		return;
	fail("the profile is not whole, since %s, and is marked so that no runtime takes it; %s",
	     profile->gap, profile->remedy);
	sink->error = SINK_ERROR_REPORTED;
}

const struct output_type seccomp_output = {
	.open = open_profile, .begin = begin, .event = take, .end = end
};
