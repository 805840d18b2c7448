/* Remembers a small answer for each of the names that were last asked about. A log repeats its names on every
 * line, so most look-ups in a table cost one comparison. All zeros is an empty cache. */
#ifndef QS_NAME_CACHE_H
#define QS_NAME_CACHE_H

#include "codec/base/hash_table.h"

enum { QS_CACHED_NAME_BITS = 8, QS_LONGEST_CACHED_NAME = 30 };

struct qs_name_cache {
    struct qs_cached_name {
        uint64_t words[4]; /* the name and zeros, then a byte for its size and one for the answer */
    } slots[1 << QS_CACHED_NAME_BITS];
};

QS_INLINE bool qs_is_same_name(const struct qs_cached_name *a, const struct qs_cached_name *b)
{
    return ((a->words[0] ^ b->words[0]) | (a->words[1] ^ b->words[1]) | (a->words[2] ^ b->words[2]) |
            (a->words[3] ^ b->words[3]) << 8) == 0;
}

/* What `look_up` says of the padded `name`, which is not empty. Each name has two places. */
QS_INLINE uint8_t qs_cached_answer(struct qs_name_cache *cache, struct qs_span name,
                                   uint8_t (*look_up)(void *table, struct qs_span name), void *table)
{
    const size_t head = qs_min(name.size, 16);
    struct qs_cached_name wanted = {{qs_load_word(name.data) & qs_bytes_mask(head, 0),
                                     qs_load_word(name.data + 8) & qs_bytes_mask(head, 1), 0,
                                     (uint64_t)name.size << 48}};
    if (QS_RARELY(name.size > head)) {
        if (name.size > QS_LONGEST_CACHED_NAME)
            return look_up(table, name);
        wanted.words[2] = qs_load_word(name.data + 16) & qs_bytes_mask(name.size - head, 0);
        wanted.words[3] |= qs_load_word(name.data + 24) & qs_bytes_mask(name.size - head, 1);
    }
    const size_t place =
        (size_t)((wanted.words[0] + 3 * wanted.words[1]) * QS_SCRAMBLE >> (64 - QS_CACHED_NAME_BITS));
    struct qs_cached_name *first = &cache->slots[place];
    struct qs_cached_name *second = &cache->slots[place ^ 1];
    if (!QS_RARELY(!qs_is_same_name(first, &wanted)))
        return (uint8_t)(first->words[3] >> 56);
    if (qs_is_same_name(second, &wanted))
        return (uint8_t)(second->words[3] >> 56);
    const uint8_t answer = look_up(table, name);
    wanted.words[3] |= (uint64_t)answer << 56;
    *second = first->words[3] ? *first : *second;
    *first = wanted;
    return answer;
}

#endif
