/* What the calls on sockets have in common. */
#ifndef AUGTRACE_BEAUTIFIERS_SOCKET_H
#define AUGTRACE_BEAUTIFIERS_SOCKET_H

#include "decoder.h"

#define SOCKET_TYPE_MASK 0xf

extern const struct names socket_types, ip_protocols;

/* A constant that no header for programs defines. */
#define UNLISTED(prefix, name, value) NAME_PREFIXED(#prefix, #name, 0, NULL, value)

/* For a constant that strace gives as a number, with its name in a comment. */
extern const struct idiom name_in_comment;

/* An errno of either sign, or 0. */
void show_socket_error(struct decoder *decoder, const struct type *type, u64 number);
#define SOCKET_ERROR INTEGER(4, show_socket_error, .traits = TRAIT_SIGNED)
/* The same, where -X applies to it. */
void write_error_constant(struct strace_writer *writer, const struct value *error);
#define ERROR_CONSTANT WRITTEN_BY(write_error_constant, SOCKET_ERROR)

#endif
