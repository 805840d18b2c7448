/* The rules for the commands that write whole queries: parse and listen. */
#ifndef QS_FORMAT_SETTINGS_H
#define QS_FORMAT_SETTINGS_H

#include "cli/arguments.h"
#include "codec/output/formatter.h"
#include "codec/split/splitter.h"

/* The rules for the splitter whose pairs go to the formatter. */
struct qs_splitting parse_splitting_of(const struct arguments *arguments);

/* Options that contradict each other end the program with a usage error. */
struct qs_format_rules parse_format_rules_of(const struct arguments *arguments);

#endif
