/* The files that a call concerns, and which of them -P, --fd and --fd-type ask for. */
#ifndef AUGTRACE_FILTER_PATHS_H
#define AUGTRACE_FILTER_PATHS_H

#include "config/filter_settings.h"
#include "decode/event.h"

/* Without any glob, or any type, these let everything pass. */
bool path_passes(const struct filter_options *options, struct view path);
bool endpoint_passes(const struct filter_options *options, struct view endpoint);
bool file_passes(const struct filter_options *options, const struct open_file *file);
bool file_kind_passes(const struct filter_options *options, enum file_kind kind);

/* Whether a call passes all three options. */
bool files_pass(const struct filter_options *options, const struct event *event);

#endif
