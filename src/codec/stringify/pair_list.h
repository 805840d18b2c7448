/* Pairs that are held back, because how their keys are written depends on the pairs after them. */
#ifndef QS_PAIR_LIST_H
#define QS_PAIR_LIST_H

#include "codec/stringify/input_rules.h"
#include "codec/stringify/pending_pairs.h"

struct qs_listed_pair {
    struct qs_extent key, value;
    bool has_value;
    size_t origin; /* for the caller, to say where a refused pair came from */
};

/* Set the table's seed, and zero the rest. */
struct qs_pair_list {
    struct qs_buffer text;
    struct qs_buffer items;
    struct qs_table table;
    struct qs_buffer scratch;
    struct qs_buffer key;
};

void qs_pair_list_free(struct qs_pair_list *list);

static inline void qs_pair_list_clear(struct qs_pair_list *list)
{
    list->text.size = list->items.size = 0;
}

static inline size_t qs_pair_list_count(const struct qs_pair_list *list)
{
    return list->items.size / sizeof(struct qs_listed_pair);
}

static inline struct qs_listed_pair *qs_pair_list_at(const struct qs_pair_list *list, size_t number)
{
    return (struct qs_listed_pair *)(void *)list->items.data + number;
}

static inline struct qs_span qs_pair_list_field(const struct qs_pair_list *list, struct qs_extent field)
{
    return qs_extent_in(qs_contents(&list->text).data, field);
}

/* For a key alone, the data of `value` is NULL. */
enum qs_status qs_pair_list_add(struct qs_pair_list *list, struct qs_span key, struct qs_span value,
                                size_t origin);

/* Adds the pairs to `pending`, with each key that has several values written in the style `repeats`.
 * The pairs keep their order, except that commas join values to the first. A key that ends in [] is left
 * as it is. On a refusal, `*refused` is the number of the pair. */
enum qs_status qs_pair_list_write(struct qs_pair_list *list, struct qs_pending_pairs *pending,
                                  enum qs_arrays repeats, size_t *refused);

#endif
