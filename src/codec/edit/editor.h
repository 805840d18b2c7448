/* Changes the pairs of a query, and keeps every byte that it was not asked to change. */
#ifndef QS_EDIT_H
#define QS_EDIT_H

#include "codec/base/pattern.h"
#include "codec/find/locate.h"
#include "codec/percent/encoding.h"
#include "codec/split/splitter.h"

/* A pair as it will be written. Both spans are padded. */
struct qs_entry {
    struct qs_span text;
    struct qs_span key; /* decoded */
};

struct qs_edits {
    const struct qs_pattern *keeps, *drops;
    size_t keep_count, drop_count;
    const struct qs_entry *sets, *adds;
    size_t set_count, add_count;
    bool sort;
    bool canonical; /* the sets and adds must be in that form already */
};

struct qs_editor {
    struct qs_splitter *splitter; /* with wants_raw */
    struct qs_edits edits;
    bool writes_hash; /* a new pair has a # that is not escaped */
    struct qs_encoding canonical;
    struct qs_buffer raw, entries, tickets, sorted, encoded;
};

void qs_editor_init(struct qs_editor *editor, struct qs_splitter *splitter, struct qs_edits edits);
void qs_editor_free(struct qs_editor *editor);

/* Appends the padded `record` with its query edited. That is query `number` of the splitter's batch. */
enum qs_status qs_edit(struct qs_editor *editor, struct qs_span record, size_t number, struct qs_place place,
                       struct qs_buffer *out);

#endif
