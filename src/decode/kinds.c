/* The table of event kinds. */
#include "decode/decode.h"

extern const struct event_kind call_kind, thread_kind, tally_kind, signal_kind, exit_kind,
	birth_kind, switch_kind, tracepoint_kind, start_kind, interval_kind, stop_kind, loss_kind,
	gap_kind, trigger_kind, description_kind, operation_kind, fault_kind, graph_kind, disk_kind,
	process_kind;

const struct event_kind *event_kinds[RECORD_TYPES_MAX] = {
	[RECORD_CALL] = &call_kind,
	[RECORD_UNFINISHED] = &call_kind,
	[RECORD_THREAD] = &thread_kind,
	[RECORD_TALLY] = &tally_kind,
	[RECORD_SIGNAL] = &signal_kind,
	[RECORD_EXIT] = &exit_kind,
	[RECORD_BIRTH] = &birth_kind,
	[RECORD_SWITCH] = &switch_kind,
	[RECORD_TRACEPOINT] = &tracepoint_kind,
	[RECORD_START] = &start_kind,
	[RECORD_INTERVAL] = &interval_kind,
	[RECORD_STOP] = &stop_kind,
	[RECORD_LOST] = &loss_kind,
	[RECORD_GAP] = &gap_kind,
	[RECORD_TRIGGER] = &trigger_kind,
	[RECORD_AUGMENTER] = &description_kind,
	[RECORD_SYSCALLS] = &description_kind,
	[RECORD_FORMAT] = &description_kind,
	[RECORD_OPERATION] = &operation_kind,
	[RECORD_SUBMISSION] = &operation_kind,
	[RECORD_FAULT] = &fault_kind,
	[RECORD_KERNEL_GRAPH] = &graph_kind,
	[RECORD_DISK] = &disk_kind,
	[RECORD_PROCESS] = &process_kind,
};
