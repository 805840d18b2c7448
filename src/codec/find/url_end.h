/* Where a URL ends in text. */
#ifndef QS_URL_END_H
#define QS_URL_END_H

#include "codec/find/match.h"
#include "codec/find/url_start.h"

/* The bytes that may end a URL, or change what does. */
struct qs_stop_sets {
    struct qs_set usual;
    struct qs_set all; /* with the = and : that matter only in an address, or after a marked stop */
};

void qs_stop_sets_init(struct qs_stop_sets *sets);

/* The brackets that are open in a line, counted up to `counted` as they are needed. */
struct qs_open_brackets {
    const char *counted;
    size_t counts[3];
};

/* A URL whose end is wanted. */
struct qs_url_scan {
    const struct qs_find_rules *rules;
    const struct qs_stop_sets *sets;
    struct qs_opening opening;
    char table_delimiter;
    bool starts_cell; /* of a table, with tabs or not: a blank then matters as little as in quotes */
    struct qs_open_brackets *before; /* needed only if the rules say reaches_far */
};

struct qs_url_end {
    const char *hash; /* where the fragment starts; `end` if there is none */
    const char *end;
    const char *scanned; /* how far it had to look */
    bool has_escapes;
    bool is_enclosed;
    bool at_question; /* the address ends at a ?, so the URL goes on */
};

/* `text` starts with a query, and runs to the end of the line. */
struct qs_url_end qs_find_query_end(const struct qs_url_scan *scan, struct qs_span text);

/* The same, from within an address. */
struct qs_url_end qs_find_address_end(const struct qs_url_scan *scan, struct qs_span text);

#endif
