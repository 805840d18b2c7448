#include "codec/find/key_filter.h"

#include "codec/find/lines.h"

/* The eight patterns of a window. Place ANCHOR of each lies within the key. */
enum {
    PERCENT_ESCAPE,  /*  . % 7 1 */
    ESCAPED_PERCENT, /*  2 5 7 1   from \u002571, or 7 ; 7 1 from &#37;71 */
    UNICODE_ESCAPE,  /*  u 0 0 7 */
    OTHER_ESCAPE,    /*  . . \ x   and \_, #1 and #x */
    FIRST_NEEDLE,
    PATTERNS = 8,
    ANCHOR = 2,
};

#define DIGITS "0123456789"
#define LAST_BYTES_OF_ESCAPES DIGITS "abcdefABCDEFnrt"

static void allow_each(struct qs_key_filter *filter, unsigned pattern, size_t place, const char *bytes)
{
    for (; *bytes; bytes++)
        qs_windows_allow(&filter->windows, pattern, place, *bytes);
}

/* Any byte; or else any but a letter or a digit, as stands next to a key. */
static void allow_others(struct qs_key_filter *filter, unsigned pattern, size_t place, bool allows_any)
{
    for (unsigned byte = 0; byte < 256; byte++)
        if (allows_any || !qs_is_alphanumeric((char)byte))
            qs_windows_allow(&filter->windows, pattern, place, (char)byte);
}

void qs_key_filter_init(struct qs_key_filter *filter, const struct qs_find_rules *rules)
{
    *filter = (struct qs_key_filter){.rules = rules};
    static const char *const fixed[FIRST_NEEDLE][QS_WINDOW] = {
        [PERCENT_ESCAPE] = {NULL, "%", "", ""},
        [ESCAPED_PERCENT] = {"27", "5;", "", ""},
        [UNICODE_ESCAPE] = {"u", "0", "0", "34567"},
        [OTHER_ESCAPE] = {NULL, NULL, "\\#", DIGITS "xX_"},
    };
    for (unsigned pattern = 0; pattern < FIRST_NEEDLE; pattern++) {
        for (size_t place = 0; place < QS_WINDOW; place++) {
            if (fixed[pattern][place])
                allow_each(filter, pattern, place, fixed[pattern][place]);
            else
                allow_others(filter, pattern, place, true);
        }
    }
}

static void allow_needle_byte(struct qs_key_filter *filter, unsigned pattern, size_t place, char byte)
{
    char digits[2];
    qs_put_hex(digits, byte);
    qs_windows_allow(&filter->windows, pattern, place, byte);
    for (unsigned escape = PERCENT_ESCAPE; escape <= ESCAPED_PERCENT; escape++) {
        allow_each(filter, escape, ANCHOR, (char[]){digits[0], '\0'});
        allow_each(filter, escape, ANCHOR + 1, (char[]){digits[1], qs_to_lower(digits[1]), '\0'});
    }
}

/* The end of the longest run of letters, digits and _ in the key. Other bytes have too many spellings. */
static struct qs_span choose_needle(struct qs_span key)
{
    struct qs_span best = qs_first(key, 0);
    for (size_t end = 0, size = 0; end < key.size; end++) {
        size = qs_is_alphanumeric(key.data[end]) || key.data[end] == '_' ? size + 1 : 0;
        if (size > best.size)
            best = (struct qs_span){key.data + end + 1 - size, size};
    }
    return qs_skip(best, best.size - qs_min(best.size, QS_WINDOW));
}

/* Starts a pattern with the needle and what may follow it. Gives the needle's place in `*first`. */
static unsigned add_needle(struct qs_key_filter *filter, const struct qs_pattern *key, struct qs_span needle,
                           size_t *first)
{
    const unsigned pattern = FIRST_NEEDLE + filter->needles++ % (PATTERNS - FIRST_NEEDLE);
    *first = needle.size == QS_WINDOW ? 0 : ANCHOR + 1 - needle.size;
    for (size_t i = 0; i < needle.size; i++) {
        allow_needle_byte(filter, pattern, *first + i, needle.data[i]);
        if (key->ignores_case && qs_is_letter(needle.data[i]))
            allow_needle_byte(filter, pattern, *first + i, (char)(needle.data[i] ^ 0x20));
    }
    if (needle.size < QS_WINDOW)
        allow_others(filter, pattern, ANCHOR + 1, qs_end(needle) < qs_end(key->text));
    return pattern;
}

/* A short needle would be found in most lines, so the bytes around the key are part of its patterns. */
void qs_key_filter_add(struct qs_key_filter *filter, const struct qs_pattern *key)
{
    const struct qs_span needle = choose_needle(key->text);
    filter->passes_all |= needle.size == 0;
    if (needle.size == 0)
        return;
    const bool starts_key = needle.data == key->text.data && qs_is_usual_syntax(filter->rules->syntax);
    size_t first;
    unsigned pattern = add_needle(filter, key, needle, &first);
    for (size_t place = 0; place < first; place++)
        allow_others(filter, pattern, place, !starts_key || place + 1 < first);
    if (!starts_key || first == 0)
        return;

    /* The key may also follow an escape, such as \u0026 or \n. */
    if (first == ANCHOR) {
        pattern = add_needle(filter, key, needle, &first);
        allow_each(filter, pattern, 0, DIGITS "abcdefABCDEF\\");
    }
    allow_each(filter, pattern, first - 1, LAST_BYTES_OF_ESCAPES);
}

void qs_key_filter_add_list(struct qs_key_filter *filter, const struct qs_key_list *keys)
{
    for (size_t i = 0; i < keys->count; i++)
        qs_key_filter_add(filter, &keys->items[i].pattern);
}

/* The kernel may list more than fits. Leaves only the windows that do. */
static size_t confirm_hits(const struct qs_windows *windows, const char *text, uint32_t *offsets,
                           size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = (const uint8_t *)text + offsets[i];
        offsets[kept] = offsets[i];
        kept += (windows->places[0].by_byte[bytes[0]] & windows->places[1].by_byte[bytes[1]] &
                 windows->places[2].by_byte[bytes[2]] & windows->places[3].by_byte[bytes[3]]) != 0;
    }
    return kept;
}

size_t qs_filter_lines(const struct qs_key_filter *filter, struct qs_span *text, size_t size,
                       uint32_t *offsets, struct qs_span *records)
{
    const char line_end = filter->rules->line_end;
    const struct qs_span searched = qs_first(*text, qs_min(size, text->size));
    size_t hits = filter->rules->kernels->list_windows(searched, &filter->windows, offsets);
    hits = confirm_hits(&filter->windows, searched.data, offsets, hits);

    /* No window is anchored in the first two bytes, so the lines there are not judged. */
    struct qs_span rest = *text;
    size_t count = 0;
    while (rest.size > 0 && rest.data < searched.data + ANCHOR) {
        records[count] = qs_first_line(rest, line_end);
        rest = qs_after_line(rest, records[count++]);
    }
    for (size_t i = 0; i < hits; i++) {
        const char *anchor = searched.data + offsets[i] + ANCHOR;
        if (anchor < rest.data || anchor >= qs_end(rest))
            continue;
        records[count] = qs_line_around(rest, anchor, line_end);
        rest = qs_after_line(rest, records[count++]);
    }
    /* The next search starts with the line that this one ended in. */
    if (searched.size == text->size)
        rest = qs_skip(rest, rest.size);
    else if (rest.data < qs_end(searched))
        rest = qs_between(qs_line_around(rest, qs_end(searched), line_end).data, qs_end(rest));
    *text = rest;
    return count;
}
