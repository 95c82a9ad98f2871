/* What embedded.h declares. The Makefile puts the BPF objects' folder on the search path. */
.macro embed name, file
	.balign 8
	.globl \name, \name\()_end
\name:
	.incbin "\file"
\name\()_end:
	.byte 0
.endm

	.section .rodata
	embed augmenter_header, "include/augtrace/augmenter.h"
	embed number_probe_object, "number_probe.bpf.o"
#ifdef __arm__
	embed tracer_plain, "tracer-plain.bpf.o"
	.globl why_object, why_object_end
why_object:
why_object_end:
#else
	embed tracer_direct, "tracer-direct.bpf.o"
	embed tracer_portable, "tracer-portable.bpf.o"
	embed why_object, "why.bpf.o"
#endif

	.section .note.GNU-stack, "", %progbits
