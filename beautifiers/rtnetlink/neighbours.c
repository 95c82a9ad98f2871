/* Neighbours, a bridge's forwarding entries, and the tables that hold them. */
#include "net/socket.h"
#include "rtnetlink/rtnetlink.h"

/* Constants from: linux/neighbour.h libc:sys/socket.h */
#include "constants/neighbours.h"

static const struct names states =
	NAMES(NAME(NUD_, INCOMPLETE), NAME(NUD_, REACHABLE), NAME(NUD_, STALE), NAME(NUD_, DELAY),
	      NAME(NUD_, PROBE), NAME(NUD_, FAILED), NAME(NUD_, NOARP), NAME(NUD_, PERMANENT),
	      NAME(NUD_, NONE));
static const struct names flags = NAMES(
	NAME(NTF_, USE), NAME(NTF_, SELF), NAME(NTF_, MASTER), NAME(NTF_, PROXY),
	NAME(NTF_, EXT_LEARNED), NAME(NTF_, OFFLOADED), NAME(NTF_, STICKY), NAME(NTF_, ROUTER));
static const struct names more_flags =
	NAMES(NAME(NTF_EXT_, MANAGED), NAME(NTF_EXT_, LOCKED), NAME(NTF_EXT_, EXT_VALIDATED));
static const struct names notifications =
	NAMES(NAME(FDB_NOTIFY_, BIT), NAME(FDB_NOTIFY_, INACTIVE_BIT));
static const struct names forwarding_attributes =
	NAMES(NAME(NFEA_, UNSPEC),
	      NAME_WITH(NFEA_, ACTIVITY_NOTIFY, AT_MOST_BYTES(8, FLAGS_OF_WIDTH(1, notifications))),
	      NAME_WITH(NFEA_, DONT_REFRESH, &nla_flag));
static const struct type nda_cacheinfo =
	KERNEL_STRUCT("nda_cacheinfo", { "ndm_confirmed", &nla_u32 }, { "ndm_used", &nla_u32 },
		      { "ndm_updated", &nla_u32 }, { "ndm_refcnt", &nla_u32 });
static const struct names neighbour_attributes = NAMES(
	NAME(NDA_, UNSPEC), NAME_WITH(NDA_, DST, ADDRESS_OF("ndm_family")),
	NAME_WITH(NDA_, LLADDR, &nla_hardware_address), NAME_WITH(NDA_, CACHEINFO, &nda_cacheinfo),
	NAME_WITH(NDA_, PROBES, &nla_u32), NAME_WITH(NDA_, VLAN, &nla_u16),
	NAME_WITH(NDA_, PORT, &nla_be16), NAME_WITH(NDA_, VNI, &nla_u32),
	NAME_WITH(NDA_, IFINDEX, INTERFACE_INDEX), NAME_WITH(NDA_, MASTER, INTERFACE_INDEX),
	NAME_WITH(NDA_, LINK_NETNSID, IN_STRACE(&nla_s32, &nla_u32)),
	NAME_WITH(NDA_, SRC_VNI, &nla_u32),
	NAME_WITH(NDA_, PROTOCOL,
		  IN_STRACE(ENUM_OF_WIDTH(1, route_protocols), ANY_WIDTH(ENUM(ip_protocols)))),
	NAME_WITH(NDA_, NH_ID, &nla_u32),
	NAME_WITH(NDA_, FDB_EXT_ATTRS, ATTRIBUTES(forwarding_attributes)),
	NAME_WITH(NDA_, FLAGS_EXT, AT_MOST_BYTES(8, FLAGS(more_flags))),
	NAME_WITH(NDA_, NDM_STATE_MASK, AT_MOST_BYTES(8, FLAGS_OF_WIDTH(2, states))),
	NAME_WITH(NDA_, NDM_FLAGS_MASK, AT_MOST_BYTES(8, FLAGS_OF_WIDTH(1, flags))));
static const struct type ndmsg = KERNEL_STRUCT(
	"ndmsg", { "ndm_family", FAMILY }, { "ndm_ifindex", INTERFACE_INDEX },
	{ "ndm_state", FLAGS_OF_WIDTH(2, states) }, { "ndm_flags", FLAGS_OF_WIDTH(1, flags) },
	{ "ndm_type", ENUM_OF_WIDTH(1, route_types) });
const struct type neighbour_body = MESSAGE_BODY(&ndmsg, ATTRIBUTES(neighbour_attributes));

/*
 * A request for forwarding entries may have a link's header, which is 4 bytes longer. strace always
 * takes it to have that. Those bytes are 0, which no attribute has for its length.
 */
static void decode_request(struct decoder *decoder, UNUSED const struct type *type,
			   const struct place *place)
{
	struct view after = view_slice(place->bytes, type_layout(&ndmsg, decoder_abi(decoder)).size,
				       sizeof(u16));
	bool is_link = view_number(place->bytes, 0, 1) == K_AF_BRIDGE &&
		       (decoder_syntax(decoder) == SYNTAX_STRACE ||
			(after.size && !view_number(after, 0, sizeof(u16))));

	decode_type(decoder, is_link ? &link_body : &neighbour_body, place);
}

const struct type neighbour_request_body = { .kind = TYPE_CUSTOM, .decode = decode_request };

static void write_mask(struct strace_writer *writer, const struct value *mask)
{
	strace_printf(writer, "%#08x", (unsigned int)mask->number);
}

static const struct type ndt_config =
	KERNEL_STRUCT("ndt_config", { "ndtc_key_len", &nla_u16 }, { "ndtc_entry_size", &nla_u16 },
		      { "ndtc_entries", &nla_u32 }, { "ndtc_last_flush", &nla_u32 },
		      { "ndtc_last_rand", &nla_u32 }, { "ndtc_hash_rnd", &nla_u32 },
		      { "ndtc_hash_mask", WRITTEN_BY(write_mask, &nla_x32) },
		      { "ndtc_hash_chain_gc", &nla_u32 }, { "ndtc_proxy_qlen", &nla_u32 });
static const struct type ndt_stats =
	KERNEL_STRUCT("ndt_stats", { "ndts_allocs", &nla_u64 }, { "ndts_destroys", &nla_u64 },
		      { "ndts_hash_grows", &nla_u64 }, { "ndts_res_failed", &nla_u64 },
		      { "ndts_lookups", &nla_u64 }, { "ndts_hits", &nla_u64 },
		      { "ndts_rcv_probes_mcast", &nla_u64 }, { "ndts_rcv_probes_ucast", &nla_u64 },
		      { "ndts_periodic_gc_runs", &nla_u64 }, { "ndts_forced_gc_runs", &nla_u64 },
		      { "ndts_table_fulls", &nla_u64 });
static const struct names parameters = NAMES(
	NAME(NDTPA_, UNSPEC), NAME_WITH(NDTPA_, IFINDEX, INTERFACE_INDEX),
	NAME_WITH(NDTPA_, REFCNT, &nla_u32), NAME_WITH(NDTPA_, REACHABLE_TIME, &nla_u64),
	NAME_WITH(NDTPA_, BASE_REACHABLE_TIME, &nla_u64), NAME_WITH(NDTPA_, RETRANS_TIME, &nla_u64),
	NAME_WITH(NDTPA_, GC_STALETIME, &nla_u64), NAME_WITH(NDTPA_, DELAY_PROBE_TIME, &nla_u64),
	NAME_WITH(NDTPA_, QUEUE_LEN, &nla_u32), NAME_WITH(NDTPA_, APP_PROBES, &nla_u32),
	NAME_WITH(NDTPA_, UCAST_PROBES, &nla_u32), NAME_WITH(NDTPA_, MCAST_PROBES, &nla_u32),
	NAME_WITH(NDTPA_, ANYCAST_DELAY, &nla_u64), NAME_WITH(NDTPA_, PROXY_DELAY, &nla_u64),
	NAME_WITH(NDTPA_, PROXY_QLEN, &nla_u32), NAME_WITH(NDTPA_, LOCKTIME, &nla_u64),
	NAME_WITH(NDTPA_, QUEUE_LENBYTES, &nla_u32), NAME_WITH(NDTPA_, MCAST_REPROBES, &nla_u32),
	NAME(NDTPA_, PAD), NAME_WITH(NDTPA_, INTERVAL_PROBE_TIME_MS, &nla_u64));
static const struct names table_attributes =
	NAMES(NAME(NDTA_, UNSPEC), NAME_WITH(NDTA_, NAME, &nla_string),
	      NAME_WITH(NDTA_, THRESH1, &nla_u32), NAME_WITH(NDTA_, THRESH2, &nla_u32),
	      NAME_WITH(NDTA_, THRESH3, &nla_u32), NAME_WITH(NDTA_, CONFIG, &ndt_config),
	      NAME_WITH(NDTA_, PARMS, ATTRIBUTES(parameters)),
	      NAME_WITH(NDTA_, STATS, GROWING_FROM(80, &ndt_stats)),
	      NAME_WITH(NDTA_, GC_INTERVAL, &nla_u64), NAME(NDTA_, PAD));
static const struct type table_header = STRUCT_OF({ "ndtm_family", FAMILY });
const struct type neighbour_table_body = MESSAGE_BODY(&table_header, ATTRIBUTES(table_attributes));
