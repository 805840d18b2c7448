#include "codec/read/context.h"

#include "codec/read/formats.h"

enum { MOST_TITLE_LINES = 64 };

void qs_copy_context(struct qs_context *to, const struct qs_context *from)
{
    memcpy(to, from, offsetof(struct qs_context, table.line) + from->table.size + from->table.line_end_size);
}

unsigned qs_survey(const struct qs_read_rules *rules, struct qs_padded text, size_t *line_ends)
{
    static const struct qs_set starts[2] = {QS_SET_OF('#'), QS_SET_OF('F')};
    const struct qs_line_survey lines = rules->kernels->survey_lines(text.span, rules->line_end, starts);
    *line_ends = lines.line_ends;
    if (rules->has_plain_records)
        return 0;
    const bool may_have_fields = lines.has_start || qs_starts_with(text.span, QS_LITERAL(QS_SURVEYED_START));
    return (may_have_fields && qs_holds(text.span, QS_W3C_FIELDS) ? QS_HAS_W3C_FIELDS : 0U) |
           (lines.has_lone_cr ? QS_HAS_LONE_CR : 0U);
}

/* A title of one word says nothing of what follows it, unless it ends as the first line of YAML does. */
static void learn_kind(const struct qs_read_rules *rules, struct qs_context *context, struct qs_span line)
{
    struct qs_request request;
    const bool has_query = qs_holds_any(line, QS_LITERAL("=?/"));
    context->is_xml = qs_starts_with(line, QS_LITERAL("<?xml"));
    context->is_code = context->is_xml || qs_starts_like_comment(line);
    context->is_document = !qs_is_list_item(line, QS_IN_LIST, false) || qs_is_logfmt(line) ||
                           (!has_query && qs_ends_with(line, QS_LITERAL(":"))) ||
                           qs_find_request(rules->kernels, line, &request);
    context->knows_kind = context->is_document || has_query;
}

/* The header is the first line that could be one and that the next row fits. It comes before any query.
 * Returns whether it changed. */
static bool learn_table(const struct qs_read_rules *rules, struct qs_context *context, struct qs_span line)
{
    struct qs_table_header *table = &context->table;
    const bool had_header = table->columns > 0;
    if (had_header && (qs_fits_header(table, line) || table->has_secret)) {
        context->knows_kind = context->knows_table = context->is_document = true;
        return false;
    }
    table->columns = 0;
    if (qs_read_header(rules, table, line))
        return true;
    if (qs_assume_cloudfront(table, line)) {
        context->knows_kind = context->knows_table = context->is_document = true;
        return true;
    }
    const bool is_declared =
        line.size == strlen("sep=,") && qs_starts_with(line, QS_LITERAL("sep=")); /* by Excel */
    if (is_declared)
        table->delimiter = qs_end(line)[-1];
    else if (had_header)
        table->delimiter = rules->delimiter;
    context->knows_table = !is_declared && !qs_starts_with(line, QS_LITERAL("#")) &&
                           (qs_holds_byte(line, '=') || qs_holds(line, QS_LITERAL("://")));
    return had_header;
}

static bool learn(const struct qs_read_rules *rules, struct qs_context *context, struct qs_span record)
{
    if (rules->has_plain_records) {
        context->knows_kind = context->knows_table = true;
        return false;
    }
    if (qs_read_w3c_header(&context->table, record)) {
        context->knows_kind = context->knows_table = context->is_document = true;
        return true;
    }
    if (qs_context_is_fixed(context, 0))
        return false;
    if (rules->is_text && !context->knows_kind) {
        context->knows_kind = true;
        context->is_document = rules->is_document;
        context->table.delimiter = rules->delimiter;
    }
    const struct qs_span line = qs_trim(record);
    if (line.size > 0 && !context->knows_kind)
        learn_kind(rules, context, line);
    const bool has_changed =
        line.size > 0 && !context->knows_table && !rules->is_operand && learn_table(rules, context, record);
    if (++context->lines_read == MOST_TITLE_LINES)
        context->knows_kind = context->knows_table = true;
    return has_changed;
}

bool qs_learn_from(const struct qs_read_rules *rules, struct qs_context *context, struct qs_span record,
                   size_t line)
{
    struct qs_table_header *table = &context->table;
    if (!learn(rules, context, record))
        return false;
    const struct qs_span line_end =
        *qs_end(record) == '\r' ? QS_LITERAL("\r\n") : (struct qs_span){&rules->line_end, 1};
    qs_put(table->line + table->size, line_end);
    table->line_end_size = (uint8_t)line_end.size;
    context->header_line = line;
    return true;
}
