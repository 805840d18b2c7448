/* Ends the reading before the input does: on SIGINT, or because the command has its answer. */
#ifndef QS_STOP_H
#define QS_STOP_H

#include <stdbool.h>

/* Comes before any thread starts. A SIGINT that is being ignored stays so. */
void allow_stop(bool on_interrupt);

/* Comes after they have ended. Returns whether there was a SIGINT. */
bool forbid_stop(void);

void request_stop(void);
bool is_stop_requested(void);

/* For poll: it is readable once a stop is requested. -1 if none is allowed. */
int stop_descriptor(void);

#endif
