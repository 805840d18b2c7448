/* The quoted form, $'a\nb', for text that would break a line or drive a terminal. */
#ifndef QS_QUOTE_H
#define QS_QUOTE_H

#include "codec/base/buffer.h"
#include "codec/simd/kernels.h"

struct qs_quoter {
    const struct qs_kernels *kernels;
    struct qs_set controls;
    bool oneline;  /* quote what holds a control byte, or could be taken for the quoted form */
    bool terminal; /* quote what a terminal would act on, or could not show */
};

void qs_quoter_init(struct qs_quoter *quoter, const struct qs_kernels *kernels, bool oneline, bool terminal);

bool qs_harms_terminal(struct qs_span text);

/* `text` is padded. */
static inline bool qs_needs_quotes(const struct qs_quoter *quoter, struct qs_span text)
{
    if (quoter->terminal && qs_harms_terminal(text))
        return true;
    return quoter->oneline && (quoter->kernels->find(text, &quoter->controls) < text.size ||
                               qs_starts_with(text, QS_LITERAL("$'")));
}

/* For a terminal, controls outside ASCII and bytes that are not UTF-8 are written as \xHH too. */
void qs_append_quoted(struct qs_buffer *out, struct qs_span text, bool terminal);

/* Appends the padded `text`, quoted if it needs to be. */
static inline void qs_append_shown(struct qs_buffer *out, const struct qs_quoter *quoter, struct qs_span text)
{
    if (QS_RARELY(qs_needs_quotes(quoter, text)))
        qs_append_quoted(out, text, quoter->terminal);
    else
        qs_append_padded(out, text);
}

/* If `text` starts with a whole quoted form, returns its size and leaves what it stands for in
 * `out`, which is emptied first. Otherwise returns 0. */
size_t qs_unquote(struct qs_span text, struct qs_buffer *out);

#endif
