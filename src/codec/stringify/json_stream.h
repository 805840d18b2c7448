/* Finds the records in a stream of JSON, and the next good one after a bad one.
 *
 * A record is read from one piece of text. If the text ends first, the record is read again from
 * its start when there is more. */
#ifndef QS_JSON_STREAM_H
#define QS_JSON_STREAM_H

#include "codec/stringify/json_record.h"
#include "codec/stringify/json_skip.h"

enum qs_json_state {
    QS_JSON_AT_TOP,
    QS_JSON_AT_ELEMENT, /* in an array of records */
    QS_JSON_AFTER_ELEMENT,
    QS_JSON_IN_BROKEN_ARRAY, /* as at the top, but a comma or the closing bracket may come */
};

/* Reading may resume inside a bad record. A container that was open at its error would meet the same
 * error, so it is refused unread, and no text is read once for each level. */
struct qs_json_last_error {
    enum qs_status status;
    struct qs_position position;
    struct qs_json_containers unclosed;
};

struct qs_json_stream {
    struct qs_json_record record;
    enum qs_json_state state;
    struct qs_json_skip skip;
    struct qs_json_last_error last_error;
    const char *at;
    bool is_last;

    /* Lines are counted only for a refusal, and before text is let go. */
    const char *counted; /* the byte that `position` is that of */
    struct qs_position position;
    const char *element;   /* the latest object of an array, if it lies past `counted` */
    size_t element_indent; /* of the latest before that */

    struct qs_refusal refusal;
};

/* `rules` outlives the stream. */
void qs_json_stream_init(struct qs_json_stream *stream, struct qs_pending_pairs *pending,
                         const struct qs_input_rules *rules);
void qs_json_stream_free(struct qs_json_stream *stream);

/* Gets ready for another input. */
void qs_json_stream_restart(struct qs_json_stream *stream);

/* `text` starts with what the last one had left unused. It is padded, and a NUL follows it. */
enum qs_status qs_json_feed(struct qs_json_stream *stream, struct qs_span text, bool is_last);

/* Finishes one record or refuses one, until it returns QS_NEED_INPUT. */
enum qs_status qs_json_next(struct qs_json_stream *stream);

/* After QS_NEED_INPUT: lets go of the text, and returns what is unused of it. */
struct qs_span qs_json_release(struct qs_json_stream *stream);

/* Finishes the next record if it is a whole, good object. Otherwise passes only white space. */
bool qs_json_take_object(struct qs_json_stream *stream);

#endif
