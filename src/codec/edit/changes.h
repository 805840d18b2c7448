/* The keys whose values an edit changes, for a report that must not show the values. All zeros is an empty
 * list. */
#ifndef QS_CHANGES_H
#define QS_CHANGES_H

#include "codec/base/buffer.h"

struct qs_change {
    const char *place; /* in the input */
    size_t key_end;    /* in `keys`; its key starts where that of the change before ends */
};

struct qs_changes {
    struct qs_buffer list, keys;
};

static inline size_t qs_change_count(const struct qs_changes *changes)
{
    return changes->list.size / sizeof(struct qs_change);
}

static inline const struct qs_change *qs_change_at(const struct qs_changes *changes, size_t index)
{
    return (const struct qs_change *)(const void *)changes->list.data + index;
}

static inline void qs_add_change(struct qs_changes *changes, const char *place, struct qs_span key)
{
    qs_append(&changes->keys, key);
    const struct qs_change change = {place, changes->keys.size};
    qs_append(&changes->list, (struct qs_span){(const char *)&change, sizeof change});
}

/* Takes back all but the first `count`. */
static inline void qs_keep_changes(struct qs_changes *changes, size_t count)
{
    changes->list.size = count * sizeof(struct qs_change);
    changes->keys.size = count > 0 ? qs_change_at(changes, count - 1)->key_end : 0;
}

static inline void qs_changes_free(struct qs_changes *changes)
{
    qs_buffer_free(&changes->list);
    qs_buffer_free(&changes->keys);
}

#endif
