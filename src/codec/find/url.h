/* The little that qs knows of the form of URLs. */
#ifndef QS_URL_H
#define QS_URL_H

#include "codec/base/ascii.h"

/* What may be in a key, for the rules that look for `key=`. A real query's keys may hold anything. */
static inline bool qs_is_key_byte(char byte)
{
    return qs_is_alphanumeric(byte) || byte == '_' || byte == '.' || byte == '-' || byte == '$' ||
           byte == '%' || byte == '[' || byte == ']';
}

/* The size of the `key=` that `text` starts with, or 0. Escapes count as what they stand for. */
size_t qs_key_and_eq_size(struct qs_span text);

/* The offset of the ? of the first `?key=`, or text.size. */
size_t qs_find_query(struct qs_span text);

static inline bool qs_holds_query(struct qs_span text)
{
    return qs_find_query(text) < text.size;
}

/* Whether `text` starts with / or with scheme://. The scheme may hold colons, as in jdbc:mysql://. */
bool qs_starts_like_url(struct qs_span text);

/* A quick test for the commonest of those. */
static inline bool qs_starts_like_web_url(struct qs_span text)
{
    return text.size >= 8 && (memcmp(text.data, "https://", 8) == 0 || memcmp(text.data, "http://", 7) == 0);
}

/* Whether `text` starts as a comment in code does, though it may look like a path or a fragment. */
bool qs_starts_like_comment(struct qs_span text);

/* What lies between the first ? and the fragment. Where there is no ?, the empty span where one would go. */
struct qs_span qs_url_query(struct qs_span url);

/* The parts of an address, which is a URL without its query and fragment. Either may be empty. */
struct qs_address {
    struct qs_span host; /* without user and port */
    struct qs_span path;
};

struct qs_address qs_split_address(struct qs_span address);

/* The host of user@host:port. */
struct qs_span qs_host_of_authority(struct qs_span authority);

#endif
