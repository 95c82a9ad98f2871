/* The packages take their version from here. */
#ifndef AUGTRACE_BASE_VERSION_H
#define AUGTRACE_BASE_VERSION_H

#define AUGTRACE_VERSION "0.1.0"

#endif
