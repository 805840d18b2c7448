#include "codec/find/alone.h"

#include "codec/find/characters.h"
#include "codec/find/url.h"

const struct qs_sparse_set qs_unusual_bytes = {QS_MEMBER(' '), QS_MEMBER('\t'), QS_MEMBER('\r'),
                                               QS_MEMBER('"'), QS_MEMBER('\''), QS_MEMBER('#'),
                                               QS_MEMBER(';'), QS_MEMBER('\\')};

static bool has_word_with_key(struct qs_span text)
{
    for (size_t blank; (blank = qs_find_byte(text, ' ')) < text.size;) {
        text = qs_skip(text, blank + 1);
        if (qs_key_and_eq_size(text))
            return true;
    }
    return false;
}

static bool has_words_of_text(struct qs_span record)
{
    size_t quote = qs_min(qs_find_byte(record, '"'), qs_find_byte(record, '\''));
    struct qs_span later_words = qs_skip(record, qs_find_byte(record, ' '));
    return qs_holds_byte(record, '\t') || qs_holds_query(qs_skip(record, quote)) ||
           qs_holds_query(later_words) || qs_holds(later_words, QS_LITERAL("://")) ||
           has_word_with_key(later_words);
}

/* The head is what comes before the first ? or =. */
static bool has_head_of_text(struct qs_span record)
{
    bool is_all_punctuation = true;
    size_t size = 0;
    for (; size < record.size && record.data[size] != '?' && record.data[size] != '='; size++) {
        char byte = record.data[size];
        if (qs_is_punctuation(byte) || byte == ' ') {
            if (qs_holds_byte(QS_LITERAL(QS_TEXT_HEAD_BYTES), byte) ||
                qs_starts_with(qs_skip(record, size), QS_LITERAL("://")))
                return true;
        }
        if (qs_starts_with(qs_skip(record, size), QS_NO_BREAK_SPACE))
            return true;
        is_all_punctuation &= qs_is_punctuation(byte) && byte != '_';
    }
    if (size == 0) /* a line under a title */
        return qs_starts_with(record, QS_LITERAL("==="));
    return (record.data[0] == '[' ||
            (is_all_punctuation && !qs_equal(qs_first(record, size), QS_LITERAL("#"))));
}

bool qs_looks_like_text(struct qs_span record, bool is_unusual)
{
    return qs_starts_like_comment(record) || (!qs_starts_like_url(record) && has_head_of_text(record)) ||
           (is_unusual && has_words_of_text(record));
}

/* Chinese, for one, sets no blank between a URL and the sentence that goes on after it. */
static bool runs_into_prose(struct qs_span url)
{
    for (const char *at = url.data; at < qs_end(url);) {
        struct qs_token token = qs_read_character(at, qs_end(url));
        if (token.code >= 0x80 && (qs_is_wide_punctuation(token) || qs_needs_no_space(token)))
            return true;
        at += token.size;
    }
    return false;
}

/* As in a .env file: API_URL=https://a.example/?a=1. */
static bool sets_variable_to_url(struct qs_span record, size_t key_size)
{
    for (size_t i = 0; i + 1 < key_size; i++)
        if (!qs_is_upper(record.data[i]) && !qs_is_digit(record.data[i]) && record.data[i] != '_')
            return false;
    const struct qs_span value = qs_skip(record, key_size);
    return qs_starts_like_url(value) && qs_find_query(value) < qs_find_byte(value, '&');
}

bool qs_is_alone_in_document(struct qs_span line)
{
    const struct qs_span record = qs_trim(line);
    if (qs_holds_any(record, QS_LITERAL(" \"'<>")))
        return false;
    const bool is_url = qs_starts_like_url(record) || qs_starts_with(record, QS_LITERAL("www."));
    const size_t key_size = is_url ? 0 : qs_key_and_eq_size(record);
    if (key_size == 0)
        return is_url && !(qs_holds_byte(record, '?') && runs_into_prose(record));
    /* One pair that is indented is a line of code. */
    return !sets_variable_to_url(record, key_size) &&
           (record.data == line.data || qs_holds_byte(record, '&'));
}

/* The first `byte`, or an empty span at the end of `text`. */
static struct qs_span find_delimiter(struct qs_span text, char byte, bool has_escapes)
{
    const char *at = has_escapes ? qs_find_in_any_spelling(text, byte) : text.data + qs_find_byte(text, byte);
    if (at == qs_end(text))
        return (struct qs_span){at, 0};
    return (struct qs_span){at, has_escapes ? qs_read_token(at, qs_end(text)).size : 1};
}

struct qs_match qs_read_url(struct qs_span url, bool has_escapes)
{
    const char *hash = find_delimiter(url, '#', has_escapes).data;
    struct qs_span question = find_delimiter(qs_between(url.data, hash), '?', has_escapes);
    struct qs_match match = qs_url_match(url, question.data, question.size, hash);
    match.has_escapes = has_escapes;
    return match;
}

static bool holds_separator(struct qs_span text, const struct qs_syntax *syntax)
{
    return qs_holds(text, syntax->eq) || qs_holds(text, syntax->sep);
}

static bool has_question_before_pairs(struct qs_span text, const struct qs_syntax *syntax)
{
    size_t question = qs_find_byte(text, '?');
    return question < text.size && !holds_separator(qs_first(text, question), syntax);
}

struct qs_match qs_read_fragment(struct qs_span url, const struct qs_syntax *syntax, bool has_escapes)
{
    struct qs_span opener = find_delimiter(url, '#', has_escapes);
    struct qs_span fragment = qs_between(qs_end(opener), qs_end(url));
    bool is_route = qs_starts_with(fragment, QS_LITERAL("/")) || has_question_before_pairs(fragment, syntax);
    if (is_route)
        opener = find_delimiter(fragment, '?', has_escapes);
    struct qs_match match = qs_url_match(url, opener.data, opener.size, qs_end(url));
    match.opener = is_route ? '?' : '#';
    match.has_escapes = has_escapes;
    return match;
}

/* Such as shop.example/dp/ref=7?q=1. A key may look like a host and a path, but then no query follows. */
static bool has_eq_in_path(struct qs_span record, const struct qs_syntax *syntax)
{
    struct qs_span host = qs_first(record, qs_find_byte(record, '/'));
    struct qs_span path = qs_first(record, qs_find_byte(record, '?'));
    return host.size < path.size && qs_holds_any(host, QS_LITERAL(".:")) && !holds_separator(host, syntax) &&
           !qs_holds(path, syntax->sep) && qs_holds(qs_skip(record, path.size), syntax->eq);
}

/* A URL has a ? or a / before any separator. A query has them only in its values. */
static bool is_url_without_scheme(struct qs_span record, const struct qs_syntax *syntax)
{
    size_t size = 0;
    while (size < record.size && record.data[size] != '/' && record.data[size] != '?' &&
           record.data[size] != syntax->eq.data[0])
        size++;
    if (size == record.size || qs_starts_with(qs_skip(record, size), syntax->eq))
        return false;
    return has_question_before_pairs(record, syntax) ||
           (qs_holds_byte(record, '/') && !holds_separator(record, syntax)) || has_eq_in_path(record, syntax);
}

struct qs_match qs_read_alone(struct qs_span record, const struct qs_syntax *syntax, bool has_escapes)
{
    if (qs_starts_with(record, QS_LITERAL("#")))
        return qs_read_fragment(record, syntax, has_escapes);
    if (qs_starts_like_url(record) || is_url_without_scheme(record, syntax))
        return qs_read_url(record, has_escapes);
    struct qs_match match = qs_query_match(record, QS_ALONE);
    match.has_escapes = has_escapes;
    return match;
}
