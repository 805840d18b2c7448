#include "codec/output/json.h"

void qs_json_formatter_init(struct qs_json_formatter *json, const struct qs_kernels *kernels,
                            struct qs_seed seed, bool dots)
{
    *json = (struct qs_json_formatter){.table = {.seed = seed}};
    qs_path_reader_init(&json->paths, kernels, dots);
}

void qs_json_formatter_free(struct qs_json_formatter *json)
{
    qs_buffer_free(&json->table.storage);
    qs_repeats_free(&json->repeats);
    qs_tree_free(&json->tree);
}

QS_INLINE char *put_array(char *at, struct qs_json_writer writer, const char *text,
                          const struct qs_extent *values, size_t count)
{
    struct qs_json_writer inside = qs_json_inside(writer);
    at = qs_json_write_open(at, '[');
    for (size_t i = 0; i < count; i++)
        at = qs_json_write_elements(qs_json_write_line(at, inside), inside, qs_extent_in(text, values[i]));
    return qs_json_write_close_filled(at, writer, ']');
}

/* `pairs` is a copy, so that the compiler knows that the output does not overwrite it. */
QS_INLINE char *put_object(char *at, struct qs_json_writer writer, struct qs_pairs pairs,
                           struct qs_groups groups, bool always_arrays)
{
    struct qs_json_writer inside = qs_json_inside(writer);
    at = qs_json_write_open(at, '{');
    for (size_t i = 0; i < pairs.count; i++) {
        size_t count = groups.links[i].count;
        if (count == 0)
            continue;
        at = qs_json_write_key(at, inside, qs_key(&pairs, i));
        if (count > 1) {
            at = put_array(at, inside, pairs.text, groups.values, count);
            groups.values += count;
        } else if (always_arrays) {
            at = put_array(at, inside, pairs.text, &pairs.items[i].value, 1);
        } else {
            at = qs_json_write_value(at, inside, qs_value(&pairs, i));
        }
    }
    return qs_json_write_close(at, writer, '}');
}

static char *put_pairs(char *at, bool rendered, struct qs_pairs pairs)
{
    const struct qs_json_writer writer = {.rendered = rendered};
    at = qs_json_write_open(at, '[');
    for (size_t i = 0; i < pairs.count; i++) {
        at = qs_json_write_string(qs_json_write_open(at, '['), writer, qs_key(&pairs, i));
        at = qs_json_write_close_filled(qs_json_write_value(at, writer, qs_value(&pairs, i)), writer, ']');
    }
    return qs_json_write_close(at, writer, ']');
}

static enum qs_status append_nested(struct qs_json_formatter *json, struct qs_json_writer writer,
                                    const struct qs_pairs *pairs, struct qs_buffer *out)
{
    enum qs_status status = qs_tree_build(&json->tree, &json->table, &json->paths, pairs);
    if (status != QS_OK)
        return status;
    char *at = qs_reserve(out, pairs->bytes + qs_tree_overhead(&json->tree, writer));
    if (!at)
        return QS_NO_MEMORY;
    qs_commit(out, qs_tree_put(at, writer, &json->tree));
    return QS_OK;
}

enum qs_status qs_append_json(struct qs_json_formatter *json, struct qs_json_layout layout,
                              struct qs_json_writer writer, struct qs_pairs *pairs, struct qs_buffer *out)
{
    const bool is_nested = layout.shape == QS_JSON_NESTED;
    if (!qs_drop_repeats(&json->repeats, &json->table, layout.dups, is_nested ? &json->paths : NULL, pairs))
        return QS_NO_MEMORY;
    if (is_nested)
        return append_nested(json, writer, pairs, out);
    char *at = qs_reserve(out, pairs->bytes + (pairs->count + 1) * 2 * qs_json_overhead(writer, 2));
    if (!at)
        return QS_NO_MEMORY;
    if (layout.shape == QS_JSON_PAIRS) {
        qs_commit(out, put_pairs(at, writer.rendered, *pairs));
        return QS_OK;
    }
    struct qs_groups groups;
    if (!qs_group_repeats(&json->repeats, &json->table, pairs, &groups))
        return QS_NO_MEMORY;
    const bool always_arrays = layout.dups == QS_DUPS_ARRAY;
    qs_commit(out, qs_json_is_default(writer)
                       ? put_object(at, (struct qs_json_writer){0}, *pairs, groups, always_arrays)
                       : put_object(at, writer, *pairs, groups, always_arrays));
    return QS_OK;
}

static char *reserve_distinct(struct qs_buffer *out, size_t bytes, size_t pairs, size_t records)
{
    return qs_reserve(out, bytes + (pairs + records) * qs_json_overhead((struct qs_json_writer){0}, 0));
}

/* Writes the object in the loop that looks for repeats, and returns NULL if two keys hash alike.
 * The punctuation between two texts takes one store, the next opening quote included. */
QS_INLINE char *put_distinct(char *at, struct qs_json_formatter *json, const char *text,
                             const struct qs_pair *pair, const struct qs_pair *end, char line_end)
{
    const uint16_t record = ++json->record;
    const bool is_empty = pair == end;
    at = qs_put(at, QS_LITERAL("{\""));
    for (; pair < end; pair++) {
        const struct qs_span key = qs_extent_in(text, pair->key);
        const struct qs_span value = qs_extent_in(text, pair->value);
        uint16_t *last_record = &json->last_records[qs_rough_hash(key, QS_KEY_HASH_BITS)];
        if (QS_RARELY(*last_record == record))
            return NULL;
        *last_record = record;
        at = qs_put(qs_put_padded(at, key, QS_USUAL_KEY), QS_LITERAL("\":\" ")) - 1;
        at = qs_put(qs_put_padded(at, value, QS_USUAL_VALUE), QS_LITERAL("\",\" ")) - 1;
    }
    at -= is_empty ? 1 : 2; /* the last opening quote, and its comma */
    at[0] = '}';
    at[1] = line_end;
    return at + 2;
}

bool qs_append_distinct(struct qs_json_formatter *json, const struct qs_pairs *pairs, char line_end,
                        struct qs_buffer *out)
{
    char *at = reserve_distinct(out, pairs->bytes, pairs->count, 1);
    if (at)
        at = put_distinct(at, json, pairs->text, pairs->items, pairs->items + pairs->count, line_end);
    if (at)
        qs_commit(out, at);
    return at != NULL;
}

size_t qs_append_distinct_queries(struct qs_json_formatter *json, const struct qs_splitter *splitter,
                                  size_t number, size_t end, char line_end, struct qs_buffer *out)
{
    const struct qs_index index = splitter->index;
    const char *text = splitter->pair_text;
    const size_t ready_end = qs_ready_end(splitter);
    const struct qs_pairs all = qs_indexed_pairs(splitter, number, end);
    const struct qs_pair *pair = all.items;
    char *at = reserve_distinct(out, all.bytes, all.count, end - number);
    if (!at)
        return number;
    for (; number < end && index.bounds[index.firsts[number + 1]] < ready_end; number++) {
        const struct qs_pair *next = index.pairs + index.firsts[number + 1];
        char *after = put_distinct(at, json, text, pair, next, line_end);
        if (!after)
            break;
        at = after;
        pair = next;
    }
    qs_commit(out, at);
    return number;
}
