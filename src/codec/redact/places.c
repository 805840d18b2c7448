#include "codec/redact/places.h"

#include "codec/find/cursor.h"
#include "codec/find/lines.h"
#include "codec/redact/colours.h"
#include "codec/redact/settings.h"
#include "codec/redact/url_password.h"

struct search {
    struct qs_secret_finder *finder;
    const struct qs_redact_line *source;
    const struct qs_decoded_line *line;
    struct qs_surroundings around;
    /* A key inside a secret string is passed over. One inside another secret counts only if it has a string,
     * which may reach further. That keeps the search linear. */
    const char *strings_end, *secrets_end;
    size_t read_ahead; /* the bytes of values that were passed to find a name after them */
};

static struct qs_span in_source(const struct qs_decoded_line *line, struct qs_span text)
{
    return qs_skip_colour_codes(qs_between(qs_in_source(line, text.data), qs_in_source(line, qs_end(text))));
}

static bool is_one_character(const char *at, char closer)
{
    return at[0] != '\n' && at[1] == closer;
}

/* HTML's accesskey="n" and the shell's PWD=/home only look like secrets. After a ; PWD is ODBC's password. */
static bool is_lookalike(const struct qs_decoded_line *line, const struct qs_key *key)
{
    const char before = key->name.data[-1];
    const char *value = qs_skip_blanks(line, key->separator + 1, key->depth);
    const bool is_string = qs_is_quote(*value);
    if (key->name.size == strlen("accesskey") && qs_key_ends_with(key, "accesskey") &&
        (qs_is_blank(before) || before == '\n'))
        return *key->separator == '=' &&
               (is_string ? is_one_character(value + 1, *value)
                          : is_one_character(value, ' ') || is_one_character(value, '>'));
    return (qs_equal(key->name, QS_LITERAL("PWD")) || qs_equal(key->name, QS_LITERAL("OLDPWD"))) &&
           value[is_string] == '/' && before != ';' && before != '&' && before != '?';
}

static void hide(struct search *search, const struct qs_key *key, struct qs_span value)
{
    qs_add_secret(search->finder, in_source(search->line, value), key->name);
    if (value.size > 0 && qs_end(value) > search->secrets_end)
        search->secrets_end = qs_end(value);
}

/* The word after "Bearer" may lie beyond the secret that holds the key. */
static bool is_hidden_already(const struct search *search, const struct qs_key *key, const char *value)
{
    return value + qs_scheme_size_after(key, value) < search->secrets_end;
}

/* Strings */

/* Returns what follows the string, or NULL if it was cut off. */
static const char *hide_string(struct search *search, const struct qs_key *key, const char *opener)
{
    const struct qs_decoded_line *line = search->line;
    const bool is_json = key->is_quoted && *opener == '"';
    const char *end = qs_string_end(&search->around, opener, key->depth, is_json);
    hide(search, key, qs_between(opener + 1, end));
    search->strings_end = end;
    return *end == *opener && qs_level(line, end) == qs_level(line, opener) ? end + 1 : NULL;
}

/* As in Python's b'S'. */
static bool is_string_prefix(const char *at)
{
    return (*at == 'b' || *at == 'u' || *at == 'r') && at[1] == '\'' && !qs_is_alphanumeric(at[-1]);
}

/* Passes the commas, brackets, numbers and nulls that may stand before the next string of an array. */
static const char *next_in_array(const char *at, size_t *nesting)
{
    for (; *nesting > 0; at++) {
        if (*at == '[' || *at == ']')
            *nesting += *at == '[' ? 1 : SIZE_MAX;
        else if (!qs_is_alphanumeric(*at) && !qs_holds_byte(QS_LITERAL(", \t+-."), *at))
            break;
    }
    return at;
}

/* Hides the string at `at`, or each string of the array there. Returns false if there is none. */
static bool hide_strings(struct search *search, const struct qs_key *key, const char *at)
{
    size_t nesting = *at == '[';
    bool has_string = false;
    for (at += nesting; at; has_string = true) {
        const bool is_in_array = nesting > 0;
        at = next_in_array(at, &nesting);
        at += key->is_quoted && is_string_prefix(at);
        if ((is_in_array ? nesting == 0 || (qs_is_alphanumeric(at[-1]) && !is_string_prefix(at - 1))
                         : has_string) ||
            !qs_starts_string(&search->around, at, key->depth))
            break;
        at = hide_string(search, key, at);
    }
    return has_string;
}

/* Headers and settings */

static void hide_setting(struct search *search, const struct qs_key *key, const char *value)
{
    if (!hide_strings(search, key, value) && !key->is_quoted && key->depth == 0 &&
        !is_hidden_already(search, key, value))
        hide(search, key, qs_setting_value(&search->around, key, value));
}

/* Pairs */

static bool opens_pair(char byte)
{
    return byte == '?' || byte == '&';
}

/* Whether the key is that of a query's pair. In a query that the finder knows, it may hold anything but =. */
static bool is_query_key(const struct search *search, const struct qs_key *key, struct qs_query_part query)
{
    const struct qs_decoded_line *line = search->line;
    const char *before = key->name.data - 1;
    if (opens_pair(*before))
        return true;
    if ((*before == '#' && (key->depth > 0 || qs_level(line, before) > 0)) ||
        (*before == '=' && qs_depth(line, before) < key->depth))
        return true;
    if (query.text.size == 0 || qs_depth(line, key->separator) > 0)
        return false;
    for (; before >= line->text.data && qs_in_source(line, before) >= query.text.data; before--)
        if (opens_pair(*before) || (*before == '=' && qs_depth(line, before) == 0))
            return *before != '=';
    return true;
}

static const char *pair_value_end(struct search *search, const struct qs_key *key)
{
    const char *value = key->separator + 1;
    const char *end = qs_bare_value_end(&search->around, value, qs_scheme_size_after(key, value),
                                        qs_depth(search->line, key->separator));
    return qs_connection_value_end(&search->around, key->name.data, end);
}

/* A string that is one pair and no more, such as "code=S", is a query. */
static void hide_lone_pair(struct search *search, const struct qs_key *key)
{
    const char *opener = key->name.data - 1;
    const char *value = key->separator + 1;
    if (!qs_is_quote(*opener) || !qs_is_letter(opener[1]) || *value == '=' ||
        qs_innermost_opener(&search->around, key->name.data) != opener)
        return;
    const char *end = value;
    while (qs_depth(search->line, end) > 0 || !qs_holds_byte(QS_LITERAL("\"'` \t\r\n,;<>"), *end))
        end++;
    if (*end == *opener && qs_level(search->line, end) == qs_level(search->line, opener))
        hide(search, key, qs_between(value, end));
}

/* Pairs with no ? before them may be no query at all, so their values reach as far as either rule says. */
static const char *query_value_end(struct search *search, const struct qs_key *key,
                                   struct qs_query_part query)
{
    const char *value = key->separator + 1;
    const unsigned depth = qs_depth(search->line, value - 1);
    const char *limit = qs_in_decoded(search->line, qs_end(query.text));
    const char *end = qs_query_value_end(search->line, value, limit, depth, depth == 0 && !query.has_opener);
    if (query.has_opener)
        return end;
    const char *bare_end = pair_value_end(search, key);
    /* Once one rule has passed the other's stop, a ; or ? does not end the value: a query goes on there. */
    while (bare_end > end && (*bare_end == ';' || *bare_end == '?') && !qs_is_blank(bare_end[1]) &&
           !qs_is_line_break(bare_end[1]))
        bare_end = qs_bare_value_end(&search->around, bare_end + 1, 0, depth);
    return bare_end > end ? bare_end : end;
}

/* The forms key="S", key=>"S" and, at the start of a line, key= S. Returns false if it is none of them. */
static bool hide_as_in_code(struct search *search, const struct qs_key *key)
{
    const struct qs_decoded_line *line = search->line;
    const char *after = key->separator + 1;
    if (*after == '>')
        return hide_strings(search, key, qs_skip_blanks(line, after + 1, key->depth));
    const char *value = qs_skip_blanks(line, after, key->depth);
    if (value == after)
        return hide_strings(search, key, value);
    /* In "token= user=ann" the value is empty. */
    if (key->depth > 0 || qs_precedes_pair(line, value - 1) ||
        !qs_starts_header(&search->around, key->name.data))
        return false;
    hide_setting(search, key, value);
    return true;
}

/* key=value, in a query or not. */
static void hide_pair(struct search *search, const struct qs_key *key, enum qs_secrecy secrecy)
{
    const struct qs_decoded_line *line = search->line;
    const char *value = key->separator + 1;
    const unsigned depth = qs_depth(line, key->separator);
    const struct qs_query_part query =
        qs_query_around(&search->finder->queries, qs_in_source(line, key->separator));
    const bool is_of_query = is_query_key(search, key, query);
    if (!is_of_query && secrecy != QS_SECRET_ANYWHERE) {
        hide_lone_pair(search, key);
        return;
    }

    /* In a URL, a quote or a second = is data like any other. */
    const bool starts_in_query = is_of_query && qs_in_source(line, value) < qs_end(query.text);
    if (!(starts_in_query && query.has_opener && depth == 0) && hide_as_in_code(search, key))
        return;
    /* A variable in capitals is no parameter of a JavaScript arrow, so its value may start with a >. */
    const bool is_arrow = *value == '>' && !(qs_is_upper(key->separator[-1]) && value[1] > ' ');
    const bool is_operator = (*value == '=' || is_arrow) && !(is_of_query && depth > 0) &&
                             !(starts_in_query && (query.has_opener || opens_pair(key->name.data[-1])));
    if (is_operator || is_hidden_already(search, key, value))
        return;

    const bool ends_with_query = query.text.size > 0 && (is_of_query || depth > 0);
    hide(search, key,
         qs_between(value,
                    ends_with_query ? query_value_end(search, key, query) : pair_value_end(search, key)));
}

/* HAR */

static bool find_har_name(struct search *search, const struct qs_key *key, struct qs_span *name)
{
    struct qs_secret_finder *finder = search->finder;
    const enum qs_har_name found = qs_har_name_before(search->line, key->name.data, key->is_quoted, name);
    if (found != QS_HAR_NAMED_EARLIER)
        return found == QS_HAR_NAMED;
    const struct qs_span before = qs_har_lookback(search->source->before);
    if (before.size == 0)
        return false;
    const struct qs_span previous = qs_line_around(before, qs_end(before) - 1, finder->rules->find.line_end);
    return qs_decode_line(&finder->previous, finder->rules->find.kernels, previous) &&
           qs_har_name_before(&finder->previous, qs_end(finder->previous.text), key->is_quoted, name) ==
               QS_HAR_NAMED;
}

static bool find_later_har_name(struct search *search, const struct qs_key *key, const char *value,
                                struct qs_span *name)
{
    /* Strings overlap only where one is inside another, or is not closed. The bound keeps the time linear. */
    enum { MOST_OVERLAPS = 8 };
    if (!key->is_quoted || !qs_starts_string(&search->around, value, key->depth) ||
        search->read_ahead > MOST_OVERLAPS * search->line->text.size)
        return false;
    const char *end = qs_string_end(&search->around, value, key->depth, *value == '"');
    search->read_ahead += (size_t)(end - value);
    return *end == *value && qs_har_name_after(search->line, end, name);
}

static void hide_har_value(struct search *search, const struct qs_key *key, const char *value)
{
    struct qs_secret_finder *finder = search->finder;
    struct qs_span name;
    const bool has_name = find_har_name(search, key, &name) || find_later_har_name(search, key, value, &name);
    const enum qs_secrecy secrecy =
        has_name ? qs_secrecy_of(finder->rules->keys, name, &finder->plain_key) : QS_UNLISTED;
    if (secrecy == QS_EXEMPT || (!key->is_quoted && secrecy != QS_SECRET_ANYWHERE))
        return;
    if (secrecy == QS_UNLISTED) {
        struct qs_har_cursor *har = search->source->har;
        const char *array =
            har ? qs_har_array_at(har, finder->rules, qs_in_source(search->line, value)) : NULL;
        if (!array)
            return;
        name = qs_string(array);
    }
    struct qs_key named = *key;
    named.name = name;
    if (!hide_strings(search, &named, value) && !key->is_quoted && !is_hidden_already(search, key, value))
        hide(search, &named, qs_setting_value(&search->around, key, value));
}

/* Separators */

static void search_at(struct search *search, const char *separator)
{
    const struct qs_decoded_line *line = search->line;
    const bool is_colon = *separator == ':';
    if (separator <= search->strings_end || (is_colon && !qs_colon_may_separate(line, separator)))
        return;
    const struct qs_key key = qs_key_before(line, separator);
    /* An encoded colon is mostly a URL's own. */
    if (is_colon && !key.is_quoted && key.depth > 0)
        return;

    struct qs_secret_finder *finder = search->finder;
    const enum qs_secrecy secrecy = qs_secrecy_of(finder->rules->keys, key.name, &finder->plain_key);
    if (secrecy == QS_EXEMPT || (secrecy == QS_SECRET_ANYWHERE && is_lookalike(line, &key)))
        return;
    if (!is_colon && !key.is_spaced) {
        if (qs_hides_pair(finder->rules, secrecy))
            hide_pair(search, &key, secrecy);
        return;
    }
    const bool is_arrow = !is_colon && separator[1] == '>';
    const bool is_two_bytes = is_arrow || (is_colon && separator[1] == '=');
    const char *value = qs_skip_blanks(line, separator + 1 + is_two_bytes, key.depth);
    /* PHP's print_r writes [key] => value, with no quotes. */
    if (secrecy == QS_SECRET_ANYWHERE && is_arrow && key.name.data[0] != '[')
        hide_strings(search, &key, value);
    else if (secrecy == QS_SECRET_ANYWHERE && (is_colon || separator[1] != '='))
        hide_setting(search, &key, value);
    else if (qs_is_har_value(&key))
        hide_har_value(search, &key, value);
}

static void search_url_passwords(struct search *search)
{
    const struct qs_span text = search->line->text;
    const char *last_at_sign = memrchr(text.data, '@', text.size);
    qs_enclosure_start(&search->around.enclosure, search->line);
    for (const char *at = text.data; last_at_sign && (at = memchr(at, ':', (size_t)(last_at_sign - at)));
         at++)
        if (qs_ends_scheme(at))
            qs_add_secret(search->finder, in_source(search->line, qs_url_password(&search->around, at)),
                          QS_LITERAL("URL password"));
    qs_enclosure_start(&search->around.enclosure, search->line);
    for (const char *at = text.data; last_at_sign && (at = memchr(at, '@', (size_t)(last_at_sign + 1 - at)));
         at++)
        qs_add_secret(search->finder, in_source(search->line, qs_go_mysql_password(&search->around, at)),
                      QS_LITERAL("URL password"));
}

/* Tries the separators from `at` to `end`; unless `all`, only those that were escaped. */
static void search_between(struct search *search, const char *at, const char *end, bool all)
{
    const struct qs_secret_finder *finder = search->finder;
    if (at >= end)
        return;
    struct qs_cursor cursor =
        qs_cursor_in(finder->rules->find.kernels, qs_between(at, end), &finder->separators);
    for (; (at = qs_next_member(&cursor, at)) < end; at++)
        if (all || qs_level(search->line, at) > 0)
            search_at(search, at);
}

static void search_candidates(struct search *search)
{
    const struct qs_redact_line *line = search->source;
    bool has_escapes = false;
    for (size_t i = 0; i < line->candidate_count; i++)
        has_escapes |= line->candidates[i].kind == QS_ESCAPE;

    const char *searched = search->line->text.data;
    for (size_t i = 0; i < line->candidate_count; i++) {
        const char *source = line->origin + line->candidates[i].offset;
        if (!qs_is_separator(*source))
            continue;
        /* It goes by where the separator ends, since a backslash may stand before it. */
        const char *at = qs_in_decoded(search->line, source + 1) - 1;
        if (has_escapes)
            search_between(search, searched, at, false);
        search_at(search, at);
        searched = at + 1;
    }
    if (has_escapes)
        search_between(search, searched, qs_end(search->line->text), false);
}

void qs_search_places(struct qs_secret_finder *finder, const struct qs_redact_line *line)
{
    const struct qs_span text = finder->line.text;
    struct search search = {finder, line, &finder->line, .strings_end = text.data, .secrets_end = text.data};
    search.around.line = search.line;
    search.around.delimiter = line->delimiter;
    qs_enclosure_start(&search.around.enclosure, search.line);

    if (line->candidate_count > 0)
        search_candidates(&search);
    else
        search_between(&search, text.data, qs_end(text), true);
    search_url_passwords(&search);
}
