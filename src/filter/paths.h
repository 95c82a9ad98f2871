/* The paths that a call names, and which of them -P and --fd-type ask for. */
#ifndef AUGTRACE_FILTER_PATHS_H
#define AUGTRACE_FILTER_PATHS_H

#include "base/path.h"
#include "config/filter_settings.h"
#include "value.h"

/* As path_join(). `previous` is the value before the path, which may be its directory, or NULL. */
struct view path_in_full(char *buffer, const struct value *previous, struct view path);

/* Without any glob, or any type, these let everything pass. */
bool path_passes(const struct filter_options *options, struct view path);
bool file_kind_passes(const struct filter_options *options, enum file_kind kind);

/* Whether the value, or one inside it, is a path or an fd that passes; and an fd that passes. */
bool value_has_path(const struct filter_options *options, const struct value *value);
bool value_has_fd_type(const struct filter_options *options, const struct value *value);

#endif
