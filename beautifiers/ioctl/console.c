/* The ioctls of the virtual consoles: their keyboard, bell, fonts and switching. */
#include "ioctl/families.h"
#include "ioctl/idioms.h"
#include "ioctl/keysyms.h"
#include "signals/signals.h"

/* Constants from: linux/kd.h linux/vt.h */
#include "constants/console.h"

/* The clock of the PC's timer, which a tone divides. */
#define TIMER_HERTZ 1193182
#define COLOR_MAP_SIZE 48
#define FONT_SIZE 8192
#define FONT_NAME_SIZE 32
#define KEY_STRING_SIZE 512
#define ACCENTS_MAX 256

static const struct names leds = NAMES(NAME(LED_, SCR), NAME(LED_, NUM), NAME(LED_, CAP));
static const struct names leds_and_defaults = { NAME_ENTRIES(
	NAME(LED_, SCR), NAME(LED_, NUM), NAME(LED_, CAP),
	NAME_SPELLED("LED_SCR<<4", "DEFAULT_SCR", K_LED_SCR << 4),
	NAME_SPELLED("LED_NUM<<4", "DEFAULT_NUM", K_LED_NUM << 4),
	NAME_SPELLED("LED_CAP<<4", "DEFAULT_CAP", K_LED_CAP << 4)) };
static const struct names keyboard_types = NAMES(NAME(KB_, 84), NAME(KB_, 101), NAME(KB_, OTHER));
static const struct names display_modes =
	NAMES(NAME(KD_, TEXT), NAME(KD_, GRAPHICS), NAME(KD_, TEXT0), NAME(KD_, TEXT1));
static const struct names keyboard_modes = NAMES(
	NAME(K_, RAW), NAME(K_, XLATE), NAME(K_, MEDIUMRAW), NAME(K_, UNICODE), NAME(K_, OFF));
static const struct names meta_modes = NAMES(NAME(K_, METABIT), NAME(K_, ESCPREFIX));
static const struct names font_operations =
	NAMES(NAME(KD_FONT_OP_, SET), NAME(KD_FONT_OP_, GET), NAME(KD_FONT_OP_, SET_DEFAULT),
	      NAME(KD_FONT_OP_, COPY), NAME(KD_FONT_OP_, SET_TALL), NAME(KD_FONT_OP_, GET_TALL));
/* The kernel keeps the second to itself. */
static const struct names font_flags = NAMES(NAME(KD_FONT_FLAG_, DONT_RECALC),
					     NAME_SPELLED("KD_FONT_FLAG_OLD", "OLD", 0x80000000));
static const struct names switch_modes =
	NAMES(NAME(VT_, AUTO), NAME(VT_, PROCESS), NAME(VT_, ACKACQ));
static const struct names console_events = NAMES(NAME(VT_EVENT_, SWITCH), NAME(VT_EVENT_, BLANK),
						 NAME(VT_EVENT_, UNBLANK), NAME(VT_EVENT_, RESIZE));

static void write_sound(struct strace_writer *writer, const struct value *divisor)
{
	u64 hertz = divisor->number ? TIMER_HERTZ / divisor->number : 0;

	strace_plain(writer, divisor);
	if (strace_constants(writer) != CONSTANTS_RAW)
		strace_printf(writer, hertz ? " /* %u Hz */" : " /* off */", (u32)hertz);
}

static void write_tone(struct strace_writer *writer, const struct value *tone)
{
	u16 milliseconds = tone->number >> 16, divisor = tone->number;

	if (milliseconds)
		strace_printf(writer, "%u<<16|", milliseconds);
	strace_printf(writer, "%u", divisor);
	if (strace_constants(writer) == CONSTANTS_RAW)
		return;
	if (milliseconds && divisor)
		strace_printf(writer, " /* %u Hz, %u ms */", TIMER_HERTZ / divisor, milliseconds);
	else
		strace_text(writer, " /* off */");
}

static void write_keyboard_mode(struct strace_writer *writer, const struct value *mode)
{
	if (mode->kind == VALUE_WORD) {
		strace_plain(writer, mode);
		return;
	}
	strace_template(writer, mode,
			strace_constants(writer) == CONSTANTS_RAW ? "$:d" : "$:d /* K_??? */");
}

#define SHORT UNSIGNED(2)
#define KEYBOARD_MODE WRITTEN_BY(write_keyboard_mode, NUMBER_OR(4, keyboard_modes))
#define BINARY(...) WRITTEN_AS("$:h", BYTES(__VA_ARGS__))
#define AS_GIVEN(type) type

#define KEY_ENTRY(RESULT) \
	STRUCT({ "kb_table", &key_table_type }, { "kb_index", UNSIGNED(1) }, \
	       { "kb_value", RESULT(&keysym_type) })
#define KEY_STRING(RESULT) \
	STRUCT({ "kb_func", &function_key_type }, \
	       { "kb_string", RESULT(TRAILING(STRING(KEY_STRING_SIZE))) })
#define ACCENTS(member, element) \
	STRUCT({ "kb_cnt", UINT }, \
	       { member, TRAILING(ARRAY(element, .of = "kb_cnt", .max = ACCENTS_MAX)) })

static const struct type accent =
	KERNEL_STRUCT("kbdiacr", { "diacr", &character_type }, { "base", &character_type },
		      { "result", &character_type });
static const struct type unicode_accent =
	KERNEL_STRUCT("kbdiacruc", { "diacr", HEX(4) }, { "base", HEX(4) }, { "result", HEX(4) });
static const struct type keycode =
	KERNEL_STRUCT("kbkeycode", { "scancode", HEX(4) }, { "keycode", CHANGED(HEX(4)) });
static const struct type repeat = KERNEL_STRUCT("kbd_repeat", { "delay", INT }, { "period", INT });
static const struct type unipair =
	KERNEL_STRUCT("unipair", { "unicode", HEX(2) }, { "fontpos", HEX(2) });
static const struct type given_unimap = KERNEL_STRUCT(
	"unimapdesc", { "entry_ct", SHORT }, { "entries", IN(ARRAY(&unipair, .of = "entry_ct")) });
static const struct type filled_unimap =
	KERNEL_STRUCT("unimapdesc", { "entry_ct", CHANGED(SHORT) },
		      { "entries", OUT(ARRAY(&unipair, .of = "entry_ct")) });
static const struct type unimap_advice =
	KERNEL_STRUCT("unimapinit", { "advised_hashsize", SHORT }, { "advised_hashstep", SHORT },
		      { "advised_hashlevel", SHORT });
static const struct type old_font =
	STRUCT_OF({ "charcount", SHORT }, { "charheight", SHORT }, { "chardata", ADDRESS });
/* For the other operations it points to the glyphs. */
static const struct names font_data =
	NAMES(CASE(K_KD_FONT_OP_SET_DEFAULT, IN(STRING(FONT_NAME_SIZE))));
static const struct type font_request = KERNEL_STRUCT(
	"console_font_op", { "op", ENUM(font_operations) }, { "flags", FLAGS(font_flags) },
	{ "width", CHANGED(UINT) }, { "height", CHANGED(UINT) }, { "charcount", CHANGED(UINT) },
	{ "data", SWITCH("op", font_data, ADDRESS) });

#define FONT_SIZE_GIVEN "width=$width.in, height=$height.in"
#define FONT_SIZE_FILLED "width=$width.out, height=$height.out"

static void write_font_request(struct strace_writer *writer, const struct value *request)
{
	static const struct two_lists all = {
		.given = "op, flags, " FONT_SIZE_GIVEN ", charcount=$charcount.in, data",
		.filled = FONT_SIZE_FILLED ", charcount=$charcount.out, data",
		.output = "width",
	}, by_operation[] = {
		[K_KD_FONT_OP_SET] = { .given = "op, flags, " FONT_SIZE_GIVEN ", charcount=$charcount.in, data", .output = "" },
		[K_KD_FONT_OP_SET_DEFAULT] = { .given = "op, " FONT_SIZE_GIVEN ", data", .filled = FONT_SIZE_FILLED, .output = "width" },
		[K_KD_FONT_OP_COPY] = { .given = "op, height=$height.in", .output = "" },
	};
	const struct value *operation = value_member(request, "op");
	u64 index = operation ? operation->number : K_KD_FONT_OP_GET;

	write_two_lists(writer, request,
			index < ARRAY_SIZE(by_operation) && by_operation[index].given ?
				&by_operation[index] :
				&all);
}

/* strace shows both, even if they are the same. */
static void write_both(struct strace_writer *writer, const struct value *change)
{
	strace_template(writer, change, value_member(change, "in") ? "$in" : "???");
	if (value_member(change, "out"))
		strace_template(writer, change, " => $out");
}

static const struct type switching = KERNEL_STRUCT(
	"vt_mode", { "mode", ENUM_OF_WIDTH(1, switch_modes) }, { "waitv", UNSIGNED(1) },
	{ "relsig", SIGNED(2) }, { "acqsig", SIGNED(2) }, { "frsig", SIGNED(2) });
/* The kernel leaves v_signal as it is. */
static const struct type state =
	KERNEL_STRUCT("vt_stat", { "v_active", SHORT }, PADDING(2), { "v_state", HEX(2) });
static const struct type text_size = KERNEL_STRUCT("vt_sizes", { "v_rows", SHORT },
						   { "v_cols", SHORT }, { "v_scrollsize", SHORT });
static const struct type screen_size =
	KERNEL_STRUCT("vt_consize", { "v_rows", SHORT }, { "v_cols", SHORT }, { "v_vlin", SHORT },
		      { "v_clin", SHORT }, { "v_vcol", SHORT }, { "v_ccol", SHORT });
static const struct type awaited_event =
	KERNEL_STRUCT("vt_event", { "event", CHANGED(FLAGS(console_events)) },
		      { "oldev", AFTER(UINT) }, { "newev", AFTER(UINT) }, PADDING(16));
static const struct type activation =
	KERNEL_STRUCT("vt_setactivate", { "console", UINT }, { "mode", &switching });

#define VT(name, type) NAME_WITH(, VT_##name, OPAQUE_TO_STRACE(type))
#define SCREEN_MAP ARRAY(HEX(2), .max = K_E_TABSZ)

const struct ioctl_family console_family = {
	.letters = "KV",
	.sized = NAMES(
		NAME_WITH(, KIOCSOUND, WRITTEN_BY(write_sound, ULONG)),
		NAME_WITH(, KDMKTONE, WRITTEN_BY(write_tone, HEX(4))),
		NAME_WITH(, KDSETLED, FLAGS_OF_WIDTH(1, leds)),
		NAME_WITH(, KDSKBLED, FLAGS_OF_WIDTH(1, leds_and_defaults)),
		NAME_WITH(, KDADDIO, HEX(WORD)), NAME_WITH(, KDDELIO, HEX(WORD)),
		NAME_WITH(, KDENABIO, IGNORED), NAME_WITH(, KDDISABIO, IGNORED),
		NAME_WITH(, KDMAPDISP, IGNORED), NAME_WITH(, KDUNMAPDISP, IGNORED),
		NAME_WITH(, PIO_FONTRESET, IGNORED), NAME_WITH(, KDSETMODE, ENUM(display_modes)),
		NAME_WITH(, KDSKBMODE, KEYBOARD_MODE), NAME_WITH(, KDSKBMETA, ENUM(meta_modes)),
		NAME_WITH(, KDSIGACCEPT,
			  IN_STRACE(SIGNAL,
				    INTEGER(WORD, show_enum_or_decimal, .names = &signal_names))),
		VT(RELDISP, INT), VT(ACTIVATE, INT), VT(WAITACTIVE, INT), VT(DISALLOCATE, INT),
		VT(LOCKSWITCH, IGNORED), VT(UNLOCKSWITCH, IGNORED)),
	.planned = NAMES(
		NAME_WITH(, KDGETLED, OUT(FLAGS_OF_WIDTH(1, leds))),
		NAME_WITH(, KDGKBLED, OUT(FLAGS_OF_WIDTH(1, leds_and_defaults))),
		NAME_WITH(, KDGKBTYPE, OUT(ENUM_OF_WIDTH(1, keyboard_types))),
		NAME_WITH(, KDGETMODE, OUT(ENUM(display_modes))),
		NAME_WITH(, KDGKBMODE, OUT(KEYBOARD_MODE)),
		NAME_WITH(, KDGKBMETA, OUT(ENUM(meta_modes))),
		NAME_WITH(, KDGKBENT, INOUT(KEY_ENTRY(AFTER))),
		NAME_WITH(, KDSKBENT, IN(KEY_ENTRY(AS_GIVEN))),
		NAME_WITH(, KDGKBSENT, INOUT(KEY_STRING(AFTER))),
		NAME_WITH(, KDSKBSENT, IN(KEY_STRING(AS_GIVEN))),
		NAME_WITH(, KDGKBDIACR, OUT(ACCENTS("kbdiacr", &accent))),
		NAME_WITH(, KDSKBDIACR, IN(ACCENTS("kbdiacr", &accent))),
		NAME_WITH(, KDGKBDIACRUC, OUT(ACCENTS("kbdiacruc", &unicode_accent))),
		NAME_WITH(, KDSKBDIACRUC, IN(ACCENTS("kbdiacruc", &unicode_accent))),
		NAME_WITH(, KDGETKEYCODE, INOUT(&keycode)), NAME_WITH(, KDSETKEYCODE, IN(&keycode)),
		NAME_WITH(, KDKBDREP, INOUT(WRITTEN_BY(write_both, CHANGED(&repeat)))),
		NAME_WITH(, GIO_SCRNMAP, OUT(BINARY(.max = K_E_TABSZ))),
		NAME_WITH(, PIO_SCRNMAP, IN(BINARY(.max = K_E_TABSZ))),
		NAME_WITH(, GIO_UNISCRNMAP, OUT(ABBREVIATED(SCREEN_MAP))),
		NAME_WITH(, PIO_UNISCRNMAP, IN(ABBREVIATED(SCREEN_MAP))),
		NAME_WITH(, GIO_UNIMAP, INOUT(&filled_unimap)),
		NAME_WITH(, PIO_UNIMAP, IN(&given_unimap)),
		NAME_WITH(, PIO_UNIMAPCLR, IN(&unimap_advice)),
		NAME_WITH(, GIO_CMAP, OUT(BINARY(.max = COLOR_MAP_SIZE))),
		NAME_WITH(, PIO_CMAP, IN(BINARY(.max = COLOR_MAP_SIZE))),
		NAME_WITH(, GIO_FONT, OUT(BINARY(.max = FONT_SIZE))),
		NAME_WITH(, PIO_FONT, IN(BINARY(.max = FONT_SIZE))),
		NAME_WITH(, GIO_FONTX, INOUT(WRITTEN_BY(write_both, CHANGED(&old_font)))),
		NAME_WITH(, PIO_FONTX, IN(&old_font)),
		NAME_WITH(, KDFONTOP, INOUT(WRITTEN_BY(write_font_request, &font_request))),
		VT(OPENQRY, OUT(INT)), VT(GETMODE, OUT(&switching)), VT(SETMODE, IN(&switching)),
		VT(GETSTATE, OUT(&state)), VT(RESIZE, IN(&text_size)),
		VT(RESIZEX, IN(&screen_size)), VT(GETHIFONTMASK, OUT(HEX(2))),
		VT(WAITEVENT, INOUT(&awaited_event)), VT(SETACTIVATE, IN(&activation))),
};
