/* augtrace doctor: what this kernel and this user can do, and the remedy for what they cannot. */
#ifndef AUGTRACE_DOCTOR_DOCTOR_H
#define AUGTRACE_DOCTOR_DOCTOR_H

#define EXIT_CANNOT_TRACE 1

/* Prints the report on standard output. Returns 0, EXIT_CANNOT_TRACE or EXIT_TRACER_FAILED. */
int doctor_run(void);

#endif
