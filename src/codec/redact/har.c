#include "codec/redact/har.h"

#include "codec/find/escapes.h"
#include "codec/find/url.h"

static const char *const array_names[QS_HAR_ARRAYS] = {"cookies", "queryString", "params"};

/* The string after the colon of `key`, or in YAML, the word. */
static bool read_name(const struct qs_decoded_line *line, const struct qs_key *key, struct qs_span *name)
{
    const char *opener = qs_skip_blanks(line, key->separator + 1, key->depth);
    if (!qs_is_quote(*opener)) {
        *name = (struct qs_span){opener, 0};
        while (!key->is_quoted && qs_is_key_byte(*qs_end(*name)))
            name->size++;
        return name->size > 0;
    }
    const char *end = opener + 1;
    while (*end != *opener && *end != '\n')
        end++;
    *name = qs_between(opener + 1, end);
    return true;
}

enum qs_har_name qs_har_name_before(const struct qs_decoded_line *line, const char *at, bool is_quoted,
                                    struct qs_span *name)
{
    while (at-- > line->text.data) {
        if (*at == '{' && (!is_quoted || qs_is_quote(*qs_skip_blanks(line, at + 1, qs_depth(line, at)))))
            return QS_HAR_UNNAMED;
        if (*at != ':')
            continue;
        const struct qs_key key = qs_key_before(line, at);
        if (key.is_quoted != is_quoted)
            continue;
        if (qs_is_har_value(&key))
            return QS_HAR_UNNAMED;
        if (qs_equal(key.name, QS_LITERAL("name")))
            return read_name(line, &key, name) ? QS_HAR_NAMED : QS_HAR_UNNAMED;
    }
    return QS_HAR_NAMED_EARLIER;
}

bool qs_har_name_after(const struct qs_decoded_line *line, const char *at, struct qs_span *name)
{
    const unsigned depth = qs_depth(line, at);
    const char *comma = qs_skip_blanks(line, at + 1, depth);
    const char *opener = *comma == ',' ? qs_skip_blanks(line, comma + 1, depth) : comma;
    if (*comma != ',' || *opener != *at || strncmp(opener + 1, "name", 4) != 0 || opener[5] != *at)
        return false;
    const struct qs_key key = {
        .separator = qs_skip_blanks(line, opener + 6, depth), .depth = depth, .is_quoted = true};
    return *key.separator == ':' && read_name(line, &key, name);
}

static size_t array_count(const struct qs_redact_rules *rules)
{
    return rules->hides_every_pair ? QS_HAR_ARRAYS : 1;
}

/* Where `name` first starts in `text`, or text.size. It may end after the text. */
static size_t find_name(const struct qs_kernels *kernels, struct qs_span text, const char *name)
{
    struct qs_set letters[2] = {0};
    qs_set_add(&letters[0], name[1]);
    qs_set_add(&letters[1], name[2]);
    for (size_t at = 0; (at += kernels->find_after(qs_skip(text, at), name[0], letters)) < text.size;)
        if (memcmp(text.data + at - 1, name, strlen(name)) == 0)
            return at - 1;
    return text.size;
}

/* White space, or part of an escape for it. */
static bool is_space(char byte)
{
    return qs_holds_byte(QS_LITERAL(" \t\r\n\0\\trn"), byte);
}

bool qs_may_open_har_array(const struct qs_redact_rules *rules, struct qs_span text)
{
    size_t size = text.size;
    while (size > 0 && is_space(text.data[size - 1]))
        size--;
    if (!qs_ends_with(qs_first(text, size), QS_LITERAL("[")) &&
        !(qs_holds_byte(text, '{') && qs_holds_byte(text, '[')))
        return false;
    for (size_t i = 0; i < array_count(rules); i++)
        if (find_name(rules->find.kernels, text, array_names[i]) < text.size)
            return true;
    return false;
}

static bool skip_mark(struct qs_span *rest, char mark)
{
    while (rest->size > 0 && qs_is_blank(rest->data[0]))
        *rest = qs_skip(*rest, 1);
    if (rest->size == 0 || rest->data[0] != mark)
        return false;
    *rest = qs_skip(*rest, 1);
    return true;
}

/* Opens the array if `rest`, which follows its name, starts with ": [. Returns where to go on from. */
static const char *open_array(struct qs_har_array *array, struct qs_span rest)
{
    const struct qs_token quote = qs_read_token(rest.data, qs_end(rest));
    if (quote.code != '"')
        return rest.data;
    rest = qs_skip(rest, quote.size);
    if (skip_mark(&rest, ':') && skip_mark(&rest, '['))
        *array = (struct qs_har_array){.nesting = 1, .backslashes = (uint16_t)quote.backslashes};
    return rest.data;
}

/* Whether the token at `at` shows that there are no more values: the array is empty or holds no objects, or a
 * line ends inside a string because it was cut off. */
static bool abandons_array(const struct qs_har_array *array, const char *at, struct qs_token token,
                           char line_end)
{
    if (array->has_object)
        return array->is_in_string && *at == line_end;
    return token.size > 2 || !is_space(*at) || !is_space((char)token.code);
}

/* Reads up to `limit`, or to the end of the array if that comes first. */
static const char *read_array(struct qs_har_array *array, const char *at, const char *limit,
                              struct qs_span text, char line_end)
{
    static const bool is_structure[256] = {
        ['"'] = true, ['\\'] = true, ['&'] = true, ['['] = true, [']'] = true, ['\n'] = true, ['\0'] = true};
    while (at < limit && array->nesting > 0) {
        if (array->has_object && !is_structure[(uint8_t)*at]) {
            at++;
            continue;
        }
        const struct qs_token token = qs_read_token(at, qs_end(text));
        array->has_object |= *at == '{';
        if (abandons_array(array, at, token, line_end))
            *array = (struct qs_har_array){0};
        else if (token.code == '"' && token.backslashes == array->backslashes &&
                 (array->backslashes || *at == '"'))
            array->is_in_string = !array->is_in_string;
        else if (!array->is_in_string)
            array->nesting += (uint32_t)((*at == '[') - (*at == ']'));
        at += token.size;
    }
    return at;
}

void qs_har_cursor_start(struct qs_har_cursor *cursor, const struct qs_har_array arrays[QS_HAR_ARRAYS],
                         struct qs_span text)
{
    cursor->text = text;
    for (size_t i = 0; i < QS_HAR_ARRAYS; i++) {
        cursor->arrays[i] = arrays[i];
        cursor->reached[i] = text.data;
    }
}

static void follow_array(struct qs_har_cursor *cursor, const struct qs_redact_rules *rules, size_t number,
                         const char *limit)
{
    struct qs_har_array *array = &cursor->arrays[number];
    const char *name = array_names[number];
    const char *const end = qs_end(cursor->text);
    const char *at = cursor->reached[number];
    while (at < limit) {
        if (array->nesting > 0) {
            at = read_array(array, at, limit, cursor->text, rules->find.line_end);
            continue;
        }
        /* It searches beyond the limit, so that the next calls need not. */
        at += find_name(rules->find.kernels, qs_between(at, end), name);
        if (at < limit)
            at = strlen(name) < (size_t)(end - at) ? open_array(array, qs_between(at + strlen(name), end))
                                                   : end;
    }
    cursor->reached[number] = at;
}

const char *qs_har_array_at(struct qs_har_cursor *cursor, const struct qs_redact_rules *rules, const char *at)
{
    const char *open = NULL;
    for (size_t i = 0; i < array_count(rules) && i < QS_HAR_ARRAYS; i++) {
        follow_array(cursor, rules, i, at);
        if (cursor->arrays[i].nesting > 0)
            open = array_names[i];
    }
    return open;
}
