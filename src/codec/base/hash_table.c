#include "codec/base/hash_table.h"

bool qs_table_clear(struct qs_table *table, size_t slots)
{
    void *storage = qs_reserve_array(&table->storage, slots, sizeof(uint32_t));
    if (!storage)
        return false;
    memset(storage, 0, slots * sizeof(uint32_t));
    table->cleared = slots;
    table->next_base = 1;
    return true;
}
