#include "codec/redact/candidates.h"

#include "codec/find/url.h"
#include "codec/redact/har.h"
#include "codec/simd/tag.h"

#include <stdlib.h>

/* So much text is filtered at a time, to stay in the first cache. */
enum { STEP = 8 << 10 };

/* A tag is a separator, and the bytes before it back to the break before its key. */
struct qs_key_cache {
    struct qs_tag harmless[QS_TAG_SLOTS]; /* apart from the rest, so that one comparison settles most keys */
    struct qs_tag others[QS_TAG_SLOTS];
    struct qs_candidate verdicts[QS_TAG_SLOTS]; /* of the others */
};

#define MARK_ROW " !\"#$%&'()*+,-./"
#define DIGIT_ROW "0123456789:;<=>?"

/* The second byte of each window is the place of the candidate. A leading ^ stands for all other bytes. Most
 * kernels test the halves of a byte apart, so these leave out whole rows of the ASCII table or nothing. */
static const char *const window_patterns[][QS_WINDOW] = {
    {"^", "=", "^", "^"},
    {"^", "@", "^", "^"},
    {"^", ":", "^" DIGIT_ROW, "^"},
    {"^" MARK_ROW DIGIT_ROW, ":", DIGIT_ROW, "^"}, /* but no time of day or JSON number */
    {"^", "%x", "34", "Dd03456%\\&"},              /* %3D, %40, \x3D; %3 and an escaped digit */
    {"\"'`+;] \t\\CcDdm0279", "%x", "3", "Aa"},    /* %3A after a quote, in any spelling; \x3A */
    {"^", "%x", "2", "35"},                        /* %23 and %25, which may start another escape */
    {"0", "0", "234", "035AaDd"},                  /* the same, as \u003D */
};

static void allow_window(struct qs_windows *windows, unsigned pattern, size_t place)
{
    const char *bytes = window_patterns[pattern][place];
    const bool is_negated = bytes[0] == '^';
    struct qs_set listed = {0};
    qs_set_add_each(&listed, bytes + is_negated);
    for (unsigned byte = 0; byte < 256; byte++)
        if (listed.has[byte] != is_negated)
            qs_windows_allow(windows, pattern, place, (char)byte);
}

void qs_candidate_filter_init(struct qs_candidate_filter *filter, const struct qs_redact_rules *rules)
{
    *filter = (struct qs_candidate_filter){.rules = rules, .cache = calloc(1, sizeof *filter->cache)};
    for (unsigned pattern = 0; pattern < sizeof window_patterns / sizeof *window_patterns; pattern++)
        for (size_t place = 0; place < QS_WINDOW; place++)
            allow_window(&filter->windows, pattern, place);
    /* No entity is cut in two, since # and ; are no breaks. */
    for (unsigned byte = 0; byte < 256; byte++)
        if (byte >= 0x7F || qs_is_key_byte((char)byte) || qs_holds_byte(QS_LITERAL("+#;"), (char)byte))
            qs_set_add(&filter->word_bytes, (char)byte);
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
    /* An empty string may be a quote that CSV doubled. */
    if (key.name.data == line->text.data || (key.is_quoted && key.name.size == 0) || qs_is_har_value(&key))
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

static bool is_same_tag(const struct qs_tag *a, struct qs_tag b)
{
    return memcmp(a, &b, sizeof b) == 0;
}

/* The most common keys tend to come first, so a harmless tag leaves its slot to one that has it already. */
static struct qs_candidate look_up_key(struct qs_candidate_filter *filter, struct qs_span text)
{
    struct qs_key_cache *cache = filter->cache;
    struct qs_tag tag;
    for (size_t i = 0; i < QS_TAG_SIZE; i++)
        tag.bytes[i] = (char)((qs_end(text) - QS_TAG_SIZE)[i] & qs_tag_mask(text.size)[i]);
    const size_t slot = qs_tag_slot(&tag);
    if (is_same_tag(&cache->others[slot], tag))
        return cache->verdicts[slot];
    if (is_same_tag(&cache->harmless[slot], tag) || is_same_tag(&cache->harmless[slot ^ 1], tag))
        return (struct qs_candidate){.kind = QS_NO_CANDIDATE};

    const struct qs_candidate verdict = judge_key(filter, text);
    if (verdict.kind == QS_NO_CANDIDATE) {
        const bool is_taken = cache->harmless[slot].bytes[QS_TAG_SIZE - 1] != '\0';
        cache->harmless[slot ^ is_taken] = tag;
    } else {
        cache->others[slot] = tag;
        cache->verdicts[slot] = verdict;
    }
    return verdict;
}

/* A password has a colon before it in the same word, perhaps an escaped one. */
static bool may_end_password(struct qs_span text, size_t at)
{
    enum { LONGEST_CHECKED = 64 };
    for (size_t back = 1; back <= qs_min(at, LONGEST_CHECKED); back++) {
        const char *byte = text.data + at - back;
        if (*byte == ':' || *byte == '%' || *byte == '\\' || *byte == '&')
            return true;
        if (*byte == '"')
            return back < at && (byte[-1] == '\\' || byte[-1] == '"');
        if (*byte == ' ' || *byte == '\n')
            return false;
    }
    return at > LONGEST_CHECKED;
}

/* Such as &#61;, whose & may itself be written as &amp; or \u0026, and whose # as \#. */
static bool may_be_numbered_entity(const char *hash)
{
    return qs_holds_byte(QS_LITERAL("&;6\\"), hash[-1]) && qs_holds_byte(QS_LITERAL("0356Xx"), hash[1]);
}

/* The kernels list more than was asked for. */
static bool fits_window(const struct qs_windows *windows, const char *window)
{
    unsigned patterns = 0xFF;
    for (size_t place = 0; place < QS_WINDOW; place++)
        patterns &= windows->places[place].by_byte[(uint8_t)window[place]];
    return patterns != 0;
}

/* The x of \x3D must follow a backslash, perhaps written as %5C or &#92;, and the zeros of \u003D a u. The
 * window patterns cannot check that. */
static bool may_be_escape(const struct qs_candidate_filter *filter, struct qs_span text, size_t at)
{
    const char *const byte = text.data + at;
    if (*byte == '#')
        return may_be_numbered_entity(byte);
    if ((*byte == 'x' && !qs_holds_byte(QS_LITERAL("\\Cc;"), byte[-1])) ||
        (*byte == '0' && (at < 2 || byte[-2] != 'u')))
        return false;
    return fits_window(&filter->windows, byte - 1);
}

/* `breaks` has a bit for each of the QS_TAG_SIZE bytes that end at `at`. A tag takes in the breaks right
 * before its separator, the run before those, and one more break. A key too long for that is a candidate. */
QS_OUTLINE void examine(struct qs_candidate_filter *filter, struct qs_span text, size_t at, uint32_t breaks)
{
    const uint32_t before_runs = breaks & ~(breaks >> 1) & UINT32_MAX >> 2;
    struct qs_candidate candidate = {.kind = QS_NO_CANDIDATE};
    if (qs_is_separator(text.data[at]) && before_runs)
        candidate = look_up_key(filter, qs_skip(qs_first(text, at + 1), at + 1 - qs_tag_size(before_runs)));
    else if (qs_is_separator(text.data[at]))
        candidate.kind = QS_SEPARATOR;
    else if (text.data[at] == '@')
        candidate.kind = may_end_password(text, at) ? QS_AT_SIGN : QS_NO_CANDIDATE;
    else if (may_be_escape(filter, text, at))
        candidate.kind = QS_ESCAPE;

    candidate.offset = (uint32_t)at;
    if (candidate.kind != QS_NO_CANDIDATE)
        qs_append(&filter->storage, (struct qs_span){(const char *)&candidate, sizeof candidate});
}

/* Filters the places from `start` to `end`. A whole tag fits before each. */
QS_OUTLINE void filter_part(struct qs_candidate_filter *filter, struct qs_span text, size_t start, size_t end)
{
    const struct qs_kernels *kernels = filter->rules->find.kernels;
    const char *const first_tag = text.data + start + 1 - QS_TAG_SIZE;
    uint32_t offsets[STEP + QS_PADDING];
    size_t count = kernels->list_windows((struct qs_span){text.data + start - 1, end - start},
                                         &filter->windows, offsets);
    /* The kernel takes every tag to start at the last break but for a closing quote, as most do. Where that
     * is wrong, it makes a tag that is not in the cache. */
    count =
        kernels->drop_cached_tags(first_tag, offsets, count, &filter->word_bytes, filter->cache->harmless);
    for (size_t i = 0; i < count; i++)
        examine(filter, text, start + offsets[i],
                (uint32_t)~kernels->match(first_tag + offsets[i], &filter->word_bytes));
}

/* All eight window patterns are in use, so these have a search of their own. Returns the offset of the #, or
 * `end`. */
static size_t find_numbered_entity(struct qs_span text, size_t at, size_t end)
{
    while ((at += qs_find_byte(qs_skip(qs_first(text, end), at), '#')) < end &&
           !may_be_numbered_entity(text.data + at))
        at++;
    return at;
}

bool qs_list_candidates(struct qs_candidate_filter *filter, struct qs_span text)
{
    if (!filter->cache)
        return false;
    filter->storage.size = 0;
    for (size_t at = 1; at < qs_min(text.size, QS_TAG_SIZE); at++)
        examine(filter, text, at, 0);
    for (size_t start = QS_TAG_SIZE; start < text.size;) {
        const size_t end = qs_min(start + STEP, text.size);
        const size_t entity = find_numbered_entity(text, start, end);
        filter_part(filter, text, start, entity);
        if (entity < end)
            examine(filter, text, entity, 0);
        start = qs_min(entity + 1, end);
    }
    filter->candidates = (const struct qs_candidate *)(const void *)filter->storage.data;
    filter->count = filter->storage.size / sizeof *filter->candidates;
    return !(filter->storage.failed || filter->plain_key.failed);
}
