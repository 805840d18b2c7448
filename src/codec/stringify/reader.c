#include "codec/stringify/reader.h"

/* An unfinished record of up to this size is simply parsed again with each piece. */
enum { SMALL_RECORD = 4 << 10 };

void qs_reader_init(struct qs_reader *reader, struct qs_pending_pairs *pending,
                    const struct qs_input_rules *rules)
{
    *reader = (struct qs_reader){.pending = pending, .rules = rules, .format = rules->format};
    qs_json_stream_init(&reader->json, pending, rules);
    qs_line_reader_init(&reader->lines, pending, rules);
}

void qs_reader_free(struct qs_reader *reader)
{
    qs_json_stream_free(&reader->json);
    qs_line_reader_free(&reader->lines);
    qs_buffer_free(&reader->carried);
}

static void forget_examined(struct qs_reader *reader)
{
    reader->examined = 0;
    reader->outline = (struct qs_json_outline){0};
}

void qs_reader_restart(struct qs_reader *reader)
{
    qs_pending_cancel(reader->pending);
    qs_json_stream_restart(&reader->json);
    qs_line_reader_restart(&reader->lines);
    forget_examined(reader);
    reader->format = reader->rules->format;
    reader->carried.size = reader->tried = 0;
    reader->is_fed = false;
}

enum qs_input_format qs_guess_format(struct qs_span text)
{
    const char *first = qs_json_skip_space(text.data);
    if (first == qs_end(text))
        return QS_INPUT_AUTO;
    return *first == '{' || *first == '[' ? QS_INPUT_JSON : QS_INPUT_LINES;
}

bool qs_reader_is_idle(const struct qs_reader *reader)
{
    return reader->format < QS_INPUT_LINES && reader->carried.size == 0 &&
           reader->json.state == QS_JSON_AT_TOP && !qs_json_is_skipping(&reader->json.skip);
}

/* Keeps `unused`, which is the end of a piece or of what is carried. */
static enum qs_status carry(struct qs_reader *reader, struct qs_span unused)
{
    struct qs_buffer *carried = &reader->carried;
    if (unused.size != carried->size)
        forget_examined(reader);
    if (carried->size > 0) {
        memmove(carried->data, unused.data, unused.size);
        carried->size = unused.size;
    } else if (unused.size > 0) {
        qs_append(carried, unused);
    }
    reader->tried = unused.size;
    return carried->failed ? QS_NO_MEMORY : QS_OK;
}

/* Blank input is JSON with no values, so that a filter that lets nothing through gives nothing.
 * So is one that starts with more blanks than a record could hold. */
static void guess_format(struct qs_reader *reader, struct qs_span text, bool is_last)
{
    struct qs_span guessed = qs_skip(text, reader->examined);
    bool is_long_blank = qs_json_skip_space(guessed.data) - text.data > QS_MAX_RECORD;
    reader->format = is_long_blank ? QS_INPUT_JSON : qs_guess_format(guessed);
    if (reader->format == QS_INPUT_AUTO && is_last)
        reader->format = QS_INPUT_JSON;
    reader->examined = reader->format == QS_INPUT_AUTO ? text.size : 0;
}

/* To parse a large record again with each piece would take quadratic time. To wait until its text has
 * doubled would leave it unwritten if the input then paused. */
static bool is_worth_parsing(struct qs_reader *reader, struct qs_span text)
{
    if (reader->tried <= SMALL_RECORD || text.size >= 2 * reader->tried || text.size > QS_MAX_RECORD)
        return true;
    struct qs_span added = qs_skip(text, reader->examined);
    reader->examined = text.size;
    return qs_json_is_decided(&reader->outline, added);
}

static enum qs_status feed_json(struct qs_reader *reader, struct qs_span text, struct qs_piece piece)
{
    if (reader->carried.size == 0 && piece.first_line > 0)
        reader->json.position.line = piece.first_line;
    if (piece.converted == text.size && qs_ends_with(text, QS_LITERAL("\n"))) {
        reader->json.position.column = 1;
        return QS_OK;
    }
    if (!piece.is_last && !is_worth_parsing(reader, text))
        return QS_OK;
    enum qs_status status = qs_json_feed(&reader->json, text, piece.is_last);
    reader->json.at += piece.converted;
    reader->is_fed = status == QS_OK;
    return status;
}

enum qs_status qs_reader_feed(struct qs_reader *reader, struct qs_piece piece)
{
    struct qs_span text = piece.text.span;
    if (reader->carried.size > 0) {
        char *at = qs_reserve(&reader->carried, text.size + 1);
        if (!at)
            return QS_NO_MEMORY;
        at = qs_put(at, text);
        *at = '\0';
        qs_commit(&reader->carried, at);
        text = qs_contents(&reader->carried);
    }
    if (reader->format == QS_INPUT_AUTO)
        guess_format(reader, text, piece.is_last);
    if (reader->format == QS_INPUT_AUTO)
        return reader->carried.size > 0 ? QS_OK : carry(reader, text);
    if (reader->format == QS_INPUT_JSON)
        return feed_json(reader, text, piece);
    qs_line_reader_feed(&reader->lines, text, piece.is_last);
    reader->is_fed = true;
    return QS_OK;
}

enum qs_status qs_reader_next(struct qs_reader *reader)
{
    if (!reader->is_fed)
        return QS_NEED_INPUT;
    bool is_json = reader->format == QS_INPUT_JSON;
    enum qs_status status = is_json ? qs_json_next(&reader->json) : qs_line_reader_next(&reader->lines);
    if (status == QS_OK)
        return QS_OK;
    if (status != QS_NEED_INPUT) {
        reader->refusal =
            is_json ? reader->json.refusal : (struct qs_refusal){.line = reader->lines.refused_line};
        return status;
    }
    reader->is_fed = false;
    status = carry(reader, is_json ? qs_json_release(&reader->json) : reader->lines.unread);
    return status == QS_OK ? QS_NEED_INPUT : status;
}
