/* Drafts queries from key=value lines, as `parse -o lines` writes them or a person types them. */
#ifndef QS_LINE_READER_H
#define QS_LINE_READER_H

#include "codec/stringify/pending_pairs.h"

struct qs_line_reader {
    struct qs_pending_pairs *pending;
    bool exact;       /* blanks and # are data */
    bool doubts_json; /* lines were a guess, so a line of JSON is refused rather than made a key */
    struct qs_buffer key, value;
};

void qs_line_reader_free(struct qs_line_reader *reader);

/* Whether this is the -- between two records. */
static inline bool qs_is_record_break(const struct qs_line_reader *reader, struct qs_span line)
{
    return qs_equal(reader->exact ? line : qs_trim(line), QS_LITERAL("--"));
}

/* Adds the padded line's pair, if it has one, to the record that is being drafted. */
enum qs_status qs_read_line(struct qs_line_reader *reader, struct qs_span line);

#endif
