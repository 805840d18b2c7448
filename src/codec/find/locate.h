/* Finds the query in a record: a URL, a log line, a fragment, or the query alone. */
#ifndef QS_LOCATE_H
#define QS_LOCATE_H

#include "codec/base/status.h"
#include "codec/simd/kernels.h"

enum qs_from { QS_FROM_AUTO, QS_FROM_QUERY, QS_FROM_URL, QS_FROM_FRAGMENT, QS_FROM_LOG };

/* How a query stands in its record. Where there is none, it is an empty span where one would go. */
struct qs_place {
    enum qs_status status;
    char opener;     /* the ? or # that goes before the query, or 0 if it stands alone */
    bool has_opener; /* the opener is there, right before the query */
    bool nowhere;    /* a log line with no request has no place for a query */
};

struct qs_locator {
    const struct qs_kernels *kernels;
    enum qs_from from;
    struct qs_syntax syntax;
    bool editing;        /* also refuse what an edit could damage */
    struct qs_set odd;   /* bytes that a well-made URL or query lacks, and # */
    struct qs_set signs; /* a record with none of these is a query alone */
    struct qs_set stops; /* bytes that end a record's first word */
    bool eq_is_like_url; /* its first byte could also be in a scheme, or begin a path or a query */
};

void qs_locator_init(struct qs_locator *locator, const struct qs_kernels *kernels, enum qs_from from,
                     struct qs_syntax syntax, bool editing);

/* Gives a query and a place for each record. The records lie in order in one padded text. */
void qs_locate(const struct qs_locator *locator, const struct qs_span *records, size_t count,
               struct qs_span *queries, struct qs_place *places);

/* The query of one URL. */
struct qs_span qs_query_of_url(struct qs_span url, struct qs_place *place);
struct qs_span qs_query_of_fragment(struct qs_span url, const struct qs_syntax *syntax,
                                    struct qs_place *place);

#endif
