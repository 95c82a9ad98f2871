/* The actions that filters take. */
#include "net/filter.h"
#include "rtnetlink/rtnetlink.h"

/*
 * Constants from: linux/rtnetlink.h linux/pkt_cls.h linux/tc_act/tc_bpf.h linux/tc_act/tc_gact.h
 * linux/tc_act/tc_mirred.h linux/tc_act/tc_skbedit.h linux/tc_act/tc_vlan.h
 */
#include "constants/actions.h"

static const struct names verdicts = NAMES(
	NAME(TC_ACT_, UNSPEC), NAME(TC_ACT_, OK), NAME(TC_ACT_, RECLASSIFY), NAME(TC_ACT_, SHOT),
	NAME(TC_ACT_, PIPE), NAME(TC_ACT_, STOLEN), NAME(TC_ACT_, QUEUED), NAME(TC_ACT_, REPEAT),
	NAME(TC_ACT_, REDIRECT), NAME(TC_ACT_, TRAP));
static const struct type tcf_t =
	KERNEL_STRUCT("tcf_t", { "install", &nla_u64 }, { "lastuse", &nla_u64 },
		      { "expires", &nla_u64 }, { "firstuse", &nla_u64 });

/* clang-format off */
#define GENERAL \
	{ "index", &nla_u32 }, { "capab", &nla_x32 }, { "action", ENUM(verdicts) }, \
	{ "refcnt", &nla_s32 }, { "bindcnt", &nla_s32 }
/* clang-format on */

static const struct type general = KERNEL_STRUCT("tc_gact", GENERAL);
static const struct type tc_gact_p = KERNEL_STRUCT(
	"tc_gact_p", { "ptype", &nla_u16 }, { "pval", &nla_u16 }, { "paction", ENUM(verdicts) });
static const struct names gact =
	NAMES(NAME_WITH(TCA_GACT_, TM, &tcf_t), NAME_WITH(TCA_GACT_, PARMS, &general),
	      NAME_WITH(TCA_GACT_, PROB, &tc_gact_p), NAME(TCA_GACT_, PAD));

static const struct names directions = NAMES(NAME(TCA_, EGRESS_REDIR), NAME(TCA_, EGRESS_MIRROR),
					     NAME(TCA_, INGRESS_REDIR), NAME(TCA_, INGRESS_MIRROR));
static const struct type tc_mirred = KERNEL_STRUCT(
	"tc_mirred", GENERAL, { "eaction", ENUM(directions) }, { "ifindex", INTERFACE_INDEX });
static const struct names mirred =
	NAMES(NAME_WITH(TCA_MIRRED_, TM, &tcf_t), NAME_WITH(TCA_MIRRED_, PARMS, &tc_mirred),
	      NAME(TCA_MIRRED_, PAD), NAME_WITH(TCA_MIRRED_, BLOCKID, &nla_u32));

static const struct names vlan_operations =
	NAMES(NAME(TCA_VLAN_ACT_, POP), NAME(TCA_VLAN_ACT_, PUSH), NAME(TCA_VLAN_ACT_, MODIFY),
	      NAME(TCA_VLAN_ACT_, POP_ETH), NAME(TCA_VLAN_ACT_, PUSH_ETH));
static const struct type tc_vlan =
	KERNEL_STRUCT("tc_vlan", GENERAL, { "v_action", ENUM(vlan_operations) });
static const struct names vlan =
	NAMES(NAME_WITH(TCA_VLAN_, TM, &tcf_t), NAME_WITH(TCA_VLAN_, PARMS, &tc_vlan),
	      NAME_WITH(TCA_VLAN_, PUSH_VLAN_ID, &nla_u16),
	      NAME_WITH(TCA_VLAN_, PUSH_VLAN_PROTOCOL, &nla_ethernet_protocol),
	      NAME(TCA_VLAN_, PAD), NAME_WITH(TCA_VLAN_, PUSH_VLAN_PRIORITY, &nla_u8),
	      NAME_WITH(TCA_VLAN_, PUSH_ETH_DST, &nla_hardware_address),
	      NAME_WITH(TCA_VLAN_, PUSH_ETH_SRC, &nla_hardware_address));

static const struct names bpf = NAMES(
	NAME_WITH(TCA_ACT_BPF_, TM, &tcf_t), NAME_WITH(TCA_ACT_BPF_, PARMS, &general),
	NAME_WITH(TCA_ACT_BPF_, OPS_LEN, &nla_u16),
	NAME_WITH(TCA_ACT_BPF_, OPS, EACH(&socket_instruction)),
	NAME_WITH(TCA_ACT_BPF_, FD, &nla_s32), NAME_WITH(TCA_ACT_BPF_, NAME, &nla_string),
	NAME(TCA_ACT_BPF_, PAD), NAME(TCA_ACT_BPF_, TAG), NAME_WITH(TCA_ACT_BPF_, ID, &nla_u32));
static const struct names skbedit = NAMES(
	NAME_WITH(TCA_SKBEDIT_, TM, &tcf_t), NAME_WITH(TCA_SKBEDIT_, PARMS, &general),
	NAME_WITH(TCA_SKBEDIT_, PRIORITY, &traffic_handle),
	NAME_WITH(TCA_SKBEDIT_, QUEUE_MAPPING, &nla_u16), NAME_WITH(TCA_SKBEDIT_, MARK, &nla_x32),
	NAME(TCA_SKBEDIT_, PAD), NAME_WITH(TCA_SKBEDIT_, PTYPE, &nla_u16),
	NAME_WITH(TCA_SKBEDIT_, MASK, &nla_x32), NAME_WITH(TCA_SKBEDIT_, FLAGS, &nla_x64),
	NAME_WITH(TCA_SKBEDIT_, QUEUE_MAPPING_MAX, &nla_u16));

static const struct type tc_police =
	KERNEL_STRUCT("tc_police", { "index", &nla_u32 }, { "action", ENUM(verdicts) },
		      { "limit", &nla_u32 }, { "burst", &nla_u32 }, { "mtu", &nla_u32 },
		      { "rate", &tc_ratespec }, { "peakrate", &tc_ratespec },
		      { "refcnt", &nla_s32 }, { "bindcnt", &nla_s32 }, { "capab", &nla_x32 });
const struct names police_attributes = NAMES(
	NAME_WITH(TCA_POLICE_, TBF, &tc_police), NAME(TCA_POLICE_, RATE),
	NAME(TCA_POLICE_, PEAKRATE), NAME_WITH(TCA_POLICE_, AVRATE, &nla_u32),
	NAME_WITH(TCA_POLICE_, RESULT, ENUM(verdicts)), NAME_WITH(TCA_POLICE_, TM, &tcf_t),
	NAME(TCA_POLICE_, PAD), NAME_WITH(TCA_POLICE_, RATE64, &nla_u64),
	NAME_WITH(TCA_POLICE_, PEAKRATE64, &nla_u64), NAME_WITH(TCA_POLICE_, PKTRATE64, &nla_u64),
	NAME_WITH(TCA_POLICE_, PKTBURST64, &nla_u64));

static const struct names kinds =
	NAMES(LISTED("gact", gact), LISTED("mirred", mirred), LISTED("vlan", vlan),
	      LISTED("bpf", bpf), LISTED("skbedit", skbedit), LISTED("police", police_attributes));

/* strace shows the value without its selector. */
#define SELECTED(table) IN_STRACE(BITFIELD(FLAGS(table)), AT_MOST_BYTES(8, FLAGS(table)))

static const struct names action_flags =
	NAMES(NAME(TCA_ACT_FLAGS_, NO_PERCPU_STATS), NAME(TCA_ACT_FLAGS_, SKIP_HW),
	      NAME(TCA_ACT_FLAGS_, SKIP_SW));
static const struct names counter_kinds =
	NAMES(NAME(TCA_ACT_HW_STATS_, IMMEDIATE), NAME(TCA_ACT_HW_STATS_, DELAYED));
const struct names action_attributes =
	NAMES(NAME(TCA_ACT_, UNSPEC), NAME_WITH(TCA_ACT_, KIND, &nla_string),
	      NAME_WITH(TCA_ACT_, OPTIONS, BEYOND_STRACE(BY_SIBLING(K_TCA_ACT_KIND, kinds))),
	      NAME_WITH(TCA_ACT_, INDEX, &nla_u32),
	      NAME_WITH(TCA_ACT_, STATS, ATTRIBUTES(traffic_statistics)), NAME(TCA_ACT_, PAD),
	      NAME(TCA_ACT_, COOKIE), NAME_WITH(TCA_ACT_, FLAGS, SELECTED(action_flags)),
	      NAME_WITH(TCA_ACT_, HW_STATS, SELECTED(counter_kinds)),
	      NAME_WITH(TCA_ACT_, USED_HW_STATS, SELECTED(counter_kinds)),
	      NAME_WITH(TCA_ACT_, IN_HW_COUNT, &nla_u32));

static const struct names dump_flags =
	NAMES(NAME(TCA_ACT_FLAG_, LARGE_DUMP_ON), NAME(TCA_ACT_FLAG_, TERSE_DUMP));
static const struct names root_attributes = NAMES(
	NAME(TCA_ROOT_, UNSPEC), NAME_WITH(TCA_ROOT_, TAB, ACTIONS),
	NAME_WITH(TCA_ROOT_, FLAGS, SELECTED(dump_flags)), NAME_WITH(TCA_ROOT_, COUNT, &nla_u32),
	NAME_WITH(TCA_ROOT_, TIME_DELTA, &nla_milliseconds),
	NAME_WITH(TCA_ROOT_, EXT_WARN_MSG, &nla_string));
static const struct type action_header = STRUCT_OF({ "tca_family", FAMILY });
const struct type action_body = MESSAGE_BODY(&action_header, ATTRIBUTES(root_attributes));
