#include "codec/layers/layers.h"

#include "codec/base/ascii.h"
#include "codec/layers/entities.h"
#include "codec/simd/cursor.h"
#include "codec/text/utf8.h"

enum { LONGEST_ENTITY = 24, LAST_CODE_POINT = 0x10FFFF, MOST_PASTED_LAYERS = 4, ESCAPE = 0x1B };

/* A scheme is the bytes that start its escapes; each byte has one meaning, in read_escape. Plain text that
 * holds a byte of `spelled` has to be escaped. An escape grows to at most `growth` times its size. */
static const struct scheme {
    const char *starts, *spelled;
    uint8_t growth;
} schemes[QS_SCHEMES] = {
    [QS_PLAIN] = {"", "", 1},
    [QS_BACKSLASHES] = {"\\", "\\\"", 1},
    [QS_ENTITIES] = {"&", "&<>\"'", 2},
    [QS_TEXT_ESCAPES] = {"\\&", "", 2},
    [QS_CSV_QUOTES] = {"\"", "\"", 1},
    [QS_SINGLE_QUOTES] = {"'\r\n", "'", 1},
    [QS_YAML_QUOTES] = {"\\\r\n", "\\\"", 1},
    [QS_SHELL_QUOTES] = {"'", "'", 1},
    [QS_CARETS] = {"^", "^&%<>|\"", 1},
    [QS_HAPROXY] = {"#", "#\"", 1},
    [QS_CLOUDFRONT] = {"%", "%", 1},
    [QS_PERCENT] = {"%", NULL, 1},
    [QS_FORM] = {"%+", NULL, 1},
    [QS_COOKIE] = {";", ";", 1},
    [QS_MAILTO] = {"+", "", 3},
    [QS_NOT_ENCODED] = {"+&%", "", 3},
    [QS_DISPLAY] = {"\x1B\xC2", "", 1},
};

#define DIGITS "0123456789"

const char *const qs_letter_marks[QS_LETTER_MARKS][QS_MARK_PLACES] = {
    {NULL, "%", "^"},
    {NULL, "\\", "u", "0", "0", "34567"},
    {NULL, "\\", "u", "0", "0", "2", "5"},
    {NULL, "\\", "x_"},
    {NULL, "#", DIGITS "xX"},
    {"ani", "rtg", ";"}, /* &lowbar; &UnderBar; &percnt; &fjlig; */
};

/* Each read_ function takes a text that starts with its first byte. It writes what the escape there stands
 * for at `*out`, moves that on, and returns the escape's size; or it returns 0. */

QS_INLINE bool read_hex(struct qs_span text, size_t start, size_t digits, uint32_t *code)
{
    if (text.size < start + digits)
        return false;
    int faults = 0;
    *code = 0;
    QS_UNROLLED
    for (size_t i = 0; i < digits; i++) {
        const int value = qs_hex_value(text.data[start + i]);
        faults |= value;
        *code = *code * 16 + (uint32_t)value;
    }
    return faults >= 0;
}

QS_INLINE size_t stand_for(char **out, uint32_t byte, size_t size)
{
    *(*out)++ = (char)byte;
    return size;
}

static size_t stand_for_character(char **out, uint32_t code, size_t size)
{
    if (qs_is_high_surrogate(code) || qs_is_low_surrogate(code) || code > LAST_CODE_POINT)
        return 0;
    *out = qs_put_utf8(*out, code);
    return size;
}

/* `start` bytes, and then any line end and the blanks after it. */
static size_t folded_size(struct qs_span text, size_t start)
{
    size_t size = start + (start < text.size && text.data[start] == '\r');
    if (size == text.size || text.data[size] != '\n')
        return 0;
    for (size++; size < text.size && qs_is_blank(text.data[size]);)
        size++;
    return size;
}

/* YAML reads one line end as a space, and each further one as itself. */
static size_t read_fold(struct qs_span text, char **out)
{
    const size_t size = folded_size(text, 0);
    const size_t second = size > 0 ? folded_size(text, size) : 0;
    return size == 0 ? 0 : stand_for(out, second ? '\n' : ' ', second ? second : size);
}

QS_INLINE size_t read_backslash(struct qs_span text, enum qs_scheme scheme, char **out)
{
    static const char controls[256] = {['n'] = '\n', ['r'] = '\r', ['t'] = '\t', ['b'] = '\b', ['f'] = '\f'};
    const char next = (char)(text.size > 1 ? text.data[1] : '\0');
    uint32_t code;
    uint32_t low;
    if (next == 'u' && read_hex(text, 2, 4, &code)) {
        if (code < 0x80)
            return stand_for(out, code, 6);
        if (qs_is_high_surrogate(code) && qs_starts_with(qs_skip(text, 6), QS_LITERAL("\\u")) &&
            read_hex(text, 8, 4, &low) && qs_is_low_surrogate(low))
            return stand_for_character(out, qs_join_surrogates(code, low), 12);
        return stand_for_character(out, code, 6);
    }
    if (next == 'x' && read_hex(text, 2, 2, &code))
        return stand_for(out, code, 4);
    /* In prose, \b and \f are more often part of a path or a pattern. */
    if (controls[(uint8_t)next] && (scheme != QS_TEXT_ESCAPES || (next != 'b' && next != 'f')))
        return stand_for(out, (uint8_t)controls[(uint8_t)next], 2);
    if ((qs_is_punctuation(next) && next != '%') || (next == ' ' && scheme == QS_YAML_QUOTES))
        return stand_for(out, (uint8_t)next, 2);
    return scheme == QS_YAML_QUOTES ? folded_size(text, 1) : 0;
}

/* `name` is #N or #xH. Returns a code past the last if it is neither. */
static uint32_t numbered_entity(struct qs_span name)
{
    const bool is_hex = name.size > 2 && (name.data[1] | 0x20) == 'x';
    const int base = is_hex ? 16 : 10;
    uint32_t code = 0;
    for (size_t i = is_hex ? 2 : 1; i < name.size && code <= LAST_CODE_POINT; i++) {
        const int digit = qs_hex_value(name.data[i]);
        code = digit < 0 || digit >= base ? UINT32_MAX : code * (uint32_t)base + (uint32_t)digit;
    }
    return code;
}

/* The & of a name that is not known is data. It becomes %26, so that it separates no pairs. */
QS_OUTLINE size_t read_entity(struct qs_span text, char **out)
{
    if (qs_starts_with(text, QS_LITERAL("&amp;")))
        return stand_for(out, '&', 5);
    text.size = qs_min(text.size, LONGEST_ENTITY);
    if (!qs_holds_any(text, QS_LITERAL(";")))
        return 0;
    size_t end = text.size > 1 && text.data[1] == '#' ? 2 : 1;
    while (end < text.size && qs_is_alphanumeric(text.data[end]))
        end++;
    if (end < 3 || end == text.size || text.data[end] != ';')
        return 0;
    const struct qs_span name = {text.data + 1, end - 1};
    if (name.data[0] == '#')
        return stand_for_character(out, numbered_entity(name), end + 1);
    const char *known = qs_entity_text(name);
    *out = qs_put(*out, qs_string(known ? known : "%26"));
    return known ? end + 1 : 1;
}

static size_t read_apostrophe(struct qs_span text, enum qs_scheme scheme, char **out)
{
    if (scheme == QS_SINGLE_QUOTES)
        return qs_starts_with(text, QS_LITERAL("''")) ? stand_for(out, '\'', 2) : 0;
    if (qs_starts_with(text, QS_LITERAL("'\\''")))
        return stand_for(out, '\'', 4);
    return qs_starts_with(text, QS_LITERAL("'\"'\"'")) ? stand_for(out, '\'', 5) : 0;
}

/* Browsers write a ^ after a % too, so that cmd sees no variable there. */
static size_t read_caret(struct qs_span text, char **out)
{
    if (qs_starts_with(text, QS_LITERAL("^%^")) && text.size > 3 && qs_is_alphanumeric(text.data[3]))
        return stand_for(out, '%', 3);
    return text.size > 1 && qs_is_punctuation(text.data[1]) && text.data[1] != '_'
               ? stand_for(out, (uint8_t)text.data[1], 2)
               : 0;
}

static size_t read_colour(struct qs_span text)
{
    size_t end = 2;
    while (end < text.size && (qs_is_digit(text.data[end]) || text.data[end] == ';'))
        end++;
    return end < text.size && text.data[1] == '[' && (text.data[end] == 'm' || text.data[end] == 'K')
               ? end + 1
               : 0;
}

QS_INLINE size_t read_escape(struct qs_span text, enum qs_scheme scheme, char **out)
{
    uint32_t code;
    size_t size = 1;
    if (QS_RARELY(scheme == QS_MAILTO || scheme == QS_NOT_ENCODED)) {
        *(*out)++ = '%';
        *out = qs_put_hex(*out, text.data[0]);
        return 1;
    }
    switch (text.data[0]) {
    case '\\':
        return read_backslash(text, scheme, out);
    case '&':
        return read_entity(text, out);
    case '%':
        return read_hex(text, 1, 2, &code) && (scheme != QS_CLOUDFRONT || code == '%')
                   ? stand_for(out, code, 3)
                   : 0;
    case '#':
        return read_hex(text, 1, 2, &code) && (code < ' ' || code > '~' || code == '"' || code == '#')
                   ? stand_for(out, code, 3)
                   : 0;
    case '+':
        return stand_for(out, ' ', 1);
    case '"':
        return qs_starts_with(text, QS_LITERAL("\"\"")) ? stand_for(out, '"', 2) : 0;
    case '\'':
        return read_apostrophe(text, scheme, out);
    case '^':
        return read_caret(text, out);
    case ';':
        while (size < text.size && qs_is_blank(text.data[size]))
            size++;
        return stand_for(out, ';', size);
    case ESCAPE:
        return read_colour(text);
    case '\xC2':
        return qs_starts_with(text, QS_NO_BREAK_SPACE) ? stand_for(out, ' ', 2) : 0;
    default:
        return read_fold(text, out);
    }
}

/* Gives the first byte that the escape stands for, if it has one. */
static size_t peek(struct qs_span text, enum qs_scheme scheme, char *first)
{
    char bytes[4] = {0};
    char *end = bytes;
    const size_t size = read_escape(text, scheme, &end);
    *first = bytes[0];
    return size;
}

size_t qs_escape_size(struct qs_span text, enum qs_scheme scheme)
{
    char first;
    return peek(text, scheme, &first);
}

char *qs_put_percent_decoded(char *at, struct qs_span text)
{
    while (text.size > 0) {
        const size_t size = text.data[0] == '%' ? read_escape(text, QS_PERCENT, &at) : 0;
        text = qs_skip(text, size > 0 ? size : stand_for(&at, (uint8_t)text.data[0], 1));
    }
    return at;
}

static const struct qs_set *starts_of(struct qs_layers *layers, enum qs_scheme scheme)
{
    if (QS_RARELY(!(layers->known_starts >> scheme & 1))) {
        qs_set_add_each(&layers->starts[scheme], schemes[scheme].starts);
        layers->known_starts |= 1U << scheme;
    }
    return &layers->starts[scheme];
}

/* A short text is not worth a pass to count them. */
static size_t most_escapes(const struct qs_kernels *kernels, struct qs_span text, enum qs_scheme scheme)
{
    enum { SHORT = 2048 };
    size_t count = text.size <= SHORT ? text.size : 0;
    for (const char *start = schemes[scheme].starts; *start && text.size > SHORT; start++)
        count += kernels->count(text, *start);
    return count;
}

/* A text of such escapes would need four times its size in shifts. So one that starts at the offset `source`,
 * right after another, needs no new one. Returns the number of the shift that is to follow it. */
static uint32_t join_run(struct qs_shift *shifts, uint32_t count, size_t source)
{
    if (count == 0 || shifts[count - 1].source != source)
        return count;
    if (count > 1 && shifts[count - 2].starts_run)
        return count - 1;
    shifts[count - 1].starts_run = true;
    return count;
}

/* The view, its text and its shifts are one piece of the arena. `escape` is the first that may be one. */
QS_OUTLINE struct qs_text undo_escapes(struct qs_layers *layers, struct qs_text text, enum qs_scheme scheme,
                                       const char *escape)
{
    enum {
        SCRIBBLED = 64,
        HEAD = 64
    }; /* the source may end right before the view, and is copied in whole words */
    _Static_assert(sizeof(struct qs_view) <= HEAD, "the text follows the view");
    const char *const source = text.span.data;
    const char *const end = qs_end(text.span);
    const size_t most = most_escapes(layers->kernels, text.span, scheme);
    const size_t room =
        qs_aligned_size(text.span.size + (schemes[scheme].growth > 1 ? 2 * most : 0) + SCRIBBLED);
    struct qs_view *view = qs_arena_take(&layers->arena, HEAD + room + most * sizeof(struct qs_shift));
    if (!view)
        return (struct qs_text){qs_first(text.span, 0), text.view};
    char *const first = (char *)view + HEAD;
    struct qs_shift *const shifts = (struct qs_shift *)(void *)(first + room);
    uint32_t count = 0;
    char *at = first;
    const char *copied = source;
    struct qs_cursor cursor = qs_cursor_in(layers->kernels, qs_between(escape, end), &layers->starts[scheme]);
    for (; escape < end; escape = qs_next_member(&cursor, escape)) {
        at = qs_put_padded(at, qs_between(copied, escape), QS_USUAL_VALUE);
        const char *before = at;
        const size_t size = read_escape(qs_between(escape, end), scheme, &at);
        if (QS_RARELY(size == 2) && at == before + 1)
            count = join_run(shifts, count, (size_t)(escape - source));
        copied = escape + size;
        escape += size + (size == 0);
        shifts[count] = (struct qs_shift){(uint32_t)(at - first), (uint32_t)(copied - source) & INT32_MAX / 2,
                                          false, at == before};
        count += size > 0 && (size != (size_t)(at - before) || count == 0); /* a + moves nothing */
    }
    at = qs_put_padded(at, qs_between(copied, end), QS_USUAL_VALUE);
    *at = '\0'; /* a text that ends in % must not be completed by what follows it */
    *view = (struct qs_view){count > 0 ? first : source, source, text.view, shifts, count, (uint8_t)scheme};
    qs_arena_shorten(&layers->arena, view, count > 0 ? HEAD + room + count * sizeof *shifts : sizeof *view);
    return (struct qs_text){count > 0 ? qs_between(first, at) : text.span, view};
}

struct qs_text qs_decode(struct qs_layers *layers, struct qs_text text, enum qs_scheme scheme)
{
    if (scheme == QS_PLAIN)
        return text;
    const size_t plain = layers->kernels->find(text.span, starts_of(layers, scheme));
    if (plain < text.span.size)
        return undo_escapes(layers, text, scheme, text.span.data + plain);
    /* Only a new & or % needs a view here. A new quote or backslash is percent-encoded, or refused. */
    if (scheme == QS_BACKSLASHES || scheme == QS_TEXT_ESCAPES || scheme == QS_DISPLAY)
        return text;
    struct qs_view *view = qs_arena_take(&layers->arena, sizeof *view);
    if (view)
        *view = (struct qs_view){text.span.data, text.span.data, text.view, .scheme = (uint8_t)scheme};
    return (struct qs_text){text.span, view ? view : text.view};
}

static bool spells_delimiter(struct qs_layers *layers, struct qs_span url)
{
    struct qs_cursor cursor = qs_cursor_in(layers->kernels, url, starts_of(layers, QS_TEXT_ESCAPES));
    for (const char *at = url.data; (at = qs_next_member(&cursor, at)) < qs_end(url); at++) {
        char byte;
        if (peek(qs_between(at, qs_end(url)), QS_TEXT_ESCAPES, &byte) &&
            (byte == '&' || (byte == '?' && *at == '\\')))
            return true;
    }
    return false;
}

struct qs_text qs_decode_pasted(struct qs_layers *layers, struct qs_text url)
{
    for (unsigned turn = 0; turn < MOST_PASTED_LAYERS && spells_delimiter(layers, url.span); turn++)
        url = qs_decode(layers, url, QS_TEXT_ESCAPES);
    return url;
}

/* The last shift at or before `offset`, or else the first: a binary search with no branch on what it finds.
 */
static const struct qs_shift *shift_at(const struct qs_view *view, size_t offset)
{
    const struct qs_shift *shift = view->shifts;
    for (size_t count = view->shift_count; count > 1; count -= count / 2)
        shift += shift[count / 2].decoded <= offset ? count / 2 : 0;
    return shift;
}

static const char *in_source(const struct qs_view *view, const struct qs_shift *shift, size_t offset)
{
    return view->source + (shift->decoded <= offset
                               ? ((offset - shift->decoded) << shift->starts_run) + shift->source
                               : offset);
}

/* What stands for nothing, such as a colour, is left outside the part. */
struct qs_span qs_source_of(const struct qs_view *view, struct qs_span part)
{
    const size_t first = (size_t)(part.data - view->text);
    const size_t last = first + part.size;
    const char *start = in_source(view, shift_at(view, first), first);
    const struct qs_shift *shift = shift_at(view, last);
    while (QS_RARELY(shift->is_empty) && shift->decoded == last && shift > view->shifts)
        shift--;
    const char *end =
        shift->is_empty && shift->decoded == last ? view->source + last : in_source(view, shift, last);
    return qs_between(start, end > start ? end : start);
}

unsigned qs_percent_depth(const struct qs_view *view)
{
    unsigned depth = 0;
    for (; view; view = view->parent)
        depth += view->scheme == QS_PERCENT || view->scheme == QS_FORM;
    return depth;
}

static bool needs_escape(enum qs_scheme scheme, char byte)
{
    const char *spelled = schemes[scheme].spelled;
    return spelled ? byte && strchr(spelled, byte)
                   : !qs_is_alphanumeric(byte) && !qs_holds_byte(QS_LITERAL("-_.~"), byte);
}

/* Writes the escape of `byte`, and returns its end. */
static char *put_escape(char *at, enum qs_scheme scheme, char byte)
{
    const char start = schemes[scheme].starts[0];
    if (byte == '&' && scheme == QS_ENTITIES)
        return qs_put(at, QS_LITERAL("&amp;"));
    if (scheme == QS_SHELL_QUOTES || scheme == QS_COOKIE)
        return qs_put(at, scheme == QS_COOKIE ? QS_LITERAL("; ") : QS_LITERAL("'\\''"));
    *at++ = start;
    if (start == '%' || start == '#')
        return qs_put_hex(at, byte);
    if (start == '&')
        return qs_put(qs_put_number(qs_put(at, QS_LITERAL("#")), (uint8_t)byte), QS_LITERAL(";"));
    *at++ = byte;
    return at;
}

void qs_append_in_view(struct qs_buffer *out, const struct qs_view *view, struct qs_span text)
{
    while (view && view->scheme == QS_PLAIN)
        view = view->parent;
    if (!view) {
        qs_append(out, text);
        return;
    }
    const char *written = text.data;
    for (const char *at = text.data; at < qs_end(text); at++) {
        char escape[8];
        if (view->scheme == QS_CARETS && at > text.data && at[-1] == '%' && qs_is_alphanumeric(*at))
            qs_append_in_view(out, view->parent, QS_LITERAL("^"));
        if (!needs_escape(view->scheme, *at))
            continue;
        qs_append_in_view(out, view->parent, qs_between(written, at));
        qs_append_in_view(out, view->parent, qs_between(escape, put_escape(escape, view->scheme, *at)));
        written = at + 1;
    }
    qs_append_in_view(out, view->parent, qs_between(written, qs_end(text)));
}
