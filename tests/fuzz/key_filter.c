/* The key filter must not skip a line that has the key, or leave a pair with it outside the hits. */
#include "codec/find/key_filter.h"
#include "fuzz/stages.h"

#include <stdlib.h>

/* Needles of each size, at the start of a key, at its end and inside it. */
static const char keys[][QS_PADDING] = {"a",   "b",   "1",   "_",   "ab", "key",  "a*",    "*a",
                                        "*b*", "a.b", "a b", "[a]", "%a", "keya", "utm_*", "éa"};
static const char *const separators[][2] = {{"&", "="}, {";", ":"}, {"x", "is"}};
enum { KEY_COUNT = sizeof keys / sizeof *keys, SYNTAX_COUNT = sizeof separators / sizeof *separators };

struct variant {
    size_t key, syntax;
    bool ignores_case, has_other_keys;
};

static size_t count_key(struct search *search, const struct qs_match *match, struct qs_splitter *splitter,
                        const struct qs_pattern *key)
{
    struct qs_pairs pairs;
    size_t count = 0;
    split_match(search, match, splitter);
    REQUIRE(qs_take_pairs(splitter, 0, &pairs) == QS_OK);
    for (size_t i = 0; i < pairs.count; i++)
        count += qs_matches(key, qs_key(&pairs, i));
    return count;
}

/* Notes the hits of each record that the filter lets through, at its offset, `step` bytes at a time. */
static void note_hits(const struct qs_key_filter *filter, struct qs_span text, size_t step,
                      struct qs_span *hits)
{
    const struct qs_filtered_lines lines = {malloc((step + 2) * sizeof *lines.offsets + QS_PADDING),
                                            malloc((step + 2) * sizeof *lines.records),
                                            malloc((step + 2) * sizeof *lines.hits)};
    const char *last_end = text.data;
    for (struct qs_span rest = text; rest.size > 0;) {
        const size_t size_before = rest.size;
        const size_t count = qs_filter_lines(filter, &rest, step, lines);
        REQUIRE(rest.size < size_before);
        for (size_t i = 0; i < count; i++) {
            REQUIRE(last_end <= lines.records[i].data && qs_end(lines.records[i]) <= rest.data);
            last_end = qs_end(lines.records[i]) + 1;
            hits[lines.records[i].data - text.data] = lines.hits[i];
        }
    }
    free(lines.offsets);
    free(lines.records);
    free(lines.hits);
}

static bool is_same_match(const struct qs_match *a, const struct qs_match *b)
{
    return a->query.data == b->query.data && a->query.size == b->query.size && a->start == b->start &&
           a->end == b->end && a->carrier == b->carrier && a->opener_size == b->opener_size &&
           a->has_escapes == b->has_escapes && a->is_enclosed == b->is_enclosed &&
           a->is_beside_request == b->is_beside_request;
}

/* Given the hits, the finder may leave out matches, but none that has the key, and it may change none. */
static void check_search_near_hits(struct search *search, const struct qs_span *all_hits,
                                   struct qs_splitter *splitter, const struct qs_pattern *key)
{
    struct qs_span *hits = calloc(search->record_count + 1, sizeof *hits);
    for (size_t i = 0; i < search->record_count; i++) {
        hits[i] = all_hits[search->records[i].data - search->text.data];
        hits[i] = hits[i].data ? hits[i] : search->records[i];
    }
    struct qs_finder finder;
    qs_finder_init(&finder, &search->finder.rules);
    REQUIRE(qs_find_queries(&finder, &search->context, search->records, hits, search->record_count) == QS_OK);
    size_t found = 0;
    for (size_t i = 0; i < search->finder.match_count; i++) {
        const struct qs_match *match = &search->finder.matches[i];
        if (found < finder.match_count && is_same_match(match, &finder.matches[found]))
            found++;
        else
            REQUIRE(count_key(search, match, splitter, key) == 0);
    }
    REQUIRE(found == finder.match_count);
    qs_finder_free(&finder);
    free(hits);
}

static void check_filter(const struct qs_key_filter *filter, const struct qs_pattern *key,
                         struct qs_span text, size_t step)
{
    struct qs_span *all_hits = calloc(text.size + 1, sizeof *all_hits);
    note_hits(filter, text, step, all_hits);
    struct qs_splitting splitting = usual_splitting;
    splitting.syntax = filter->rules->syntax;
    struct qs_splitter splitter;
    qs_splitter_init(&splitter, filter->rules->kernels, splitting);
    struct search search;
    start_search(&search, filter->rules, text);
    for (size_t i = 0; i < search.finder.match_count; i++) {
        struct qs_match match = search.finder.matches[i];
        const struct qs_span hits = all_hits[search.records[match.record].data - text.data];
        const size_t count = count_key(&search, &match, &splitter, key);
        REQUIRE(hits.data || count == 0);
        if (hits.data && !match.has_escapes && qs_is_usual_syntax(splitting.syntax)) {
            qs_narrow_to_hits(filter->rules->kernels, &match, hits);
            REQUIRE(count_key(&search, &match, &splitter, key) == count);
        }
    }
    check_search_near_hits(&search, all_hits, &splitter, key);
    end_search(&search);
    qs_splitter_free(&splitter);
    free(all_hits);
}

/* Building a filter takes far longer than using it, so each is built once. */
static const struct qs_key_filter *filter_for(const struct qs_find_rules *rules, struct variant variant,
                                              const struct qs_pattern *key)
{
    static struct qs_key_filter filters[KEY_COUNT][SYNTAX_COUNT][2][2];
    struct qs_key_filter *filter =
        &filters[variant.key][variant.syntax][variant.ignores_case][variant.has_other_keys];
    if (!filter->rules) {
        qs_key_filter_init(filter, rules);
        qs_key_filter_add(filter, key);
        for (size_t i = 1; variant.has_other_keys && i < KEY_COUNT / 2; i++) {
            const struct qs_pattern other =
                qs_pattern_with_stars(qs_string(keys[(variant.key + i) % KEY_COUNT]));
            qs_key_filter_add(filter, &other);
        }
        REQUIRE(!filter->passes_all);
    }
    filter->rules = rules;
    return filter;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = read_input(data, size);
    *(char *)qs_end(input.text) = '\0';
    struct variant variant = {.key = choose(&input, KEY_COUNT)};
    variant.ignores_case = choose(&input, 2);
    variant.has_other_keys = choose(&input, 2);
    const struct qs_kernels *kernels = qs_kernels_at(choose(&input, QS_MOST_PATHS));
    input.kernels = kernels ? kernels : input.kernels;
    struct qs_find_rules rules = choose_find_rules(&input);
    rules.stops_short = rules.every_query = choose(&input, 2);
    if (rules.from != QS_FROM_TEXT && rules.from != QS_FROM_CSV && choose(&input, 2))
        variant.syntax = choose(&input, SYNTAX_COUNT);
    rules.syntax = padded_syntax(separators[variant.syntax][0], separators[variant.syntax][1]);

    const struct qs_pattern key =
        qs_pattern_with_case(qs_pattern_with_stars(qs_string(keys[variant.key])), variant.ignores_case);
    check_filter(filter_for(&rules, variant, &key), &key, input.text, 1 + choose(&input, 300));
    return 0;
}
