/* What some commands should print, worked out a byte at a time and with none of the codec's logic.
 * Most append to `out`. */
#ifndef TESTS_MODEL_H
#define TESTS_MODEL_H

#include "codec/base/buffer.h"

#define MODEL_MARKS "-_.~!*'()"

struct model_syntax {
    const char *sep;
    const char *eq;
    bool plus;
};

extern const struct model_syntax model_syntaxes[8];

/* The size of the UTF-8 character that `text` starts with, or 0 if it starts with none. */
size_t model_character_size(struct qs_span text);

bool model_is_utf8(struct qs_span text);

/* In all the lines, each of which is a query. */
size_t model_pair_count(struct qs_span input);

/* escape --whole, leaving letters, digits and `marks` */
void model_escape(struct qs_buffer *out, struct qs_span text, const char *marks, bool plus);

/* unescape --whole */
void model_unescape(struct qs_buffer *out, struct qs_span text, bool plus);

/* parse --from query -o pairs */
void model_parse(struct qs_buffer *out, struct qs_span input, struct model_syntax syntax);

/* get --from query --all --raw KEY */
void model_get(struct qs_buffer *out, struct qs_span input, struct model_syntax syntax, struct qs_span key);

/* edit --from query --drop PATTERN, or --keep PATTERN */
void model_filter(struct qs_buffer *out, struct qs_span input, struct qs_span pattern, bool keep);

/* edit --from query --sort */
void model_sort(struct qs_buffer *out, struct qs_span input);

/* Each query decoded and escaped again. `via_json` turns bytes that are not UTF-8 to the text %HH. */
void model_rewrite(struct qs_buffer *out, struct qs_span input, bool via_json);

#endif
