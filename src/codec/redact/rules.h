/* What to hide, and what to write in its place. */
#ifndef QS_REDACT_RULES_H
#define QS_REDACT_RULES_H

#include "codec/find/match.h"
#include "codec/redact/secrecy.h"

struct qs_redact_rules {
    struct qs_find_rules find;
    const struct qs_key_table *keys;
    struct qs_span mask; /* not empty, and nothing in it needs escaping anywhere */
    bool hides_every_pair;
    bool keeps_tally;
};

/* `is_operand`: each text is one record, in which a line end is data. */
static inline struct qs_find_rules qs_find_rules_for_redacting(const struct qs_kernels *kernels,
                                                               char line_end, bool is_operand)
{
    static const char marks[2][1 + QS_PADDING] = {"&", "="};
    return (struct qs_find_rules){.kernels = kernels,
                                  .syntax = {{marks[0], 1}, {marks[1], 1}},
                                  .line_end = line_end,
                                  .every_query = true,
                                  .reaches_far = true,
                                  .is_operand = is_operand};
}

/* Whether a key of this secrecy is hidden when it is that of a query's pair. */
static inline bool qs_hides_pair(const struct qs_redact_rules *rules, enum qs_secrecy secrecy)
{
    return secrecy != QS_EXEMPT && (secrecy != QS_UNLISTED || rules->hides_every_pair);
}

#endif
