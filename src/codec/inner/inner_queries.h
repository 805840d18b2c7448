/* The pairs that lie inside a URL's fragment and values, for the commands that read them. */
#ifndef QS_INNER_QUERIES_H
#define QS_INNER_QUERIES_H

#include "codec/find/match.h"
#include "codec/split/splitter.h"

/* A value inside this many others stays text. */
enum { QS_MAX_LEVELS = 8 };

/* What is returned lasts until the opener is reset. If memory runs out, it is empty, and the opener fails. */
struct qs_opener {
    struct qs_layers layers;
    struct qs_splitter outer, inner; /* an inner query has & and =, whatever the outer one has */
    struct qs_buffer queue;
};

void qs_opener_init(struct qs_opener *opener, const struct qs_kernels *kernels, struct qs_syntax outer);
void qs_opener_free(struct qs_opener *opener);

static inline void qs_opener_reset(struct qs_opener *opener)
{
    qs_arena_release(&opener->layers.arena, (struct qs_arena_mark){0});
}

static inline bool qs_opener_failed(const struct qs_opener *opener)
{
    return opener->layers.arena.failed || opener->queue.failed;
}

/* & and =. */
struct qs_syntax qs_usual_syntax(void);

/* A pair that is still encoded. */
struct qs_written_pair {
    struct qs_span text, key, value;
};

struct qs_written_pairs {
    const struct qs_written_pair *items;
    size_t count;
};

struct qs_written_pairs qs_list_pairs(struct qs_opener *opener, struct qs_span query, bool is_outer);

/* As a server does with a key or a value. */
static inline struct qs_text qs_decode_once(struct qs_opener *opener, struct qs_span text, bool plus_is_space)
{
    return qs_decode(&opener->layers, (struct qs_text){text, NULL}, plus_is_space ? QS_FORM : QS_PERCENT);
}

/* A URL with every byte taken as it is. */
static inline struct qs_match qs_exact_url(struct qs_span text)
{
    const struct qs_span before_hash = qs_first(text, qs_find_byte(text, '#'));
    struct qs_match url = {0};
    qs_set_url(&url, text, text.data + qs_find_byte(before_hash, '?'), qs_end(before_hash));
    return url;
}

/* Whether a value, which has been decoded once, is a URL with pairs by the rule of qs_open_inner_url. */
bool qs_read_inner_url(struct qs_layers *layers, struct qs_span value, struct qs_match *url);

/* The pairs in the fragment of a match. A fragment with no = is the name of a place, and gives none. */
struct qs_span qs_fragment_pairs(const struct qs_match *match, const struct qs_syntax *syntax);

/* Appends one query: that of the match, then the pairs of its fragment, then those in the values of both, and
 * so on inwards. */
void qs_append_deep_query(struct qs_opener *opener, const struct qs_match *match, struct qs_buffer *out);

#endif
