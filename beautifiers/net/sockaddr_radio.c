/* The addresses of Bluetooth, IEEE 802.15.4 and NFC. */
#include "net/network_address.h"
#include "net/sockaddr_forms.h"
#include "net/socket.h"

/* Constants from: linux/nfc.h */
#include "constants/sockaddr_radio.h"

#define DEVICE_ADDRESS_SIZE 6
#define LE_DYNAMIC_PSM 0x80
#define LE_DYNAMIC_PSM_END 0xff
#define DYNAMIC_PSM 0x1001
#define DYNAMIC_CID 0x40

/* Bluetooth keeps an address with its last byte first. strace leaves it so; its own tools do not.
 */
static void decode_device_address(struct decoder *decoder, UNUSED const struct type *type,
				  const struct place *place)
{
	u8 bytes[DEVICE_ADDRESS_SIZE];

	for (size_t i = 0; i < sizeof(bytes); i++)
		bytes[i] = view_number(place->bytes, sizeof(bytes) - 1 - i, 1);
	emit_hardware_address(decoder, (struct view){ bytes, sizeof(bytes) });
}

#define DEVICE_ADDRESS \
	IN_STRACE(CUSTOM(decode_device_address, .max = DEVICE_ADDRESS_SIZE), \
		  HARDWARE_ADDRESS_OF(DEVICE_ADDRESS_SIZE, NULL))

static const struct names hci_channels =
	NAMES(UNLISTED(HCI_CHANNEL_, RAW, 0), UNLISTED(HCI_CHANNEL_, USER, 1),
	      UNLISTED(HCI_CHANNEL_, MONITOR, 2), UNLISTED(HCI_CHANNEL_, CONTROL, 3),
	      UNLISTED(HCI_CHANNEL_, LOGGING, 4));
static const struct names services =
	NAMES(UNLISTED(L2CAP_PSM_, SDP, 1), UNLISTED(L2CAP_PSM_, RFCOMM, 3),
	      UNLISTED(L2CAP_PSM_, 3DSP, 0x21), UNLISTED(L2CAP_PSM_, IPSP, 0x23),
	      UNLISTED(L2CAP_PSM_, LE_DYN_START, LE_DYNAMIC_PSM),
	      UNLISTED(L2CAP_PSM_, LE_DYN_END, LE_DYNAMIC_PSM_END),
	      UNLISTED(L2CAP_PSM_, DYN_START, DYNAMIC_PSM), UNLISTED(L2CAP_PSM_, AUTO_END, 0x10ff),
	      UNLISTED(L2CAP_PSM_, DYN_END, 0xffff));
static const struct names channels =
	NAMES(UNLISTED(L2CAP_CID_, SIGNALING, 1), UNLISTED(L2CAP_CID_, CONN_LESS, 2),
	      UNLISTED(L2CAP_CID_, A2MP, 3), UNLISTED(L2CAP_CID_, ATT, 4),
	      UNLISTED(L2CAP_CID_, LE_SIGNALING, 5), UNLISTED(L2CAP_CID_, SMP, 6),
	      UNLISTED(L2CAP_CID_, SMP_BREDR, 7), UNLISTED(L2CAP_CID_, DYN_START, DYNAMIC_CID),
	      UNLISTED(L2CAP_CID_, LE_DYN_END, 0x7f), UNLISTED(L2CAP_CID_, DYN_END, 0xffff));
static const struct names address_kinds =
	NAMES(UNLISTED(BDADDR_, BREDR, 0), UNLISTED(BDADDR_, LE_PUBLIC, 1),
	      UNLISTED(BDADDR_, LE_RANDOM, 2));

/* A number without a name counts from the start of its range. */
static void spell_in_range(struct strace_writer *writer, const struct value *value)
{
	u32 number = value->number;

	if (value->names == &channels)
		strace_printf(writer, "L2CAP_CID_DYN_START+%u", number - DYNAMIC_CID);
	else if (number > DYNAMIC_PSM)
		strace_printf(writer, "L2CAP_PSM_DYN_START+%u", number - DYNAMIC_PSM);
	else
		strace_printf(writer, "L2CAP_PSM_LE_DYN_START+%u", number - LE_DYNAMIC_PSM);
}

static bool is_dynamic(const struct value *value)
{
	if (value->names == &channels)
		return value->number > DYNAMIC_CID;
	return value->number > DYNAMIC_PSM ||
	       (value->number > LE_DYNAMIC_PSM && value->number < LE_DYNAMIC_PSM_END);
}

static void write_l2cap_number(struct strace_writer *writer, const struct value *value)
{
	if (value->kind == VALUE_HEX && is_dynamic(value))
		strace_constant(writer, value, "$:x", spell_in_range);
	else
		strace_plain(writer, value);
}

#define L2CAP_NUMBER(table) WRITTEN_BY(write_l2cap_number, ENUM_OF_WIDTH(2, table))

static const struct type hci_address =
	ADDRESS_AS(0, "hci_dev=htobs($dev), hci_channel=$channel", { "dev", UNSIGNED(2) },
		   { "channel", ENUM_OF_WIDTH(2, hci_channels) });
static const struct type sco_address =
	ADDRESS_AS(0, "sco_bdaddr=$bdaddr", { "bdaddr", DEVICE_ADDRESS });
static const struct type rfcomm_address =
	ADDRESS_AS(0, "rc_bdaddr=$bdaddr, rc_channel=$channel", { "bdaddr", DEVICE_ADDRESS },
		   { "channel", UNSIGNED(1) });
static const struct type l2cap_address = ADDRESS_AS(
	0, "l2_psm=htobs($psm), l2_bdaddr=$bdaddr, l2_cid=htobs($cid), l2_bdaddr_type=$bdaddr_type",
	{ "psm", L2CAP_NUMBER(services) }, { "bdaddr", DEVICE_ADDRESS },
	{ "cid", L2CAP_NUMBER(channels) }, { "bdaddr_type", ENUM_OF_WIDTH(1, address_kinds) });

/* Its protocols' addresses have no two sizes alike. */
static void decode_bluetooth_address(struct decoder *decoder, UNUSED const struct type *type,
				     const struct place *place)
{
	static const struct type *const by_size[] = {
		[4] = &hci_address,	[6] = &hci_address,    [8] = &sco_address,
		[10] = &rfcomm_address, [12] = &l2cap_address, [14] = &l2cap_address
	};
	size_t size = place->bytes.size;

	decode_type(decoder,
		    size < ARRAY_SIZE(by_size) && by_size[size] ? by_size[size] : &other_address,
		    place);
}

const struct type bluetooth_address = ADDRESS_BY(4, decode_bluetooth_address);

/* strace gives the name, if there is one, in a comment. */
#define COMMENTED(bytes, table) WITH_IDIOM(&name_in_comment, ENUM_OF_WIDTH(bytes, table))

static const struct names networks = { NAME_ENTRIES(UNLISTED(IEEE802154_PANID_, BROADCAST, 0xffff)),
				       .unknown = "" };
static const struct names short_addresses = {
	NAME_ENTRIES(UNLISTED(IEEE802154_ADDR_, UNDEF, 0xfffe),
		     UNLISTED(IEEE802154_ADDR_, BROADCAST, 0xffff)),
	.unknown = ""
};
static const struct names address_modes =
	NAMES(UNLISTED(IEEE802154_ADDR_, NONE, 0), UNLISTED(IEEE802154_ADDR_, SHORT, 2),
	      UNLISTED(IEEE802154_ADDR_, LONG, 3));
static const struct names stations =
	NAMES(CASE(0, HIDDEN(UNSIGNED(2))),
	      CASE(2, STRUCT({ "short_addr", COMMENTED(2, short_addresses) })));

const struct type ieee802154_address = ADDRESS_AS(
	20, "addr",
	{ "addr",
	  STRUCT({ "addr_type", COMMENTED(4, address_modes) }, { "pan_id", COMMENTED(2, networks) },
		 { NULL, SWITCH("addr_type", stations,
				STRUCT({ "hwaddr", HARDWARE_ADDRESS_OF(8, NULL) })) }) });

static const struct names tag_protocols =
	NAMES(NAME(NFC_PROTO_, JEWEL), NAME(NFC_PROTO_, MIFARE), NAME(NFC_PROTO_, FELICA),
	      NAME(NFC_PROTO_, ISO14443), NAME(NFC_PROTO_, NFC_DEP), NAME(NFC_PROTO_, ISO14443_B),
	      NAME(NFC_PROTO_, ISO15693));
static const struct names access_points = {
	NAME_ENTRIES(UNLISTED(LLCP_SAP_, SDP, 1), UNLISTED(LLCP_SAP_, IP, 2),
		     UNLISTED(LLCP_SAP_, OBEX, 3), UNLISTED(LLCP_SAP_, SNEP, 4),
		     UNLISTED(LLCP_SAP_, MAX, 0xff)),
	.unknown = ""
};

/* A raw socket's address ends before "dsap". */
const struct type nfc_address =
	ADDRESS_AS(16, "*", { "dev_idx", UINT }, { "target_idx", HEX(4) },
		   { "nfc_protocol", ENUM(tag_protocols) }, { "dsap", COMMENTED(1, access_points) },
		   { "ssap", COMMENTED(1, access_points) },
		   { "service_name", CHARS(.max = K_NFC_LLCP_MAX_SERVICE_NAME) },
		   { "service_name_len", SIZE });
