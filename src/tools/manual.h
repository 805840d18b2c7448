/* The parts of the manual page that come from the option table, written to stdout as roff. */
#ifndef QS_MANUAL_H
#define QS_MANUAL_H

#include "cli/options.h"

void write_manual_title(void);
void write_manual_synopsis(void);

/* Describes the options that only this command takes, and names its others. */
void write_manual_options(enum command_id command);

/* Describes the options that several commands take, and names those commands. */
void write_manual_shared_options(void);

#endif
