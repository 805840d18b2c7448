/* What qs takes from its surroundings, apart from its arguments and its input. */
#ifndef QS_ENVIRONMENT_H
#define QS_ENVIRONMENT_H

#include "cli/arguments.h"
#include "codec/base/hash_table.h"

/* On a terminal, unless NO_COLOR is set and not empty. */
bool wants_colour(const struct arguments *arguments);

/* For a hash table. A failure ends the program. */
struct qs_seed random_seed(void);

#endif
