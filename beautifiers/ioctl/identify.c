#include "ioctl/identify.h"

#include <stdio.h>

#include "argument_types.h"
#include "ioctl/ioctl.h"

/* Constants from: linux/ioctl.h linux/sockios.h */
#include "constants/identify.h"

/* With room for a parameter and " or ". */
#define COMMAND_NAME_MAX 80
#define PRIVATE_SOCKET_COMMANDS 32
#define MIXER_LETTER 'M'

/* Without a decoder, there is no memory of earlier searches. */
static const struct name *find_in(struct decoder *decoder, enum abi abi, const struct names *names,
				  u32 number)
{
	return decoder ? decoder_find_name(decoder, names, number, UINT32_MAX) :
			 names_find(names, abi, number, UINT32_MAX);
}

static struct ioctl_command find_in_families(struct decoder *decoder, enum abi abi, u32 number)
{
	struct ioctl_command command = { 0 };

	for (const struct ioctl_family *const *at = ioctl_families; *at; at++) {
		const struct ioctl_family *family = *at;
		const struct name *name;

		if (!family_may_have(family, number))
			continue;
		name = find_in(decoder, abi, &family->sized, number) ?:
			       find_in(decoder, abi, &family->planned, number);
		if (name)
			return (struct ioctl_command){ name->text - name->full_offset, name->type };
		if (decoder && family->match && family->match(decoder, number, &command))
			break;
	}
	return command;
}

static void find_all(struct decoder *decoder, enum abi abi, u32 number,
		     struct ioctl_identity *identity)
{
	const struct name *released = find_in(decoder, abi, &terminal_ioctls, number);

	identity->number = number;
	identity->was_named = released;
	identity->released = released ? released->type : NULL;
	identity->own = (struct ioctl_command){ 0 };
	if (!identity->released)
		identity->own = find_in_families(decoder, abi, number);
	if (released)
		identity->own = (struct ioctl_command){ released->text,
							released->type ?: identity->own.type };
	uapi_find(abi, number, &identity->others);
}

/* Ours may have a parameter, or say that its time_t is narrow. */
static bool is_own(const struct ioctl_identity *identity, const struct uapi_command *command)
{
	const char *own = identity->own.name;
	size_t length = strlen(command->name);

	return own && !strncmp(own, command->name, length) &&
	       (!own[length] || own[length] == '(' || !strcmp(own + length, "_TIME32"));
}

/* `keeps` has a bit for each of them. */
static void keep_only(struct uapi_commands *commands, u32 keeps)
{
	size_t count = 0;

	for (size_t i = 0; i < commands->count; i++)
		if (keeps & 1U << i)
			commands->list[count++] = commands->list[i];
	commands->count = count;
}

/* Drivers of one kind of device share numbers. The kernel has the types of those that it has. */
static void keep_described(struct decoder *decoder, struct ioctl_identity *identity)
{
	struct uapi_commands *others = &identity->others;
	u32 described = 0;

	for (size_t i = 0; i < others->count; i++)
		if (!*others->list[i].type || decoder_knows_type(decoder, others->list[i].type,
								 COMMAND_SIZE(identity->number)))
			described |= 1U << i;
	if (described)
		keep_only(others, described);
}

/* Such as FS_IOC_GETFLAGS and FS_IOC32_GETFLAGS, which have one number on the 32-bit ABIs. */
static bool is_longer_twin(const struct uapi_command *longer, const struct uapi_command *shorter)
{
	const char *a = longer->name, *b = shorter->name;

	while (*b && *a == *b)
		a++, b++;
	return *a && (!*b || (!strncmp(a, "32", 2) && !strcmp(a + 2, b))) &&
	       !strcmp(longer->header, shorter->header);
}

/* strace has the longer name of the two. */
static void drop_twins(struct ioctl_identity *identity, bool keeps_longer)
{
	struct uapi_commands *all = &identity->others;
	u32 keeps = UINT32_MAX;

	for (size_t longer = 0; longer < all->count; longer++) {
		for (size_t shorter = 0; shorter < all->count; shorter++) {
			if (!is_longer_twin(&all->list[longer], &all->list[shorter]))
				continue;
			keeps &= ~(1U << (keeps_longer ? shorter : longer));
			if (keeps_longer && is_own(identity, &all->list[shorter]))
				identity->own.name = all->list[longer].name;
		}
	}
	keep_only(all, keeps);
}

static bool is_known_to_strace(const struct ioctl_identity *identity,
			       const struct uapi_command *command)
{
	if (identity->number - K_SIOCPROTOPRIVATE < PRIVATE_SOCKET_COMMANDS)
		return strstr(command->name, "PRIVATE");
	if (!strcmp(command->header, "linux/v4l2-subdev") ||
	    !strcmp(command->header, "linux/issei") ||
	    (command->has_any_size && strstr(command->name, "PUT")))
		return identity->others.count == 1;
	return !strstr(command->name, "SOUND_MIXER_READ_");
}

/* strace gives every name, unless it is a terminal's. */
static void narrow_like_strace(struct ioctl_identity *identity, u32 own, u32 suiting)
{
	u32 keeps = 0;

	for (size_t i = 0; i < identity->others.count; i++) {
		const struct uapi_command *command = &identity->others.list[i];

		if (own & suiting & 1U << i && !strcmp(command->header, "asm/ioctls")) {
			keeps = 0;
			break;
		}
		keeps |= (u32)is_known_to_strace(identity, command) << i;
	}
	keep_only(&identity->others, keeps & ~own);
}

void ioctl_identify(struct decoder *decoder, struct ioctl_identity *identity)
{
	struct uapi_commands *others = &identity->others;
	const struct open_file *file = NULL;
	u32 own = 0, suiting = 0;
	u64 number = 0, fd;

	decoder_lookup(decoder, "cmd", &number);
	find_all(decoder, decoder_abi(decoder), number, identity);
	if (others->count > 1)
		drop_twins(identity, decoder_syntax(decoder) == SYNTAX_STRACE);
	for (size_t i = 0; i < others->count; i++)
		own |= (u32)is_own(identity, &others->list[i]) << i;
	if (others->count + (identity->own.name && !own) > 1 && decoder_lookup(decoder, "fd", &fd))
		file = decoder_file(decoder, (int)fd);
	for (size_t i = 0; file && i < others->count; i++)
		suiting |= (u32)command_suits(&others->list[i], file) << i;

	if (decoder_syntax(decoder) == SYNTAX_STRACE) {
		narrow_like_strace(identity, own, suiting);
	} else if (suiting && !(suiting & own)) {
		identity->own = (struct ioctl_command){ 0 };
		identity->released = NULL;
		keep_only(others, suiting);
		keep_described(decoder, identity);
	} else if (identity->own.name) {
		others->count = 0;
	}
}

static char *put_name(char *at, const char *start, const char *name, const u32 *parameter)
{
	at = stpcpy(stpcpy(at, at == start ? "" : " or "), name);
	return parameter ? at + sprintf(at, "(%u)", *parameter) : at;
}

/* strace takes any command with the mixer's letter and one direction for one of the mixer's. */
static const char *mixer_name(struct decoder *decoder, u32 number)
{
	u32 direction = number >> K__IOC_DIRSHIFT;

	if (COMMAND_LETTER(number) != MIXER_LETTER || decoder_syntax(decoder) != SYNTAX_STRACE)
		return NULL;
	return direction == K__IOC_READ	 ? "MIXER_READ" :
	       direction == K__IOC_WRITE ? "MIXER_WRITE" :
					   NULL;
}

const char *ioctl_name(struct decoder *decoder, const struct ioctl_identity *identity)
{
	const struct uapi_command *first = identity->others.list,
				  *end = first + identity->others.count;
	const char *own = identity->own.name, *mixer = mixer_name(decoder, identity->number);
	u32 size = COMMAND_SIZE(identity->number), channel = (u8)identity->number;
	char *text, *at;

	if (first == end && !mixer)
		return own;
	at = text = decoder_scratch(decoder, (identity->others.count + 2) * COMMAND_NAME_MAX);
	if (mixer)
		at = put_name(at, text, mixer, &channel);
	for (const struct uapi_command *other = first; other < end; other++)
		if (other->has_any_size)
			at = put_name(at, text, other->name, &size);
	for (const struct uapi_command *other = first; other < end; other++) {
		if (own && strcmp(own, other->name) < 0) {
			at = put_name(at, text, own, NULL);
			own = NULL;
		}
		if (!other->has_any_size)
			at = put_name(at, text, other->name, NULL);
	}
	if (own)
		put_name(at, text, own, NULL);
	return text;
}

const char *ioctl_described_type(struct decoder *decoder, const struct ioctl_identity *identity)
{
	struct uapi_commands all;
	const char *type = NULL;

	uapi_find(decoder_abi(decoder), identity->number, &all);
	for (size_t i = 0; i < all.count; i++)
		if (is_own(identity, &all.list[i]))
			type = all.list[i].type;
	if (identity->others.count == 1)
		type = identity->others.list->type;
	return type && decoder_knows_type(decoder, type, COMMAND_SIZE(identity->number)) ? type :
											   NULL;
}

static size_t list_types(enum abi abi, u32 number, const char *names[ARGUMENT_TYPES_MAX])
{
	struct ioctl_identity identity;
	size_t count = 0;

	find_all(NULL, abi, number, &identity);
	for (size_t i = 0; !identity.own.type && i < identity.others.count; i++)
		if (*identity.others.list[i].type)
			names[count++] = identity.others.list[i].type;
	return count;
}

_Static_assert(NAMESAKES_MAX <= ARGUMENT_TYPES_MAX, "raise ARGUMENT_TYPES_MAX");

const struct call_with_named_types call_with_named_types = { "ioctl", 1, list_types };
