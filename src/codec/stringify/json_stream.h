/* Finds the records in a stream of JSON, and finds its way again after a bad one.
 *
 * A record is read from one piece of text. If the text ends first, the record is read again from
 * its start when there is more. */
#ifndef QS_JSON_STREAM_H
#define QS_JSON_STREAM_H

#include "codec/stringify/json_record.h"

/* Both count from 1. A column counts bytes. */
struct qs_position {
    size_t line;
    size_t column;
};

enum qs_json_state {
    QS_JSON_AT_TOP,
    QS_JSON_AT_ELEMENT, /* in an array of records */
    QS_JSON_AFTER_ELEMENT,
    QS_JSON_IN_BROKEN_ARRAY, /* as at the top, but a comma or the closing bracket may come */
};

/* How to pass over a bad record. */
struct qs_json_skip {
    bool to_line;         /* stop at a line that starts with a bracket... */
    size_t wanted_indent; /* ...or has one after this many blanks */
    size_t indent;        /* SIZE_MAX once the line has had something else */
    bool to_close;        /* stop where the record's own bracket closes */
    size_t depth;
    bool in_string, in_escape;
};

struct qs_json_stream {
    struct qs_json_record record;
    enum qs_json_state state;
    struct qs_json_skip skip;
    const char *at;
    bool is_last;
    const char *counted; /* the byte that `position` is that of */
    struct qs_position position;

    /* Of the last refusal. */
    struct qs_position record_start, problem;
};

void qs_json_stream_init(struct qs_json_stream *stream, struct qs_pending_pairs *pending,
                         enum qs_arrays arrays, bool nested);
void qs_json_stream_free(struct qs_json_stream *stream);

/* `text` starts with what the last one had left unused. It is padded, and a NUL follows it. */
enum qs_status qs_json_feed(struct qs_json_stream *stream, struct qs_span text, bool is_last);

/* Drafts one record or refuses one, until it returns QS_NEED_INPUT. */
enum qs_status qs_json_next(struct qs_json_stream *stream);

/* After QS_NEED_INPUT: how much of the text is done with. */
size_t qs_json_used(const struct qs_json_stream *stream);

#endif
