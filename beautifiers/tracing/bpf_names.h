/* The enums and flags of the bpf call. */
#ifndef AUGTRACE_BEAUTIFIERS_BPF_NAMES_H
#define AUGTRACE_BEAUTIFIERS_BPF_NAMES_H

#include "names.h"

extern const struct names bpf_map_types, bpf_program_types, bpf_attach_types;
extern const struct names bpf_map_flags, bpf_element_flags, bpf_program_flags, bpf_attach_flags;

#endif
