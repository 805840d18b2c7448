#include "codec/percent/encoding.h"

/* Room for three times the input is reserved a slice at a time, as few texts need that much. */
enum { SLICE = 64 << 10 };

struct qs_encoding qs_encoding_for(enum qs_style style, bool plus, const char *safe,
                                   const struct qs_syntax *syntax)
{
    static const char *const marks[] = {
        [QS_STYLE_NODE] = "-_.~!*'()",
        [QS_STYLE_RFC3986] = "-_.~",
        [QS_STYLE_FORM] = "-_.*",
    };
    struct qs_encoding encoding = {0};
    if (style == QS_STYLE_VERBATIM) {
        qs_set_add_range(&encoding.safe, 0, 0xFF);
        return encoding;
    }
    qs_set_add_range(&encoding.safe, 'A', 'Z');
    qs_set_add_range(&encoding.safe, 'a', 'z');
    qs_set_add_range(&encoding.safe, '0', '9');
    qs_set_add_each(&encoding.safe, marks[style]);
    qs_set_add_each(&encoding.safe, safe);
    if (syntax) {
        qs_set_remove(&encoding.safe, syntax->sep.data[0]);
        qs_set_remove(&encoding.safe, syntax->eq.data[0]);
    }
    bool plus_separates = syntax && (syntax->sep.data[0] == '+' || syntax->eq.data[0] == '+');
    if ((plus || style == QS_STYLE_FORM) && !plus_separates && !qs_set_has(&encoding.safe, ' ')) {
        encoding.plus = true;
        qs_set_add(&encoding.safe, ' ');
    }
    return encoding;
}

void qs_append_encoded(struct qs_buffer *out, const struct qs_kernels *kernels,
                       const struct qs_encoding *encoding, struct qs_span text, const char *literal)
{
    for (size_t done = 0; done < text.size; done += SLICE) {
        struct qs_span slice = {text.data + done, qs_min(text.size - done, SLICE)};
        char *at = qs_reserve(out, 3 * slice.size);
        if (!at)
            return;
        qs_commit(out, kernels->encode(slice, literal ? literal + done : NULL, encoding, at));
    }
}
