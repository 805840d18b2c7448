#include "codec/redact/line_queries.h"

#include "codec/redact/colours.h"

#include <strings.h>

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
        queries->failed |=
            qs_find_queries(queries->found_by, queries->context, &queries->line, NULL, 1) != QS_OK;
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

/* Whether the URL starts the string of a JSON key such as "url" or "requestUri". */
static bool starts_url_field(struct qs_span line, const struct qs_match *match)
{
    struct qs_span before = qs_between(line.data, match->start);
    if (!qs_ends_with(before, QS_LITERAL("\"")))
        return false;
    before.size -= 1 + qs_ends_with(before, QS_LITERAL(" \""));
    const size_t size = strlen("url\":");
    return before.size > size && (strncasecmp(qs_end(before) - size, "url\":", size) == 0 ||
                                  strncasecmp(qs_end(before) - size, "uri\":", size) == 0);
}

/* The finder ends a URL at a blank, but all of such a string is the URL. */
static struct qs_span whole_query(struct qs_line_queries *queries, const struct qs_match *match)
{
    const char *at = qs_end(match->query);
    const char *const end = qs_end(queries->line);
    if (at == end || *at != ' ' || !starts_url_field(queries->line, match))
        return match->query;
    if (queries->url_field_end <= at) {
        while (at < end && *at != '"')
            at += *at == '\\' && at + 1 < end ? 2 : 1;
        queries->url_field_end = at;
    }
    return queries->url_field_end < end ? qs_between(match->query.data, queries->url_field_end)
                                        : match->query;
}

struct qs_query_part qs_query_around(struct qs_line_queries *queries, const char *at)
{
    const struct qs_match *match = match_reaching(queries, at);
    if (!match || at < match->query.data)
        return (struct qs_query_part){{at, 0}, false};
    if (at >= qs_end(match->query))
        return (struct qs_query_part){qs_fragment_of(match), true};
    /* A colour code ends a query for the finder, but the value may go on. */
    if (qs_colour_code_size(qs_between(qs_end(match->query), qs_end(queries->line))) > 0)
        return (struct qs_query_part){match->query, false};
    if (match->opener_size > 0)
        return (struct qs_query_part){whole_query(queries, match), true};
    if (is_argument_in_code(queries->line, match))
        return (struct qs_query_part){{at, 0}, false};
    return (struct qs_query_part){qs_between(match->query.data, match->end), false};
}
