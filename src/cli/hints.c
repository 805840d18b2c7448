#include "cli/hints.h"

#include "cli/settings.h"

struct hints hints_for(const struct arguments *arguments)
{
    struct qs_syntax syntax = syntax_of(arguments);
    enum qs_from from = source_of(arguments);
    return (struct hints){
        .syntax = syntax,
        .bytes_left = command_takes(arguments->command, OPTION_SEP) ? 64 << 10 : 0,
        .watch_html = qs_equal(syntax.sep, QS_LITERAL("&")),
        .watch_fragment = from == QS_FROM_AUTO || from == QS_FROM_URL,
    };
}

static bool has_pairs_only_in_fragment(const struct hints *hints, struct qs_span record, struct qs_span query,
                                       struct qs_place place)
{
    if (query.size > 0 || place.opener != '?' ||
        !qs_starts_with(qs_between(query.data, qs_end(record)), QS_LITERAL("#")))
        return false;
    return qs_holds(qs_query_of_fragment(record, &hints->syntax, &place), hints->syntax.eq);
}

void give_hints(struct hints *hints, const struct batch *batch, const struct qs_span *queries,
                const struct qs_place *places)
{
    for (size_t i = 0; i < batch->count && hints->bytes_left > 0; i++) {
        struct origin origin = origin_in(batch, i);
        struct qs_span query = qs_first(queries[i], qs_min(queries[i].size, hints->bytes_left));
        hints->bytes_left -= qs_min(hints->bytes_left, batch->records[i].size + 1);
        if (hints->watch_html &&
            (qs_starts_with(query, QS_LITERAL("amp;")) || qs_holds(query, QS_LITERAL("&amp;")))) {
            note("%s %zu: note: a key starts with 'amp;'; for a URL copied from HTML, give --sep '&amp;'",
                 origin.unit, origin.number);
            hints->watch_html = false;
        }
        if (hints->watch_fragment &&
            has_pairs_only_in_fragment(hints, batch->records[i], queries[i], places[i])) {
            note("%s %zu: note: this URL has pairs only after its #; --from fragment reads those",
                 origin.unit, origin.number);
            hints->watch_fragment = false;
        }
    }
}
