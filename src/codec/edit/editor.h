/* Turns the edits to a query into patches, which keep every byte that was not to be changed. */
#ifndef QS_EDITOR_H
#define QS_EDITOR_H

#include "codec/edit/query_writer.h"
#include "codec/find/context.h"
#include "codec/find/text.h"
#include "codec/split/splitter.h"

struct qs_edit_level;

struct qs_editor {
    const struct qs_edits *edits;
    const struct qs_find_rules *finding;
    struct qs_splitting splitting;
    struct qs_encoding strict;
    struct qs_text_finder text_finder; /* for URLs inside values */
    bool changes_empty_queries;
    bool writes_hash;         /* a new pair has a # that is not escaped */
    bool would_break_request; /* or a blank or a quote */
    bool would_break_text;    /* or some other byte that could end a URL in text */

    struct qs_edit_level *top; /* working memory, with one level more for each URL inside another */

    /* Of the match that is being edited. */
    const struct qs_context *context;
    struct qs_span record;
    const struct qs_match *match;
};

/* `edits` and `finding` outlive the editor, which must not be moved. */
void qs_editor_init(struct qs_editor *editor, const struct qs_edits *edits,
                    const struct qs_find_rules *finding, struct qs_splitting splitting);
void qs_editor_free(struct qs_editor *editor);

/* Adds the patches for one match of `record`. After a refusal, the caller takes back the record's patches. */
enum qs_status qs_edit(struct qs_editor *editor, const struct qs_context *context, struct qs_span record,
                       const struct qs_edit_site *site, struct qs_patches *patches);

#endif
