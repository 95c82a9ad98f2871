#include "totals/report.h"

const struct report_type *const report_types[REPORT_KINDS] = {
	[REPORT_SUMMARY] = &summary_report, [REPORT_HIST] = &hist_report,
	[REPORT_FILES] = &files_report,	    [REPORT_PEERS] = &peers_report,
	[REPORT_TREE] = &tree_report,	    [REPORT_LEAKS] = &leaks_report,
	[REPORT_NEEDS] = &needs_report,	    [REPORT_DISK] = &disk_report,
};

void *report_get(struct report *report, struct table *table, struct view key)
{
	void *value = report_is_full(report) ? table_find(table, key) : table_get(table, key);

	report->omitted += !value;
	return value;
}
