/* Options that cannot hold together, and option texts that cannot work. */
#ifndef QS_CONFLICTS_H
#define QS_CONFLICTS_H

#include "cli/arguments.h"

/* Ends the program with a usage error if there is one. */
void check_conflicts(const struct arguments *arguments);

#endif
