/* A decoded text that knows where each of its bytes came from, so that an edit can keep the bytes as given.
 */
#ifndef QS_VIEW_H
#define QS_VIEW_H

#include "codec/base/buffer.h"

struct qs_view {
    const char *text;        /* padded */
    const char *raw;         /* the text as it was given */
    const uint32_t *offsets; /* in `raw`, for each byte of `text` and its end; NULL if the two are equal */
    unsigned decodings;      /* how many times percent escapes were decoded */
};

struct qs_view_storage {
    struct qs_buffer text, offsets;
};

void qs_view_storage_free(struct qs_view_storage *storage);

static inline struct qs_view qs_raw_view(const char *text)
{
    return (struct qs_view){text, text, NULL, 0};
}

/* What `part` of the view's text was given as. */
static inline struct qs_span qs_raw_part(const struct qs_view *view, struct qs_span part)
{
    if (!view->offsets)
        return (struct qs_span){view->raw + (part.data - view->text), part.size};
    const uint32_t *offsets = view->offsets + (part.data - view->text);
    return qs_between(view->raw + offsets[0], view->raw + offsets[part.size]);
}

/* The view for a `copy` of `part` of its text. */
static inline struct qs_view qs_view_of_copy(struct qs_view view, struct qs_span part, struct qs_span copy)
{
    if (view.offsets)
        view.offsets += part.data - view.text;
    else
        view.raw += part.data - view.text;
    view.text = copy.data;
    return view;
}

enum qs_layer { QS_TEXT_ESCAPES, QS_PERCENT_ESCAPES };

/* Undoes one layer of `*part` of the view, and makes both refer to the result, which a NUL follows.
 * Returns false if memory ran out. */
bool qs_decode_view(struct qs_view *view, struct qs_span *part, enum qs_layer layer,
                    struct qs_view_storage *storage);

#endif
