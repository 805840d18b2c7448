#include "listen/headers.h"

#include "codec/base/ascii.h"

void header_text_add(struct header_text *text, struct qs_span piece)
{
    size_t fitting = qs_min(piece.size, sizeof text->bytes - text->size);
    for (size_t i = 0; i < fitting; i++)
        text->bytes[text->size++] = (char)(piece.data[i] | (qs_is_upper(piece.data[i]) ? 0x20 : 0));
    /* What is cut off must not leave a known word and blanks. */
    if (qs_trim(qs_skip(piece, fitting)).size > 0)
        text->bytes[text->size - 1] = '?';
}

static struct qs_span trimmed(const struct header_text *text)
{
    return qs_trim((struct qs_span){text->bytes, text->size});
}

static bool is_form_type(struct qs_span value)
{
    struct qs_span type = qs_trim(qs_first(value, qs_find_byte(value, ';')));
    return qs_equal(type, QS_LITERAL("application/x-www-form-urlencoded"));
}

void headers_end_one(struct headers *headers)
{
    struct qs_span name = trimmed(&headers->name);
    struct qs_span value = trimmed(&headers->value);
    if (qs_equal(name, QS_LITERAL("host"))) {
        headers->hosts++;
    } else if (qs_equal(name, QS_LITERAL("content-type"))) {
        headers->has_form_type = is_form_type(value);
        headers->has_other_type |= !headers->has_form_type;
    } else if (qs_equal(name, QS_LITERAL("content-encoding"))) {
        headers->has_content_encoding |= value.size > 0 && !qs_equal(value, QS_LITERAL("identity"));
    } else if (qs_equal(name, QS_LITERAL("transfer-encoding"))) {
        headers->has_other_transfer_encoding |=
            headers->is_chunked || !qs_equal(value, QS_LITERAL("chunked"));
        headers->is_chunked = true;
    } else if (qs_equal(name, QS_LITERAL("expect"))) {
        headers->expects_continue = qs_equal(value, QS_LITERAL("100-continue"));
        headers->expects_other |= !headers->expects_continue;
    }
    headers->name.size = headers->value.size = 0;
}
