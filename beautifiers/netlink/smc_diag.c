/* The diagnosis of SMC sockets. */
#include "ioctl/idioms.h"
#include "netlink/sock_diag.h"

/* Constants from: linux/smc_diag.h */
#include "constants/smc_diag.h"

/* No header that programs can include has these. */
#define SMC(name, value) NAME_PREFIXED("SMC_", #name, 0, NULL, value)
#define DECLINED(name, value) NAME_PREFIXED("SMC_CLC_DECL_", #name, 0, NULL, value)

static const struct names states =
	NAMES(SMC(ACTIVE, 1), SMC(INIT, 2), SMC(CLOSED, 7), SMC(LISTEN, 10),
	      SMC(PEERCLOSEWAIT1, 20), SMC(PEERCLOSEWAIT2, 21), SMC(APPCLOSEWAIT1, 22),
	      SMC(APPCLOSEWAIT2, 23), SMC(APPFINCLOSEWAIT, 24), SMC(PEERFINCLOSEWAIT, 25),
	      SMC(PEERABORTWAIT, 26), SMC(PROCESSABORT, 27));
static const struct names roles = NAMES(SMC(CLNT, 0), SMC(SERV, 1));
static const struct names reasons =
	NAMES(DECLINED(MEM, 0x01010000), DECLINED(TIMEOUT_CL, 0x02010000),
	      DECLINED(TIMEOUT_AL, 0x02020000), DECLINED(CNFERR, 0x03000000),
	      DECLINED(PEERNOSMC, 0x03010000), DECLINED(IPSEC, 0x03020000),
	      DECLINED(NOSMCDEV, 0x03030000), DECLINED(MODEUNSUPP, 0x03040000),
	      DECLINED(RMBE_EC, 0x03050000), DECLINED(OPTUNSUPP, 0x03060000),
	      DECLINED(SYNCERR, 0x04000000), DECLINED(PEERDECL, 0x05000000),
	      DECLINED(INTERR, 0x99990000), DECLINED(ERR_RTOK, 0x99990001),
	      DECLINED(ERR_RDYLNK, 0x99990002), DECLINED(ERR_REGRMB, 0x99990003));

static const struct names extensions = { NAME_ENTRIES(EXTENSION(SMC_DIAG_, CONNINFO),
						      EXTENSION(SMC_DIAG_, LGRINFO)),
					 .unknown = "1<<SMC_DIAG_?\?\?-1" };
const struct type smc_diag_request =
	KERNEL_STRUCT("smc_diag_req", { "diag_family", &diag_family }, PADDING(2),
		      { "diag_ext", FLAGS_OF_WIDTH(1, extensions) }, { "id", &inet_socket_id });

static const struct type cursor = KERNEL_STRUCT("smc_diag_cursor", { "reserved", &nla_u16 },
						{ "wrap", &nla_u16 }, { "count", UINT });
static const struct type connection =
	KERNEL_STRUCT("smc_diag_conninfo", { "token", UINT }, { "sndbuf_size", UINT },
		      { "rmbe_size", UINT }, { "peer_rmbe_size", UINT }, { "rx_prod", &cursor },
		      { "rx_cons", &cursor }, { "tx_prod", &cursor }, { "tx_cons", &cursor },
		      { "rx_prod_flags", &nla_x8 }, { "rx_conn_state_flags", &nla_x8 },
		      { "tx_prod_flags", &nla_x8 }, { "tx_conn_state_flags", &nla_x8 },
		      { "tx_prep", &cursor }, { "tx_sent", &cursor }, { "tx_fin", &cursor });
static const struct type link_info = KERNEL_STRUCT(
	"smc_diag_linkinfo", { "link_id", &nla_u8 }, { "ibname", TERMINATED(K_IB_DEVICE_NAME_MAX) },
	{ "ibport", &nla_u8 }, { "gid", TERMINATED(40) }, { "peer_gid", TERMINATED(40) });
static const struct type link_group =
	KERNEL_STRUCT("smc_diag_lgrinfo", { "lnk", ARRAY(&link_info, .max = 1) },
		      { "role", ENUM_OF_WIDTH(1, roles) });
static const struct type shared_buffer =
	STRUCT_OF({ "linkid", UINT }, PADDING(4), { "peer_gid", HEX(8) }, { "my_gid", HEX(8) },
		  { "token", HEX(8) }, { "peer_token", HEX(8) }, { "peer_gid_ext", HEX(8) },
		  { "my_gid_ext", HEX(8) });

#define FIRST_SHARED_BUFFER_SIZE 40

/* strace fills the later members in with zeroes, if there is a part of them. */
static void decode_padded(struct decoder *decoder, UNUSED const struct type *type,
			  const struct place *place)
{
	u8 whole[FIRST_SHARED_BUFFER_SIZE + 2 * sizeof(u64)] = { 0 };
	struct place padded = { .bytes = { whole, sizeof(whole) } };

	memcpy(whole, place->bytes.data, view_slice(place->bytes, 0, sizeof(whole)).size);
	decode_type(decoder, &shared_buffer,
		    place->bytes.size > FIRST_SHARED_BUFFER_SIZE ? &padded : place);
}

static const struct type fallback = KERNEL_STRUCT("smc_diag_fallback", { "reason", ENUM(reasons) },
						  { "peer_diagnosis", ENUM(reasons) });

static const struct names attributes =
	NAMES(NAME(SMC_DIAG_, NONE), NAME_WITH(SMC_DIAG_, CONNINFO, &connection),
	      NAME_WITH(SMC_DIAG_, LGRINFO, &link_group),
	      NAME_WITH(SMC_DIAG_, SHUTDOWN, AT_MOST_BYTES(8, FLAGS_OF_WIDTH(1, shutdown_bits))),
	      NAME_WITH(SMC_DIAG_, DMBINFO,
			IN_STRACE(GROWING_FROM(FIRST_SHARED_BUFFER_SIZE, &shared_buffer),
				  CUSTOM(decode_padded, .max = FIRST_SHARED_BUFFER_SIZE))),
	      NAME_WITH(SMC_DIAG_, FALLBACK, &fallback));

static const struct names modes = NAMES(
	NAME(SMC_DIAG_MODE_, SMCR), NAME(SMC_DIAG_MODE_, FALLBACK_TCP), NAME(SMC_DIAG_MODE_, SMCD));
static const struct type answer =
	STRUCT_OF({ "diag_family", &diag_family }, { "diag_state", ENUM_OF_WIDTH(1, states) },
		  { "diag_fallback", ENUM_OF_WIDTH(1, modes) }, { "diag_shutdown", &nla_u8 },
		  { "id", &inet_socket_id }, { "diag_uid", UINT }, { "diag_inode", U64 });

const struct type smc_diag_answer = DIAG_BODY(&answer, ATTRIBUTES(attributes));
