/* Decoded values: what every renderer reads. They form a flat list, in which an END closes a group.
 */
#ifndef AUGTRACE_VALUE_H
#define AUGTRACE_VALUE_H

#include "record.h"
#include "view.h"

enum value_kind {
	VALUE_SIGNED,
	VALUE_UNSIGNED,
	/* An address, an opaque number, unknown bits or an unknown enum value. */
	VALUE_HEX,
	VALUE_OCTAL,
	VALUE_NULL,
	/* The address of memory that could not be read. */
	VALUE_UNREADABLE,
	VALUE_UNKNOWN,
	VALUE_TRUE,
	VALUE_FALSE,
	/* Printable ASCII without quotes or backslashes, from augtrace itself: a name, an address.
	 */
	VALUE_WORD,
	VALUE_STRING,
	/* The start of `number` bytes of data. */
	VALUE_BUFFER,
	/* `number` things that are not shown, with the word for them in `text`. */
	VALUE_COUNT,
	VALUE_FD,
	/* The groups. A change holds "in", if that is known, and "out", if the call wrote it. */
	VALUE_FLAGS,
	VALUE_STRUCT,
	VALUE_ARRAY,
	VALUE_CHANGE,
	VALUE_END,
};

enum value_mark {
	/* A string, buffer or group that holds only its beginning. */
	MARK_CUT = 1 << 0,
	MARK_PATH = 1 << 1,
	/* A UNIX socket's abstract name, with its leading NUL. */
	MARK_ABSTRACT = 1 << 2,
	/* A change whose two members have the same bytes. */
	MARK_UNCHANGED = 1 << 3,
	/* AT_FDCWD, where a call takes that for an fd. */
	MARK_WORKING_DIRECTORY = 1 << 4,
	/* It is cut because only the first `readable` bytes at `address` could be read. */
	MARK_FAULTED = 1 << 5,
	/* A word from a table of names, or a hexadecimal number that its table lacks. */
	MARK_CONSTANT = 1 << 6,
	/* A constant whose number reads best in decimal. */
	MARK_DECIMAL = 1 << 7,
	/* A value as an earlier release showed it, and then what it means. Only JSON has both. */
	MARK_HAS_DECODED_FORM = 1 << 8,
	MARK_DECODED_FORM = 1 << 9,
	/* Only SYNTAX_STRACE has the rest. The first says that `idiom` and `address` are set. */
	MARK_ANNOTATED = 1 << 10,
	/* It is what a pointer points to. */
	MARK_POINTED = 1 << 11,
	/* It is a pointer, or its target, that only the kernel writes through. */
	MARK_OUTPUT = 1 << 12,
	/* An array or text whose type gives its size. */
	MARK_FIXED_SIZE = 1 << 13,
	/* In every syntax: a path that the kernel follows, and not one that it stores or returns.
	 */
	MARK_LOOKED_UP = 1 << 14,
	/* A VALUE_SIGNED that is the id of a thread, a process or a process group. */
	MARK_PID = 1 << 15,
};

/* Whom the values are for. The formats differ in a few members, and in what they need to know. */
enum syntax { SYNTAX_TEXT, SYNTAX_JSON, SYNTAX_STRACE };

enum file_kind { FILE_PATH, FILE_PIPE, FILE_SOCKET, FILE_NAMESPACE, FILE_ANONYMOUS };

enum device_kind { DEVICE_NONE, DEVICE_CHARACTER, DEVICE_BLOCK };

/* What an fd was open on. */
struct open_file {
	enum file_kind kind;
	bool deleted;
	/* The start of the path is missing. */
	bool cut;
	/* The path, or a label such as "pipe:[7]" or "TCP:[127.0.0.1:80]". */
	struct view name;
	u64 inode;
	/* Of a socket; empty or 0 where it has none. */
	struct view protocol, local, peer;
	u64 peer_inode;
	/* Only an ioctl's fd and those under strace's -yy are sure to have the rest; else it is 0.
	 */
	u32 file_system;
	enum device_kind device;
	u32 major, minor;
	struct fd_state state;
};

#define LABEL_MAX 128
/* Added to the label of a foreign pid, it names that process's id in the trace. */
#define IN_TRACE_SUFFIX "_in_trace"

struct idiom;
struct names;

struct value {
	u8 kind;
	/* For SYNTAX_STRACE, the bytes of the integer that it shows; else 0. */
	u8 width;
	u16 marks;
	union {
		u32 readable;
		/* See struct name. */
		u32 full_offset;
	};
	u64 address;
	/* A C identifier of up to LABEL_MAX bytes; NULL for an element of an array or of flags. */
	const char *label;
	/* A word or a group that shows an integer has that integer here. */
	u64 number;
	union {
		struct view text;
		/* NULL if the fd was not open, or is not known. */
		const struct open_file *file;
		/* Of flags, which may have none; and of a constant without a name. */
		const struct names *names;
		/* A foreign pid is of another namespace. Its id in the trace is 0 if not known. */
		struct {
			bool is_foreign;
			s64 in_trace;
		} pid;
	};
	const struct idiom *idiom;
};

/* The deepest that groups nest. */
#define VALUE_DEPTH_MAX 32

#endif
