/* Passes over JSON that may be bad, by following its strings and brackets without checking them. */
#ifndef QS_JSON_SKIP_H
#define QS_JSON_SKIP_H

#include "codec/base/span.h"

/* What is known of a record from the bytes so far. All zeros at its start. */
struct qs_json_outline {
    size_t depth;
    size_t open_arrays;
    bool in_string, in_escape;
    char last; /* byte outside strings, white space aside */
};

/* Follows `text`. Returns true once the record has ended, or is sure to be bad. */
bool qs_json_is_decided(struct qs_json_outline *outline, struct qs_span text);

/* Where to read on after a bad record. It is the first of the places that are chosen. */
struct qs_json_skip {
    bool to_line;    /* a { or [ that starts a line, after no blanks or `indent` of them */
    bool to_element; /* a { that cannot be part of the record, which is an element of an array */
    bool to_close;   /* after the record's own closing bracket */
    size_t indent;
    char line_end;

    struct qs_json_outline outline;
    bool is_in_margin; /* this line has had only blanks... */
    size_t margin;     /* ...and so many */
};

static inline bool qs_json_is_skipping(const struct qs_json_skip *skip)
{
    return skip->to_line || skip->to_close;
}

/* Returns the offset of the place, and zeroes `*skip`. If `text` ends first, returns its size. */
size_t qs_json_skip_some(struct qs_json_skip *skip, struct qs_span text);

#endif
