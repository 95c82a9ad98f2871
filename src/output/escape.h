/*
 * Makes a traced program's bytes safe to show. This is the hot path, and its result must not depend
 * on a locale, so it reads UTF-8 itself. Each function returns the end of what it wrote.
 */
#ifndef AUGTRACE_OUTPUT_ESCAPE_H
#define AUGTRACE_OUTPUT_ESCAPE_H

#include "view.h"

/* The most that any of them writes for `size` bytes. */
#define ESCAPED_SIZE(size) (6 * (size_t)(size) + 16)

/* As in a C string, without the quotes. */
char *put_escaped(char *at, struct view bytes);

/* The same between < and >, where an angle bracket is escaped unless it is part of "->". */
char *put_escaped_file_name(char *at, struct view bytes);

/* A JSON string, or {"base64":"..."} for bytes that are not UTF-8. */
char *put_json_bytes(char *at, struct view bytes);

#endif
