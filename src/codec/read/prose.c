/* The reader of last resort, and the only one that guesses. It goes from mark to mark, and gives the strings,
 * containers, tags and links that it meets, and the URLs between them. */
#include "codec/read/formats.h"

#include "codec/read/url_end.h"
#include "codec/simd/cursor.h"

enum { LONGEST_NAME = 64 };

struct prose {
    struct qs_field_reader *reader;
    struct qs_span text;
    const char *floor; /* no URL starts before this, so that each byte is gone back over once */
    const char *pair_floor;
    /* Since the last string, container or tag. This part is read again if it turns out to have escapes. */
    const char *plain;
    uint32_t plain_first;
    const char *unclosed[2]; /* no " or ' before this has a closing quote */
    bool has_tabs;
    struct qs_url_scan urls;
    struct qs_markup_scan markup;
};

void qs_prose_marks_init(struct qs_set *marks, const struct qs_read_rules *rules)
{
    qs_set_add_each(marks, "\"'<{[(:?&\\");
    qs_set_add_each(marks, rules->is_secret ? "=-#" : rules->bare_urls ? ".#" : "");
}

/* Each at_ function returns where to go on. */

static const char *pass_over(struct prose *prose, const char *end)
{
    return prose->floor = prose->pair_floor = end;
}

static const char *pass_structure(struct prose *prose, const char *end)
{
    prose->plain = end;
    prose->plain_first = prose->reader->count;
    return pass_over(prose, end);
}

static bool may_open_string(struct qs_span text, const char *at)
{
    const bool has_prefix = at > text.data && qs_is_string_prefix(at[-1]);
    return at - has_prefix == text.data || !qs_is_alphanumeric((at - has_prefix)[-1]);
}

/* Escapes outside a string belong to a format that is not known. So the text around them, up to the next
 * string or tag, is one field, which is read once it is decoded. */
static const char *at_escape(struct prose *prose, const char *at)
{
    const char *end = at;
    while (end < qs_end(prose->text)) {
        const struct qs_span rest = qs_rest(prose->text, end);
        if (*end == '"' || (*end == '\'' && may_open_string(prose->text, end)) || qs_tag_name(rest).size > 0)
            break;
        const size_t escape = *end == '\\' ? qs_escape_size(rest, QS_TEXT_ESCAPES) : 0;
        end += escape > 0 ? escape : 1;
    }
    prose->reader->count = prose->plain_first;
    qs_add_prose(prose->reader, qs_between(prose->plain, end), QS_TEXT_ESCAPES);
    return pass_structure(prose, end);
}

/* A quote that closes no word is a stray one, as in 5 " pipe. So is an apostrophe whose match lies in markup.
 */
static bool is_closed(struct qs_span text, struct qs_quoted string)
{
    if (!string.end || (string.end[-1] == '\'' && (qs_holds(string.text, QS_LITERAL("</")) ||
                                                   qs_holds(string.text, QS_LITERAL("=\"")))))
        return false;
    const char next = qs_byte_at(qs_rest(text, string.end), 0);
    return !qs_is_alphanumeric(next) && !(string.end[-2] == '=' && qs_holds_byte(QS_LITERAL("/#?."), next));
}

static const char *at_quote(struct prose *prose, const char *at)
{
    struct qs_field_reader *reader = prose->reader;
    const char **unclosed = &prose->unclosed[*at == '"'];
    if (!may_open_string(prose->text, at))
        return at + 1;
    unsigned flags;
    const bool has_prefix = at > prose->text.data && qs_is_letter(at[-1]);
    const struct qs_span name = qs_name_of_value(prose->text.data, at - has_prefix, &flags);
    const bool is_secret = qs_names_secret(&reader->rules, name, flags & QS_IS_PAIR);
    if (at < *unclosed && !is_secret)
        return at + 1;
    struct qs_quoted string = qs_read_quoted(qs_rest(prose->text, at), false);
    if (!is_closed(prose->text, string) && !is_secret) {
        *unclosed = qs_end(string.text);
        return at + 1;
    }
    /* An attribute of a tag that starts on an earlier line. */
    if (name.size > 0 && at[-1] == '=' && qs_role_of(reader, name) == QS_ROLE_HREF)
        string.scheme = QS_ENTITIES;
    flags |= string.end && qs_join_size(qs_rest(prose->text, string.end)) ? QS_IS_JOINED : 0;
    qs_add_field(reader, QS_STRING_FIELD, name, string.text, string.scheme, flags | QS_IS_QUOTED);
    return pass_structure(prose, string.end ? string.end : qs_end(string.text));
}

static const char *at_bracket(struct prose *prose, const char *at)
{
    struct qs_field_reader *reader = prose->reader;
    const struct qs_span rest = qs_rest(prose->text, at);
    const struct qs_span before = qs_between(prose->text.data, at);
    if (*at == '(' && qs_ends_with(before, QS_LITERAL("]"))) {
        const char *end = qs_read_link(reader, &prose->markup, rest);
        return end > at ? pass_structure(prose, end) : at + 1;
    }
    const size_t type =
        *at == '[' && qs_ends_with(qs_rest(before, prose->floor), QS_LITERAL("map")) ? strlen("map") : 0;
    /* After a name, a bracket is an index, and after a $ it is the shell's. */
    const bool is_index =
        before.size > 0 && (at[-1] == '$' || (*at == '[' && (qs_is_alphanumeric(at[-1]) || at[-1] == '_')));
    if (type == 0 && (is_index || !qs_starts_container(rest)))
        return at + 1;
    return pass_structure(prose, qs_read_json_value(reader, QS_NO_NAME, 0, qs_rest(prose->text, at - type)));
}

static const char *at_tag(struct prose *prose, const char *at)
{
    const char *end = qs_read_tag(prose->reader, &prose->markup, qs_rest(prose->text, at));
    return end > at ? pass_structure(prose, end) : at + 1;
}

/* Returns false if the URL does not start a cell between tabs. */
static bool add_cell(struct prose *prose, const char *start, const char **end)
{
    if (!prose->has_tabs || (start > prose->text.data && start[-1] != '\t') ||
        qs_trim(qs_between(prose->text.data, start)).size + (start == prose->text.data) == 0)
        return false;
    struct qs_span cell = qs_rest(prose->text, start);
    cell = qs_first_line(qs_first(cell, qs_find_byte(cell, '\t')), '\n');
    qs_add_field(prose->reader, QS_CELL_FIELD, QS_NO_NAME, qs_trim(cell), QS_PLAIN, 0);
    *end = pass_structure(prose, qs_end(cell));
    return true;
}

/* `from` is in the URL. `needs` is NULL, or says if the URL is one after all. */
static const char *take_url(struct prose *prose, enum qs_field_kind kind, const char *start, const char *from,
                            bool is_in_query, bool (*needs)(struct qs_span url))
{
    const char *cell_end;
    if (!needs && qs_starts_like_url(qs_rest(prose->text, start)) && add_cell(prose, start, &cell_end))
        return cell_end;
    const struct qs_url_end end = qs_find_url_end(&prose->urls, start, from, is_in_query);
    if (end.escape)
        return at_escape(prose, end.escape);
    if (needs && !needs(qs_between(start, end.end)))
        return from;
    qs_add_field(prose->reader, kind, QS_NO_NAME, qs_between(start, end.end), QS_PLAIN,
                 end.is_doubtful ? QS_IS_DOUBTFUL : 0);
    return pass_over(prose, end.end);
}

static const char *at_scheme(struct prose *prose, const char *at)
{
    const char *start = at;
    while (start > prose->floor && at - start < LONGEST_NAME / 2 &&
           (qs_is_alphanumeric(start[-1]) || start[-1] == '+' || start[-1] == '-'))
        start--;
    while (start < at && !qs_is_letter(*start))
        start++;
    const struct qs_span rest = qs_rest(prose->text, at + strlen("://"));
    if (start == at)
        return rest.data;
    return take_url(prose, QS_URL_FIELD, start,
                    prose->reader->rules.is_secret ? qs_end(qs_url_password(rest)) : rest.data, false, NULL);
}

/* Whether a URL with no scheme could start `address`. A word with a dot is more often a member in some
 * program, so only a few endings count. */
static bool starts_address(struct qs_span address)
{
    size_t size = 0;
    while (
        size < qs_min(address.size, LONGEST_NAME) &&
        (qs_is_alphanumeric(address.data[size]) || qs_holds_byte(QS_LITERAL(".-_~%$"), address.data[size])))
        size++;
    const struct qs_span name = qs_first(address, size);
    struct qs_span rest = qs_skip(address, size);
    if (qs_byte_at(rest, 0) == ':' && size > 0 && qs_count_digits(qs_skip(rest, 1)) > 0 &&
        !qs_is_digit(name.data[0]))
        rest = qs_skip(rest, 1 + qs_count_digits(qs_skip(rest, 1)));
    const char *dot = memrchr(name.data, '.', name.size);
    if (rest.size == 0)
        return rest.data > qs_end(name) || qs_starts_with(name, QS_LITERAL("www.")) ||
               (dot && dot > name.data &&
                qs_is_one_of(qs_rest(name, dot + 1), "com org net edu gov io example html htm php asp aspx "
                                                     "jsp cgi pdf png jpg jpeg gif svg webp "));
    return rest.data[0] == '/' || (rest.data[0] == ':' && qs_is_one_of(name, "mailto magnet "));
}

static bool ends_word(struct qs_span rest)
{
    return (uint8_t)rest.data[0] <= ' ' || qs_holds_byte(QS_LITERAL("\"<>`"), rest.data[0]) ||
           ((uint8_t)rest.data[0] >= 0xC2 && qs_starts_with_wide_mark(rest));
}

/* Goes back through the word before `at`. A path that follows a mark starts there; otherwise the longest
 * address wins. */
static const char *find_address(const struct prose *prose, const char *at)
{
    const char *best = NULL;
    for (const char *start = at;; start--) {
        const bool is_first = start == prose->floor || ends_word(qs_rest(prose->text, start - 1));
        const bool follows_mark = !is_first && qs_holds_byte(QS_LITERAL(",;|'([{}=:*"), start[-1]);
        const bool follows_wide = !is_first && (uint8_t)start[-1] >= 0x80 && (uint8_t)*start < 0x80;
        if ((is_first || follows_mark || follows_wide) && start < at && starts_address(qs_between(start, at)))
            best = start;
        if (is_first || (follows_mark && best == start && *start == '/'))
            return best;
    }
}

/* Not `key==`, which is a comparison in some program. */
static bool starts_with_pair(struct qs_span text)
{
    const size_t size = qs_key_and_eq_size(text);
    return size > 0 && qs_byte_at(text, size) != '=';
}

/* Whether a pair starts `query`, or follows an & in its first word. */
static bool has_a_key(struct qs_span query)
{
    for (size_t at = 0; at < query.size && (uint8_t)query.data[at] > ' ' &&
                        !qs_holds_byte(QS_LITERAL("?#\""), query.data[at]);
         at++)
        if ((at == 0 || query.data[at - 1] == '&') && starts_with_pair(qs_skip(query, at)))
            return true;
    return false;
}

/* A ? or #. Where secrets are looked for, a query needs no address. */
static const char *at_opener(struct prose *prose, const char *at)
{
    const struct qs_span query = qs_rest(prose->text, at + 1);
    if (*at == '?' ? !has_a_key(query) : !starts_with_pair(query))
        return query.data;
    const char *start = find_address(prose, at);
    if (!start && (prose->reader->rules.is_secret || *at == '#'))
        start = at;
    prose->floor = query.data;
    return start ? take_url(prose, QS_URL_FIELD, start, query.data, true, NULL) : query.data;
}

/* The key of the last = in the word before `at`, unless nothing follows that: it may be the padding of
 * base64. */
static const char *find_first_key(const struct prose *prose, const char *at)
{
    const char *found = NULL;
    const char *value_end = at;
    for (; at > prose->pair_floor && at[-1] != '&' && !ends_word(qs_rest(prose->text, at - 1)); at--) {
        if (at[-1] != '=')
            continue;
        const char *key = at - 1;
        while (key > prose->pair_floor && qs_is_key_byte(key[-1]))
            key--;
        while (*key == '[' || *key == ']')
            key++;
        found = key < at - 1 ? key : found;
        if (found == key && at < value_end)
            break;
        value_end -= at == value_end;
    }
    return found;
}

/* A run of two or more pairs, such as a logged form body. */
static const char *at_ampersand(struct prose *prose, const char *at)
{
    const struct qs_span after = qs_rest(prose->text, at + 1);
    const char *start = starts_with_pair(after) ? find_first_key(prose, at) : NULL;
    const char opener = (char)(start && start > prose->pair_floor ? start[-1] : '\0');
    prose->pair_floor = after.data;
    if (!start && prose->reader->rules.is_secret && starts_with_pair(after))
        start = after.data;
    if (!start)
        return after.data;
    const bool has_opener = opener == '?' || opener == '#';
    return take_url(prose, has_opener ? QS_URL_FIELD : QS_QUERY_FIELD, start - has_opener, after.data, true,
                    NULL);
}

static const char *at_www(struct prose *prose, const char *at)
{
    const struct qs_span before = qs_between(prose->floor, at);
    const bool is_first = before.size == 3 || (before.size > 3 && !qs_is_key_byte(at[-4]) && at[-4] != '/');
    return is_first && qs_ends_with(before, QS_LITERAL("www"))
               ? take_url(prose, QS_URL_FIELD, at - 3, at + 1, false, NULL)
               : at + 1;
}

static const char *at_assignment(struct prose *prose, const char *at)
{
    const uint32_t count = prose->reader->count;
    const char *end = qs_read_assignment(prose->reader, prose->text, at);
    return prose->reader->count > count ? pass_structure(prose, end) : end;
}

QS_INLINE const char *at_mark(struct prose *prose, const char *at)
{
    const struct qs_span rest = qs_rest(prose->text, at);
    switch (*at) {
    case '"':
    case '\'':
        return at_quote(prose, at);
    case '<':
        return at_tag(prose, at);
    case '{':
    case '[':
    case '(':
        return at_bracket(prose, at);
    case '?':
    case '#':
        return at_opener(prose, at);
    case '&':
    case '\\':
        if (qs_escape_size(rest, QS_TEXT_ESCAPES))
            return at_escape(prose, at);
        return *at == '&' ? at_ampersand(prose, at) : at + 1;
    case '.':
        return at_www(prose, at);
    default:
        if (qs_starts_with(rest, QS_LITERAL("://")))
            return at_scheme(prose, at);
        return prose->reader->rules.is_secret ? at_assignment(prose, at) : at + 1;
    }
}

/* A path or a query that starts the text may hold blanks, if it plainly goes on after them. */
static const char *at_start(struct prose *prose)
{
    const struct qs_span text = prose->text;
    const size_t key = qs_key_and_eq_size(text);
    if (key > 0 && !qs_starts_like_url(qs_skip(text, key)) && !qs_is_quote(qs_byte_at(text, key)) &&
        qs_holds_later_pair(text)) {
        const char *end =
            take_url(prose, QS_QUERY_FIELD, text.data, text.data + key, true, qs_holds_later_pair);
        return prose->floor > text.data ? end : text.data;
    }
    if (!qs_starts_with(text, QS_LITERAL("/")) || qs_starts_like_comment(text) || prose->has_tabs)
        return text.data;
    return take_url(prose, QS_URL_FIELD, text.data, text.data + 1, false, qs_holds_query);
}

void qs_read_prose(struct qs_field_reader *reader, struct qs_span text)
{
    struct qs_cursor cursor = qs_cursor_in(reader->rules.kernels, text, &reader->prose_marks);
    if (qs_next_member(&cursor, text.data) == qs_end(text))
        return;
    const char *const start = text.data;
    struct prose prose = {reader,
                          text,
                          start,
                          start,
                          start,
                          reader->count,
                          {start, start},
                          qs_holds_byte(text, '\t'),
                          .urls = {.reader = reader, .text = text, .field = reader->count}};
    struct qs_fold fold = {start, reader->count};
    qs_cursor_load(&cursor, start);
    for (const char *at = at_start(&prose); (at = qs_next_member(&cursor, at)) < qs_end(text);) {
        at = at_mark(&prose, at);
        if (QS_RARELY(reader->count > fold.first + QS_FOLDED_FIELDS) && at < qs_end(text) &&
            at == prose.floor) {
            qs_fold_fields(reader, &fold, QS_PROSE_FIELD, at);
            pass_structure(&prose, at);
        }
    }
}
