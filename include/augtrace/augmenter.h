/*
 * All that an augmenter needs. It includes nothing and declares only AUGMENT_*, AUGTRACE_* and
 * augtrace_* names, so any other header can go with it. augtrace-augmenter(7) is the reference.
 *
 *	AUGMENT_ENTER(ioctl, int fd, unsigned int cmd, struct request *arg)
 *	{
 *		const struct request *copy = AUGMENT_STRUCT(arg, arg);
 *
 *		if (copy)
 *			AUGMENT_FOLLOW_STRING(copy->name);
 *		return AUGMENT_KEEP;
 *	}
 */
#ifndef AUGTRACE_AUGMENTER_H
#define AUGTRACE_AUGMENTER_H

/* augtrace loads only objects that were built for its own version. */
#define AUGTRACE_HEADER_VERSION 1

typedef __UINT8_TYPE__ augtrace_u8;
typedef __UINT16_TYPE__ augtrace_u16;
typedef __UINT32_TYPE__ augtrace_u32;
typedef __UINT64_TYPE__ augtrace_u64;
typedef __INT32_TYPE__ augtrace_s32;
typedef __INT64_TYPE__ augtrace_s64;

/* A number of one of these types is shown in hex. */
typedef augtrace_u8 augtrace_hex8;
typedef augtrace_u16 augtrace_hex16;
typedef augtrace_u32 augtrace_hex32;
typedef augtrace_u64 augtrace_hex64;

/* The most bytes of one string, and of any other attachment. */
#define AUGTRACE_STRING_MAX 4096
#define AUGTRACE_PIECE_MAX 8192
/* Once a call's entry or exit has this much attached, it takes no more. */
#define AUGTRACE_DATA_FULL 16384
#define AUGTRACE_DATA_SIZE (AUGTRACE_DATA_FULL + AUGTRACE_PIECE_MAX + 64)

/* Each program has `struct augtrace_call *call`, to read. The macros use it by that name. */
struct augtrace_call {
	augtrace_u64 args[6];
	/* At exit: the result, or minus the errno. */
	augtrace_s64 ret;
	augtrace_u32 pid, tid;
	augtrace_s32 number;
	/* Of the calling program: 4 or 8. */
	augtrace_u32 word_size;
	augtrace_u32 string_limit;
	/* This entry program is running at exit: a read faulted, or the entry was not seen. */
	augtrace_u32 is_late;

	/* The rest is private. The index in augtrace_links of the running program. */
	augtrace_u32 link;
	/* Masks of augmenters: those whose reads faulted, and those to run again at exit. */
	augtrace_u16 faulted, retried;
	augtrace_u32 dropped;
	augtrace_u32 used;
	augtrace_u8 data[AUGTRACE_DATA_SIZE];
};

/* clang-format off */

/* These begin a function. Declare the call's arguments, or its first few, with any types. */
#define AUGMENT_ENTER(name, ...) AUGTRACE_PROGRAM(enter_##name, 0, ##__VA_ARGS__)
#define AUGMENT_EXIT(name, ...) AUGTRACE_PROGRAM(exit_##name, 1, ##__VA_ARGS__)

/* It returns one of these. A call that any augmenter drops gets no line. */
enum { AUGMENT_KEEP, AUGMENT_DROP };

/*
 * Attach the traced program's memory. A label is a bare identifier: an argument's name replaces
 * that argument, and any other adds a field. Each gives a pointer to its copy, or NULL.
 */
#define AUGMENT_STRING(label, address) \
	AUGTRACE_COPY(char, augtrace_string(call, AUGTRACE_SITE(label, char), AUGTRACE_ADDRESS(address)))
#define AUGMENT_BYTES(label, address, length) \
	AUGTRACE_COPY(void, augtrace_memory(call, AUGTRACE_SITE(label, char), AUGTRACE_BYTES, \
					    AUGTRACE_ADDRESS(address), length, 1))
#define AUGMENT_STRUCT(label, pointer) AUGTRACE_TYPED(label, AUGTRACE_ONE, pointer, 1)
#define AUGMENT_ARRAY(label, pointer, count) AUGTRACE_TYPED(label, AUGTRACE_ARRAY, pointer, count)

/* The same without a label: it is shown in place of the member that holds its address. */
#define AUGMENT_FOLLOW_STRING(address) AUGMENT_STRING(augtrace_target, address)
#define AUGMENT_FOLLOW_BYTES(address, length) AUGMENT_BYTES(augtrace_target, address, length)
#define AUGMENT_FOLLOW_STRUCT(pointer) AUGMENT_STRUCT(augtrace_target, pointer)
#define AUGMENT_FOLLOW_ARRAY(pointer, count) AUGMENT_ARRAY(augtrace_target, pointer, count)

/* Attaches what the augmenter itself has: a number, an enum, a struct, an array or a literal. */
#define AUGMENT_VALUE(label, value) __extension__({ \
	__auto_type augtrace_held = (value); \
	_Static_assert(AUGTRACE_IS_ARRAY(value, augtrace_held) || !AUGTRACE_IS_TEXT(augtrace_held), \
		       "this would show an address: use AUGMENT_STRING for the program's text, " \
		       "and one literal, an array or an enum for your own"); \
	augtrace_value(call, AUGTRACE_SITE(label, __typeof__(value)), \
		       __builtin_choose_expr(AUGTRACE_IS_ARRAY(value, augtrace_held), \
					     augtrace_held, &augtrace_held), \
		       sizeof(__typeof__(value))); \
})

/* The same for a number, in hex. */
#define AUGMENT_HEX(label, number) \
	AUGMENT_VALUE(label, (augtrace_hex64)((augtrace_u64)(number) & \
					      ~0ULL >> (64 - 8 * sizeof(number))))

/* Read into *pointer or into a char array, and attach nothing. Each is true if it succeeded. */
#define AUGMENT_READ(pointer, address) __extension__({ \
	_Static_assert(!AUGTRACE_IS_ARRAY(pointer, &*(pointer)), \
		       "this would fill one element: put & before the array"); \
	augtrace_read(call, AUGTRACE_SITE(augtrace_target, __typeof__(*(pointer))), pointer, \
		      sizeof(*(pointer)), AUGTRACE_ADDRESS(address)); \
})
#define AUGMENT_READ_STRING(array, address) __extension__({ \
	_Static_assert(AUGTRACE_IS_ARRAY(array, &*(array)), \
		       "a pointer does not tell how much room there is: give the array itself"); \
	augtrace_succeeded(augtrace_read_string(call, array, sizeof(array), \
						AUGTRACE_ADDRESS(address)) < 1); \
})

/* Whether a copied string begins with a literal. */
#define AUGMENT_STARTS_WITH(text, literal) augtrace_starts_with(text, literal, sizeof("" literal) - 1)

/* A hash table. Keys and values go by pointer. GET may give NULL; SET is false if it is full. */
#define AUGMENT_MAP(name, key_type, value_type, capacity) \
	AUGTRACE_MAP(name, AUGTRACE_HASH, capacity, \
		     __typeof__(key_type) *key; __typeof__(value_type) *value)
#define AUGMENT_MAP_GET(map, key) ((__typeof__((map).value))augtrace_map_lookup(&(map), key))
#define AUGMENT_MAP_SET(map, key, value) augtrace_succeeded(augtrace_map_update(&(map), key, value, 0))
#define AUGMENT_MAP_DELETE(map, key) augtrace_succeeded(augtrace_map_delete(&(map), key))

/* clang-format on */

/* Nothing below is for an augmenter's own use. */

enum augtrace_kind {
	AUGTRACE_STRING,
	AUGTRACE_BYTES,
	AUGTRACE_ONE,
	AUGTRACE_ARRAY,
	/* These have no bytes: the read faulted, or would not have given what the call was given.
	 */
	AUGTRACE_UNREADABLE,
	AUGTRACE_ADDRESS_ONLY,
	/* What the augmenter attached at entry no longer counts. */
	AUGTRACE_RETRY,
};

/* A call's data is a run of these, each followed by `size` bytes and padded to 8. */
struct augtrace_piece {
	/* 0 for NULL, which has no bytes, and for a value. */
	augtrace_u64 address;
	/* How many bytes or elements there were, of which the piece may hold fewer. */
	augtrace_u64 length;
	augtrace_u16 size;
	/* The only member of struct augtrace_site_<site> in the BTF has its label and type. */
	augtrace_u16 site;
	augtrace_u8 augmenter, kind;
	augtrace_u8 is_late;
	/* In the first piece: some found no room. */
	augtrace_u8 overflowed;
};

/* One for each CPU. The two hooks can interrupt each other where the kernel preempts them. */
struct augtrace_calls {
	/* The kernel's id of the thread whose entry programs are running again at exit, or 0. */
	augtrace_u32 retrying;
	augtrace_u32 reserved;
	struct augtrace_call at_entry, at_exit;
};

#define AUGTRACE_SITES 1024
#define AUGTRACE_SETTINGS_SECTION ".rodata.augtrace"

/* In every version, `version` comes first. augtrace sets the rest. */
struct augtrace_settings {
	augtrace_u32 version;
	augtrace_u32 index;
	augtrace_u8 differs_in_32_bits[AUGTRACE_SITES];
};

#if defined(__bpf__) && !defined(AUGTRACE_LAYOUTS_ONLY)
/* clang-format off */

/* An argument has to be declared if a later one is wanted. */
#pragma clang diagnostic ignored "-Wunused-parameter"
/* A forgotten verdict would keep or drop calls as the optimizer pleases. */
#pragma clang diagnostic error "-Wreturn-type"

#define AUGTRACE_SECTION(name) __attribute__((section(name), used))
/* Without lines of their own, these leave the verifier to quote the augmenter's. */
#define AUGTRACE_INLINE static __inline__ __attribute__((always_inline, nodebug, unused))
#define AUGTRACE_ADDRESS(address) ((augtrace_u64)(address))
#define AUGTRACE_IS_ARRAY(value, held) \
	!__builtin_types_compatible_p(__typeof__(value), __typeof__(held))
#define AUGTRACE_IS_TEXT(value) _Generic(value, char *: 1, const char *: 1, default: 0)

/* Gives the site's number. The variable is there only to put its type into the BTF. */
#define AUGTRACE_SITE(label, type) AUGTRACE_SITE_COUNTED(label, type, __COUNTER__)
#define AUGTRACE_SITE_COUNTED(label, type, site) AUGTRACE_SITE_NUMBERED(label, type, site)
#define AUGTRACE_SITE_NUMBERED(label, type, site) __extension__({ \
	static struct augtrace_site_##site { type label; } *augtrace_described \
		AUGTRACE_SECTION(".augtrace.sites"); \
	_Static_assert(sizeof(*augtrace_described) <= AUGTRACE_PIECE_MAX, \
		       "an attachment has at most 8192 bytes"); \
	_Static_assert(site < AUGTRACE_SITES, "a file has at most 1024 attachments and reads"); \
	site; \
})

/* Seeing the NULL, clang would take a missing check as a promise that reads never fail. */
#define AUGTRACE_COPY(type, copy) __extension__({ \
	const type *augtrace_copy = (copy); \
	__asm__("" : "+r"(augtrace_copy)); \
	augtrace_copy; \
})

#define AUGTRACE_TYPED(label, kind, pointer, count) \
	AUGTRACE_COPY(__typeof__(*(pointer)), \
		      augtrace_memory(call, AUGTRACE_SITE(label, __typeof__(*(pointer))), kind, \
				      AUGTRACE_ADDRESS(pointer), count, sizeof(*(pointer))))

#define AUGTRACE_MAP(name, kind, capacity, members) \
	struct { int (*type)[kind]; int (*max_entries)[capacity]; members; } \
	name AUGTRACE_SECTION(".maps")

#define AUGTRACE_PICK(_, a, b, c, d, e, f, picked, ...) picked
#define AUGTRACE_ARGS_0 call
#define AUGTRACE_ARGS_1 AUGTRACE_ARGS_0, call->args[0]
#define AUGTRACE_ARGS_2 AUGTRACE_ARGS_1, call->args[1]
#define AUGTRACE_ARGS_3 AUGTRACE_ARGS_2, call->args[2]
#define AUGTRACE_ARGS_4 AUGTRACE_ARGS_3, call->args[3]
#define AUGTRACE_ARGS_5 AUGTRACE_ARGS_4, call->args[4]
#define AUGTRACE_ARGS_6 AUGTRACE_ARGS_5, call->args[5]
#define AUGTRACE_ARGS(...) AUGTRACE_PICK(__VA_ARGS__, AUGTRACE_ARGS_6, AUGTRACE_ARGS_5, \
	AUGTRACE_ARGS_4, AUGTRACE_ARGS_3, AUGTRACE_ARGS_2, AUGTRACE_ARGS_1, AUGTRACE_ARGS_0, _)

/* Its result of 1, if the next link is missing, leaves the event to other users of perf. */
#define AUGTRACE_PROGRAM(hook, at_exit, ...) \
	static __inline__ __attribute__((always_inline)) int augtrace_body_##hook( \
		struct augtrace_call *call, ##__VA_ARGS__); \
	AUGTRACE_SECTION("tracepoint/syscalls/sys_" #hook) int augment_##hook(void *event) \
	{ \
		struct augtrace_call *call = augtrace_find_call(at_exit); \
		if (!call) \
			return 1; \
		_Pragma("clang diagnostic push") \
		_Pragma("clang diagnostic ignored \"-Wint-conversion\"") \
		if (augtrace_begin(call, at_exit)) \
			augtrace_end(call, at_exit, \
				     augtrace_body_##hook(AUGTRACE_ARGS(_, ##__VA_ARGS__))); \
		_Pragma("clang diagnostic pop") \
		augtrace_tail_call(event, &augtrace_links, ++call->link); \
		return 1; \
	} \
	static __inline__ int augtrace_body_##hook(struct augtrace_call *call, ##__VA_ARGS__)

/* The kernel's helpers and kinds of map, by their numbers. */
#define augtrace_map_lookup ((void *(*)(void *, const void *))1)
#define augtrace_map_update ((long (*)(void *, const void *, const void *, augtrace_u64))2)
#define augtrace_map_delete ((long (*)(void *, const void *))3)
#define augtrace_cpu ((augtrace_u32 (*)(void))8)
#define augtrace_tail_call ((long (*)(void *, void *, augtrace_u32))12)
#define augtrace_pid_tgid ((augtrace_u64 (*)(void))14)
#define augtrace_copy_user ((long (*)(void *, augtrace_u64, augtrace_u64))112)
#define augtrace_copy_kernel ((long (*)(void *, augtrace_u64, const void *))113)
#define augtrace_copy_user_string ((long (*)(void *, augtrace_u64, augtrace_u64))114)
enum { AUGTRACE_HASH = 1, AUGTRACE_TABLE, AUGTRACE_PROGRAMS };

/* In assembly, since the verifier learns a bound only for the very register that was compared. */
#define AUGTRACE_AT_MOST(number, limit) __extension__({ \
	augtrace_u64 augtrace_bounded = (number); \
	__asm__ volatile("if %0 <= %1 goto +1; %0 = %1" : "+r"(augtrace_bounded) : "i"(limit)); \
	augtrace_bounded; \
})

/* augtrace puts its own maps in the place of these. */
AUGTRACE_MAP(augtrace_calls, AUGTRACE_TABLE, 1, augtrace_u32 *key; struct augtrace_calls *value);
AUGTRACE_MAP(augtrace_links, AUGTRACE_PROGRAMS, 1, int (*key_size)[4]; int (*value_size)[4]);

/* clang-format on */

const volatile struct augtrace_settings augtrace_settings
	AUGTRACE_SECTION(AUGTRACE_SETTINGS_SECTION) = { .version = AUGTRACE_HEADER_VERSION };

/* The kernel lets a program read memory only under a licence that is compatible with the GPL. */
char augtrace_license[] AUGTRACE_SECTION("license") = "Dual MIT/GPL";

enum { AUGTRACE_DROPPED_AT_ENTRY = 1, AUGTRACE_DROPPED_AT_EXIT };

AUGTRACE_INLINE augtrace_u16 augtrace_own_bit(void)
{
	return 1 << augtrace_settings.index;
}

AUGTRACE_INLINE int augtrace_succeeded(int error)
{
	return !error;
}

/* Adds a piece that has no bytes yet, or returns NULL. */
AUGTRACE_INLINE struct augtrace_piece *augtrace_add(struct augtrace_call *call, int site, int kind,
						    augtrace_u64 address, augtrace_u64 length)
{
	struct augtrace_piece *piece = (void *)call->data;

	if (call->used > AUGTRACE_DATA_FULL) {
		piece->overflowed = 1;
		return 0;
	}
	piece = (void *)(call->data + (AUGTRACE_AT_MOST(call->used, AUGTRACE_DATA_FULL) & ~7ULL));
	*piece = (struct augtrace_piece){ .address = address,
					  .length = length,
					  .site = site,
					  .augmenter = augtrace_settings.index,
					  .kind = kind,
					  .is_late = call->is_late };
	call->used += sizeof(*piece);
	return piece;
}

AUGTRACE_INLINE void *augtrace_keep(struct augtrace_call *call, struct augtrace_piece *piece,
				    augtrace_u32 size)
{
	piece->size = size;
	call->used += (size + 7) & ~7U;
	return piece + 1;
}

AUGTRACE_INLINE int augtrace_layout_differs(const struct augtrace_call *call, int site)
{
	return augtrace_settings.differs_in_32_bits[site & (AUGTRACE_SITES - 1)] &&
	       call->word_size == 4;
}

AUGTRACE_INLINE int augtrace_read(struct augtrace_call *call, int site, void *to, augtrace_u64 size,
				  augtrace_u64 address)
{
	if (!address || augtrace_layout_differs(call, site))
		return 0;
	if (!augtrace_copy_user(to, size, address))
		return 1;
	call->faulted |= augtrace_own_bit();
	return 0;
}

/* Returns the size with the NUL, or less than 1. */
AUGTRACE_INLINE long augtrace_read_string(struct augtrace_call *call, char *to, augtrace_u64 room,
					  augtrace_u64 address)
{
	long size = augtrace_copy_user_string(to, room, address);

	/* Older kernels, such as 6.1, do not count the NUL of an empty string. */
	if (!size && room)
		size = 1;
	if (size < 0 && address)
		call->faulted |= augtrace_own_bit();
	return size;
}

AUGTRACE_INLINE const char *augtrace_string(struct augtrace_call *call, int site,
					    augtrace_u64 address)
{
	struct augtrace_piece *piece = augtrace_add(call, site, AUGTRACE_UNREADABLE, address, 0);
	long size;

	if (!piece)
		return 0;
	/* One character more than is shown tells that the string goes on. */
	size = augtrace_read_string(call, (char *)(piece + 1), AUGTRACE_STRING_MAX + 2, address);
	if (size < 1)
		return 0;
	piece->kind = AUGTRACE_STRING;
	piece->length = size - 1;
	return augtrace_keep(call, piece, size);
}

AUGTRACE_INLINE const void *augtrace_memory(struct augtrace_call *call, int site, int kind,
					    augtrace_u64 address, augtrace_u64 count,
					    augtrace_u64 stride)
{
	struct augtrace_piece *piece = augtrace_add(call, site, kind, address, count);
	augtrace_u64 most = kind == AUGTRACE_BYTES ? call->string_limit : AUGTRACE_PIECE_MAX;
	augtrace_u64 size = stride;

	if (!piece)
		return 0;
	if (kind != AUGTRACE_ONE)
		size = AUGTRACE_AT_MOST((count < most ? count : most) * stride, AUGTRACE_PIECE_MAX);
	if (augtrace_read(call, site, piece + 1, size, address))
		return augtrace_keep(call, piece, size);
	piece->kind =
		augtrace_layout_differs(call, site) ? AUGTRACE_ADDRESS_ONLY : AUGTRACE_UNREADABLE;
	return 0;
}

AUGTRACE_INLINE void augtrace_value(struct augtrace_call *call, int site, const void *value,
				    augtrace_u64 size)
{
	struct augtrace_piece *piece = augtrace_add(call, site, AUGTRACE_ONE, 0, 1);

	if (!piece)
		return;
	if (size <= sizeof(augtrace_u64))
		__builtin_memcpy(piece + 1, value, size);
	else
		augtrace_copy_kernel(piece + 1, size, value);
	augtrace_keep(call, piece, size);
}

AUGTRACE_INLINE int augtrace_starts_with(const char *text, const char *prefix, int length)
{
#pragma clang loop unroll(full)
	for (int i = 0; i < length; i++)
		if (text[i] != prefix[i])
			return 0;
	return 1;
}

AUGTRACE_INLINE struct augtrace_call *augtrace_find_call(int at_exit)
{
	augtrace_u32 cpu = augtrace_cpu();
	struct augtrace_calls *calls = augtrace_map_lookup(&augtrace_calls, &cpu);

	if (!calls)
		return 0;
	if (at_exit || (calls->retrying && calls->retrying == (augtrace_u32)augtrace_pid_tgid()))
		return &calls->at_exit;
	return &calls->at_entry;
}

/* Returns whether the program's body is to run. */
AUGTRACE_INLINE int augtrace_begin(struct augtrace_call *call, int at_exit)
{
	call->is_late = !at_exit && call->retried;
	if (at_exit)
		return !(call->dropped & AUGTRACE_DROPPED_AT_ENTRY);
	if (call->retried & augtrace_own_bit())
		augtrace_add(call, 0, AUGTRACE_RETRY, 0, 0);
	return !call->retried || call->retried & augtrace_own_bit();
}

AUGTRACE_INLINE void augtrace_end(struct augtrace_call *call, int at_exit, int verdict)
{
	if (verdict != AUGMENT_DROP)
		return;
	if (at_exit)
		call->dropped |= AUGTRACE_DROPPED_AT_EXIT;
	else if (call->is_late || !(call->faulted & augtrace_own_bit()))
		call->dropped |= AUGTRACE_DROPPED_AT_ENTRY;
}

#endif
#endif
