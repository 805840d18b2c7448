/* Writes an edited query. Each pair that stays is copied as it was given, with the separator before it. */
#ifndef QS_QUERY_WRITER_H
#define QS_QUERY_WRITER_H

#include "codec/edit/operations.h"
#include "codec/edit/splicer.h"
#include "codec/edit/view.h"
#include "codec/find/match.h"
#include "codec/split/splitter.h"

/* A query to edit, and where it stands. */
struct qs_edit_site {
    const struct qs_match *match;
    const struct qs_view *match_view; /* of the text that `match` points into */
    struct qs_splitter *splitter;
    size_t number;                    /* of the query in the splitter's batch, where it has no escapes */
    const struct qs_view *query_view; /* of that */
};

/* Set the first three members, and zero the rest. */
struct qs_query_writer {
    const struct qs_kernels *kernels;
    const struct qs_syntax *syntax;
    const struct qs_encoding *strict; /* for new text inside a value */

    /* Of the query that is being written. */
    enum qs_placement placement;
    struct qs_span record;
    const struct qs_match *match;
    struct qs_buffer *out;
    const struct qs_view *view;
    struct qs_span query;  /* in that view */
    struct qs_span old;    /* the opener and the query, as they were given */
    struct qs_span opener; /* as it is to be written */
    struct qs_span sep;    /* for a pair that had none before it; its data is NULL until that is needed */
    size_t count, last_start;
    bool has_new_text;
    bool is_in_xml; /* the caller sets this for each query */
};

void qs_start_query(struct qs_query_writer *writer, struct qs_span record, const struct qs_edit_site *site,
                    enum qs_placement placement, struct qs_buffer *out);

/* `patches` is NULL, or changes the entry's value. */
enum qs_status qs_write_entry(struct qs_query_writer *writer, const struct qs_entry *entry,
                              struct qs_patches *patches);

/* Returns the text that the written one replaces. */
struct qs_span qs_end_query(struct qs_query_writer *writer);

#endif
