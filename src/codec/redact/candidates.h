/* Lists the places in a text where a secret may start, so that all other lines are only copied.
 *
 * Vector code lists each =, : and @, however it is spelled. Logs repeat their keys, so what the real rules
 * said of the bytes before a separator is cached, and most separators cost one look-up. */
#ifndef QS_CANDIDATES_H
#define QS_CANDIDATES_H

#include "codec/redact/decoded_line.h"
#include "codec/redact/rules.h"

enum qs_candidate_kind {
    QS_NO_CANDIDATE,
    QS_SECRET_PAIR, /* the = of a secret key that follows a ? or &, and has no escape */
    QS_SEPARATOR,   /* an = or a : whose key may be secret */
    QS_AT_SIGN,     /* which may end a password */
    QS_ESCAPE,      /* which may stand for any of these */
};

struct qs_candidate {
    uint32_t offset;
    uint8_t kind;
    uint8_t key_size; /* of a QS_SECRET_PAIR */
};

struct qs_candidate_filter {
    const struct qs_redact_rules *rules;
    struct qs_windows windows;
    struct qs_set word_bytes; /* all others are breaks, before which a key is not expected to go on */
    struct qs_key_cache *cache;
    struct qs_decoded_line key_line;
    struct qs_buffer plain_key;
    struct qs_buffer storage;

    const struct qs_candidate *candidates;
    size_t count;
};

void qs_candidate_filter_init(struct qs_candidate_filter *filter, const struct qs_redact_rules *rules);
void qs_candidate_filter_free(struct qs_candidate_filter *filter);

/* Replaces filter->candidates with those of the padded `text`, in order. Returns false if memory ran out. */
bool qs_list_candidates(struct qs_candidate_filter *filter, struct qs_span text);

#endif
