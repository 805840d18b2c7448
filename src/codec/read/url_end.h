/* Where a URL ends in prose. It is the same for every command, except that a secret reaches further. */
#ifndef QS_URL_END_H
#define QS_URL_END_H

#include "codec/read/fields.h"

/* The bytes that may end a URL, or change what does. */
void qs_url_marks_init(struct qs_set *marks);

/* A text whose URLs are gone through in order. Set `reader`, `text` and `field`, and zero the rest. */
struct qs_url_scan {
    const struct qs_field_reader *reader;
    struct qs_span text;
    /* The marks that are open, outside other fields, up to `counted`. They are counted only when one is met.
     */
    const char *counted;
    uint32_t field; /* the first of the text's that may lie ahead of that */
    unsigned open, braces;
};

struct qs_url_end {
    const char *end;
    const char *stop;   /* the same, with the sentence's punctuation */
    const char *escape; /* if not NULL, the text has to be decoded first, and the rest is not set */
    bool is_doubtful;   /* the last value holds a , or ; before a key= or another URL */
};

/* The URL starts at `start`, and has no end before `from`. If that is its query, `is_in_query` is set. */
struct qs_url_end qs_find_url_end(struct qs_url_scan *scan, const char *start, const char *from,
                                  bool is_in_query);

/* Whether a URL or a query that starts `line` goes on to its end. */
bool qs_is_one_url(const struct qs_field_reader *reader, struct qs_span line);

/* Whether `text` starts with a space or a punctuation mark outside ASCII. */
bool qs_starts_with_wide_mark(struct qs_span text);

#endif
