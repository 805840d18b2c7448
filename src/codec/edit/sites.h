/* What qs knows of particular sites: which keys track there, and which links only lead elsewhere.
 *
 * A site is a host with its subdomains. One that ends in .* stands for that name in each country. */
#ifndef QS_SITES_H
#define QS_SITES_H

#include "codec/find/key_filter.h"
#include "codec/inner/inner_queries.h"

/* Adds the keys of trackers.h, and finishes the list. Returns false if memory ran out. */
bool qs_list_trackers(struct qs_key_list *trackers);

/* Has the filter find the records that may hold one. A hit may lie in the address, so a match must not be
 * narrowed to its hits. */
void qs_filter_for_trackers(struct qs_key_filter *filter, const struct qs_key_list *trackers);

bool qs_row_tracks_at(size_t row, struct qs_span url);

/* `key` is padded and decoded. */
static inline bool qs_is_tracker(const struct qs_key_list *trackers, struct qs_span key, struct qs_span url)
{
    const size_t row = qs_key_list_find(trackers, key);
    return row != QS_NOT_LISTED && (row == 0 || qs_row_tracks_at(row, url));
}

/* Whether any change would break the URL or query. */
bool qs_is_signed(struct qs_span url);

/* If the padded `*url` is a redirect link, replaces it by its last target and gives the first key that held
 * one. The target lasts until the opener is reset. */
bool qs_unwrap(struct qs_opener *opener, struct qs_span *url, struct qs_span *key);

/* Appends a target, with the bytes escaped that no URL holds, or that could end it `in_text`. */
void qs_append_target(struct qs_buffer *out, struct qs_span target, bool in_text);

#endif
