/* Writes pairs as one JSON value: an object, a nested object, or an array of pairs. */
#ifndef QS_FORMAT_JSON_H
#define QS_FORMAT_JSON_H

#include "codec/output/repeats.h"
#include "codec/output/tree_writer.h"
#include "codec/split/splitter.h"

enum qs_json_shape { QS_JSON_FLAT, QS_JSON_NESTED, QS_JSON_PAIRS };

struct qs_json_layout {
    enum qs_json_shape shape;
    enum qs_dups dups;
};

enum { QS_KEY_HASH_BITS = 12 };

/* Working memory, which is reused from one record to the next. */
struct qs_json_formatter {
    struct qs_table table;
    struct qs_repeats repeats;
    struct qs_path_reader paths;
    struct qs_tree tree;

    /* For each hash, the last record that had such a key. Numbers wrap, which can only suggest a repeat. */
    uint16_t record;
    uint16_t last_records[1 << QS_KEY_HASH_BITS];
};

void qs_json_formatter_init(struct qs_json_formatter *json, const struct qs_kernels *kernels,
                            struct qs_seed seed, bool dots);
void qs_json_formatter_free(struct qs_json_formatter *json);

/* Appends the value and a comma. The pairs are escaped for JSON already, and some may be dropped. */
enum qs_status qs_append_json(struct qs_json_formatter *json, struct qs_json_layout layout,
                              struct qs_json_writer writer, struct qs_pairs *pairs, struct qs_buffer *out);

/* The usual case, in one pass: appends a flat, compact object and a line end. Returns false, having
 * appended nothing, if a key may repeat or memory ran out. */
bool qs_append_distinct(struct qs_json_formatter *json, const struct qs_pairs *pairs, char line_end,
                        struct qs_buffer *out);

/* The same, for the splitter's queries from `number` on. Returns the first that it did not append: one for
 * which that fails, one that is not ready, or `end`. */
size_t qs_append_distinct_queries(struct qs_json_formatter *json, const struct qs_splitter *splitter,
                                  size_t number, size_t end, char line_end, struct qs_buffer *out);

#endif
