#include "listen/sender.h"

enum { REPLIES_PER_WRITE = 256 };

/* There is at least one code. */
static bool send_some(struct sender *sender, struct qs_span codes)
{
    uv_buf_t texts[REPLIES_PER_WRITE];
    size_t count = 0;
    do {
        const struct qs_buffer *text = reply_text(sender->replies, codes.data[count]);
        texts[count++] = (uv_buf_t){.base = text->data, .len = text->size};
    } while (count < qs_min(codes.size, REPLIES_PER_WRITE));
    int result = uv_try_write(sender->stream, texts, (unsigned)count);
    if (result < 0 && result != UV_EAGAIN)
        return false;

    size_t written = result < 0 ? 0 : (size_t)result;
    for (size_t i = 0; i < count; i++) {
        sender->sent++;
        if (written < texts[i].len) {
            uv_buf_t rest = {.base = texts[i].base + written, .len = texts[i].len - written};
            sender->is_blocked = true;
            return uv_write(&sender->pending_write, sender->stream, &rest, 1, sender->on_unblocked) == 0;
        }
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
