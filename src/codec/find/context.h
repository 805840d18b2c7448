/* What earlier lines of an input say about later ones. */
#ifndef QS_CONTEXT_H
#define QS_CONTEXT_H

#include "codec/base/padded.h"
#include "codec/find/match.h"
#include "codec/find/w3c.h"

#define QS_TABLE_DELIMITERS ",;|"

/* All zeros at the start of an input. It has no padding, so two can be compared as bytes. */
struct qs_context {
    /* How many of each delimiter the last line had that was not empty, until knows_table. */
    uint32_t delimiter_counts[sizeof QS_TABLE_DELIMITERS - 1];
    struct qs_w3c_layout w3c;
    bool knows_kind, is_document;
    bool is_code, is_xml; /* documents in which no line is alone */
    bool knows_table;
    char delimiter; /* of a table, or 0 */
};

/* What qs_context_survey may find in a text. */
enum { QS_HAS_W3C_FIELDS = 1, QS_HAS_LONE_CR = 2, QS_MAY_START_TABLE = 4 };

/* It also counts the line ends, which costs little in the same pass. */
unsigned qs_context_survey(const struct qs_find_rules *rules, struct qs_padded text, size_t *line_ends);

/* False if the padded `text` has no = and no :// in any spelling. Every query in text needs one of them. */
bool qs_may_hold_query(const struct qs_find_rules *rules, struct qs_span text);

/* Whether no line of a text with this survey can change how another of its lines is read, so that lines may
 * be skipped. */
bool qs_context_is_fixed(const struct qs_find_rules *rules, const struct qs_context *context,
                         unsigned survey);

/* Otherwise, each padded record goes through this before its queries are looked for. */
void qs_context_read(const struct qs_find_rules *rules, struct qs_context *context, struct qs_span record);

/* The same, for all the lines of `text` that matter. */
void qs_context_advance(const struct qs_find_rules *rules, struct qs_context *context, struct qs_padded text,
                        unsigned survey);

#endif
