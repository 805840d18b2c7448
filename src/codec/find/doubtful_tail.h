/* The end of a URL's last value that may just as well be the text after the URL. An edit leaves it. */
#ifndef QS_DOUBTFUL_TAIL_H
#define QS_DOUBTFUL_TAIL_H

#include "codec/base/span.h"

/* The search in the last pair so far. It goes on from where it stopped, so no byte is read twice. */
struct qs_tail {
    const char *searched;
    const char *limit; /* of the line */
    const char *found; /* or NULL */
    bool is_in_value;
    bool follows_ascii; /* within the value */
};

static inline struct qs_tail qs_tail_from(struct qs_span text)
{
    return (struct qs_tail){.searched = text.data, .limit = qs_end(text)};
}

/* Starts a new pair at `after`, unless the & at `at` looks like the shell's && or a final &. */
void qs_tail_passes_ampersand(struct qs_tail *tail, const char *at, struct qs_span after);

/* Where the doubtful tail starts if the URL ends at `end`, or `end` if there is none. */
const char *qs_find_doubtful_tail(struct qs_tail *tail, const char *end);

#endif
