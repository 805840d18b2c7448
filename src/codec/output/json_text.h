/* Rewrites text that is JSON already: checks and compacts it, or indents it. */
#ifndef QS_FORMAT_JSON_TEXT_H
#define QS_FORMAT_JSON_TEXT_H

#include "codec/output/json_writer.h"
#include "codec/stringify/json_tokens.h"
#include "codec/text/repair.h"

struct qs_json_compactor {
    const struct qs_kernels *kernels;
    struct qs_repairer escaper;
    struct qs_json_text json;
    struct qs_buffer copy; /* of the text, with the NUL that ends its last token */
    struct qs_buffer unescaped;
};

/* `escaping` says how strings are written. Its charset is not used. */
void qs_json_compactor_init(struct qs_json_compactor *compactor, const struct qs_kernels *kernels,
                            struct qs_repair_rules escaping);
void qs_json_compactor_free(struct qs_json_compactor *compactor);

/* Whether `text` starts as an object or an array does. */
bool qs_starts_like_json(struct qs_span text);

/* Appends `text` on one line, and a comma. Numbers keep their digits, and strings are escaped afresh.
 * Any other status than QS_OK or QS_NO_MEMORY means that the text is not strict JSON, or is deeper than
 * QS_MAX_DEPTH; the caller then takes back what was appended. */
enum qs_status qs_append_compacted(struct qs_json_compactor *compactor, struct qs_span text,
                                   struct qs_buffer *out);

/* Appends `compact`, which is padded and was made by a compact writer, as the pretty `writer` would. */
void qs_append_indented(struct qs_json_writer writer, struct qs_span compact, struct qs_buffer *out);

#endif
