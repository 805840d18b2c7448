/* What the finder is asked for, and what it finds. */
#ifndef QS_MATCH_H
#define QS_MATCH_H

#include "codec/read/fields.h"

enum qs_from {
    QS_FROM_AUTO,
    QS_FROM_QUERY,
    QS_FROM_URL,
    QS_FROM_FRAGMENT,
    QS_FROM_COOKIE,
    QS_FROM_LOG,
    QS_FROM_REFERER,
    QS_FROM_TEXT,
    QS_FROM_CSV,
    QS_FROM_FIELD,
};

struct qs_find_rules {
    const struct qs_kernels *kernels;
    enum qs_from from;
    struct qs_span from_name; /* for QS_FROM_FIELD, without its dot */
    struct qs_syntax syntax;
    char line_end;
    bool is_operand;  /* the records are operands */
    bool is_verbatim; /* nothing is decoded, so a + needs no care */
    bool bare_urls;   /* in text, also URLs with no query */
    bool every_copy;  /* for edits: each place where a log entry has its request's query */
    bool every_query; /* also those beside a log entry's request, such as its referrer's */
    /* What is wanted of the record that holds a query: a bit for each qs_fact, and some fields by name. */
    uint32_t facts;
    const struct qs_span *names;
    size_t name_count;
};

/* Only queries with & and = are looked for in text, or have the escapes of a pasted URL. */
static inline bool qs_is_usual_syntax(struct qs_syntax syntax)
{
    return qs_equal(syntax.sep, QS_LITERAL("&")) && qs_equal(syntax.eq, QS_LITERAL("="));
}

/* What holds a query. */
enum qs_carrier {
    QS_ALONE,     /* nothing: the record is a URL, a fragment or a query */
    QS_REQUEST,   /* an access log, as its request or its referrer */
    QS_FIELD,     /* a log entry in another format, or the field that the user named */
    QS_COLUMN,    /* the same, where - stands for no query */
    QS_PAIR_LIST, /* a HAR entry, as a list of names and values */
    QS_TEXT,
    QS_NOWHERE, /* the record stands for a query, but has no place for one: a log line whose request is junk
                 */
};

/* What in its last pair may be where a URL really ends. An edit must then leave that pair last. */
enum { QS_DOUBT_BLANK = 1, QS_DOUBT_COMMA = 2, QS_DOUBT_ALWAYS = 4, QS_DOUBT_JOIN = 8 };

struct qs_facts;
struct qs_pair_list;

/* One query. It points into the text of its view, where the escapes of the formats around it are undone. */
struct qs_match {
    struct qs_span query; /* without its ? or fragment. Where there is none: empty, where one would go */
    const char *start;    /* of the URL; query.data if the query has no address */
    const char *end;      /* of the URL, after its fragment */
    const struct qs_view *view;
    const struct qs_facts *facts; /* NULL if none are wanted, or the record is alone */
    uint32_t record;
    uint8_t carrier;     /* an enum qs_carrier */
    uint8_t status;      /* an enum qs_status: why the record is refused, if it is */
    uint8_t opener_size; /* of the opener right before the query; 0 if that is not there */
    char opener;         /* the ? or # that goes before the query, or 0 if it stands alone */
    uint8_t doubts;
    bool is_beside_request;          /* it was found only because of every_query */
    const struct qs_pair_list *list; /* for QS_PAIR_LIST, whose query is made from that */
};

/* A URL whose ? is at `question` and whose fragment starts at `hash`. Either is the next one's place if the
 * URL lacks it. */
QS_INLINE void qs_set_url(struct qs_match *match, struct qs_span url, const char *question, const char *hash)
{
    match->opener = '?';
    match->opener_size = question < hash;
    match->query = qs_between(question + match->opener_size, hash);
    match->start = url.data;
    match->end = qs_end(url);
}

QS_INLINE void qs_set_query(struct qs_match *match, struct qs_span query)
{
    match->opener = 0;
    match->opener_size = 0;
    match->query = query;
    match->start = query.data;
    match->end = qs_end(query);
}

/* The pairs in the fragment of `url`. */
void qs_set_fragment(struct qs_match *match, struct qs_span url, const struct qs_syntax *syntax);

/* With its #, or empty. */
static inline struct qs_span qs_fragment_of(const struct qs_match *match)
{
    return qs_between(qs_end(match->query), match->end);
}

/* Adds a match with no query yet to a growing array. Returns NULL if memory ran out. */
QS_INLINE struct qs_match *qs_add_match(struct qs_buffer *matches)
{
    struct qs_match *match = qs_add_item(matches, sizeof *match);
    if (match)
        *match = (struct qs_match){0};
    return match;
}

/* These set the match's query and view from decoded text. */
void qs_read_url(struct qs_layers *layers, const struct qs_find_rules *rules, struct qs_text url,
                 struct qs_match *match);
void qs_read_query(struct qs_layers *layers, const struct qs_find_rules *rules, struct qs_text query,
                   struct qs_match *match);

/* A URL, a fragment or a query, whichever it starts as. */
void qs_read_alone(struct qs_layers *layers, const struct qs_find_rules *rules, struct qs_text text,
                   struct qs_match *match);

/* A value of a query may hold another query, or a fragment with pairs, percent-encoded up to three times.
 * Decodes
 * `*value` until that shows, and returns whether it did. */
bool qs_open_inner_url(struct qs_layers *layers, struct qs_text *value);

#endif
