#include "codec/edit/view.h"

void qs_view_storage_free(struct qs_view_storage *storage)
{
    qs_buffer_free(&storage->text);
    qs_buffer_free(&storage->shifts);
}

/* A binary search with no branch on what it finds. */
const char *qs_source_of(const struct qs_view *view, const char *at)
{
    const size_t offset = (size_t)(at - view->text);
    const struct qs_shift *shift = view->shifts;
    for (size_t count = view->shift_count; count > 1; count -= count / 2)
        shift += shift[count / 2].decoded <= offset ? count / 2 : 0;
    return view->source + offset + (shift->decoded <= offset ? shift->extra : 0);
}

const struct qs_view *qs_decode_view(const struct qs_kernels *kernels, const struct qs_view *parent,
                                     struct qs_span *part, enum qs_escaping escaping,
                                     struct qs_view_storage *storage)
{
    storage->text.size = storage->shifts.size = 0;
    qs_undo_escapes(kernels, *part, escaping, &storage->text, &storage->shifts);
    if (storage->text.failed || storage->shifts.failed)
        return NULL;
    storage->text.data[storage->text.size] = '\0';
    storage->view = (struct qs_view){
        .text = storage->text.data,
        .source = part->data,
        .parent = parent,
        .shifts = (const struct qs_shift *)(void *)storage->shifts.data,
        .shift_count = storage->shifts.size / sizeof(struct qs_shift),
        .decodings = qs_decodings_of(parent) + (escaping == QS_PERCENT_ESCAPES),
    };
    *part = qs_contents(&storage->text);
    return &storage->view;
}
