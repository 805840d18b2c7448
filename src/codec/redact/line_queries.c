#include "codec/redact/line_queries.h"

enum { LONGEST_LINE_OF_CODE = 200 };

void qs_line_queries_init(struct qs_line_queries *queries, struct qs_find_rules rules)
{
    *queries = (struct qs_line_queries){0};
    qs_finder_init(&queries->finders[0], &rules);
    rules.bare_urls = true;
    qs_finder_init(&queries->finders[1], &rules);
}

void qs_line_queries_free(struct qs_line_queries *queries)
{
    qs_finder_free(&queries->finders[0]);
    qs_finder_free(&queries->finders[1]);
}

/* The first match that ends after `at`, or NULL. */
static const struct qs_match *match_reaching(struct qs_line_queries *queries, const char *at)
{
    if (!queries->found_by) {
        queries->found_by = &queries->finders[qs_holds_byte(queries->line, '#')];
        queries->failed |= qs_find_queries(queries->found_by, queries->context, &queries->line, 1) != QS_OK;
    }
    const struct qs_finder *finder = queries->found_by;
    while (queries->passed < finder->match_count && finder->matches[queries->passed].end <= at)
        queries->passed++;
    return queries->passed < finder->match_count ? &finder->matches[queries->passed] : NULL;
}

/* An indented line such as "code=200," is a keyword argument, though by its bytes it could be a query. */
static bool is_argument_in_code(struct qs_span line, const struct qs_match *match)
{
    return match->carrier == QS_ALONE && match->start > line.data && match->end[-1] == ',' &&
           match->query.size <= LONGEST_LINE_OF_CODE && !qs_holds_byte(match->query, '&');
}

struct qs_query_part qs_query_around(struct qs_line_queries *queries, const char *at)
{
    const struct qs_match *match = match_reaching(queries, at);
    if (!match || at < match->query.data)
        return (struct qs_query_part){{at, 0}, false};
    if (at >= qs_end(match->query))
        return (struct qs_query_part){qs_fragment_of(match), true};
    if (match->opener_size > 0)
        return (struct qs_query_part){match->query, true};
    if (is_argument_in_code(queries->line, match))
        return (struct qs_query_part){{at, 0}, false};
    return (struct qs_query_part){qs_between(match->query.data, match->end), false};
}
