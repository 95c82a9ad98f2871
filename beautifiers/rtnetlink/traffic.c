/* Traffic control: what queues, classes and filters have in common. */
#include "net/ethernet.h"
#include "rtnetlink/rtnetlink.h"

/* Constants from: linux/rtnetlink.h linux/pkt_sched.h linux/gen_stats.h */
#include "constants/traffic.h"

static const struct names special_handles =
	NAMES(NAME(TC_H_, UNSPEC), NAME(TC_H_, ROOT), NAME(TC_H_, INGRESS));

/* As tc writes it: 1:10. */
static void show_handle(struct decoder *decoder, const struct type *type, u64 handle)
{
	unsigned int major = handle >> 16, minor = handle & UINT16_MAX;

	if (decoder_find_name(decoder, type->names, handle, UINT32_MAX))
		show_enum(decoder, type, handle);
	else
		emit_formatted_word(decoder, "%x:%x", major, minor);
}

const struct type traffic_handle = {
	.kind = TYPE_INTEGER, .width = 4, .show = show_handle, .names = &special_handles
};

static void show_filter_info(struct decoder *decoder, UNUSED const struct type *type, u64 info)
{
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "priority");
	emit_number(decoder, VALUE_UNSIGNED, info >> 16);
	emit_label(decoder, "protocol");
	emit_enum(decoder, &ethernet_protocols, __builtin_bswap16(info));
	emit_close(decoder);
}

static const struct type gnet_stats_basic =
	KERNEL_STRUCT("gnet_stats_basic", { "bytes", &nla_u64 }, { "packets", &nla_u32 });
static const struct type gnet_stats_rate_est =
	KERNEL_STRUCT("gnet_stats_rate_est", { "bps", &nla_u32 }, { "pps", &nla_u32 });
static const struct type gnet_stats_rate_est64 =
	KERNEL_STRUCT("gnet_stats_rate_est64", { "bps", &nla_u64 }, { "pps", &nla_u64 });
static const struct type gnet_stats_queue =
	KERNEL_STRUCT("gnet_stats_queue", { "qlen", &nla_u32 }, { "backlog", &nla_u32 },
		      { "drops", &nla_u32 }, { "requeues", &nla_u32 }, { "overlimits", &nla_u32 });
const struct names traffic_statistics = NAMES(
	NAME(TCA_STATS_, UNSPEC), NAME_WITH(TCA_STATS_, BASIC, GROWING_FROM(12, &gnet_stats_basic)),
	NAME_WITH(TCA_STATS_, RATE_EST, &gnet_stats_rate_est),
	NAME_WITH(TCA_STATS_, QUEUE, &gnet_stats_queue), NAME(TCA_STATS_, APP),
	NAME_WITH(TCA_STATS_, RATE_EST64, &gnet_stats_rate_est64), NAME(TCA_STATS_, PAD),
	NAME_WITH(TCA_STATS_, BASIC_HW, GROWING_FROM(12, &gnet_stats_basic)),
	NAME_WITH(TCA_STATS_, PKT64, &nla_u64));

static const struct type tc_stats =
	KERNEL_STRUCT("tc_stats", { "bytes", &nla_u64 }, { "packets", &nla_u32 },
		      { "drops", &nla_u32 }, { "overlimits", &nla_u32 }, { "bps", &nla_u32 },
		      { "pps", &nla_u32 }, { "qlen", &nla_u32 }, { "backlog", &nla_u32 });
static const struct type tc_estimator =
	KERNEL_STRUCT("tc_estimator", { "interval", &nla_s8 }, { "ewma_log", &nla_u8 });
static const struct type tc_sizespec = KERNEL_STRUCT(
	"tc_sizespec", { "cell_log", &nla_u8 }, { "size_log", &nla_u8 }, { "cell_align", &nla_s16 },
	{ "overhead", &nla_s32 }, { "linklayer", &nla_u32 }, { "mpu", &nla_u32 },
	{ "mtu", &nla_u32 }, { "tsize", &nla_u32 });
static const struct names size_table =
	NAMES(NAME(TCA_STAB_, UNSPEC), NAME_WITH(TCA_STAB_, BASE, &tc_sizespec),
	      NAME_WITH(TCA_STAB_, DATA, EACH(&nla_u16)));
static const struct names traffic_attributes =
	NAMES(NAME(TCA_, UNSPEC), NAME_WITH(TCA_, KIND, &nla_string),
	      NAME_WITH(TCA_, OPTIONS, BEYOND_STRACE(BY_SIBLING(K_TCA_KIND, queue_kinds))),
	      NAME_WITH(TCA_, STATS, GROWING_FROM(36, &tc_stats)),
	      NAME_WITH(TCA_, XSTATS, BEYOND_STRACE(BY_SIBLING(K_TCA_KIND, queue_counters))),
	      NAME_WITH(TCA_, RATE, &tc_estimator), NAME_WITH(TCA_, FCNT, &nla_u32),
	      NAME_WITH(TCA_, STATS2, ATTRIBUTES(traffic_statistics)),
	      NAME_WITH(TCA_, STAB, ATTRIBUTES(size_table)), NAME(TCA_, PAD),
	      NAME_WITH(TCA_, DUMP_INVISIBLE, &nla_flag), NAME_WITH(TCA_, CHAIN, &nla_u32),
	      NAME_WITH(TCA_, HW_OFFLOAD, &nla_u8), NAME_WITH(TCA_, INGRESS_BLOCK, &nla_u32),
	      NAME_WITH(TCA_, EGRESS_BLOCK, &nla_u32), NAME_WITH(TCA_, DUMP_FLAGS, &nla_u32),
	      NAME_WITH(TCA_, EXT_WARN_MSG, &nla_string));

#define TCMSG(handle, info) \
	KERNEL_STRUCT("tcmsg", { "tcm_family", FAMILY }, { "tcm_ifindex", INTERFACE_INDEX }, \
		      { "tcm_handle", IN_STRACE(handle, &nla_u32) }, \
		      { "tcm_parent", IN_STRACE(&traffic_handle, &nla_u32) }, \
		      { "tcm_info", IN_STRACE(info, &nla_u32) })

static const struct type queue_header = TCMSG(&traffic_handle, &nla_u32);
/* Each kind of filter divides its handles in its own way. */
static const struct type filter_header = TCMSG(&nla_x32, INTEGER(4, show_filter_info));

const struct type queue_body = MESSAGE_BODY(&queue_header, ATTRIBUTES(traffic_attributes));
const struct type filter_body = MESSAGE_BODY(&filter_header, ATTRIBUTES(traffic_attributes));
