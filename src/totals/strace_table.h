/* The table of strace's -c and -C: one for each ABI. All of its times are elapsed ones. */
#ifndef AUGTRACE_TOTALS_STRACE_TABLE_H
#define AUGTRACE_TOTALS_STRACE_TABLE_H

#include "output/output.h"

extern const struct output_type strace_table_output;

#endif
