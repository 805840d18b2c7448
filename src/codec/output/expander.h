/* Writes JSON for pairs whose values have a structure of their own: lists with commas, URLs and JSON.
 *
 * It takes the pairs still encoded, because only then can a comma be told from %2C. It renders each value
 * as compact JSON, and hands the result to the ordinary JSON formatter. */
#ifndef QS_EXPANDER_H
#define QS_EXPANDER_H

#include "codec/inner/inner_queries.h"
#include "codec/output/json.h"
#include "codec/output/json_text.h"
#include "codec/split/splitter.h"

struct qs_expansion {
    bool comma_arrays; /* a value with raw commas is an array */
    bool deep;         /* a value that holds a query, or is JSON, becomes that */
    struct qs_decoding decoding;
    struct qs_repair_rules repair;
};

/* What one query needs while the queries in its values are expanded. */
struct qs_expander_level {
    struct qs_splitter splitter; /* for the query in a value */
    struct qs_buffer decoded;    /* the key or value in hand */
    struct qs_buffer rendered;   /* the keys and values so far */
    struct qs_buffer pairs;      /* the query's, and one for its fragment */
};

struct qs_expander {
    const struct qs_kernels *kernels;
    struct qs_expansion rules;
    struct qs_json_layout layout;
    struct qs_set special;        /* text with none of these bytes is its own JSON string */
    struct qs_repairer repairer;  /* from decoded bytes to the inside of a JSON string */
    struct qs_repairer converter; /* from decoded bytes to UTF-8 */
    struct qs_json_compactor compactor;
    struct qs_layers layers;
    struct qs_span fragment;  /* the caller may set this to the pairs in the next query's fragment */
    struct qs_buffer compact; /* a record that is about to be indented */
    struct qs_expander_level levels[QS_MAX_LEVELS + 1];
};

static inline bool qs_expands_anything(struct qs_expansion rules)
{
    return rules.comma_arrays || rules.deep;
}

void qs_expander_init(struct qs_expander *expander, const struct qs_kernels *kernels,
                      struct qs_expansion rules, struct qs_json_layout layout);
void qs_expander_free(struct qs_expander *expander);

/* As qs_append_json, for the pairs of a splitter with `keeps_encoded`. Their items are overwritten. */
enum qs_status qs_append_expanded(struct qs_expander *expander, struct qs_json_formatter *json,
                                  struct qs_json_writer writer, struct qs_pairs pairs, struct qs_buffer *out);

#endif
