/* --help and --version. Each help fits a screen of 80 by 24, with the next prompt. */
#ifndef QS_HELP_H
#define QS_HELP_H

#include "cli/options.h"
#include "codec/base/buffer.h"

void show_overview(struct qs_buffer *out);
void show_help(struct qs_buffer *out, enum command_id command);
void show_version(struct qs_buffer *out, const char *simd);

#endif
