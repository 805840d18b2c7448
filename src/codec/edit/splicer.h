/* Changes to a text, as patches, and the one place that applies them. All zeros is an empty list. */
#ifndef QS_SPLICER_H
#define QS_SPLICER_H

#include "codec/base/buffer.h"

struct qs_patch {
    struct qs_span old; /* part of the text */
    size_t new_end;     /* in `bytes`; its new bytes start where those of the patch before end */
};

struct qs_patches {
    struct qs_buffer list;
    struct qs_buffer bytes;
};

/* Replaces `old` with what has been appended to patches->bytes since the last patch. Patches are added in
 * the order of the text, and do not overlap. */
static inline void qs_add_patch(struct qs_patches *patches, struct qs_span old)
{
    struct qs_patch *patch = qs_add_item(&patches->list, sizeof *patch);
    if (patch)
        *patch = (struct qs_patch){old, patches->bytes.size};
}

static inline size_t qs_patch_count(const struct qs_patches *patches)
{
    return patches->list.size / sizeof(struct qs_patch);
}

/* Takes back all but the first `count` patches. */
void qs_keep_patches(struct qs_patches *patches, size_t count);

/* Appends the padded `text` with the patches applied, and forgets them. If memory ran out while they were
 * added, `out` fails. */
void qs_splice(struct qs_patches *patches, struct qs_span text, struct qs_buffer *out);

void qs_patches_free(struct qs_patches *patches);

#endif
