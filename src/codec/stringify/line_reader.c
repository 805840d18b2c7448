#include "codec/stringify/line_reader.h"

#include "codec/text/quote.h"

void qs_line_reader_init(struct qs_line_reader *reader, struct qs_pending_pairs *pending,
                         const struct qs_input_rules *rules)
{
    *reader = (struct qs_line_reader){.pending = pending, .rules = rules, .held.table.seed = rules->seed};
}

void qs_line_reader_free(struct qs_line_reader *reader)
{
    qs_pair_list_free(&reader->held);
    qs_table_rows_free(&reader->rows);
    qs_buffer_free(&reader->key);
    qs_buffer_free(&reader->value);
}

void qs_line_reader_restart(struct qs_line_reader *reader)
{
    reader->searched = reader->lines_read = 0;
    reader->is_in_oversized_line = reader->has_first_line = reader->is_table = reader->lacks_base_column =
        false;
    reader->record = (struct qs_line_record){0};
}

/* For a key alone, the data of `value` is NULL. */
QS_INLINE enum qs_status add_pair(struct qs_line_reader *reader, struct qs_span key, struct qs_span value)
{
    if (QS_RARELY(reader->rules->repeats != QS_ARRAYS_REPEAT))
        return qs_pair_list_add(&reader->held, key, value, reader->lines_read);
    return value.data ? qs_pending_pair(reader->pending, key, value) : qs_pending_key(reader->pending, key);
}

QS_INLINE struct qs_span trimmed(const struct qs_line_reader *reader, struct qs_span text)
{
    return reader->rules->exact_lines ? text : qs_trim(text);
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
        struct qs_span rest = trimmed(reader, qs_skip(*line, quoted));
        if (rest.size == 0 || rest.data[0] == '=') {
            *line = rest;
            return qs_contents(&reader->key);
        }
    }
    struct qs_span key = qs_first(*line, reader->pending->kernels->find_byte(*line, '='));
    *line = qs_skip(*line, key.size);
    return trimmed(reader, key);
}

static bool looks_like_json(struct qs_span line)
{
    if (line.data[0] != '{' && line.data[0] != '[')
        return false;
    struct qs_span rest = qs_trim(qs_skip(line, 1));
    return rest.size == 0 || rest.data[0] == '"' || rest.data[0] == '{' || rest.data[0] == '[';
}

/* Adds the pair of a trimmed line, if it has one. */
static enum qs_status add_line(struct qs_line_reader *reader, struct qs_span line)
{
    if (line.size == 0 || (line.data[0] == '#' && !reader->rules->exact_lines))
        return QS_OK;
    if (looks_like_json(line) && reader->rules->format == QS_INPUT_AUTO)
        return QS_JSON_AMONG_LINES;

    struct qs_span key = take_key(reader, &line);
    struct qs_span value = line.size > 0 ? trimmed(reader, qs_skip(line, 1)) : (struct qs_span){0};
    if (value.size > 0 && unquote(value, &reader->value) == value.size)
        value = qs_contents(&reader->value);
    return reader->key.failed || reader->value.failed ? QS_NO_MEMORY : add_pair(reader, key, value);
}

static enum qs_status refuse(struct qs_line_reader *reader, enum qs_status status, size_t line)
{
    qs_pending_cancel(reader->pending);
    reader->record.is_refused = true;
    reader->refused_line = line;
    return status;
}

/* The functions from here on return QS_NEED_INPUT if they neither finish a record nor refuse one. */

QS_INLINE enum qs_status after_adding(struct qs_line_reader *reader, enum qs_status status)
{
    return status == QS_OK ? QS_NEED_INPUT : refuse(reader, status, reader->lines_read);
}

QS_INLINE enum qs_status begin_record(struct qs_line_reader *reader)
{
    if (reader->record.is_begun)
        return QS_NEED_INPUT;
    reader->record.is_begun = true;
    qs_pair_list_clear(&reader->held);
    return after_adding(reader, qs_pending_begin(reader->pending));
}

static enum qs_status end_record(struct qs_line_reader *reader)
{
    enum qs_status status = begin_record(reader);
    if (!reader->record.is_refused) {
        size_t refused;
        status = qs_pair_list_write(&reader->held, reader->pending, reader->rules->repeats, &refused);
        size_t line = status == QS_OK ? reader->lines_read : qs_pair_list_at(&reader->held, refused)->origin;
        if (status == QS_OK)
            status = qs_pending_end(reader->pending);
        if (status != QS_OK)
            refuse(reader, status, line);
    }
    reader->record = (struct qs_line_record){0};
    return status;
}

static enum qs_status take_line(struct qs_line_reader *reader, struct qs_span line)
{
    struct qs_span content = trimmed(reader, line);
    if (qs_equal(content, QS_LITERAL("--")) && line.size <= QS_MAX_RECORD)
        return end_record(reader);
    enum qs_status status = begin_record(reader);
    if (reader->record.is_refused)
        return status;
    reader->record.size += line.size;
    return after_adding(reader,
                        reader->record.size > QS_MAX_RECORD ? QS_TOO_LARGE : add_line(reader, content));
}

static enum qs_status take_row(struct qs_line_reader *reader, struct qs_span line, struct qs_span line_end)
{
    const struct qs_span base_name = reader->rules->base_name;
    enum qs_status status = qs_add_to_row(&reader->rows, line, line_end);
    if (status == QS_NEED_INPUT)
        return status;
    if (status == QS_OK)
        status = qs_list_row(&reader->rows, base_name, &reader->held, reader->lines_read);
    if (base_name.size > 0 && !qs_pending_set_base(reader->pending, qs_contents(&reader->rows.base)) &&
        status == QS_OK)
        status = QS_NO_BASE;
    if (status == QS_OK)
        status = qs_pending_begin(reader->pending);
    reader->record = (struct qs_line_record){.is_begun = true};
    return status == QS_OK ? end_record(reader) : refuse(reader, status, reader->lines_read);
}

/* Returns whether the input is a table. */
static bool take_first_line(struct qs_line_reader *reader, struct qs_span line)
{
    const struct qs_input_rules *rules = reader->rules;
    const bool is_certain = rules->format == QS_INPUT_TABLE || rules->base_name.size > 0;
    reader->has_first_line = true;
    reader->is_table = (is_certain || (rules->format == QS_INPUT_AUTO && !rules->exact_lines)) &&
                       qs_take_header(&reader->rows, reader->pending->kernels, line, is_certain);
    reader->lacks_base_column =
        reader->is_table && rules->base_name.size > 0 && !qs_has_column(&reader->rows, rules->base_name);
    return reader->is_table;
}

/* Takes `size` bytes and any line end off the unread text. They are a line, or part of one that is too long
 * to wait for. */
static enum qs_status read_line(struct qs_line_reader *reader, size_t size)
{
    struct qs_span line = qs_first(reader->unread, size);
    bool has_end = size < reader->unread.size;
    bool is_continued = reader->is_in_oversized_line;
    reader->unread = qs_skip(reader->unread, size + has_end);
    reader->searched = 0;
    reader->is_in_oversized_line = !has_end;
    if (is_continued || reader->lacks_base_column)
        return QS_NEED_INPUT;
    reader->lines_read++;
    line.size -= has_end && size > 0 && line.data[size - 1] == '\r' && !reader->rules->exact_lines;
    if (QS_RARELY(reader->is_table))
        return take_row(reader, line, line.size < size ? QS_LITERAL("\r\n") : QS_LITERAL("\n"));
    if (QS_RARELY(!reader->has_first_line) && qs_trim(line).size > 0 && take_first_line(reader, line))
        return reader->lacks_base_column ? refuse(reader, QS_NO_BASE_COLUMN, reader->lines_read)
                                         : QS_NEED_INPUT;
    return take_line(reader, line);
}

enum qs_status qs_line_reader_next(struct qs_line_reader *reader)
{
    const struct qs_pending_pairs *pending = reader->pending;
    while (reader->unread.size > 0) {
        size_t size =
            reader->searched +
            pending->kernels->find_byte(qs_skip(reader->unread, reader->searched), pending->rules.line_end);
        bool may_grow = size == reader->unread.size && !reader->is_last && !reader->is_in_oversized_line;
        if (may_grow && size <= QS_MAX_RECORD + 1) {
            reader->searched = size;
            return QS_NEED_INPUT;
        }
        enum qs_status status = read_line(reader, size);
        if (status != QS_NEED_INPUT)
            return status;
    }
    if (!reader->is_last || reader->lines_read == 0)
        return QS_NEED_INPUT;
    reader->is_last = false;
    if (reader->is_table)
        return reader->rows.is_in_cell ? refuse(reader, QS_RAGGED_ROW, reader->lines_read) : QS_NEED_INPUT;
    return end_record(reader);
}

enum qs_status qs_line_reader_assign(struct qs_line_reader *reader, struct qs_span text, bool is_last)
{
    reader->lines_read++;
    enum qs_status status = begin_record(reader);
    if (!reader->record.is_refused) {
        size_t eq = qs_find_byte(text, '=');
        struct qs_span value = eq < text.size ? qs_skip(text, eq + 1) : (struct qs_span){0};
        status = after_adding(reader, add_pair(reader, qs_first(text, eq), value));
    }
    return is_last && status == QS_NEED_INPUT ? end_record(reader) : status;
}
