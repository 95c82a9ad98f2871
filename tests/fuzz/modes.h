/* The command lines that an input's first byte chooses from. */
#ifndef AUGTRACE_FUZZ_MODES_H
#define AUGTRACE_FUZZ_MODES_H

/* The first three are the renderers alone. */
#define PLAIN_MODES 3
#define MODES (sizeof(modes) / sizeof(modes[0]))

static const char *const modes[] = {
	"--color never",
	"--json",
	"--format perfetto",
	"--color always -T -S",
	"--report hist,files,peers,tree,leaks",
	"--json -s --report hist,files,peers,tree,leaks",
	"-s --report files,peers,tree,leaks --interval 10ms",
	"-Z --duration 1us --max-events 9",
	"--json -P /*e* --fd-type file,socket -S --report files,leaks",
	"-e %file,%net,sched:*,!close --name *e* --filter-pids 7 --for 1s --string-limit 5",
	"--trigger errno=ENOENT,call=close,signal=USR1,duration=1ms --before 2 --after 1",
	"--format perfetto --trigger errno=ENOENT,call=write --before 3 --after 0",
	"record",
	"record --trigger call=close --before 1 -z",
	"--format strace",
	"--format strace --trigger errno=ENOENT --before 2 --after 2 -Z",
};

#endif
