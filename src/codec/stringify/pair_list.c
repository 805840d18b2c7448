#include "codec/stringify/pair_list.h"

/* A pair's place among those with its key. */
struct link {
    uint32_t index;
    uint32_t next; /* 0 for the last */
};

void qs_pair_list_free(struct qs_pair_list *list)
{
    qs_buffer_free(&list->text);
    qs_buffer_free(&list->items);
    qs_buffer_free(&list->table.storage);
    qs_buffer_free(&list->scratch);
    qs_buffer_free(&list->key);
}

static struct qs_extent store(struct qs_pair_list *list, struct qs_span text)
{
    struct qs_extent field = {(uint32_t)list->text.size, (uint32_t)text.size};
    if (text.size > 0)
        qs_append(&list->text, text);
    return field;
}

enum qs_status qs_pair_list_add(struct qs_pair_list *list, struct qs_span key, struct qs_span value,
                                size_t origin)
{
    if (list->text.size + key.size + value.size > QS_MAX_QUERY)
        return QS_QUERY_TOO_LARGE;
    struct qs_listed_pair pair = {.key = store(list, key), .has_value = value.data != NULL, .origin = origin};
    pair.value = store(list, value);
    qs_append(&list->items, (struct qs_span){(const char *)&pair, sizeof pair});
    return list->text.failed || list->items.failed ? QS_NO_MEMORY : QS_OK;
}

static struct qs_span key_of(const struct qs_pair_list *list, size_t number)
{
    return qs_pair_list_field(list, qs_pair_list_at(list, number)->key);
}

static struct qs_span value_of(const struct qs_pair_list *list, size_t number)
{
    return qs_pair_list_field(list, qs_pair_list_at(list, number)->value);
}

struct wanted_key {
    const struct qs_pair_list *list;
    struct qs_span key;
};

static bool has_key(const void *context, uint32_t number)
{
    const struct wanted_key *wanted = context;
    return qs_equal(key_of(wanted->list, number), wanted->key);
}

/* Returns a link for each pair, or NULL. The table holds the latest pair of each key. */
static const struct link *link_repeats(struct qs_pair_list *list)
{
    size_t count = qs_pair_list_count(list);
    struct link *links = qs_reserve_array(&list->scratch, count, sizeof *links);
    struct qs_slots slots;
    if (!links || !qs_table_start(&list->table, count, &slots))
        return NULL;
    for (uint32_t number = 0; number < count; number++) {
        struct wanted_key wanted = {list, key_of(list, number)};
        links[number] = (struct link){0};
        if (!qs_pair_list_at(list, number)->has_value || qs_ends_with(wanted.key, QS_LITERAL("[]")))
            continue;
        uint32_t *slot = qs_slot_for(slots, qs_hash(slots.seed, wanted.key, 0), has_key, &wanted);
        uint32_t previous = qs_slot_item(slots, slot);
        if (previous != QS_NO_ITEM) {
            links[previous].next = number;
            links[number].index = links[previous].index + 1;
        }
        qs_slot_set(slots, slot, number);
    }
    return links;
}

static enum qs_status write_pair(const struct qs_pair_list *list, struct qs_pending_pairs *pending,
                                 size_t number)
{
    if (!qs_pair_list_at(list, number)->has_value)
        return qs_pending_key(pending, key_of(list, number));
    return qs_pending_pair(pending, key_of(list, number), value_of(list, number));
}

/* Writes all the values of the key whose first pair is `*number`. */
static enum qs_status write_joined(const struct qs_pair_list *list, struct qs_pending_pairs *pending,
                                   const struct link *links, size_t *number)
{
    enum qs_status status = write_pair(list, pending, *number);
    while (status == QS_OK && links[*number].next != 0) {
        *number = links[*number].next;
        status = qs_pending_more(pending, value_of(list, *number));
    }
    return status;
}

static enum qs_status write_element(struct qs_pair_list *list, struct qs_pending_pairs *pending,
                                    size_t number, enum qs_arrays style, uint32_t index)
{
    struct qs_span name = key_of(list, number);
    char *key = qs_reserve(&list->key, name.size + QS_NUMBER_ROOM + 2);
    if (!key)
        return QS_NO_MEMORY;
    return qs_pending_pair(pending, qs_between(key, qs_put_subscript(qs_put(key, name), style, index)),
                           value_of(list, number));
}

enum qs_status qs_pair_list_write(struct qs_pair_list *list, struct qs_pending_pairs *pending,
                                  enum qs_arrays repeats, size_t *refused)
{
    const struct link *links = NULL;
    *refused = 0;
    if (repeats != QS_ARRAYS_REPEAT && qs_pair_list_count(list) > 1) {
        links = link_repeats(list);
        if (!links)
            return QS_NO_MEMORY;
    }
    enum qs_status status = QS_OK;
    for (size_t number = 0; status == QS_OK && number < qs_pair_list_count(list); number++) {
        *refused = number;
        if (!links || (links[number].index == 0 && links[number].next == 0))
            status = write_pair(list, pending, number);
        else if (repeats != QS_ARRAYS_COMMA)
            status = write_element(list, pending, number, repeats, links[number].index);
        else if (links[number].index == 0)
            status = write_joined(list, pending, links, refused);
    }
    return status;
}
