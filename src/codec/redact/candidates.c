#include "codec/redact/candidates.h"

#include "codec/base/hash_table.h"
#include "codec/find/url.h"
#include "codec/redact/har.h"

#include <stdlib.h>

enum {
    TAG_SIZE = 32,
    TAG_WORDS = TAG_SIZE / 8,
    SLOT_BITS = 10,
    STEP = 8 << 10, /* so much text is filtered at a time, to stay in the first cache */
};

/* A separator, and the bytes before it back to the break before its key. Zeros stand before those. */
struct tag {
    uint64_t words[TAG_WORDS];
};

struct qs_key_cache {
    struct tag tags[1 << SLOT_BITS];
    struct qs_candidate verdicts[1 << SLOT_BITS];
};

#define DIGITS "0123456789"

/* The second byte of each window is the place of the candidate. A leading ^ stands for all other bytes. */
static const char *const window_patterns[][QS_WINDOW] = {
    {"^", "=@", "^", "^"},
    {"^", ":", "^/:" DIGITS, "^"},
    {"^\";<=>?:" DIGITS, ":", DIGITS, "^"}, /* but not a time of day, or a JSON number */
    {"^", "%x", "34", "Dd0"},               /* %3D, %40, \x3D */
    {"\"'`+; \t\\Cc0279", "%x", "3", "Aa"}, /* %3A after a quote or a blank, \x3A */
    {"^", "%x", "2", "35"},                 /* %23 and %25, which may start another escape */
    {"^", "&", "#", "^"},
    {"0", "0", "234", "035AaDd"}, /* the same, as \u003D */
};

static void allow_window(struct qs_windows *windows, unsigned pattern, size_t place)
{
    const char *bytes = window_patterns[pattern][place];
    const bool is_negated = bytes[0] == '^';
    struct qs_set listed = {0};
    qs_set_add_each(&listed, bytes + is_negated);
    for (unsigned byte = 0; byte < 256; byte++)
        if (listed.has[byte] != is_negated && (byte < 0x80 || !listed.has[byte & 0x7F]))
            qs_windows_allow(windows, pattern, place, (char)byte);
}

void qs_candidate_filter_init(struct qs_candidate_filter *filter, const struct qs_redact_rules *rules)
{
    *filter = (struct qs_candidate_filter){.rules = rules, .cache = calloc(1, sizeof *filter->cache)};
    for (unsigned pattern = 0; pattern < sizeof window_patterns / sizeof *window_patterns; pattern++)
        for (size_t place = 0; place < QS_WINDOW; place++)
            allow_window(&filter->windows, pattern, place);
    /* No entity is cut in two, since # and ; are no breaks. */
    for (char byte = 0; byte < 0x7F; byte++)
        if (!qs_is_key_byte(byte) && byte != '+' && byte != '#' && byte != ';')
            qs_set_add(&filter->breaks, byte);
}

void qs_candidate_filter_free(struct qs_candidate_filter *filter)
{
    free(filter->cache);
    qs_buffer_free(&filter->key_line.storage);
    qs_buffer_free(&filter->plain_key);
    qs_buffer_free(&filter->storage);
}

/* Applies the rules for keys to the text of a tag. Where they would need to see more, it is a candidate. */
static struct qs_candidate judge_key(struct qs_candidate_filter *filter, struct qs_span text)
{
    const struct qs_candidate may_be_secret = {.kind = QS_SEPARATOR};
    const struct qs_decoded_line *line = &filter->key_line;
    /* Whether \t is an escape depends on the backslashes before it. */
    if ((text.data[0] == '\\' && text.data[1] != 'u' && text.data[1] != '"') ||
        !qs_decode_line(&filter->key_line, filter->rules->find.kernels, text))
        return may_be_secret;
    const struct qs_key key = qs_key_before(line, qs_end(line->text) - 1);
    if (key.name.data == line->text.data || qs_is_har_value(&key))
        return may_be_secret;

    const enum qs_secrecy secrecy = qs_secrecy_of(filter->rules->keys, key.name, &filter->plain_key);
    if (*key.separator == '=' ? !qs_hides_pair(filter->rules, secrecy) : secrecy != QS_SECRET_ANYWHERE)
        return (struct qs_candidate){.kind = QS_NO_CANDIDATE};
    const char *before = key.name.data - 1;
    if (*key.separator == '=' && (*before == '?' || *before == '&') && qs_depth(line, before) == 0 &&
        qs_in_source(line, key.name.data) + key.name.size + 1 == qs_end(text))
        return (struct qs_candidate){.kind = QS_SECRET_PAIR, .key_size = (uint8_t)key.name.size};
    return may_be_secret;
}

QS_INLINE bool is_same_tag(const struct tag *a, const struct tag *b)
{
    return ((a->words[0] ^ b->words[0]) | (a->words[1] ^ b->words[1]) | (a->words[2] ^ b->words[2]) |
            (a->words[3] ^ b->words[3])) == 0;
}

/* The tag of `size` bytes that ends with the separator. */
QS_INLINE struct tag tag_of(const char *separator, size_t size)
{
    static const uint64_t masks[2 * TAG_WORDS] = {0, 0, 0, 0, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    const char *start = separator + 1 - TAG_SIZE;
    const char *mask = (const char *)masks + size;
    return (struct tag){{qs_load_word(start) & qs_load_word(mask),
                         qs_load_word(start + 8) & qs_load_word(mask + 8),
                         qs_load_word(start + 16) & qs_load_word(mask + 16),
                         qs_load_word(start + 24) & qs_load_word(mask + 24)}};
}

QS_INLINE size_t slot_of(const struct tag *tag)
{
    return (tag->words[3] + (tag->words[2] >> 7) + tag->words[1]) * QS_SCRAMBLE >> (64 - SLOT_BITS);
}

/* A tag that is pushed out moves to the next slot, so that two common keys can share one. */
static struct qs_candidate look_up_key(struct qs_candidate_filter *filter, const char *separator, size_t size)
{
    struct qs_key_cache *cache = filter->cache;
    const struct tag tag = tag_of(separator, size);
    const size_t slot = slot_of(&tag);
    if (is_same_tag(&cache->tags[slot], &tag))
        return cache->verdicts[slot];
    if (is_same_tag(&cache->tags[slot ^ 1], &tag))
        return cache->verdicts[slot ^ 1];
    cache->tags[slot ^ 1] = cache->tags[slot];
    cache->verdicts[slot ^ 1] = cache->verdicts[slot];
    cache->tags[slot] = tag;
    return cache->verdicts[slot] = judge_key(filter, (struct qs_span){separator + 1 - size, size});
}

/* A password has a colon before it in the same word, perhaps an escaped one. */
static bool may_end_password(struct qs_span text, size_t at)
{
    enum { LONGEST_CHECKED = 64 };
    for (size_t back = 1; back <= qs_min(at, LONGEST_CHECKED); back++) {
        const char byte = text.data[at - back];
        if (byte == ':' || byte == '%' || byte == '\\' || byte == '&')
            return true;
        if (byte == ' ' || byte == '\n' || (byte == '"' && (back == at || text.data[at - back - 1] != '\\')))
            return false;
    }
    return at > LONGEST_CHECKED;
}

/* The kernels list more than was asked for. */
static bool fits_window(const struct qs_windows *windows, const char *window)
{
    unsigned patterns = (uint8_t)window[1] < 0x80 ? 0xFF : 0;
    for (size_t place = 0; place < QS_WINDOW; place++)
        patterns &= windows->places[place].by_byte[(uint8_t)window[place]];
    return patterns != 0;
}

QS_OUTLINE void examine(struct qs_candidate_filter *filter, struct qs_span text, size_t at, size_t tag_size)
{
    struct qs_candidate candidate = {.kind = QS_NO_CANDIDATE};
    if (qs_is_separator(text.data[at]) && tag_size <= TAG_SIZE)
        candidate = look_up_key(filter, text.data + at, tag_size);
    else if (qs_is_separator(text.data[at]))
        candidate.kind = QS_SEPARATOR;
    else if (text.data[at] == '@')
        candidate.kind = may_end_password(text, at) ? QS_AT_SIGN : QS_NO_CANDIDATE;
    else if (fits_window(&filter->windows, text.data + at - 1))
        candidate.kind = QS_ESCAPE;

    candidate.offset = (uint32_t)at;
    if (candidate.kind != QS_NO_CANDIDATE)
        qs_append(&filter->storage, (struct qs_span){(const char *)&candidate, sizeof candidate});
}

/* `breaks` has a bit for each byte from `first` on, which is where a tag would start at the earliest. The tag
 * takes in the breaks right before the separator, the run before those, and one more break. */
QS_INLINE size_t tag_size_at(const char *breaks, size_t first)
{
    const uint64_t before = qs_load_word(breaks + first / 8) >> first % 8 << (64 - (TAG_SIZE - 1));
    const uint64_t run_starts = before & ~(before >> 1 | (uint64_t)1 << 63);
    return (size_t)__builtin_clzll(run_starts | 1) + 2;
}

/* Filters the windows that start from `start` to `end`. A whole tag fits before each. */
static void filter_part(struct qs_candidate_filter *filter, struct qs_span text, size_t start, size_t end)
{
    const struct qs_kernels *kernels = filter->rules->find.kernels;
    const struct qs_key_cache *cache = filter->cache;
    uint32_t offsets[STEP + QS_PADDING];
    char breaks[(STEP + TAG_SIZE) / 8 + 2 * sizeof(uint64_t)];
    const char *const separators = text.data + start + 1;
    const size_t count =
        kernels->list_windows(qs_skip(qs_first(text, end), start), &filter->windows, offsets);
    if (count > 0)
        kernels->mark(qs_between(separators + 1 - TAG_SIZE, text.data + end), &filter->breaks, breaks);

    /* Which ones need a closer look is not predictable, so they are first listed without a branch. */
    size_t doubtful = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t offset = offsets[i];
        const size_t size = tag_size_at(breaks, offset);
        const struct tag tag = tag_of(separators + offset, size <= TAG_SIZE ? size : 1);
        const size_t slot = slot_of(&tag);
        offsets[doubtful] = offset;
        doubtful += !is_same_tag(&cache->tags[slot], &tag) | (cache->verdicts[slot].kind != QS_NO_CANDIDATE);
    }
    for (size_t i = 0; i < doubtful; i++)
        examine(filter, text, start + 1 + offsets[i], tag_size_at(breaks, offsets[i]));
}

bool qs_list_candidates(struct qs_candidate_filter *filter, struct qs_span text)
{
    if (!filter->cache)
        return false;
    filter->storage.size = 0;
    for (size_t at = 1; at < qs_min(text.size, TAG_SIZE + 1); at++)
        examine(filter, text, at, SIZE_MAX);
    for (size_t start = TAG_SIZE; start + 1 < text.size; start += STEP)
        filter_part(filter, text, start, qs_min(start + STEP, text.size - 1));
    filter->candidates = (const struct qs_candidate *)(const void *)filter->storage.data;
    filter->count = filter->storage.size / sizeof *filter->candidates;
    return !(filter->storage.failed || filter->plain_key.failed);
}
