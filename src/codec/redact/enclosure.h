/* The quotes, brackets and tags that are open at a place in a decoded line. What closes one of them ends a
 * value, and must stay, or the text around the value would break. Percent-encoded ones do not count. */
#ifndef QS_ENCLOSURE_H
#define QS_ENCLOSURE_H

#include "codec/redact/decoded_line.h"

enum { QS_MOST_OPENERS = 32 };

struct qs_enclosure {
    const struct qs_decoded_line *line;
    const char *reached;
    const char *openers[QS_MOST_OPENERS]; /* the outermost first */
    size_t count;
    bool has_seen_tag;
};

static inline void qs_enclosure_start(struct qs_enclosure *enclosure, const struct qs_decoded_line *line)
{
    enclosure->line = line;
    enclosure->reached = line->text.data;
    enclosure->count = 0;
    enclosure->has_seen_tag = false;
}

/* Takes in what stands before `at`. It only moves forward. */
void qs_enclosure_advance(struct qs_enclosure *enclosure, const char *at);

/* NULL outside quotes. */
const char *qs_innermost_quote(const struct qs_enclosure *enclosure);

/* Whether the byte at `at` closes something that is open. Before a letter or digit, nothing does. */
bool qs_closes_enclosure(const struct qs_enclosure *enclosure, const char *at);

static inline bool qs_is_opening_bracket(char byte)
{
    return byte == '(' || byte == '[' || byte == '{';
}

static inline bool qs_is_closing_bracket(char byte)
{
    return byte == ')' || byte == ']' || byte == '}';
}

/* Whether a quote is more likely to start a string than to be an apostrophe or an inch mark. */
bool qs_may_open_string(const char *quote);

/* Whether `at` is the < of an opening or closing tag. */
static inline bool qs_starts_tag(const char *at)
{
    return at[0] == '<' && qs_is_letter(at[1 + (at[1] == '/')]);
}

#endif
