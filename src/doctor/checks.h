/* Each check gives one line of the report. */
#ifndef AUGTRACE_DOCTOR_CHECKS_H
#define AUGTRACE_DOCTOR_CHECKS_H

#include "doctor/facts.h"

#define FINDING_MAX 512

enum check_verdict {
	VERDICT_OK,
	/* Tracing works, but not all of it, or not as well. */
	VERDICT_LIMITED,
	/* Tracing cannot work. */
	VERDICT_FAILED,
};

struct finding {
	enum check_verdict verdict;
	/* Unless all is well, "CAUSE; REMEDY". */
	char text[FINDING_MAX];
};

__attribute__((format(printf, 2, 3))) struct finding conclude(enum check_verdict verdict,
							      const char *format, ...);

struct finding check_privileges(const struct facts *facts);
struct finding check_paranoia(const struct facts *facts);
struct finding check_locked_memory(const struct facts *facts);
struct finding check_tracefs(const struct facts *facts);
struct finding check_lockdown(const struct facts *facts);

struct finding check_version(const struct facts *facts);
struct finding check_skipped_hooks(const struct facts *facts);
struct finding check_lossless(const struct facts *facts);
struct finding check_btf(const struct facts *facts);
struct finding check_options(const struct facts *facts);
struct finding check_compiler(const struct facts *facts);

/* Traces a short command for real, which finds what no check has thought of. */
struct finding try_tracing(void);

bool kernel_is_before(const struct facts *facts, int major, int minor);
/* Returns 0 if the file under tracefs can be read, or an errno. */
int tracefs_error(const struct facts *facts, const char *path);

#endif
