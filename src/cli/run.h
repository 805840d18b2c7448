/* Runs a command on the input that the command line names. */
#ifndef QS_RUN_H
#define QS_RUN_H

#include "cli/arguments.h"
#include "pipeline/command.h"

/* Returns when everything has been written. A mistake in the operands ends the program. */
void run_on_input(const struct arguments *arguments, const struct command *command);

#endif
