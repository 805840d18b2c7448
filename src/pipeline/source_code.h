/* Recognises the source code of a program by the name of its file. */
#ifndef QS_SOURCE_CODE_H
#define QS_SOURCE_CODE_H

#include <stdbool.h>

/* Shell scripts, markup and settings do not count. */
bool names_source_code(const char *path);

#endif
