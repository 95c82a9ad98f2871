/* What describes a file or a file system. */
#ifndef AUGTRACE_BEAUTIFIERS_STAT_H
#define AUGTRACE_BEAUTIFIERS_STAT_H

#include "types.h"

extern const struct names file_system_magics;
extern const struct idiom file_mode_idiom, device_idiom;

void show_file_mode(struct decoder *decoder, const struct type *type, u64 number);
void show_device(struct decoder *decoder, const struct type *type, u64 number);

/* A file's type and permissions, as in REG|0644. */
#define FILE_MODE(bytes) INTEGER(bytes, show_file_mode, .noun = "mode", .idiom = &file_mode_idiom)
/* A dev_t, as major:minor. */
#define DEVICE(bytes) INTEGER(bytes, show_device, .noun = "device", .idiom = &device_idiom)

/* A member that means something only if the member `mask` has one of `bits`. */
#define VALID_IF(mask, bits, type) IF_ANY(mask, bits, type, HIDDEN(type))

#endif
