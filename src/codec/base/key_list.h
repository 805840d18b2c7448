/* Any number of patterns, each with a number, to look keys up in. All zeros is an empty list. */
#ifndef QS_KEY_LIST_H
#define QS_KEY_LIST_H

#include "codec/base/buffer.h"
#include "codec/base/pattern.h"

#define QS_NOT_LISTED SIZE_MAX

struct qs_listed_key {
    struct qs_pattern pattern;
    size_t number;
};

struct qs_key_list {
    struct qs_buffer storage; /* if memory runs out, `failed` is set */
    struct qs_listed_key *items;
    size_t count;
    size_t exact_count;       /* once the list is finished, these come first, in order */
    uint64_t sizes[256];      /* by first byte, a bit for each size that a listed key may have */
    uint64_t candidates[256]; /* by first byte, a bit for each of the first 64 items that may match */
};

/* Either every pattern of a list ignores case, or none does. */
void qs_key_list_add(struct qs_key_list *list, struct qs_pattern pattern, size_t number);

/* Takes the first pattern off a list with commas between them. Blanks around it are dropped. */
static inline struct qs_span qs_take_pattern(struct qs_span *list)
{
    const struct qs_span part = qs_first(*list, qs_find_byte(*list, ','));
    *list = qs_skip(*list, qs_min(part.size + 1, list->size));
    return qs_trim(part);
}

/* Adds the padded `text` as a pattern with stars. If it has commas, each part is one too. */
void qs_key_list_add_parts(struct qs_key_list *list, struct qs_span text, bool ignores_case);

/* Comes between the last addition and the first look-up. Returns false if memory ran out. */
bool qs_key_list_finish(struct qs_key_list *list);

void qs_key_list_free(struct qs_key_list *list);

size_t qs_key_list_search(const struct qs_key_list *list, struct qs_span key);

/* The number of a pattern that the padded `key` matches, or QS_NOT_LISTED. Of equal ones, the highest. */
static inline size_t qs_key_list_find(const struct qs_key_list *list, struct qs_span key)
{
    bool may_be_listed = list->sizes[(uint8_t)key.data[0]] >> qs_min(key.size, 63) & 1;
    return may_be_listed ? qs_key_list_search(list, key) : QS_NOT_LISTED;
}

static inline bool qs_is_listed(const struct qs_key_list *list, struct qs_span key)
{
    return qs_key_list_find(list, key) != QS_NOT_LISTED;
}

#endif
