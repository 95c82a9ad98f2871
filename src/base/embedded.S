/* What embedded.h declares. The Makefile puts the BPF objects' folder on the search path. */
.macro embed name, file
	.balign 8
	.globl \name, \name\()_end
\name:
	.incbin "\file"
\name\()_end:
	.byte 0
.endm

/* 32-bit ARM has none of the objects that read kernel structures. */
.macro companion name
#ifdef __arm__
	.globl \name\()_object, \name\()_object_end
\name\()_object:
\name\()_object_end:
#else
	embed \name\()_object, "\name\().bpf.o"
#endif
.endm

	.section .rodata
	embed augmenter_header, "include/augtrace/augmenter.h"
	embed number_probe_object, "number_probe.bpf.o"
#ifdef __arm__
	embed tracer_plain, "tracer-plain.bpf.o"
#else
	embed tracer_direct, "tracer-direct.bpf.o"
	embed tracer_portable, "tracer-portable.bpf.o"
#endif
	companion why
	companion checks
	companion faults
	companion disk
	companion graph
	companion users

	.section .note.GNU-stack, "", %progbits
