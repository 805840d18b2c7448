#include "codec/find/escapes.h"

#include "codec/find/cursor.h"

enum {
    LONGEST_AMPERSAND = 48, /* &amp;amp;amp;... stops counting here */
    LAST_CODE_POINT = 0x10FFFF,
};

const struct qs_set qs_escape_starts = {
    .rows = {['&' & 15] = 1 << ('&' >> 4), ['\\' & 15] = 1 << ('\\' >> 4)},
    .has = {['&'] = true, ['\\'] = true},
};

static const char control_letters[256] = {['n'] = '\n', ['r'] = '\r', ['t'] = '\t'};

static const struct {
    char name[6];
    char byte;
} entities[] = {{"amp;", '&'}, {"lt;", '<'}, {"gt;", '>'}, {"quot;", '"'}, {"apos;", '\''}};

static bool is_surrogate(uint32_t code)
{
    return qs_is_high_surrogate(code) || qs_is_low_surrogate(code);
}

/* Reads `letter` and `digits` hex digits from the start of `text`. */
QS_INLINE bool read_hex(struct qs_span text, char letter, size_t digits, uint32_t *code)
{
    if (text.size <= digits || text.data[0] != letter)
        return false;
    int faults = 0;
    *code = 0;
    for (size_t i = 1; i <= digits; i++) {
        int value = qs_hex_value(text.data[i]);
        faults |= value;
        *code = *code * 16 + (uint32_t)value;
    }
    return faults >= 0;
}

static uint32_t count_backslashes(struct qs_span text)
{
    uint32_t count = 0;
    while (count < text.size && count < QS_MOST_BACKSLASHES && text.data[count] == '\\')
        count++;
    return count;
}

/* Joins the second half of a surrogate pair, which starts `rest`, to the first. */
static bool complete_surrogate(struct qs_token *token, struct qs_span rest)
{
    uint32_t low;
    if (!qs_is_high_surrogate(token->code) || count_backslashes(rest) != token->backslashes ||
        !read_hex(qs_skip(rest, token->backslashes), 'u', 4, &low) || !qs_is_low_surrogate(low))
        return false;
    token->code = qs_join_surrogates(token->code, low);
    token->size *= 2;
    return true;
}

static struct qs_token read_backslash(struct qs_span text)
{
    const uint32_t count = count_backslashes(text);
    const struct qs_span rest = qs_skip(text, count);
    const char next = (char)(rest.size > 0 ? rest.data[0] : '\0');
    struct qs_token token = {.size = count + 5, .backslashes = count, .is_character = true};

    /* Text that was escaped again has more backslashes before these three. An even number before a quote
     * leave it bare. */
    if (read_hex(rest, 'u', 4, &token.code) &&
        (!is_surrogate(token.code) || complete_surrogate(&token, qs_skip(rest, 5))))
        return token;
    if (next == '/' || (next == '"' && count % 2 == 1))
        return (struct qs_token){(uint8_t)next, count + 1, count, false};

    if (count > 1)
        return (struct qs_token){'\\', 2, 1, false};
    if (read_hex(rest, 'x', 2, &token.code))
        return (struct qs_token){token.code, 4, 1, false};
    if (control_letters[(uint8_t)next])
        return (struct qs_token){(uint8_t)control_letters[(uint8_t)next], 2, 1, false};
    if (qs_is_punctuation(next) && next != '%')
        return (struct qs_token){(uint8_t)next, 2, 1, false};
    return (struct qs_token){'\\', 1, 0, false};
}

/* `name` is #N or #xH. */
static bool read_numbered_entity(struct qs_span name, uint32_t *code)
{
    const bool is_hex = name.size > 1 && (name.data[1] | 0x20) == 'x';
    const int base = is_hex ? 16 : 10;
    name = qs_skip(name, is_hex ? 2 : 1);
    *code = 0;
    for (size_t i = 0; i < name.size; i++) {
        int digit = qs_hex_value(name.data[i]);
        if (digit < 0 || digit >= base || *code > LAST_CODE_POINT)
            return false;
        *code = *code * (uint32_t)base + (uint32_t)digit;
    }
    return name.size > 0 && *code <= LAST_CODE_POINT && !is_surrogate(*code);
}

/* `text` follows an &. Gives the code of the entity that it goes on to spell, and returns how much of
 * `text` that takes. */
static uint32_t read_entity(struct qs_span text, uint32_t *code)
{
    if (!qs_may_name_entity(text))
        return 0;
    text.size = qs_min(text.size, QS_LONGEST_ENTITY);
    uint32_t size = text.size > 0 && text.data[0] == '#';
    while (size < text.size && qs_is_alphanumeric(text.data[size]))
        size++;
    if (size < 2 || size == text.size || text.data[size] != ';')
        return 0;

    uint32_t number;
    if (text.data[0] == '#' && read_numbered_entity(qs_first(text, size), &number)) {
        *code = number;
        return size + 1;
    }
    for (size_t i = 0; i < sizeof entities / sizeof *entities; i++) {
        if (qs_starts_with(text, qs_string(entities[i].name))) {
            *code = (uint8_t)entities[i].byte;
            return size + 1;
        }
    }
    if (qs_is_letter(text.data[0]))
        *code = QS_UNKNOWN_ENTITY;
    return 0;
}

QS_OUTLINE struct qs_token read_any_escape(struct qs_span text)
{
    struct qs_token token = text.data[0] == '\\' ? read_backslash(text) : (struct qs_token){'&', 1, 0, false};
    for (uint32_t more; token.code == '&' && token.size < LONGEST_AMPERSAND &&
                        (more = read_entity(qs_skip(text, token.size), &token.code));) {
        token.size += more;
        token.is_character = true;
    }
    return token;
}

struct qs_token qs_read_escape(const char *at, const char *end)
{
    /* The commonest by far: Go writes every & of its JSON in the first way, and HTML in the second. */
    const struct qs_span text = qs_between(at, end);
    if (text.size >= 6 && memcmp(at, "\\u0026", 6) == 0 && !qs_may_name_entity(qs_skip(text, 6)))
        return (struct qs_token){'&', 6, 1, true};
    if (text.size >= 5 && memcmp(at, "&amp;", 5) == 0 && !qs_may_name_entity(qs_skip(text, 5)))
        return (struct qs_token){'&', 5, 0, true};
    return read_any_escape(text);
}

/* Where an escape that ends at `at` could start, or else at - 1. */
static const char *earliest_escape_start(const char *start, const char *at)
{
    const size_t room = (size_t)(at - start);
    if (at[-1] == ';') {
        for (size_t back = qs_min(room, LONGEST_AMPERSAND); back > 1; back--)
            if ((*(at - back) == '&' || *(at - back) == '\\') && qs_read_escape(at - back, at).size == back)
                return at - back;
    }
    for (size_t back = 6; back >= 2; back -= 2)
        if (back <= room && *(at - back) == '\\')
            return at - back;
    return at - 1;
}

struct qs_token qs_escape_before(const char *start, const char *at)
{
    const char *from = earliest_escape_start(start, at);
    for (size_t back = 0; back < QS_MOST_BACKSLASHES && from > start && from[-1] == '\\'; back++)
        from--;
    struct qs_token token;
    do {
        token = qs_read_token(from, at);
        from += token.size;
    } while (from < at);
    return token;
}

static struct qs_token read_percent_escape(const char *at, const char *end)
{
    uint32_t code;
    return read_hex(qs_between(at, end), '%', 2, &code) ? (struct qs_token){.code = code, .size = 3}
                                                        : (struct qs_token){.code = '%', .size = 1};
}

void qs_undo_escapes(const struct qs_kernels *kernels, struct qs_span text, enum qs_escaping escaping,
                     struct qs_buffer *out, struct qs_buffer *shifts)
{
    static const struct qs_set percent = QS_SET_OF('%');
    char *const first = qs_reserve(out, text.size);
    if (!first)
        return;
    char *at = first;
    const char *copied = text.data;
    struct qs_cursor cursor =
        qs_cursor_in(kernels, text, escaping == QS_TEXT_ESCAPES ? &qs_escape_starts : &percent);
    for (const char *escape; (escape = qs_next_member(&cursor, copied)) < qs_end(text);) {
        struct qs_token token = escaping == QS_TEXT_ESCAPES ? qs_read_token(escape, qs_end(text))
                                                            : read_percent_escape(escape, qs_end(text));
        at = qs_put_token(qs_put_padded(at, qs_between(copied, escape), QS_USUAL_VALUE), token);
        copied = escape + token.size;
        struct qs_shift *shift = shifts && token.size > 1 ? qs_add_item(shifts, sizeof *shift) : NULL;
        if (shift)
            *shift =
                (struct qs_shift){(uint32_t)(at - first), (uint32_t)((copied - text.data) - (at - first))};
    }
    qs_commit(out, qs_put_padded(at, qs_between(copied, qs_end(text)), QS_USUAL_VALUE));
}

const char *qs_find_in_any_spelling(struct qs_span text, char byte)
{
    const char *at = text.data;
    for (struct qs_token token;
         at < qs_end(text) && (token = qs_read_token(at, qs_end(text))).code != (uint8_t)byte;)
        at += token.size;
    return at;
}

bool qs_holds_escaped_ampersand(struct qs_span text)
{
    if (!qs_holds_byte(text, ';') && !qs_holds_byte(text, '\\'))
        return false;
    for (const char *at; (at = qs_find_in_any_spelling(text, '&')) < qs_end(text);
         text = qs_between(at + 1, qs_end(text)))
        if (qs_read_token(at, qs_end(text)).size > 1)
            return true;
    return false;
}
