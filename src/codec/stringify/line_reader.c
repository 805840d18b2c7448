#include "codec/stringify/line_reader.h"

#include "codec/text/quote.h"

void qs_line_reader_free(struct qs_line_reader *reader)
{
    qs_buffer_free(&reader->key);
    qs_buffer_free(&reader->value);
}

QS_INLINE struct qs_span tidy(const struct qs_line_reader *reader, struct qs_span text)
{
    return reader->exact ? text : qs_trim(text);
}

QS_INLINE size_t unquote(struct qs_span text, struct qs_buffer *out)
{
    return QS_RARELY(qs_starts_with(text, QS_LITERAL("$"))) ? qs_unquote(text, out) : 0;
}

/* Takes the key off the front of `*line`, and leaves nothing, or the = and what follows it. */
static struct qs_span take_key(struct qs_line_reader *reader, struct qs_span *line)
{
    size_t quoted = unquote(*line, &reader->key);
    if (quoted > 0) {
        struct qs_span rest = tidy(reader, qs_skip(*line, quoted));
        if (rest.size == 0 || rest.data[0] == '=') {
            *line = rest;
            return qs_contents(&reader->key);
        }
    }
    struct qs_span key = qs_first(*line, qs_find_byte(*line, '='));
    *line = qs_skip(*line, key.size);
    return tidy(reader, key);
}

static bool looks_like_json(struct qs_span line)
{
    if (line.data[0] != '{' && line.data[0] != '[')
        return false;
    struct qs_span rest = qs_trim(qs_skip(line, 1));
    return rest.size == 0 || rest.data[0] == '"' || rest.data[0] == '{' || rest.data[0] == '[';
}

enum qs_status qs_read_line(struct qs_line_reader *reader, struct qs_span line)
{
    line = tidy(reader, line);
    if (line.size == 0 || (line.data[0] == '#' && !reader->exact))
        return QS_OK;
    if (reader->doubts_json && looks_like_json(line))
        return QS_JSON_AMONG_LINES;

    struct qs_span key = take_key(reader, &line);
    if (line.size == 0)
        return reader->key.failed ? QS_NO_MEMORY : qs_pending_key(reader->pending, key);
    struct qs_span value = tidy(reader, qs_skip(line, 1));
    if (value.size > 0 && unquote(value, &reader->value) == value.size)
        value = qs_contents(&reader->value);
    return reader->key.failed || reader->value.failed ? QS_NO_MEMORY
                                                      : qs_pending_pair(reader->pending, key, value);
}
