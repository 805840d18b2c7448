#include "codec/find/key_filter.h"

#include "codec/find/lines.h"

/* A pattern is a set of bytes for each of eight places. ANCHOR is always within the key.
 *
 *     place                    0 1 2 3 4 5 6 7
 *     searched by two              . .
 *     searched by four           . . . .
 *     a needle of 4 or more      c l i d
 *     of 3                       s i d =
 *     of 2                       & i d =
 *     of 1                     2 6 q =
 *     a percent escape             % 7 1
 *     a Unicode escape             \ u 0 0 7          */
enum { ANCHOR = 2, NEEDLE = QS_WINDOW, PATTERNS = 8 };
enum { PERCENT_ESCAPE, UNICODE_ESCAPE, UNICODE_PERCENT, OTHER_ESCAPE, LONG_NEEDLE, FIRST_SHORT_NEEDLE };

/* The kernel has eight patterns of its own. */
enum { PERCENT_SEARCH, BACKSLASH_SEARCH, HASH_SEARCH, FIRST_NEEDLE_SEARCH };

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

/* NULL stands for any byte, and these two for any that can stand before or after a key. */
static const char BEFORE_KEY[] = "", AFTER_KEY[] = "";
typedef const char *pattern[QS_FILTER_PLACES];

static bool is_in(const char *set, char byte)
{
    if (set == BEFORE_KEY || set == AFTER_KEY)
        return !qs_is_alphanumeric(byte) &&
               !qs_holds_byte(set == BEFORE_KEY ? QS_LITERAL("%_") : QS_LITERAL("%+/@$"), byte);
    return !set || (byte != '\0' && strchr(set, byte));
}

static void allow(struct qs_key_filter *filter, unsigned number, const pattern sets)
{
    for (size_t place = 0; place < QS_FILTER_PLACES; place++)
        for (unsigned byte = 0; byte < 256; byte++)
            filter->patterns[place][byte] |= (uint8_t)(is_in(sets[place], (char)byte) << number);
}

/* The kernel may know a set only by its nibbles. So the bytes at the place after the anchor are taken only
 * from the rows of 16 that are in the mask `rows`. */
static void search_for(struct qs_key_filter *filter, unsigned number, const pattern sets, unsigned rows)
{
    for (size_t place = 0; place < QS_WINDOW; place++) {
        for (unsigned byte = 0; byte < 256; byte++) {
            if (!is_in(sets[place + 1], (char)byte) || (place == ANCHOR && !(rows >> byte / 16 & 1)))
                continue;
            qs_windows_allow(&filter->by_four, number, place, (char)byte);
            qs_windows_allow(&filter->by_two, number, place, (char)byte);
        }
    }
}

enum { ALL_ROWS = 0xFFFF };

/* Rows of ASCII whose marks are in the same columns, so that their nibbles let few letters through. */
static const unsigned like_rows[] = {0xFF03, 0x04, 0xA8, 0x50};

void qs_key_filter_init(struct qs_key_filter *filter, const struct qs_find_rules *rules)
{
    *filter = (struct qs_key_filter){.rules = rules, .searches = FIRST_NEEDLE_SEARCH};
    filter->passes_all = rules->is_operand;
    if (filter->passes_all)
        return;
    memset(&filter->by_two.places[0], 0xFF, sizeof *filter->by_two.places);
    memset(&filter->by_two.places[QS_WINDOW - 1], 0xFF, sizeof *filter->by_two.places);
    memset(filter->patterns_by_hash, ~(1 << LONG_NEEDLE), sizeof filter->patterns_by_hash);
    allow(filter, UNICODE_ESCAPE, (pattern){[ANCHOR] = "\\", "u", "0", "0", "34567"});
    allow(filter, UNICODE_PERCENT, (pattern){[ANCHOR] = "\\", "u", "0", "0", "2", "5"});
    allow(filter, OTHER_ESCAPE, (pattern){[ANCHOR] = "\\#", DIGITS "xX_"});
    search_for(filter, BACKSLASH_SEARCH, (pattern){[ANCHOR] = "\\", "ux_"}, ALL_ROWS);
    search_for(filter, HASH_SEARCH, (pattern){[ANCHOR] = "#", DIGITS "xX"}, ALL_ROWS);
}

/* Blind to case. */
static size_t needle_hash(const char *needle)
{
    return (uint32_t)(((uint32_t)qs_load_word(needle) | 0x20202020) * 0x9E3779B1) /
           (UINT32_MAX / QS_NEEDLE_HASHES + 1);
}

/* The end of the longest run of letters, digits and _ in the key. Other bytes have too many spellings.
 *
 * An _ is rarer than a letter. So in a search by two, a needle that ends in one is cut to three bytes. */
static struct qs_span choose_needle(struct qs_span key, bool is_searched_by_two)
{
    struct qs_span best = qs_first(key, 0);
    for (size_t end = 0, size = 0; end < key.size; end++) {
        size = qs_is_alphanumeric(key.data[end]) || key.data[end] == '_' ? size + 1 : 0;
        if (size > best.size)
            best = (struct qs_span){key.data + end + 1 - size, size};
    }
    const size_t longest = is_searched_by_two && qs_ends_with(best, QS_LITERAL("_")) ? NEEDLE - 1 : NEEDLE;
    return qs_skip(best, best.size - qs_min(best.size, longest));
}

static void add_percent_escape(struct qs_key_filter *filter, char byte)
{
    char digits[2];
    qs_put_hex(digits, byte);
    const pattern sets = {
        [ANCHOR] = "%", (char[]){digits[0], '\0'}, (char[]){digits[1], qs_to_lower(digits[1]), '\0'}};
    allow(filter, PERCENT_ESCAPE, sets);
    search_for(filter, PERCENT_SEARCH, sets, ALL_ROWS);
}

static void search_for_needle(struct qs_key_filter *filter, const pattern sets, unsigned rows)
{
    search_for(filter,
               FIRST_NEEDLE_SEARCH +
                   (filter->searches++ - FIRST_NEEDLE_SEARCH) % (PATTERNS - FIRST_NEEDLE_SEARCH),
               sets, rows);
}

static void allow_short_needle(struct qs_key_filter *filter, const pattern sets)
{
    allow(filter, FIRST_SHORT_NEEDLE + filter->short_needles++ % (PATTERNS - FIRST_SHORT_NEEDLE), sets);
}

/* A short needle would be found in most lines, so the bytes around the key are part of its pattern. */
static void add_short_needle(struct qs_key_filter *filter, const struct qs_pattern *key,
                             struct qs_span needle, pattern sets, size_t first)
{
    const bool is_usual = qs_is_usual_syntax(filter->rules->syntax);
    sets[first + needle.size] = is_usual && qs_end(needle) == qs_end(key->text) ? AFTER_KEY : NULL;
    if (sets[ANCHOR + 1] == AFTER_KEY) {
        for (size_t i = 0; i < sizeof like_rows / sizeof *like_rows; i++)
            search_for_needle(filter, sets, like_rows[i]);
    } else {
        search_for_needle(filter, sets, ALL_ROWS);
    }
    if (is_usual && needle.data == key->text.data && first == ANCHOR) {
        sets[1] = BEFORE_KEY;
        allow_short_needle(filter, sets);
        /* The key may also follow an escape, such as \u0026 or \n. */
        sets[0] = HEX_DIGITS "\\";
        sets[1] = HEX_DIGITS "nrt";
    }
    allow_short_needle(filter, sets);
}

/* `list_size` counts the key and those that come with it. */
static void add_key(struct qs_key_filter *filter, const struct qs_pattern *key, size_t list_size)
{
    const struct qs_span needle = choose_needle(key->text, FIRST_NEEDLE_SEARCH + list_size <= PATTERNS);
    filter->passes_all |= needle.size == 0;
    if (filter->passes_all)
        return;
    const size_t first = needle.size > 2 ? ANCHOR - 1 : ANCHOR;
    char cases[NEEDLE][3] = {{0}};
    pattern sets = {0};
    for (size_t i = 0; i < needle.size; i++) {
        cases[i][0] = needle.data[i];
        cases[i][1] =
            (char)(key->ignores_case && qs_is_letter(needle.data[i]) ? needle.data[i] ^ 0x20 : '\0');
        sets[first + i] = cases[i];
        for (const char *byte = cases[i]; *byte; byte++)
            add_percent_escape(filter, *byte);
    }
    if (needle.size < NEEDLE) {
        add_short_needle(filter, key, needle, sets, first);
        return;
    }
    allow(filter, LONG_NEEDLE, sets);
    search_for_needle(filter, sets, ALL_ROWS);
    filter->patterns_by_hash[needle_hash(needle.data)] = 0xFF;
}

void qs_key_filter_add(struct qs_key_filter *filter, const struct qs_pattern *key)
{
    add_key(filter, key, 1);
}

void qs_key_filter_add_list(struct qs_key_filter *filter, const struct qs_key_list *keys)
{
    for (size_t i = 0; i < keys->count; i++)
        add_key(filter, &keys->items[i].pattern, keys->count);
}

/* A bit for each of up to 64 hits that fits a pattern. */
static uint64_t check_hits(const struct qs_key_filter *filter, const char *text, const uint32_t *offsets,
                           size_t count)
{
    uint64_t fitting = 0;
    while (count-- > 0) {
        const char *at = text + offsets[count];
        uint8_t patterns = filter->patterns_by_hash[needle_hash(at + ANCHOR - 1)];
        QS_UNROLLED
        for (size_t place = 0; place < QS_FILTER_PLACES; place++)
            patterns &= filter->patterns[place][(uint8_t)at[place]];
        fitting = 2 * fitting + (patterns != 0);
    }
    return fitting;
}

size_t qs_filter_lines(const struct qs_key_filter *filter, struct qs_span *text, size_t size,
                       struct qs_filtered_lines lines)
{
    const char line_end = filter->rules->line_end;
    const struct qs_span searched = qs_first(*text, qs_min(size, text->size));
    const struct qs_windows *windows = filter->searches <= PATTERNS ? &filter->by_two : &filter->by_four;
    const size_t hits = filter->rules->kernels->list_windows(qs_skip(searched, 1), windows, lines.offsets);

    /* No window is anchored in the first two bytes, so the lines there are not judged. */
    struct qs_span rest = *text;
    size_t count = 0;
    for (; rest.size > 0 && rest.data < searched.data + ANCHOR; count++) {
        lines.records[count] = lines.hits[count] = qs_first_line(rest, line_end);
        rest = qs_after_line(rest, lines.records[count]);
    }
    const size_t unjudged = count;
    for (size_t first = 0; first < hits; first += 64) {
        uint64_t fitting = check_hits(filter, searched.data, lines.offsets + first, qs_min(hits - first, 64));
        for (; fitting; fitting &= fitting - 1) {
            const char *anchor = searched.data + lines.offsets[first + qs_lowest_bit(fitting)] + ANCHOR;
            if (anchor >= rest.data && anchor < qs_end(rest)) {
                const struct qs_span record =
                    qs_record_around(filter->rules->kernels, *text, anchor, line_end);
                rest = qs_after_line(rest, record);
                lines.records[count] = record;
                lines.hits[count++] = qs_between(anchor, anchor);
            } else if (count > unjudged) {
                lines.hits[count - 1] = qs_between(lines.hits[count - 1].data, anchor);
            }
        }
    }
    if (count > unjudged && rest.data > qs_end(searched))
        lines.hits[count - 1] = lines.records[count - 1];

    /* The next search starts with the line that this one ended in. */
    if (searched.size == text->size)
        rest = qs_skip(rest, rest.size);
    else if (rest.data < qs_end(searched))
        rest = qs_between(qs_record_around(filter->rules->kernels, rest, qs_end(searched), line_end).data,
                          qs_end(rest));
    *text = rest;
    return count;
}

static const char *end_of_pair(const struct qs_kernels *kernels, struct qs_span query, const char *at)
{
    return at < qs_end(query) ? at + kernels->find_byte(qs_between(at, qs_end(query)), '&') : qs_end(query);
}

void qs_narrow_to_hits(const struct qs_kernels *kernels, struct qs_match *match, struct qs_span hits)
{
    const struct qs_span query = match->query;
    if (hits.data >= qs_end(query) || qs_end(hits) < query.data) {
        match->query.size = 0;
        return;
    }
    const char *sep =
        hits.data > query.data ? memrchr(query.data, '&', (size_t)(hits.data - query.data)) : NULL;
    const char *end = end_of_pair(kernels, query, qs_end(hits));
    if (!sep) {
        match->query =
            qs_between(query.data, end < qs_end(query) ? end_of_pair(kernels, query, end + 1) : end);
        return;
    }
    match->query = qs_between(sep + 1, end);
    match->opener_size = 1;
    match->opener = (char)(match->opener ? match->opener : '&');
}
