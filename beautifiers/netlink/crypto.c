/* The messages about the kernel's cryptographic algorithms. */
#include "ioctl/idioms.h"
#include "netlink/attributes.h"
#include "netlink/protocols.h"

/* Constants from: linux/cryptouser.h */
#include "constants/crypto.h"

#define ALGORITHM_NAME TERMINATED(K_CRYPTO_MAX_NAME)

/* Where there are too few bytes for one of these structs, strace shows them as text. */
static void decode_or_text(struct decoder *decoder, const struct type *type,
			   const struct place *place)
{
	const struct type *whole =
		type->target->kind == TYPE_STRUCT ? type->target : type->target->target;

	if (place->bytes.size < type_layout(whole, decoder_abi(decoder)).size)
		emit_buffer(decoder, place->bytes, place->bytes.size);
	else
		decode_type(decoder, type->target, place);
}

#define OR_TEXT(type) TYPE(.kind = TYPE_CUSTOM, .decode = decode_or_text, .target = type)

static const struct type algorithm = KERNEL_STRUCT(
	"crypto_user_alg", { "cru_name", ALGORITHM_NAME }, { "cru_driver_name", ALGORITHM_NAME },
	{ "cru_module_name", ALGORITHM_NAME }, { "cru_type", HEX(4) }, { "cru_mask", HEX(4) },
	{ "cru_refcnt", UINT }, { "cru_flags", HEX(4) });
static const struct type named = STRUCT_OF({ "type", ALGORITHM_NAME });
static const struct type hash = KERNEL_STRUCT("crypto_report_hash", { "type", ALGORITHM_NAME },
					      { "blocksize", UINT }, { "digestsize", UINT });
static const struct type cipher =
	KERNEL_STRUCT("crypto_report_cipher", { "type", ALGORITHM_NAME }, { "blocksize", UINT },
		      { "min_keysize", UINT }, { "max_keysize", UINT });
static const struct type block_cipher =
	KERNEL_STRUCT("crypto_report_blkcipher", { "type", ALGORITHM_NAME },
		      { "geniv", ALGORITHM_NAME }, { "blocksize", UINT }, { "min_keysize", UINT },
		      { "max_keysize", UINT }, { "ivsize", UINT });
static const struct type aead =
	KERNEL_STRUCT("crypto_report_aead", { "type", ALGORITHM_NAME }, { "geniv", ALGORITHM_NAME },
		      { "blocksize", UINT }, { "maxauthsize", UINT }, { "ivsize", UINT });
static const struct type generator =
	KERNEL_STRUCT("crypto_report_rng", { "type", ALGORITHM_NAME }, { "seedsize", UINT });

static const struct names reports =
	NAMES(NAME(CRYPTOCFGA_, UNSPEC), NAME_WITH(CRYPTOCFGA_, PRIORITY_VAL, &nla_u32),
	      NAME_WITH(CRYPTOCFGA_, REPORT_LARVAL, GROWING(&named)),
	      NAME_WITH(CRYPTOCFGA_, REPORT_HASH, OR_TEXT(&hash)),
	      NAME_WITH(CRYPTOCFGA_, REPORT_BLKCIPHER, OR_TEXT(&block_cipher)),
	      NAME_WITH(CRYPTOCFGA_, REPORT_AEAD, OR_TEXT(&aead)),
	      NAME_WITH(CRYPTOCFGA_, REPORT_COMPRESS, GROWING(&named)),
	      NAME_WITH(CRYPTOCFGA_, REPORT_RNG, OR_TEXT(&generator)),
	      NAME_WITH(CRYPTOCFGA_, REPORT_CIPHER, OR_TEXT(&cipher)),
	      NAME_WITH(CRYPTOCFGA_, REPORT_AKCIPHER, GROWING(&named)),
	      NAME_WITH(CRYPTOCFGA_, REPORT_KPP, GROWING(&named)),
	      NAME_WITH(CRYPTOCFGA_, REPORT_ACOMP, GROWING(&named)), NAME(CRYPTOCFGA_, STAT_LARVAL),
	      NAME(CRYPTOCFGA_, STAT_HASH), NAME(CRYPTOCFGA_, STAT_BLKCIPHER),
	      NAME(CRYPTOCFGA_, STAT_AEAD), NAME(CRYPTOCFGA_, STAT_COMPRESS),
	      NAME(CRYPTOCFGA_, STAT_RNG), NAME(CRYPTOCFGA_, STAT_CIPHER),
	      NAME(CRYPTOCFGA_, STAT_AKCIPHER), NAME(CRYPTOCFGA_, STAT_KPP),
	      NAME(CRYPTOCFGA_, STAT_ACOMP), NAME_WITH(CRYPTOCFGA_, REPORT_SIG, GROWING(&named)));

static const struct type body = { .kind = TYPE_CUSTOM,
				  .decode = decode_or_text,
				  .target = BODY(&algorithm, ATTRIBUTES(reports)) };
static const struct names types =
	NAMES_THEN(&netlink_control_types, NAME_WITH(CRYPTO_MSG_, NEWALG, &body),
		   NAME_WITH(CRYPTO_MSG_, DELALG, &body), NAME_WITH(CRYPTO_MSG_, UPDATEALG, &body),
		   NAME_WITH(CRYPTO_MSG_, GETALG, &body), NAME(CRYPTO_MSG_, DELRNG),
		   NAME(CRYPTO_MSG_, GETSTAT));

const struct type crypto_messages = MESSAGE_TYPES_OF(types, NULL);
