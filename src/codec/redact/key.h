/* Reads the key before an = or a :, in a decoded line. */
#ifndef QS_REDACT_KEY_H
#define QS_REDACT_KEY_H

#include "codec/redact/decoded_line.h"

#include <strings.h>

struct qs_key {
    struct qs_span name; /* without its quotes. The byte before it is the first that was not taken in */
    const char *separator;
    unsigned depth; /* of the separator, or of the key's quotes if they are encoded and it is not */
    bool is_quoted;
    bool is_spaced; /* blanks stand before the separator */
};

/* It reads past no earlier separator but the : of :=, so the keys of a whole line take linear time. */
struct qs_key qs_key_before(const struct qs_decoded_line *line, const char *separator);

/* In either case. */
static inline bool qs_key_ends_with(const struct qs_key *key, const char *ending)
{
    const size_t size = strlen(ending);
    return key->name.size >= size && strncasecmp(qs_end(key->name) - size, ending, size) == 0;
}

static inline bool qs_is_separator(char byte)
{
    return byte == '=' || byte == ':';
}

/* Not that of a URL, C++, a slice, a time of day or a JSON number. */
static inline bool qs_colon_may_separate(const struct qs_decoded_line *line, const char *colon)
{
    const char before = qs_in_source(line, colon)[-1];
    if ((colon[1] == '/' && colon[2] == '/') || colon[1] == ':' || before == '[')
        return false;
    return colon[1] < '0' || colon[1] > '?' || before < ' ' || before > '?';
}

#endif
