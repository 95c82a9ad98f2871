/* The builds of bpf/tracer.bpf.c. The Makefile puts their folder on the assembler's search path. */
.macro embed name, file
	.balign 8
	.globl \name, \name\()_end
\name:
	.incbin "\file"
\name\()_end:
.endm

	.section .rodata
#ifdef __arm__
	embed tracer_plain, "tracer-plain.bpf.o"
#else
	embed tracer_direct, "tracer-direct.bpf.o"
	embed tracer_portable, "tracer-portable.bpf.o"
#endif

	.section .note.GNU-stack, "", %progbits
