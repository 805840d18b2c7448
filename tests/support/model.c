#include "support/model.h"

#include <ctype.h>
#include <stdlib.h>

const struct model_syntax model_syntaxes[] = {
    {"&", "=", true},   {"&", "=", false},  {";", ":", true},        {"&amp;", "=", true},
    {"; ", "=>", true}, {"::", "=:", true}, {"\xC3\xA9", "=", true}, {"+", "?", true},
};

static const struct model_syntax usual_syntax = {"&", "=", true};

static void append_code(struct qs_buffer *out, const char *before, const char *digits, char byte)
{
    qs_append(out, qs_string(before));
    qs_append_byte(out, digits[(uint8_t)byte / 16]);
    qs_append_byte(out, digits[(uint8_t)byte % 16]);
}

static void append_percent(struct qs_buffer *out, char byte)
{
    append_code(out, "%", "0123456789ABCDEF", byte);
}

size_t model_character_size(struct qs_span text)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    size_t ones = 0;
    while ((uint8_t)text.data[0] << ones & 0x80)
        ones++;
    if (ones < 2 || ones > 4 || ones > text.size)
        return ones == 0;
    uint32_t code = (uint8_t)text.data[0] & 0x7FU >> ones;
    for (size_t i = 1; i < ones; i++) {
        if ((text.data[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | ((uint8_t)text.data[i] & 0x3FU);
    }
    return code >= least[ones] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? ones : 0;
}

bool model_is_utf8(struct qs_span text)
{
    while (text.size > 0 && model_character_size(text) > 0)
        text = qs_skip(text, model_character_size(text));
    return text.size == 0;
}

void model_escape(struct qs_buffer *out, struct qs_span text, const char *marks, bool plus)
{
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        if (isalnum((uint8_t)byte) || qs_holds_byte(qs_string(marks), byte))
            qs_append_byte(out, byte);
        else if (byte == ' ' && plus)
            qs_append_byte(out, '+');
        else
            append_percent(out, byte);
    }
}

void model_unescape(struct qs_buffer *out, struct qs_span text, bool plus)
{
    for (size_t i = 0; i < text.size; i++) {
        const char *at = text.data + i;
        if (*at == '%' && i + 2 < text.size && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2])) {
            qs_append_byte(out, (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16));
            i += 2;
        } else {
            qs_append_byte(out, (char)(*at == '+' && plus ? ' ' : *at));
        }
    }
}

/* Takes all up to the first `separator`, and that too, off `*rest`. Returns the part before it. */
static struct qs_span take_until(struct qs_span *rest, const char *separator)
{
    struct qs_span part = qs_first(*rest, qs_find(*rest, qs_string(separator)));
    *rest = qs_skip(*rest, qs_min(part.size + strlen(separator), rest->size));
    return part;
}

/* Goes through the lines of an input, and the pairs of each. */
struct walk {
    struct qs_span input;
    struct model_syntax syntax;
    struct qs_span line, rest, pair;
    bool has_crlf;
    struct qs_buffer key, value;
};

static struct walk walk_through(struct qs_span input, struct model_syntax syntax)
{
    bool has_mark = qs_starts_with(input, QS_LITERAL("\xEF\xBB\xBF"));
    return (struct walk){.input = qs_skip(input, has_mark ? 3 : 0), .syntax = syntax};
}

/* An edit keeps the byte order mark. */
static struct walk start_edit(struct qs_buffer *out, struct qs_span input)
{
    struct walk walk = walk_through(input, usual_syntax);
    qs_append(out, qs_between(input.data, walk.input.data));
    return walk;
}

/* Frees the walk at the end. */
static bool next_line(struct walk *walk)
{
    if (walk->input.size == 0) {
        qs_buffer_free(&walk->key);
        qs_buffer_free(&walk->value);
        return false;
    }
    walk->line = take_until(&walk->input, "\n");
    walk->has_crlf = walk->input.data > qs_end(walk->line) && qs_ends_with(walk->line, QS_LITERAL("\r"));
    walk->line.size -= walk->has_crlf;
    walk->rest = walk->line;
    return true;
}

static bool next_pair(struct walk *walk)
{
    do
        walk->pair = take_until(&walk->rest, walk->syntax.sep);
    while (walk->pair.size == 0 && walk->rest.size > 0);
    struct qs_span value = walk->pair;
    walk->key.size = walk->value.size = 0;
    model_unescape(&walk->key, take_until(&value, walk->syntax.eq), walk->syntax.plus);
    model_unescape(&walk->value, value, walk->syntax.plus);
    return walk->pair.size > 0;
}

size_t model_pair_count(struct qs_span input)
{
    size_t count = 0;
    for (struct walk walk = walk_through(input, usual_syntax); next_line(&walk);)
        while (next_pair(&walk))
            count++;
    return count;
}

static void make_utf8(struct qs_buffer *field)
{
    struct qs_buffer repaired = {0};
    for (struct qs_span rest = qs_contents(field); rest.size > 0;) {
        size_t size = model_character_size(rest);
        if (size == 0)
            append_percent(&repaired, rest.data[0]);
        qs_append(&repaired, qs_first(rest, size));
        rest = qs_skip(rest, size ? size : 1);
    }
    qs_buffer_free(field);
    *field = repaired;
}

static void append_json_string(struct qs_buffer *out, struct qs_buffer *field)
{
    const struct qs_span named = QS_LITERAL("\"\\\b\f\n\r\t");
    make_utf8(field);
    qs_append_byte(out, '"');
    for (size_t i = 0; i < field->size; i++) {
        size_t name = qs_find_byte(named, field->data[i]);
        if (name < named.size)
            qs_append(out, (struct qs_span){(char[]){'\\', "\"\\bfnrt"[name]}, 2});
        else if ((uint8_t)field->data[i] < ' ')
            append_code(out, "\\u00", "0123456789abcdef", field->data[i]);
        else
            qs_append_byte(out, field->data[i]);
    }
    qs_append_byte(out, '"');
}

void model_parse(struct qs_buffer *out, struct qs_span input, struct model_syntax syntax)
{
    for (struct walk walk = walk_through(input, syntax); next_line(&walk);) {
        qs_append_byte(out, '[');
        for (const char *opener = "["; next_pair(&walk); opener = ",[") {
            qs_append(out, qs_string(opener));
            append_json_string(out, &walk.key);
            qs_append_byte(out, ',');
            append_json_string(out, &walk.value);
            qs_append_byte(out, ']');
        }
        qs_append(out, QS_LITERAL("]\n"));
    }
}

void model_get(struct qs_buffer *out, struct qs_span input, struct model_syntax syntax, struct qs_span key)
{
    for (struct walk walk = walk_through(input, syntax); next_line(&walk);) {
        while (next_pair(&walk)) {
            if (!qs_equal(qs_contents(&walk.key), key))
                continue;
            qs_append(out, qs_contents(&walk.value));
            qs_append_byte(out, '\n');
        }
    }
}

/* After each byte of the pattern, fits[n] says whether the pattern so far matches n bytes of the key. */
static bool matches(struct qs_span pattern, struct qs_span key)
{
    bool *fits = calloc(key.size + 1, sizeof *fits);
    fits[0] = true;
    for (const char *at = pattern.data; at < qs_end(pattern); at++) {
        for (size_t n = 1; *at == '*' && n <= key.size; n++)
            fits[n] |= fits[n - 1];
        for (size_t n = key.size + 1; *at != '*' && n-- > 0;)
            fits[n] = n > 0 && fits[n - 1] && key.data[n - 1] == *at;
    }
    bool fits_all = fits[key.size];
    free(fits);
    return fits_all;
}

/* Ends the edited line that began at `start`, in which each pair has an & after it. */
static void end_edit(struct qs_buffer *out, size_t start, const struct walk *walk, bool has_changed)
{
    out->size = has_changed && out->size > start ? out->size - 1 : start;
    if (!has_changed)
        qs_append(out, walk->line);
    qs_append(out, qs_string(walk->has_crlf ? "\r\n" : "\n"));
}

void model_filter(struct qs_buffer *out, struct qs_span input, struct qs_span pattern, bool keep)
{
    for (struct walk walk = start_edit(out, input); next_line(&walk);) {
        size_t start = out->size;
        bool has_dropped = false;
        while (next_pair(&walk)) {
            if (matches(pattern, qs_contents(&walk.key)) != keep) {
                has_dropped = true;
                continue;
            }
            qs_append(out, walk.pair);
            qs_append_byte(out, '&');
        }
        end_edit(out, start, &walk, has_dropped);
    }
}

struct held_pair {
    struct qs_span pair;
    struct qs_buffer key;
};

static bool comes_before(struct qs_span a, struct qs_span b)
{
    int order = memcmp(a.data, b.data, qs_min(a.size, b.size));
    return order < 0 || (order == 0 && a.size < b.size);
}

void model_sort(struct qs_buffer *out, struct qs_span input)
{
    struct held_pair *held = calloc(input.size + 1, sizeof *held);
    for (struct walk walk = start_edit(out, input); next_line(&walk);) {
        size_t start = out->size;
        size_t count = 0;
        bool has_moved = false;
        for (; next_pair(&walk); walk.key = (struct qs_buffer){0}) {
            size_t place = count++;
            for (; place > 0 && comes_before(qs_contents(&walk.key), qs_contents(&held[place - 1].key));
                 place--)
                held[place] = held[place - 1];
            held[place] = (struct held_pair){walk.pair, walk.key};
            has_moved |= place + 1 < count;
        }
        for (size_t i = 0; i < count; i++) {
            qs_append(out, held[i].pair);
            qs_append_byte(out, '&');
            qs_buffer_free(&held[i].key);
        }
        end_edit(out, start, &walk, has_moved);
    }
    free(held);
}

void model_rewrite(struct qs_buffer *out, struct qs_span input, bool via_json)
{
    for (struct walk walk = walk_through(input, usual_syntax); next_line(&walk);) {
        for (const char *sep = ""; next_pair(&walk); sep = "&") {
            if (via_json) {
                make_utf8(&walk.key);
                make_utf8(&walk.value);
            }
            qs_append(out, qs_string(sep));
            model_escape(out, qs_contents(&walk.key), MODEL_MARKS, false);
            qs_append_byte(out, '=');
            model_escape(out, qs_contents(&walk.value), MODEL_MARKS, false);
        }
        qs_append_byte(out, '\n');
    }
}
