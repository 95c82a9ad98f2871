/* Picks what matters out of the verifier's log. */
#ifndef AUGTRACE_AUGMENT_REFUSAL_H
#define AUGTRACE_AUGMENT_REFUSAL_H

/* Prints the source line at which the verifier stopped, and its reasons. Cuts the log up. */
void refusal_print(char *log);

#endif
