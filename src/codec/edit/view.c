#include "codec/edit/view.h"

#include "codec/find/escapes.h"

void qs_view_storage_free(struct qs_view_storage *storage)
{
    qs_buffer_free(&storage->text);
    qs_buffer_free(&storage->offsets);
}

static struct qs_token read_percent_token(const char *at, const char *end)
{
    if (*at != '%' || end - at < 3 || qs_hex_value(at[1]) < 0 || qs_hex_value(at[2]) < 0)
        return (struct qs_token){.code = (uint8_t)*at, .size = 1};
    return (struct qs_token){.code = (uint32_t)(16 * qs_hex_value(at[1]) + qs_hex_value(at[2])), .size = 3};
}

bool qs_decode_view(struct qs_view *view, struct qs_span *part, enum qs_layer layer,
                    struct qs_view_storage *storage)
{
    char *const text = qs_reserve(&storage->text, part->size + 1);
    uint32_t *const offsets = qs_reserve_array(&storage->offsets, part->size + 1, sizeof *offsets);
    if (!text || !offsets)
        return false;
    const char *const raw = qs_raw_part(view, *part).data;
    const char *const end = qs_end(*part);
    size_t size = 0;
    for (const char *at = part->data;;) {
        uint32_t offset = (uint32_t)(qs_raw_part(view, qs_between(at, at)).data - raw);
        offsets[size] = offset;
        if (at == end)
            break;
        struct qs_token token =
            layer == QS_TEXT_ESCAPES ? qs_read_token(at, end) : read_percent_token(at, end);
        for (size_t next = (size_t)(qs_put_token(text + size, token) - text); size < next;)
            offsets[size++] = offset;
        at += token.size;
    }
    text[size] = '\0';
    *view = (struct qs_view){text, raw, offsets, view->decodings + (layer == QS_PERCENT_ESCAPES)};
    *part = (struct qs_span){text, size};
    return true;
}
