/* HAR files, which write a pair as {"name": "token", "value": "S"}, often over several lines.
 * Kubernetes writes variables in the same way, without the quotes. */
#ifndef QS_HAR_H
#define QS_HAR_H

#include "codec/redact/key.h"
#include "codec/redact/rules.h"

static inline bool qs_is_har_value(const struct qs_key *key)
{
    return *key->separator == ':' && qs_equal(key->name, QS_LITERAL("value"));
}

/* So much of the end of a line is searched for the name of a value on the next. */
enum { QS_HAR_LOOKBACK = 512 };

static inline struct qs_span qs_har_lookback(struct qs_span text)
{
    return qs_skip(text, text.size - qs_min(text.size, QS_HAR_LOOKBACK));
}

enum qs_har_name {
    QS_HAR_NAMED,
    QS_HAR_UNNAMED,      /* the object starts, or has another value, before a name is found */
    QS_HAR_NAMED_EARLIER /* the line starts first, so the name may be on the line before */
};

/* Looks back from `at` for the "name" of the object there, among the keys with quotes or those without. */
enum qs_har_name qs_har_name_before(const struct qs_decoded_line *line, const char *at, bool is_quoted,
                                    struct qs_span *name);

/* Whether "name" is the next member after the value whose closing quote is at `at`. */
bool qs_har_name_after(const struct qs_decoded_line *line, const char *at, struct qs_span *name);

/* The arrays in which every value is secret: "cookies", and if every pair is, "queryString" and "params". */
enum { QS_HAR_ARRAYS = 3 };

/* Plain bytes. All zeros is outside the array. */
struct qs_har_array {
    uint32_t nesting;
    uint16_t backslashes; /* before each of its quotes, if the HAR is itself inside a string */
    bool is_in_string;
    bool has_object;
};

/* Follows those arrays through a text. */
struct qs_har_cursor {
    struct qs_span text;
    struct qs_har_array arrays[QS_HAR_ARRAYS];
    const char *reached[QS_HAR_ARRAYS];
};

/* False if none of them can start in `text` and be open at its end. */
bool qs_may_open_har_array(const struct qs_redact_rules *rules, struct qs_span text);

void qs_har_cursor_start(struct qs_har_cursor *cursor, const struct qs_har_array arrays[QS_HAR_ARRAYS],
                         struct qs_span text);

/* Moves forward to `at`. Returns the name of the array that is open there, or NULL. */
const char *qs_har_array_at(struct qs_har_cursor *cursor, const struct qs_redact_rules *rules,
                            const char *at);

#endif
