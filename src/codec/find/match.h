/* What the finder is asked for, and what it finds. */
#ifndef QS_MATCH_H
#define QS_MATCH_H

#include "codec/base/buffer.h"
#include "codec/base/status.h"
#include "codec/simd/kernels.h"

enum qs_from {
    QS_FROM_AUTO,
    QS_FROM_QUERY,
    QS_FROM_URL,
    QS_FROM_FRAGMENT,
    QS_FROM_LOG,
    QS_FROM_TEXT,
    QS_FROM_CSV,
    QS_FROM_REFERER,
};

struct qs_find_rules {
    const struct qs_kernels *kernels;
    enum qs_from from;
    struct qs_syntax syntax;
    char line_end;
    bool every_query; /* also those beside a log line's request, such as its referrer's */
    bool bare_urls;   /* in text, also URLs with no query */
    bool stops_short; /* for edits: a URL in text ends where the doubtful tail of its last value starts */
    bool reaches_far; /* for redacting: a bracket that closes nothing on the line does not end a URL */
    bool is_operand;  /* the records are operands */
};

/* Only queries with & and = are looked for in text, or have escapes. */
static inline bool qs_is_usual_syntax(struct qs_syntax syntax)
{
    return qs_equal(syntax.sep, QS_LITERAL("&")) && qs_equal(syntax.eq, QS_LITERAL("="));
}

/* What holds a query. */
enum qs_carrier {
    QS_ALONE,   /* nothing: the record is a URL, a fragment or a query */
    QS_REQUEST, /* a log line, as its request or its referrer */
    QS_COLUMN,  /* a row of a W3C log */
    QS_TEXT,
    QS_NOWHERE, /* the record stands for a query, but has no place for one: a log line whose request is junk
                 */
};

/* One query. All of it points into the record, where escapes are still as they were written. */
struct qs_match {
    struct qs_span query; /* without its ? or fragment. Where there is none: empty, where one would go */
    const char *start;    /* of the URL; query.data if the query has no address */
    const char *end;      /* of the URL, after its fragment */
    uint32_t record;
    uint8_t carrier;        /* an enum qs_carrier */
    uint8_t status;         /* an enum qs_status: why the record is refused, if it is */
    uint8_t opener_size;    /* of the opener right before the query; 0 if that is not there */
    char opener;            /* the ? or # that goes before the query, or 0 if it stands alone */
    bool has_escapes;       /* the URL may hold some, and they count as what they stand for */
    bool is_enclosed;       /* quotes or ](...) mark its end */
    bool is_beside_request; /* it was found only because of every_query */
};

/* A URL whose ? is at `question` and whose fragment starts at `hash`. Either is the next one's place if the
 * URL lacks it. */
static inline struct qs_match qs_url_match(struct qs_span url, const char *question, size_t opener_size,
                                           const char *hash)
{
    return (struct qs_match){.query = qs_between(question + opener_size, hash),
                             .start = url.data,
                             .end = qs_end(url),
                             .opener_size = (uint8_t)opener_size,
                             .opener = '?'};
}

static inline struct qs_match qs_query_match(struct qs_span query, enum qs_carrier carrier)
{
    return (struct qs_match){
        .query = query, .start = query.data, .end = qs_end(query), .carrier = (uint8_t)carrier};
}

/* With its #, or empty. */
static inline struct qs_span qs_fragment_of(const struct qs_match *match)
{
    return qs_between(qs_end(match->query), match->end);
}

/* A growing array of matches. If memory runs out, `failed` is set in its buffer. */
QS_INLINE void qs_add_match(struct qs_buffer *matches, struct qs_match match)
{
    struct qs_match *place = qs_add_item(matches, sizeof match);
    if (!place)
        return;
    /* Member by member: a copy of the whole would load at once what was stored in parts, which stalls. */
    place->query.data = match.query.data;
    place->query.size = match.query.size;
    place->start = match.start;
    place->end = match.end;
    place->record = match.record;
    place->carrier = match.carrier;
    place->status = match.status;
    place->opener_size = match.opener_size;
    place->opener = match.opener;
    place->has_escapes = match.has_escapes;
    place->is_enclosed = match.is_enclosed;
    place->is_beside_request = match.is_beside_request;
}

#endif
