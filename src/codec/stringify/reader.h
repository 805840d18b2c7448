/* Makes queries from an input of JSON or of key=value lines that comes in pieces, cut anywhere.
 * The result does not depend on where they are cut. */
#ifndef QS_READER_H
#define QS_READER_H

#include "codec/base/padded.h"
#include "codec/stringify/json_stream.h"
#include "codec/stringify/line_reader.h"

struct qs_piece {
    struct qs_padded text; /* a NUL follows it */
    bool is_last;
    /* Its first `converted` bytes are objects that another reader has taken; see qs_reader_is_idle.
     * `first_line` is the number of its first line, counted by LFs. It is 0 if unknown, and so is
     * `converted`. */
    size_t converted;
    size_t first_line;
};

struct qs_reader {
    struct qs_pending_pairs *pending;
    const struct qs_input_rules *rules;
    enum qs_input_format format; /* of this input; QS_INPUT_AUTO while it has been blank */
    struct qs_json_stream json;
    struct qs_line_reader lines;
    bool is_fed; /* one of those two has text to read */

    struct qs_buffer carried; /* an unfinished record or line, and the pieces since */
    size_t examined;          /* so much of that is known not to finish it */
    size_t tried;             /* its size when it was last parsed */
    struct qs_json_outline outline;

    struct qs_refusal refusal;
};

/* `rules` outlives the reader. */
void qs_reader_init(struct qs_reader *reader, struct qs_pending_pairs *pending,
                    const struct qs_input_rules *rules);
void qs_reader_free(struct qs_reader *reader);

/* Gets ready for another input. Any unfinished record is dropped. */
void qs_reader_restart(struct qs_reader *reader);

/* The format of an input that starts with `text`, which a NUL follows; QS_INPUT_AUTO if that is blank. */
enum qs_input_format qs_guess_format(struct qs_span text);

/* Whether an object at the start of the next piece would be a record by itself. */
bool qs_reader_is_idle(const struct qs_reader *reader);

/* The piece must stay as it is until qs_reader_next returns QS_NEED_INPUT. Fails only for lack of memory. */
enum qs_status qs_reader_feed(struct qs_reader *reader, struct qs_piece piece);

/* Finishes one record, or refuses one and fills in `refusal`, until it returns QS_NEED_INPUT. */
enum qs_status qs_reader_next(struct qs_reader *reader);

#endif
