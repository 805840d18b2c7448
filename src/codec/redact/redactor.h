/* Copies text, with a mask in place of each secret. This file takes the records in turn.
 *
 *   policy         which of a record's fields are hidden
 *   secret_lists   the keys and shapes that are secret
 *   secret_keys    whether a name is one of those
 *   shapes         whether a value is, or is only a placeholder
 *   candidates     where a secret may be; all else is only copied
 *   tally          what was hidden, for a summary */
#ifndef QS_REDACTOR_H
#define QS_REDACTOR_H

#include "codec/edit/changes.h"
#include "codec/read/fields.h"
#include "codec/redact/candidates.h"
#include "codec/redact/tally.h"

struct qs_redact_rules {
    struct qs_read_rules reading; /* from qs_read_rules_for_secrets */
    const struct qs_key_table *keys;
    struct qs_span mask;
    bool keeps_tally, lists_changes;
    bool reads_all; /* it uses no filter */
};

/* `keys` outlives the result. */
struct qs_read_rules qs_read_rules_for_secrets(const struct qs_kernels *kernels,
                                               const struct qs_key_table *keys, char line_end,
                                               bool is_operand);

/* It starts as zeros, and must not be moved once it is initialised. */
struct qs_redactor {
    const struct qs_redact_rules *rules;
    struct qs_field_reader reader;
    struct qs_candidate_filter filter;
    struct qs_name_cache traits;
    struct qs_set shape_starts;
    struct qs_set marks; /* that some reader stops at */
    struct qs_set not_in_plain_url;
    const char *record;      /* the start of the one that is being read */
    const char *cut_off;     /* see qs_read_rules */
    bool is_learning;        /* the record may have changed the context */
    bool may_read_otherwise; /* a mask may have changed how the record reads */
    bool is_settling;        /* what was written is being read again */
    struct qs_buffer offsets, settled, settled_offsets;
    struct qs_tally tally;
    struct qs_changes changes; /* the caller empties this */
    size_t hidden;             /* and this, which counts values */
    enum qs_status refusal;    /* why qs_redact last stopped early */

    /* Of the text. */
    struct qs_context context, first_context;
    unsigned survey;
    struct qs_span rest;
    struct qs_hits hits;
    const char *written; /* it has gone out up to here */
    struct qs_buffer *out;
};

void qs_redactor_init(struct qs_redactor *redactor, const struct qs_redact_rules *rules);
void qs_redactor_free(struct qs_redactor *redactor);

/* `text` is whole records, or one operand. */
void qs_start_redacting(struct qs_redactor *redactor, const struct qs_context *context, struct qs_padded text,
                        unsigned survey);

/* Appends the text up to its end, and returns NULL. Or it stops after a record that is past a limit, and
 * returns where it starts. If memory runs out, `out` fails. */
const char *qs_redact(struct qs_redactor *redactor, struct qs_buffer *out);

#endif
