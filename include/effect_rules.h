/*
 * What a row says that its call does. Reports and filters know calls only by these effects. Two
 * need no rule: a call looks up each of its paths, and makes the fd that it returns.
 */
#ifndef AUGTRACE_EFFECT_RULES_H
#define AUGTRACE_EFFECT_RULES_H

#include "integers.h"

enum effect_kind {
	EFFECT_LOOKS_UP = 1 << 0,
	/* Any open has the first, and one with O_PATH has no other. */
	EFFECT_OPENS = 1 << 1,
	EFFECT_OPENS_TO_READ = 1 << 2,
	EFFECT_OPENS_TO_WRITE = 1 << 3,
	EFFECT_CREATES = 1 << 4,
	EFFECT_REMOVES = 1 << 5,
	/* `other` is the path that it had. */
	EFFECT_RENAMES = 1 << 6,
	EFFECT_TRUNCATES = 1 << 7,
	EFFECT_MAPS = 1 << 8,
	EFFECT_MAPS_TO_WRITE = 1 << 9,
	/* `other` is the number of bytes. A batch has one such effect for each message. */
	EFFECT_READS = 1 << 10,
	EFFECT_WRITES = 1 << 11,

	EFFECT_MAKES_FD = 1 << 12,
	/* `other` is the new fd. */
	EFFECT_DUPLICATES = 1 << 13,
	/* `other`, if these three have it, is the last of a range of fds. */
	EFFECT_CLOSES = 1 << 14,
	EFFECT_CLOSES_ON_EXEC = 1 << 15,
	EFFECT_KEEPS_ON_EXEC = 1 << 16,

	EFFECT_BINDS = 1 << 17,
	EFFECT_CONNECTS = 1 << 18,
	EFFECT_ACCEPTS = 1 << 19,
	/* Learns of a socket's error, and takes no data. `other`, if it has one, is that error. */
	EFFECT_CHECKS = 1 << 20,

	/* `other` is the program's arguments. `fd` is its file, unless that is a script. */
	EFFECT_RUNS = 1 << 21,
	/* The kernel opens a script's interpreter, or a program's loader. */
	EFFECT_LOADS = 1 << 22,
	/* `other` is the new thread's id. */
	EFFECT_FORKS = 1 << 23,
	/* Each of these comes with the plain effect of its kind. */
	EFFECT_MAPS_CODE = 1 << 24,
	EFFECT_CREATES_ANEW = 1 << 25,

	/* `other` is the range, if it has one. The next comes with it. */
	EFFECT_LOCKS = 1 << 26,
	EFFECT_LOCKS_TO_SHARE = 1 << 27,
	/* At its first argument. `other` is the value that it expects; a PI futex has none. */
	EFFECT_AWAITS_WORD = 1 << 28,
	/* `other` is the pid that it was given. */
	EFFECT_AWAITS_CHILD = 1 << 29,
	/* `other` is the bits of a mode that it asks for. Without any, it is to enter a directory.
	 */
	EFFECT_TESTS_ACCESS = 1 << 30,
};

/* Holds if the bits in `mask` of the value `of` equal `value`; with `differs`, if they do not. */
struct condition {
	const char *of;
	u32 mask, value;
	bool differs;
};

#define CONDITIONS_MAX 2

/* Its strings name arguments, members at any depth within them, "ret", or what an exec loaded. */
struct effect_rule {
	enum effect_kind kind;
	/* If `fd` names a group, each fd in it has the effect. */
	const char *fd, *path, *address, *other;
	/* An array of messages. Each that was moved has the effect, with its own members. */
	const char *batch;
	struct condition conditions[CONDITIONS_MAX];
};

/* clang-format off */

/* Stands for a row's classes, or ends them: CLASS_NET | DOES(EFFECT(READS, .fd = "fd")). */
#define DOES(...) DOES_AS(((const struct effect_rule[]){ __VA_ARGS__, { 0 } }))
#define DOES_AS(rules) 0, .effects = rules
#define EFFECT(what, ...) { .kind = EFFECT_##what, __VA_ARGS__ }

#define WHEN(...) .conditions = { __VA_ARGS__ }
#define HAS_ANY(name, bits) { name, (bits), 0, true }
#define HAS_NONE(name, bits) { name, (bits), 0, false }
#define IS(name, number) { name, ~0U, (number), false }

#define READS_FROM(from, ...) EFFECT(READS, .fd = from, .other = "ret", __VA_ARGS__)
#define WRITES_TO(to, ...) EFFECT(WRITES, .fd = to, .other = "ret", __VA_ARGS__)
#define DUPLICATES(old, ...) EFFECT(DUPLICATES, .fd = old, .other = "ret", __VA_ARGS__)
/* Of the fd that the call returns. */
#define CLOEXEC_ALWAYS EFFECT(CLOSES_ON_EXEC, .fd = "ret")
#define CLOEXEC_IF(name, bit) EFFECT(CLOSES_ON_EXEC, .fd = "ret", WHEN(HAS_ANY(name, bit)))
/* New fds that the call puts into memory. */
#define MAKES_FDS(in, ...) \
	EFFECT(MAKES_FD, .fd = in), EFFECT(CLOSES_ON_EXEC, .fd = in, __VA_ARGS__)

/* clang-format on */

#endif
