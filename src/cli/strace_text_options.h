/* strace's options that shape its text and its table. Each returns 0, or -1 after one line. */
#ifndef AUGTRACE_CLI_STRACE_TEXT_OPTIONS_H
#define AUGTRACE_CLI_STRACE_TEXT_OPTIONS_H

#include "cli/values.h"

int set_timestamps(struct options *options, struct option_value value);
int set_relative_timestamps(struct options *options, struct option_value value);
int set_syscall_times(struct options *options, struct option_value value);
int set_result_column(struct options *options, struct option_value value);
int set_string_size(struct options *options, struct option_value value);
int set_hex_style(struct options *options, struct option_value value);
int set_constant_style(struct options *options, struct option_value value);
int set_fd_details(struct options *options, struct option_value value);
int set_pid_details(struct options *options, struct option_value value);
int set_quiet_messages(struct options *options, struct option_value value);

int set_table_order(struct options *options, struct option_value value);
int set_table_columns(struct options *options, struct option_value value);
int set_table_overhead(struct options *options, struct option_value value);

#endif
