#include "codec/find/context.h"

#include "codec/find/alone.h"
#include "codec/find/lines.h"
#include "codec/find/request.h"
#include "codec/find/url.h"

static bool reads_w3c(const struct qs_find_rules *rules)
{
    return rules->from == QS_FROM_AUTO || rules->from == QS_FROM_REFERER;
}

static bool has_lone_cr(struct qs_span text)
{
    for (size_t at; (at = qs_find_byte(text, '\r')) < text.size; text = qs_skip(text, at + 1))
        if (at + 1 == text.size || text.data[at + 1] != '\n')
            return true;
    return false;
}

/* memmem would be ten times slower on a block. */
static bool holds_eq_or_scheme(const struct qs_kernels *kernels, struct qs_span text)
{
    static const struct qs_set slashes[2] = {QS_SET_OF('/'), QS_SET_OF('/')};
    return qs_holds_byte(text, '=') || kernels->find_after(text, ':', slashes) + 1 < text.size;
}

bool qs_may_hold_query(const struct qs_find_rules *rules, struct qs_span text)
{
    return rules->bare_urls || holds_eq_or_scheme(rules->kernels, text) || qs_holds_byte(text, '\\') ||
           (qs_holds_byte(text, '#') && qs_holds_byte(text, ';'));
}

unsigned qs_context_survey(const struct qs_find_rules *rules, struct qs_padded text, size_t *line_ends)
{
    if (!reads_w3c(rules)) {
        *line_ends = rules->kernels->count(text.span, rules->line_end);
        return 0;
    }
    const unsigned survey = holds_eq_or_scheme(rules->kernels, text.span) ? QS_MAY_START_TABLE : 0;
    const struct qs_line_survey lines = rules->kernels->survey_lines(text.span, rules->line_end, '#', 'F');
    *line_ends = lines.line_ends;
    if (!lines.has_pair_or_lone_cr)
        return survey;
    return survey | (qs_holds(text.span, QS_W3C_FIELDS) ? QS_HAS_W3C_FIELDS : 0U) |
           (has_lone_cr(text.span) ? QS_HAS_LONE_CR : 0U);
}

bool qs_context_is_fixed(const struct qs_find_rules *rules, const struct qs_context *context, unsigned survey)
{
    return context->knows_kind && (context->knows_table || !(survey & QS_MAY_START_TABLE)) &&
           !(reads_w3c(rules) && survey & QS_HAS_W3C_FIELDS);
}

/* Such as the first line of a YAML file. */
static bool is_label(struct qs_span line)
{
    return qs_ends_with(line, QS_LITERAL(":")) && !qs_holds_any(line, QS_LITERAL("=?/"));
}

/* A title of one word says nothing of what follows it. */
static void read_kind(const struct qs_find_rules *rules, struct qs_context *context, struct qs_span line)
{
    struct qs_request request;
    context->is_document =
        qs_looks_like_text(line, true) || is_label(line) || qs_find_request(rules->kernels, line, &request);
    context->is_xml = qs_starts_with(line, QS_LITERAL("<?xml"));
    context->is_code = context->is_xml || qs_starts_like_comment(line);
    context->knows_kind = context->is_document || qs_holds_byte(line, '=') || qs_holds_byte(line, '?') ||
                          qs_holds_byte(line, '/');
}

struct delimiters {
    uint32_t count;
    uint32_t spaced;     /* those before a blank, which are not in `count`: mostly they are a sentence's */
    bool ends_in_quotes; /* so the row goes on in the next line */
};

/* Those in quotes do not count. Nor does a last one by itself, which ends a line of code or JSON. */
static struct delimiters count_delimiters(struct qs_span line, char delimiter)
{
    struct delimiters found = {0};
    if (line.data[0] == '{' || !qs_holds_byte(line, delimiter))
        return found;
    for (size_t i = 0; i < line.size; i++) {
        found.ends_in_quotes ^= line.data[i] == '"';
        if (line.data[i] != delimiter || found.ends_in_quotes)
            continue;
        if (i + 1 < line.size && line.data[i + 1] == ' ')
            found.spaced++;
        else
            found.count += i + 1 < line.size || found.count > 0;
    }
    return found;
}

static bool fits_header(struct delimiters row, uint32_t header)
{
    return row.count > 0 && (row.count == header || row.count + row.spaced == header ||
                             (row.ends_in_quotes && row.count < header));
}

/* A comment above a table neither decides on it nor heads it, unless it has no blank but the one after its #.
 */
static bool is_comment(struct qs_span line, bool has_eq_or_scheme)
{
    return qs_starts_with(line, QS_LITERAL("# ")) &&
           (qs_holds_byte(qs_skip(line, 2), ' ') || has_eq_or_scheme);
}

/* If several delimiters fit, as ; and a decimal comma may, the commonest wins. */
static void read_table(const struct qs_find_rules *rules, struct qs_context *context, struct qs_span line)
{
    uint32_t most = 0;
    const bool has_eq_or_scheme = holds_eq_or_scheme(rules->kernels, line);
    const bool is_skipped = is_comment(line, has_eq_or_scheme);
    context->knows_table = has_eq_or_scheme && !is_skipped;
    for (size_t i = 0; i < sizeof QS_TABLE_DELIMITERS - 1; i++) {
        const char delimiter = QS_TABLE_DELIMITERS[i];
        const struct delimiters found = count_delimiters(line, delimiter);
        const uint32_t header = context->delimiter_counts[i];
        const bool is_declared =
            qs_equal(line, (struct qs_span){(char[]){'s', 'e', 'p', '=', delimiter}, 5}); /* for Excel */
        if (is_declared || (context->knows_table && header > most && fits_header(found, header))) {
            context->delimiter = delimiter;
            context->knows_kind = context->is_document = true;
            most = header;
        }
        context->delimiter_counts[i] = is_skipped ? 0 : found.count;
    }
}

void qs_context_read(const struct qs_find_rules *rules, struct qs_context *context, struct qs_span record)
{
    if (reads_w3c(rules) && qs_starts_with(record, QS_W3C_FIELDS))
        context->w3c = qs_read_w3c_layout(record);
    if (context->knows_kind && context->knows_table)
        return;
    if (rules->from != QS_FROM_AUTO || !qs_is_usual_syntax(rules->syntax)) {
        context->knows_kind = context->knows_table = true;
        context->is_document = rules->from == QS_FROM_TEXT || rules->from == QS_FROM_CSV;
        context->delimiter = rules->from == QS_FROM_CSV ? ',' : 0;
        return;
    }
    record = qs_trim(record);
    if (record.size > 0 && !context->knows_kind)
        read_kind(rules, context, record);
    if (record.size > 0 && !context->knows_table)
        read_table(rules, context, record);
}

void qs_context_advance(const struct qs_find_rules *rules, struct qs_context *context, struct qs_padded text,
                        unsigned survey)
{
    struct qs_span rest = text.span;
    while (rest.size > 0 && !qs_context_is_fixed(rules, context, survey)) {
        struct qs_span record = qs_first_line(rest, rules->line_end);
        qs_context_read(rules, context, record);
        rest = qs_after_line(rest, record);
    }

    /* Of the other lines, only the last that is not empty can matter, as the header of a table. */
    while (rest.size > 0 && !context->knows_table) {
        struct qs_span record = qs_record_around(rules->kernels, rest, qs_end(rest) - 1, rules->line_end);
        qs_context_read(rules, context, record);
        rest = qs_first(rest, qs_trim(record).size > 0 ? 0 : (size_t)(record.data - rest.data));
    }
}
