/* Where a value ends in a decoded line, for each way of writing one. In doubt, it ends later.
 *
 * Each function reads little more than the value, so the values of a whole line take linear time. */
#ifndef QS_VALUE_END_H
#define QS_VALUE_END_H

#include "codec/redact/enclosure.h"

/* What is around a value. */
struct qs_surroundings {
    const struct qs_decoded_line *line;
    struct qs_enclosure enclosure; /* advanced by these functions, when they need it */
    char delimiter;                /* of a table, or 0 */
};

/* The enclosure as it stands at `at`. */
static inline const struct qs_enclosure *qs_enclosure_at(struct qs_surroundings *around, const char *at)
{
    qs_enclosure_advance(&around->enclosure, at);
    return &around->enclosure;
}

/* The last quote, bracket or tag that is open at `at`, or NULL. */
static inline const char *qs_innermost_opener(struct qs_surroundings *around, const char *at)
{
    const struct qs_enclosure *enclosure = qs_enclosure_at(around, at);
    return enclosure->count > 0 ? enclosure->openers[enclosure->count - 1] : NULL;
}

/* In all of these, `depth` is how many times the value's key and separator are percent-encoded. */

/* Whether a quoted string starts at `at`. The last quote of "bad password=" starts none. */
bool qs_starts_string(struct qs_surroundings *around, const char *at, unsigned depth);

/* The closing quote, or where the string was cut off. Unless `is_json`, a quote before a letter or digit
 * is taken for one that the writer failed to escape. */
const char *qs_string_end(struct qs_surroundings *around, const char *opener, unsigned depth, bool is_json);

/* For a pair of a query that ends at `limit`. If `needs_key`, only an & before `key=` ends the value. */
const char *qs_query_value_end(const struct qs_decoded_line *line, const char *value, const char *limit,
                               unsigned depth, bool needs_key);

/* For key=value outside a query. Its first `scheme_size` bytes do not end it. */
const char *qs_bare_value_end(struct qs_surroundings *around, const char *value, size_t scheme_size,
                              unsigned depth);

/* In a connection string, such as a=1;pwd=S S;b=2, a value goes on from the blank at `end` to the next ;.
 * Returns `end` if the text does not look like one. */
const char *qs_connection_value_end(const struct qs_surroundings *around, const char *key, const char *end);

/* Whether a key starts its line, its quotes or its cell, after any of blank, -, < and >. */
bool qs_starts_header(struct qs_surroundings *around, const char *key);

/* The value of a header or setting, from `value` on. It is empty if it only opens a block of lines. */
struct qs_span qs_header_value(struct qs_surroundings *around, const char *key, const char *value);

/* Whether `at` closes the quotes that `value` is in, or outside quotes, is a table's delimiter. */
bool qs_ends_cell_or_quotes(struct qs_surroundings *around, const char *value, const char *at);

/* The size of the "Bearer " or "Basic " at `at`, or 0. */
size_t qs_auth_scheme_size(const char *at);

/* Whether `key=` follows the byte at `at`. */
bool qs_precedes_pair(const struct qs_decoded_line *line, const char *at);

#endif
