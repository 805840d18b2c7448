/* What a reader is told: by the user, and by earlier lines, which may show a document or a table's header. */
#ifndef QS_CONTEXT_H
#define QS_CONTEXT_H

#include "codec/base/padded.h"
#include "codec/read/lines.h"

struct qs_read_rules {
    const struct qs_kernels *kernels;
    char line_end;
    bool is_operand;
    bool has_plain_records; /* the user has said what a record is, so each is one line and no context matters
                             */
    bool is_text;           /* or that none is one URL or query */
    bool is_document;       /* and that, even so, no line may be lost */
    char delimiter;         /* or that it is a table with no header */
    bool bare_urls;         /* prose gives the URLs that have no query too */
    bool wants_facts;       /* an access log gives its client, time and so on */

    /* NULL unless secrets are looked for. A secret's value reaches further than another, so readers ask. */
    bool (*is_secret)(void *table, struct qs_span name, bool is_pair);
    void *secrets;
    const char **cut_off; /* NULL, or gets the first line of a secret that is too long to follow to its end */
};

static inline bool qs_names_secret(const struct qs_read_rules *rules, struct qs_span name, bool is_pair)
{
    return rules->is_secret && name.size > 0 && rules->is_secret(rules->secrets, name, is_pair);
}

enum { QS_LONGEST_HEADER = 8 << 10 };

struct qs_table_header {
    uint32_t columns; /* 0 if there is no header */
    uint32_t size;
    uint8_t line_end_size; /* that follows it in `line`, for a caller that prints it */
    char delimiter;
    bool is_w3c, is_cloudfront;
    bool is_assumed;          /* the input did not have it */
    bool has_no_break_spaces; /* for blanks, as when it was copied from a web page */
    bool has_secret;          /* column */
    char line[QS_LONGEST_HEADER + QS_PADDING];
};

/* All zeros at the start of an input. */
struct qs_context {
    size_t header_line; /* its number */
    uint8_t lines_read; /* while either of the next two is false */
    bool knows_kind, knows_table;
    bool is_document;
    bool is_code, is_xml; /* documents in which no line is one URL or query */
    struct qs_table_header table;
};

/* Copies only what is in use. */
void qs_copy_context(struct qs_context *to, const struct qs_context *from);

/* What qs_survey may find in a text. */
enum { QS_HAS_W3C_FIELDS = 1, QS_HAS_LONE_CR = 2 };

/* It finds nothing unless the text has a CR alone, or a line that starts with these two bytes. */
#define QS_SURVEYED_START "#F"

/* It also counts the line ends, which costs little in the same pass. */
unsigned qs_survey(const struct qs_read_rules *rules, struct qs_padded text, size_t *line_ends);

/* Whether no record of a text with this survey can change the context, so that records may be skipped. */
static inline bool qs_context_is_fixed(const struct qs_context *context, unsigned survey)
{
    return context->knows_kind && context->knows_table && !(survey & QS_HAS_W3C_FIELDS);
}

/* Otherwise, each padded record goes through this before it is read. `line` is its number.
 * Returns whether the header changed. */
bool qs_learn_from(const struct qs_read_rules *rules, struct qs_context *context, struct qs_span record,
                   size_t line);

/* Whether `record` may be one that qs_learn_from has to see. */
static inline bool qs_may_change_context(const struct qs_context *context, struct qs_span record)
{
    return !qs_context_is_fixed(context, 0) || qs_starts_with(record, QS_LITERAL(QS_SURVEYED_START));
}

#endif
