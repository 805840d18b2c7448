/* Finds the value of `key: value` and `key = value` when it has no quotes. Such text is often prose, so only
 * some places count. */
#ifndef QS_REDACT_SETTINGS_H
#define QS_REDACT_SETTINGS_H

#include "codec/redact/key.h"
#include "codec/redact/value_end.h"

/* The value from `value` on, or an empty span if the key is taken for a word of a sentence. */
struct qs_span qs_setting_value(struct qs_surroundings *around, const struct qs_key *key, const char *value);

/* The size of the scheme and blank that start `value`, as in "Bearer S", or 0. */
size_t qs_scheme_size_after(const struct qs_key *key, const char *value);

#endif
