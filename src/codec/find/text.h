/* Finds the queries in any text: JSON, HTML, Markdown, CSV, logs, prose or code. */
#ifndef QS_FIND_TEXT_H
#define QS_FIND_TEXT_H

#include "codec/find/url_end.h"

struct qs_text_finder {
    const struct qs_find_rules *rules;
    struct qs_set triggers; /* the rules are applied only around these bytes */
    struct qs_set boundaries;
    struct qs_stop_sets stops;
};

/* `rules` outlives the finder. */
void qs_text_finder_init(struct qs_text_finder *finder, const struct qs_find_rules *rules);

/* Adds a match for each query in `part` of the padded `line`, in order. Those that do not touch
 * `wanted`, a part of the line, may be left out. `table_delimiter` may be 0. */
void qs_find_in_text(const struct qs_text_finder *finder, struct qs_span line, struct qs_span part,
                     struct qs_span wanted, char table_delimiter, struct qs_buffer *matches);

#endif
