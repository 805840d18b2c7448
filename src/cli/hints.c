#include "cli/hints.h"

#include "cli/settings.h"
#include "codec/find/url.h"

#include <sys/stat.h>

/* jq and grep take the names of files, and their users will try that here. */
static void watch_operands(const struct arguments *arguments)
{
    struct stat status;
    struct qs_span first = arguments->operand_count > 0 ? arguments->operands[0] : QS_LITERAL("=");
    if (!qs_holds_byte(first, '=') && stat(first.data, &status) == 0 && S_ISREG(status.st_mode))
        note("argument 1: note: this is read as a record; to read the file of that name, write: < %s",
             quoted(first));
    if (arguments->key.data && qs_starts_like_url(arguments->key) && qs_holds_byte(arguments->key, '?'))
        note("note: the KEY looks like a URL; it comes first, as in: qs get q URL");
}

struct hints start_hints(const struct arguments *arguments)
{
    struct qs_syntax syntax = syntax_of(arguments);
    enum qs_from from = source_of(arguments);
    if (from == QS_FROM_AUTO)
        watch_operands(arguments);
    return (struct hints){
        .syntax = syntax,
        .bytes_left = 64 << 10,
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
