/* Counting, merging and ranking, against sorting. Each word ends at an &, and a line is a group. */
#include "codec/count/ranking.h"
#include "codec/count/shared_counts.h"
#include "fuzz/input.h"

#include <stdlib.h>

struct word {
    struct qs_span text;
    size_t line;
    uint64_t count;
};

static size_t cut_words(struct qs_span text, struct word *words)
{
    size_t count = 0;
    for (size_t at = 0, start = 0, line = 0; at < text.size; at++) {
        if (text.data[at] != '&' && text.data[at] != '\n')
            continue;
        words[count++] = (struct word){{text.data + start, at - start}, line, 1};
        line += text.data[at] == '\n';
        start = at + 1;
    }
    return count;
}

static int compare_texts(struct qs_span a, struct qs_span b)
{
    const int order = memcmp(a.data, b.data, qs_min(a.size, b.size));
    return order != 0 ? order : (a.size > b.size) - (a.size < b.size);
}

static int compare_words(const void *first, const void *second)
{
    const struct word *a = first;
    const struct word *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    const int order = compare_texts(a->text, b->text);
    return order != 0 ? order : (a->line > b->line) - (a->line < b->line);
}

/* Leaves the distinct words in the order of their ranks, and returns how many there are. */
static size_t rank_by_sorting(struct word *words, size_t count, bool has_groups)
{
    qsort(words, count, sizeof *words, compare_words);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        if (distinct == 0 || !qs_equal(words[distinct - 1].text, words[i].text)) {
            words[distinct++] = words[i];
            continue;
        }
        words[distinct - 1].count += !has_groups || words[distinct - 1].line != words[i].line;
        words[distinct - 1].line = words[i].line;
    }
    qsort(words, distinct, sizeof *words, compare_words);
    return distinct;
}

/* Two counters take turns at the lines, as threads do at blocks. */
static void count_in_groups(struct qs_counts counts[2], const struct word *words, size_t count)
{
    uint64_t *places = calloc(count + 1, sizeof *places);
    for (size_t i = 0, first = 0; i < count; i++) {
        struct qs_counts *counter = &counts[words[i].line % 2];
        struct qs_pair pair = {.key.size = (uint32_t)words[i].text.size};
        qs_counts_find_keys(counter, &(struct qs_pairs){words[i].text.data, &pair, 1, pair.key.size},
                            &places[i]);
        if (i + 1 < count && words[i + 1].line == words[i].line)
            continue;
        places[first] |= QS_STARTS_GROUP;
        qs_counts_add_groups(counter, places + first, i + 1 - first);
        first = i + 1;
    }
    free(places);
}

/* The second goes straight to the shared counts. */
static void count_in_halves(struct qs_shared_counts *shared, struct qs_counts counts[2],
                            const struct word *words, size_t count)
{
    struct qs_span *texts = calloc(count + 1, sizeof *texts);
    for (size_t i = 0; i < count; i++)
        texts[i] = words[i].text;
    struct qs_buffer scratch = {0};
    counts[1].texts_to_pass_on = count;
    qs_count_each(shared, &counts[0], texts, count / 2, &scratch);
    qs_count_each(shared, &counts[1], texts + count / 2, count - count / 2, &scratch);
    qs_buffer_free(&scratch);
    free(texts);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = read_input(data, size);
    const bool has_groups = choose(&input, 2);
    const size_t top = choose(&input, 2) ? choose(&input, 40) : SIZE_MAX;
    const uint32_t first_group = has_groups && choose(&input, 2) ? UINT32_MAX - 9 : 0;
    const struct qs_seed seed = {{input.choices * 0x9E3779B97F4A7C15U, input.choices}};
    struct qs_counts counts[2] = {{seed, .group = first_group}, {seed, .group = first_group}};
    struct word *words = malloc((input.text.size + 1) * sizeof *words);
    const size_t count = cut_words(input.text, words);

    struct qs_shared_counts shared;
    struct qs_buffer storage = {0};
    qs_shared_counts_init(&shared, seed);
    if (has_groups)
        count_in_groups(counts, words, count);
    else
        count_in_halves(&shared, counts, words, count);
    for (size_t i = 0; i < 2; i++) {
        qs_hand_in(&shared, &counts[i], &storage);
        qs_counts_free(&counts[i]);
    }

    const size_t distinct = rank_by_sorting(words, count, has_groups);
    const struct qs_rank *ranks = qs_rank_items(shared.parts, QS_PARTS, top, &storage);
    REQUIRE(qs_rank_count(&storage) == distinct);
    for (size_t i = 0; i < qs_min(top, distinct); i++) {
        require_equal_texts(words[i].text, qs_counts_text(ranks[i].item));
        REQUIRE(ranks[i].item->count == words[i].count);
    }
    qs_buffer_free(&storage);
    qs_shared_counts_free(&shared);
    free(words);
    return 0;
}
