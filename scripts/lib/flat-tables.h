/*
 * What clang-tidy reads before each file of beautifiers/. It walks every initialiser twice, as
 * written and as understood, so its time doubles with each level of braces, whichever checks are
 * on. Here the nested types are left out; scripts/lint has the compiler check those.
 */
#include "types.h"

#undef TYPE
#undef NAME_ENTRIES
#undef EACH_ABI

extern const struct type any_types[];

/* clang-format off */
#define TYPE(...) (&any_types[__COUNTER__])
#define NAME_ENTRIES(...) .list = (const struct name[]){ __VA_ARGS__ }, .count = 1
#define EACH_ABI(...) __VA_ARGS__
/* clang-format on */
