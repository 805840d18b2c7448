/* The first half of a record's way: cut it from its block, find its queries, and split and decode those.
 * It goes a batch at a time, so that every stage works in the cache. */
#ifndef QS_QUERY_READER_H
#define QS_QUERY_READER_H

#include "codec/find/finder.h"
#include "codec/inner/inner_queries.h"
#include "commands/query_settings.h"

/* It must be the first member of a command's worker. */
struct query_reader {
    const struct query_config *config;
    struct qs_finder finder;
    struct qs_splitter splitter;
    struct qs_splitter key_splitter; /* for the fact `keys` */
    struct qs_opener opener;         /* only where inner pairs are joined */
    bool has_seen_json;              /* before any query */
    bool has_seen_query, has_seen_eq, has_seen_record;
    bool has_kept_url, has_dropped_url; /* by --only */

    /* Of the block. */
    const struct block *block;
    struct result *result;
    struct qs_context context;
    struct qs_span rest;
    const char *lines_counted;
    size_t line;
    bool refuses_block;
    bool may_hold_first_query;

    bool awaits_operand;
    bool is_filtered;    /* from here to the end of the block */
    struct qs_hits hits; /* of the rest, if so */

    /* Of the batch. Match i has query i of the splitter. Records that cannot matter may have been skipped. */
    const struct qs_span *records;
    size_t record_count;
    const struct qs_match *matches;
    size_t match_count;
    bool has_refusal; /* the finder refused some match */

    struct qs_buffer offsets, spans, queries, copies, fact_text, keys;
};

void query_reader_init(struct query_reader *reader, const struct query_config *config);
void query_reader_free(struct query_reader *reader);

void start_block(struct query_reader *reader, const struct block *block, struct result *result);

/* Returns false at the end of the block. */
bool next_batch(struct query_reader *reader);

static inline struct qs_span record_of(const struct query_reader *reader, size_t match)
{
    return reader->records[reader->matches[match].record];
}

/* The decoded pairs of a match, unless it is refused. Matches are taken in order. */
QS_INLINE enum qs_status take_pairs(struct query_reader *reader, size_t match, struct qs_pairs *pairs)
{
    enum qs_status status = reader->matches[match].status;
    return QS_RARELY(status != QS_OK) ? status : qs_take_pairs(&reader->splitter, match, pairs);
}

/* Decoded, padded, and good until the next call. */
static inline struct qs_span value_of(struct query_reader *reader, const struct qs_pairs *pairs, size_t index)
{
    const struct qs_span value = qs_decoded_value(&reader->splitter, pairs, index);
    if (QS_RARELY(reader->splitter.value.failed))
        reader->result->output.failed = true;
    return value;
}

/* From the splitter's query back to the record. */
QS_INLINE struct qs_view view_of_query(const struct query_reader *reader, size_t match)
{
    return (struct qs_view){reader->splitter.queries[match].data, reader->matches[match].query.data,
                            .parent = reader->matches[match].view};
}

/* Takes back the output from `start` on, and says why. */
void refuse_match(struct query_reader *reader, size_t match, enum qs_status status, size_t start);

/* A padded text, good until the next call. */
struct qs_span fact_of(struct query_reader *reader, size_t match, enum qs_fact fact);

/* For a command's `merge` and `finish`. */
void merge_readers(void *reader, void *other);
bool finish_reader(void *reader, struct result *result);

#endif
