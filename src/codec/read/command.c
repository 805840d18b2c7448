/* A line of a curl command, as a browser's "Copy as cURL" writes it for bash or for Windows' cmd. Each line
 * says for itself what it is: it has the word curl, or starts with one of the options below. */
#include "codec/read/formats.h"

enum { LONGEST_PREFIX = 128 }; /* before the word curl */

enum argument { NO_ARGUMENT, URL, BODY, ONE_PAIR, HEADER, COOKIE, USER };

static enum argument argument_of(struct qs_span word)
{
    static const struct {
        const char *option;
        enum argument argument;
    } options[] = {
        {"--url", URL},
        {"-e", URL},
        {"--referer", URL},
        {"-d", BODY},
        {"--data", BODY},
        {"--data-raw", BODY},
        {"--data-binary", BODY},
        {"--data-urlencode", ONE_PAIR},
        {"-F", ONE_PAIR},
        {"--form", ONE_PAIR},
        {"-H", HEADER},
        {"--header", HEADER},
        {"-b", COOKIE},
        {"--cookie", COOKIE},
        {"-u", USER},
        {"--user", USER},
        {"-U", USER},
        {"--proxy-user", USER},
    };
    for (size_t i = 0; qs_byte_at(word, 0) == '-' && i < sizeof options / sizeof *options; i++)
        if (qs_equal(word, qs_string(options[i].option)))
            return options[i].argument;
    return NO_ARGUMENT;
}

/* The size of 'text', with each '\'' or '"'"' in it; or past the end if it is not closed. */
static size_t single_quoted_size(struct qs_span text)
{
    size_t at = 1;
    for (size_t escape; (at += qs_find_byte(qs_skip(text, at), '\'')) < text.size &&
                        (escape = qs_escape_size(qs_skip(text, at), QS_SHELL_QUOTES));)
        at += escape;
    return at + 1;
}

/* A word with no quotes has the plain scheme. So does one that is not closed, or goes on after its quotes. */
static struct qs_quoted read_word(struct qs_span text)
{
    struct qs_quoted word = {text, NULL, QS_PLAIN};
    if (qs_starts_with(text, QS_LITERAL("^\""))) {
        size_t at = 2;
        while ((at += qs_find(qs_skip(text, at), QS_LITERAL("^\""))) < text.size && text.data[at - 1] == '\\')
            at += 2;
        word = (struct qs_quoted){
            {text.data + 2, at - 2}, at < text.size ? text.data + at + 2 : NULL, QS_CARETS};
    } else if (text.data[0] == '\'') {
        const size_t size = single_quoted_size(text);
        word = (struct qs_quoted){
            {text.data + 1, size - 2}, size <= text.size ? text.data + size : NULL, QS_SHELL_QUOTES};
    } else if (text.data[0] == '"' || qs_starts_with(text, QS_LITERAL("$'"))) {
        word = qs_read_quoted(qs_skip(text, text.data[0] == '$'), true);
    }
    if (word.end && !qs_is_alphanumeric(qs_byte_at(qs_rest(text, word.end), 0)))
        return word;
    size_t size = 0;
    while (size < text.size && (uint8_t)text.data[size] > ' ')
        size++;
    return (struct qs_quoted){qs_first(text, size), text.data + size + (size == 0), QS_PLAIN};
}

/* Returns false if the word is left to be read as prose. */
static bool as_field(struct qs_quoted word, enum argument argument, struct qs_field *field)
{
    const bool is_quoted = word.scheme != QS_PLAIN;
    const size_t colon = qs_find_byte(word.text, ':');
    *field = (struct qs_field){
        QS_NO_NAME, word.text, 0, QS_STRING_FIELD, (uint8_t)word.scheme, is_quoted ? QS_IS_QUOTED : 0};
    if (!is_quoted && qs_holds_any(word.text, QS_LITERAL("\"'`")))
        return false;
    if (argument == USER && colon < word.text.size) {
        field->name = QS_FIELD_NAME("password");
        field->value = qs_skip(word.text, colon + 1);
    } else if (argument == COOKIE && qs_holds_byte(word.text, '=')) {
        field->name = QS_FIELD_NAME("cookie");
    } else if ((argument == BODY || argument == ONE_PAIR) && qs_key_and_eq_size(word.text)) {
        field->kind = QS_QUERY_FIELD;
        if (argument == ONE_PAIR && !qs_holds_any(word.text, QS_LITERAL("'\"\\^")))
            field->scheme = QS_NOT_ENCODED;
    } else if (is_quoted && (argument == URL || qs_scheme_size(word.text))) {
        field->name = QS_FIELD_NAME("url");
    } else {
        return is_quoted && (argument != NO_ARGUMENT || word.scheme == QS_CARETS);
    }
    return true;
}

/* Where the arguments start, or NULL. */
static const char *find_arguments(const struct qs_kernels *kernels, struct qs_span line)
{
    if (qs_byte_at(line, 0) == '-')
        return argument_of(qs_first(line, qs_find_byte(line, ' '))) ? line.data : NULL;
    const struct qs_span start = qs_first(line, qs_min(line.size, LONGEST_PREFIX));
    static const struct qs_set after_c[2] = {QS_SET_OF('u'), QS_SET_OF('r')};
    size_t at = kernels->find_after(start, 'c', after_c);
    while (at < start.size && !qs_starts_with(qs_skip(line, at), QS_LITERAL("url")))
        at += kernels->find_after(qs_skip(start, at), 'c', after_c);
    if (at-- >= start.size || (at > 0 && !qs_holds_byte(QS_LITERAL(" `("), line.data[at - 1])) ||
        qs_holds_any(qs_first(line, at), QS_LITERAL("\"'?<")))
        return NULL;
    struct qs_span rest = qs_skip(line, at + strlen("curl"));
    rest = qs_skip(rest, qs_starts_with(rest, QS_LITERAL(".exe")) ? strlen(".exe") : 0);
    const struct qs_span first = qs_skip_blanks(rest);
    return first.size < rest.size &&
                   (qs_holds_byte(QS_LITERAL("-'\"^$"), qs_byte_at(first, 0)) || qs_scheme_size(first))
               ? first.data
               : NULL;
}

bool qs_read_command(struct qs_field_reader *reader, struct qs_span line)
{
    const char *arguments = find_arguments(reader->rules.kernels, line);
    if (!arguments)
        return false;
    const uint32_t first = reader->count;
    const char *prose = line.data;
    enum argument argument = NO_ARGUMENT;
    for (struct qs_span rest = qs_rest(line, arguments);
         rest.size > 0 && reader->count - first < QS_MANY_FIELDS;) {
        const struct qs_quoted word = read_word(rest);
        struct qs_field field;
        if (as_field(word, argument, &field)) {
            const bool has_user = field.value.data > word.text.data;
            qs_add_prose(reader, qs_between(prose, has_user ? word.text.data : rest.data), QS_PLAIN);
            qs_add_field(reader, field.kind, field.name, field.value, field.scheme, field.flags);
            prose = word.end;
        } else if (word.scheme == QS_PLAIN && qs_holds_any(word.text, QS_LITERAL("\"'"))) {
            break; /* the quotes are not the shell's, or are not closed */
        }
        argument = argument_of(word.text);
        rest = qs_skip_blanks(qs_rest(line, word.end));
    }
    qs_add_prose(reader, qs_rest(line, prose), QS_PLAIN);
    return true;
}
