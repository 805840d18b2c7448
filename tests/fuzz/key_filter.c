/* A search that the key filter guides, and then narrows to its hits, must give what the full search does.
 * Parts: values edits */
#include "codec/find/key_filter.h"
#include "fuzz/stages.h"

/* Needles of each size, at the start of a key, at its end and inside it. */
static const char keys[][QS_PADDING] = {"a",   "b",   "1",   "_",  "ab",   "key",   "a*", "*a",        "*b*",
                                        "a.b", "a b", "[a]", "%a", "keya", "utm_*", "éa", "a_long_key"};
static const char *const separators[][2] = {{"&", "="}, {";", ":"}, {"x", "is"}};
enum { KEY_COUNT = sizeof keys / sizeof *keys, SYNTAX_COUNT = sizeof separators / sizeof *separators };

struct variant {
    size_t key, syntax;
    bool ignores_case, has_other_keys;
};

enum guidance { FILTERED, NARROWED };

static bool has_empty_pair(struct qs_span query)
{
    return qs_starts_with(query, QS_LITERAL("&")) || qs_ends_with(query, QS_LITERAL("&")) ||
           qs_holds(query, QS_LITERAL("&&"));
}

static void narrow(struct search *search, struct qs_hits hits)
{
    for (size_t i = 0; i < search->finder.match_count; i++) {
        struct qs_match *match = &search->finder.matches[i];
        if (match->view || match->list || (search->finder.rules.every_copy && has_empty_pair(match->query)))
            continue;
        const size_t first = qs_next_hit(&hits, match->query.data);
        const size_t end = (size_t)(qs_end(match->query) - hits.text);
        while (first < end && hits.next[1] < end)
            hits.next++;
        if (first < end)
            qs_narrow_to_hits(search->finder.rules.kernels, match,
                              qs_between(hits.text + first, hits.text + *hits.next));
        else
            match->query.size = 0;
    }
}

static void search_by_filter(struct search *search, const struct qs_key_filter *filter, struct qs_span text,
                             enum guidance guidance)
{
    struct qs_buffer offsets = {0};
    const struct qs_hits all = qs_find_keys(filter, text, &offsets);
    prepare_search(search, filter->rules, text);
    struct qs_hits hits = all;
    for (struct qs_span record;
         qs_take_hit_record(&hits, &search->finder.reader.rules, &search->context, &text, &record);)
        search->records[search->record_count++] = record;
    search->finder.hits = all;
    find_queries(search);
    if (guidance == NARROWED)
        narrow(search, all);
    qs_buffer_free(&offsets);
}

/* Each value of the key, with the place of its record. */
static void list_values(struct search *search, const struct qs_pattern *key, struct qs_buffer *out)
{
    struct qs_splitting splitting = usual_splitting;
    splitting.syntax = search->finder.rules.syntax;
    struct qs_splitter splitter;
    qs_splitter_init(&splitter, search->finder.rules.kernels, splitting);
    for (size_t i = 0; i < search->finder.match_count; i++) {
        const struct qs_match *match = &search->finder.matches[i];
        struct qs_pairs pairs;
        split_match(search, match, &splitter);
        REQUIRE(qs_take_pairs(&splitter, 0, &pairs) == QS_OK);
        for (size_t pair = 0; pair < pairs.count; pair++) {
            if (!qs_matches(key, qs_key(&pairs, pair)))
                continue;
            qs_append_number(out, (size_t)(search->records[match->record].data - search->text.data));
            qs_append_byte(out, ' ');
            qs_append(out, qs_decoded_value(&splitter, &pairs, pair));
            qs_append_byte(out, '\n');
        }
    }
    qs_splitter_free(&splitter);
}

static void drop_key(struct search *search, const struct qs_pattern *key, struct qs_buffer *out)
{
    struct qs_edits edits = {0};
    struct qs_patches patches = {0};
    qs_key_list_add(&edits.drops, *key, 0);
    REQUIRE(qs_key_list_finish(&edits.drops));
    edit_matches(search, &edits, &patches);
    qs_splice(&patches, search->text, out);
    qs_patches_free(&patches);
    qs_key_list_free(&edits.drops);
}

static void check_filter(const struct qs_key_filter *filter, const struct qs_pattern *key,
                         struct qs_span text)
{
    void (*const use)(struct search *, const struct qs_pattern *, struct qs_buffer *) =
        filter->rules->every_copy ? drop_key : list_values;
    struct search search;
    struct qs_buffer wanted = {0};
    start_search(&search, filter->rules, text);
    use(&search, key, &wanted);
    /* What nests too deep is refused only if it is read. The commands filter no block with a lone CR. */
    bool is_comparable =
        !(qs_survey(&search.finder.reader.rules, (struct qs_padded){text}, &(size_t){0}) & QS_HAS_LONE_CR);
    for (size_t i = 0; i < search.finder.match_count; i++)
        is_comparable &= search.finder.matches[i].status != QS_TOO_DEEP;
    end_search(&search);
    const enum guidance last = qs_is_usual_syntax(filter->rules->syntax) ? NARROWED : FILTERED;
    for (enum guidance guidance = FILTERED; is_comparable && guidance <= last; guidance++) {
        struct qs_buffer got = {0};
        search_by_filter(&search, filter, text, guidance);
        use(&search, key, &got);
        require_equal_texts(qs_contents(&wanted), qs_contents(&got));
        end_search(&search);
        qs_buffer_free(&got);
    }
    qs_buffer_free(&wanted);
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
    struct input input = choose_frame(read_input(data, size));
    struct variant variant = {.key = choose(&input, KEY_COUNT)};
    variant.ignores_case = choose(&input, 2);
    variant.has_other_keys = choose(&input, 2);
    const struct qs_kernels *kernels = qs_kernels_at(choose(&input, QS_MOST_PATHS));
    input.kernels = kernels ? kernels : input.kernels;
    struct qs_find_rules rules = choose_find_rules(&input);
    if (rules.from != QS_FROM_TEXT && rules.from != QS_FROM_CSV && choose(&input, 2))
        variant.syntax = choose(&input, SYNTAX_COUNT);
    rules.syntax = padded_syntax(separators[variant.syntax][0], separators[variant.syntax][1]);

    const struct qs_pattern key =
        qs_pattern_with_case(qs_pattern_with_stars(qs_string(keys[variant.key])), variant.ignores_case);
    if (runs_part("values"))
        check_filter(filter_for(&rules, variant, &key), &key, input.text);
    rules.every_copy = rules.every_query = true;
    if (runs_part("edits") && variant.syntax == 0)
        check_filter(filter_for(&rules, variant, &key), &key, input.text);
    return 0;
}
