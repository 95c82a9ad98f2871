#include "diff/resources.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <zlib.h>

#include "base/among.h"
#include "decode/directories.h"
#include "decode/effects.h"
#include "decode/endpoints.h"
#include "value_list.h"

enum resource_use {
	RESOURCE_SOUGHT = 1 << 0,
	RESOURCE_FOUND = 1 << 1,
	RESOURCE_MAPPED = 1 << 2,
	RESOURCE_READ = 1 << 3,
	RESOURCE_WRITTEN = 1 << 4,
	RESOURCE_CONTACTED = 1 << 5,
	RESOURCE_BOUND = 1 << 6,
	RESOURCE_ACCEPTED = 1 << 7,
};

/* Its key is a path or an address. */
struct resource {
	struct {
		u32 uses, first_serial;
		/* Of the first read: its result, and what was recorded of its bytes. */
		u32 size, checksum;
	} in[SIDES];
};

struct resource_taker {
	struct resources *resources;
	const struct side *side;
};

void resources_init(struct resources *resources, struct differences *differences,
		    const struct steadier *steadier)
{
	struct table table = { sizeof(struct resource), .bytes = &differences->bytes };

	*resources = (struct resources){ differences, steadier, table, table };
}

/* Returns the resource if it has had none of these uses before. */
static struct resource *note_use(const struct resource_taker *taker, struct table *table,
				 struct view name, unsigned int uses)
{
	struct resource *resource;
	int side = taker->side->index;
	struct steady_text text;
	bool is_new;

	text.size = 0;
	steady_add(taker->resources->steadier, side, &text, name);
	if (!text.size || !(resource = differences_make_room(taker->resources->differences, table,
							     steady_view(&text))))
		return NULL;
	if (!resource->in[side].uses)
		resource->in[side].first_serial = taker->side->serial;
	is_new = !(resource->in[side].uses & uses);
	resource->in[side].uses |= uses;
	return is_new ? resource : NULL;
}

static void take_lookup(const struct resource_taker *taker, const struct effect *effect)
{
	int error = error_of(effect->event);
	char path[FULL_PATH_SIZE];

	if (effect->path->text.size)
		note_use(taker, &taker->resources->files,
			 path_in_full(path, effect->event, effect->path),
			 RESOURCE_SOUGHT |
				 (error == ENOENT || error == ENOTDIR ? 0 : RESOURCE_FOUND));
}

static void take_read(const struct resource_taker *taker, const struct effect *effect,
		      const struct open_file *file)
{
	const struct value *data = value_next(effect->fd);
	struct resource *resource;

	if (!data || data->kind != VALUE_BUFFER ||
	    has_any_prefix((const char *)file->name.data, file->name.size,
			   WORDS_OF("/proc/", "/sys/", "/dev/")))
		return;
	resource = note_use(taker, &taker->resources->files, file->name, RESOURCE_READ);
	if (!resource)
		return;
	resource->in[taker->side->index].size = data->number;
	resource->in[taker->side->index].checksum = crc32_z(0, data->text.data, data->text.size);
}

static void take_effect(void *context, const struct effect *effect)
{
	const struct open_file *file = value_file(effect->fd);
	const struct resource_taker *taker = context;
	struct resources *resources = taker->resources;
	struct endpoint endpoint = endpoint_at(effect->event, effect->address);
	bool has_succeeded = effect->event->outcome == OUTCOME_SUCCEEDED;

	if (effect->kind == EFFECT_LOOKS_UP) {
		take_lookup(taker, effect);
	} else if (effect->kind == EFFECT_ACCEPTS && file) {
		endpoint = endpoint_without_port(endpoint_named(file->peer));
		note_use(taker, &resources->peers, endpoint_text(&endpoint), RESOURCE_ACCEPTED);
	} else if (endpoint.size && effect->kind != EFFECT_READS) {
		note_use(taker, &resources->peers, endpoint_text(&endpoint),
			 effect->kind == EFFECT_BINDS ? RESOURCE_BOUND : RESOURCE_CONTACTED);
	} else if (has_succeeded && file && file->kind == FILE_PATH) {
		if (effect->kind == EFFECT_READS)
			take_read(taker, effect, file);
		else
			note_use(taker, &resources->files, file->name,
				 effect->kind == EFFECT_WRITES ? RESOURCE_WRITTEN :
								 RESOURCE_MAPPED);
	}
}

void resources_take(struct resources *resources, const struct side *side, const struct event *event)
{
	if (event->outcome != OUTCOME_UNKNOWN)
		effects_visit(event,
			      EFFECT_LOOKS_UP | EFFECT_READS | EFFECT_WRITES | EFFECT_MAPS_CODE |
				      EFFECT_LOADS | EFFECT_CONNECTS | EFFECT_BINDS |
				      EFFECT_ACCEPTS,
			      take_effect, &(struct resource_taker){ resources, side });
}

static struct view word_for(unsigned int uses)
{
	if (uses & RESOURCE_SOUGHT)
		return text_view(uses & RESOURCE_FOUND ? "found" : "not found");
	if (uses & (RESOURCE_CONTACTED | RESOURCE_BOUND | RESOURCE_ACCEPTED))
		return text_view(uses & RESOURCE_BOUND	   ? "bound" :
				 uses & RESOURCE_CONTACTED ? "contacted" :
							     "accepted");
	return uses ? text_view("loaded") : (struct view){ 0 };
}

/* What both runs sought comes first, since the rest may only follow from it. */
static void add(struct resources *resources, enum difference_kind kind,
		const struct resource *resource, unsigned int shown)
{
	unsigned int a = resource->in[SIDE_A].uses & shown, b = resource->in[SIDE_B].uses & shown;
	u64 rank = resource->in[b ? SIDE_B : SIDE_A].first_serial | (u64) !(a && b) << 32;

	differences_add(resources->differences, kind, rank, table_key(resource), word_for(a),
			word_for(b));
}

static void compare_contents(struct resources *resources, const struct resource *file)
{
	char texts[SIDES][64];

	if (file->in[SIDE_A].size == file->in[SIDE_B].size &&
	    file->in[SIDE_A].checksum == file->in[SIDE_B].checksum)
		return;
	for (int side = 0; side < SIDES; side++)
		snprintf(texts[side], sizeof(texts[side]), "%" PRIu32 " %sbytes",
			 file->in[side].size,
			 side == SIDE_B && file->in[side].size == file->in[!side].size ? "other " :
											 "");
	differences_add(resources->differences, DIFFERENCE_CONTENTS, file->in[SIDE_B].first_serial,
			table_key(file), text_view(texts[SIDE_A]), text_view(texts[SIDE_B]));
}

static void compare_file(struct resources *resources, const struct resource *file)
{
	unsigned int a = file->in[SIDE_A].uses, b = file->in[SIDE_B].uses;

	if ((a ^ b) & RESOURCE_MAPPED)
		add(resources, DIFFERENCE_LIBRARY, file, RESOURCE_MAPPED);
	if ((a ^ b) & RESOURCE_FOUND)
		add(resources, DIFFERENCE_FILE, file, RESOURCE_SOUGHT | RESOURCE_FOUND);
	else if ((a ^ b) & RESOURCE_SOUGHT)
		add(resources, DIFFERENCE_SOUGHT, file, RESOURCE_SOUGHT);
	if (a & b & RESOURCE_READ && !((a | b) & RESOURCE_WRITTEN))
		compare_contents(resources, file);
}

static void compare_peer(struct resources *resources, const struct resource *peer)
{
	if (peer->in[SIDE_A].uses != peer->in[SIDE_B].uses)
		add(resources, DIFFERENCE_PEER, peer, ~0u);
}

static void compare_each(struct resources *resources, struct table *table,
			 void (*compare)(struct resources *, const struct resource *))
{
	void **sorted = table_sorted(table, NULL);

	for (void **resource = sorted; *resource; resource++)
		compare(resources, *resource);
	free(sorted);
	table_clear(table);
}

void resources_compare(struct resources *resources)
{
	compare_each(resources, &resources->files, compare_file);
	compare_each(resources, &resources->peers, compare_peer);
}
