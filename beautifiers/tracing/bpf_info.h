/* What BPF_OBJ_GET_INFO_BY_FD fills in. */
#ifndef AUGTRACE_BEAUTIFIERS_BPF_INFO_H
#define AUGTRACE_BEAUTIFIERS_BPF_INFO_H

#include "types.h"

/* The struct around it must have "bpf_fd" and "info_len". */
extern const struct type bpf_object_info;
/* For the pointer to it. */
extern const struct idiom bpf_info_idiom;

extern const struct type bpf_instruction;

#endif
