#include "decode/augmented.h"

#include <stdlib.h>

#include "base/memory.h"
#include "describe/sites.h"

/* As many empty pieces as fit, at entry and again at exit. */
#define ATTACHMENTS_MAX (2 * (AUGTRACE_DATA_FULL / sizeof(struct augtrace_piece) + 1))

struct description {
	struct btf *btf;
	struct site sites[AUGTRACE_SITES];
};

struct attached_value {
	struct augtrace_piece piece;
	const struct site *site;
	struct view bytes;
	enum phase phase;
	/* It is being shown, so a pointer that leads back to it stays an address. */
	bool is_open;
	bool replaced_argument;
};

struct augmented {
	struct description *descriptions[AUGMENTERS_MAX];

	/* The rest is for the present call. */
	struct btf_walk walk;
	const struct attached_value *showing;
	/* Something that was attached cannot be shown. */
	bool is_incomplete;
	size_t count;
	struct attached_value attachments[ATTACHMENTS_MAX];
};

static void description_free(struct description *description)
{
	if (description)
		btf__free(description->btf);
	free(description);
}

void augmented_describe(struct decoder *decoder, u32 augmenter, struct view btf)
{
	struct description *description;

	if (!decoder->augmented)
		decoder->augmented = must_calloc(1, sizeof(*decoder->augmented));
	if (augmenter >= AUGMENTERS_MAX)
		return;
	description = must_calloc(1, sizeof(*description));
	description->btf = btf_parse_untrusted(btf);
	if (description->btf)
		sites_find(description->btf, description->sites);
	description_free(decoder->augmented->descriptions[augmenter]);
	decoder->augmented->descriptions[augmenter] = description;
}

void augmented_free(struct augmented *augmented)
{
	for (int i = 0; augmented && i < AUGMENTERS_MAX; i++)
		description_free(augmented->descriptions[i]);
	free(augmented);
}

static const struct site *site_of(const struct augmented *augmented,
				  const struct augtrace_piece *piece)
{
	const struct description *description = piece->augmenter < AUGMENTERS_MAX ?
							augmented->descriptions[piece->augmenter] :
							NULL;

	if (!description || piece->site >= AUGTRACE_SITES || piece->kind > AUGTRACE_ADDRESS_ONLY)
		return NULL;
	return description->sites[piece->site].exists ? &description->sites[piece->site] : NULL;
}

static void forget_augmenter(struct augmented *augmented, u8 augmenter)
{
	size_t kept = 0;

	for (size_t i = 0; i < augmented->count; i++)
		if (augmented->attachments[i].piece.augmenter != augmenter)
			augmented->attachments[kept++] = augmented->attachments[i];
	augmented->count = kept;
}

static void collect(struct decoder *decoder, enum phase phase)
{
	struct view rest = chunk_find(decoder, CHUNK_AUGMENTED, phase, 0);
	struct augmented *augmented = decoder->augmented;

	rest = view_slice(rest, 0, AUGTRACE_DATA_SIZE);
	while (rest.size >= sizeof(struct augtrace_piece) && augmented->count < ATTACHMENTS_MAX) {
		struct attached_value *next = &augmented->attachments[augmented->count];

		*next = (struct attached_value){ .phase = phase };
		memcpy(&next->piece, rest.data, sizeof(next->piece));
		next->bytes = view_slice(rest, sizeof(next->piece), next->piece.size);
		next->site = site_of(augmented, &next->piece);
		rest = view_slice(rest, sizeof(next->piece) + RECORD_ALIGN(next->piece.size),
				  SIZE_MAX);
		augmented->is_incomplete |= next->piece.overflowed;
		/* What the call has written must not pass for its input. */
		if (next->piece.is_late && next->piece.kind < AUGTRACE_UNREADABLE &&
		    was_overwritten(decoder, next->piece.address, next->bytes.size))
			next->piece.kind = AUGTRACE_ADDRESS_ONLY;
		if (next->piece.kind == AUGTRACE_RETRY)
			forget_augmenter(augmented, next->piece.augmenter);
		else if (next->site)
			augmented->count++;
		else
			augmented->is_incomplete = true;
	}
	augmented->is_incomplete |= rest.size > 0;
}

static void show(struct augmented *augmented, struct attached_value *attachment, unsigned int marks)
{
	const struct augtrace_piece *piece = &attachment->piece;
	const struct attached_value *outer = augmented->showing;
	struct place place = { .bytes = attachment->bytes };
	struct btf_walk *walk = &augmented->walk;
	struct view text;

	walk->btf = augmented->descriptions[piece->augmenter]->btf;
	augmented->showing = attachment;
	attachment->is_open = true;
	switch (piece->kind) {
	case AUGTRACE_STRING:
		text = view_slice(place.bytes, 0, AT_MOST(piece->length, AUGTRACE_STRING_MAX));
		emit_string(walk->decoder, text,
			    marks | (text.size < piece->length ? MARK_CUT : 0));
		break;
	case AUGTRACE_BYTES:
		emit_buffer(walk->decoder, place.bytes, piece->length);
		break;
	case AUGTRACE_ONE:
		btf_walk_value(walk, attachment->site->type, &place);
		break;
	case AUGTRACE_ARRAY:
		btf_walk_array(walk, attachment->site->type, piece->length, &place);
		break;
	case AUGTRACE_UNREADABLE:
		emit_number(walk->decoder, piece->address ? VALUE_UNREADABLE : VALUE_NULL,
			    piece->address);
		break;
	default:
		emit_number(walk->decoder, piece->address ? VALUE_HEX : VALUE_NULL, piece->address);
	}
	attachment->is_open = false;
	augmented->showing = outer;
}

/* Takes the last copy that was made along with the pointer itself, or else the last of all. */
static bool follow(void *context, u64 address, UNUSED u32 target)
{
	struct augmented *augmented = context;
	const struct attached_value *holder = augmented->showing;
	struct attached_value *found = NULL;

	augmented->walk.steps += augmented->count;
	for (size_t i = 0; i < augmented->count; i++) {
		struct attached_value *other = &augmented->attachments[i];

		if (!other->site->label && other->piece.address == address && !other->is_open &&
		    other->piece.augmenter == holder->piece.augmenter &&
		    (!found || found->phase != holder->phase || other->phase == holder->phase))
			found = other;
	}
	if (found)
		show(augmented, found, 0);
	return found;
}

static struct attached_value *last_labelled(struct augmented *augmented, const char *label)
{
	for (size_t i = augmented->count; label && i--;) {
		const char *other = augmented->attachments[i].site->label;

		if (other && !strcmp(other, label))
			return &augmented->attachments[i];
	}
	return NULL;
}

/* The row may know more than a bare address does: execve's inputs are found in the new program. */
static bool gives_way_to_row(const struct attached_value *attachment)
{
	if (!attachment->piece.address)
		return false;
	return attachment->piece.kind == AUGTRACE_ADDRESS_ONLY ||
	       (attachment->piece.kind == AUGTRACE_UNREADABLE && attachment->phase == PHASE_ENTRY);
}

static void decode_argument(struct decoder *decoder, const struct field *arg,
			    const struct place *place)
{
	struct attached_value *attachment = last_labelled(decoder->augmented, arg->name);
	const struct type *type = type_on(arg->type, decoder->abi);

	if (attachment)
		attachment->replaced_argument = true;
	if (!attachment || gives_way_to_row(attachment)) {
		decode_field(decoder, arg, place);
		return;
	}
	emit_label(decoder, arg->name);
	show(decoder->augmented, attachment,
	     type->kind == TYPE_POINTER ? path_marks(type->target) : 0);
}

void decode_augmented_arguments(struct decoder *decoder, const struct field *args,
				const struct place *places)
{
	struct augmented *augmented = decoder->augmented;
	struct scope scope = { args, places, decoder->scope };

	augmented->walk =
		(struct btf_walk){ .decoder = decoder, .follow = follow, .context = augmented };
	augmented->count = 0;
	augmented->is_incomplete = false;
	collect(decoder, PHASE_ENTRY);
	collect(decoder, PHASE_EXIT);

	decoder->scope = &scope;
	for (size_t i = 0; args[i].type; i++)
		decode_argument(decoder, &args[i], &places[i]);
	decoder->scope = scope.outer;
	for (size_t i = 0; i < augmented->count; i++) {
		struct attached_value *field = &augmented->attachments[i];

		if (field->replaced_argument ||
		    field != last_labelled(augmented, field->site->label))
			continue;
		emit_label(decoder, field->site->label);
		show(augmented, field, 0);
	}
	if (augmented->is_incomplete)
		emit_mark(decoder, MARK_CUT);
}
