#include "codec/redact/decoded_line.h"

#include "codec/find/cursor.h"
#include "codec/redact/colours.h"

/* One layer of decoding. It works in place, since what it writes is never longer than what it read. */
struct pass {
    struct qs_decoded_line *line;
    char *text;
    size_t read, written;
};

static struct pass start_pass(struct qs_decoded_line *line)
{
    return (struct pass){line, line->storage.data + (line->text.data - line->storage.data), 0, 0};
}

static void keep_until(struct pass *pass, size_t end)
{
    const size_t count = end - pass->read;
    if (count > 0 && pass->written < pass->read) {
        struct qs_decoded_line *line = pass->line;
        memmove(pass->text + pass->written, pass->text + pass->read, count);
        memmove(line->levels + pass->written, line->levels + pass->read, count);
        memmove(line->offsets + pass->written, line->offsets + pass->read, count * sizeof *line->offsets);
    }
    pass->read = end;
    pass->written += count;
}

/* Puts `bytes` in place of the `size` bytes at `at`. */
QS_INLINE void replace(struct pass *pass, size_t at, size_t size, struct qs_span bytes, unsigned level)
{
    keep_until(pass, at);
    const uint32_t offset = pass->line->offsets[at];
    for (size_t i = 0; i < bytes.size; i++, pass->written++) {
        pass->text[pass->written] = bytes.data[i];
        pass->line->levels[pass->written] = (uint8_t)level;
        pass->line->offsets[pass->written] = offset;
    }
    pass->read += size;
}

/* Returns whether anything was decoded. */
static bool finish_pass(struct pass *pass)
{
    keep_until(pass, pass->line->text.size + 1);
    pass->line->text.size = pass->written - 1;
    return pass->written < pass->read;
}

/* Two quotes next to a letter or digit are no empty string, so they must be CSV's way to write one. */
static bool has_doubled_quotes(const struct qs_kernels *kernels, struct qs_span text)
{
    if (!kernels->has_pair_or_lone_cr(text, '"', '"'))
        return false;
    for (const char *at = text.data; at < qs_end(text); at++)
        if (at[0] == '"' && at[1] == '"' && (qs_is_alphanumeric(at[-1]) || qs_is_alphanumeric(at[2])))
            return true;
    return false;
}

static void undo_doubled_quotes(struct qs_decoded_line *line)
{
    struct pass pass = start_pass(line);
    bool is_inside = false;
    for (size_t at = 0; at < line->text.size; at++) {
        if (pass.text[at] != '"')
            continue;
        if (is_inside && pass.text[at + 1] == '"')
            replace(&pass, at++, 2, QS_LITERAL("\""), 1);
        else
            is_inside = !is_inside;
    }
    finish_pass(&pass);
}

/* Escaping a quote again turns its n backslashes into 2n + 1. Any beyond those are the string's own. */
static void replace_escaped_quote(struct pass *pass, size_t at, size_t backslashes, unsigned level)
{
    const size_t times = qs_lowest_bit(~(uint64_t)backslashes);
    const size_t surplus = backslashes - qs_low_bits(times);
    if (surplus > 0)
        replace(pass, at, surplus, QS_LITERAL("\\"), level + 1);
    replace(pass, at + surplus, backslashes - surplus + 1, QS_LITERAL("\""), level + (unsigned)times);
}

/* The escape at `at`, if the layer of percent-encoding at `depth` hid it. Otherwise its size is at most 1. */
static struct qs_token read_new_escape(const struct qs_decoded_line *line, const char *at, unsigned depth)
{
    const struct qs_token none = {0};
    const unsigned level = depth * QS_DEPTH_STEP;
    /* Browsers encode a quote, and leave the backslash before it as it is. */
    if (qs_level(line, at) != level &&
        (*at != '\\' || qs_level(line, at) != 0 || qs_level(line, at + 1) != level))
        return none;
    /* In %5C" the quote belongs to the text around the URL. */
    const struct qs_token token = qs_read_escape(at, qs_end(line->text));
    const char *escaped = at + token.backslashes;
    return qs_is_alphanumeric(*escaped) || qs_depth(line, escaped) >= depth ? token : none;
}

/* Undoes the escapes that the last layer of percent-decoding brought out, or with depth 0, the line's own. */
static void undo_escapes(struct qs_decoded_line *line, const struct qs_kernels *kernels, unsigned depth)
{
    struct pass pass = start_pass(line);
    const struct qs_span text = line->text;
    const unsigned level = depth * QS_DEPTH_STEP;
    struct qs_cursor cursor = qs_cursor_in(kernels, text, &qs_escape_starts);
    for (size_t at = 0; (at = (size_t)(qs_next_member(&cursor, text.data + at) - text.data)) < text.size;) {
        const struct qs_token token = read_new_escape(line, text.data + at, depth);
        if (token.size <= 1) {
            at++;
            continue;
        }
        const bool is_named = token.size > token.backslashes + 1;
        if (token.code == '"' && !is_named) {
            replace_escaped_quote(&pass, at, token.backslashes,
                                  level + (line->levels[at + token.size - 1] == 1));
        } else {
            char bytes[4];
            const size_t escaping = is_named ? qs_min(QS_NAMED + token.backslashes, QS_DEPTH_STEP - 1) : 1;
            replace(&pass, at, token.size, qs_between(bytes, qs_put_token(bytes, token)),
                    level + (unsigned)escaping);
        }
        at += token.size;
    }
    finish_pass(&pass);
}

static bool undo_percent_encoding(struct qs_decoded_line *line, const struct qs_kernels *kernels)
{
    struct pass pass = start_pass(line);
    const struct qs_span text = line->text;
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] != '%' && (at += kernels->find_byte(qs_skip(text, at), '%')) == text.size)
            break;
        const int high = qs_hex_value(text.data[at + 1]);
        const int low = high < 0 ? -1 : qs_hex_value(text.data[at + 2]);
        if (low < 0)
            continue;
        const char byte = (char)(high * 16 + low);
        replace(&pass, at, 3, (struct qs_span){&byte, 1},
                (qs_depth(line, text.data + at) + 1) * QS_DEPTH_STEP);
        at += 2;
    }
    return finish_pass(&pass);
}

/* Text that was copied from a web page has them for spaces. Each counts as an escaped one. */
static void undo_no_break_spaces(struct qs_decoded_line *line)
{
    struct pass pass = start_pass(line);
    const struct qs_span text = line->text;
    for (size_t at = 0; (at += qs_find_byte(qs_skip(text, at), QS_NO_BREAK_SPACE.data[0])) < text.size; at++)
        if (qs_starts_with(qs_skip(text, at), QS_NO_BREAK_SPACE))
            replace(&pass, at, QS_NO_BREAK_SPACE.size, QS_LITERAL(" "), 1);
    finish_pass(&pass);
}

/* In the source, the codes count as the start of the byte after them, so a value ends before they start. */
static void drop_colour_codes(struct qs_decoded_line *line, const struct qs_kernels *kernels)
{
    struct pass pass = start_pass(line);
    const struct qs_span text = line->text;
    for (size_t at = 0; (at += kernels->find_byte(qs_skip(text, at), QS_ESC)) < text.size;) {
        const size_t size = qs_colour_code_size(qs_skip(text, at));
        if (size > 0 && qs_depth(line, text.data + at) == 0) {
            replace(&pass, at, size, QS_LITERAL(""), 0);
            line->offsets[at + size] = line->offsets[at];
        }
        at += size > 0 ? size : 1;
    }
    finish_pass(&pass);
}

/* Lays out the offsets, the levels and the text, each with room for the line feeds around the text. */
static bool copy_source(struct qs_decoded_line *line, struct qs_span source)
{
    enum { STEP = 16 };
    const size_t room = source.size + 1 + STEP;
    uint32_t *offsets = qs_reserve_array(&line->storage, room, sizeof *offsets + 2);
    if (!offsets)
        return false;
    for (uint32_t i = 0; i <= source.size; i += STEP)
        for (uint32_t j = 0; j < STEP; j++)
            offsets[(size_t)i + j] = i + j;
    uint8_t *levels = memset(offsets + room, 0, room);
    char *text = (char *)levels + room + 1;
    text[-1] = '\n';
    *qs_put(text, source) = '\n';

    line->source = source;
    line->text = (struct qs_span){text, source.size};
    line->levels = levels + 1;
    line->offsets = offsets;
    return true;
}

bool qs_decode_line(struct qs_decoded_line *line, const struct qs_kernels *kernels, struct qs_span source)
{
    if (!copy_source(line, source))
        return false;
    if (has_doubled_quotes(kernels, line->text))
        undo_doubled_quotes(line);
    undo_no_break_spaces(line);
    undo_escapes(line, kernels, 0);
    for (unsigned depth = 1; depth <= QS_MOST_PERCENT_LAYERS && undo_percent_encoding(line, kernels); depth++)
        undo_escapes(line, kernels, depth);
    drop_colour_codes(line, kernels);
    return true;
}

void qs_take_no_break_spaces_as_plain(struct qs_decoded_line *line)
{
    for (const char *at = line->text.data; at < qs_end(line->text); at++)
        if (*at == ' ' && *qs_in_source(line, at) == QS_NO_BREAK_SPACE.data[0])
            line->levels[at - line->text.data] = 0;
}

const char *qs_in_decoded(const struct qs_decoded_line *line, const char *source)
{
    const size_t offset = (size_t)(source - line->source.data);
    const size_t shrinkage = line->source.size - line->text.size;
    size_t first = offset > shrinkage ? offset - shrinkage : 0;
    for (size_t count = qs_min(offset, line->text.size) - first + 1; count > 1; count -= count / 2)
        first += line->offsets[first + count / 2 - 1] < offset ? count / 2 : 0;
    return line->text.data + first;
}
