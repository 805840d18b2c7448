/* Writes JSON into room that the caller has reserved. Each function returns the end of what it wrote.
 *
 * Strings are already escaped. Every value is followed by a comma, and closing a container takes the
 * last one back, so no loop has to treat its first element apart. */
#ifndef QS_JSON_WRITER_H
#define QS_JSON_WRITER_H

#include "codec/base/buffer.h"

struct qs_json_writer {
    bool pretty;
    bool colour;    /* only when pretty */
    bool rendered;  /* the values of pairs are compact JSON, not the insides of strings. Never when pretty */
    uint16_t depth; /* containers that are open */
};

/* A rendered value that starts with this is a list: the elements of an array, without its brackets. */
#define QS_JSON_LIST_MARK ','

/* Callers pass a constant writer when this holds, so that the compiler drops the other cases from a loop. */
static inline bool qs_json_is_default(struct qs_json_writer writer)
{
    return !writer.pretty && !writer.rendered;
}

#define QS_KEY_COLOUR QS_LITERAL("\x1B[34;1m")
#define QS_STRING_COLOUR QS_LITERAL("\x1B[0;32m")
#define QS_NO_COLOUR QS_LITERAL("\x1B[0m")

/* The most that one key and its value, or its brackets, add to their text, `deeper` levels down.
 * Plain, that is "":"", and a spare. Pretty adds a space, 22 bytes of colour, and up to two new
 * lines, each with two spaces a level. */
static inline size_t qs_json_overhead(struct qs_json_writer writer, size_t deeper)
{
    return writer.pretty ? 40 + 4 * (writer.depth + deeper) : 8;
}

QS_INLINE struct qs_json_writer qs_json_inside(struct qs_json_writer writer)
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

/* Closes a container that has members. `writer` is the one that opened it. */
QS_INLINE char *qs_json_write_close_filled(char *at, struct qs_json_writer writer, char bracket)
{
    at = qs_json_write_line(at - 1, writer);
    at[0] = bracket;
    at[1] = ',';
    return at + 2;
}

/* The same, for one that may be empty. Reading back the last byte makes it slower. */
QS_INLINE char *qs_json_write_close(char *at, struct qs_json_writer writer, char bracket)
{
    if (at[-1] == ',')
        return qs_json_write_close_filled(at, writer, bracket);
    return qs_json_write_close_filled(at + 1, (struct qs_json_writer){0}, bracket);
}

/* `json` is padded. */
QS_INLINE char *qs_json_write_rendered(char *at, struct qs_span json)
{
    at = qs_put_padded(at, json, QS_USUAL_VALUE);
    *at = ',';
    return at + 1;
}

/* Writes the value of a pair into an array. A list adds each of its elements. */
QS_INLINE char *qs_json_write_elements(char *at, struct qs_json_writer writer, struct qs_span value)
{
    return writer.rendered ? qs_json_write_rendered(at, qs_skip(value, value.data[0] == QS_JSON_LIST_MARK))
                           : qs_json_write_string(at, writer, value);
}

/* Writes the value of a pair as one JSON value. A list becomes an array. */
QS_INLINE char *qs_json_write_value(char *at, struct qs_json_writer writer, struct qs_span value)
{
    if (!writer.rendered || value.data[0] != QS_JSON_LIST_MARK)
        return qs_json_write_elements(at, writer, value);
    return qs_json_write_close(qs_json_write_elements(qs_json_write_open(at, '['), writer, value), writer,
                               ']');
}

#endif
