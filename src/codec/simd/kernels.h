/* The loops that touch every byte, compiled once for each instruction set.
 *
 * Every text is padded, and every output has QS_PADDING spare bytes past its largest result.
 * The byte after a text that is decoded must not be a hex digit. */
#ifndef QS_KERNELS_H
#define QS_KERNELS_H

#include "codec/base/set.h"
#include "codec/base/span.h"

struct qs_encoding {
    struct qs_set safe; /* bytes that are not escaped */
    bool plus;          /* a safe space is written as + */
};

struct qs_decoding {
    bool percent; /* %HH becomes its byte */
    bool plus;    /* + becomes a space */
};

/* Both are padded. Neither is empty, holds %, starts with a hex digit, or holds the other. */
struct qs_syntax {
    struct qs_span sep;
    struct qs_span eq;
};

/* Where one query's decoded text and its pairs begin. The next slice says where they end. */
struct qs_slice {
    uint32_t text;
    uint32_t pair;
};

/* What `split` fills in. Separators stay in the text, and one more byte follows each query that
 * is not empty. Empty pairs are listed too.
 *
 *     query     a%20b=1&c
 *     text      a b=1&c&
 *     key_ends     3   7      the first eq, or else the end of the pair
 *     ends           5 7
 *     raw_ends         7 9    the same ends, counted in the query as it was given */
struct qs_index {
    char *text;
    struct qs_slice *slices; /* one for each query, and one more */
    uint32_t *key_ends;
    uint32_t *ends;
    uint32_t *raw_ends; /* NULL if not wanted */
};

struct qs_kernels {
    const char *name;

    /* The offset of the first member of `set`, or text.size. */
    size_t (*find)(struct qs_span text, const struct qs_set *set);

    /* The size of a prefix that is UTF-8 and has no member of `set`. If that is not the whole
     * text, a member or a bad byte is at that offset or right after the character there. */
    size_t (*skip_plain)(struct qs_span text, const struct qs_set *set);

    /* A bit for each member of `set` among the 64 bytes at `at`. */
    uint64_t (*match)(const char *at, const struct qs_set *set);

    /* Writes `match` for all of the text, as little-endian words. */
    void (*mark)(struct qs_span text, const struct qs_set *set, char *bitmap);

    size_t (*count)(struct qs_span text, char byte);

    /* Writes the offset of each `byte`, and returns how many there are. */
    size_t (*list)(struct qs_span text, char byte, uint32_t *offsets);

    /* These three return the end of what they wrote. */
    char *(*crlf_to_lf)(struct qs_span text, char *out);
    char *(*decode)(struct qs_span text, struct qs_decoding decoding, char *out);
    /* `literal` is NULL, or is padded and has a byte for each of the text's: not 0 leaves it alone. */
    char *(*encode)(struct qs_span text, const char *literal, const struct qs_encoding *encoding, char *out);

    /* Finds the pairs of several queries and decodes them, in one pass. */
    void (*split)(const struct qs_span *queries, size_t count, const struct qs_syntax *syntax,
                  struct qs_decoding decoding, const struct qs_index *index);
};

enum { QS_MOST_PATHS = 3 };

/* The paths that this machine can run, fastest first, then NULL. The last is the portable one. */
const struct qs_kernels *qs_kernels_at(size_t rank);

#endif
