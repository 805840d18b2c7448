#include "codec/shape/shaper.h"

/* With more than this, two keys are likely to hash alike by chance. */
enum { FEW_PAIRS = 40 };

void qs_shaper_init(struct qs_shaper *shaper, const struct qs_kernels *kernels, struct qs_shaping rules)
{
    *shaper = (struct qs_shaper){
        .rules = rules,
        .pen = {.pretty = rules.format == QS_FORMAT_PRETTY, .colour = rules.colour},
        .is_plain = rules.format == QS_FORMAT_JSON && !rules.nested && rules.dups != QS_DUPS_ARRAY,
        .table = {.seed = rules.seed},
    };
    qs_brackets_init(&shaper->brackets, kernels);
    qs_lines_writer_init(&shaper->lines, kernels, rules.line_end, rules.terminal);
    qs_shell_writer_init(&shaper->shell, kernels, rules.prefix, rules.line_end, rules.terminal);
}

void qs_shaper_free(struct qs_shaper *shaper)
{
    qs_buffer_free(&shaper->table.storage);
    qs_buffer_free(&shaper->links);
    qs_buffer_free(&shaper->repeated);
    qs_tree_free(&shaper->tree);
    qs_shell_writer_free(&shaper->shell);
}

QS_INLINE struct qs_link *link_repeats(struct qs_shaper *shaper, const struct qs_pairs *pairs)
{
    struct qs_link *links = qs_reserve_array(&shaper->links, pairs->count, sizeof *links);
    return links && qs_link_repeats(&shaper->table, pairs, links) ? links : NULL;
}

QS_INLINE bool settle_repeats(struct qs_shaper *shaper, struct qs_pairs *pairs)
{
    if (shaper->rules.dups != QS_DUPS_FIRST && shaper->rules.dups != QS_DUPS_LAST)
        return true;
    const struct qs_link *links = link_repeats(shaper, pairs);
    if (links)
        qs_drop_repeats(pairs, links, shaper->rules.dups == QS_DUPS_LAST,
                        shaper->rules.nested ? &shaper->brackets : NULL);
    return links != NULL;
}

QS_INLINE char *put_values(char *at, struct qs_pen pen, const char *text, const struct qs_field *values,
                           size_t count)
{
    struct qs_pen inside = qs_pen_inside(pen);
    at = qs_pen_open(at, '[');
    for (size_t i = 0; i < count; i++)
        at = qs_pen_string(qs_pen_line(at, inside), inside, qs_field_in(text, values[i]));
    return qs_pen_close(at, pen, ']');
}

/* `pairs` is a copy, so that the compiler need not fear that the output overwrites it. */
QS_INLINE char *put_object(char *at, struct qs_pen pen, struct qs_pairs pairs, const struct qs_link *links,
                           const struct qs_field *repeated, bool always_arrays)
{
    struct qs_pen inside = qs_pen_inside(pen);
    at = qs_pen_open(at, '{');
    for (size_t i = 0; i < pairs.count; i++) {
        size_t count = links[i].count;
        if (count == 0)
            continue;
        at = qs_pen_key(at, inside, qs_key(&pairs, i));
        if (count > 1) {
            at = put_values(at, inside, pairs.text, repeated, count);
            repeated += count;
        } else if (always_arrays) {
            at = put_values(at, inside, pairs.text, &pairs.items[i].value, 1);
        } else {
            at = qs_pen_string(at, inside, qs_value(&pairs, i));
        }
    }
    return qs_pen_close(at, pen, '}');
}

static char *put_pairs(char *at, struct qs_pairs pairs)
{
    const struct qs_pen pen = {0};
    at = qs_pen_open(at, '[');
    for (size_t i = 0; i < pairs.count; i++) {
        at = qs_pen_string(qs_pen_open(at, '['), pen, qs_key(&pairs, i));
        at = qs_pen_close(qs_pen_string(at, pen, qs_value(&pairs, i)), pen, ']');
    }
    return qs_pen_close(at, pen, ']');
}

static enum qs_status append_nested(struct qs_shaper *shaper, struct qs_pen pen, const struct qs_pairs *pairs,
                                    struct qs_buffer *out)
{
    enum qs_status status = qs_tree_build(&shaper->tree, &shaper->table, &shaper->brackets, pairs);
    if (status != QS_OK)
        return status;
    char *at = qs_reserve(out, pairs->bytes + qs_tree_overhead(&shaper->tree, pen));
    if (!at)
        return QS_NO_MEMORY;
    qs_commit(out, qs_tree_put(at, pen, &shaper->tree));
    return QS_OK;
}

/* Appends one JSON value and its comma. */
QS_INLINE enum qs_status append_json(struct qs_shaper *shaper, struct qs_pen pen,
                                     const struct qs_pairs *pairs, struct qs_buffer *out)
{
    if (shaper->rules.nested)
        return append_nested(shaper, pen, pairs, out);
    char *at = qs_reserve(out, pairs->bytes + (pairs->count + 1) * 2 * qs_pen_overhead(pen, 2));
    if (!at)
        return QS_NO_MEMORY;
    if (shaper->rules.format == QS_FORMAT_PAIRS) {
        qs_commit(out, put_pairs(at, *pairs));
        return QS_OK;
    }
    struct qs_link *links = link_repeats(shaper, pairs);
    struct qs_field *repeated = qs_reserve_array(&shaper->repeated, pairs->count, sizeof *repeated);
    if (!links || !repeated)
        return QS_NO_MEMORY;
    qs_gather_repeats(pairs, links, repeated);
    bool always_arrays = shaper->rules.dups == QS_DUPS_ARRAY;
    /* With a constant pen, the compiler leaves all of the layout out of the usual loop. */
    qs_commit(out, pen.pretty ? put_object(at, pen, *pairs, links, repeated, always_arrays)
                              : put_object(at, (struct qs_pen){0}, *pairs, links, repeated, always_arrays));
    return QS_OK;
}

QS_OUTLINE enum qs_status shape_any(struct qs_shaper *shaper, struct qs_pairs *pairs, struct qs_buffer *out)
{
    if (!settle_repeats(shaper, pairs))
        return QS_NO_MEMORY;
    if (shaper->rules.format == QS_FORMAT_SH)
        return qs_write_shell(&shaper->shell, &shaper->table, pairs, out);
    if (shaper->rules.format == QS_FORMAT_LINES) {
        qs_write_lines(&shaper->lines, pairs, out);
        return QS_OK;
    }
    enum qs_status status = append_json(shaper, shaper->pen, pairs, out);
    if (status == QS_OK)
        out->data[out->size - 1] = shaper->rules.line_end;
    return status;
}

/* Writes the object in the one loop that looks for repeats. Gives up if two keys so much as hash alike. */
QS_INLINE char *put_distinct(char *at, struct qs_slots slots, struct qs_pairs pairs)
{
    const struct qs_pen pen = {0};
    at = qs_pen_open(at, '{');
    for (const struct qs_pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        struct qs_span key = qs_field_in(pairs.text, pair->key);
        uint32_t *slot = qs_home_slot(slots, qs_rough_hash(key));
        if (QS_RARELY(*slot >= slots.base))
            return NULL;
        qs_slot_set(slots, slot, 0);
        at = qs_pen_string(qs_pen_key(at, pen, key), pen, qs_field_in(pairs.text, pair->value));
    }
    return qs_pen_close(at, pen, '}');
}

enum qs_status qs_shape(struct qs_shaper *shaper, struct qs_pairs *pairs, struct qs_buffer *out)
{
    if (!shaper->is_plain || pairs->count > FEW_PAIRS)
        return shape_any(shaper, pairs, out);
    struct qs_slots slots;
    char *at = qs_reserve(out, pairs->bytes + (FEW_PAIRS + 1) * qs_pen_overhead((struct qs_pen){0}, 0));
    if (!at || !qs_table_start(&shaper->table, FEW_PAIRS, &slots))
        return QS_NO_MEMORY;
    at = put_distinct(at, slots, *pairs);
    if (!at)
        return shape_any(shaper, pairs, out);
    at[-1] = shaper->rules.line_end;
    qs_commit(out, at);
    return QS_OK;
}

enum qs_status qs_shape_envelope(struct qs_shaper *shaper, struct qs_envelope *envelope,
                                 struct qs_buffer *out)
{
    static const char names[4][QS_USUAL_KEY] = {"method", "path", "query", "form"};
    const struct qs_span texts[2] = {envelope->method, envelope->path};
    struct qs_pairs *parts[2] = {&envelope->query, &envelope->form};
    const struct qs_pen inside = qs_pen_inside(shaper->pen);
    const size_t room = texts[0].size + texts[1].size + 4 * (QS_USUAL_KEY + qs_pen_overhead(inside, 0));

    char *at = qs_reserve(out, room);
    if (!at)
        return QS_NO_MEMORY;
    at = qs_pen_open(at, '{');
    for (size_t i = 0; i < 2; i++)
        at = qs_pen_string(qs_pen_key(at, inside, qs_string(names[i])), inside, texts[i]);
    for (size_t i = 0; i < 2; i++) {
        qs_commit(out, qs_pen_key(at, inside, qs_string(names[2 + i])));
        enum qs_status status =
            settle_repeats(shaper, parts[i]) ? append_json(shaper, inside, parts[i], out) : QS_NO_MEMORY;
        if (status != QS_OK)
            return status;
        at = qs_reserve(out, room);
        if (!at)
            return QS_NO_MEMORY;
    }
    at = qs_pen_close(at, shaper->pen, '}');
    at[-1] = shaper->rules.line_end;
    qs_commit(out, at);
    return QS_OK;
}
