/* Finds the secrets in one line. The manual gives the rules, under REDACTING. */
#ifndef QS_SECRETS_H
#define QS_SECRETS_H

#include "codec/redact/candidates.h"
#include "codec/redact/har.h"
#include "codec/redact/line_queries.h"
#include "codec/redact/value_end.h"

struct qs_secret {
    struct qs_span value; /* as it is written in the line; never empty, and never the mask */
    struct qs_span key;   /* decoded, and good until the next line */
};

/* A line, and what is known about it. */
struct qs_redact_line {
    struct qs_span text;
    struct qs_span before; /* the lines before it, or at least the last one's end */
    const struct qs_context *context;
    char delimiter;            /* of a table, or 0 */
    struct qs_har_cursor *har; /* NULL if the line is no part of the cursor's text */
    /* Its candidates, whose offsets count from `origin`. With none, every separator is tried. */
    const struct qs_candidate *candidates;
    size_t candidate_count;
    const char *origin;
};

/* It must not be moved once it is initialised. */
struct qs_secret_finder {
    const struct qs_redact_rules *rules;
    struct qs_set significant; /* all other bytes are inert: inside a value, they mean nothing to any rule */
    struct qs_set separators;
    struct qs_line_queries queries;
    struct qs_decoded_line line, previous;
    struct qs_buffer plain_key;
    struct qs_buffer storage;

    struct qs_secret *secrets;
    size_t count;
    bool may_reread; /* with them hidden, the rest of the line may read differently */
};

void qs_secret_finder_init(struct qs_secret_finder *finder, const struct qs_redact_rules *rules);
void qs_secret_finder_free(struct qs_secret_finder *finder);

/* Replaces finder->secrets with those of the line, in order and apart. Returns false if memory ran out. */
bool qs_find_secrets(struct qs_secret_finder *finder, const struct qs_redact_line *line);

/* The cookies in a row of a W3C log, or an empty span. Their names can be anything, so no key finds them. */
struct qs_span qs_cookie_cell(struct qs_secret_finder *finder, const struct qs_redact_line *line);

/* For places.c. A value that is empty, or hidden already, is left out. */
void qs_add_secret(struct qs_secret_finder *finder, struct qs_span value, struct qs_span key);

#endif
