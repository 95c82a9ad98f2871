#include "cli/recording_options.h"

#include "base/among.h"
#include "base/message.h"
#include "names.h"

struct misfit {
	const char *const *spellings;
	const char *reason;
};

static const struct misfit with_input[] = {
	{ WORDS_OF("-a", "--all-cpus", "-C", "--cpu", "-u", "--uid", "-G", "--cgroup", "--children",
		   "--no-inherit", "--run-as"),
	  "a recording has its threads already; pick among them with -p, -t or --name" },
	{ WORDS_OF("--why", "-k", "--call-graph", "--max-stack", "--snapshot", "-F", "--pf",
		   "--kernel-graph", "--kernel-functions", "--kernel-depth"),
	  "a replay shows all that was recorded; leave it out, or give it to 'augtrace record'" },
	{ WORDS_OF("--lossless", "-m", "--mmap-pages", "--hook", "-v", "--verbose"),
	  "a replay uses no BPF; leave it out" },
};

static const struct misfit with_record[] = {
	{ WORDS_OF("--format", "--json", "-T", "--time", "--color", "--quiet", "-s", "--summary",
		   "-c", "-S", "--with-summary", "--report", "--interval", "--top"),
	  "a recording holds calls, and no output; give it to 'augtrace -i FILE' afterwards" },
};

static const struct misfit with_both[] = {
	{ WORDS_OF("--string-limit"),
	  "the copy holds each call's bytes as they were recorded; leave it out" },
};

static const struct misfit with_seccomp[] = {
	{ WORDS_OF("-e", "--event", "--duration", "-Z", "--failure", "-z", "--errno", "-P",
		   "--path", "--fd", "--fd-type", "--trigger", "--before", "--after",
		   "--no-inherit", "--filter-pids", "--name", "--hook", "--snapshot",
		   "--max-events"),
	  "a profile needs every call; leave it out" },
};

static const struct misfit with_top[] = {
	{ WORDS_OF("-i", "--input", "--snapshot"),
	  "it shows what a running program does over time; use -s --interval 1s on a recording" },
	{ WORDS_OF("-o", "--output", "--format", "--json", "-s", "--summary", "-c", "-S",
		   "--with-summary", "--report", "--trigger", "--why", "-k", "--call-graph",
		   "--max-stack", "--dump", "--env", "--kernel-graph", "--kernel-functions",
		   "--kernel-depth"),
	  "its screen is the only output; leave one of the two out" },
};

static const char *const with_diff[] = { "--diff", "-e",       "--event",  "-P",     "--path",
					 "-o",	   "--output", "--format", "--json", "--color",
					 "-T",	   "--time",   NULL };

int set_diff(struct options *options, UNUSED struct option_value value)
{
	options->action = ACTION_DIFF;
	return 0;
}

int set_input(struct options *options, struct option_value value)
{
	if (!value.text[0])
		return fail("%s got an empty name; give a recording, or - for standard input",
			    value.option);
	if (options->recording.input)
		return fail("%s is given twice; read one recording at a time", value.option);
	options->recording.input = value.text;
	options->action = ACTION_REPLAY;
	return 0;
}

static int refuse_misfits(const struct word_list *given, const char *mode,
			  const struct misfit *misfits, size_t count)
{
	for (size_t i = 0; i < given->count; i++)
		for (size_t j = 0; j < count; j++)
			if (name_is_among(given->words[i], misfits[j].spellings))
				return fail("%s means nothing with %s, since %s", given->words[i],
					    mode, misfits[j].reason);
	return 0;
}

#define REFUSE_MISFITS(options, mode, misfits) \
	refuse_misfits(&(options)->given, mode, misfits, ARRAY_SIZE(misfits))

static int settle_replay(struct options *options)
{
	if (REFUSE_MISFITS(options, "-i", with_input))
		return -1;
	if (options->target.command)
		return fail(
			"cannot both read a recording with -i and run '%s'; give one of the two",
			options->target.command[0]);
	if (options->selection.augmenters.count)
		return fail(
			"the augmenter '%s' cannot run on a recording; leave it out, since what augmenters added while recording is shown anyway",
			options->selection.augmenters.words[0]);
	if (!options->output.path)
		options->output.path = "-";
	return options->recording.records ? REFUSE_MISFITS(options, "'record -i'", with_both) : 0;
}

static int settle_diff(struct options *options)
{
	for (size_t i = 0; i < options->given.count; i++)
		if (!name_is_among(options->given.words[i], with_diff))
			return fail(
				"%s means nothing with --diff; leave it out, or narrow the comparison with -e or -P",
				options->given.words[i]);
	if (!options->compared[1] || options->target.command || options->recording.records)
		return fail("--diff compares two recordings; write 'augtrace --diff A B'");
	if (options->output.format != FORMAT_TEXT && options->output.format != FORMAT_JSON)
		return fail("--diff has no such format; use text or json");
	if (options->selection.augmenters.count)
		return fail("an augmenter cannot run on recordings; leave it out");
	if (!options->output.path)
		options->output.path = "-";
	return 0;
}

int settle_recording(struct options *options)
{
	if (word_list_has(&options->given, "--diff"))
		return settle_diff(options);
	if (options->totals.top && !options->recording.records &&
	    REFUSE_MISFITS(options, "--top", with_top))
		return -1;
	if (options->output.format == FORMAT_SECCOMP &&
	    REFUSE_MISFITS(options, "--format seccomp", with_seccomp))
		return -1;
	if (options->output.format == FORMAT_FOLDED && !options->recording.input &&
	    !options->depth.call_graph)
		options->depth.call_graph = CALL_GRAPH_DWARF;
	if (options->recording.records && REFUSE_MISFITS(options, "'record'", with_record))
		return -1;
	if (options->recording.records && !options->output.path)
		return fail("'record' needs a file to write; write 'augtrace record -o FILE ...'");
	return options->recording.input ? settle_replay(options) : 0;
}
