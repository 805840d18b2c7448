/* Facts about a query: the parts of its URL, and what its record says. */
#ifndef QS_FACTS_H
#define QS_FACTS_H

#include "codec/find/entry.h"
#include "codec/read/formats.h"

enum qs_fact {
    QS_FACT_URL,
    QS_FACT_ADDRESS,
    QS_FACT_HOST,
    QS_FACT_PATH,
    QS_FACT_FRAGMENT,
    QS_FACT_KEYS, /* only the caller knows these three */
    QS_FACT_FILE,
    QS_FACT_LINE,
    QS_FACT_FORMAT,
    QS_FACT_CLIENT,
    QS_FACT_METHOD,
    QS_FACT_STATUS,
    QS_FACT_TIME,
    QS_FACT_DAY,
    QS_FACT_HOUR,
    QS_FACT_MINUTE,
    QS_FACT_NAMED, /* the first of the rules' names; the others follow */
};

/* What all the queries of a record, or of an entry in it, share. It lies in the arena, and each span is
 * padded. */
struct qs_facts {
    enum qs_format_id format;
    struct qs_span address; /* of an entry's request */
    struct qs_span host, client, method, status, time;
    struct qs_span named[]; /* `data` is NULL where there is no such field */
};

/* Gathers the facts that the rules want. `entry` may be NULL. What the fields lack comes from `outer`, unless
 * that is NULL. Returns NULL if memory ran out. */
struct qs_facts *qs_gather_facts(struct qs_field_reader *reader, const struct qs_find_rules *rules,
                                 struct qs_siblings fields, const struct qs_log_entry *entry,
                                 const struct qs_facts *outer);

/* The same for a line of an access log, with no fields, where none is wanted by name. Also returns NULL if
 * the client is wanted, and may be in a later field. */
struct qs_facts *qs_gather_request_facts(struct qs_field_reader *reader, const struct qs_find_rules *rules,
                                         struct qs_span line, const struct qs_request *request);

/* A padded text, which is empty if the fact is not known. It may lie in `scratch`. */
struct qs_span qs_read_fact(const struct qs_match *match, enum qs_fact fact, struct qs_buffer *scratch);

#endif
