/* The parts of the manual pages that come from the program's own tables, written to stdout as roff. */
#ifndef QS_MANUAL_H
#define QS_MANUAL_H

#include "cli/options.h"

void write_manual_title(void);
void write_formats_title(void);
void write_manual_synopsis(void);

/* Describes the options that this command shares with one other at most, and names its others. */
void write_manual_options(enum command_id command);

/* Describes the options that more commands take. */
void write_manual_shared_options(void);

/* The lists of keys that edit --drop-trackers and redact work from. */
void write_manual_trackers(void);
void write_manual_keys_secret_anywhere(void);
void write_manual_keys_secret_in_queries(void);
void write_manual_secret_variable_endings(void);
void write_manual_describing_keys(void);
void write_manual_describing_endings(void);
void write_manual_shapes(void);

/* The names of fields that hold a URL or a part of a log entry. */
void write_manual_field_names(void);

#endif
