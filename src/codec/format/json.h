/* Writes pairs as one JSON value: an object, a nested object, or an array of pairs. */
#ifndef QS_FORMAT_JSON_H
#define QS_FORMAT_JSON_H

#include "codec/format/repeats.h"
#include "codec/format/tree.h"

enum qs_json_shape { QS_JSON_FLAT, QS_JSON_NESTED, QS_JSON_PAIRS };

struct qs_json_layout {
    enum qs_json_shape shape;
    enum qs_dups dups;
};

/* Working memory, which is reused from one record to the next. */
struct qs_json_formatter {
    struct qs_table table;
    struct qs_repeats repeats;
    struct qs_path_reader paths;
    struct qs_tree tree;
};

void qs_json_formatter_init(struct qs_json_formatter *json, const struct qs_kernels *kernels,
                            struct qs_seed seed, bool dots);
void qs_json_formatter_free(struct qs_json_formatter *json);

/* Appends the value and a comma. The pairs are escaped for JSON already, and some may be dropped. */
enum qs_status qs_append_json(struct qs_json_formatter *json, struct qs_json_layout layout,
                              struct qs_json_writer writer, struct qs_pairs *pairs, struct qs_buffer *out);

/* With more pairs than this, two keys are likely to hash alike by chance. */
enum { QS_FEW_PAIRS = 40 };

/* The usual case: appends a flat, compact object, in the same loop that looks for repeated keys.
 * Returns false, having appended nothing, if a key may repeat or memory ran out. */
QS_INLINE bool qs_try_append_distinct(struct qs_json_formatter *json, struct qs_pairs pairs,
                                      struct qs_buffer *out)
{
    const struct qs_json_writer writer = {0};
    struct qs_slots slots;
    char *at = qs_reserve(out, pairs.bytes + (QS_FEW_PAIRS + 1) * qs_json_overhead(writer, 0));
    if (!at || pairs.count > QS_FEW_PAIRS || !qs_table_start(&json->table, QS_FEW_PAIRS, &slots))
        return false;
    at = qs_json_write_open(at, '{');
    for (const struct qs_pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        struct qs_span key = qs_field_in(pairs.text, pair->key);
        uint32_t *slot = qs_home_slot(slots, qs_rough_hash(key));
        if (QS_RARELY(*slot >= slots.base))
            return false;
        qs_slot_set(slots, slot, 0);
        at = qs_json_write_key(at, writer, key);
        at = qs_json_write_string(at, writer, qs_field_in(pairs.text, pair->value));
    }
    qs_commit(out, qs_json_write_close(at, writer, '}'));
    return true;
}

#endif
