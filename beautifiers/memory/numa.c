/* Which nodes memory comes from. */
#include "common/ids.h"
#include "common/spellings.h"
#include "decoder.h"
#include "errno_names.h"
#include "row.h"

/* Constants from: linux/mempolicy.h */
#include "constants/numa.h"

/* The most that a kernel can be built for. */
#define NODES_MAX 1024
#define MODE_BITS (UINT32_MAX & ~K_MPOL_MODE_FLAGS)

static const struct names modes =
	NAMES(NAME_IN(MODE_BITS, MPOL_, DEFAULT), NAME_IN(MODE_BITS, MPOL_, PREFERRED),
	      NAME_IN(MODE_BITS, MPOL_, BIND), NAME_IN(MODE_BITS, MPOL_, INTERLEAVE),
	      NAME_IN(MODE_BITS, MPOL_, LOCAL), NAME_IN(MODE_BITS, MPOL_, PREFERRED_MANY),
	      NAME_IN(MODE_BITS, MPOL_, WEIGHTED_INTERLEAVE), NAME(MPOL_F_, STATIC_NODES),
	      NAME(MPOL_F_, RELATIVE_NODES), NAME(MPOL_F_, NUMA_BALANCING));
static const struct names query_flags =
	NAMES(NAME(MPOL_F_, NODE), NAME(MPOL_F_, ADDR), NAME(MPOL_F_, MEMS_ALLOWED));
static const struct names move_flags = NAMES(NAME(MPOL_MF_, STRICT), NAME(MPOL_MF_, MOVE),
					     NAME(MPOL_MF_, MOVE_ALL), NAME(MPOL_MF_, LAZY));

/* The kernel takes one bit fewer than maxnode says. */
static void decode_nodes(struct decoder *decoder, UNUSED const struct type *type,
			 const struct place *place)
{
	u64 maxnode = 0;

	decoder_lookup(decoder, "maxnode", &maxnode);
	emit_open(decoder, VALUE_ARRAY);
	for (size_t node = 0; node < 8 * place->bytes.size && node + 1 < maxnode; node++)
		if (place->bytes.data[node / 8] >> node % 8 & 1)
			emit_number(decoder, VALUE_UNSIGNED, node);
	if (place->cut)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

static void decode_node_words(struct decoder *decoder, UNUSED const struct type *type,
			      const struct place *place)
{
	u32 word = abi_word_size(decoder_abi(decoder));

	emit_open(decoder, VALUE_ARRAY);
	for (size_t at = 0; at + word <= place->bytes.size; at += word)
		emit_formatted_word(decoder, "%#0*llx", 2 * (int)word,
				    (unsigned long long)view_number(place->bytes, at, word));
	if (place->cut)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

/* The kernel copies whole words. */
#define NODE_WORDS(function, bytes) \
	CUSTOM(function, .of = "maxnode", .add = 8 * (bytes)-2, .shift = 3, .mask = -(u64)(bytes), \
	       .max = NODES_MAX / 8)
#define NODES_BY(function) BY_WORD_SIZE(NODE_WORDS(function, 8), NODE_WORDS(function, 4))
#define NODE_BYTES CUSTOM(decode_nodes, .of = "maxnode", .add = 6, .shift = 3, .max = NODES_MAX / 8)
#define NODES(direction) \
	COPIED_AS(direction(NODES_BY(decode_nodes)), \
		  direction(IN_STRACE(NODE_BYTES, NODES_BY(decode_node_words))))

static void write_error_name(struct strace_writer *writer, const struct value *status)
{
	strace_printf(writer, "-%s", errno_words(-(int)status->number).name);
}

static void write_node_or_error(struct strace_writer *writer, const struct value *status)
{
	if ((s32)status->number < 0 && (s32)status->number != INT32_MIN &&
	    errno_words(-(int)status->number).name)
		strace_constant(writer, status, "$:d", write_error_name);
	else
		strace_plain(writer, status);
}

SYSCALL(mbind, INT, CLASS_MEMORY, { "start", ADDRESS }, { "len", SIZE }, { "mode", FLAGS(modes) },
	{ "nmask", NODES(IN) }, { "maxnode", ULONG }, { "flags", FLAGS(move_flags) });
SYSCALL(set_mempolicy, INT, CLASS_MEMORY, { "mode", FLAGS(modes) }, { "nmask", NODES(IN) },
	{ "maxnode", ULONG });
SYSCALL(get_mempolicy, INT, CLASS_MEMORY,
	{ "policy", IF_ANY("flags", K_MPOL_F_NODE, OUT(INT), OUT(FLAGS(modes))) },
	{ "nmask", NODES(OUT) }, { "maxnode", ULONG }, { "addr", ADDRESS },
	{ "flags", FLAGS_OF_WIDTH(WORD, query_flags) });
SYSCALL(set_mempolicy_home_node, INT, CLASS_MEMORY, { "start", ADDRESS }, { "len", SIZE },
	{ "home_node", ULONG }, { "flags", HEX(WORD) });
SYSCALL(migrate_pages, LONG, CLASS_MEMORY, { "pid", PID }, { "maxnode", ULONG },
	{ "old_nodes", NODES(IN) }, { "new_nodes", NODES(IN) });

#define PER_PAGE(type) ARRAY(type, .of = "nr_pages")

/* A positive result counts pages that were not moved, and leaves some statuses unwritten. */
SYSCALL(move_pages, LONG, CLASS_MEMORY, { "pid", PID }, { "nr_pages", ULONG },
	{ "pages", IN(PER_PAGE(ADDRESS)) }, { "nodes", IN(PER_PAGE(INT)) },
	{ "status",
	  IF_EQUAL("ret", 0, OUT(PER_PAGE(WRITTEN_BY(write_node_or_error, INT))), ADDRESS) },
	{ "flags", FLAGS(move_flags) });
