#include "codec/text/charset/by_iconv.h"

#include <errno.h>

#define FAILED ((size_t)-1)

/* More than any one character, or the return to the first shift state, can take. */
enum { CHARACTER_ROOM = 64, LONGEST_SEQUENCE = 4 };

bool qs_iconv_open(struct qs_iconv *handle, const char *to, const char *from)
{
    if (!handle->is_open)
        handle->descriptor = iconv_open(to, from);
    return handle->is_open = (intptr_t)handle->descriptor != -1;
}

void qs_iconv_close(struct qs_iconv *handle)
{
    if (handle->is_open)
        iconv_close(handle->descriptor);
    handle->is_open = false;
}

/* Takes what it converts off `*in`. With `in` NULL, writes what iconv holds back for a combining mark. */
static bool convert(const struct qs_iconv *handle, struct qs_span *in, char **at, size_t *room)
{
    char *source = in ? (char *)in->data : NULL;
    size_t result = iconv(handle->descriptor, in ? &source : NULL, in ? &in->size : NULL, at, room);
    if (in)
        in->data = source;
    return result != FAILED;
}

size_t qs_iconv_character(const struct qs_iconv *handle, struct qs_span bytes, char out[4])
{
    size_t room = 4;
    errno = EINVAL;
    if (convert(handle, &bytes, &out, &room) && convert(handle, NULL, &out, &room))
        return 4 - room;
    return 0;
}

bool qs_iconv_is_single_byte(struct qs_converter *converter)
{
    for (unsigned code = 0; code < 256; code++) {
        char out[4];
        size_t size = qs_iconv_character(&converter->decoder, (struct qs_span){&(char){(char)code}, 1}, out);
        if (size == 0 ? errno != EILSEQ
                      : size > 3 || qs_first_character((struct qs_span){out, size}).size < size)
            return false;
    }
    return true;
}

/* `convert`, with all the room that it needs. */
static bool append_converted(const struct qs_iconv *handle, struct qs_span *in, struct qs_buffer *out)
{
    bool is_done;
    do {
        size_t room = CHARACTER_ROOM + (in ? 2 * in->size : 0);
        char *at = qs_reserve(out, room);
        if (!at)
            return false;
        is_done = convert(handle, in, &at, &room);
        qs_commit(out, at);
    } while (!is_done && errno == E2BIG);
    return is_done;
}

/* Only a new descriptor is sure to be in the first state: on a reset, glibc keeps a byte order and musl
 * a shift state. Sets that leave ASCII alone have neither, so a reset does for them. */
static bool start_text(struct qs_converter *converter, struct qs_iconv *handle, const char *to,
                       const char *from)
{
    if (converter->charset->changes_ascii)
        qs_iconv_close(handle);
    if (!qs_iconv_open(handle, to, from)) {
        converter->converted.failed = true;
        return false;
    }
    iconv(handle->descriptor, NULL, NULL, NULL, NULL);
    return true;
}

/* The bad sequence that starts `text` is as long as iconv needs to see to reject it. As in the Encoding
 * Standard, ASCII after a bad lead byte is not part of it. */
static size_t bad_size(const struct qs_converter *converter, struct qs_span text)
{
    bool stops_at_ascii = (uint8_t)text.data[0] >= 0x80 && !qs_set_has(&converter->charset->changing, 'a');
    size_t size = 1;
    for (char out[4]; size < qs_min(text.size, LONGEST_SEQUENCE); size++) {
        bool is_incomplete =
            qs_iconv_character(&converter->decoder, qs_first(text, size), out) == 0 && errno == EINVAL;
        if (!is_incomplete || (stops_at_ascii && (uint8_t)text.data[size] < 0x80))
            break;
    }
    return size;
}

static bool decode_into(struct qs_converter *converter, struct qs_span text, enum qs_invalid invalid,
                        struct qs_buffer *out)
{
    struct qs_iconv *decoder = &converter->decoder;
    if (!start_text(converter, decoder, "UTF-8", converter->charset->definition.iconv_name))
        return false;
    while (!append_converted(decoder, &text, out)) {
        /* What iconv holds back came before the bad bytes. To ask for it would lose a shift state. */
        if (invalid == QS_INVALID_ERROR || text.size == 0 ||
            (!converter->charset->changes_ascii && !append_converted(decoder, NULL, out)))
            return false;
        char *at = qs_reserve(out, 3 * LONGEST_SEQUENCE);
        if (!at)
            return false;
        struct qs_span bad = qs_first(text, bad_size(converter, text));
        qs_commit(out, qs_put_invalid(at, bad, invalid));
        text = qs_skip(text, bad.size);
    }
    return append_converted(decoder, NULL, out);
}

bool qs_iconv_decode(struct qs_converter *converter, struct qs_span text, enum qs_invalid invalid)
{
    return decode_into(converter, text, invalid, &converter->converted);
}

/* iconv may drop a character, as glibc does tags, or write a likeness, and not say so. */
bool qs_iconv_encode(struct qs_converter *converter, struct qs_span text)
{
    struct qs_iconv *encoder = &converter->encoder;
    struct qs_buffer *out = &converter->converted;
    struct qs_span rest = text;
    converter->read_back.size = 0;
    bool is_done = start_text(converter, encoder, converter->charset->definition.iconv_name, "UTF-8") &&
                   append_converted(encoder, &rest, out) && append_converted(encoder, NULL, out) &&
                   decode_into(converter, qs_contents(out), QS_INVALID_ERROR, &converter->read_back);
    out->failed |= converter->read_back.failed;
    return is_done && qs_equal(text, qs_contents(&converter->read_back));
}
