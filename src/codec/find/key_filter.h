/* Finds where a wanted key may be, so that other records and fields need not be read.
 *
 * A few bytes of each key are its needle. In a line that has the key, either they stand as they are, or
 * one of them is escaped; and letters are so seldom escaped that each such escape can count as a hit. */
#ifndef QS_KEY_FILTER_H
#define QS_KEY_FILTER_H

#include "codec/base/key_list.h"
#include "codec/find/match.h"
#include "codec/read/hits.h"

enum { QS_FILTER_PLACES = 8, QS_SEARCHES = 8, QS_NEEDLE_HASHES = 1 << 9 };

struct qs_key_filter {
    const struct qs_find_rules *rules;
    bool passes_all; /* some key has no needle */

    /* What the kernel searches for: two bytes of each pattern, or four if there are too many for that. */
    struct qs_windows by_two, by_four;
    unsigned searches;
    uint64_t searched_bytes[QS_SEARCHES][QS_WINDOW]; /* a summary of each set */

    /* What its hits are then checked against: for each place and byte, the patterns that allow it. */
    uint16_t patterns[QS_FILTER_PLACES][256];
    uint16_t open_places[QS_FILTER_PLACES]; /* those that allow any byte */
    struct qs_needle {
        uint64_t word, ignored;
    } needles[QS_NEEDLE_HASHES]; /* the long ones, with the bytes before them */
    bool is_in_needle[256];
    unsigned short_needles;
};

/* `rules` outlives the filter. */
void qs_key_filter_init(struct qs_key_filter *filter, const struct qs_find_rules *rules);
void qs_key_filter_add(struct qs_key_filter *filter, const struct qs_pattern *key);
void qs_key_filter_add_list(struct qs_key_filter *filter, const struct qs_key_list *keys);

/* The hits in the padded `text`, which lie in `offsets`. Each is inside the key that it may show. */
struct qs_hits qs_find_keys(const struct qs_key_filter *filter, struct qs_span text,
                            struct qs_buffer *offsets);

/* Narrows a match to the pairs that `hits`, a part of its query, touches. Its query has & for a sep, and no
 * view.
 *
 * The & before those pairs becomes their opener, and so goes if they all do. The query's own opener must not,
 * so pairs that start the query take the next one with them. */
void qs_narrow_to_hits(const struct qs_kernels *kernels, struct qs_match *match, struct qs_span hits);

#endif
