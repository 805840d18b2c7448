#include "codec/output/formatter.h"

static struct qs_json_layout layout_of(const struct qs_format_rules *rules)
{
    if (rules->format == QS_FORMAT_PAIRS)
        return (struct qs_json_layout){QS_JSON_PAIRS, rules->dups};
    return (struct qs_json_layout){rules->nested ? QS_JSON_NESTED : QS_JSON_FLAT, rules->dups};
}

void qs_formatter_init(struct qs_formatter *formatter, const struct qs_kernels *kernels,
                       struct qs_format_rules rules)
{
    *formatter = (struct qs_formatter){
        .rules = rules,
        .writer = {.pretty = rules.format == QS_FORMAT_PRETTY, .colour = rules.colour},
        .layout = layout_of(&rules),
        .is_flat_json = rules.format == QS_FORMAT_JSON && !rules.nested && rules.dups != QS_DUPS_ARRAY &&
                        !qs_expands_anything(rules.expansion),
    };
    qs_json_formatter_init(&formatter->json, kernels, rules.seed, rules.dots);
    if (qs_expands_anything(rules.expansion))
        qs_expander_init(&formatter->expander, kernels, rules.expansion, formatter->layout);
    qs_lines_writer_init(&formatter->lines, kernels, rules.line_end, rules.terminal);
    qs_shell_writer_init(&formatter->shell, kernels, rules.prefix, rules.line_end, rules.terminal);
}

void qs_formatter_free(struct qs_formatter *formatter)
{
    qs_json_formatter_free(&formatter->json);
    if (qs_expands_anything(formatter->rules.expansion))
        qs_expander_free(&formatter->expander);
    qs_shell_writer_free(&formatter->shell);
}

/* Appends the pairs of a query as one JSON value, and a comma. */
static enum qs_status append_query(struct qs_formatter *formatter, struct qs_json_writer writer,
                                   struct qs_pairs *pairs, struct qs_buffer *out)
{
    if (qs_expands_anything(formatter->rules.expansion))
        return qs_append_expanded(&formatter->expander, &formatter->json, writer, *pairs, out);
    return qs_append_json(&formatter->json, formatter->layout, writer, pairs, out);
}

static enum qs_status append_lines_or_shell(struct qs_formatter *formatter, struct qs_pairs *pairs,
                                            struct qs_buffer *out)
{
    struct qs_table *table = &formatter->json.table;
    if (!qs_drop_repeats(&formatter->json.repeats, table, formatter->rules.dups, NULL, pairs))
        return QS_NO_MEMORY;
    if (formatter->rules.format == QS_FORMAT_SH)
        return qs_write_shell(&formatter->shell, table, pairs, out);
    qs_write_lines(&formatter->lines, pairs, out);
    return QS_OK;
}

static enum qs_status format_any(struct qs_formatter *formatter, struct qs_pairs *pairs,
                                 struct qs_buffer *out)
{
    if (!qs_is_json_format(formatter->rules.format))
        return append_lines_or_shell(formatter, pairs, out);
    enum qs_status status = append_query(formatter, formatter->writer, pairs, out);
    if (status == QS_OK)
        out->data[out->size - 1] = formatter->rules.line_end;
    return status;
}

enum qs_status qs_format_record(struct qs_formatter *formatter, struct qs_pairs *pairs, struct qs_buffer *out)
{
    if (formatter->is_flat_json &&
        qs_append_distinct(&formatter->json, pairs, formatter->rules.line_end, out))
        return QS_OK;
    return format_any(formatter, pairs, out);
}

static enum qs_status format_query(struct qs_formatter *formatter, struct qs_splitter *splitter,
                                   size_t number, struct qs_buffer *out)
{
    const size_t start = out->size;
    /* If it is ready and flat, qs_append_distinct_queries has found a repeat in it. */
    const bool was_ready = qs_is_ready(splitter, number);
    struct qs_pairs pairs;
    enum qs_status status = qs_take_pairs(splitter, number, &pairs);
    if (status == QS_OK)
        status = was_ready ? format_any(formatter, &pairs, out) : qs_format_record(formatter, &pairs, out);
    if (out->failed)
        status = QS_NO_MEMORY;
    if (status != QS_OK)
        out->size = start;
    return status;
}

enum qs_status qs_format_queries(struct qs_formatter *formatter, struct qs_splitter *splitter, size_t *number,
                                 size_t end, struct qs_buffer *out)
{
    for (; *number < end; ++*number) {
        if (formatter->is_flat_json && qs_is_ready(splitter, *number))
            *number = qs_append_distinct_queries(&formatter->json, splitter, *number, end,
                                                 formatter->rules.line_end, out);
        if (*number == end)
            break;
        enum qs_status status = format_query(formatter, splitter, *number, out);
        if (status != QS_OK)
            return status;
    }
    return QS_OK;
}

static enum qs_status append_member_pairs(struct qs_formatter *formatter, struct qs_json_writer writer,
                                          const struct qs_member *member, struct qs_buffer *out)
{
    const struct qs_json_layout plain = {QS_JSON_FLAT, QS_DUPS_GROUP};
    return member->is_plain ? qs_append_json(&formatter->json, plain, writer, member->pairs, out)
                            : append_query(formatter, writer, member->pairs, out);
}

enum qs_status qs_format_members(struct qs_formatter *formatter, const struct qs_member *members,
                                 size_t count, struct qs_buffer *out)
{
    const struct qs_json_writer inside = qs_json_inside(formatter->writer);
    const size_t overhead = qs_json_overhead(inside, 0);
    qs_append_byte(out, '{');
    for (const struct qs_member *member = members; member < members + count; member++) {
        char *at = qs_reserve(out, member->name.size + member->text.size + overhead);
        if (!at)
            return QS_NO_MEMORY;
        at = qs_json_write_key(at, inside, member->name);
        qs_commit(out, member->pairs ? at : qs_json_write_string(at, inside, member->text));
        enum qs_status status = member->pairs ? append_member_pairs(formatter, inside, member, out) : QS_OK;
        if (status != QS_OK)
            return status;
    }
    char *at = qs_reserve(out, overhead);
    if (!at)
        return QS_NO_MEMORY;
    at = qs_json_write_close(at, formatter->writer, '}');
    at[-1] = formatter->rules.line_end;
    qs_commit(out, at);
    return QS_OK;
}
