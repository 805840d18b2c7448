/* JSON's strings, numbers and words.
 *
 * Each function that reads a token returns the end of what it read. After a syntax error it
 * returns NULL instead, and the error is in `fault`. */
#ifndef QS_JSON_TOKENS_H
#define QS_JSON_TOKENS_H

#include "codec/base/buffer.h"
#include "codec/base/status.h"
#include "codec/simd/kernels.h"

struct qs_json_problem {
    enum qs_status status;
    const char *at;
};

struct qs_json_text {
    struct qs_span text;
    struct qs_set stops;     /* the bytes that a string cannot simply go on past */
    struct qs_buffer bitmap; /* of those in the text */
    struct qs_json_problem fault;
    struct qs_json_problem refusal; /* the first thing that is good JSON but cannot be in a query */
};

void qs_json_text_init(struct qs_json_text *json);

/* `text` is padded, and a NUL follows it. That ends every token, so no loop checks for the end. */
bool qs_json_text_load(struct qs_json_text *json, const struct qs_kernels *kernels, struct qs_span text);

/* At the end of the text, any fault is QS_JSON_CUT_SHORT. Returns NULL. */
const char *qs_json_fail(struct qs_json_text *json, enum qs_status status, const char *at);

static inline void qs_json_refuse(struct qs_json_text *json, enum qs_status status, const char *at)
{
    if (json->refusal.status == QS_OK)
        json->refusal = (struct qs_json_problem){status, at};
}

static inline bool qs_is_json_space(char byte)
{
    return (uint8_t)byte <= ' ' && (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t');
}

QS_INLINE const char *qs_json_skip_space(const char *at)
{
    while (qs_is_json_space(*at))
        at++;
    return at;
}

/* Whether `byte` is next, white space aside. Moves `*at` past that space. */
QS_INLINE bool qs_json_sees(const char **at, char byte)
{
    if (!QS_RARELY(**at != byte))
        return true;
    *at = qs_json_skip_space(*at);
    return **at == byte;
}

/* One load from the bitmap mostly covers a key and its value. Keeping what is left of it saves a
 * second load, which everything after it would have to wait for.
 *
 *     text     "key":"value",
 *     loaded    ...1.1.....1.
 *     ahead     .....1.....1.    once the end of the key has been found */
struct qs_json_ahead {
    const char *from;
    uint64_t stops;
};

/* The first stop from `at` on. The NUL after the text is one. */
QS_INLINE const char *qs_json_next_stop(const struct qs_json_text *json, const char *at,
                                        struct qs_json_ahead *ahead)
{
    for (;;) {
        size_t offset = (size_t)(at - json->text.data);
        uint64_t stops = qs_load_word(json->bitmap.data + offset / 8) >> offset % 8;
        *ahead = (struct qs_json_ahead){at, stops & (stops - 1)};
        if (!QS_RARELY(stops == 0))
            return at + qs_lowest_bit(stops);
        at += 64 - offset % 8;
    }
}

/* The stop after an opening quote, from `ahead` if that has both. */
QS_INLINE const char *qs_json_stop_after(const struct qs_json_text *json, const char *quote,
                                         struct qs_json_ahead *ahead)
{
    uint64_t later = ahead->stops & (ahead->stops - 1);
    if (QS_RARELY(later == 0 || ahead->from + qs_lowest_bit(ahead->stops) != quote))
        return qs_json_next_stop(json, quote + 1, ahead);
    return ahead->from + qs_lowest_bit(later);
}

/* `at` is after the opening quote. Leaves the string's text in `unescaped`. */
const char *qs_json_unescape(struct qs_json_text *json, const char *at, struct qs_buffer *unescaped);

/* `at` is the opening quote. `*text` points into the JSON, or into `scratch` if it had escapes. */
QS_INLINE const char *qs_json_string(struct qs_json_text *json, const char *at, struct qs_json_ahead *ahead,
                                     struct qs_buffer *scratch, struct qs_span *text)
{
    const char *stop = qs_json_stop_after(json, at, ahead);
    if (!QS_RARELY(*stop != '"')) {
        *text = qs_between(at + 1, stop);
        return stop + 1;
    }
    at = qs_json_unescape(json, at + 1, scratch);
    *text = qs_contents(scratch);
    return at;
}

/* A number, true, false or null. */
const char *qs_json_word(struct qs_json_text *json, const char *at);

/* Any value but a container. A word is its own text, except that null is empty. */
QS_INLINE const char *qs_json_plain(struct qs_json_text *json, const char *at, struct qs_json_ahead ahead,
                                    struct qs_buffer *scratch, struct qs_span *text)
{
    if (*at == '"')
        return qs_json_string(json, at, &ahead, scratch, text);
    const char *end = qs_json_word(json, at);
    *text = qs_between(at, end && *at != 'n' ? end : at);
    return end;
}

#endif
