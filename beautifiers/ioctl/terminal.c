/* The ioctls of terminals, pseudoterminals and serial lines. */
#include "common/ids.h"
#include "common/reserved.h"
#include "common/spellings.h"
#include "decoder.h"
#include "files/open.h"
#include "ioctl/families.h"
#include "ioctl/ioctl.h"
#include "signals/signals.h"

/* Constants from: asm/termios.h linux/serial.h linux/tty.h */
#include "constants/terminal.h"

static const struct names input_modes =
	NAMES(NAME(, IGNBRK), NAME(, BRKINT), NAME(, IGNPAR), NAME(, PARMRK), NAME(, INPCK),
	      NAME(, ISTRIP), NAME(, INLCR), NAME(, IGNCR), NAME(, ICRNL), NAME(, IUCLC),
	      NAME(, IXON), NAME(, IXANY), NAME(, IXOFF), NAME(, IMAXBEL), NAME(, IUTF8));
static const struct names output_modes = NAMES(
	NAME(, OPOST), NAME(, OLCUC), NAME(, ONLCR), NAME(, OCRNL), NAME(, ONOCR), NAME(, ONLRET),
	NAME(, OFILL), NAME(, OFDEL), NAME(, NL1), NAME(, CR3), NAME(, CR2), NAME(, CR1),
	NAME(, TAB3), NAME(, TAB2), NAME(, TAB1), NAME(, BS1), NAME(, VT1), NAME(, FF1));
static const struct names delays =
	NAMES(NAME_IN(K_NLDLY, , NL0), NAME_IN(K_NLDLY, , NL1), NAME_IN(K_CRDLY, , CR0),
	      NAME_IN(K_CRDLY, , CR1), NAME_IN(K_CRDLY, , CR2), NAME_IN(K_CRDLY, , CR3),
	      NAME_IN(K_TABDLY, , TAB0), NAME_IN(K_TABDLY, , TAB1), NAME_IN(K_TABDLY, , TAB2),
	      NAME_IN(K_TABDLY, , XTABS), NAME_IN(K_BSDLY, , BS0), NAME_IN(K_BSDLY, , BS1),
	      NAME_IN(K_VTDLY, , VT0), NAME_IN(K_VTDLY, , VT1), NAME_IN(K_FFDLY, , FF0),
	      NAME_IN(K_FFDLY, , FF1));
static const struct names control_flags =
	NAMES(NAME(, CSTOPB), NAME(, CREAD), NAME(, PARENB), NAME(, PARODD), NAME(, HUPCL),
	      NAME(, CLOCAL), NAME(, CMSPAR), NAME(, CRTSCTS));
static const struct names control_modes = NAMES_THEN(
	&control_flags, NAME_IN(K_CBAUD, , B0), NAME_IN(K_CBAUD, , B50), NAME_IN(K_CBAUD, , B75),
	NAME_IN(K_CBAUD, , B110), NAME_IN(K_CBAUD, , B134), NAME_IN(K_CBAUD, , B150),
	NAME_IN(K_CBAUD, , B200), NAME_IN(K_CBAUD, , B300), NAME_IN(K_CBAUD, , B600),
	NAME_IN(K_CBAUD, , B1200), NAME_IN(K_CBAUD, , B1800), NAME_IN(K_CBAUD, , B2400),
	NAME_IN(K_CBAUD, , B4800), NAME_IN(K_CBAUD, , B9600), NAME_IN(K_CBAUD, , B19200),
	NAME_IN(K_CBAUD, , B38400), NAME_IN(K_CBAUD, , BOTHER), NAME_IN(K_CBAUD, , B57600),
	NAME_IN(K_CBAUD, , B115200), NAME_IN(K_CBAUD, , B230400), NAME_IN(K_CBAUD, , B460800),
	NAME_IN(K_CBAUD, , B500000), NAME_IN(K_CBAUD, , B576000), NAME_IN(K_CBAUD, , B921600),
	NAME_IN(K_CBAUD, , B1000000), NAME_IN(K_CBAUD, , B1152000), NAME_IN(K_CBAUD, , B1500000),
	NAME_IN(K_CBAUD, , B2000000), NAME_IN(K_CBAUD, , B2500000), NAME_IN(K_CBAUD, , B3000000),
	NAME_IN(K_CBAUD, , B3500000), NAME_IN(K_CBAUD, , B4000000), NAME_IN(K_CSIZE, , CS5),
	NAME_IN(K_CSIZE, , CS6), NAME_IN(K_CSIZE, , CS7), NAME_IN(K_CSIZE, , CS8), NAME(, ADDRB));
static const struct names local_modes = {
	NAME_ENTRIES(NAME(, ISIG), NAME(, ICANON), NAME(, XCASE), NAME(, ECHO), NAME(, ECHOE),
		     NAME(, ECHOK), NAME(, ECHONL), NAME(, NOFLSH), NAME(, TOSTOP), NAME(, ECHOCTL),
		     NAME(, ECHOPRT), NAME(, ECHOKE), NAME(, FLUSHO), NAME(, PENDIN),
		     NAME(, IEXTEN), NAME(, EXTPROC)),
	.order =
		"ISIG ICANON XCASE ECHO ECHOE ECHOK ECHONL NOFLSH IEXTEN ECHOCTL ECHOPRT ECHOKE FLUSHO PENDIN TOSTOP EXTPROC",
};
static const struct names flow_actions =
	NAMES(NAME(TC, OOFF), NAME(TC, OON), NAME(TC, IOFF), NAME(TC, ION));
static const struct names queues = NAMES(NAME(TC, IFLUSH), NAME(TC, OFLUSH), NAME(TC, IOFLUSH));
static const struct names modem_lines =
	NAMES(NAME(TIOCM_, LE), NAME(TIOCM_, DTR), NAME(TIOCM_, RTS), NAME(TIOCM_, ST),
	      NAME(TIOCM_, SR), NAME(TIOCM_, CTS), NAME(TIOCM_, CAR), NAME(TIOCM_, RNG),
	      NAME(TIOCM_, DSR), NAME(TIOCM_, OUT1), NAME(TIOCM_, OUT2), NAME(TIOCM_, LOOP));
static const struct names disciplines =
	NAMES(NAME(N_, TTY), NAME(N_, SLIP), NAME(N_, MOUSE), NAME(N_, PPP), NAME(N_, STRIP),
	      NAME(N_, AX25), NAME(N_, X25), NAME(N_, 6PACK), NAME(N_, MASC), NAME(N_, R3964),
	      NAME(N_, PROFIBUS_FDL), NAME(N_, IRDA), NAME(N_, SMSBLOCK), NAME(N_, HDLC),
	      NAME(N_, SYNC_PPP), NAME(N_, HCI), NAME(N_, GIGASET_M101), NAME(N_, SLCAN),
	      NAME(N_, PPS), NAME(N_, V253), NAME(N_, CAIF), NAME(N_, GSM0710), NAME(N_, TI_WL),
	      NAME(N_, TRACESINK), NAME(N_, TRACEROUTER), NAME(N_, NCI), NAME(N_, SPEAKUP),
	      NAME(N_, NULL), NAME(N_, MCTP), NAME(N_, DEVELOPMENT), NAME(N_, CAN327));
static const struct names rs485_flags = NAMES(
	NAME(SER_RS485_, ENABLED), NAME(SER_RS485_, RTS_ON_SEND), NAME(SER_RS485_, RTS_AFTER_SEND),
	NAME(SER_RS485_, RX_DURING_TX), NAME(SER_RS485_, TERMINATE_BUS), NAME(SER_RS485_, ADDRB),
	NAME(SER_RS485_, ADDR_RECV), NAME(SER_RS485_, ADDR_DEST), NAME(SER_RS485_, MODE_RS422));

static void write_flags_or_nothing(struct strace_writer *writer, const struct value *flags)
{
	const struct value *first = value_first(flags);

	if (first)
		strace_template(writer, flags, first->kind == VALUE_WORD ? "$" : "$:x");
}

static void write_input_speed(struct strace_writer *writer, const struct value *speed)
{
	static const char *const shifts[] = { [CONSTANTS_NAMED] = "$<<IBSHIFT",
					      [CONSTANTS_RAW] = "$<<0x10",
					      [CONSTANTS_VERBOSE] = "$<<0x10 /* IBSHIFT */" };

	strace_template(writer, speed, shifts[strace_constants(writer)]);
}

static const struct idiom flags_or_nothing = { .write = write_flags_or_nothing };
static const struct idiom input_speed = { .write = write_input_speed };

/* Emits the name of each field that the table has, and returns the other bits. */
static u64 emit_fields(struct decoder *decoder, const struct names *names, u64 bits, u64 fields)
{
	u64 rest = bits;

	for (const struct name *name = names->list; name && name < names->list + names->count;
	     name++) {
		if (name->mask & fields &&
		    (bits & name->mask) == name->value[decoder_abi(decoder)]) {
			emit_constant(decoder, name);
			rest &= ~name->mask;
		}
	}
	return rest;
}

/* strace writes nothing for no flags, and no comment on bits without a name. */
static void emit_last_part(struct decoder *decoder, const struct names *names, u64 bits)
{
	size_t position = emit_position(decoder);

	emit_flags(decoder, names, bits);
	emit_idiom(decoder, position, &flags_or_nothing);
	emit_close(decoder);
}

static void show_plain_modes(struct decoder *decoder, const struct type *type, u64 bits)
{
	emit_open(decoder, VALUE_ARRAY);
	emit_last_part(decoder, type->names, bits);
}

static void show_output_modes(struct decoder *decoder, const struct type *type, u64 bits)
{
	emit_open(decoder, VALUE_ARRAY);
	emit_last_part(decoder, type->names, emit_fields(decoder, &delays, bits, ~0ULL));
}

static void show_control_modes(struct decoder *decoder, const struct type *type, u64 bits)
{
	size_t position;

	emit_open(decoder, VALUE_ARRAY);
	bits = emit_fields(decoder, type->names, bits, K_CBAUD);
	position = emit_position(decoder);
	if (bits & K_CIBAUD) {
		emit_fields(decoder, type->names, (bits & K_CIBAUD) >> K_IBSHIFT, K_CBAUD);
		emit_idiom(decoder, position, &input_speed);
	}
	bits = emit_fields(decoder, type->names, bits & ~(u64)K_CIBAUD, K_CSIZE);
	emit_last_part(decoder, &control_flags, bits);
}

static void write_characters(struct strace_writer *writer, const struct value *characters)
{
	const struct value *first = value_first(characters);
	int index = 0;

	for (const struct value *at = first; at; at = value_next(at), index++) {
		strace_text(writer, at == first ? "[" : ", ");
		if (*at->label == '_')
			strace_printf(writer, "[%d]=", index);
		else
			strace_printf(writer, "[V%s]=", at->label);
		strace_template(writer, at, "$:x");
	}
	strace_text(writer, "]");
}

#define MODE_WORD(bytes, table, show) \
	IN_STRACE(FLAGS_OF_WIDTH(bytes, table), IN_PARTS(bytes, show, .names = &(table)))
#define MODES(bytes) \
	{ "c_iflag", MODE_WORD(bytes, input_modes, show_plain_modes) }, \
		{ "c_oflag", MODE_WORD(bytes, output_modes, show_output_modes) }, \
		{ "c_cflag", MODE_WORD(bytes, control_modes, show_control_modes) }, \
		{ "c_lflag", MODE_WORD(bytes, local_modes, show_plain_modes) }, \
	{ \
		"c_line", IN_STRACE(NUMBER_OR(1, disciplines), ENUM_OF_WIDTH(1, disciplines)) \
	}
#define MODES_FIRST "c_iflag, c_oflag, c_cflag, c_lflag, +*, ~..."
#define CHARACTERS(type) WRITTEN_BY(write_characters, type)

/* The elements of c_cc, under the names of their indexes. */
static const struct type first_characters =
	STRUCT_OF({ "INTR", UNSIGNED(1) }, { "QUIT", UNSIGNED(1) }, { "ERASE", UNSIGNED(1) },
		  { "KILL", UNSIGNED(1) }, { "EOF", UNSIGNED(1) }, { "TIME", UNSIGNED(1) },
		  { "MIN", UNSIGNED(1) }, { "SWTC", UNSIGNED(1) });
static const struct type characters =
	STRUCT_OF({ NULL, &first_characters }, { "START", UNSIGNED(1) }, { "STOP", UNSIGNED(1) },
		  { "SUSP", UNSIGNED(1) }, { "EOL", UNSIGNED(1) }, { "REPRINT", UNSIGNED(1) },
		  { "DISCARD", UNSIGNED(1) }, { "WERASE", UNSIGNED(1) }, { "LNEXT", UNSIGNED(1) },
		  { "EOL2", UNSIGNED(1) }, { "_17", ONLY_IN_STRACE(UNSIGNED(1)) },
		  { "_18", ONLY_IN_STRACE(UNSIGNED(1)) });

static const struct type termio = KERNEL_STRUCT_AS("termio", MODES_FIRST, MODES(2),
						   { "c_cc", CHARACTERS(&first_characters) });
static const struct type termios =
	KERNEL_STRUCT_AS("termios", MODES_FIRST, MODES(4), { "c_cc", CHARACTERS(&characters) });
static const struct type termios2 =
	KERNEL_STRUCT_AS("termios2", MODES_FIRST, MODES(4), { "c_cc", CHARACTERS(&characters) },
			 { "c_ispeed", UINT }, { "c_ospeed", UINT });
static const struct type winsize =
	KERNEL_STRUCT("winsize", { "ws_row", UNSIGNED(2) }, { "ws_col", UNSIGNED(2) },
		      { "ws_xpixel", UNSIGNED(2) }, { "ws_ypixel", UNSIGNED(2) });
static const struct type serial = KERNEL_STRUCT(
	"serial_struct", { "type", INT }, { "line", INT }, { "port", HEX(4) }, { "irq", INT },
	{ "flags", HEX(4) }, { "xmit_fifo_size", INT }, { "custom_divisor", INT },
	{ "baud_base", INT }, { "close_delay", UNSIGNED(2) }, { "io_type", UNSIGNED(1) },
	RESERVED_ARRAY("reserved_char", 1, 1), { "hub6", INT }, { "closing_wait", UNSIGNED(2) },
	{ "closing_wait2", UNSIGNED(2) }, { "iomem_base", ADDRESS },
	{ "iomem_reg_shift", UNSIGNED(2) }, { "port_high", HEX(4) }, { "iomap_base", HEX(WORD) });
static const struct type serial_counts = KERNEL_STRUCT(
	"serial_icounter_struct", { "cts", INT }, { "dsr", INT }, { "rng", INT }, { "dcd", INT },
	{ "rx", INT }, { "tx", INT }, { "frame", INT }, { "overrun", INT }, { "parity", INT },
	{ "brk", INT }, { "buf_overrun", INT }, PADDING(36));
static const struct type rs485 =
	KERNEL_STRUCT("serial_rs485", { "flags", FLAGS(rs485_flags) },
		      { "delay_rts_before_send", UINT }, { "delay_rts_after_send", UINT },
		      { "addr_recv", UNSIGNED(1) }, { "addr_dest", UNSIGNED(1) },
		      RESERVED_ARRAY("padding0", 1, 2), RESERVED_ARRAY("padding1", 4, 4));

#define WIDE_IN_STRACE(table) IN_STRACE(ENUM(table), ENUM_OF_WIDTH(WORD, table))
#define DISCIPLINE IN_STRACE(ENUM(disciplines), INT)

const struct names terminal_ioctls = NAMES_THEN(
	&file_ioctls, NAME_WITH(, TCGETS, OUT(&termios)),
	NAME_WITH(, TIOCGLCKTRMIOS, OUT(&termios)), NAME_WITH(, TCSETS, IN(&termios)),
	NAME_WITH(, TCSETSW, IN(&termios)), NAME_WITH(, TCSETSF, IN(&termios)),
	NAME_WITH(, TIOCSLCKTRMIOS, IN(&termios)), NAME_WITH(, TCGETS2, OUT(&termios2)),
	NAME_WITH(, TCSETS2, IN(&termios2)), NAME_WITH(, TCSETSW2, IN(&termios2)),
	NAME_WITH(, TCSETSF2, IN(&termios2)), NAME_WITH(, TIOCGWINSZ, OUT(&winsize)),
	NAME_WITH(, TIOCSWINSZ, IN(&winsize)), NAME_WITH(, TCGETA, OUT(&termio)),
	NAME_WITH(, TCSETA, IN(&termio)), NAME_WITH(, TCSETAW, IN(&termio)),
	NAME_WITH(, TCSETAF, IN(&termio)), NAME_WITH(, TIOCGPGRP, OUT(PID)),
	NAME_WITH(, TIOCGSID, OUT(PID)), NAME_WITH(, TIOCSPGRP, IN(PID)), NAME_WITH(, TCSBRK, INT),
	NAME_WITH(, TCSBRKP, INT), NAME_WITH(, TIOCSCTTY, INT),
	NAME_WITH(, TCXONC, WIDE_IN_STRACE(flow_actions)),
	NAME_WITH(, TCFLSH, WIDE_IN_STRACE(queues)), NAME_WITH(, TIOCEXCL, IGNORED),
	NAME_WITH(, TIOCNXCL, IGNORED), NAME_WITH(, TIOCCONS, IGNORED),
	NAME_WITH(, TIOCNOTTY, IGNORED), NAME_WITH(, TIOCSBRK, IGNORED),
	NAME_WITH(, TIOCCBRK, IGNORED), NAME_WITH(, TIOCVHANGUP, IGNORED),
	OPAQUE_NAME(TIOCSERCONFIG, IGNORED), NAME_WITH(, TIOCOUTQ, OUT(INT)),
	NAME_WITH(, TIOCGSOFTCAR, OUT(INT)), NAME_WITH(, TIOCGPTN, OUT(INT)),
	OPAQUE_NAME(TIOCGPKT, OUT(INT)), OPAQUE_NAME(TIOCGPTLCK, OUT(INT)),
	NAME_WITH(, TIOCGEXCL, OUT(INT)), NAME_WITH(, TIOCSSOFTCAR, IN(INT)),
	NAME_WITH(, TIOCPKT, IN(INT)), NAME_WITH(, TIOCSPTLCK, IN(INT)),
	NAME_WITH(, TIOCGDEV, OUT(IN_STRACE(HEX(4), INT))), OPAQUE_NAME(TIOCSERGETLSR, OUT(HEX(4))),
	NAME_WITH(, TIOCSTI, IN(BYTES(.max = 1))), OPAQUE_NAME(TIOCLINUX, IN(UNSIGNED(1))),
	OPAQUE_NAME(TIOCSIG, SIGNAL), OPAQUE_NAME(TIOCGPTPEER, FLAGS(open_flags)),
	NAME_WITH(, TIOCMGET, OUT(FLAGS(modem_lines))),
	NAME_WITH(, TIOCMBIS, IN(FLAGS(modem_lines))),
	NAME_WITH(, TIOCMBIC, IN(FLAGS(modem_lines))),
	NAME_WITH(, TIOCMSET, IN(FLAGS(modem_lines))), OPAQUE_NAME(TIOCMIWAIT, FLAGS(modem_lines)),
	NAME_WITH(, TIOCGETD, OUT(DISCIPLINE)), NAME_WITH(, TIOCSETD, IN(DISCIPLINE)),
	OPAQUE_NAME(TIOCGSERIAL, OUT(&serial)),
	NAME_WITH(, TIOCSSERIAL, IN_STRACE(IN(&serial), IGNORED)),
	OPAQUE_NAME(TIOCGICOUNT, OUT(&serial_counts)), OPAQUE_NAME(TIOCGRS485, OUT(&rs485)),
	OPAQUE_NAME(TIOCSRS485, UPDATED(&rs485)), NAME(, TIOCGISO7816), NAME(, TIOCSISO7816));
