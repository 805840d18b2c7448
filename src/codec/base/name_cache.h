/* Remembers a small answer for each of the names that were last asked about. A log repeats its names on every
 * line, so most look-ups in a table cost one comparison. All zeros is an empty cache. */
#ifndef QS_NAME_CACHE_H
#define QS_NAME_CACHE_H

#include "codec/base/hash_table.h"

enum { QS_CACHED_NAME_BITS = 8, QS_LONGEST_CACHED_NAME = 30 };

struct qs_name_cache {
    struct qs_cached_name {
        char name[QS_LONGEST_CACHED_NAME];
        uint8_t size, answer;
    } slots[1 << QS_CACHED_NAME_BITS];
};

/* What `look_up` says of the padded `name`, which is not empty. */
QS_INLINE uint8_t qs_cached_answer(struct qs_name_cache *cache, struct qs_span name,
                                   uint8_t (*look_up)(void *table, struct qs_span name), void *table)
{
    struct qs_cached_name *slot = &cache->slots[qs_rough_hash(name, QS_CACHED_NAME_BITS)];
    if (!QS_RARELY(!qs_equal_padded((struct qs_span){slot->name, slot->size}, name)))
        return slot->answer;
    const uint8_t answer = look_up(table, name);
    if (name.size <= QS_LONGEST_CACHED_NAME) {
        memcpy(slot->name, name.data, sizeof slot->name);
        slot->size = (uint8_t)name.size;
        slot->answer = answer;
    }
    return answer;
}

#endif
