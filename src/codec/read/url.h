/* The little that qs knows of the form of URLs. */
#ifndef QS_URL_H
#define QS_URL_H

#include "codec/base/ascii.h"

/* What may be in a key, for the rules that look for `key=`. A real query's keys may hold anything. */
static inline bool qs_is_key_byte(char byte)
{
    const uint64_t low = 0x03FF603000000000;  /* $ % - . and the digits */
    const uint64_t high = 0x07FFFFFEAFFFFFFE; /* [ ] _ and the letters */
    return (uint8_t)byte < 0x80 && ((byte & 64 ? high : low) >> (byte & 63) & 1);
}

/* The size of the `key=` that `text` starts with, or 0. */
static inline size_t qs_key_and_eq_size(struct qs_span text)
{
    size_t size = 0;
    while (size < text.size && qs_is_key_byte(text.data[size]))
        size++;
    return size > 0 && size < text.size && text.data[size] == '=' ? size + 1 : 0;
}

/* The offset of the first `opener` that `key=` follows, or text.size. */
size_t qs_find_pair_after(struct qs_span text, char opener);

static inline bool qs_holds_query(struct qs_span text)
{
    return qs_find_pair_after(text, '?') < text.size;
}

static inline bool qs_holds_later_pair(struct qs_span text)
{
    return qs_find_pair_after(text, '&') < text.size;
}

/* The size of the scheme:// that `text` starts with, or 0. It may hold colons, as jdbc:mysql:// does. */
size_t qs_scheme_size(struct qs_span text);

/* Whether `text` starts with / or with scheme://. */
static inline bool qs_starts_like_url(struct qs_span text)
{
    return qs_starts_with(text, QS_LITERAL("/")) || qs_scheme_size(text) > 0;
}

/* A quick test for the commonest of those. */
static inline bool qs_starts_like_web_url(struct qs_span text)
{
    return text.size >= 8 && (memcmp(text.data, "https://", 8) == 0 || memcmp(text.data, "http://", 7) == 0);
}

/* Whether `text` starts as a comment in code does, though it may look like a path or a fragment. */
bool qs_starts_like_comment(struct qs_span text);

/* What lies between the first ? and the fragment. Where there is no ?, the empty span where one would go. */
struct qs_span qs_url_query(struct qs_span url);

/* The password of the user:password@ that `text` starts with, or else its empty start. People leave a / ? #
 * or
 * @ in one unescaped, so those end it only if what is before them reads as a port. */
struct qs_span qs_url_password(struct qs_span text);

/* The parts of an address, which is a URL without its query and fragment. Either may be empty. */
struct qs_address {
    struct qs_span host; /* without user and port */
    struct qs_span path;
};

struct qs_address qs_split_address(struct qs_span address);

/* The host of user@host:port. */
struct qs_span qs_host_of_authority(struct qs_span authority);

#endif
