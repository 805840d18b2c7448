/* Facts about a query: the parts of its URL, and what its log line says. */
#ifndef QS_FACTS_H
#define QS_FACTS_H

#include "codec/find/context.h"

enum qs_fact {
    QS_FACT_URL,
    QS_FACT_ADDRESS,
    QS_FACT_HOST,
    QS_FACT_PATH,
    QS_FACT_FRAGMENT,
    QS_FACT_FILE, /* only the caller knows this and the next */
    QS_FACT_LINE,
    QS_FACT_CLIENT,
    QS_FACT_TIME,
    QS_FACT_METHOD,
    QS_FACT_STATUS,
};

/* Set `kernels`, and zero the rest. */
struct qs_fact_reader {
    const struct qs_kernels *kernels;
    const struct qs_context *context;
    struct qs_span record;

    /* These are read once for a record, however many queries it has. */
    bool has_read_log;
    struct qs_span client, time, method, status;
    struct qs_buffer iso_time;

    struct qs_buffer url;
};

void qs_fact_reader_free(struct qs_fact_reader *reader);

static inline bool qs_fact_reader_failed(const struct qs_fact_reader *reader)
{
    return reader->iso_time.failed || reader->url.failed;
}

/* Comes before the facts of the padded record's first match. */
static inline void qs_start_facts(struct qs_fact_reader *reader, const struct qs_context *context,
                                  struct qs_span record)
{
    reader->context = context;
    reader->record = record;
    reader->has_read_log = false;
}

/* A padded text, which is empty if the fact is not known. It is good until the next call. */
struct qs_span qs_read_fact(struct qs_fact_reader *reader, const struct qs_match *match, enum qs_fact fact);

#endif
