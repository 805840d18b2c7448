/* at=info path="/s?q=1" status=200, perhaps after a prefix such as a time. */
#include "codec/read/formats.h"

#include "codec/read/times.h"

struct word {
    struct qs_span key; /* empty if the word is no pair */
    struct qs_quoted value;
    bool is_quoted;
};

QS_INLINE struct word take_word(struct qs_span *text)
{
    const size_t key = qs_key_and_eq_size(*text);
    const struct qs_span rest = qs_skip(*text, key);
    struct word word = {qs_first(*text, key > 0 ? key - 1 : 0),
                        .is_quoted = key > 0 && qs_byte_at(rest, 0) == '"'};
    if (word.is_quoted) {
        word.value = qs_read_quoted(rest, false);
    } else {
        word.value.text = qs_first(rest, qs_find_byte(rest, ' '));
        word.value.end = qs_end(word.value.text);
    }
    *text = qs_rest(*text, word.value.end ? word.value.end : qs_end(*text));
    return word;
}

/* What a word holds if it is part of a query, a list of cookies, a connection string or something quoted. */
QS_INLINE bool is_other_format(struct word word)
{
    const struct qs_span value = word.value.text;
    if (word.key.size == 0 || word.is_quoted)
        return word.key.size == 0;
    if (!qs_holds_any(value, QS_LITERAL("\"\t\n';&")))
        return false;
    const size_t pair = qs_find_pair_after(value, '&');
    return qs_holds_any(value, QS_LITERAL("\"\t\n")) || qs_is_quote(qs_byte_at(value, 0)) ||
           qs_ends_with(value, QS_LITERAL(";")) ||
           (qs_is_upper(word.key.data[0]) && qs_holds_byte(value, ';')) ||
           (pair < value.size && !qs_holds_any(qs_first(value, pair), QS_LITERAL("?=")));
}

/* The words before the first pair. They hold nothing that another format would read. */
static size_t prefix_size(struct qs_span line)
{
    const size_t mark = qs_find_any(line, QS_LITERAL("=\"'?<{"));
    if (qs_byte_at(line, mark) != '=')
        return line.size;
    const char *blank = memrchr(line.data, ' ', mark);
    return blank ? (size_t)(blank + 1 - line.data) : 0;
}

/* From the first pair on, every word is one, and there are two or more. */
bool qs_is_logfmt(struct qs_span line)
{
    size_t pairs = 0;
    if (qs_starts_like_url(line))
        return false;
    for (line = qs_skip(line, prefix_size(line)); line.size > 0; line = qs_skip_blanks(line))
        if (is_other_format(take_word(&line)) || (line.size > 0 && line.data[0] != ' ') ||
            ++pairs > QS_MANY_FIELDS)
            return false;
    return pairs >= 2;
}

void qs_read_logfmt(struct qs_field_reader *reader, struct qs_span line)
{
    const struct qs_span prefix = qs_first(line, prefix_size(line));
    if (reader->rules.wants_facts && qs_is_time(prefix))
        qs_add_field(reader, QS_SCALAR_FIELD, QS_FIELD_NAME("datetime"), qs_time_at(prefix), QS_PLAIN,
                     QS_IS_FACT);
    qs_add_prose(reader, prefix, QS_PLAIN);
    for (line = qs_skip(line, prefix.size); line.size > 0; line = qs_skip_blanks(line)) {
        const struct word word = take_word(&line);
        qs_add_field(reader, QS_STRING_FIELD, word.key, word.value.text, word.value.scheme,
                     word.is_quoted ? QS_IS_QUOTED : 0);
    }
}
