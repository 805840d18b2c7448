/* The queries of one line, which are only looked for if somebody asks. */
#ifndef QS_LINE_QUERIES_H
#define QS_LINE_QUERIES_H

#include "codec/find/finder.h"

/* It must not be moved once it is initialised. */
struct qs_line_queries {
    /* The second also finds URLs that have only a fragment. That is slower, so it is for lines with a #. */
    struct qs_finder finders[2];
    const struct qs_context *context;
    struct qs_span line;
    struct qs_finder *found_by; /* NULL until somebody has asked */
    bool failed;                /* memory ran out */
    const char *url_field_end;  /* of the last JSON string whose URL holds a blank */
    size_t passed;              /* the matches that end before the last place asked about */
};

void qs_line_queries_init(struct qs_line_queries *queries, struct qs_find_rules rules);
void qs_line_queries_free(struct qs_line_queries *queries);

static inline void qs_line_queries_start(struct qs_line_queries *queries, const struct qs_context *context,
                                         struct qs_span line)
{
    queries->context = context;
    queries->line = line;
    queries->found_by = NULL;
    queries->passed = 0;
    queries->url_field_end = line.data;
}

/* A query, or a fragment with its #. */
struct qs_query_part {
    struct qs_span text;
    bool has_opener;
};

/* The part that `at` is in; its text is empty if there is none. The places asked about must not go back.
 * Without a ? before it there is no URL, so a # starts no fragment. */
struct qs_query_part qs_query_around(struct qs_line_queries *queries, const char *at);

#endif
