/* Turns the options into the rules that the codec's stages take. */
#ifndef QS_SETTINGS_H
#define QS_SETTINGS_H

#include "cli/arguments.h"
#include "codec/split/splitter.h"
#include "codec/stringify/json_record.h"

static inline char line_end(const struct arguments *arguments)
{
    return given(arguments, OPTION_NULL) ? '\0' : '\n';
}

/* Whether CRLF and a byte order mark in the input are more than data. */
static inline bool reads_text_lines(const struct arguments *arguments)
{
    return !given(arguments, OPTION_NULL) && !given(arguments, OPTION_WHOLE);
}

struct qs_syntax syntax_of(const struct arguments *arguments);
struct qs_encoding encoding_of(const struct arguments *arguments);
struct qs_repair_rules repair_rules_of(const struct arguments *arguments);
struct qs_splitting splitting_of(const struct arguments *arguments);
struct qs_stringify_rules stringify_rules_of(const struct arguments *arguments);

/* NULL without --charset. */
const struct qs_charset *charset_of(const struct arguments *arguments, enum qs_direction direction);

#endif
