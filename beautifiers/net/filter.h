/* Classic BPF: struct sock_filter and struct sock_fprog. */
#ifndef AUGTRACE_BEAUTIFIERS_FILTER_H
#define AUGTRACE_BEAUTIFIERS_FILTER_H

#include "types.h"

extern const struct type socket_instruction, seccomp_instruction;
extern const struct type socket_filter_program, seccomp_filter_program;
/* For an array of instructions, which strace shows only under -v. */
extern const struct idiom instructions_if_verbose;

/* For the opcode of an instruction of extended BPF. */
void show_extended_opcode(struct decoder *decoder, const struct type *type, u64 code);

#endif
