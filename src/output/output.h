/* What every format and every report provides. docs/extending.md has an example. */
#ifndef AUGTRACE_OUTPUT_OUTPUT_H
#define AUGTRACE_OUTPUT_OUTPUT_H

#include "config/options.h"
#include "decode/event.h"
#include "output/sink.h"

/* Only open() and event() are required. The others take what open() returned. */
struct output_type {
	enum sink_content content;
	/* Of a format. */
	enum syntax syntax;
	/* A report returns NULL if the options do not ask for it. Release it with close() or
	 * free(). */
	void *(*open)(const struct options *options, struct sink *sink);
	void (*begin)(void *output, const struct record_start *start);
	/* For each event that passes the filters. A format gets it after the flight recorder. */
	void (*event)(void *output, const struct event *event);
	/* For each that does not. It is foreign if its thread was not asked for at all. */
	void (*left_out)(void *output, const struct event *event, bool is_foreign);
	/* For a record that was not decoded: a description, or one that nothing needs to judge. */
	void (*record)(void *output, const struct record *record);
	/* An --interval has ended. */
	void (*interval)(void *output, u64 time);
	/* Nothing more has come for now. After this and after end(), the sink is flushed. */
	void (*pause)(void *output);
	void (*end)(void *output);
	void (*close)(void *output);
};

extern const struct output_type text_output, json_output;

#endif
