/* The loops that touch every byte, compiled once for each instruction set.
 *
 * Every text is padded, and every output has QS_PADDING spare bytes past its largest result.
 * The byte after a text that is decoded must not be a hex digit. */
#ifndef QS_KERNELS_H
#define QS_KERNELS_H

#include "codec/base/pairs.h"
#include "codec/base/set.h"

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

/* The bytes that one 64-bit mask stands for. */
enum { QS_BLOCK = 64 };

/* Scratch for `split`: masks of one block of a batch, which starts with its first query. */
struct qs_block {
    uint64_t query_starts;
    uint64_t query_ends; /* the byte after each query */
    uint64_t pair_ends;
    uint64_t first_pair;
};

/* What `split` fills in. In the text, one byte stands before each pair and after the last.
 * Empty pairs are listed too, but empty queries have none.
 *
 *     query     a%20b=1&c
 *     text      &a b=1&c&
 *     bounds    0     6 8
 *     key_ends      4   8     the first eq, or else the end of the pair
 *     raw_ends         7 9    the ends of the pairs as they were given */
struct qs_index {
    struct qs_block *blocks;
    size_t block_count; /* up to the byte after the last query */
    char *text;
    uint32_t *bounds;
    uint32_t *key_ends;
    uint32_t *raw_ends; /* counted from the first query; NULL if not wanted */
    struct qs_pair *pairs;
    uint32_t *firsts; /* the first pair of each query, then the number of pairs */
};

struct qs_split_in_place {
    bool may_have_empty;
    bool has_encoded_key; /* one with a % or a + */
};

/* What `list_stops` found in one block. */
struct qs_stops {
    size_t offset;
    uint64_t bits;
};

struct qs_line_survey {
    size_t line_ends;
    bool has_start, has_lone_cr;
};

enum { QS_WINDOW = 4, QS_SHARED_BYTE = 0x7F };

/* Up to eight patterns, a bit for each. A pattern is a set of bytes for each place of a window. */
struct qs_window_place {
    uint8_t by_nibble[32]; /* the patterns that allow each low nibble, then each high one */
    uint8_t by_byte[256];  /* the bytes from QS_SHARED_BYTE up all have the same patterns */
};

struct qs_windows {
    struct qs_window_place places[QS_WINDOW];
};

/* Lets `pattern`, from 0 to 7, have `byte` at `place`. */
static inline void qs_windows_allow(struct qs_windows *windows, unsigned pattern, size_t place, char byte)
{
    struct qs_window_place *table = &windows->places[place];
    uint8_t bit = (uint8_t)(1U << pattern);
    table->by_nibble[byte & 15] |= bit;
    table->by_nibble[16 + ((uint8_t)byte >> 4)] |= bit;
    if ((uint8_t)byte < QS_SHARED_BYTE)
        table->by_byte[(uint8_t)byte] |= bit;
    else if (!(table->by_byte[QS_SHARED_BYTE] & bit))
        for (size_t i = QS_SHARED_BYTE; i < sizeof table->by_byte; i++)
            table->by_byte[i] |= bit;
}

struct qs_tag;

struct qs_kernels {
    const char *name;

    /* The offset of the first member of `set`, or text.size. */
    size_t (*find)(struct qs_span text, const struct qs_set *set);

    /* The same, for one byte. Within 64 bytes, it has none of memchr's unpredictable branches. */
    size_t (*find_byte)(struct qs_span text, char byte);

    /* The same, for a sparse set. With wide lanes, it has no unpredictable branch within 256 bytes. */
    size_t (*find_sparse)(struct qs_span text, const struct qs_sparse_set *set);

    /* The same, for a member of the first set that comes between `byte` and a member of the second. */
    size_t (*find_after)(struct qs_span text, char byte, const struct qs_set sets[2]);

    /* The size of a prefix that is UTF-8 and has no member of `set`. If that is not the whole
     * text, a member or a bad byte is at that offset or right after the character there. */
    size_t (*skip_plain)(struct qs_span text, const struct qs_set *set);

    /* The same check, on all of a text that ends in ASCII: writes the blocks that have stops, and returns how
     * many there are. A stop is a member of `set`, or a place where UTF-8 goes wrong. A run between two
     * ASCII bytes is plain if neither it nor they have one. */
    size_t (*list_stops)(struct qs_span text, const struct qs_set *set, struct qs_stops *list);

    /* The line of `text` that holds `at`, without its end. A line end belongs to the line before it. */
    struct qs_span (*line_around)(struct qs_span text, const char *at, char line_end);

    /* A bit for each member of `set` among the 64 bytes at `at`. */
    uint64_t (*match)(const char *at, const struct qs_set *set);

    /* Writes `match` for the start of each key, with no bits past its end. */
    void (*match_keys)(const struct qs_pairs *pairs, const struct qs_set *set, uint64_t *masks);

    /* Writes a bit for each member of `set` in the text, as little-endian words. */
    void (*mark)(struct qs_span text, const struct qs_set *set, char *bitmap);

    size_t (*count)(struct qs_span text, char byte);

    /* Writes the offset of each `byte`, and returns how many there are. */
    size_t (*list)(struct qs_span text, char byte, uint32_t *offsets);

    /* Writes the offset of each window that starts in `text` and fits a pattern, and returns how many there
     * are. It may list others too, and which ones depends on the instruction set. */
    size_t (*list_windows)(struct qs_span text, const struct qs_windows *windows, uint32_t *offsets);

    /* Removes the offsets whose tag (see tag.h) is in the padded `cache`, and returns how many are left. Each
     * counts from `text` to QS_TAG_SIZE bytes. Leaving the last two aside, their tag starts at the last ASCII
     * byte that is not in `word_bytes`. */
    size_t (*drop_cached_tags)(const char *text, uint32_t *offsets, size_t count,
                               const struct qs_set *word_bytes, const struct qs_tag *cache);

    /* Whether `text` has `first` before `second`. */
    bool (*has_pair)(struct qs_span text, char first, char second);

    /* `count`, and in the same pass whether there is a CR that is not before an LF, and a line after the
     * first that starts with a member of each set. The first set has no digit, no small letter, and none of
     * )*+,-./:;<=>?[\]^_`{|}~. */
    struct qs_line_survey (*survey_lines)(struct qs_span text, char line_end, const struct qs_set starts[2]);

    /* Writes the offset of each ", \ and LF, and returns how many there are. */
    size_t (*list_string_marks)(struct qs_span text, uint32_t *offsets);

    /* The size of the whole objects and arrays that JSON `text` starts with. It stops at a bracket that
     * closes none of them, and where the text is not plain JSON: at an LF in a string, at a string that
     * touches a word, or outside strings at a byte that is not in the set. */
    size_t (*pass_containers)(struct qs_span text, const struct qs_set *outside_strings);

    /* The size of the text and plain tags that `text` starts with; the last of those may be cut short. They
     * are <name>, </name> and <name/>, perhaps with words and word="value" after the name; but not <script>
     * or <style>. */
    size_t (*pass_tags)(struct qs_span text);

    /* These three return the end of what they wrote. */
    char *(*crlf_to_lf)(struct qs_span text, char *out);
    char *(*decode)(struct qs_span text, struct qs_decoding decoding, char *out);
    /* `literal` is NULL, or is padded and has a byte for each of the text's: not 0 leaves it alone. */
    char *(*encode)(struct qs_span text, const char *literal, const struct qs_encoding *encoding, char *out);

    /* Finds and decodes the pairs of one or more queries. Returns whether a pair may be empty.
     * The queries lie in order in one text, and no byte next to one is % or a hex digit. */
    bool (*split)(const struct qs_span *queries, size_t count, const struct qs_syntax *syntax,
                  struct qs_decoding decoding, const struct qs_index *index);

    /* The same, without decoding, for a sep and an eq of one byte. Offsets count from the first query, so the
     * bounds are also the raw ends. The index's `text` and `raw_ends` are not used. */
    struct qs_split_in_place (*split_in_place)(const struct qs_span *queries, size_t count,
                                               const struct qs_syntax *syntax, const struct qs_index *index);
};

enum { QS_MOST_PATHS = 3 };

/* The paths that this machine can run, fastest first, then NULL. The last is the portable one. */
const struct qs_kernels *qs_kernels_at(size_t rank);

#endif
