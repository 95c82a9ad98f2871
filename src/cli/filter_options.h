/* The options that filter calls and total them. Each returns 0, or -1 after one line. */
#ifndef AUGTRACE_CLI_FILTER_OPTIONS_H
#define AUGTRACE_CLI_FILTER_OPTIONS_H

#include "cli/values.h"

int set_duration(struct options *options, struct option_value value);
int add_errnos(struct options *options, struct option_value value);
int add_path(struct options *options, struct option_value value);
int add_fds(struct options *options, struct option_value value);
int add_fd_types(struct options *options, struct option_value value);

int set_summary(struct options *options, struct option_value value);
int set_with_summary(struct options *options, struct option_value value);
int add_reports(struct options *options, struct option_value value);
int set_interval(struct options *options, struct option_value value);

/* After the last option. The first calls the others. */
int settle_filters(struct options *options);
int settle_results(struct filter_options *filter);
int settle_totals(struct options *options);

#endif
