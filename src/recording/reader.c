#include "recording/reader.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "abi.h"
#include "base/memory.h"
#include "base/message.h"
#include "recording/blocks.h"
#include "recording/packing.h"

enum ending {
	NOT_ENDED,
	ENDED_AT_MARK,
	ENDED_BEFORE_FILE,
	ENDED_WITH_FILE,
	ENDED_WITHOUT_ESSENTIALS,
	ENDED_AT_ESSENTIALS_LIMIT,
	ENDED_AT_UNKNOWN_ABI,
};

struct reader {
	const char *name;
	enum ending ending;
	bool has_start;
	/* Of the records that were given, and those that were found missing. */
	struct record_counts passed;
	u64 missing_calls, missing_others;
	u64 essentials_size, time;
	/* Goes before the block's own records. */
	bool has_loss;
	struct record_lost loss;
	struct blocks blocks;
	struct unpacker unpacker;
};

struct reader *reader_open(FILE *file, const char *name)
{
	struct reader *reader = must_calloc(1, sizeof(*reader));

	reader->name = name;
	if (!blocks_open(&reader->blocks, file, name))
		return reader;
	free(reader);
	return NULL;
}

void reader_free(struct reader *reader)
{
	blocks_close(&reader->blocks);
	free(reader->unpacker.verbatim);
	free(reader);
}

static void add_loss(struct reader *reader, enum loss_reason reason, u64 calls, u64 others)
{
	reader->has_loss = reader->has_start;
	reader->loss = (struct record_lost){
		.head = { sizeof(reader->loss), RECORD_LOST, 0, reader->time },
		.calls = calls,
		.events = others < UINT32_MAX ? others : UINT32_MAX,
		.reason = reason,
	};
}

static void end_early(struct reader *reader, enum ending ending)
{
	reader->ending = ending;
	reader->unpacker.at = reader->unpacker.end;
	add_loss(reader, LOSS_CUT, 0, 0);
}

/* Returns whether the block is of use. */
static bool catch_up(struct reader *reader, const struct record_counts *before)
{
	struct record_counts *passed = &reader->passed;
	u64 calls = before->calls - passed->calls, others = before->others - passed->others;

	if (before->calls < passed->calls || before->others < passed->others ||
	    before->essentials < passed->essentials) {
		blocks_note_damage(&reader->blocks, "a block is repeated or out of order");
		return false;
	}
	if (!memcmp(before, passed, sizeof(*passed)))
		return true;
	blocks_note_damage(&reader->blocks, "a block is missing");
	if (before->essentials > passed->essentials) {
		end_early(reader, ENDED_WITHOUT_ESSENTIALS);
		return false;
	}
	add_loss(reader, LOSS_DAMAGED, calls, others);
	reader->missing_calls += calls;
	reader->missing_others += others;
	*passed = *before;
	return true;
}

bool reader_advance(struct reader *reader)
{
	struct unpacker *unpacker = &reader->unpacker;
	struct blocks *blocks = &reader->blocks;

	if (reader->ending)
		return reader->has_loss;
	if (!blocks_next(blocks)) {
		end_early(reader, ENDED_WITH_FILE);
	} else if (!catch_up(reader, &blocks->header.before)) {
		return true;
	} else if (blocks->header.kind == BLOCK_END) {
		reader->ending = getc(blocks->file) == EOF ? ENDED_AT_MARK : ENDED_BEFORE_FILE;
	} else {
		unpacker->at = blocks->packed;
		unpacker->end = blocks->packed + blocks->header.packed_size;
		history_clear(&unpacker->history);
	}
	return true;
}

/* These have been merged, used up or refused by the time that a recording is written. */
static bool is_internal(enum record_type type)
{
	return type == RECORD_FRAGMENT || type == RECORD_TALLY || type == RECORD_INTERVAL ||
	       type == RECORD_MAPPING;
}

/* Returns whether the record can be given. Only descriptions come before the one start. */
static bool check_place(struct reader *reader, const struct record *record)
{
	const struct record_start *start = (const void *)record;

	if (!record_is_essential(record))
		return reader->has_start && !is_internal(record->type);
	reader->essentials_size += record->size;
	if (reader->essentials_size > ESSENTIALS_SIZE_MAX) {
		end_early(reader, ENDED_AT_ESSENTIALS_LIMIT);
		return false;
	}
	if (record->type != RECORD_START)
		return true;
	if (reader->has_start || record->size < sizeof(*start))
		return false;
	if (start->native_abi >= ABI_COUNT) {
		end_early(reader, ENDED_AT_UNKNOWN_ABI);
		return false;
	}
	return reader->has_start = true;
}

const struct record *reader_next(struct reader *reader)
{
	struct unpacker *unpacker = &reader->unpacker;
	const struct record *record;

	if (reader->has_loss) {
		reader->has_loss = false;
		return &reader->loss.head;
	}
	if (unpacker->at == unpacker->end)
		return NULL;
	record = unpack_record(unpacker);
	if (record && check_place(reader, record)) {
		count_record(&reader->passed, record);
		reader->time = record->time;
		return record;
	}
	/* The next block's counts tell how many records are dropped here. */
	unpacker->at = unpacker->end;
	if (!reader->ending)
		blocks_note_damage(&reader->blocks, "a block holds a malformed record");
	return reader->has_loss ? reader_next(reader) : NULL;
}

void reader_abandon(struct reader *reader)
{
	if (!reader->ending)
		end_early(reader, ENDED_WITH_FILE);
}

u64 reader_position(const struct reader *reader)
{
	return reader->blocks.position;
}

static int report_damage(const struct reader *reader)
{
	const struct blocks *blocks = &reader->blocks;
	char *result;

	if (reader->ending == ENDED_WITHOUT_ESSENTIALS)
		result = must_strdup("what follows cannot be decoded without that block");
	else if (reader->ending == ENDED_WITH_FILE)
		result = must_strdup("its end is missing too");
	else if (reader->missing_calls || reader->missing_others)
		result = must_format("%llu calls and %llu other records are left out",
				     (unsigned long long)reader->missing_calls,
				     (unsigned long long)reader->missing_others);
	else
		result = must_strdup("no record that was read is affected");
	fail("%s is damaged at byte %llu: %s, and %s; use another copy if there is one",
	     reader->name, (unsigned long long)blocks->damage_offset, blocks->damage, result);
	free(result);
	return -1;
}

int reader_report(const struct reader *reader)
{
	const struct blocks *blocks = &reader->blocks;

	if (blocks->error)
		return fail("cannot read %s past byte %llu: %s; use another copy", reader->name,
			    (unsigned long long)blocks->position, strerror(blocks->error));
	if (reader->ending == ENDED_AT_UNKNOWN_ABI)
		return fail(
			"%s is from an architecture that this augtrace does not know; use a newer augtrace",
			reader->name);
	if (reader->ending == ENDED_AT_ESSENTIALS_LIMIT)
		return fail(
			"%s has more type descriptions than the limit of %d MiB, so it is damaged; use another copy",
			reader->name, ESSENTIALS_SIZE_MAX / MEBIBYTE);
	if (blocks->damage)
		return report_damage(reader);
	if (reader->ending == ENDED_BEFORE_FILE)
		return fail(
			"%s goes on after the recording's end at byte %llu, and the rest was not read; keep each recording in a file of its own",
			reader->name, (unsigned long long)blocks->position);
	if (reader->ending == ENDED_WITH_FILE)
		warn_user(
			"%s is cut short, and was read up to its last whole block, which ends at byte %llu; its recorder was killed, ran out of room or still runs, or the copy is incomplete",
			reader->name, (unsigned long long)blocks->offset);
	return 0;
}
