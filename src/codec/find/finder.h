/* Finds the queries in records. The manual gives the rules, under FINDING QUERIES.
 *
 *   finder          which kind of record it is
 *   context         what earlier lines say: a document, a table, the columns of a W3C log
 *   w3c, request    log lines
 *   alone           a URL, a fragment or a query by itself
 *   text            anything else; url_start, url_end and doubtful_tail bound each URL there
 *   escapes         \u0026, &amp; and the like */
#ifndef QS_FINDER_H
#define QS_FINDER_H

#include "codec/find/context.h"
#include "codec/find/text.h"

/* It must not be moved once it is initialised. */
struct qs_finder {
    struct qs_find_rules rules;
    bool reads_text; /* the syntax is the usual one */
    struct qs_text_finder text;
    struct qs_set not_query; /* all that a record needs to be more than a query */
    struct qs_span wanted;   /* the hits of the record that is being read, or all of it */
    struct qs_buffer storage;

    struct qs_match *matches;
    size_t match_count;
};

void qs_finder_init(struct qs_finder *finder, const struct qs_find_rules *rules);
void qs_finder_free(struct qs_finder *finder);

/* Replaces finder->matches with those of the records, in order. The records have no line ends, and lie in
 * order in one padded text. Returns QS_OK or QS_NO_MEMORY.
 *
 * `hits` is NULL, or has a part of each record. Queries that do not touch it may then be left out. */
enum qs_status qs_find_queries(struct qs_finder *finder, const struct qs_context *context,
                               const struct qs_span *records, const struct qs_span *hits, size_t count);

#endif
