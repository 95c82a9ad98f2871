#include "net/protocols.h"

#include "net/ethernet.h"
#include "net/sockaddr.h"
#include "net/socket.h"

/*
 * Constants from: linux/can.h linux/kcm.h linux/nfc.h linux/phonet.h libc:sys/socket.h
 */
#include "constants/protocols.h"

static const struct names can_protocols =
	NAMES(NAME(CAN_, RAW), NAME(CAN_, BCM), NAME(CAN_, TP16), NAME(CAN_, TP20),
	      NAME(CAN_, MCNET), NAME(CAN_, ISOTP), NAME(CAN_, J1939));
static const struct names bluetooth_protocols = NAMES(
	UNLISTED(BTPROTO_, L2CAP, 0), UNLISTED(BTPROTO_, HCI, 1), UNLISTED(BTPROTO_, SCO, 2),
	UNLISTED(BTPROTO_, RFCOMM, 3), UNLISTED(BTPROTO_, BNEP, 4), UNLISTED(BTPROTO_, CMTP, 5),
	UNLISTED(BTPROTO_, HIDP, 6), UNLISTED(BTPROTO_, AVDTP, 7));
static const struct names isdn_protocols =
	NAMES(UNLISTED(ISDN_P_, BASE, 0), UNLISTED(ISDN_P_, TE_S0, 1), UNLISTED(ISDN_P_, NT_S0, 2),
	      UNLISTED(ISDN_P_, TE_E1, 3), UNLISTED(ISDN_P_, NT_E1, 4),
	      UNLISTED(ISDN_P_, LAPD_TE, 0x10), UNLISTED(ISDN_P_, LAPD_NT, 0x11),
	      UNLISTED(ISDN_P_, B_RAW, 0x21), UNLISTED(ISDN_P_, B_HDLC, 0x22),
	      UNLISTED(ISDN_P_, B_X75SLP, 0x23), UNLISTED(ISDN_P_, B_L2DTMF, 0x24),
	      UNLISTED(ISDN_P_, B_L2DSP, 0x25), UNLISTED(ISDN_P_, B_L2DSPHDLC, 0x26));
static const struct names caif_protocols =
	NAMES(UNLISTED(CAIFPROTO_, AT, 0), UNLISTED(CAIFPROTO_, DATAGRAM, 1),
	      UNLISTED(CAIFPROTO_, DATAGRAM_LOOP, 2), UNLISTED(CAIFPROTO_, UTIL, 3),
	      UNLISTED(CAIFPROTO_, RFM, 4), UNLISTED(CAIFPROTO_, DEBUG, 5));
static const struct names phonet_protocols =
	NAMES(NAME(PN_PROTO_, TRANSPORT), NAME(PN_PROTO_, PHONET), NAME(PN_PROTO_, PIPE));
static const struct names nfc_protocols =
	NAMES(NAME(NFC_SOCKPROTO_, RAW), NAME(NFC_SOCKPROTO_, LLCP));
static const struct names kcm_protocols = NAMES(NAME(KCMPROTO_, CONNECTED));
static const struct names smc_protocols =
	NAMES(UNLISTED(SMCPROTO_, SMC, 0), UNLISTED(SMCPROTO_, SMC6, 1));

/* The old way to open a packet socket. */
static const struct names inet_protocols_by_type =
	NAMES(CASE(K_SOCK_PACKET, IN_STRACE(ETHERNET_PROTOCOL, ENUM(ip_protocols))));

/* The first release showed these as numbers. */
#define PROTOCOLS(table) DEEPER(INT, ENUM(table))

const struct names protocols_by_family = NAMES(
	CASE(K_AF_INET,
	     SWITCH_MASKED("type", SOCKET_TYPE_MASK, inet_protocols_by_type, ENUM(ip_protocols))),
	CASE(K_AF_INET6, ENUM(ip_protocols)), CASE(K_AF_NETLINK, ENUM(netlink_protocols)),
	CASE(K_AF_PACKET, ETHERNET_PROTOCOL), CASE(K_AF_CAN, ENUM(can_protocols)),
	CASE(K_AF_BLUETOOTH, PROTOCOLS(bluetooth_protocols)),
	CASE(K_AF_RXRPC, PROTOCOLS(address_families)), CASE(K_AF_ISDN, PROTOCOLS(isdn_protocols)),
	CASE(K_AF_PHONET, PROTOCOLS(phonet_protocols)), CASE(K_AF_CAIF, PROTOCOLS(caif_protocols)),
	CASE(K_AF_NFC, PROTOCOLS(nfc_protocols)), CASE(K_AF_KCM, PROTOCOLS(kcm_protocols)),
	CASE(K_AF_SMC, PROTOCOLS(smc_protocols)));
