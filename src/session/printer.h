/* The thread that takes records from the queue, and merges, decodes and writes them. */
#ifndef AUGTRACE_SESSION_PRINTER_H
#define AUGTRACE_SESSION_PRINTER_H

#include "capture/capture.h"
#include "output/sink.h"

struct printer;

/* The sink is the printer's own until it is done. Returns NULL after one line. */
struct printer *printer_start(const struct options *options, const struct capture *capture,
			      struct sink *sink);

/* Becomes readable, and stays so, once it is done: the queue ended, or it wants no more. */
int printer_fd(const struct printer *printer);

/* Waits until it is done. */
void printer_finish(struct printer *printer);

#endif
