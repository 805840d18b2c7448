/* Tells a record or a value that is one URL or query from one that is text. */
#include "codec/read/formats.h"

#include "codec/text/utf8.h"

/* In a key, or a relative address. */
enum { MOST_BLANKS = 3 };

/* What comes before a record's first ? or =. */
struct head {
    struct qs_span text;
    size_t blanks;
    bool has_brackets;
    bool has_marks; /* that text has, and neither a key nor an address */
};

/* For the byte after the head so far. */
static bool is_mark_of_text(struct qs_span record, const struct head *head, bool is_in_index)
{
    const char byte = record.data[head->text.size];
    const bool is_in_key = is_in_index ? byte == ',' || byte == '|'
                                       : head->blanks == 0 && qs_is_apostrophe(record, head->text.size);
    return !is_in_key && qs_holds_byte(QS_LITERAL("\"'`<>,;|\t\n"), byte);
}

static struct head read_head(struct qs_span record)
{
    struct head head = {.text = qs_first(record, 0)};
    bool has_word = false;
    bool has_braces = false; /* a template's, as in {{base}}/s */
    int open = 0;
    bool is_in_index = false; /* as in fields[a,b] */
    for (; head.text.size < record.size && !head.has_marks && head.blanks <= MOST_BLANKS; head.text.size++) {
        const char byte = record.data[head.text.size];
        has_word |= !qs_is_punctuation(byte) || byte == '_';
        if (qs_is_alphanumeric(byte))
            continue;
        if (byte == '?' || byte == '=')
            break;
        const struct qs_span rest = qs_skip(record, head.text.size);
        head.blanks += byte == ' ' || qs_starts_with(rest, QS_NO_BREAK_SPACE);
        head.has_brackets |= byte == '(';
        has_braces |= byte == '{';
        open += (byte == '(' || byte == '{') - (byte == ')' || byte == '}');
        is_in_index = byte == '[' || (is_in_index && byte != ']');
        head.has_marks |= is_mark_of_text(record, &head, is_in_index) ||
                          qs_starts_with(rest, QS_LITERAL("://")) || qs_starts_with(rest, QS_LITERAL(": "));
    }
    if (head.text.size == 0) /* a line under a title, or Perl's =head1 NAME */
        head.has_marks = qs_starts_with(record, QS_LITERAL("===")) ||
                         (qs_byte_at(record, 0) == '=' && qs_holds_byte(record, ' '));
    else
        head.has_marks |= open != 0 || (has_braces && qs_byte_at(record, head.text.size) != '?') ||
                          head.blanks > MOST_BLANKS || record.data[0] == '[' ||
                          (!has_word && !qs_equal(head.text, QS_LITERAL("#")));
    return head;
}

/* Whether a word after the first is a URL with a query. After &key=, it is a value. */
static bool has_later_url(struct qs_span record)
{
    struct qs_span rest = qs_skip(record, qs_min(qs_find_byte(record, ' '), qs_find_byte(record, '"')));
    const char *const pair = record.data + qs_find_pair_after(record, '&');
    for (size_t question;
         (question = qs_find_pair_after(rest, '?')) < rest.size && rest.data + question < pair;
         rest = qs_skip(rest, question + 1)) {
        const char *blank = memrchr(rest.data, ' ', question);
        if (qs_holds_any(qs_between(blank ? blank : rest.data, rest.data + question), QS_LITERAL("/.\"'")))
            return true;
    }
    return false;
}

/* A path may hold blanks, but not another URL after one. */
static bool is_url_then_text(struct qs_span url)
{
    const struct qs_span rest = qs_skip(url, qs_find_any(url, QS_LITERAL(" ?")));
    const struct qs_span later = qs_first(rest, qs_byte_at(rest, 0) == ' ' ? qs_find_byte(rest, '?') : 0);
    return later.size > 0 && (qs_holds(later, QS_LITERAL("://")) || qs_holds(later, QS_LITERAL(" /")) ||
                              qs_holds_any(later, QS_LITERAL("\"=")));
}

/* As in a .env file: API_URL=https://a.example/?a=1. In a document, the name may be in any case. */
static bool sets_name_to_url(struct qs_span name, struct qs_span value, enum qs_place place)
{
    bool is_in_capitals = true;
    for (size_t i = 0; i < name.size; i++)
        is_in_capitals &= qs_is_upper(name.data[i]) || qs_is_digit(name.data[i]) || name.data[i] == '_';
    const bool is_quoted = qs_is_quote(qs_byte_at(value, 0));
    const struct qs_span url = qs_skip(value, is_quoted);
    return (is_quoted || is_in_capitals ? qs_starts_like_url(url)
                                        : place == QS_IN_DOCUMENT && qs_scheme_size(url)) &&
           qs_find_pair_after(url, '?') < qs_find_byte(url, '&');
}

static bool starts_as_query(struct qs_span record, struct head head, enum qs_place place, bool reads_secrets)
{
    const struct qs_span value = qs_skip(record, qs_min(head.text.size + 1, record.size));
    const bool is_plain = head.blanks == 0 && !head.has_brackets;
    if (!is_plain && (reads_secrets || head.text.size == record.size || qs_is_blank(qs_end(head.text)[-1]) ||
                      qs_holds_any(head.text, QS_LITERAL(":/\\")) || qs_holds(head.text, QS_LITERAL(" -")) ||
                      qs_starts_like_url(value)))
        return false;
    if (reads_secrets && qs_is_upper(record.data[0]) && qs_holds(value, QS_LITERAL(" -")) &&
        !qs_holds_later_pair(value))
        return false; /* a variable before a command */
    if (place != QS_IN_OPERAND && sets_name_to_url(head.text, value, place))
        return false;
    return qs_holds_later_pair(qs_first(value, qs_min(qs_find_byte(value, ' '), qs_find_byte(value, '?')))) ||
           !has_later_url(is_plain ? record : value);
}

bool qs_is_list_item(struct qs_span record, enum qs_place place, bool reads_secrets)
{
    const bool is_url = qs_starts_like_url(record) || qs_starts_with(record, QS_LITERAL("www."));
    if ((place == QS_IN_DOCUMENT && !is_url && !qs_key_and_eq_size(record)) ||
        qs_starts_like_comment(record) || (place != QS_IN_OPERAND && qs_holds_byte(record, '\t')))
        return false;
    if (is_url)
        return !is_url_then_text(record);
    const struct head head = read_head(record);
    if (head.has_marks)
        return false;
    if (qs_byte_at(record, head.text.size) == '?')
        return head.blanks == 0 && !head.has_brackets;
    return starts_as_query(record, head, place, reads_secrets);
}

static bool holds_separator(struct qs_span text, const struct qs_syntax *syntax)
{
    return qs_holds(text, syntax->eq) || qs_holds(text, syntax->sep);
}

/* Such as shop.example/dp/ref=7?q=1. A key may look like a host and a path, but then no query follows. */
static bool has_eq_in_path(struct qs_span record, const struct qs_syntax *syntax)
{
    const struct qs_span host = qs_first(record, qs_find_byte(record, '/'));
    const struct qs_span path = qs_first(record, qs_find_byte(record, '?'));
    return host.size < path.size && qs_holds_any(host, QS_LITERAL(".:")) && !holds_separator(host, syntax) &&
           !qs_holds(path, syntax->sep) && qs_holds(qs_skip(record, path.size), syntax->eq);
}

/* A URL has a ? or a / before any separator. A query has them only in its values. */
bool qs_has_address(struct qs_span record, const struct qs_syntax *syntax)
{
    if (qs_starts_with(record, QS_LITERAL("#")) || qs_starts_like_url(record))
        return true;
    size_t size = 0;
    while (size < record.size && record.data[size] != '/' && record.data[size] != '?' &&
           record.data[size] != syntax->eq.data[0])
        size++;
    if (size == record.size || qs_starts_with(qs_skip(record, size), syntax->eq))
        return false;
    const size_t question = qs_find_byte(record, '?');
    return (question < record.size && !holds_separator(qs_first(record, question), syntax)) ||
           (qs_holds_byte(record, '/') && !holds_separator(record, syntax)) || has_eq_in_path(record, syntax);
}

/* For a value that starts with neither a scheme nor a /. */
static enum qs_field_kind kind_of_relative_value(const struct qs_field *field, enum qs_role role,
                                                 struct qs_span value, bool wants_bare)
{
    const struct head head = read_head(value);
    const struct qs_span after = qs_skip(value, qs_min(head.text.size + 1, value.size));
    /* Such a mark shows that a quote closed a string of some program. */
    const bool is_string =
        field->flags & (QS_IS_QUOTED | QS_IS_PAIR) || field->kind == QS_CELL_FIELD || qs_names_url(role);
    const bool is_address = is_string && !qs_holds_byte(QS_LITERAL(":+&"), qs_byte_at(value, 0)) &&
                            !head.has_marks &&
                            (role == QS_ROLE_HREF || (head.blanks == 0 && !head.has_brackets));
    if (qs_byte_at(value, head.text.size) == '?')
        return is_address && (qs_key_and_eq_size(after) || qs_holds_later_pair(after)) ? QS_URL_FIELD
                                                                                       : QS_LINES_FIELD;
    if (role == QS_ROLE_HREF && is_address && wants_bare && value.size > 0)
        return QS_URL_FIELD;
    const bool has_pairs =
        qs_key_and_eq_size(value) && qs_find_pair_after(value, '&') < qs_find_pair_after(value, '?');
    return has_pairs ? QS_QUERY_FIELD : QS_LINES_FIELD;
}

enum qs_field_kind qs_kind_of_value(struct qs_field_reader *reader, const struct qs_field *field,
                                    struct qs_span value)
{
    static const struct qs_sparse_set word_ends = {QS_MEMBER(' '), QS_MEMBER('\t'), QS_MEMBER('\n'),
                                                   QS_MEMBER('\r'), QS_MEMBER('>')};
    const enum qs_role role = qs_role_of(reader, field->name);
    const bool is_one_word = reader->rules.kernels->find_sparse(value, &word_ends) == value.size;
    const bool may_have_blanks =
        (qs_names_url(role) || field->kind == QS_CELL_FIELD) && !qs_holds_byte(value, '\n');
    if (!is_one_word && !may_have_blanks)
        return QS_LINES_FIELD;
    if (qs_scheme_size(value) || qs_starts_with(value, QS_LITERAL("www.")))
        return is_one_word || role == QS_ROLE_HREF || !is_url_then_text(value) ? QS_URL_FIELD
                                                                               : QS_LINES_FIELD;
    const bool wants_bare = reader->rules.bare_urls;
    if (qs_starts_with(value, QS_LITERAL("/")) && !qs_starts_like_comment(value) && !is_url_then_text(value))
        return qs_names_url(role) || (wants_bare && qs_is_alphanumeric(qs_byte_at(value, 1))) ||
                       qs_holds_query(value) || qs_holds_later_pair(value)
                   ? QS_URL_FIELD
                   : QS_LINES_FIELD;
    return kind_of_relative_value(field, role, value, wants_bare);
}
