#include "ioctl/keysyms.h"

#include <stdio.h>

#include "decoder.h"

/* Constants from: linux/kd.h linux/keyboard.h */
#include "constants/keysyms.h"

#define SPELLING_SIZE 40
/* The named function keys stand between F20 and F21. */
#define FIRST_NAMED_FUNCTION 20
#define FIRST_LATER_FUNCTION 30

#define MODIFIER(name) NAME_SPELLED("1<<KG_" #name, #name, 1 << K_KG_##name)

static const struct names usual_tables =
	NAMES(NAME(K_, NORMTAB), NAME(K_, SHIFTTAB), NAME(K_, ALTTAB), NAME(K_, ALTSHIFTTAB));
static const struct names modifiers =
	NAMES(MODIFIER(SHIFT), MODIFIER(ALTGR), MODIFIER(CTRL), MODIFIER(ALT), MODIFIER(SHIFTL),
	      MODIFIER(SHIFTR), MODIFIER(CTRLL), MODIFIER(CTRLR));

/* A keysym's high byte is its kind. Each name here is for the next value of the low byte. */
static const struct key_kind {
	const char *name, *keys;
	bool has_characters;
} kinds[] = {
	[K_KT_LATIN] = { "LATIN", "", true },
	[K_KT_FN] = { "FN", "FIND INSERT REMOVE SELECT PGUP PGDN MACRO HELP DO PAUSE", false },
	[K_KT_SPEC] = { "SPEC",
			"HOLE ENTER SH_REGS SH_MEM SH_STAT BREAK CONS CAPS NUM HOLD SCROLLFORW "
			"SCROLLBACK BOOT CAPSON COMPOSE SAK DECRCONSOLE INCRCONSOLE SPAWNCONSOLE "
			"BARENUMLOCK",
			false },
	[K_KT_PAD] = { "PAD",
		       "P0 P1 P2 P3 P4 P5 P6 P7 P8 P9 PPLUS PMINUS PSTAR PSLASH PENTER PCOMMA PDOT "
		       "PPLUSMINUS PPARENL PPARENR",
		       false },
	[K_KT_DEAD] = { "DEAD",
			"DGRAVE DACUTE DCIRCM DTILDE DDIERE DCEDIL DMACRON DBREVE DABDOT DABRING "
			"DDBACUTE DCARON DOGONEK DIOTA DVOICED DSEMVOICED DBEDOT DHOOK DHORN DSTROKE "
			"DABCOMMA DABREVCOMMA DDBGRAVE DINVBREVE DBECOMMA DCURRENCY DGREEK",
			false },
	[K_KT_CONS] = { "CONS", "", false },
	[K_KT_CUR] = { "CUR", "DOWN LEFT RIGHT UP", false },
	[K_KT_SHIFT] = { "SHIFT", "SHIFT ALTGR CTRL ALT SHIFTL SHIFTR CTRLL CTRLR CAPSSHIFT",
			 false },
	[K_KT_META] = { "META", "", true },
	[K_KT_ASCII] = { "ASCII",
			 "ASC0 ASC1 ASC2 ASC3 ASC4 ASC5 ASC6 ASC7 ASC8 ASC9 HEX0 HEX1 HEX2 HEX3 HEX4 "
			 "HEX5 HEX6 HEX7 HEX8 HEX9 HEXa HEXb HEXc HEXd HEXe HEXf",
			 false },
	[K_KT_LOCK] = { "LOCK",
			"SHIFTLOCK ALTGRLOCK CTRLLOCK ALTLOCK SHIFTLLOCK SHIFTRLOCK CTRLLLOCK "
			"CTRLRLOCK CAPSSHIFTLOCK",
			false },
	[K_KT_LETTER] = { "LETTER", "", true },
	[K_KT_SLOCK] = { "SLOCK",
			 "SHIFT_SLOCK ALTGR_SLOCK CTRL_SLOCK ALT_SLOCK SHIFTL_SLOCK SHIFTR_SLOCK "
			 "CTRLL_SLOCK CTRLR_SLOCK CAPSSHIFT_SLOCK",
			 false },
	[K_KT_DEAD2] = { "DEAD2", "", true },
	[K_KT_BRL] = { "BRL",
		       "BRL_BLANK BRL_DOT1 BRL_DOT2 BRL_DOT3 BRL_DOT4 BRL_DOT5 BRL_DOT6 BRL_DOT7 "
		       "BRL_DOT8 BRL_DOT9 BRL_DOT10",
		       false },
	[K_KT_CSI] = { "CSI", "", false },
};

static bool copy_word(char name[SPELLING_SIZE], const char *words, unsigned int index)
{
	for (; index && *words; words++)
		index -= *words == ' ';
	return snprintf(name, SPELLING_SIZE, "%.*s", (int)strcspn(words, " "), words);
}

/* Without its "K_". Returns false if it has none. */
static bool name_key(char name[SPELLING_SIZE], u16 keysym)
{
	unsigned int kind = keysym >> 8, value = (u8)keysym;

	if (keysym == K_K_UNDO)
		return copy_word(name, "UNDO", 0);
	if (keysym == K_K_ALLOCATED || keysym == K_K_NOSUCHMAP)
		return copy_word(name, "ALLOCATED NOSUCHMAP", keysym == K_K_NOSUCHMAP);
	if (kind != K_KT_FN)
		return kind < ARRAY_SIZE(kinds) && copy_word(name, kinds[kind].keys, value);
	if (value >= FIRST_NAMED_FUNCTION && value < FIRST_LATER_FUNCTION)
		return copy_word(name, kinds[kind].keys, value - FIRST_NAMED_FUNCTION);
	if (value >= FIRST_LATER_FUNCTION)
		value -= FIRST_LATER_FUNCTION - FIRST_NAMED_FUNCTION;
	return snprintf(name, SPELLING_SIZE, "F%u", value + 1);
}

static void write_character_constant(struct strace_writer *writer, u8 byte)
{
	if (byte >= '\t' && byte <= '\r')
		strace_printf(writer, "'\\%c'", "tnvfr"[byte - '\t']);
	else if (byte < ' ' || byte > '~')
		strace_printf(writer, "'\\x%02x'", byte);
	else
		strace_printf(writer, byte == '\'' || byte == '\\' ? "'\\%c'" : "'%c'", byte);
}

static void write_character(struct strace_writer *writer, const struct value *character)
{
	write_character_constant(writer, character->number);
}

static void write_keysym(struct strace_writer *writer, const struct value *keysym)
{
	unsigned int kind = keysym->number >> 8, value = (u8)keysym->number;
	char name[SPELLING_SIZE];

	strace_template(writer, keysym, "$:x");
	if (strace_constants(writer) == CONSTANTS_RAW)
		return;
	if (name_key(name, keysym->number)) {
		strace_printf(writer, " /* K_%s */", name);
	} else if (kind >= ARRAY_SIZE(kinds)) {
		strace_printf(writer, " /* K(%#x, %#x) */", kind, value);
	} else if (kinds[kind].has_characters) {
		strace_printf(writer, " /* K(KT_%s, ", kinds[kind].name);
		write_character_constant(writer, value);
		strace_text(writer, ") */");
	} else {
		strace_printf(writer, " /* K(KT_%s, %#x) */", kinds[kind].name, value);
	}
}

static void show_keysym(struct decoder *decoder, UNUSED const struct type *type, u64 keysym)
{
	char name[SPELLING_SIZE];

	if (name_key(name, keysym))
		emit_formatted_word(decoder, "%s", name);
	else if (keysym >> 8 < ARRAY_SIZE(kinds))
		emit_formatted_word(decoder, "%s(%#x)", kinds[keysym >> 8].name, (u8)keysym);
	else
		emit_number(decoder, VALUE_HEX, keysym);
}

static void show_function_key(struct decoder *decoder, const struct type *type, u64 number)
{
	show_keysym(decoder, type, K_KT_FN << 8 | number);
}

static void write_function_name(struct strace_writer *writer, const struct value *key)
{
	strace_template(writer, key, "KVAL(K_$)");
}

static void write_function_key(struct strace_writer *writer, const struct value *key)
{
	strace_constant(writer, key, "$:x", write_function_name);
}

static void show_key_table(struct decoder *decoder, UNUSED const struct type *type, u64 table)
{
	if (table < usual_tables.count && decoder_syntax(decoder) == SYNTAX_STRACE)
		emit_enum(decoder, &usual_tables, table);
	else
		emit_flags(decoder, &modifiers, table);
}

#define NUMBER(bytes, function, ...) \
	{ \
		.kind = TYPE_INTEGER, .width = (bytes), .show = (function), __VA_ARGS__ \
	}

const struct type key_table_type = NUMBER(1, show_key_table);
const struct type keysym_type = NUMBER(2, show_keysym, .idiom = IDIOM(.write = write_keysym));
const struct type function_key_type =
	NUMBER(1, show_function_key, .idiom = IDIOM(.write = write_function_key));
const struct type character_type = NUMBER(1, show_hex, .idiom = IDIOM(.write = write_character));
