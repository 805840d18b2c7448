#include "codec/find/text.h"

#include "codec/find/cursor.h"
#include "codec/find/url.h"

/* One pass over a line. Each trigger looks back for a start, and then forward for an end. */
struct pass {
    const struct qs_text_finder *finder;
    struct qs_buffer *matches;
    struct qs_span line; /* up to the end of the part */
    char table_delimiter;

    /* No start is looked for before these. */
    const char *url_floor, *pair_floor, *address_floor;
    const char *addresses_scanned;

    const char *quotes_counted;
    bool is_in_quotes;
    struct qs_open_brackets brackets;
};

void qs_text_finder_init(struct qs_text_finder *finder, const struct qs_find_rules *rules)
{
    *finder = (struct qs_text_finder){.rules = rules};
    qs_set_add_each(&finder->triggers, rules->bare_urls ? "?&\\/.#" : "?&\\");
    qs_boundaries_init(&finder->boundaries);
    qs_stop_sets_init(&finder->stops);
}

static struct qs_span rest_from(const struct pass *pass, const char *at)
{
    return qs_between(at, qs_end(pass->line));
}

/* In a cell's quotes, the table's delimiter is data. */
QS_INLINE struct qs_search search_at(struct pass *pass, const char *floor, const char *at)
{
    for (; pass->table_delimiter && pass->quotes_counted < at; pass->quotes_counted++) {
        const char *byte = pass->quotes_counted;
        pass->is_in_quotes ^= *byte == '"' && (byte == pass->line.data || byte[-1] != '\\');
    }
    return (struct qs_search){pass->finder->rules->kernels, &pass->finder->boundaries, pass->line, floor,
                              (char)(pass->is_in_quotes ? 0 : pass->table_delimiter)};
}

static bool starts_cell(const struct qs_search *search, const char *start)
{
    if (start == search->line.data)
        return search->table_delimiter || qs_holds_byte(search->line, '\t');
    return start[-1] == '\t' || (search->table_delimiter && start[-1] == search->table_delimiter);
}

QS_INLINE void start_scan(struct pass *pass, const struct qs_search *search, const char *start,
                          struct qs_url_scan *scan)
{
    scan->rules = pass->finder->rules;
    scan->sets = &pass->finder->stops;
    scan->table_delimiter = search->table_delimiter;
    scan->starts_cell = starts_cell(search, start);
    scan->before = &pass->brackets;
    qs_read_opening(pass->line, start, &scan->opening);
}

/* Returns where the search goes on. */
static const char *pass_over(struct pass *pass, const char *end)
{
    return pass->url_floor = pass->pair_floor = pass->address_floor = end;
}

QS_INLINE const char *add(struct pass *pass, struct qs_match match, bool has_plain_address,
                          const struct qs_url_end *end)
{
    match.carrier = QS_TEXT;
    match.is_enclosed = end->is_enclosed;
    match.has_escapes =
        end->has_escapes || match.opener_size > 1 ||
        (!has_plain_address && qs_holds_any(qs_between(match.start, match.query.data), QS_LITERAL("\\;")));
    qs_add_match(pass->matches, match);
    return pass_over(pass, match.end);
}

/* Whether it is plainly a URL even with no query. Most words with a slash are not. */
static bool is_url_by_itself(struct qs_url_start start, struct qs_opening opening, struct qs_span line)
{
    if (start.form >= QS_WWW_URL ||
        (start.form != QS_NO_URL && (opening.is_attribute || opening.closer == ')')))
        return true;
    struct qs_token first = qs_read_token(start.at, qs_end(line));
    return start.form == QS_PATH_URL && opening.closer && first.code == '/' &&
           start.at + first.size < qs_end(line) && qs_is_alphanumeric(start.at[first.size]);
}

/* Not `key==`, which is a comparison in some program. */
static bool starts_with_pair(struct qs_span text)
{
    size_t size = qs_key_and_eq_size(text);
    return size > 0 && (size == text.size || text.data[size] != '=');
}

/* Whether `key=` starts `query`, or follows an & in its first word. It looks no further than the next ?. */
static bool has_a_key(struct qs_span query)
{
    for (bool starts_pair = true; query.size > 0;) {
        if (starts_pair && starts_with_pair(query))
            return true;
        struct qs_token token = qs_read_token(query.data, qs_end(query));
        if (token.code <= ' ' || token.code == '?' || token.code == '"' || token.code == '#')
            break;
        starts_pair = token.code == '&';
        query = qs_skip(query, token.size);
    }
    return false;
}

static const char *at_question(struct pass *pass, const char *at, size_t size)
{
    const bool wants_bare = pass->finder->rules->bare_urls;
    const struct qs_span after = rest_from(pass, at + size);
    const struct qs_search search = search_at(pass, pass->url_floor, at);
    pass->url_floor = pass->address_floor = after.data;
    if (!wants_bare && qs_starts_with(after, QS_LITERAL(" ")) && qs_follows_plain_word(&search, at))
        return after.data;
    struct qs_url_start start = qs_find_url_start(&search, at);
    if (start.form == QS_NO_URL)
        return after.data;
    struct qs_url_scan scan;
    start_scan(pass, &search, start.at, &scan);
    const bool is_bare = wants_bare && is_url_by_itself(start, scan.opening, pass->line);
    if (start.form != QS_SCHEME_URL && !is_bare && !has_a_key(after))
        return after.data;

    const struct qs_url_end end = qs_find_query_end(&scan, after);
    if (end.end == after.data && !end.is_enclosed) /* a question, which ends with a URL */
        return is_bare ? add(pass, qs_url_match(qs_between(start.at, at), at, 0, at), false, &end)
                       : after.data;

    /* A ? in a fragment opens no query. */
    const char *hash = start.is_plain ? at : qs_find_in_any_spelling(qs_between(start.at, at), '#');
    struct qs_span url = qs_between(start.at, end.end);
    struct qs_match match =
        hash < at ? qs_url_match(url, hash, 0, hash) : qs_url_match(url, at, size, end.hash);
    return match.query.size > 0 || wants_bare ? add(pass, match, start.is_plain, &end)
                                              : pass_over(pass, end.end);
}

/* A run of two or more pairs, such as a logged form body. `at` is its first &. */
static const char *at_ampersand(struct pass *pass, const char *at, size_t size)
{
    const struct qs_span after = rest_from(pass, at + size);
    const struct qs_search search = search_at(pass, pass->pair_floor, at);
    pass->pair_floor = after.data;
    const char *start = starts_with_pair(after) ? qs_find_pair_start(&search, at) : NULL;
    if (!start)
        return after.data;
    struct qs_url_scan scan;
    start_scan(pass, &search, start, &scan);
    const struct qs_url_end end = qs_find_query_end(&scan, rest_from(pass, start));
    if (end.hash <= at)
        return after.data;

    struct qs_token before =
        start > search.floor ? qs_token_before(search.floor, start) : (struct qs_token){0};
    if (before.code == '#')
        return pass_over(pass, end.end);
    size_t opener_size = before.code == '?' ? before.size : 0;
    struct qs_match match =
        qs_url_match(qs_between(start - opener_size, end.end), start - opener_size, opener_size, end.hash);
    match.opener = opener_size > 0 ? '?' : 0;
    return add(pass, match, true, &end);
}

/* A URL that may have no query. `at` is a / . or # in it. */
static const char *in_address(struct pass *pass, const char *at, struct qs_token token)
{
    const struct qs_span after = rest_from(pass, at + token.size);
    const struct qs_search search = search_at(pass, pass->address_floor, at);
    pass->address_floor = after.data;
    struct qs_url_start start = qs_find_url_start(&search, at);
    const bool has_fragment_pairs = token.code == '#' && qs_key_and_eq_size(after);
    if (has_fragment_pairs && start.form == QS_NO_URL)
        start = (struct qs_url_start){at, QS_RELATIVE_URL, false};
    if (start.form == QS_NO_URL || (at < pass->addresses_scanned && start.form != QS_SCHEME_URL))
        return after.data;
    struct qs_url_scan scan;
    start_scan(pass, &search, start.at, &scan);
    if (!has_fragment_pairs && !is_url_by_itself(start, scan.opening, pass->line))
        return after.data;

    const struct qs_url_end end = qs_find_address_end(&scan, rest_from(pass, at));
    pass->addresses_scanned = end.scanned;
    if (end.at_question)
        return end.end;
    if (end.end <= after.data && token.code != '/')
        return after.data;
    return add(pass, qs_url_match(qs_between(start.at, end.end), end.hash, 0, end.hash), false, &end);
}

static const char *at_trigger(struct pass *pass, const char *at)
{
    struct qs_token token = qs_read_token(at, qs_end(pass->line));
    if (token.code == '?')
        return at_question(pass, at, token.size);
    if (token.code == '&')
        return at_ampersand(pass, at, token.size);
    if (token.code < 0x80 && token.code != '\\' && qs_set_has(&pass->finder->triggers, (char)token.code))
        return in_address(pass, at, token);
    return at + token.size;
}

/* No URL reaches across a plain quote by itself, so a search may start at the last one before `at`. */
static struct qs_span from_last_quote(struct qs_span part, const char *at)
{
    const char *quote =
        at > part.data && at < qs_end(part) ? memrchr(part.data, '"', (size_t)(at - part.data)) : NULL;
    return quote && quote > part.data && quote[-1] != '\\' && quote[-1] != '"' && quote[1] != '"'
               ? qs_between(quote, qs_end(part))
               : part;
}

void qs_find_in_text(const struct qs_text_finder *finder, struct qs_span line, struct qs_span part,
                     struct qs_span wanted, char table_delimiter, struct qs_buffer *matches)
{
    part = from_last_quote(part, wanted.data);
    const char *end = qs_end(part);
    struct qs_cursor cursor = qs_cursor_in(finder->rules->kernels, part, &finder->triggers);
    const char *at = qs_next_member(&cursor, part.data);
    if (at == end)
        return;
    /* Member by member, because to zero the whole takes a slow string instruction. */
    struct pass pass;
    pass.finder = finder;
    pass.matches = matches;
    pass.line = qs_between(line.data, end);
    pass.table_delimiter = table_delimiter;
    pass.addresses_scanned = part.data;
    pass.quotes_counted = line.data;
    pass.is_in_quotes = false;
    pass.brackets = (struct qs_open_brackets){.counted = line.data};
    pass_over(&pass, part.data);
    do
        at = at_trigger(&pass, at);
    while (pass.pair_floor <= qs_end(wanted) && (at = qs_next_member(&cursor, at)) < end);
}
