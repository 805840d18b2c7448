/* Where a URL or a run of pairs starts in text, and what stands before it. */
#ifndef QS_URL_START_H
#define QS_URL_START_H

#include "codec/find/escapes.h"

/* From the least sure to the most. */
enum qs_url_form {
    QS_NO_URL,
    QS_RELATIVE_URL, /* anything, after an opening quote or ]( */
    QS_NAME_URL,     /* name/, or a name such as a.com or a.html before a ? */
    QS_PATH_URL,     /* / ./ ../ or host.name/ */
    QS_WWW_URL,
    QS_SCHEME_URL,
};

/* What stands right before a URL decides what ends it. */
struct qs_opening {
    char closer;          /* the " ' or ) that would close it, or 0 */
    uint32_t quote_depth; /* how many times its quote is escaped, as qs_quote_depth says */
    bool is_doubled;      /* its quote is, as inside a cell of CSV */
    bool is_emphasised;   /* it follows a _, as in Markdown */
    char delimiter;       /* a , ; or | */
    bool is_attribute;    /* its quote follows href=, src= or action= */
};

/* 0 for a plain quote, and more for each time that it was escaped. */
static inline uint32_t qs_quote_depth(struct qs_token quote)
{
    if (quote.backslashes > 0)
        return quote.backslashes + (quote.is_character && quote.size > quote.backslashes + 5);
    return quote.size > 1 ? 1 + (quote.size > sizeof "&quot;") : 0;
}

/* The bytes at which a search for a start has to stop and look. */
void qs_boundaries_init(struct qs_set *set);

/* Where a search may look. */
struct qs_search {
    const struct qs_kernels *kernels;
    const struct qs_set *boundaries;
    struct qs_span line;
    const char *floor;    /* nothing starts before this, so that each byte is gone back over once */
    char table_delimiter; /* 0 in a cell's quotes, or if there is no table */
};

struct qs_url_start {
    const char *at;
    enum qs_url_form form;
    bool is_plain; /* the address has no escape and no # */
};

/* Of the URL whose address reaches `at`. */
struct qs_url_start qs_find_url_start(const struct qs_search *search, const char *at);

/* Whether the word before `at` has no mark that a scheme needs. This is quicker to find out. */
bool qs_follows_plain_word(const struct qs_search *search, const char *at);

/* The start of the key of the `key=value` that ends at `at`, or NULL. */
const char *qs_find_pair_start(const struct qs_search *search, const char *at);

/* Not returned, because a copy of the whole would load at once what was stored in parts, which stalls. */
void qs_read_opening(struct qs_span line, const char *start, struct qs_opening *opening);

#endif
