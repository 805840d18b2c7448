/* The first half of a record's way: read it, find its query, split and decode that. */
#ifndef QS_QUERIES_H
#define QS_QUERIES_H

#include "cli/hints.h"
#include "cli/output.h"
#include "codec/find/key_filter.h"
#include "codec/split/splitter.h"

struct queries {
    struct records records;
    struct qs_locator locator;
    struct hints hints;
    const struct qs_sieve *sieve;
    struct qs_splitter *splitter;

    struct batch batch;
    struct qs_place *places;
    struct qs_buffer span_storage, place_storage;
};

void queries_open(struct queries *queries, const struct arguments *arguments, const struct qs_sieve *sieve,
                  struct qs_splitter *splitter);
void queries_close(struct queries *queries);

/* Gives the splitter its next batch. Returns false at the end. */
bool queries_next(struct queries *queries);

struct query {
    struct qs_splitter *splitter;
    size_t number; /* in the splitter's batch */
    struct qs_span record;
    struct qs_place place;
};

/* Appends the record's result. If it returns a refusal, what it appended is taken back. */
typedef enum qs_status query_handler(void *context, const struct query *query, struct qs_buffer *out);

/* `sieve` may be NULL. Inline, so that the handler is too: for a short record, calls are half the work. */
QS_INLINE void each_query(const struct arguments *arguments, const struct qs_sieve *sieve,
                          struct qs_splitter *splitter, query_handler *handle, void *context)
{
    struct queries queries;
    for (queries_open(&queries, arguments, sieve, splitter); queries_next(&queries);) {
        for (size_t i = 0; i < queries.batch.count; i++) {
            struct query query = {splitter, i, queries.batch.records[i], queries.places[i]};
            size_t start = output.size;
            enum qs_status status = query.place.status;
            if (status == QS_OK)
                status = handle(context, &query, &output);
            output_settle(start, status, origin_in(&queries.batch, i));
        }
    }
    queries_close(&queries);
}

#endif
