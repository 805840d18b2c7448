/* Skips the lines that cannot contain a wanted key, before any query is looked for in them.
 *
 * A few bytes of each key are its needle. In a line that has the key, either they stand as they are, or
 * one of them is escaped; and letters are so seldom escaped that each such escape can count as a hit. */
#ifndef QS_KEY_FILTER_H
#define QS_KEY_FILTER_H

#include "codec/base/key_list.h"
#include "codec/find/match.h"

enum { QS_FILTER_PLACES = 8, QS_NEEDLE_HASHES = 1 << 12 };

struct qs_key_filter {
    const struct qs_find_rules *rules;
    bool passes_all; /* some key has no needle */

    /* What the kernel searches for: two bytes of each pattern, or four if there are too many for that. */
    struct qs_windows by_two, by_four;
    unsigned searches;

    /* What its hits are then checked against: for each place and byte, the patterns that allow it. */
    uint8_t patterns[QS_FILTER_PLACES][256];
    uint8_t patterns_by_hash[QS_NEEDLE_HASHES];
    unsigned short_needles;
};

/* `rules` outlives the filter. */
void qs_key_filter_init(struct qs_key_filter *filter, const struct qs_find_rules *rules);
void qs_key_filter_add(struct qs_key_filter *filter, const struct qs_pattern *key);
void qs_key_filter_add_list(struct qs_key_filter *filter, const struct qs_key_list *keys);

/* Each has room for two items more than the bytes that are searched. */
struct qs_filtered_lines {
    uint32_t *offsets; /* scratch */
    struct qs_span *records;
    struct qs_span *hits; /* of each record, a part that touches every pair that may have a key */
};

/* Lists the records of the padded `*text` that may have a key, and takes those and the skipped ones off its
 * front. It searches about `size` bytes. A NUL follows the text. */
size_t qs_filter_lines(const struct qs_key_filter *filter, struct qs_span *text, size_t size,
                       struct qs_filtered_lines lines);

/* Narrows a match to the pairs that `hits` touches. Its query has & for a sep, and no escapes.
 *
 * The & before those pairs becomes their opener, and so goes if they all do. The query's own opener must not,
 * so pairs that start the query take the next one with them. */
void qs_narrow_to_hits(const struct qs_kernels *kernels, struct qs_match *match, struct qs_span hits);

#endif
