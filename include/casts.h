/*
 * The direct build has stand-ins for the ids of bpf_rdonly_cast() and of the structs that it casts
 * to, and the loader puts the kernel's in. libbpf could, but would read all of the kernel's types a
 * second time for it.
 */
#ifndef AUGTRACE_CASTS_H
#define AUGTRACE_CASTS_H

#define CAST_STAND_IN 0x74736163

#define FOR_CAST_TYPES(X) X(pt_regs) X(task_struct) X(file) X(dentry) X(mount)

#define CAST_ENUMERATOR(type) CAST_TO_##type,
enum cast_type { FOR_CAST_TYPES(CAST_ENUMERATOR) CAST_TYPES };

/* That of the first type. The others follow it. */
#define TYPE_STAND_IN 0x65707974

#endif
