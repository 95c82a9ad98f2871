/* How far augtrace's threads go before other work. Each step is only worth trying. */
#ifndef AUGTRACE_SESSION_PRIORITY_H
#define AUGTRACE_SESSION_PRIORITY_H

/*
 * Favours this thread among ordinary ones, and the printing thread that it starts. Beside 64 busy
 * threads, that would otherwise get too little time to print their calls.
 */
void priority_raise(void);

/* Makes this thread a real-time one, for at most half of a CPU. */
void priority_run_first(void);

/* Call it often. A thread that has taken too much gets its priority back here, after a while. */
void priority_renew(void);

/* Ends priority_run_first(). */
void priority_stop_running_first(void);

/* Makes all of augtrace's threads ordinary for good. */
void priority_give_up(void);

#endif
