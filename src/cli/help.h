/* --help and --version. Each help fits a screen of 80 by 24, with the next prompt. */
#ifndef QS_HELP_H
#define QS_HELP_H

#include "cli/options.h"

void show_overview(void);
void show_help(enum command_id command);
void show_version(const char *simd);

#endif
