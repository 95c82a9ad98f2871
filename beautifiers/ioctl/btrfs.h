/* What the files of btrfs's ioctls share. */
#ifndef AUGTRACE_BEAUTIFIERS_BTRFS_H
#define AUGTRACE_BEAUTIFIERS_BTRFS_H

#include "common/spellings.h"
#include "ioctl/drivers.h"

extern const struct names btrfs_objects, btrfs_no_limit;
/* The argument of the older commands that take a name or a path. */
extern const struct type btrfs_volume;

void decode_uuid(struct decoder *decoder, const struct type *type, const struct place *place);

#define UNSIGNED_OR(bytes, table) \
	INTEGER(bytes, show_enum_or_decimal, .names = &(table), .idiom = &name_or_unsigned)
#define OBJECT_ID UNSIGNED_OR(8, btrfs_objects)
/* A bound, of which all ones means none. */
#define BOUND UNSIGNED_OR(8, btrfs_no_limit)
#define UUID CUSTOM(decode_uuid, .max = 16)

#endif
