/* Finds the file that an augmenter's name stands for. */
#ifndef AUGTRACE_DESCRIBE_AUGMENTER_FILES_H
#define AUGTRACE_DESCRIBE_AUGMENTER_FILES_H

#include <stdbool.h>

/* Returns the path of a regular file that strangers cannot change, to be freed; or NULL after one
 * line. */
char *augmenter_find(const char *name);

/* Whether NAME.c is a file or an example. */
bool augmenter_lacks_suffix(const char *name);

typedef void example_visitor(void *context, const char *name, const char *path);

/* Visits the shipped examples in the order of their names. */
void examples_visit(example_visitor *visit, void *context);

#endif
