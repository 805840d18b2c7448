#include "codec/stringify/json_stream.h"

void qs_json_stream_init(struct qs_json_stream *stream, struct qs_pending_pairs *pending,
                         enum qs_arrays arrays, bool nested)
{
    *stream = (struct qs_json_stream){.position = {1, 1}};
    qs_json_record_init(&stream->record, pending, arrays, nested);
}

void qs_json_stream_free(struct qs_json_stream *stream)
{
    qs_json_record_free(&stream->record);
}

enum qs_status qs_json_feed(struct qs_json_stream *stream, struct qs_span text, bool is_last)
{
    stream->at = stream->counted = text.data;
    stream->is_last = is_last;
    return qs_json_text_load(&stream->record.json, stream->record.pending->kernels, text) ? QS_OK
                                                                                          : QS_NO_MEMORY;
}

size_t qs_json_used(const struct qs_json_stream *stream)
{
    return (size_t)(stream->at - stream->record.json.text.data);
}

static const char *text_end(const struct qs_json_stream *stream)
{
    return qs_end(stream->record.json.text);
}

/* Under -0 a NUL ends a record, as a newline does. */
static bool is_line_end(const struct qs_json_stream *stream, char byte)
{
    return byte == '\n' || byte == stream->record.pending->rules.line_end;
}

/* Lines are counted only for a refusal, and before text is let go. */
static struct qs_position position_of(const struct qs_json_stream *stream, const char *at)
{
    struct qs_span passed = qs_between(stream->counted, at);
    size_t lines = stream->record.pending->kernels->count(passed, '\n');
    if (lines == 0)
        return (struct qs_position){stream->position.line, stream->position.column + passed.size};
    size_t column = 1;
    while (*--at != '\n')
        column++;
    return (struct qs_position){stream->position.line + lines, column};
}

static void count_lines(struct qs_json_stream *stream)
{
    stream->position = position_of(stream, stream->at);
    stream->counted = stream->at;
}

static enum qs_status need_input(struct qs_json_stream *stream)
{
    count_lines(stream);
    return QS_NEED_INPUT;
}

/* Refuses what starts at stream->at. */
static enum qs_status refuse(struct qs_json_stream *stream, struct qs_json_problem problem)
{
    count_lines(stream);
    stream->record_start = stream->position;
    stream->problem = position_of(stream, problem.at);
    return problem.status;
}

/* Follows strings and brackets without checking them. Returns whether `byte` closes the record. */
static bool closes(struct qs_json_skip *skip, char byte)
{
    if (skip->in_string) {
        skip->in_string = skip->in_escape || byte != '"';
        skip->in_escape = !skip->in_escape && byte == '\\';
        return !skip->in_string && skip->depth == 0;
    }
    skip->in_string = byte == '"';
    skip->depth += byte == '{' || byte == '[';
    return (byte == '}' || byte == ']') && (skip->depth == 0 || --skip->depth == 0);
}

static void skip_bad_record(struct qs_json_stream *stream)
{
    struct qs_json_skip *skip = &stream->skip;
    for (; stream->at < text_end(stream); stream->at++) {
        char byte = *stream->at;
        if (skip->to_line && (byte == '{' || byte == '[') &&
            (skip->indent == 0 || skip->indent == skip->wanted_indent)) {
            stream->state = stream->state == QS_JSON_AT_TOP ? QS_JSON_AT_TOP : QS_JSON_IN_BROKEN_ARRAY;
            *skip = (struct qs_json_skip){0};
            return;
        }
        if (skip->to_close && closes(skip, byte)) {
            stream->at++;
            *skip = (struct qs_json_skip){0};
            return;
        }
        if (is_line_end(stream, byte))
            skip->indent = 0;
        else if (skip->indent != SIZE_MAX)
            skip->indent = qs_is_blank(byte) ? skip->indent + 1 : SIZE_MAX;
    }
}

/* Reading goes on from the next line, so an error in a deep record can be met once for each level.
 *
 * A record past a limit was good JSON as far as it was read, so its brackets can be trusted. One
 * that spans lines may have brackets at their starts, which then say nothing. */
static enum qs_status refuse_and_skip(struct qs_json_stream *stream, struct qs_json_problem problem)
{
    bool past_limit = problem.status == QS_TOO_DEEP || problem.status == QS_TOO_LARGE;
    struct qs_span read = qs_between(stream->at, problem.at);
    enum qs_status status = refuse(stream, problem);
    stream->record.culprit.size = 0;
    stream->skip = (struct qs_json_skip){
        .to_line = !past_limit || !qs_holds_byte(read, '\n'),
        .wanted_indent = stream->state == QS_JSON_AT_TOP ? 0 : stream->record_start.column - 1,
        .indent = SIZE_MAX,
        .to_close = past_limit,
    };
    if (stream->state == QS_JSON_AT_ELEMENT)
        stream->state = QS_JSON_AFTER_ELEMENT;
    return status;
}

QS_INLINE const char *read_by_kind(struct qs_json_stream *stream)
{
    if (*stream->at == '{')
        return qs_json_object_record(&stream->record, stream->at);
    if (stream->state == QS_JSON_AT_ELEMENT)
        return qs_json_wrong_record(&stream->record, stream->at);
    if (*stream->at == '[')
        return qs_json_pairs_record(&stream->record, stream->at);
    return qs_json_fail(&stream->record.json, QS_NOT_A_RECORD, stream->at);
}

static enum qs_status read_record(struct qs_json_stream *stream)
{
    struct qs_json_text *json = &stream->record.json;
    struct qs_pending_pairs *pending = stream->record.pending;
    json->refusal = (struct qs_json_problem){qs_pending_begin(pending), stream->at};
    const char *end = read_by_kind(stream);
    if (end == text_end(stream) && !stream->is_last && end[-1] != '}' && end[-1] != ']')
        end = qs_json_fail(json, QS_JSON_CUT_SHORT, end); /* a number may go on */
    if ((end ? end : json->fault.at) - stream->at > QS_MAX_RECORD)
        end = qs_json_fail(json, QS_TOO_LARGE, stream->at + QS_MAX_RECORD);
    if (!end) {
        qs_pending_cancel(pending);
        bool may_go_on = json->fault.status == QS_JSON_CUT_SHORT && !stream->is_last;
        return may_go_on ? need_input(stream) : refuse_and_skip(stream, json->fault);
    }

    if (json->refusal.status == QS_OK)
        json->refusal.status = qs_pending_end(pending);
    enum qs_status status = json->refusal.status;
    if (status != QS_OK) {
        qs_pending_cancel(pending);
        refuse(stream, json->refusal);
    }
    stream->at = end;
    if (stream->state == QS_JSON_AT_ELEMENT)
        stream->state = QS_JSON_AFTER_ELEMENT;
    return status;
}

/* Passes one byte that lies between records, if that is what comes next. */
QS_INLINE bool pass_punctuation(struct qs_json_stream *stream)
{
    char byte = *stream->at;
    bool may_go_on = stream->state == QS_JSON_AFTER_ELEMENT || stream->state == QS_JSON_IN_BROKEN_ARRAY;
    if (byte == ',' && may_go_on)
        stream->state = stream->state == QS_JSON_AFTER_ELEMENT ? QS_JSON_AT_ELEMENT : stream->state;
    else if (byte == ']' && may_go_on)
        stream->state = QS_JSON_AT_TOP;
    else if (byte == '[' && stream->state != QS_JSON_AT_ELEMENT && stream->state != QS_JSON_AFTER_ELEMENT &&
             *qs_json_skip_space(stream->at + 1) == '{')
        stream->state = QS_JSON_AT_ELEMENT;
    else if (!qs_is_json_space(byte) && !is_line_end(stream, byte))
        return false;
    stream->at++;
    return true;
}

enum qs_status qs_json_next(struct qs_json_stream *stream)
{
    stream->record.culprit.size = 0;
    if (stream->skip.to_line || stream->skip.to_close)
        skip_bad_record(stream);
    while (stream->at < text_end(stream) && pass_punctuation(stream))
        continue;

    bool at_end = stream->at == text_end(stream);
    bool in_array = stream->state == QS_JSON_AT_ELEMENT || stream->state == QS_JSON_AFTER_ELEMENT;
    if (at_end && (!stream->is_last || !in_array || stream->skip.to_line || stream->skip.to_close))
        return need_input(stream);
    if (at_end || stream->state == QS_JSON_AFTER_ELEMENT) {
        stream->state = QS_JSON_IN_BROKEN_ARRAY;
        return refuse(
            stream, (struct qs_json_problem){at_end ? QS_JSON_CUT_SHORT : QS_JSON_WANTS_BRACKET, stream->at});
    }
    return read_record(stream);
}
