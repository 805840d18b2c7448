/* Turns the edits to a query into patches, which keep every byte that was not to be changed. */
#ifndef QS_EDITOR_H
#define QS_EDITOR_H

#include "codec/edit/changes.h"
#include "codec/edit/query_writer.h"
#include "codec/find/finder.h"
#include "codec/inner/inner_queries.h"
#include "codec/split/splitter.h"

struct qs_edit_level;

struct qs_editor {
    const struct qs_edits *edits;
    const struct qs_find_rules *finding;
    struct qs_splitting splitting;
    struct qs_encoding strict;
    struct qs_finder *inner_finder; /* for URLs inside values, once one is needed */
    struct qs_changes *changes;     /* the caller may set this, to have them listed */
    bool changes_empty_queries;
    bool writes_hash;         /* a new pair has a # that is not escaped */
    bool would_break_request; /* or a blank or a quote */
    bool would_break_text;    /* or some other byte that could end a URL in text */

    struct qs_edit_level *top; /* working memory, with one level more for each URL inside another */

    /* Of the match that is being edited. */
    const struct qs_context *context;
    const struct qs_match *match;

    struct qs_span url; /* for qs_edited_query */

    /* For a text that is edited by itself: a HAR's list of pairs, or the target of a redirect. */
    struct qs_patches list_patches;
    struct qs_buffer list_query, target, kept;
    struct qs_opener opener; /* only for redirects */
};

/* `edits` and `finding` outlive the editor, which must not be moved. */
void qs_editor_init(struct qs_editor *editor, const struct qs_edits *edits,
                    const struct qs_find_rules *finding, struct qs_splitting splitting);
void qs_editor_free(struct qs_editor *editor);

/* Adds the patches for one match. After a refusal, the caller takes back its patches and changes. */
enum qs_status qs_edit(struct qs_editor *editor, const struct qs_context *context,
                       const struct qs_edit_site *site, struct qs_patches *patches);

#endif
