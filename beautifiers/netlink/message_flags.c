/* The flags in a netlink message's header. */
#include "netlink/protocols.h"

/* Constants from: linux/netlink.h linux/rtnetlink.h linux/netfilter/nfnetlink.h */
#include "constants/message_flags.h"

static const struct names common_flags =
	NAMES(NAME(NLM_F_, REQUEST), NAME(NLM_F_, MULTI), NAME(NLM_F_, ACK), NAME(NLM_F_, ECHO),
	      NAME(NLM_F_, DUMP_INTR), NAME(NLM_F_, DUMP_FILTERED));
static const struct names get_flags =
	NAMES(NAME(NLM_F_, DUMP), NAME(NLM_F_, ROOT), NAME(NLM_F_, MATCH), NAME(NLM_F_, ATOMIC));
static const struct names new_flags = NAMES(NAME(NLM_F_, REPLACE), NAME(NLM_F_, EXCL),
					    NAME(NLM_F_, CREATE), NAME(NLM_F_, APPEND));
static const struct names delete_flags = NAMES(NAME(NLM_F_, NONREC), NAME(NLM_F_, BULK));
/* ROOT deletes all the actions of a kind. */
static const struct names delete_action_flags = NAMES(NAME(NLM_F_, ROOT), NAME(NLM_F_, BULK));
static const struct names generic_flags = NAMES(NAME(NLM_F_, DUMP));
static const struct names answer_flags = NAMES(NAME(NLM_F_, CAPPED), NAME(NLM_F_, ACK_TLVS));
/* Route's types come in fours: NEW, DEL, GET and SET. */
static const struct names *const route_flags[] = { &new_flags, &delete_flags, &get_flags, NULL };

/* What the upper flags mean depends on what the message asks for, which its name tells. */
static const struct names *flags_of_type(struct decoder *decoder, u64 type)
{
	const struct name *name = message_type_name(decoder, type);
	bool is_strace = decoder_syntax(decoder) == SYNTAX_STRACE;
	u32 protocol = protocol_of_call(decoder);

	if (type == K_NLMSG_ERROR || (type == K_NLMSG_DONE && !is_strace))
		return &answer_flags;
	if (type < K_NLMSG_MIN_TYPE)
		return NULL;
	if (protocol == K_NETLINK_ROUTE && type == K_RTM_DELACTION)
		return is_strace ? &get_flags : &delete_action_flags;
	if (protocol == K_NETLINK_ROUTE && (name || is_strace))
		return route_flags[type % ARRAY_SIZE(route_flags)];
	/* Every family dumps by these two bits. Their other meanings depend on its command. */
	if (protocol == K_NETLINK_GENERIC)
		return is_strace ? &get_flags : &generic_flags;
	if (protocol == K_NETLINK_SOCK_DIAG)
		return name || is_strace ? &get_flags : NULL;
	if (protocol == K_NETLINK_NETFILTER)
		name = type >> 8 == K_NFNL_SUBSYS_IPSET ? NULL : netfilter_command(decoder, type);
	/* Audit's names have the same words in them, but its messages take no such flags. */
	if (!name || protocol == K_NETLINK_AUDIT)
		return NULL;
	if (strstr(name->text, "GET") && !strstr(name->text, "DEFAULT"))
		return &get_flags;
	if (strstr(name->text, "NEW"))
		return &new_flags;
	return strstr(name->text, "DEL") || strstr(name->text, "DESTROY") ? &delete_flags : NULL;
}

void show_message_flags(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	u64 message_type = 0;

	decoder_lookup(decoder, "nlmsg_type", &message_type);
	emit_open(decoder, VALUE_FLAGS);
	number = emit_flag_names(decoder, &common_flags, number);
	number = emit_flag_names(decoder, flags_of_type(decoder, message_type), number);
	if (number)
		emit_number(decoder, VALUE_HEX, number);
	emit_close(decoder);
}
