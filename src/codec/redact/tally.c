#include "codec/redact/tally.h"

#include <stdlib.h>

static void add_key(struct qs_tally *tally, const struct qs_tallied_key *key)
{
    size_t place = 0;
    for (; place < tally->key_count; place++) {
        const int order = strcmp(tally->keys[place].name, key->name);
        if (order == 0) {
            tally->keys[place].count += key->count;
            return;
        }
        if (order > 0)
            break;
    }
    if (place == QS_MOST_TALLIED_KEYS)
        return;
    tally->key_count = qs_min(tally->key_count + 1, QS_MOST_TALLIED_KEYS);
    memmove(tally->keys + place + 1, tally->keys + place, (tally->key_count - place - 1) * sizeof *key);
    tally->keys[place] = *key;
}

void qs_tally_add(struct qs_tally *tally, struct qs_span key)
{
    struct qs_tallied_key tallied = {.count = 1};
    key = qs_skip(key, key.size - qs_min(key.size, QS_LONGEST_TALLIED_KEY));
    for (size_t i = 0; i < key.size; i++)
        tallied.name[i] = (char)(key.data[i] >= ' ' && key.data[i] <= '~' ? key.data[i] : '?');
    tally->total++;
    add_key(tally, &tallied);
}

void qs_tally_merge(struct qs_tally *tally, const struct qs_tally *other)
{
    tally->total += other->total;
    for (size_t i = 0; i < other->key_count; i++)
        add_key(tally, &other->keys[i]);
}

static int compare_ranks(const void *a, const void *b)
{
    const struct qs_tallied_key *first = a;
    const struct qs_tallied_key *second = b;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return strcmp(first->name, second->name);
}

void qs_tally_rank(struct qs_tally *tally)
{
    qsort(tally->keys, tally->key_count, sizeof *tally->keys, compare_ranks);
}
