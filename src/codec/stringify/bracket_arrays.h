/* Rails writes an array of objects without indexes, as in items[][id]=1&items[][n]=2&items[][id]=3.
 * Its parser, Rack, starts a new element at each key that the last one already has. Not every array
 * survives that. */
#ifndef QS_BRACKET_ARRAYS_H
#define QS_BRACKET_ARRAYS_H

#include "codec/stringify/pair_list.h"

/* An array whose pairs are the last of a list, and have indexes. */
struct qs_listed_array {
    size_t first_pair;
    size_t path_size; /* of its own key, which the index follows */
    size_t length;
    size_t most_names; /* no fewer than its members and elements, at every depth */
    bool is_deep;      /* an element holds values of its own */
    bool dots;
};

/* Takes the indexes out of the keys, if the array then reads back the same. Returns false for lack of memory.
 */
bool qs_drop_indexes(struct qs_pair_list *list, struct qs_listed_array array);

#endif
