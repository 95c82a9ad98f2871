/*
 * The types that syscall rows are written in. One description tells the planner what to copy and
 * the decoder how to read it, on every ABI. docs/adding-a-syscall.md has examples.
 */
#ifndef AUGTRACE_TYPES_H
#define AUGTRACE_TYPES_H

#include "idiom.h"
#include "integers.h"
#include "names.h"

struct decoder;
struct location;
struct place;
struct planner;

enum type_kind {
	TYPE_INTEGER,
	TYPE_POINTER,
	TYPE_STRUCT,
	TYPE_ARRAY,
	TYPE_BYTES,
	TYPE_STRING,
	TYPE_CHARS,
	TYPE_CUSTOM,
	TYPE_SWITCH,
	TYPE_HIDDEN,
	TYPE_AFTER,
	TYPE_CHANGED,
	TYPE_LIMITED,
	TYPE_TRAILING,
	TYPE_SCATTERED,
	/* type_on() sees through the rest. */
	TYPE_BY_ABI,
	TYPE_BY_SYNTAX,
	TYPE_DEEPER,
};

enum type_trait {
	TRAIT_SIGNED = 1 << 0,
	TRAIT_BIG_ENDIAN = 1 << 1,
	TRAIT_FD = 1 << 2,
	TRAIT_PATH = 1 << 3,
	TRAIT_PACKED = 1 << 4,
	/* Of a pointer: the kernel reads through it; or writes if the call succeeds. */
	TRAIT_IN = 1 << 5,
	TRAIT_OUT = 1 << 6,
	TRAIT_OUT_IF_INTERRUPTED = 1 << 7,
	/* It may write if the call fails. Only what differs from before is taken as written. */
	TRAIT_OUT_IF_FAILED = 1 << 8,
	/* Of bytes: they take their part of the total of the SCATTERED() around them. */
	TRAIT_SHARE = 1 << 9,
	/* Of LIMITED(): later kernels add members, and zero stands for one that is not used. */
	TRAIT_EXTENSIBLE = 1 << 10,
	/* Of CHANGED(): the call may succeed and leave it unwritten. */
	TRAIT_PERHAPS = 1 << 11,
	/* Of a path that the kernel follows; and of an fd that such a path may start from. */
	TRAIT_LOOKED_UP = 1 << 12,
	TRAIT_DIRECTORY = 1 << 13,
	TRAIT_PID = 1 << 14,
	/* Of CUSTOM(): it is the data that the call moves, as BYTES() always are. */
	TRAIT_PAYLOAD = 1 << 15,
};

/* The width of a long or a pointer. */
#define WORD 0xff

/*
 * How many there are of something: ((min(of, also) + add) >> shift) & mask. `of` and `also` name
 * a member of an enclosing struct, an argument, or "ret"; a pointer to a number stands for that
 * number. At most `max` are captured, and without `of` there are exactly `max`.
 */
struct length {
	const char *of, *also;
	u32 add, shift, max;
	/* Of fewer bytes than this, strace shows only the address. */
	u32 least;
	u64 mask;
};

struct field {
	/* Without a name, the members of a struct join those of the struct around it. */
	const char *name;
	const struct type *type;
};

struct type {
	enum type_kind kind;
	u16 traits;
	/* Of an integer or a pointer; for other types, an alignment that overrides the natural. */
	u8 width;
	/* The word for it in `augtrace list`, where the kind's own would say too little. */
	const char *noun;
	/* The kernel's name for a struct, under which a test finds its layout in BTF. */
	const char *tag;
	/* What a pointer, array or wrapper holds; what a SWITCH() falls back to. */
	const struct type *target;
	/* What IN_STRACE() and DEEPER() show in place of that, or beside it. */
	const struct type *other;
	/* NULL if strace's text needs none. */
	const struct idiom *idiom;
	const struct names *names;
	/* For the functions of a type that is made at run time. */
	const void *context;
	/* Ends with an entry that has no type. BY_ABI() has one entry for each ABI. */
	const struct field *fields;
	/* For a SWITCH(), `of` and `mask` are its selector. */
	struct length length;
	/* Emits one value for an integer, which comes zero-extended unless the type is signed. */
	void (*show)(struct decoder *decoder, const struct type *type, u64 number);
	/* For TYPE_CUSTOM: emits one value; and, if it needs more than its own bytes, plans that.
	 */
	void (*decode)(struct decoder *decoder, const struct type *type, const struct place *place);
	void (*plan)(struct planner *planner, const struct type *type, struct location location);
	/* For TYPE_BYTES: emits `length` bytes of data and returns true, if it knows their form. */
	bool (*recognize)(struct decoder *decoder, const struct place *place, u64 length);
};

/* The most elements of an array that are shown. */
#define ARRAY_MAX 128
#define PATH_SIZE_MAX 4096
#define FIELDS_MAX 96
/* The kernel refuses an extensible struct that is larger than a page. */
#define EXTENSIBLE_SIZE_MAX 4096

void show_decimal(struct decoder *decoder, const struct type *type, u64 number);
void show_hex(struct decoder *decoder, const struct type *type, u64 number);
void show_octal(struct decoder *decoder, const struct type *type, u64 number);
void show_address(struct decoder *decoder, const struct type *type, u64 number);
void show_enum(struct decoder *decoder, const struct type *type, u64 number);
void show_enum_or_decimal(struct decoder *decoder, const struct type *type, u64 number);
void show_flags(struct decoder *decoder, const struct type *type, u64 number);
void show_pid(struct decoder *decoder, const struct type *type, u64 number);
void show_fd(struct decoder *decoder, const struct type *type, u64 number);
void show_directory_fd(struct decoder *decoder, const struct type *type, u64 number);

/* clang-format off */

#define TYPE(...) (&(const struct type){ __VA_ARGS__ })

/* Numbers. An argument of 8 bytes takes a pair of registers on the 32-bit ABIs. */
#define INTEGER(bytes, function, ...) \
	TYPE(.kind = TYPE_INTEGER, .width = bytes, .show = function, __VA_ARGS__)
#define SIGNED(bytes) INTEGER(bytes, show_decimal, .traits = TRAIT_SIGNED)
#define UNSIGNED(bytes) INTEGER(bytes, show_decimal)
#define BIG_ENDIAN_UNSIGNED(bytes) INTEGER(bytes, show_decimal, .traits = TRAIT_BIG_ENDIAN)
#define HEX(bytes) INTEGER(bytes, show_hex)
#define OCTAL(bytes) INTEGER(bytes, show_octal, .noun = "mode")
#define INT SIGNED(4)
#define UINT UNSIGNED(4)
#define LONG SIGNED(WORD)
#define ULONG UNSIGNED(WORD)
#define SIZE ULONG
#define S64 SIGNED(8)
#define U64 UNSIGNED(8)
/* A pointer that is not followed. */
#define ADDRESS_OF_WIDTH(bytes) INTEGER(bytes, show_address, .noun = "address")
#define ADDRESS ADDRESS_OF_WIDTH(WORD)
#define ENUM_OF_WIDTH(bytes, table) INTEGER(bytes, show_enum, .names = &(table), .noun = "enum")
#define ENUM(table) ENUM_OF_WIDTH(4, table)
#define FLAGS_OF_WIDTH(bytes, table) INTEGER(bytes, show_flags, .names = &(table), .noun = "flags")
#define FLAGS(table) FLAGS_OF_WIDTH(4, table)
/* An ordinary signed number, of which a few values have names. */
#define NUMBER_OR(bytes, table) \
	INTEGER(bytes, show_enum_or_decimal, .names = &(table), .traits = TRAIT_SIGNED)
#define FD INTEGER(4, show_fd, .traits = TRAIT_SIGNED | TRAIT_FD, .noun = "fd")
/* An fd or AT_FDCWD. */
#define DIRECTORY_FD \
	INTEGER(4, show_directory_fd, .traits = TRAIT_SIGNED | TRAIT_FD | TRAIT_DIRECTORY, .noun = "fd")

/* Pointers. The 64 forms are for the u64 fields that hold a pointer on every ABI. */
#define POINTER(bytes, direction, type) \
	TYPE(.kind = TYPE_POINTER, .width = bytes, .traits = (direction), .target = type)
#define IN(type) POINTER(WORD, TRAIT_IN, type)
#define OUT(type) POINTER(WORD, TRAIT_OUT, type)
#define IN64(type) POINTER(8, TRAIT_IN, type)
#define OUT64(type) POINTER(8, TRAIT_OUT, type)
/* Shows the input, but for the members marked AFTER() or CHANGED(). */
#define INOUT(type) POINTER(WORD, TRAIT_IN | TRAIT_OUT, type)
#define AFTER(type) TYPE(.kind = TYPE_AFTER, .target = type)
#define CHANGED(type) TYPE(.kind = TYPE_CHANGED, .target = type)
/* Counts as written if it differs afterwards, or if the argument or member `name` is not 0. */
#define CHANGED_IF(name, type) \
	TYPE(.kind = TYPE_CHANGED, .traits = TRAIT_PERHAPS, .target = type, .length.of = name)
#define PERHAPS_CHANGED(type) CHANGED_IF(NULL, type)
/* Shows only the input, which is unknown if it was read after the call. */
#define CLOBBERED(type) TYPE(.kind = TYPE_CHANGED, .traits = TRAIT_IN, .target = type)
/* Shows "before => after". */
#define UPDATED(type) INOUT(CHANGED(type))

/* What pointers point to. Their lengths are those of struct length, as in BYTES(.of = "count"). */
#define STRING(size) TYPE(.kind = TYPE_STRING, .length.max = size)
#define PATH_TEXT(more) \
	TYPE(.kind = TYPE_STRING, .length.max = PATH_SIZE_MAX, .traits = TRAIT_PATH | (more), \
	     .noun = "path")
#define PATH_STRING PATH_TEXT(TRAIT_LOOKED_UP)
#define PATH IN(PATH_STRING)
/* Data, shown up to --string-limit. */
#define BYTES(...) TYPE(.kind = TYPE_BYTES, .length = { __VA_ARGS__ })
/* Text that ends at its length or at a NUL, shown whole. */
#define CHARS(...) TYPE(.kind = TYPE_CHARS, .length = { __VA_ARGS__ })
/* ARRAY(FD, .max = 2), or ARRAY(&pollfd, .of = "nfds") */
#define ARRAY(type, ...) TYPE(.kind = TYPE_ARRAY, .target = type, .length = { __VA_ARGS__ })
/* Bytes for a function to decode; `max` is required. */
#define CUSTOM(function, ...) \
	TYPE(.kind = TYPE_CUSTOM, .decode = function, .length = { __VA_ARGS__ })
/* As much of a struct as the caller says there is. */
#define LIMITED(type, ...) TYPE(.kind = TYPE_LIMITED, .target = type, .length = { __VA_ARGS__ })
/* The same, marked as cut if anything is set beyond the members that it has here. */
#define EXTENSIBLE(type, ...) \
	TYPE(.kind = TYPE_LIMITED, .traits = TRAIT_EXTENSIBLE, .target = type, \
	     .length = { __VA_ARGS__ })
/* The flexible array at the end of a struct. */
#define TRAILING(type) TYPE(.kind = TYPE_TRAILING, .target = type)
/* The kernel filled the TRAIT_SHARE buffers in `type` in order, with `total` bytes in all. */
#define SCATTERED(total, type) TYPE(.kind = TYPE_SCATTERED, .target = type, .length.of = total)

/* Structs are laid out by each ABI's rules: const struct type timeval = STRUCT_OF(...); */
#define FIELDS(...) (const struct field[]){ __VA_ARGS__, { NULL, NULL } }
#define STRUCT_OF(...) { .kind = TYPE_STRUCT, .fields = FIELDS(__VA_ARGS__) }
#define KERNEL_STRUCT(name, ...) { .kind = TYPE_STRUCT, .tag = name, .fields = FIELDS(__VA_ARGS__) }
#define PACKED_STRUCT_OF(...) \
	{ .kind = TYPE_STRUCT, .traits = TRAIT_PACKED, .fields = FIELDS(__VA_ARGS__) }
/* For a struct with __aligned_u64 members, which i386 would otherwise align to 4. */
#define ALIGNED_STRUCT_OF(...) { .kind = TYPE_STRUCT, .width = 8, .fields = FIELDS(__VA_ARGS__) }
#define STRUCT(...) TYPE(.kind = TYPE_STRUCT, .fields = FIELDS(__VA_ARGS__))

/* Takes its room, but is not shown: padding, or an argument that the call ignores. */
#define HIDDEN(type) TYPE(.kind = TYPE_HIDDEN, .target = type)
#define IGNORED HIDDEN(ULONG)
#define PADDING(bytes) { NULL, HIDDEN(BYTES(.max = bytes)) }

/*
 * The type that `table` gives for the selector's value, else `otherwise`. In a struct it is a
 * union. It goes around a pointer, not inside one. "ret" selects only after a success.
 */
#define SWITCH_MASKED(selector, bits, table, otherwise) \
	TYPE(.kind = TYPE_SWITCH, .length = { .of = selector, .mask = (bits) }, .names = &(table), \
	     .target = otherwise)
#define SWITCH(selector, table, otherwise) SWITCH_MASKED(selector, 0, table, otherwise)
#define IF_EQUAL(selector, value, then, otherwise) \
	SWITCH_MASKED(selector, 0, (const struct names)NAMES(CASE(value, then)), otherwise)
#define IF_ANY(selector, bits, then, otherwise) \
	SWITCH_MASKED(selector, bits, (const struct names)NAMES(CASE(0, otherwise)), then)

#define BY_ABI(x86_64, i386, arm64, arm) \
	TYPE(.kind = TYPE_BY_ABI, .fields = (const struct field[]){ \
		{ NULL, x86_64 }, { NULL, i386 }, { NULL, arm64 }, { NULL, arm } })
#define BY_WORD_SIZE(on_64, on_32) BY_ABI(on_64, on_32, on_64, on_32)

/* Idioms for any type: a template for the value, for a struct's members, or a function. */
#define WITH_IDIOM(spelling, type) TYPE(.kind = TYPE_BY_SYNTAX, .idiom = spelling, .target = type)
#define WRITTEN_AS(template, type) WITH_IDIOM(IDIOM(.text = template), type)
#define MEMBERS_AS(list, type) WITH_IDIOM(IDIOM(.members = list), type)
#define WRITTEN_BY(function, type) WITH_IDIOM(IDIOM(.write = function), type)
#define STRUCT_AS(list, ...) \
	{ .kind = TYPE_STRUCT, .idiom = IDIOM(.members = list), .fields = FIELDS(__VA_ARGS__) }
#define KERNEL_STRUCT_AS(name, list, ...) \
	{ .kind = TYPE_STRUCT, .tag = name, .idiom = IDIOM(.members = list), \
	  .fields = FIELDS(__VA_ARGS__) }
/* Where strace shows the same bytes as something else. Only `ours` decides what is copied. */
#define IN_STRACE(ours, theirs) TYPE(.kind = TYPE_BY_SYNTAX, .target = ours, .other = theirs)
#define ONLY_IN_STRACE(type) IN_STRACE(HIDDEN(type), type)

/*
 * For a member that a release showed as `released`. JSON keeps that, and has `type` beside it. It
 * goes around a pointer, and only `type` decides what is copied.
 */
#define DEEPER(released, type) TYPE(.kind = TYPE_DEEPER, .target = type, .other = released)

/* clang-format on */

/* Sees through BY_ABI(), and through what only says how a type is shown. */
static inline const struct type *type_on(const struct type *type, enum abi abi)
{
	while (type->kind >= TYPE_BY_ABI)
		type = type->kind == TYPE_BY_ABI ? type->fields[abi].type : type->target;
	return type;
}

/* Of an integer or a pointer. */
static inline u32 type_width(const struct type *type, enum abi abi)
{
	return type->width == WORD ? abi_word_size(abi) : type->width;
}

static inline u64 width_mask(u32 bytes)
{
	return bytes >= 8 ? ~0ULL : (1ULL << 8 * bytes) - 1;
}

struct layout {
	u32 size, alignment;
};

struct layout type_layout(const struct type *type, enum abi abi);

/* Lays out a struct, and gives the offset and size of each of its fields. */
struct layout struct_layout(const struct type *type, enum abi abi, u32 *offsets, u32 *sizes);

/* What a pointer's target takes: up to `most` units of `unit` bytes. */
struct extent {
	u32 unit, most;
};

struct extent type_extent(const struct type *type, enum abi abi, u32 string_limit);

/* The index of the field with this name, or -1. */
int field_index(const struct field *fields, const char *name);

#endif
