/* The types of netfilter's messages hold a subsystem and one of its commands. */
#include "netlink/netfilter.h"

#include "net/sockaddr.h"
#include "net/socket.h"
#include "netlink/protocols.h"

/*
 * Constants from: linux/netlink.h linux/netfilter.h linux/netfilter/nfnetlink.h
 * linux/netfilter/nf_tables.h linux/netfilter/nf_tables_compat.h linux/netfilter/nfnetlink_queue.h
 * linux/netfilter/nfnetlink_log.h linux/netfilter/nfnetlink_osf.h linux/netfilter/nfnetlink_acct.h
 * linux/netfilter/nfnetlink_cttimeout.h linux/netfilter/nfnetlink_cthelper.h
 * linux/netfilter/nfnetlink_hook.h linux/netfilter/ipset/ip_set.h
 */
#include "constants/netfilter.h"

const struct names netfilter_families = NAMES(
	NAME(NFPROTO_, UNSPEC), NAME(NFPROTO_, INET), NAME(NFPROTO_, IPV4), NAME(NFPROTO_, ARP),
	NAME(NFPROTO_, NETDEV), NAME(NFPROTO_, BRIDGE), NAME(NFPROTO_, IPV6));
const struct names netfilter_verdicts =
	NAMES(NAME(NF_, DROP), NAME(NF_, ACCEPT), NAME(NF_, STOLEN), NAME(NF_, QUEUE),
	      NAME(NF_, REPEAT), NAME(NF_, STOP), NAME(NFT_, CONTINUE), NAME(NFT_, BREAK),
	      NAME(NFT_, JUMP), NAME(NFT_, GOTO), NAME(NFT_, RETURN));

const struct type netfilter_bits = {
	.kind = TYPE_INTEGER, .width = 4, .show = show_hex, .traits = TRAIT_BIG_ENDIAN
};
const struct type netfilter_family = { .kind = TYPE_INTEGER,
				       .width = 4,
				       .show = show_enum,
				       .names = &netfilter_families,
				       .traits = TRAIT_BIG_ENDIAN };
const struct type netfilter_ip_protocol = {
	.kind = TYPE_INTEGER, .width = 1, .show = show_enum, .names = &ip_protocols
};

static const struct type packet_time = STRUCT_OF({ "sec", &nla_be64 }, { "usec", &nla_be64 });
static const struct type queued_packet = PACKED_STRUCT_OF(
	{ "packet_id", &nla_be32 }, { "hw_protocol", &nla_ethernet_protocol }, { "hook", &nla_u8 });
static const struct type queue_verdict =
	KERNEL_STRUCT("nfqnl_msg_verdict_hdr", { "verdict", NETFILTER_ENUM(netfilter_verdicts) },
		      { "id", &nla_be32 });
static const struct names queued = NAMES(
	NAME_WITH(NFQA_, PACKET_HDR, &queued_packet), NAME_WITH(NFQA_, VERDICT_HDR, &queue_verdict),
	NAME_WITH(NFQA_, MARK, &netfilter_bits), NAME_WITH(NFQA_, TIMESTAMP, &packet_time),
	NAME_WITH(NFQA_, IFINDEX_INDEV, &nla_be32), NAME_WITH(NFQA_, IFINDEX_OUTDEV, &nla_be32),
	NAME_WITH(NFQA_, IFINDEX_PHYSINDEV, &nla_be32),
	NAME_WITH(NFQA_, IFINDEX_PHYSOUTDEV, &nla_be32), NAME(NFQA_, HWADDR), NAME(NFQA_, PAYLOAD),
	NAME_WITH(NFQA_, CT, ATTRIBUTES(conntrack_attributes)),
	NAME_WITH(NFQA_, CT_INFO, &nla_be32), NAME_WITH(NFQA_, CAP_LEN, &nla_be32),
	NAME_WITH(NFQA_, SKB_INFO, &netfilter_bits), NAME(NFQA_, EXP),
	NAME_WITH(NFQA_, UID, &nla_be32), NAME_WITH(NFQA_, GID, &nla_be32),
	NAME_WITH(NFQA_, SECCTX, &nla_string), NAME(NFQA_, VLAN), NAME(NFQA_, L2HDR),
	NAME_WITH(NFQA_, PRIORITY, &nla_be32), NAME_WITH(NFQA_, CGROUP_CLASSID, &nla_be32));

static const struct names bindings =
	NAMES(NAME(NFQNL_CFG_CMD_, NONE), NAME(NFQNL_CFG_CMD_, BIND), NAME(NFQNL_CFG_CMD_, UNBIND),
	      NAME(NFQNL_CFG_CMD_, PF_BIND), NAME(NFQNL_CFG_CMD_, PF_UNBIND));
static const struct names copy_modes =
	NAMES(NAME(NFQNL_COPY_, NONE), NAME(NFQNL_COPY_, META), NAME(NFQNL_COPY_, PACKET));
/* The log has the same numbers for these as the queue. */
static const struct type binding = STRUCT_OF({ "command", ENUM_OF_WIDTH(1, bindings) });
static const struct type copying = PACKED_STRUCT_OF({ "copy_range", &nla_be32 },
						    { "copy_mode", ENUM_OF_WIDTH(1, copy_modes) });
static const struct type queue_binding =
	STRUCT_OF({ NULL, &binding }, PADDING(1), { "pf", &nla_be16 });
static const struct names queue_flags =
	NAMES(NAME(NFQA_CFG_F_, FAIL_OPEN), NAME(NFQA_CFG_F_, CONNTRACK), NAME(NFQA_CFG_F_, GSO),
	      NAME(NFQA_CFG_F_, UID_GID), NAME(NFQA_CFG_F_, SECCTX));
static const struct names queue_settings =
	NAMES(NAME_WITH(NFQA_CFG_, CMD, &queue_binding), NAME_WITH(NFQA_CFG_, PARAMS, &copying),
	      NAME_WITH(NFQA_CFG_, QUEUE_MAXLEN, &nla_be32),
	      NAME_WITH(NFQA_CFG_, MASK, NETFILTER_FLAGS(queue_flags)),
	      NAME_WITH(NFQA_CFG_, FLAGS, NETFILTER_FLAGS(queue_flags)));
static const struct names queue_commands =
	NAMES(NAME_WITH(NFQNL_MSG_, PACKET, ATTRIBUTES(queued)),
	      NAME_WITH(NFQNL_MSG_, VERDICT, ATTRIBUTES(queued)),
	      NAME_WITH(NFQNL_MSG_, CONFIG, ATTRIBUTES(queue_settings)),
	      NAME_WITH(NFQNL_MSG_, VERDICT_BATCH, ATTRIBUTES(queued)));

static const struct type logged_packet =
	KERNEL_STRUCT("nfulnl_msg_packet_hdr", { "hw_protocol", &nla_ethernet_protocol },
		      { "hook", &nla_u8 }, PADDING(1));
static const struct names logged = NAMES(
	NAME_WITH(NFULA_, PACKET_HDR, &logged_packet), NAME_WITH(NFULA_, MARK, &netfilter_bits),
	NAME_WITH(NFULA_, TIMESTAMP, &packet_time), NAME_WITH(NFULA_, IFINDEX_INDEV, &nla_be32),
	NAME_WITH(NFULA_, IFINDEX_OUTDEV, &nla_be32),
	NAME_WITH(NFULA_, IFINDEX_PHYSINDEV, &nla_be32),
	NAME_WITH(NFULA_, IFINDEX_PHYSOUTDEV, &nla_be32), NAME(NFULA_, HWADDR),
	NAME(NFULA_, PAYLOAD), NAME_WITH(NFULA_, PREFIX, &nla_string),
	NAME_WITH(NFULA_, UID, &nla_be32), NAME_WITH(NFULA_, SEQ, &nla_be32),
	NAME_WITH(NFULA_, SEQ_GLOBAL, &nla_be32), NAME_WITH(NFULA_, GID, &nla_be32),
	NAME_WITH(NFULA_, HWTYPE, &nla_be16), NAME(NFULA_, HWHEADER),
	NAME_WITH(NFULA_, HWLEN, &nla_be16),
	NAME_WITH(NFULA_, CT, ATTRIBUTES(conntrack_attributes)),
	NAME_WITH(NFULA_, CT_INFO, &nla_be32), NAME(NFULA_, VLAN), NAME(NFULA_, L2HDR));
static const struct names log_settings =
	NAMES(NAME_WITH(NFULA_CFG_, CMD, &binding), NAME_WITH(NFULA_CFG_, MODE, &copying),
	      NAME_WITH(NFULA_CFG_, NLBUFSIZ, &nla_be32), NAME_WITH(NFULA_CFG_, TIMEOUT, &nla_be32),
	      NAME_WITH(NFULA_CFG_, QTHRESH, &nla_be32), NAME_WITH(NFULA_CFG_, FLAGS, &nla_be16));
static const struct names log_commands =
	NAMES(NAME_WITH(NFULNL_MSG_, PACKET, ATTRIBUTES(logged)),
	      NAME_WITH(NFULNL_MSG_, CONFIG, ATTRIBUTES(log_settings)));

static const struct names account =
	NAMES(NAME_WITH(NFACCT_, NAME, &nla_string), NAME_WITH(NFACCT_, PKTS, &nla_be64),
	      NAME_WITH(NFACCT_, BYTES, &nla_be64), NAME_WITH(NFACCT_, USE, &nla_be32),
	      NAME_WITH(NFACCT_, FLAGS, &netfilter_bits), NAME_WITH(NFACCT_, QUOTA, &nla_be64),
	      NAME(NFACCT_, FILTER), NAME(NFACCT_, PAD));
static const struct names account_commands =
	NAMES(NAME_WITH(NFNL_MSG_ACCT_, NEW, ATTRIBUTES(account)),
	      NAME_WITH(NFNL_MSG_ACCT_, GET, ATTRIBUTES(account)),
	      NAME_WITH(NFNL_MSG_ACCT_, GET_CTRZERO, ATTRIBUTES(account)),
	      NAME_WITH(NFNL_MSG_ACCT_, DEL, ATTRIBUTES(account)),
	      NAME_WITH(NFNL_MSG_ACCT_, OVERQUOTA, ATTRIBUTES(account)));

static const struct names extension =
	NAMES(NAME_WITH(NFTA_COMPAT_, NAME, &nla_string), NAME_WITH(NFTA_COMPAT_, REV, &nla_be32),
	      NAME_WITH(NFTA_COMPAT_, TYPE, &nla_be32));
static const struct names compatibility_commands =
	NAMES(NAME_WITH(NFNL_MSG_COMPAT_, GET, ATTRIBUTES(extension)));

static const struct names hook =
	NAMES(NAME_WITH(NFNLA_HOOK_, HOOKNUM, &nla_be32),
	      NAME_WITH(NFNLA_HOOK_, PRIORITY,
			INTEGER(4, show_decimal, .traits = TRAIT_BIG_ENDIAN | TRAIT_SIGNED)),
	      NAME_WITH(NFNLA_HOOK_, DEV, &nla_string),
	      NAME_WITH(NFNLA_HOOK_, FUNCTION_NAME, &nla_string),
	      NAME_WITH(NFNLA_HOOK_, MODULE_NAME, &nla_string), NAME(NFNLA_HOOK_, CHAIN_INFO));
static const struct names hook_commands = { NAME_ENTRIES(NAME_WITH(NFNL_MSG_HOOK_, GET,
								   ATTRIBUTES(hook))),
					    .unknown = "NFT_MSG_HOOK_???" };

static const struct names fingerprint_commands = NAMES(NAME(OSF_MSG_, ADD), NAME(OSF_MSG_, REMOVE));
static const struct names set_commands =
	NAMES(NAME(IPSET_CMD_, NONE), NAME(IPSET_CMD_, PROTOCOL), NAME(IPSET_CMD_, CREATE),
	      NAME(IPSET_CMD_, DESTROY), NAME(IPSET_CMD_, FLUSH), NAME(IPSET_CMD_, RENAME),
	      NAME(IPSET_CMD_, SWAP), NAME(IPSET_CMD_, LIST), NAME(IPSET_CMD_, SAVE),
	      NAME(IPSET_CMD_, ADD), NAME(IPSET_CMD_, DEL), NAME(IPSET_CMD_, TEST),
	      NAME(IPSET_CMD_, HEADER), NAME(IPSET_CMD_, TYPE), NAME(IPSET_CMD_, GET_BYNAME),
	      NAME(IPSET_CMD_, GET_BYINDEX), NAME(IPSET_CMD_, RESTORE), NAME(IPSET_CMD_, HELP),
	      NAME(IPSET_CMD_, VERSION), NAME(IPSET_CMD_, QUIT), NAME(IPSET_CMD_, COMMIT));
static const struct names timeout_commands =
	NAMES(NAME(IPCTNL_MSG_TIMEOUT_, NEW), NAME(IPCTNL_MSG_TIMEOUT_, GET),
	      NAME(IPCTNL_MSG_TIMEOUT_, DELETE), NAME(IPCTNL_MSG_TIMEOUT_, DEFAULT_SET),
	      NAME(IPCTNL_MSG_TIMEOUT_, DEFAULT_GET));
static const struct names helper_commands =
	NAMES(NAME(NFNL_MSG_CTHELPER_, NEW), NAME(NFNL_MSG_CTHELPER_, GET),
	      NAME(NFNL_MSG_CTHELPER_, DEL));

#define SUBSYSTEM(name, commands) NAME_WITH(NFNL_SUBSYS_, name, ENUM_OF_WIDTH(1, commands))

static const struct names subsystems =
	NAMES(NAME(NFNL_SUBSYS_, NONE), SUBSYSTEM(CTNETLINK, conntrack_commands),
	      SUBSYSTEM(CTNETLINK_EXP, expectation_commands), SUBSYSTEM(QUEUE, queue_commands),
	      SUBSYSTEM(ULOG, log_commands), SUBSYSTEM(OSF, fingerprint_commands),
	      SUBSYSTEM(IPSET, set_commands), SUBSYSTEM(ACCT, account_commands),
	      SUBSYSTEM(CTNETLINK_TIMEOUT, timeout_commands), SUBSYSTEM(CTHELPER, helper_commands),
	      SUBSYSTEM(NFTABLES, nftables_commands), SUBSYSTEM(NFT_COMPAT, compatibility_commands),
	      SUBSYSTEM(HOOK, hook_commands));

/* NULL for a subsystem that is not known. */
static const struct names *commands_of(struct decoder *decoder, u64 type)
{
	const struct name *subsystem =
		decoder_find_name(decoder, &subsystems, type >> 8, UINT8_MAX);

	return subsystem && subsystem->type ? subsystem->type->names : NULL;
}

const struct name *netfilter_command(struct decoder *decoder, u64 type)
{
	const struct names *commands = commands_of(decoder, type);

	return commands ? decoder_find_name(decoder, commands, type & UINT8_MAX, UINT8_MAX) : NULL;
}

static void show_command(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	u64 subsystem = 0;
	const struct names *commands;

	decoder_lookup(decoder, "subsystem", &subsystem);
	commands = commands_of(decoder, subsystem << 8);
	if (commands)
		emit_enum(decoder, commands, number);
	else
		emit_number(decoder, VALUE_HEX, number);
}

static const struct type type_in_parts = { .kind = TYPE_STRUCT,
					   .idiom = IDIOM(.text = "$subsystem<<8|$command"),
					   .fields = FIELDS(
						   { "command", INTEGER(1, show_command) },
						   { "subsystem", ENUM_OF_WIDTH(1, subsystems) }) };

static void show_type(struct decoder *decoder, const struct type *type, u64 number)
{
	const u8 parts[] = { number & UINT8_MAX, number >> 8 };
	const struct name *subsystem = decoder_find_name(decoder, &subsystems, parts[1], UINT8_MAX);
	const struct name *command = netfilter_command(decoder, number);

	if (decoder_syntax(decoder) == SYNTAX_STRACE &&
	    !decoder_find_name(decoder, type->names, number, UINT16_MAX)) {
		decode_type(decoder, &type_in_parts,
			    &(struct place){ .bytes = { parts, sizeof(parts) } });
	} else if (!parts[1]) {
		emit_enum(decoder, type->names, number);
	} else {
		emit_open(decoder, VALUE_FLAGS);
		if (subsystem)
			emit_constant(decoder, subsystem);
		if (command)
			emit_constant(decoder, command);
		else if (!subsystem || parts[0])
			emit_number(decoder, VALUE_HEX, subsystem ? parts[0] : number);
		emit_close(decoder);
	}
}

static void write_swapped_subsystem(struct strace_writer *writer, UNUSED const struct value *id)
{
	strace_text(writer, "htons(NFNL_SUBSYS_NFTABLES)");
}

static void write_subsystem(struct strace_writer *writer, UNUSED const struct value *id)
{
	strace_text(writer, "NFNL_SUBSYS_NFTABLES");
}

/* In nftables' own messages, strace takes the subsystem's number in either order for its name. */
static void write_resource(struct strace_writer *writer, const struct value *id)
{
	if (id->number == K_NFNL_SUBSYS_NFTABLES)
		strace_constant(writer, id, "0xa00", write_swapped_subsystem);
	else if (id->number == K_NFNL_SUBSYS_NFTABLES << 8)
		strace_constant(writer, id, "0xa", write_subsystem);
	else
		strace_template(writer, id, "htons($:u)");
}

#define RESOURCE(spelling) INTEGER(2, show_decimal, .traits = TRAIT_BIG_ENDIAN, .idiom = spelling)

static const struct names versions = NAMES(NAME(NFNETLINK_, V0));
static const struct type nfgenmsg = KERNEL_STRUCT(
	"nfgenmsg",
	{ "nfgen_family",
	  IN_STRACE(ENUM_OF_WIDTH(1, netfilter_families), ENUM_OF_WIDTH(1, address_families)) },
	{ "version", IN_STRACE(&nla_u8, ENUM_OF_WIDTH(1, versions)) },
	{ "res_id",
	  SWITCH_MASKED("nlmsg_type", 0xff00,
			(const struct names)NAMES(CASE(K_NFNL_SUBSYS_NFTABLES << 8,
						       RESOURCE(IDIOM(.write = write_resource)))),
			RESOURCE(IDIOM(.text = "htons($:u)"))) });

/* strace knows the attributes of no subsystem. */
static void decode_command(struct decoder *decoder, UNUSED const struct type *type,
			   const struct place *place)
{
	const struct name *command = NULL;
	u64 message_type;

	if (decoder_syntax(decoder) != SYNTAX_STRACE &&
	    decoder_lookup(decoder, "nlmsg_type", &message_type))
		command = netfilter_command(decoder, message_type);
	decode_type(decoder,
		    BODY(&nfgenmsg, command && command->type ? command->type : NUMBERED(NULL)),
		    place);
}

static const struct names batch = NAMES(NAME_WITH(NFNL_BATCH_, GENID, &nla_be32));
static const struct type batch_body = { .kind = TYPE_CUSTOM,
					.decode = decode_body,
					.target = &nfgenmsg,
					.other = BEYOND_STRACE(ATTRIBUTES(batch)) };
static const struct names batch_types =
	NAMES_THEN(&netlink_control_types, NAME_WITH(NFNL_MSG_, BATCH_BEGIN, &batch_body),
		   NAME_WITH(NFNL_MSG_, BATCH_END, &batch_body));

const struct type netfilter_messages = {
	.kind = TYPE_INTEGER,
	.width = 2,
	.show = show_type,
	.names = &batch_types,
	.other = TYPE(.kind = TYPE_CUSTOM, .decode = decode_command, .names = &subsystems)
};
