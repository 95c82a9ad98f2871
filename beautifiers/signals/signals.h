/* Signal numbers and sets. */
#ifndef AUGTRACE_BEAUTIFIERS_SIGNALS_H
#define AUGTRACE_BEAUTIFIERS_SIGNALS_H

#include "decoder.h"

extern const struct names signal_names;

#define SIGNAL_OF_WIDTH(bytes) \
	INTEGER(bytes, show_enum_or_decimal, .names = &signal_names, .traits = TRAIT_SIGNED, \
		.noun = "signal")
#define SIGNAL SIGNAL_OF_WIDTH(4)

/* The kernel's sigset_t, of 64 signals. One that is over half full shows as { all_but: [...] }. */
extern const struct type sigset_type;

void show_sigset(struct decoder *decoder, const struct type *type, u64 set);

extern const struct idiom sigset_idiom;

/* The first 32 signals, which is all that the calls without "rt_" know. */
#define OLD_SIGSET INTEGER(4, show_sigset, .noun = "signals", .idiom = &sigset_idiom)

extern const struct type sigevent_type;
/* The part of a siginfo_t that waitid fills in. As a selector, it stands for its signal. */
extern const struct type waitid_info_type;
/* What a signalfd gives. */
extern const struct type signalfd_record;
extern const struct names audit_architectures;
/* The name of a call's number on the architecture that the member "arch" gives. */
void show_syscall(struct decoder *decoder, const struct type *type, u64 number);

/* siginfo_type, which decoder.h declares, is the part of a siginfo_t that the kernel uses. */

void write_ticks(struct strace_writer *writer, const struct value *ticks);

/* Clock ticks, of which programs see 100 a second on every ABI. */
#define TICKS WRITTEN_BY(write_ticks, LONG)

void write_syscall_number(struct strace_writer *writer, const struct value *call);

/* Of the ABI that the member "arch" names. */
#define SYSCALL_NUMBER(bytes) \
	INTEGER(bytes, show_syscall, .traits = TRAIT_SIGNED, \
		.idiom = IDIOM(.write = write_syscall_number))

#endif
