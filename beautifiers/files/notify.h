/* Watching files. */
#ifndef AUGTRACE_BEAUTIFIERS_NOTIFY_H
#define AUGTRACE_BEAUTIFIERS_NOTIFY_H

#include "types.h"

extern const struct names inotify_events, fanotify_events;

#endif
