/* Limits on a form that bound the time and memory of making its record, during which no other client
 * is served. */
#ifndef QS_FORM_LIMITS_H
#define QS_FORM_LIMITS_H

#include "codec/output/formatter.h"

/* Both return why the form is refused, or NULL. The first is for before it is split, and the second
 * for after. */
const char *form_text_error(const struct qs_format_rules *rules, struct qs_span separator,
                            struct qs_span form);
const char *form_keys_error(const struct qs_format_rules *rules, const struct qs_pairs *form);

#endif
