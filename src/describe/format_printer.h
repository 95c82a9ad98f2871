/*
 * Prints a tracepoint as its own format says, through libtraceevent. That trusts both formats and
 * records, so it is given only what has been checked.
 */
#ifndef AUGTRACE_DESCRIBE_FORMAT_PRINTER_H
#define AUGTRACE_DESCRIBE_FORMAT_PRINTER_H

#include "describe/format.h"

struct format_printer;
struct tep_event;

struct format_printer *format_printer_new(void);
void format_printer_free(struct format_printer *printer);

/* Take the texts of FORMAT_STRINGS and FORMAT_SYMBOLS. They are ignored after the first print. */
void format_printer_add_strings(struct format_printer *printer, struct view text);
void format_printer_add_symbols(struct format_printer *printer, struct view text);

/* The kernel's constant at this address, or NULL. */
const char *format_printer_string(const struct format_printer *printer, u64 address);

/* At most once for each id. NULL if the library cannot print this format. */
struct tep_event *format_printer_compile(struct format_printer *printer,
					 const struct event_format *format, u32 word_size);

/* The text lasts until the next call. Its `data` is NULL if this record is not safe to print. */
struct view format_printer_print(struct format_printer *printer, const struct event_format *format,
				 struct tep_event *compiled, struct view record);

#endif
