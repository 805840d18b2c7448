/* Copies text, with a mask in place of each secret.
 *
 *   candidates      where a secret may start; other lines are only copied
 *   secrets         the secrets of a line that has candidates
 *   decoded_line    that line with its escapes undone, which is what the rules below read
 *   places          which rule applies at a separator
 *   key, secrecy    the key there, and whether it is secret; secret_keys is the table
 *   settings        where `key: value` is no prose
 *   value_end       where the value ends, given the enclosure of quotes and brackets
 *   url_password, har
 *   tally           what was hidden, for a summary */
#ifndef QS_REDACTOR_H
#define QS_REDACTOR_H

#include "codec/edit/splicer.h"
#include "codec/redact/secrets.h"
#include "codec/redact/tally.h"

/* What earlier lines of an input say about later ones. It starts as zeros. */
struct qs_redact_context {
    struct qs_context find;
    struct qs_har_array arrays[QS_HAR_ARRAYS];
    uint32_t header_counts[sizeof QS_TABLE_DELIMITERS -
                           1]; /* of each delimiter, if the first line may be a header */
    uint32_t tail_size;
    char tail[QS_HAR_LOOKBACK]; /* the end of the text so far */
};

/* Says what in `text` may change a context. All ones is always safe. It also counts the line ends. */
unsigned qs_redact_survey(const struct qs_redact_rules *rules, struct qs_padded text, size_t *line_ends);

/* Moves the context past `text`, which is whole lines. */
void qs_redact_advance(const struct qs_redact_rules *rules, struct qs_redact_context *context,
                       struct qs_padded text, unsigned survey);

/* It must not be moved once it is initialised. */
struct qs_redactor {
    const struct qs_redact_rules *rules;
    struct qs_candidate_filter filter;
    struct qs_secret_finder finder;
    struct qs_patches patches, line_patches;
    struct qs_buffer rewritten[2];
    struct qs_tally tally;
};

void qs_redactor_init(struct qs_redactor *redactor, const struct qs_redact_rules *rules);
void qs_redactor_free(struct qs_redactor *redactor);

/* Appends `text`, which is whole lines, and returns whether it hid anything. If memory runs out, `out` fails
 * and nothing is appended. */
bool qs_redact(struct qs_redactor *redactor, const struct qs_redact_context *context, struct qs_padded text,
               unsigned survey, struct qs_buffer *out);

#endif
