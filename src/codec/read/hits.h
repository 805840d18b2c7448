/* The places that a filter has found in a text. What touches none of them need not be read. */
#ifndef QS_HITS_H
#define QS_HITS_H

#include "codec/layers/layers.h"
#include "codec/read/records.h"

/* All zeros stands for no filter: everything is a hit. */
struct qs_hits {
    const char *text;
    const uint32_t *next; /* offsets in order, and then UINT32_MAX */
};

/* Ends a list of offsets that a filter has appended. If memory ran out, `offsets` has failed. */
static inline struct qs_hits qs_hits_in(struct qs_span text, struct qs_buffer *offsets)
{
    static const uint32_t last = UINT32_MAX;
    qs_append(offsets, (struct qs_span){(const char *)&last, sizeof last});
    return (struct qs_hits){text.data, offsets->failed ? &last : (const uint32_t *)(void *)offsets->data};
}

/* The offset of the first hit from `at` on. The hits before it are forgotten, so `at` must not go back. */
QS_INLINE size_t qs_next_hit(struct qs_hits *hits, const char *at)
{
    while (*hits->next < (size_t)(at - hits->text))
        hits->next++;
    return *hits->next;
}

/* A hit at its end counts, since a name's separator is there. */
QS_INLINE bool qs_has_hit(struct qs_hits *hits, const struct qs_view *view, struct qs_span part)
{
    if (!hits->text)
        return true;
    part = qs_raw_part(view, part);
    return qs_next_hit(hits, part.data) <= (size_t)(qs_end(part) - hits->text);
}

/* Takes the next record that has a hit off `*text`, with all before it. Returns false if there is none. */
QS_INLINE bool qs_take_hit_record(struct qs_hits *hits, const struct qs_read_rules *rules,
                                  const struct qs_context *context, struct qs_span *text,
                                  struct qs_span *record)
{
    const size_t offset = qs_next_hit(hits, text->data);
    if (offset >= (size_t)(qs_end(*text) - hits->text)) {
        *text = qs_skip(*text, text->size);
        return false;
    }
    *record = qs_record_at(rules, context, *text, hits->text + offset);
    *text = qs_after_line(*text, *record);
    return true;
}

#endif
