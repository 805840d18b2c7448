#include "codec/find/locate.h"

#include "codec/base/word.h"
#include "codec/find/url.h"

void qs_locator_init(struct qs_locator *locator, const struct qs_kernels *kernels, enum qs_from from,
                     struct qs_syntax syntax, bool editing)
{
    *locator = (struct qs_locator){.kernels = kernels, .from = from, .syntax = syntax, .editing = editing};
    qs_set_add_each(&locator->odd, " \t\"<#");
    locator->signs = locator->odd;
    qs_set_add_each(&locator->signs, editing ? "/?.:" : "/?");
    qs_set_add_each(&locator->stops, "/?=");
    qs_set_add(&locator->stops, syntax.eq.data[0]);
    locator->eq_is_like_url = qs_holds_byte(QS_LITERAL("+-.:/?"), syntax.eq.data[0]);
}

static struct qs_span nothing_after(struct qs_span text)
{
    return qs_skip(text, text.size);
}

/* What follows the first `opener`. */
QS_INLINE struct qs_span opened_at(size_t at, char opener, struct qs_span text, struct qs_place *place)
{
    *place = (struct qs_place){.opener = opener, .has_opener = at < text.size};
    return qs_skip(text, at + place->has_opener);
}

static struct qs_span opened_by(char opener, struct qs_span text, struct qs_place *place)
{
    return opened_at(qs_find_byte(text, opener), opener, text, place);
}

static struct qs_span refused(enum qs_status status, struct qs_span record, struct qs_place *place)
{
    *place = (struct qs_place){.status = status};
    return nothing_after(record);
}

struct qs_span qs_query_of_url(struct qs_span url, struct qs_place *place)
{
    return opened_by('?', qs_first(url, qs_find_byte(url, '#')), place);
}

static bool holds_separator(struct qs_span text, const struct qs_syntax *syntax)
{
    return qs_holds(text, syntax->eq) || qs_holds(text, syntax->sep);
}

static bool asks_before_pairs(struct qs_span text, const struct qs_syntax *syntax)
{
    size_t question = qs_find_byte(text, '?');
    return question < text.size && !holds_separator(qs_first(text, question), syntax);
}

struct qs_span qs_query_of_fragment(struct qs_span url, const struct qs_syntax *syntax,
                                    struct qs_place *place)
{
    struct qs_span fragment = opened_by('#', url, place);
    bool is_route = qs_starts_with(fragment, QS_LITERAL("/")) || asks_before_pairs(fragment, syntax);
    return is_route ? opened_by('?', fragment, place) : fragment;
}

/* HTML, Markdown, a CSV row, or a log whose lines have no request line. */
static bool is_text_around_url(struct qs_span record, const struct qs_syntax *syntax)
{
    size_t eq = qs_find(record, syntax->eq);
    if (eq == record.size)
        return false;
    if (qs_holds(qs_first(record, eq), QS_LITERAL("://")))
        return true;
    size_t question = qs_find_byte(record, '?');
    struct qs_span head = qs_first(record, question < record.size ? question : eq);
    return qs_holds_byte(head, '/') && (qs_holds_byte(head, ' ') || qs_holds_byte(head, '\t') ||
                                        qs_holds_byte(head, '"') || qs_holds_byte(head, '<'));
}

/* Such as shop.example/dp/ref=7?q=1. A key may look like a host and a path, but then no query follows. */
static bool has_eq_in_path(struct qs_span record, const struct qs_syntax *syntax)
{
    struct qs_span host = qs_first(record, qs_find_byte(record, '/'));
    struct qs_span path = qs_first(record, qs_find_byte(record, '?'));
    return host.size < path.size && (qs_holds_byte(host, '.') || qs_holds_byte(host, ':')) &&
           !holds_separator(host, syntax) && !qs_holds(path, syntax->sep) &&
           qs_holds(qs_skip(record, path.size), syntax->eq);
}

/* Nothing marks the end of a URL that is the whole record, so a blank may be where it ends. */
static struct qs_span read_as_url(const struct qs_locator *locator, struct qs_span url, bool is_odd,
                                  struct qs_place *place)
{
    if (!is_odd)
        return opened_by('?', url, place);
    if (qs_holds_byte(url, '\t'))
        return refused(QS_TAB_IN_URL, url, place);
    if (locator->editing && qs_holds_byte(url, ' '))
        return refused(QS_SPACE_IN_URL, url, place);
    return url.data[0] == '#' ? qs_query_of_fragment(url, &locator->syntax, place)
                              : qs_query_of_url(url, place);
}

/* The commonest record: an = comes before any / or ?, so no rule below can take it for a URL. */
static bool starts_with_plain_key(const struct qs_locator *locator, struct qs_span record)
{
    size_t stop = locator->kernels->find(record, &locator->stops);
    return !locator->eq_is_like_url && qs_starts_with(qs_skip(record, stop), locator->syntax.eq);
}

/* The rules of --from auto, in the manual's order. Most need an odd byte, which few records have. */
static struct qs_span guess(const struct qs_locator *locator, struct qs_span record, bool is_odd,
                            struct qs_place *place)
{
    const struct qs_syntax *syntax = &locator->syntax;
    *place = (struct qs_place){0};
    if (is_odd) {
        struct qs_span url;
        record = qs_trim(record);
        if (qs_starts_with(record, QS_LITERAL("{\"")))
            return refused(QS_IS_JSON, record, place);
        if (qs_find_request_url(record, &url))
            return qs_query_of_url(url, place);
        if (qs_starts_with(record, QS_LITERAL("#")))
            return read_as_url(locator, record, is_odd, place);
    } else if (starts_with_plain_key(locator, record)) {
        return record;
    }
    if (qs_starts_like_url(record))
        return read_as_url(locator, record, is_odd, place);
    if (is_text_around_url(record, syntax))
        return refused(QS_TEXT_AROUND_URL, record, place);
    bool is_one_word = !holds_separator(record, syntax);
    if (asks_before_pairs(record, syntax) || (is_one_word && qs_holds_byte(record, '/')) ||
        has_eq_in_path(record, syntax))
        return read_as_url(locator, record, is_odd, place);
    if (locator->editing && is_one_word && (qs_holds_byte(record, '.') || qs_holds_byte(record, ':')))
        return refused(QS_HOST_OR_KEY, record, place);
    return record;
}

static struct qs_span read_as_told(const struct qs_locator *locator, struct qs_span record,
                                   struct qs_place *place)
{
    struct qs_span url;
    switch (locator->from) {
    case QS_FROM_URL:
        return qs_query_of_url(qs_trim(record), place);
    case QS_FROM_FRAGMENT:
        return qs_query_of_fragment(qs_trim(record), &locator->syntax, place);
    case QS_FROM_LOG:
        if (qs_find_request_url(qs_trim(record), &url))
            return qs_query_of_url(url, place);
        *place = (struct qs_place){.nowhere = true};
        return nothing_after(record);
    default:
        *place = (struct qs_place){0};
        return record;
    }
}

/* `*next` is the member that was last found. One search, up to `end`, serves all the records before it. */
QS_INLINE bool holds_member(const struct qs_locator *locator, struct qs_span record, const struct qs_set *set,
                            const char **next, const char *end)
{
    if (!*next || *next < record.data)
        *next = record.data + locator->kernels->find(qs_between(record.data, end), set);
    return *next < qs_end(record);
}

void qs_locate(const struct qs_locator *locator, const struct qs_span *records, size_t count,
               struct qs_span *queries, struct qs_place *places)
{
    if (locator->from != QS_FROM_AUTO) {
        for (size_t i = 0; i < count; i++)
            queries[i] = read_as_told(locator, records[i], &places[i]);
        return;
    }
    const char *end = count > 0 ? qs_end(records[count - 1]) : NULL;
    const char *odd = NULL;
    const char *sign = NULL;
    for (size_t i = 0; i < count; i++) {
        struct qs_span record = records[i];
        /* Short cuts to what `guess` would say: rule 4 for a well-made URL, and rule 7 for a bare query. */
        if (qs_starts_like_url(record) && !holds_member(locator, record, &locator->odd, &odd, end)) {
            queries[i] = opened_at(locator->kernels->find_byte(record, '?'), '?', record, &places[i]);
        } else if (!holds_member(locator, record, &locator->signs, &sign, end)) {
            queries[i] = record;
            places[i] = (struct qs_place){0};
        } else {
            bool is_odd = holds_member(locator, record, &locator->odd, &odd, end);
            queries[i] = guess(locator, record, is_odd, &places[i]);
        }
    }
}
