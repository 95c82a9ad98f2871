/* The ids of processes, users and groups. */
#ifndef AUGTRACE_BEAUTIFIERS_IDS_H
#define AUGTRACE_BEAUTIFIERS_IDS_H

#include "types.h"

void show_user_id(struct decoder *decoder, const struct type *type, u64 number);

/* As the calling thread's pid namespace has it; and as some other one does. */
#define PID INTEGER(4, show_pid, .traits = TRAIT_SIGNED | TRAIT_PID, .noun = "pid")
#define PID_ELSEWHERE INTEGER(4, show_decimal, .traits = TRAIT_SIGNED, .noun = "pid")
/* Of a user or a group. All ones, which means "leave it as it is", shows as -1. */
#define UID INTEGER(4, show_user_id)
/* On the 32-bit ABIs, the calls whose names do not end in 32 have 16-bit ids. */
#define OLD_UID BY_WORD_SIZE(UID, INTEGER(2, show_user_id))

#endif
