#include "signals/signals.h"

/* Constants from: asm/signal.h */
#include "constants/signals.h"

#define SIGNALS 64

/* Counted from the kernel's first real-time signal. libc keeps the first two or three. */
#define REAL_TIME(n) NAME_SPELLED("SIGRT_" #n, "RT_" #n, K_SIGRTMIN + (n))

/* In the order of their numbers, which all four ABIs share. */
const struct names signal_names = NAMES(
	NAME(SIG, HUP), NAME(SIG, INT), NAME(SIG, QUIT), NAME(SIG, ILL), NAME(SIG, TRAP),
	NAME(SIG, ABRT), NAME(SIG, BUS), NAME(SIG, FPE), NAME(SIG, KILL), NAME(SIG, USR1),
	NAME(SIG, SEGV), NAME(SIG, USR2), NAME(SIG, PIPE), NAME(SIG, ALRM), NAME(SIG, TERM),
	NAME(SIG, STKFLT), NAME(SIG, CHLD), NAME(SIG, CONT), NAME(SIG, STOP), NAME(SIG, TSTP),
	NAME(SIG, TTIN), NAME(SIG, TTOU), NAME(SIG, URG), NAME(SIG, XCPU), NAME(SIG, XFSZ),
	NAME(SIG, VTALRM), NAME(SIG, PROF), NAME(SIG, WINCH), NAME(SIG, IO), NAME(SIG, PWR),
	NAME(SIG, SYS), NAME_SPELLED("SIGRTMIN", "RT_0", K_SIGRTMIN), REAL_TIME(1), REAL_TIME(2),
	REAL_TIME(3), REAL_TIME(4), REAL_TIME(5), REAL_TIME(6), REAL_TIME(7), REAL_TIME(8),
	REAL_TIME(9), REAL_TIME(10), REAL_TIME(11), REAL_TIME(12), REAL_TIME(13), REAL_TIME(14),
	REAL_TIME(15), REAL_TIME(16), REAL_TIME(17), REAL_TIME(18), REAL_TIME(19), REAL_TIME(20),
	REAL_TIME(21), REAL_TIME(22), REAL_TIME(23), REAL_TIME(24), REAL_TIME(25), REAL_TIME(26),
	REAL_TIME(27), REAL_TIME(28), REAL_TIME(29), REAL_TIME(30), REAL_TIME(31), REAL_TIME(32));

const char *signal_name(u32 signal)
{
	return signal >= 1 && signal <= SIGNALS ? signal_names.list[signal - 1].text : NULL;
}

static void emit_signals(struct decoder *decoder, u64 set)
{
	emit_open(decoder, VALUE_ARRAY);
	for (; set; set &= set - 1)
		emit_constant(decoder, &signal_names.list[__builtin_ctzll(set)]);
	emit_close(decoder);
}

void show_sigset(struct decoder *decoder, UNUSED const struct type *type, u64 set)
{
	if (__builtin_popcountll(set) <= SIGNALS / 2) {
		emit_signals(decoder, set);
		return;
	}
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "all_but");
	emit_signals(decoder, ~set);
	emit_close(decoder);
}

static void decode_sigset(struct decoder *decoder, const struct type *type,
			  const struct place *place)
{
	u64 set = view_number(place->bytes, 0, sizeof(set));

	/* Part of a set says nothing about the signals beyond it. */
	if (place->bytes.size < sizeof(set))
		emit_signals(decoder, set);
	else
		show_sigset(decoder, type, set);
}

static void write_member_of_set(struct strace_writer *writer, const struct value *signal)
{
	strace_text(writer, (const char *)value_full_name(signal).data + strlen("SIG"));
}

/* A set that is two thirds full is written as its complement. */
static void write_sigset(struct strace_writer *writer, const struct value *value)
{
	const struct value *all_but = value_member(value, "all_but");
	u64 all = value->width ? width_mask(value->width) : ~0ULL, set = 0;
	const char *separator = "";

	for (const struct value *signal = value_first(all_but ?: value); signal;
	     signal = value_next(signal))
		set |= 1ULL << (signal->number - 1);
	set = all_but ? ~set : set;
	if (__builtin_popcountll(set) >= __builtin_popcountll(all) * 2 / 3) {
		strace_text(writer, "~");
		set ^= all;
	}
	strace_text(writer, "[");
	for (; set; set &= set - 1, separator = " ") {
		const struct name *name = &signal_names.list[__builtin_ctzll(set)];
		struct value signal = { .kind = VALUE_WORD,
					.marks = MARK_CONSTANT,
					.number = name->value[0],
					.text = text_view(name->text),
					.full_offset = name->full_offset };

		strace_text(writer, separator);
		strace_constant(writer, &signal, "$:u", write_member_of_set);
	}
	strace_text(writer, "]");
}

const struct idiom sigset_idiom = { .write = write_sigset };

const struct type sigset_type = { .kind = TYPE_CUSTOM,
				  .width = WORD,
				  .noun = "signals",
				  .idiom = &sigset_idiom,
				  .length.max = SIGNALS / 8,
				  .decode = decode_sigset };
