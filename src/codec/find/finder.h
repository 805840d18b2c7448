/* Finds the queries in records, by a walk over their fields.
 *
 *   entry, har    a log entry gives its request's query, and an edit every copy of that
 *   facts         what else the record says about a query
 *   key_filter    which records and fields need not be read */
#ifndef QS_FINDER_H
#define QS_FINDER_H

#include "codec/find/facts.h"
#include "codec/read/hits.h"

/* It starts as zeros, and must not be moved once it is initialised. */
struct qs_finder {
    struct qs_find_rules rules;
    struct qs_field_reader reader;
    struct qs_set not_query; /* all that a record needs to be more than a query */
    struct qs_hits
        hits; /* the caller may set these for a batch. Queries that touch none may then be left out */
    struct qs_buffer storage;
    struct qs_buffer *found; /* where matches go */
    size_t entries_found, facts_gathered;
    uint64_t names_found; /* a bit for each of the rules' first names that a record has had, and the last for
                             from_name */
    struct qs_match *matches;
    size_t match_count;
};

#define QS_FROM_NAME_BIT ((uint64_t)1 << 63)

struct qs_read_rules qs_read_rules_of(const struct qs_find_rules *rules);

void qs_finder_init(struct qs_finder *finder, const struct qs_find_rules *rules);
void qs_finder_free(struct qs_finder *finder);

/* Replaces finder->matches with those of the records, in order. The records have no last line ends, lie in
 * order in one padded text, and have the context that the finder's reader was last given. Returns QS_OK or
 * QS_NO_MEMORY. */
enum qs_status qs_find_queries(struct qs_finder *finder, const struct qs_span *records, size_t count);

/* Appends the matches in a value that qs_open_inner_url has opened. Their views last until the finder's arena
 * is released. */
enum qs_status qs_find_in_value(struct qs_finder *finder, struct qs_text value, struct qs_buffer *matches);

/* Where a match stands in its record, as that was given. */
const char *qs_place_of(const struct qs_match *match);

#endif
