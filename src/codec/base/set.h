/* A set of bytes. All zeros is the empty set. */
#ifndef QS_SET_H
#define QS_SET_H

#include <stdbool.h>
#include <stdint.h>

struct qs_set {
    /* For vector look-ups: byte 0bHbbbLLLL is bit bbb of rows[0bHLLLL]. */
    uint8_t rows[32];
    bool has[256];
};

/* The initialiser of a set of one ASCII byte. */
#define QS_SET_OF(byte) \
    { \
        .rows[(byte)&15] = 1 << ((byte) >> 4), .has[byte] = true \
    }

static inline bool qs_set_has(const struct qs_set *set, char byte)
{
    return set->has[(uint8_t)byte];
}

void qs_set_add(struct qs_set *set, char byte);
void qs_set_remove(struct qs_set *set, char byte);
void qs_set_add_each(struct qs_set *set, const char *bytes);
void qs_set_add_range(struct qs_set *set, unsigned first, unsigned last);
void qs_set_add_set(struct qs_set *set, const struct qs_set *other);

/* A few ASCII bytes that differ in their low four bits, which are quicker to search for. NUL may be found
 * too. */
struct qs_sparse_set {
    uint8_t by_low_bits[16];
};

/* For its initialiser. The compiler warns of two members that collide. */
#define QS_MEMBER(byte) .by_low_bits[(byte)&15] = (byte)

#endif
