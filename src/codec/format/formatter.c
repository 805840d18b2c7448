#include "codec/format/formatter.h"

/* With more than this, two keys are likely to hash alike by chance. */
enum { FEW_PAIRS = 40 };

void qs_formatter_init(struct qs_formatter *formatter, const struct qs_kernels *kernels,
                       struct qs_format_rules rules)
{
    *formatter = (struct qs_formatter){
        .rules = rules,
        .writer = {.pretty = rules.format == QS_FORMAT_PRETTY, .colour = rules.colour},
        .is_plain = rules.format == QS_FORMAT_JSON && !rules.nested && rules.dups != QS_DUPS_ARRAY,
        .table = {.seed = rules.seed},
    };
    qs_brackets_init(&formatter->brackets, kernels);
    qs_lines_writer_init(&formatter->lines, kernels, rules.line_end, rules.terminal);
    formatter->lines.has_written = rules.separator_first;
    qs_shell_writer_init(&formatter->shell, kernels, rules.prefix, rules.line_end, rules.terminal);
}

void qs_formatter_free(struct qs_formatter *formatter)
{
    qs_buffer_free(&formatter->table.storage);
    qs_buffer_free(&formatter->links);
    qs_buffer_free(&formatter->repeated);
    qs_tree_free(&formatter->tree);
    qs_shell_writer_free(&formatter->shell);
}

QS_INLINE struct qs_link *link_repeats(struct qs_formatter *formatter, const struct qs_pairs *pairs)
{
    struct qs_link *links = qs_reserve_array(&formatter->links, pairs->count, sizeof *links);
    return links && qs_link_repeats(&formatter->table, pairs, links) ? links : NULL;
}

QS_INLINE bool settle_repeats(struct qs_formatter *formatter, struct qs_pairs *pairs)
{
    if (formatter->rules.dups != QS_DUPS_FIRST && formatter->rules.dups != QS_DUPS_LAST)
        return true;
    const struct qs_link *links = link_repeats(formatter, pairs);
    if (links)
        qs_drop_repeats(pairs, links, formatter->rules.dups == QS_DUPS_LAST,
                        formatter->rules.nested ? &formatter->brackets : NULL);
    return links != NULL;
}

QS_INLINE char *put_values(char *at, struct qs_json_writer writer, const char *text,
                           const struct qs_field *values, size_t count)
{
    struct qs_json_writer inside = qs_json_writer_inside(writer);
    at = qs_json_write_open(at, '[');
    for (size_t i = 0; i < count; i++)
        at = qs_json_write_string(qs_json_write_line(at, inside), inside, qs_field_in(text, values[i]));
    return qs_json_write_close(at, writer, ']');
}

/* `pairs` is a copy, so that the compiler need not fear that the output overwrites it. */
QS_INLINE char *put_object(char *at, struct qs_json_writer writer, struct qs_pairs pairs,
                           const struct qs_link *links, const struct qs_field *repeated, bool always_arrays)
{
    struct qs_json_writer inside = qs_json_writer_inside(writer);
    at = qs_json_write_open(at, '{');
    for (size_t i = 0; i < pairs.count; i++) {
        size_t count = links[i].count;
        if (count == 0)
            continue;
        at = qs_json_write_key(at, inside, qs_key(&pairs, i));
        if (count > 1) {
            at = put_values(at, inside, pairs.text, repeated, count);
            repeated += count;
        } else if (always_arrays) {
            at = put_values(at, inside, pairs.text, &pairs.items[i].value, 1);
        } else {
            at = qs_json_write_string(at, inside, qs_value(&pairs, i));
        }
    }
    return qs_json_write_close(at, writer, '}');
}

static char *put_pairs(char *at, struct qs_pairs pairs)
{
    const struct qs_json_writer writer = {0};
    at = qs_json_write_open(at, '[');
    for (size_t i = 0; i < pairs.count; i++) {
        at = qs_json_write_string(qs_json_write_open(at, '['), writer, qs_key(&pairs, i));
        at = qs_json_write_close(qs_json_write_string(at, writer, qs_value(&pairs, i)), writer, ']');
    }
    return qs_json_write_close(at, writer, ']');
}

static enum qs_status append_nested(struct qs_formatter *formatter, struct qs_json_writer writer,
                                    const struct qs_pairs *pairs, struct qs_buffer *out)
{
    enum qs_status status = qs_tree_build(&formatter->tree, &formatter->table, &formatter->brackets, pairs);
    if (status != QS_OK)
        return status;
    char *at = qs_reserve(out, pairs->bytes + qs_tree_overhead(&formatter->tree, writer));
    if (!at)
        return QS_NO_MEMORY;
    qs_commit(out, qs_tree_put(at, writer, &formatter->tree));
    return QS_OK;
}

/* Appends one JSON value and its comma. */
QS_INLINE enum qs_status append_json(struct qs_formatter *formatter, struct qs_json_writer writer,
                                     const struct qs_pairs *pairs, struct qs_buffer *out)
{
    if (formatter->rules.nested)
        return append_nested(formatter, writer, pairs, out);
    char *at = qs_reserve(out, pairs->bytes + (pairs->count + 1) * 2 * qs_json_writer_overhead(writer, 2));
    if (!at)
        return QS_NO_MEMORY;
    if (formatter->rules.format == QS_FORMAT_PAIRS) {
        qs_commit(out, put_pairs(at, *pairs));
        return QS_OK;
    }
    struct qs_link *links = link_repeats(formatter, pairs);
    struct qs_field *repeated = qs_reserve_array(&formatter->repeated, pairs->count, sizeof *repeated);
    if (!links || !repeated)
        return QS_NO_MEMORY;
    qs_gather_repeats(pairs, links, repeated);
    bool always_arrays = formatter->rules.dups == QS_DUPS_ARRAY;
    /* With a constant writer, the compiler leaves all of the layout out of the usual loop. */
    qs_commit(out, writer.pretty
                       ? put_object(at, writer, *pairs, links, repeated, always_arrays)
                       : put_object(at, (struct qs_json_writer){0}, *pairs, links, repeated, always_arrays));
    return QS_OK;
}

QS_OUTLINE enum qs_status format_any(struct qs_formatter *formatter, struct qs_pairs *pairs,
                                     struct qs_buffer *out)
{
    if (!settle_repeats(formatter, pairs))
        return QS_NO_MEMORY;
    if (formatter->rules.format == QS_FORMAT_SH)
        return qs_write_shell(&formatter->shell, &formatter->table, pairs, out);
    if (formatter->rules.format == QS_FORMAT_LINES) {
        qs_write_lines(&formatter->lines, pairs, out);
        return QS_OK;
    }
    enum qs_status status = append_json(formatter, formatter->writer, pairs, out);
    if (status == QS_OK)
        out->data[out->size - 1] = formatter->rules.line_end;
    return status;
}

/* Writes the object in the one loop that looks for repeats. Gives up if two keys so much as hash alike. */
QS_INLINE char *put_distinct(char *at, struct qs_slots slots, struct qs_pairs pairs)
{
    const struct qs_json_writer writer = {0};
    at = qs_json_write_open(at, '{');
    for (const struct qs_pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        struct qs_span key = qs_field_in(pairs.text, pair->key);
        uint32_t *slot = qs_home_slot(slots, qs_rough_hash(key));
        if (QS_RARELY(*slot >= slots.base))
            return NULL;
        qs_slot_set(slots, slot, 0);
        at = qs_json_write_string(qs_json_write_key(at, writer, key), writer,
                                  qs_field_in(pairs.text, pair->value));
    }
    return qs_json_write_close(at, writer, '}');
}

enum qs_status qs_format_record(struct qs_formatter *formatter, struct qs_pairs *pairs, struct qs_buffer *out)
{
    if (!formatter->is_plain || pairs->count > FEW_PAIRS)
        return format_any(formatter, pairs, out);
    struct qs_slots slots;
    char *at = qs_reserve(out, pairs->bytes +
                                   (FEW_PAIRS + 1) * qs_json_writer_overhead((struct qs_json_writer){0}, 0));
    if (!at || !qs_table_start(&formatter->table, FEW_PAIRS, &slots))
        return QS_NO_MEMORY;
    at = put_distinct(at, slots, *pairs);
    if (!at)
        return format_any(formatter, pairs, out);
    at[-1] = formatter->rules.line_end;
    qs_commit(out, at);
    return QS_OK;
}

static enum qs_status append_member_pairs(struct qs_formatter *formatter, struct qs_json_writer writer,
                                          const struct qs_member *member, struct qs_buffer *out)
{
    const struct qs_format_rules rules = formatter->rules;
    if (member->is_plain)
        formatter->rules = (struct qs_format_rules){.format = QS_FORMAT_JSON};
    enum qs_status status = settle_repeats(formatter, member->pairs)
                                ? append_json(formatter, writer, member->pairs, out)
                                : QS_NO_MEMORY;
    formatter->rules = rules;
    return status;
}

enum qs_status qs_format_members(struct qs_formatter *formatter, const struct qs_member *members,
                                 size_t count, struct qs_buffer *out)
{
    const struct qs_json_writer inside = qs_json_writer_inside(formatter->writer);
    const size_t overhead = qs_json_writer_overhead(inside, 0);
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
