#include "listen/sender.h"

enum { REPLIES_PER_WRITE = 256 };

/* Has libuv send the rest of a reply when the socket has space. */
static bool send_later(struct sender *sender, const struct reply_text *text, size_t written)
{
    size_t copied = written < text->date_end ? text->date_end - written : 0;
    memcpy(sender->pending_date, text->bytes.data + written, copied);
    const uv_buf_t rest[] = {
        {.base = sender->pending_date, .len = copied},
        {.base = text->bytes.data + written + copied, .len = text->bytes.size - written - copied},
    };
    sender->is_blocked = true;
    return uv_write(&sender->pending_write, sender->stream, rest, 2, sender->on_unblocked) == 0;
}

/* There is at least one code. */
static bool send_some(struct sender *sender, struct qs_span codes)
{
    uv_buf_t texts[REPLIES_PER_WRITE];
    size_t count = 0;
    replies_set_date(sender->replies, time(NULL));
    do {
        const struct qs_buffer *text = &reply_text(sender->replies, codes.data[count])->bytes;
        texts[count++] = (uv_buf_t){.base = text->data, .len = text->size};
    } while (count < qs_min(codes.size, REPLIES_PER_WRITE));
    int result = uv_try_write(sender->stream, texts, (unsigned)count);
    if (result < 0 && result != UV_EAGAIN)
        return false;

    size_t written = result < 0 ? 0 : (size_t)result;
    for (size_t i = 0; i < count; i++) {
        sender->sent++;
        if (written < texts[i].len)
            return send_later(sender, reply_text(sender->replies, codes.data[i]), written);
        written -= texts[i].len;
    }
    return true;
}

bool sender_send(struct sender *sender, struct qs_buffer *unsent)
{
    while (!sender->is_blocked && sender->sent < unsent->size)
        if (!send_some(sender, qs_skip(qs_contents(unsent), sender->sent)))
            return false;
    if (!sender->is_blocked) {
        qs_buffer_free(unsent);
        sender->sent = 0;
    }
    return true;
}
