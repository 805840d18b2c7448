/* A decoded text that knows where its bytes came from, so that an edit can keep them as they were given. */
#ifndef QS_VIEW_H
#define QS_VIEW_H

#include "codec/find/escapes.h"

/* NULL stands for the view of a text as it was given. */
struct qs_view {
    const char *text;
    const char *source; /* what it was decoded from, in the text of `parent` */
    const struct qs_view *parent;
    const struct qs_shift *shifts;
    size_t shift_count;
    unsigned decodings; /* how many times percent escapes were decoded, here and in the parents */
};

struct qs_view_storage {
    struct qs_view view;
    struct qs_buffer text, shifts;
};

void qs_view_storage_free(struct qs_view_storage *storage);

static inline unsigned qs_decodings_of(const struct qs_view *view)
{
    return view ? view->decodings : 0;
}

/* Where the byte at `at` came from, in the text of the view's parent. */
const char *qs_source_of(const struct qs_view *view, const char *at);

/* What `part` of the view's text was given as. */
QS_INLINE struct qs_span qs_raw_part(const struct qs_view *view, struct qs_span part)
{
    for (; view; view = view->parent) {
        if (view->shift_count == 0)
            part.data = view->source + (part.data - view->text);
        else
            part = qs_between(qs_source_of(view, part.data), qs_source_of(view, qs_end(part)));
    }
    return part;
}

/* Undoes the escapes of `*part` of the parent's text, and points it at the result, which a NUL follows.
 * Returns the view of that, or NULL if memory ran out. */
const struct qs_view *qs_decode_view(const struct qs_kernels *kernels, const struct qs_view *parent,
                                     struct qs_span *part, enum qs_escaping escaping,
                                     struct qs_view_storage *storage);

#endif
