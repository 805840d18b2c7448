/* Makes queries from key=value lines, as `parse -o lines` writes them or a person types them; or from the
 * lines of a table. */
#ifndef QS_LINE_READER_H
#define QS_LINE_READER_H

#include "codec/stringify/table_rows.h"

/* The record that is being read. It ends at a line of --, or with the input. */
struct qs_line_record {
    bool is_begun;
    bool is_refused; /* its other lines are passed over */
    size_t size;
};

struct qs_line_reader {
    struct qs_pending_pairs *pending;
    const struct qs_input_rules *rules;
    struct qs_pair_list held; /* the record's pairs, if repeated keys change how they are written */
    struct qs_buffer key, value;
    bool has_first_line; /* that is not blank */
    bool is_table;
    bool lacks_base_column; /* so its rows are passed over */
    struct qs_table_rows rows;

    struct qs_span unread;
    bool is_last;
    size_t searched; /* so much of `unread` has no line end */
    bool is_in_oversized_line;
    size_t lines_read;
    struct qs_line_record record;
    size_t refused_line;
};

/* `rules` outlives the reader. */
void qs_line_reader_init(struct qs_line_reader *reader, struct qs_pending_pairs *pending,
                         const struct qs_input_rules *rules);
void qs_line_reader_free(struct qs_line_reader *reader);

/* Gets ready for another input. */
void qs_line_reader_restart(struct qs_line_reader *reader);

/* `text` is padded, and starts with what is still unread of the last one. */
static inline void qs_line_reader_feed(struct qs_line_reader *reader, struct qs_span text, bool is_last)
{
    reader->unread = text;
    reader->is_last = is_last;
}

/* Finishes one record or refuses one, until it returns QS_NEED_INPUT. */
enum qs_status qs_line_reader_next(struct qs_line_reader *reader);

/* Instead of lines: takes the padded KEY=VALUE or KEY as it is. Returns QS_NEED_INPUT, unless it finishes
 * the record or refuses it. */
enum qs_status qs_line_reader_assign(struct qs_line_reader *reader, struct qs_span text, bool is_last);

#endif
