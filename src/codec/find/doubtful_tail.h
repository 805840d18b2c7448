/* The end of a URL's last value that may just as well be the text after the URL. An edit leaves it. */
#ifndef QS_DOUBTFUL_TAIL_H
#define QS_DOUBTFUL_TAIL_H

#include "codec/find/url.h"

/* The search in the last pair so far. It goes on from where it stopped, so no byte is read twice. */
struct qs_tail {
    const char *searched;
    const char *limit; /* of the line */
    const char *found; /* or NULL */
    bool is_in_value;
    bool follows_ascii; /* within the value */
};

static inline void qs_start_tail(struct qs_tail *tail, struct qs_span text, bool is_in_value)
{
    tail->searched = text.data;
    tail->limit = qs_end(text);
    tail->found = NULL;
    tail->is_in_value = is_in_value;
    tail->follows_ascii = false;
}

/* Starts a new pair at `after`, unless the & at `at` looks like the shell's && or a final &. */
static inline void qs_tail_passes_ampersand(struct qs_tail *tail, const char *at, struct qs_span after)
{
    bool is_doubled = at > tail->searched && at[-1] == '&';
    if (after.size == 0 || (uint8_t)after.data[0] <= ' ' || after.data[0] == '&' ||
        (is_doubled && !qs_key_and_eq_size(after)))
        return;
    qs_start_tail(tail, after, false);
}

/* Where the doubtful tail starts if the URL ends at `end`, or `end` if there is none. */
const char *qs_find_doubtful_tail(struct qs_tail *tail, const char *end);

#endif
