/* Copies a mapped file and its debug info into memory, so that each is open only for a moment. */
#ifndef AUGTRACE_MAPPINGS_FILE_COPY_H
#define AUGTRACE_MAPPINGS_FILE_COPY_H

#include "mappings/locate.h"

/* What is known of the file from the time of its mapping. */
struct file_lead {
	struct mapping_report report;
	struct file_status status;
	struct anchor anchor;
};

enum copy_result { COPY_MADE, COPY_NOT_ELF, COPY_OUT_OF_REACH };

/* For one thread only. Whatever it returns, the caller closes those of `copies` that are not -1. */
enum copy_result file_copy(const struct locator *locator, const struct file_lead *lead,
			   int copies[FILE_PARTS]);

#endif
