#include "common/ids.h"
#include "common/spellings.h"
#include "decoder.h"
#include "row.h"

/* Constants from: linux/capability.h */
#include "constants/capabilities.h"

const struct names capability_names = NAMES(
	NAME(CAP_, CHOWN), NAME(CAP_, DAC_OVERRIDE), NAME(CAP_, DAC_READ_SEARCH),
	NAME(CAP_, FOWNER), NAME(CAP_, FSETID), NAME(CAP_, KILL), NAME(CAP_, SETGID),
	NAME(CAP_, SETUID), NAME(CAP_, SETPCAP), NAME(CAP_, LINUX_IMMUTABLE),
	NAME(CAP_, NET_BIND_SERVICE), NAME(CAP_, NET_BROADCAST), NAME(CAP_, NET_ADMIN),
	NAME(CAP_, NET_RAW), NAME(CAP_, IPC_LOCK), NAME(CAP_, IPC_OWNER), NAME(CAP_, SYS_MODULE),
	NAME(CAP_, SYS_RAWIO), NAME(CAP_, SYS_CHROOT), NAME(CAP_, SYS_PTRACE),
	NAME(CAP_, SYS_PACCT), NAME(CAP_, SYS_ADMIN), NAME(CAP_, SYS_BOOT), NAME(CAP_, SYS_NICE),
	NAME(CAP_, SYS_RESOURCE), NAME(CAP_, SYS_TIME), NAME(CAP_, SYS_TTY_CONFIG),
	NAME(CAP_, MKNOD), NAME(CAP_, LEASE), NAME(CAP_, AUDIT_WRITE), NAME(CAP_, AUDIT_CONTROL),
	NAME(CAP_, SETFCAP), NAME(CAP_, MAC_OVERRIDE), NAME(CAP_, MAC_ADMIN), NAME(CAP_, SYSLOG),
	NAME(CAP_, WAKE_ALARM), NAME(CAP_, BLOCK_SUSPEND), NAME(CAP_, AUDIT_READ),
	NAME(CAP_, PERFMON), NAME(CAP_, BPF), NAME(CAP_, CHECKPOINT_RESTORE));

/* The low halves of the three sets come first, and from version 2 on, their high halves follow. */
#define HALVES_SIZE 12

static void emit_capabilities(struct decoder *decoder, u64 set)
{
	u64 unknown = 0;

	emit_open(decoder, VALUE_FLAGS);
	for (; set; set &= set - 1) {
		const struct name *name = names_find(&capability_names, decoder_abi(decoder),
						     __builtin_ctzll(set), ~0ULL);

		if (name)
			emit_word(decoder, name->text);
		else
			unknown |= set & -set;
	}
	if (unknown)
		emit_number(decoder, VALUE_HEX, unknown);
	emit_close(decoder);
}

/* Half of a set has its bits in `number`, and the capability of its lowest bit in `address`. */
static const struct name *capability_at(const struct value *half, u64 bits)
{
	return names_find(&capability_names, ABI_X86_64, half->address + __builtin_ctzll(bits),
			  ~0ULL);
}

static void write_shifted_names(struct strace_writer *writer, const struct value *half)
{
	for (u64 bits = half->number; bits; bits &= bits - 1) {
		const struct name *name = capability_at(half, bits);

		strace_text(writer, bits == half->number ? "" : "|");
		if (!name) {
			strace_printf(writer, "%#x", (u32)bits);
			break;
		}
		strace_printf(writer, "1<<CAP_%s", name->text);
	}
}

static void write_set(struct strace_writer *writer, const struct value *set)
{
	if (!set->number)
		strace_text(writer, "0");
	for (u32 first = 0; first < 64; first += 32) {
		const struct value half = { VALUE_HEX, .marks = MARK_CONSTANT,
					    .names = &capability_names,
					    .number = (u32)(set->number >> first),
					    .address = first };

		if (!half.number)
			continue;
		strace_text(writer, first && (u32)set->number ? "|" : "");
		if (capability_at(&half, half.number))
			strace_constant(writer, &half, "$:x", write_shifted_names);
		else
			strace_plain(writer, &half);
	}
}

static const struct idiom set_idiom = { .write = write_set };

static void decode_sets(struct decoder *decoder, UNUSED const struct type *type,
			const struct place *place)
{
	static const char *const labels[] = { "effective", "permitted", "inheritable" };

	emit_open(decoder, VALUE_STRUCT);
	for (size_t i = 0; i < ARRAY_SIZE(labels); i++) {
		u64 low = view_number(place->bytes, i * sizeof(u32), sizeof(u32));
		u64 high = view_number(place->bytes, HALVES_SIZE + i * sizeof(u32), sizeof(u32));

		emit_label(decoder, labels[i]);
		if (decoder_syntax(decoder) == SYNTAX_STRACE) {
			emit_number(decoder, VALUE_HEX, high << 32 | low);
			emit_idiom(decoder, emit_position(decoder) - 1, &set_idiom);
		} else {
			emit_capabilities(decoder, high << 32 | low);
		}
	}
	emit_close(decoder);
}

static const struct names versions = { .unknown = "_LINUX_CAPABILITY_VERSION_???",
				       NAME_ENTRIES(NAME(_LINUX_CAPABILITY_, VERSION_1),
						    NAME(_LINUX_CAPABILITY_, VERSION_2),
						    NAME(_LINUX_CAPABILITY_, VERSION_3)) };

/* As a selector, it stands for its version. The kernel answers an unknown one with its own. */
static const struct type header = {
	.kind = TYPE_STRUCT,
	.tag = "__user_cap_header_struct",
	.target = UINT,
	.fields = FIELDS({ "version", IN_STRACE(PERHAPS_CHANGED(ENUM(versions)), ENUM(versions)) },
			 { "pid", PID }),
};

#define HEADER POINTER(WORD, TRAIT_IN | TRAIT_OUT | TRAIT_OUT_IF_FAILED, &header)
#define SETS(halves) CUSTOM(decode_sets, .max = (halves)*HALVES_SIZE)
#define DATA_BY_VERSION(direction) \
	NAMES(CASE(K__LINUX_CAPABILITY_VERSION_1, direction(SETS(1))), \
	      CASE(K__LINUX_CAPABILITY_VERSION_2, direction(SETS(2))), \
	      CASE(K__LINUX_CAPABILITY_VERSION_3, direction(SETS(2))))

static const struct names data_written = DATA_BY_VERSION(OUT);
static const struct names data_read = DATA_BY_VERSION(IN);

SYSCALL_AS("hdrp:$header, datap:$dataptr", capget, INT, CLASS_CREDS, { "header", HEADER },
	   { "dataptr", SWITCH("header", data_written, ADDRESS) });
SYSCALL_AS("hdrp:$header, datap:$data", capset, INT, CLASS_CREDS, { "header", HEADER },
	   { "data", SWITCH("header", data_read,
			    IN_STRACE(COPIED_AS(IN(SETS(1)), ADDRESS), IN(SETS(1)))) });
