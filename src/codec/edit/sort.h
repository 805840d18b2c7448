/* Sorts the pairs of an edited query. Both functions return false if memory ran out. */
#ifndef QS_EDIT_SORT_H
#define QS_EDIT_SORT_H

#include "codec/edit/operations.h"

/* By decoded key. Pairs with one key stay in their order. */
bool qs_sort_by_key(struct qs_entries *entries, struct qs_operations_storage *storage);

/* By the key as it is written, and then by the value. Every text is encoded, and has an eq. */
bool qs_sort_canonically(struct qs_entries *entries, char eq, struct qs_operations_storage *storage);

#endif
