#include "codec/edit/splicer.h"

static const struct qs_patch *first_patch(const struct qs_patches *patches)
{
    return (const struct qs_patch *)(const void *)patches->list.data;
}

void qs_keep_patches(struct qs_patches *patches, size_t count)
{
    patches->list.size = count * sizeof(struct qs_patch);
    patches->bytes.size = count > 0 ? first_patch(patches)[count - 1].new_end : 0;
}

void qs_splice(struct qs_patches *patches, struct qs_span text, struct qs_buffer *out)
{
    const struct qs_span bytes = qs_contents(&patches->bytes);
    out->failed |= patches->list.failed || patches->bytes.failed;
    char *at = out->failed ? NULL : qs_reserve(out, text.size + bytes.size);
    if (at) {
        const char *copied = text.data;
        size_t new_start = 0;
        for (size_t i = 0, count = qs_patch_count(patches); i < count; i++) {
            struct qs_patch patch = first_patch(patches)[i];
            at = qs_put(at, qs_between(copied, patch.old.data));
            at = qs_put_padded(at, qs_skip(qs_first(bytes, patch.new_end), new_start), QS_USUAL_KEY);
            copied = qs_end(patch.old);
            new_start = patch.new_end;
        }
        qs_commit(out, qs_put(at, qs_between(copied, qs_end(text))));
    }
    qs_keep_patches(patches, 0);
}

void qs_patches_free(struct qs_patches *patches)
{
    qs_buffer_free(&patches->list);
    qs_buffer_free(&patches->bytes);
}
