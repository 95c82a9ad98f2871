/* Each check gives one line of the report. */
#ifndef AUGTRACE_DOCTOR_CHECKS_H
#define AUGTRACE_DOCTOR_CHECKS_H

#include "doctor/patient.h"

#define FINDING_MAX 512

enum verdict {
	VERDICT_OK,
	/* Tracing works, but not all of it, or not as well. */
	VERDICT_LIMITED,
	/* Tracing cannot work. */
	VERDICT_FAILED,
};

struct finding {
	enum verdict verdict;
	/* Unless all is well, "CAUSE; REMEDY". */
	char text[FINDING_MAX];
};

__attribute__((format(printf, 2, 3))) struct finding conclude(enum verdict verdict,
							      const char *format, ...);

struct finding check_privileges(const struct patient *patient);
struct finding check_paranoia(const struct patient *patient);
struct finding check_locked_memory(const struct patient *patient);
struct finding check_tracefs(const struct patient *patient);
struct finding check_lockdown(const struct patient *patient);

struct finding check_version(const struct patient *patient);
struct finding check_skipped_hooks(const struct patient *patient);
struct finding check_btf(const struct patient *patient);
struct finding check_options(const struct patient *patient);
struct finding check_compiler(const struct patient *patient);

/* Traces a short command for real, which finds what no check has thought of. */
struct finding try_tracing(void);

bool kernel_is_before(const struct patient *patient, int major, int minor);
/* Returns 0 if the file under tracefs can be read, or an errno. */
int tracefs_error(const struct patient *patient, const char *path);

#endif
