/* The options of each kind of queue and class. strace shows them as bytes. */
#include "rtnetlink/rtnetlink.h"

/* Constants from: linux/pkt_sched.h */
#include "constants/queues.h"

static const struct names link_layers = NAMES(
	NAME(TC_LINKLAYER_, UNAWARE), NAME(TC_LINKLAYER_, ETHERNET), NAME(TC_LINKLAYER_, ATM));
const struct type tc_ratespec =
	KERNEL_STRUCT("tc_ratespec", { "cell_log", &nla_u8 },
		      { "linklayer", ENUM_OF_WIDTH(1, link_layers) }, { "overhead", &nla_u16 },
		      { "cell_align", &nla_s16 }, { "mpu", &nla_u16 }, { "rate", &nla_u32 });

static const struct type tc_fifo_qopt = KERNEL_STRUCT("tc_fifo_qopt", { "limit", &nla_u32 });
static const struct type tc_prio_qopt = KERNEL_STRUCT("tc_prio_qopt", { "bands", &nla_s32 },
						      { "priomap", ARRAY(&nla_u8, .max = 16) });
static const struct type tc_multiq_qopt =
	KERNEL_STRUCT("tc_multiq_qopt", { "bands", &nla_u16 }, { "max_bands", &nla_u16 });
static const struct type tc_sfq_qopt =
	KERNEL_STRUCT("tc_sfq_qopt", { "quantum", &nla_u32 }, { "perturb_period", &nla_s32 },
		      { "limit", &nla_u32 }, { "divisor", &nla_u32 }, { "flows", &nla_u32 });

static const struct type tc_tbf_qopt =
	KERNEL_STRUCT("tc_tbf_qopt", { "rate", &tc_ratespec }, { "peakrate", &tc_ratespec },
		      { "limit", &nla_u32 }, { "buffer", &nla_u32 }, { "mtu", &nla_u32 });
static const struct names tbf =
	NAMES(NAME_WITH(TCA_TBF_, PARMS, &tc_tbf_qopt), NAME(TCA_TBF_, RTAB), NAME(TCA_TBF_, PTAB),
	      NAME_WITH(TCA_TBF_, RATE64, &nla_u64), NAME_WITH(TCA_TBF_, PRATE64, &nla_u64),
	      NAME_WITH(TCA_TBF_, BURST, &nla_u32), NAME_WITH(TCA_TBF_, PBURST, &nla_u32),
	      NAME(TCA_TBF_, PAD));

static const struct type tc_htb_opt =
	KERNEL_STRUCT("tc_htb_opt", { "rate", &tc_ratespec }, { "ceil", &tc_ratespec },
		      { "buffer", &nla_u32 }, { "cbuffer", &nla_u32 }, { "quantum", &nla_u32 },
		      { "level", &nla_u32 }, { "prio", &nla_u32 });
static const struct type tc_htb_glob =
	KERNEL_STRUCT("tc_htb_glob", { "version", &nla_u32 }, { "rate2quantum", &nla_u32 },
		      { "defcls", &nla_x32 }, { "debug", &nla_u32 }, { "direct_pkts", &nla_u32 });
static const struct names htb = NAMES(
	NAME_WITH(TCA_HTB_, PARMS, &tc_htb_opt), NAME_WITH(TCA_HTB_, INIT, &tc_htb_glob),
	NAME(TCA_HTB_, CTAB), NAME(TCA_HTB_, RTAB), NAME_WITH(TCA_HTB_, DIRECT_QLEN, &nla_u32),
	NAME_WITH(TCA_HTB_, RATE64, &nla_u64), NAME_WITH(TCA_HTB_, CEIL64, &nla_u64),
	NAME(TCA_HTB_, PAD), NAME_WITH(TCA_HTB_, OFFLOAD, &nla_flag));

static const struct type tc_red_qopt = KERNEL_STRUCT(
	"tc_red_qopt", { "limit", &nla_u32 }, { "qth_min", &nla_u32 }, { "qth_max", &nla_u32 },
	{ "Wlog", &nla_u8 }, { "Plog", &nla_u8 }, { "Scell_log", &nla_u8 }, { "flags", &nla_x8 });
static const struct names red = NAMES(
	NAME_WITH(TCA_RED_, PARMS, &tc_red_qopt), NAME(TCA_RED_, STAB),
	NAME_WITH(TCA_RED_, MAX_P, &nla_u32), NAME_WITH(TCA_RED_, FLAGS, BITFIELD(&nla_x32)),
	NAME_WITH(TCA_RED_, EARLY_DROP_BLOCK, &nla_u32), NAME_WITH(TCA_RED_, MARK_BLOCK, &nla_u32));
static const struct names choke =
	NAMES(NAME_WITH(TCA_CHOKE_, PARMS, &tc_red_qopt), NAME(TCA_CHOKE_, STAB),
	      NAME_WITH(TCA_CHOKE_, MAX_P, &nla_u32));

static const struct type tc_netem_qopt = KERNEL_STRUCT(
	"tc_netem_qopt", { "latency", &nla_u32 }, { "limit", &nla_u32 }, { "loss", &nla_u32 },
	{ "gap", &nla_u32 }, { "duplicate", &nla_u32 }, { "jitter", &nla_u32 });
static const struct type tc_netem_corr =
	KERNEL_STRUCT("tc_netem_corr", { "delay_corr", &nla_u32 }, { "loss_corr", &nla_u32 },
		      { "dup_corr", &nla_u32 });
static const struct type tc_netem_reorder =
	KERNEL_STRUCT("tc_netem_reorder", { "probability", &nla_u32 }, { "correlation", &nla_u32 });
static const struct type tc_netem_rate =
	KERNEL_STRUCT("tc_netem_rate", { "rate", &nla_u32 }, { "packet_overhead", &nla_s32 },
		      { "cell_size", &nla_u32 }, { "cell_overhead", &nla_s32 });
static const struct type tc_netem_slot =
	KERNEL_STRUCT("tc_netem_slot", { "min_delay", &nla_s64 }, { "max_delay", &nla_s64 },
		      { "max_packets", &nla_s32 }, { "max_bytes", &nla_s32 },
		      { "dist_delay", &nla_s64 }, { "dist_jitter", &nla_s64 });
static const struct names netem =
	NAMES(NAME_WITH(TCA_NETEM_, CORR, &tc_netem_corr), NAME(TCA_NETEM_, DELAY_DIST),
	      NAME_WITH(TCA_NETEM_, REORDER, &tc_netem_reorder),
	      NAME_WITH(TCA_NETEM_, CORRUPT, &tc_netem_reorder), NAME(TCA_NETEM_, LOSS),
	      NAME_WITH(TCA_NETEM_, RATE, &tc_netem_rate), NAME_WITH(TCA_NETEM_, ECN, &nla_u32),
	      NAME_WITH(TCA_NETEM_, RATE64, &nla_u64), NAME(TCA_NETEM_, PAD),
	      NAME_WITH(TCA_NETEM_, LATENCY64, &nla_s64), NAME_WITH(TCA_NETEM_, JITTER64, &nla_s64),
	      NAME_WITH(TCA_NETEM_, SLOT, &tc_netem_slot), NAME(TCA_NETEM_, SLOT_DIST),
	      NAME_WITH(TCA_NETEM_, PRNG_SEED, &nla_u64));

static const struct names codel =
	NAMES(NAME_WITH(TCA_CODEL_, TARGET, &nla_u32), NAME_WITH(TCA_CODEL_, LIMIT, &nla_u32),
	      NAME_WITH(TCA_CODEL_, INTERVAL, &nla_u32), NAME_WITH(TCA_CODEL_, ECN, &nla_u32),
	      NAME_WITH(TCA_CODEL_, CE_THRESHOLD, &nla_u32));
static const struct names fq_codel = NAMES(
	NAME_WITH(TCA_FQ_CODEL_, TARGET, &nla_u32), NAME_WITH(TCA_FQ_CODEL_, LIMIT, &nla_u32),
	NAME_WITH(TCA_FQ_CODEL_, INTERVAL, &nla_u32), NAME_WITH(TCA_FQ_CODEL_, ECN, &nla_u32),
	NAME_WITH(TCA_FQ_CODEL_, FLOWS, &nla_u32), NAME_WITH(TCA_FQ_CODEL_, QUANTUM, &nla_u32),
	NAME_WITH(TCA_FQ_CODEL_, CE_THRESHOLD, &nla_u32),
	NAME_WITH(TCA_FQ_CODEL_, DROP_BATCH_SIZE, &nla_u32),
	NAME_WITH(TCA_FQ_CODEL_, MEMORY_LIMIT, &nla_u32),
	NAME_WITH(TCA_FQ_CODEL_, CE_THRESHOLD_SELECTOR, &nla_x8),
	NAME_WITH(TCA_FQ_CODEL_, CE_THRESHOLD_MASK, &nla_x8));
static const struct names fq = NAMES(
	NAME_WITH(TCA_FQ_, PLIMIT, &nla_u32), NAME_WITH(TCA_FQ_, FLOW_PLIMIT, &nla_u32),
	NAME_WITH(TCA_FQ_, QUANTUM, &nla_u32), NAME_WITH(TCA_FQ_, INITIAL_QUANTUM, &nla_u32),
	NAME_WITH(TCA_FQ_, RATE_ENABLE, &nla_u32), NAME_WITH(TCA_FQ_, FLOW_DEFAULT_RATE, &nla_u32),
	NAME_WITH(TCA_FQ_, FLOW_MAX_RATE, &nla_u32), NAME_WITH(TCA_FQ_, BUCKETS_LOG, &nla_u32),
	NAME_WITH(TCA_FQ_, FLOW_REFILL_DELAY, &nla_u32), NAME_WITH(TCA_FQ_, ORPHAN_MASK, &nla_u32),
	NAME_WITH(TCA_FQ_, LOW_RATE_THRESHOLD, &nla_u32),
	NAME_WITH(TCA_FQ_, CE_THRESHOLD, &nla_u32), NAME_WITH(TCA_FQ_, TIMER_SLACK, &nla_u32),
	NAME_WITH(TCA_FQ_, HORIZON, &nla_u32), NAME_WITH(TCA_FQ_, HORIZON_DROP, &nla_u8),
	NAME_WITH(TCA_FQ_, PRIOMAP, &tc_prio_qopt), NAME_WITH(TCA_FQ_, WEIGHTS, EACH(&nla_s32)),
	NAME_WITH(TCA_FQ_, OFFLOAD_HORIZON, &nla_u32));
static const struct names pie = NAMES(
	NAME_WITH(TCA_PIE_, TARGET, &nla_u32), NAME_WITH(TCA_PIE_, LIMIT, &nla_u32),
	NAME_WITH(TCA_PIE_, TUPDATE, &nla_u32), NAME_WITH(TCA_PIE_, ALPHA, &nla_u32),
	NAME_WITH(TCA_PIE_, BETA, &nla_u32), NAME_WITH(TCA_PIE_, ECN, &nla_u32),
	NAME_WITH(TCA_PIE_, BYTEMODE, &nla_u32), NAME_WITH(TCA_PIE_, DQ_RATE_ESTIMATOR, &nla_u32));
static const struct names fq_pie = NAMES(
	NAME_WITH(TCA_FQ_PIE_, LIMIT, &nla_u32), NAME_WITH(TCA_FQ_PIE_, FLOWS, &nla_u32),
	NAME_WITH(TCA_FQ_PIE_, TARGET, &nla_u32), NAME_WITH(TCA_FQ_PIE_, TUPDATE, &nla_u32),
	NAME_WITH(TCA_FQ_PIE_, ALPHA, &nla_u32), NAME_WITH(TCA_FQ_PIE_, BETA, &nla_u32),
	NAME_WITH(TCA_FQ_PIE_, QUANTUM, &nla_u32), NAME_WITH(TCA_FQ_PIE_, MEMORY_LIMIT, &nla_u32),
	NAME_WITH(TCA_FQ_PIE_, ECN_PROB, &nla_u32), NAME_WITH(TCA_FQ_PIE_, ECN, &nla_u32),
	NAME_WITH(TCA_FQ_PIE_, BYTEMODE, &nla_u32),
	NAME_WITH(TCA_FQ_PIE_, DQ_RATE_ESTIMATOR, &nla_u32));
static const struct names hhf = NAMES(
	NAME_WITH(TCA_HHF_, BACKLOG_LIMIT, &nla_u32), NAME_WITH(TCA_HHF_, QUANTUM, &nla_u32),
	NAME_WITH(TCA_HHF_, HH_FLOWS_LIMIT, &nla_u32), NAME_WITH(TCA_HHF_, RESET_TIMEOUT, &nla_u32),
	NAME_WITH(TCA_HHF_, ADMIT_BYTES, &nla_u32), NAME_WITH(TCA_HHF_, EVICT_TIMEOUT, &nla_u32),
	NAME_WITH(TCA_HHF_, NON_HH_WEIGHT, &nla_u32));
static const struct names cake =
	NAMES(NAME(TCA_CAKE_, PAD), NAME_WITH(TCA_CAKE_, BASE_RATE64, &nla_u64),
	      NAME_WITH(TCA_CAKE_, DIFFSERV_MODE, &nla_u32), NAME_WITH(TCA_CAKE_, ATM, &nla_u32),
	      NAME_WITH(TCA_CAKE_, FLOW_MODE, &nla_u32), NAME_WITH(TCA_CAKE_, OVERHEAD, &nla_s32),
	      NAME_WITH(TCA_CAKE_, RTT, &nla_u32), NAME_WITH(TCA_CAKE_, TARGET, &nla_u32),
	      NAME_WITH(TCA_CAKE_, AUTORATE, &nla_u32), NAME_WITH(TCA_CAKE_, MEMORY, &nla_u32),
	      NAME_WITH(TCA_CAKE_, NAT, &nla_u32), NAME_WITH(TCA_CAKE_, RAW, &nla_u32),
	      NAME_WITH(TCA_CAKE_, WASH, &nla_u32), NAME_WITH(TCA_CAKE_, MPU, &nla_u32),
	      NAME_WITH(TCA_CAKE_, INGRESS, &nla_u32), NAME_WITH(TCA_CAKE_, ACK_FILTER, &nla_u32),
	      NAME_WITH(TCA_CAKE_, SPLIT_GSO, &nla_u32), NAME_WITH(TCA_CAKE_, FWMARK, &nla_x32));
static const struct names drr = NAMES(NAME_WITH(TCA_DRR_, QUANTUM, &nla_u32));
static const struct names qfq =
	NAMES(NAME_WITH(TCA_QFQ_, WEIGHT, &nla_u32), NAME_WITH(TCA_QFQ_, LMAX, &nla_u32));
static const struct names ets_bands = NAMES(NAME_WITH(TCA_ETS_, QUANTA_BAND, &nla_u32),
					    NAME_WITH(TCA_ETS_, PRIOMAP_BAND, &nla_u8));
static const struct names ets =
	NAMES(NAME_WITH(TCA_ETS_, NBANDS, &nla_u8), NAME_WITH(TCA_ETS_, NSTRICT, &nla_u8),
	      NAME_WITH(TCA_ETS_, QUANTA, ATTRIBUTES(ets_bands)),
	      NAME_WITH(TCA_ETS_, QUANTA_BAND, &nla_u32),
	      NAME_WITH(TCA_ETS_, PRIOMAP, ATTRIBUTES(ets_bands)));

const struct names queue_kinds = NAMES_THEN(
	&filter_kinds, KIND("pfifo", &tc_fifo_qopt), KIND("bfifo", &tc_fifo_qopt),
	KIND("pfifo_head_drop", &tc_fifo_qopt), KIND("pfifo_fast", &tc_prio_qopt),
	KIND("prio", &tc_prio_qopt), KIND("multiq", &tc_multiq_qopt),
	KIND("sfq", BODY(&tc_sfq_qopt, NULL)),
	KIND("netem", BODY(&tc_netem_qopt, ATTRIBUTES(netem))), LISTED("tbf", tbf),
	LISTED("htb", htb), LISTED("red", red), LISTED("choke", choke), LISTED("codel", codel),
	LISTED("fq_codel", fq_codel), LISTED("fq", fq), LISTED("pie", pie),
	LISTED("fq_pie", fq_pie), LISTED("hhf", hhf), LISTED("cake", cake), LISTED("drr", drr),
	LISTED("qfq", qfq), LISTED("ets", ets));

static const struct type tc_htb_xstats =
	KERNEL_STRUCT("tc_htb_xstats", { "lends", &nla_u32 }, { "borrows", &nla_u32 },
		      { "giants", &nla_u32 }, { "tokens", &nla_s32 }, { "ctokens", &nla_s32 });
const struct names queue_counters = NAMES(KIND("htb", &tc_htb_xstats));
