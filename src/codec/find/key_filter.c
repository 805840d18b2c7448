#include "codec/find/key_filter.h"

#include "codec/read/lines.h"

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
enum { ANCHOR = 2, NEEDLE = QS_WINDOW, PATTERNS = QS_SEARCHES };
enum {
    PERCENT_ESCAPE,
    DOUBLE_ESCAPE,
    LONG_NEEDLE,
    FIRST_MARK,
    FIRST_SHORT_NEEDLE = FIRST_MARK + QS_LETTER_MARKS,
    CHECKS = 16
};

/* The kernel has eight patterns of its own. Marks share one where that lets little else through. */
enum { PERCENT_SEARCH, DOUBLE_SEARCH, RARE_SEARCH, FIRST_NEEDLE_SEARCH };

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

/* NULL stands for any byte, and these two for any that can stand before or after a key. */
static const char BEFORE_KEY[] = "", AFTER_KEY[] = "";
typedef const char *pattern[QS_FILTER_PLACES];

/* Writes the members of `set` in `room`, if it does not list them. */
static struct qs_span members_of(const char *set, char room[256])
{
    if (set && set != BEFORE_KEY && set != AFTER_KEY)
        return qs_string(set);
    const struct qs_span others = set == BEFORE_KEY ? QS_LITERAL("%_") : QS_LITERAL("%+/@$");
    size_t size = 0;
    for (unsigned byte = 0; byte < 256; byte++)
        if (!set || (!qs_is_alphanumeric((char)byte) && !qs_holds_byte(others, (char)byte)))
            room[size++] = (char)byte;
    return (struct qs_span){room, size};
}

/* A bit for each letter or digit of `set`, in either case. Only NULL has them all. */
static uint64_t summary_of(const char *set)
{
    if (set == BEFORE_KEY || set == AFTER_KEY)
        return (uint64_t)0xF << 60;
    uint64_t bits = set ? 0 : UINT64_MAX;
    for (; set && *set; set++)
        bits |= (uint64_t)1 << (qs_is_letter(*set) ? *set & 31 : 32 + (*set & 31));
    return bits;
}

static void allow(struct qs_key_filter *filter, unsigned number, const pattern sets)
{
    for (size_t place = 0; place < QS_FILTER_PLACES; place++) {
        if (!sets[place] && filter->open_places[place] >> number & 1)
            continue;
        char room[256];
        const struct qs_span members = members_of(sets[place], room);
        for (size_t i = 0; i < members.size; i++)
            filter->patterns[place][(uint8_t)members.data[i]] |= (uint16_t)(1U << number);
        filter->open_places[place] |= (uint16_t)((unsigned)!sets[place] << number);
    }
}

/* The kernel may know a set only by its nibbles. So the bytes at the place after the anchor are taken only
 * from the rows of 16 that are in the mask `rows`. */
static void search_for(struct qs_key_filter *filter, unsigned number, const pattern sets, unsigned rows)
{
    for (size_t place = 0; place < QS_WINDOW; place++) {
        if (!sets[place + 1] && filter->searched_bytes[number][place] == UINT64_MAX)
            continue;
        char room[256];
        const struct qs_span members = members_of(sets[place + 1], room);
        for (size_t i = 0; i < members.size; i++) {
            if (place == ANCHOR && !(rows >> (uint8_t)members.data[i] / 16 & 1))
                continue;
            qs_windows_allow(&filter->by_four, number, place, members.data[i]);
            qs_windows_allow(&filter->by_two, number, place, members.data[i]);
        }
        filter->searched_bytes[number][place] |= summary_of(sets[place + 1]);
    }
}

enum { ALL_ROWS = 0xFFFF };

/* Rows of ASCII whose marks are in the same columns, so that their nibbles let few letters through. */
static const unsigned like_rows[] = {0xFF0F, 0xA0, 0x50};

void qs_key_filter_init(struct qs_key_filter *filter, const struct qs_find_rules *rules)
{
    *filter = (struct qs_key_filter){.rules = rules, .searches = FIRST_NEEDLE_SEARCH};

    memset(&filter->by_two.places[0], 0xFF, sizeof *filter->by_two.places);
    memset(&filter->by_two.places[QS_WINDOW - 1], 0xFF, sizeof *filter->by_two.places);
    for (unsigned mark = 0; mark < QS_LETTER_MARKS; mark++) {
        pattern sets = {0};
        memcpy(sets + ANCHOR - 1, qs_letter_marks[mark], sizeof qs_letter_marks[mark]);

        allow(filter, FIRST_MARK + mark, sets);
        search_for(filter,
                   sets[ANCHOR][0] == '%' ? PERCENT_SEARCH
                   : sets[ANCHOR - 1]     ? DOUBLE_SEARCH
                                          : RARE_SEARCH,
                   sets, ALL_ROWS);
    }
    search_for(filter, DOUBLE_SEARCH, (pattern){NULL, "%", "2", "5", "34567"}, ALL_ROWS);
}

/* The eight bytes that end with a needle, blind to case. */
static uint64_t needle_word(uint64_t bytes)
{
    return bytes | 0x2020202020202020;
}

static size_t needle_hash(uint64_t word)
{
    return (uint32_t)((word >> 32) * 0x9E3779B1) / (UINT32_MAX / QS_NEEDLE_HASHES + 1);
}

/* Of letters, digits and _. Other bytes have too many spellings. */
static struct qs_span longest_run(struct qs_span key)
{
    struct qs_span best = qs_first(key, 0);
    for (size_t end = 0, size = 0; end < key.size; end++) {
        size = qs_is_alphanumeric(key.data[end]) || key.data[end] == '_' ? size + 1 : 0;
        if (size > best.size)
            best = (struct qs_span){key.data + end + 1 - size, size};
    }
    return best;
}

static struct qs_span last_bytes(struct qs_span text, size_t most)
{
    return qs_skip(text, text.size - qs_min(text.size, most));
}

static void add_percent_escape(struct qs_key_filter *filter, char byte)
{
    char digits[2];
    qs_put_hex(digits, byte);
    const pattern sets = {
        [ANCHOR] = "%", (char[]){digits[0], '\0'}, (char[]){digits[1], qs_to_lower(digits[1]), '\0'}};
    filter->is_in_needle[(uint8_t)byte] = true;
    allow(filter, PERCENT_ESCAPE, sets);
    allow(filter, DOUBLE_ESCAPE, (pattern){NULL, "%", "2", "5", sets[ANCHOR + 1], sets[ANCHOR + 2]});
    search_for(filter, PERCENT_SEARCH, sets, ALL_ROWS);
}

/* About how many more windows a search would let through with `sets` in it. */
static uint64_t growth_of(const uint64_t *searched, const pattern sets)
{
    uint64_t before = 1;
    uint64_t after = 1;
    for (size_t place = 0; place < QS_WINDOW; place++) {
        before *= qs_count_bits(searched[place]);
        after *= qs_count_bits(searched[place] | summary_of(sets[place + 1]));
    }
    return after - before;
}

/* Once each search has a needle, one joins the search that it widens least. */
static void search_for_needle(struct qs_key_filter *filter, const pattern sets, unsigned rows)
{
    unsigned best = filter->searches++;
    if (best >= PATTERNS) {
        best = FIRST_NEEDLE_SEARCH;
        for (unsigned search = best + 1; search < PATTERNS; search++)
            if (growth_of(filter->searched_bytes[search], sets) <
                growth_of(filter->searched_bytes[best], sets))
                best = search;
    }
    search_for(filter, best, sets, rows);
}

static void allow_short_needle(struct qs_key_filter *filter, const pattern sets)
{
    allow(filter, FIRST_SHORT_NEEDLE + filter->short_needles++ % (CHECKS - FIRST_SHORT_NEEDLE), sets);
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

/* Where needles share a slot, only the bytes that they have in common are compared. */
static void add_long_needle(struct qs_key_filter *filter, struct qs_span text)
{
    char bytes[sizeof(uint64_t)] = {0};
    memcpy(bytes + sizeof bytes - text.size, text.data, text.size);
    const uint64_t word = needle_word(qs_load_word(bytes));
    struct qs_needle *slot = &filter->needles[needle_hash(word)];
    if (slot->word && slot->word >> 32 != word >> 32)
        slot = &filter->needles[needle_hash(word) ^ 1];
    slot->ignored |= qs_low_bits(8 * (sizeof bytes - text.size)) | (slot->word ? slot->word ^ word : 0);
    slot->word = word;
}

/* `list_size` counts the key and those that come with it.
 *
 * An _ is rarer than a letter. So in a search by two, a needle that ends in one is cut to three bytes. */
static void add_key(struct qs_key_filter *filter, const struct qs_pattern *key, size_t list_size)
{
    const struct qs_span run = longest_run(key->text);
    const bool is_cut = FIRST_NEEDLE_SEARCH + list_size <= PATTERNS && qs_ends_with(run, QS_LITERAL("_"));
    const struct qs_span needle = last_bytes(run, NEEDLE - is_cut);
    const struct qs_span compared = needle.size < NEEDLE ? needle : last_bytes(run, sizeof(uint64_t));
    filter->passes_all |= needle.size == 0;
    if (filter->passes_all)
        return;
    const size_t first = needle.size > 2 ? ANCHOR - 1 : ANCHOR;
    char cases[sizeof(uint64_t)][3] = {{0}};
    pattern sets = {0};
    for (size_t i = 0; i < compared.size; i++) {
        const char byte = compared.data[i];
        cases[i][0] = byte;
        cases[i][1] = (char)(key->ignores_case && qs_is_letter(byte) ? byte ^ 0x20 : '\0');
        for (const char *spelled = cases[i]; *spelled; spelled++)
            add_percent_escape(filter, *spelled);
    }
    for (size_t i = 0; i < needle.size; i++)
        sets[first + i] = cases[compared.size - needle.size + i];
    if (needle.size < NEEDLE) {
        add_short_needle(filter, key, needle, sets, first);
        return;
    }
    allow(filter, LONG_NEEDLE, sets);
    search_for_needle(filter, sets, ALL_ROWS);
    add_long_needle(filter, compared);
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

QS_INLINE unsigned is_needle(const struct qs_needle *needle, uint64_t word)
{
    return ((needle->word ^ word) & ~needle->ignored) == 0;
}

/* The patterns let through any mix of the digits of their escapes. */
QS_OUTLINE unsigned without_other_escapes(const struct qs_key_filter *filter, const char *at,
                                          unsigned patterns)
{
    const char *const digits = at + ANCHOR + 1 + (patterns >> DOUBLE_ESCAPE & 1);
    const bool is_wanted =
        filter->is_in_needle[(uint8_t)(16 * qs_hex_value(digits[0]) + qs_hex_value(digits[1]))];
    return is_wanted ? patterns : patterns & ~(1U << PERCENT_ESCAPE | 1U << DOUBLE_ESCAPE);
}

/* The place `offset` in the text is ANCHOR bytes before a hit. */
QS_INLINE bool fits_pattern(const struct qs_key_filter *filter, const char *text, size_t offset)
{
    enum { BEFORE = sizeof(uint64_t) - NEEDLE - (ANCHOR - 1) };
    const char *const at = text + offset;
    const uint64_t word = needle_word(QS_RARELY(offset < BEFORE) ? qs_load_word(text) << 8 * (BEFORE - offset)
                                                                 : qs_load_word(at - BEFORE));
    const bool is_listed = is_needle(&filter->needles[needle_hash(word)], word) |
                           is_needle(&filter->needles[needle_hash(word) ^ 1], word);
    unsigned patterns = ~((unsigned)!is_listed << LONG_NEEDLE);
    QS_UNROLLED
    for (size_t place = 0; place < QS_FILTER_PLACES; place++)
        patterns &= filter->patterns[place][(uint8_t)at[place]];
    if (QS_RARELY(patterns & (1U << PERCENT_ESCAPE | 1U << DOUBLE_ESCAPE)))
        patterns = without_other_escapes(filter, at, patterns);
    return patterns != 0;
}

struct qs_hits qs_find_keys(const struct qs_key_filter *filter, struct qs_span text,
                            struct qs_buffer *offsets)
{
    enum { STEP = 32 << 10 };
    const struct qs_windows *windows = filter->searches <= PATTERNS ? &filter->by_two : &filter->by_four;
    offsets->size = 0;

    /* No window can be anchored in the first bytes, so they are checked as if line ends stood before them. */
    char start[ANCHOR + 2 * QS_FILTER_PLACES] = "\n\n";
    memcpy(start + ANCHOR, text.data, sizeof start - ANCHOR);
    for (uint32_t at = 0; at < qs_min(ANCHOR, text.size); at++)
        if (fits_pattern(filter, start, at))
            qs_append(offsets, (struct qs_span){(const char *)&at, sizeof at});

    for (size_t done = 0; done + 1 < text.size; done += STEP) {
        const struct qs_span part = qs_first(qs_skip(text, done + 1), qs_min(STEP, text.size - done - 1));
        uint32_t *const found = (uint32_t *)(void *)qs_reserve(offsets, part.size * sizeof *found);
        const size_t count = found ? filter->rules->kernels->list_windows(part, windows, found) : 0;
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            const size_t at = done + found[i];
            found[kept] = (uint32_t)(at + ANCHOR);
            kept += fits_pattern(filter, text.data, at);
        }
        offsets->size += kept * sizeof *found;
    }
    return qs_hits_in(text, offsets);
}

static const char *end_of_pair(const struct qs_kernels *kernels, struct qs_span query, const char *at)
{
    return at < qs_end(query) ? at + kernels->find_byte(qs_between(at, qs_end(query)), '&') : qs_end(query);
}

void qs_narrow_to_hits(const struct qs_kernels *kernels, struct qs_match *match, struct qs_span hits)
{
    const struct qs_span query = match->query;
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
