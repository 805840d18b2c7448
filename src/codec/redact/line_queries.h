/* The queries of one line, which are only looked for if somebody asks. */
#ifndef QS_LINE_QUERIES_H
#define QS_LINE_QUERIES_H

#include "codec/find/finder.h"

struct qs_line_queries {
    struct qs_finder finder;
    const struct qs_context *context;
    struct qs_span line;
    bool are_found;
    size_t passed; /* the matches that end before the last place asked about */
};

static inline void qs_line_queries_start(struct qs_line_queries *queries, const struct qs_context *context,
                                         struct qs_span line)
{
    queries->context = context;
    queries->line = line;
    queries->are_found = false;
    queries->passed = 0;
}

/* A query, or a fragment with its #. */
struct qs_query_part {
    struct qs_span text;
    bool has_opener;
};

/* An indented line such as "code=200," is a keyword argument, though by its bytes it could be a query. */
static inline bool qs_is_argument_in_code(const struct qs_line_queries *queries, const struct qs_match *match)
{
    return match->carrier == QS_ALONE && match->opener_size == 0 && match->start > queries->line.data &&
           match->end[-1] == ',' && !qs_holds_byte(match->query, '&');
}

/* The part that `at` is in; its text is empty if there is none. The places asked about must not go back.
 * Without a ? before it there is no URL, so a # starts no fragment. */
static inline struct qs_query_part qs_query_around(struct qs_line_queries *queries, const char *at)
{
    struct qs_finder *finder = &queries->finder;
    if (!queries->are_found)
        qs_find_queries(finder, queries->context, &queries->line, 1);
    queries->are_found = true;
    while (queries->passed < finder->match_count && finder->matches[queries->passed].end <= at)
        queries->passed++;
    if (queries->passed == finder->match_count || at < finder->matches[queries->passed].query.data)
        return (struct qs_query_part){{at, 0}, false};

    const struct qs_match *match = &finder->matches[queries->passed];
    if (at >= qs_end(match->query))
        return (struct qs_query_part){qs_fragment_of(match), true};
    if (qs_is_argument_in_code(queries, match))
        return (struct qs_query_part){{at, 0}, false};
    if (match->opener_size > 0)
        return (struct qs_query_part){match->query, true};
    return (struct qs_query_part){qs_between(match->query.data, match->end), false};
}

#endif
