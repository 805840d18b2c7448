/* The first half of a record's way: read it, find its query, split and decode that. */
#ifndef QS_QUERIES_H
#define QS_QUERIES_H

#include "cli/arguments.h"
#include "codec/locate.h"
#include "codec/splitter.h"

struct query {
    struct qs_splitter *splitter;
    size_t number; /* in the splitter's batch */
    struct qs_span record;
    struct qs_place place;
};

/* Appends the record's result. If it returns a refusal, what it appended is taken back. */
typedef enum qs_status query_handler(void *context, const struct query *query, struct qs_buffer *out);

void each_query(const struct arguments *arguments, struct qs_splitter *splitter, query_handler *handle,
                void *context);

#endif
