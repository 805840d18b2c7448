#include "codec/base/set.h"

static uint8_t *row_of(struct qs_set *set, uint8_t byte)
{
    return &set->rows[(byte & 15) | (byte >> 7 << 4)];
}

static uint8_t bit_of(uint8_t byte)
{
    return (uint8_t)(1U << (byte >> 4 & 7));
}

void qs_set_add(struct qs_set *set, char byte)
{
    *row_of(set, (uint8_t)byte) |= bit_of((uint8_t)byte);
    set->has[(uint8_t)byte] = true;
}

void qs_set_remove(struct qs_set *set, char byte)
{
    *row_of(set, (uint8_t)byte) &= (uint8_t)~bit_of((uint8_t)byte);
    set->has[(uint8_t)byte] = false;
}

void qs_set_add_each(struct qs_set *set, const char *bytes)
{
    for (; *bytes; bytes++)
        qs_set_add(set, *bytes);
}

void qs_set_add_range(struct qs_set *set, unsigned first, unsigned last)
{
    for (unsigned byte = first; byte <= last; byte++)
        qs_set_add(set, (char)byte);
}

void qs_set_add_set(struct qs_set *set, const struct qs_set *other)
{
    for (unsigned byte = 0; byte < 256; byte++)
        if (other->has[byte])
            qs_set_add(set, (char)byte);
}
