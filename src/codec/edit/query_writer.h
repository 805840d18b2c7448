/* Writes an edited query. Each pair that stays is copied as it was given, with the separator before it. */
#ifndef QS_QUERY_WRITER_H
#define QS_QUERY_WRITER_H

#include "codec/edit/operations.h"
#include "codec/edit/splicer.h"
#include "codec/find/match.h"
#include "codec/split/splitter.h"

/* A query to edit, and where it stands. */
struct qs_edit_site {
    const struct qs_match *match;
    struct qs_splitter *splitter;
    size_t number;                    /* of the query in the splitter's batch */
    const struct qs_view *query_view; /* of that */
};

/* Set the first member, and zero the rest. */
struct qs_query_writer {
    const struct qs_syntax *syntax;

    /* Of the query that is being written. */
    enum qs_placement placement;
    const struct qs_match *match;
    struct qs_buffer *out;
    const struct qs_view *view;
    struct qs_span query;  /* in that view */
    struct qs_span old;    /* the opener and the query, as they were given */
    struct qs_span opener; /* as it is to be written */
    size_t first_sep;      /* in `query`, or SIZE_MAX until that is needed */
    size_t count, last_start;
    bool has_new_text;
};

void qs_start_query(struct qs_query_writer *writer, const struct qs_edit_site *site,
                    enum qs_placement placement, struct qs_buffer *out);

/* `patches` is NULL, or changes the entry's value. */
enum qs_status qs_write_entry(struct qs_query_writer *writer, const struct qs_entry *entry,
                              struct qs_patches *patches);

/* Returns the text that the written one replaces. */
struct qs_span qs_end_query(struct qs_query_writer *writer);

#endif
