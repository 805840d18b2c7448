/* Writes JSON into room that the caller has reserved. Each function returns the end of what it wrote.
 *
 * Strings are already escaped. Every value is followed by a comma, and closing a container takes the
 * last one back, so no loop has to treat its first turn apart. */
#ifndef QS_JSON_WRITER_H
#define QS_JSON_WRITER_H

#include "codec/base/buffer.h"

struct qs_json_writer {
    bool pretty;
    bool colour;    /* only when pretty */
    uint16_t depth; /* containers that are open */
};

#define QS_KEY_COLOUR QS_LITERAL("\x1B[34;1m")
#define QS_STRING_COLOUR QS_LITERAL("\x1B[0;32m")
#define QS_NO_COLOUR QS_LITERAL("\x1B[0m")

/* The most that one key and its value, or its brackets, add to their text, `deeper` levels down.
 * Plain, that is "":"", and a spare. Pretty adds a space, 22 bytes of colour, and up to two new
 * lines, each with two spaces a level. */
static inline size_t qs_json_writer_overhead(struct qs_json_writer writer, size_t deeper)
{
    return writer.pretty ? 40 + 4 * (writer.depth + deeper) : 8;
}

QS_INLINE struct qs_json_writer qs_json_writer_inside(struct qs_json_writer writer)
{
    writer.depth++;
    return writer;
}

/* Comes before each element of an array. */
QS_INLINE char *qs_json_write_line(char *at, struct qs_json_writer writer)
{
    if (!writer.pretty)
        return at;
    *at++ = '\n';
    memset(at, ' ', 16);
    if (QS_RARELY(writer.depth > 8))
        memset(at, ' ', 2 * (size_t)writer.depth);
    return at + 2 * (size_t)writer.depth;
}

QS_INLINE char *qs_json_write_quoted(char *at, struct qs_json_writer writer, struct qs_span text,
                                     size_t usual, struct qs_span colour, char after)
{
    bool coloured = writer.pretty && writer.colour;
    if (coloured)
        at = qs_put(at, colour);
    *at = '"';
    at = qs_put_padded(at + 1, text, usual);
    if (!coloured)
        return qs_put(at, (struct qs_span){(char[]){'"', after}, 2});
    *at = '"';
    at = qs_put(at + 1, QS_NO_COLOUR);
    *at = after;
    return at + 1;
}

QS_INLINE char *qs_json_write_key(char *at, struct qs_json_writer writer, struct qs_span key)
{
    at = qs_json_write_quoted(qs_json_write_line(at, writer), writer, key, QS_USUAL_KEY, QS_KEY_COLOUR, ':');
    return writer.pretty ? qs_put(at, QS_LITERAL(" ")) : at;
}

QS_INLINE char *qs_json_write_string(char *at, struct qs_json_writer writer, struct qs_span text)
{
    return qs_json_write_quoted(at, writer, text, QS_USUAL_VALUE, QS_STRING_COLOUR, ',');
}

QS_INLINE char *qs_json_write_open(char *at, char bracket)
{
    *at = bracket;
    return at + 1;
}

/* `writer` is the one that opened the container. */
QS_INLINE char *qs_json_write_close(char *at, struct qs_json_writer writer, char bracket)
{
    if (writer.pretty)
        at = at[-1] == ',' ? qs_json_write_line(at - 1, writer) : at;
    else
        at -= at[-1] == ',';
    at[0] = bracket;
    at[1] = ',';
    return at + 2;
}

#endif
