#include "codec/find/key_filter.h"

const struct qs_sieve *qs_sieve_init(struct qs_sieve *sieve, const struct qs_splitter *splitter,
                                     const struct qs_pattern *keys, size_t key_count, bool trims)
{
    const struct qs_splitting *rules = &splitter->rules;
    if (qs_repairs_anything(rules->repair) || rules->syntax.sep.size > 1)
        return NULL;
    *sieve = (struct qs_sieve){.kernels = splitter->kernels,
                               .keys = keys,
                               .key_count = key_count,
                               .sep = rules->syntax.sep.data[0],
                               .trims = trims};
    qs_set_add_each(&sieve->starts[0], "%+");
    qs_set_add_each(&sieve->starts[1], "%+0123456789ABCDEFabcdef");
    for (size_t i = 0; i < key_count; i++) {
        /* A % in a key is the same byte as the % of its own escape, so the two differ only after it. */
        if (keys[i].prefix_size == 0 || qs_holds_byte(keys[i].text, '%'))
            return NULL;
        qs_set_add(&sieve->starts[0], keys[i].text.data[0]);
        if (keys[i].prefix_size > 1)
            qs_set_add(&sieve->starts[1], keys[i].text.data[1]);
        else
            qs_set_add_range(&sieve->starts[1], 0, 0xFF);
    }
    return sieve;
}

/* The pair at `at` may have the key unless their first difference is a byte that decodes to itself. */
static bool may_be_wanted(const struct qs_sieve *sieve, const char *at)
{
    for (size_t i = 0; i < sieve->key_count; i++) {
        uint64_t differences = (qs_load_word(at) & sieve->keys[i].head_mask) ^ sieve->keys[i].head;
        if (differences == 0 || at[qs_lowest_bit(differences) / 8] == '%' ||
            at[qs_lowest_bit(differences) / 8] == '+')
            return true;
    }
    return false;
}

/* The start of the next pair that follows a sep in `text` and may be wanted, or the end of the text. */
static const char *find_wanted(const struct qs_sieve *sieve, struct qs_span text)
{
    do
        text = qs_skip(text, sieve->kernels->find_after(text, sieve->sep, sieve->starts));
    while (text.size > 0 && !may_be_wanted(sieve, text.data));
    return text.data;
}

void qs_sift(const struct qs_sieve *sieve, struct qs_span *queries, size_t count)
{
    const char *wanted = NULL; /* one search serves all the queries before what it finds */
    for (size_t i = 0; i < count; i++) {
        struct qs_span query = queries[i];
        if (qs_set_has(&sieve->starts[0], query.data[0]) && may_be_wanted(sieve, query.data))
            continue;
        if (!wanted || wanted <= query.data)
            wanted = find_wanted(sieve, qs_between(query.data, qs_end(queries[count - 1])));
        if (wanted >= qs_end(query))
            queries[i].size = 0;
        else if (sieve->trims)
            queries[i] = qs_between(wanted, qs_end(query));
    }
}
