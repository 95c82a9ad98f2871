#include "recording/foreign.h"

#include <fnmatch.h>
#include <string.h>

#include "base/message.h"
#include "names.h"

#define MAKE_ONE "make one with 'augtrace record -o FILE'"
#define NOT_ONE(what) "is " what ", not a recording; "
#define COPY_AGAIN "; copy it again in binary mode, as scp does"
#define CONVERTED(what) "is a recording, but a copy as text converted its " what COPY_AGAIN
#define COMPRESSED(tool) \
	"is compressed with " tool "; if it holds a recording, pipe '" tool \
	" -dc' into 'augtrace -i -'"

/* The first glob that matches the start of the file, up to any NUL, decides. */
static const struct {
	const char *glob, *verdict;
} kinds[] = {
	{ "\211AUG\n\032\n*", CONVERTED("line ends") },
	{ "\211AUG\r\n\032\r\n*", CONVERTED("line ends") },
	{ "\211AUG\r\r\n*", CONVERTED("line ends") },
	{ "\211AUG*", "is a recording with a damaged header; use another copy" },
	{ "\tAUG*", CONVERTED("encoding") },
	{ "\302\211AUG*", CONVERTED("encoding") },
	{ "\357\277\275AUG*", CONVERTED("encoding") },
	{ "\377\376*", "is UTF-16 text, which PowerShell's > makes of any file" COPY_AGAIN },
	{ "PERFILE2*", NOT_ONE("a perf.data file") "read it with 'perf trace -i', or " MAKE_ONE },
	{ "\027\010\104tracing*", NOT_ONE("a trace-cmd file") "read it with 'trace-cmd report'" },
	{ "\037\213*", COMPRESSED("gzip") },
	{ "\3757zXZ*", COMPRESSED("xz") },
	{ "\050\265\057\375*", COMPRESSED("zstd") },
	{ "\177ELF*", NOT_ONE("a program") "to trace it, leave -i out" },
	{ "{\"type\":\"*", NOT_ONE("augtrace's JSON output") "read it with jq, or " MAKE_ONE },
	{ "*[0-9?] (*[s ]): */[0-9]* *",
	  NOT_ONE("the text output of augtrace or perf trace") "read it as it is, or " MAKE_ONE },
	{ "*[a-z0-9_](*) *= *", NOT_ONE("strace's text output") "read it as it is, or " MAKE_ONE },
	{ "*execve(\"*", NOT_ONE("strace's text output") "read it as it is, or " MAKE_ONE },
	{ "\n[\001-\011\013-\377]*[\001-\010]*",
	  "looks like a Perfetto trace, not a recording; open it in Perfetto, or " MAKE_ONE },
};

int refuse_foreign_file(const char *name, const char *start, size_t size)
{
	if (!size)
		return fail("%s is empty, so it holds no recording; " MAKE_ONE, name);
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		if (!fnmatch(kinds[i].glob, start, 0))
			return fail("%s %s", name, kinds[i].verdict);
	return fail("%s is not a recording; " MAKE_ONE, name);
}
