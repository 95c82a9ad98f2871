/* Control messages. */
#ifndef AUGTRACE_BEAUTIFIERS_CMSG_H
#define AUGTRACE_BEAUTIFIERS_CMSG_H

#include "types.h"

/* As many as fill "msg_controllen" bytes. */
extern const struct type control_messages;

#endif
