/* The name under which qs is installed, which configure's --program-transform-name can change. */
#ifndef QS_PROGRAM_NAME_H
#define QS_PROGRAM_NAME_H

#include <stdbool.h>

/* Returns false if the name could not be written unquoted in a shell script. */
bool set_program_name(const char *name);

/* `text`, with that name for each qs that is a command, or part of a function's name such as
 * _qs_options. It is good until the next call. */
const char *with_program_name(const char *text);

#endif
