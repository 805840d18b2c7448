#include "codec/stringify/json_stream.h"

void qs_json_stream_init(struct qs_json_stream *stream, struct qs_pending_pairs *pending,
                         const struct qs_input_rules *rules)
{
    *stream = (struct qs_json_stream){.position = {1, 1}};
    qs_json_record_init(&stream->record, pending, rules);
}

void qs_json_stream_free(struct qs_json_stream *stream)
{
    qs_json_record_free(&stream->record);
}

void qs_json_stream_restart(struct qs_json_stream *stream)
{
    stream->state = QS_JSON_AT_TOP;
    stream->skip = (struct qs_json_skip){0};
    stream->position = (struct qs_position){1, 1};
}

enum qs_status qs_json_feed(struct qs_json_stream *stream, struct qs_span text, bool is_last)
{
    stream->at = stream->counted = text.data;
    stream->element = NULL;
    stream->last_error.unclosed.count = 0;
    stream->is_last = is_last;
    return qs_json_text_load(&stream->record.json, stream->record.pending->kernels, text) ? QS_OK
                                                                                          : QS_NO_MEMORY;
}

static const char *text_end(const struct qs_json_stream *stream)
{
    return qs_end(stream->record.json.text);
}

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

static void count_lines_to(struct qs_json_stream *stream, const char *at)
{
    stream->position = position_of(stream, at);
    stream->counted = at;
}

static void count_lines(struct qs_json_stream *stream)
{
    if (stream->element) {
        count_lines_to(stream, stream->element);
        stream->element_indent = stream->position.column - 1;
        stream->element = NULL;
    }
    count_lines_to(stream, stream->at);
}

struct qs_span qs_json_release(struct qs_json_stream *stream)
{
    count_lines(stream);
    return qs_between(stream->at, text_end(stream));
}

/* Refuses what starts at stream->at. */
static enum qs_status refuse(struct qs_json_stream *stream, struct qs_json_problem problem)
{
    count_lines(stream);
    stream->refusal =
        (struct qs_refusal){.line = stream->position.line, .fault = position_of(stream, problem.at)};
    return problem.status;
}

static void start_skipping(struct qs_json_stream *stream)
{
    bool in_array = stream->state != QS_JSON_AT_TOP;
    stream->skip = (struct qs_json_skip){.to_line = true,
                                         .to_element = in_array,
                                         .indent = in_array ? stream->element_indent : 0,
                                         .line_end = stream->record.pending->rules.line_end};
    if (in_array)
        stream->state = QS_JSON_IN_BROKEN_ARRAY;
}

static enum qs_status refuse_and_skip(struct qs_json_stream *stream, struct qs_json_problem fault)
{
    refuse(stream, fault);
    start_skipping(stream);
    if (fault.status == QS_TOO_DEEP || fault.status == QS_TOO_LARGE) {
        /* The record was good JSON as far as it was read, so its brackets can be trusted. If it spans
         * lines, some may start with its brackets. */
        stream->skip.to_close = true;
        stream->skip.to_line = !qs_holds_byte(qs_between(stream->at, fault.at), '\n');
    } else if (stream->record.unclosed.count > 0) {
        stream->last_error =
            (struct qs_json_last_error){fault.status, stream->refusal.fault, stream->record.unclosed};
    }
    return fault.status;
}

static bool was_unclosed(struct qs_json_stream *stream)
{
    struct qs_json_containers *unclosed = &stream->last_error.unclosed;
    while (unclosed->count > 0 && unclosed->starts[unclosed->count - 1] < stream->at)
        unclosed->count--;
    return unclosed->count > 0 && unclosed->starts[unclosed->count - 1] == stream->at;
}

static enum qs_status refuse_again(struct qs_json_stream *stream)
{
    count_lines(stream);
    stream->refusal =
        (struct qs_refusal){.line = stream->position.line, .fault = stream->last_error.position};
    start_skipping(stream);
    return stream->last_error.status;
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

/* Returns the end of the record at stream->at, or NULL after a fault. Its query stays only if there is
 * neither a fault nor a refusal. */
QS_INLINE const char *convert_record(struct qs_json_stream *stream)
{
    struct qs_json_text *json = &stream->record.json;
    struct qs_pending_pairs *pending = stream->record.pending;
    qs_json_record_begin(&stream->record, stream->at);
    const char *end = read_by_kind(stream);
    if (QS_RARELY(end == text_end(stream)) && !stream->is_last && end[-1] != '}' && end[-1] != ']')
        end = qs_json_fail(json, QS_JSON_CUT_SHORT, end); /* a number may go on */
    if (QS_RARELY((end ? end : json->fault.at) - stream->at > QS_MAX_RECORD))
        end = qs_json_fail(json, QS_TOO_LARGE, stream->at + QS_MAX_RECORD);
    if (end && json->refusal.status == QS_OK)
        json->refusal.status = qs_pending_end(pending);
    if (QS_RARELY(!end || json->refusal.status != QS_OK))
        qs_pending_cancel(pending);
    return end;
}

static enum qs_status read_record(struct qs_json_stream *stream)
{
    const struct qs_json_text *json = &stream->record.json;
    if (stream->state != QS_JSON_AT_TOP && *stream->at == '{')
        stream->element = stream->at;
    if (was_unclosed(stream))
        return refuse_again(stream);
    const char *end = convert_record(stream);
    if (!end) {
        bool may_go_on = json->fault.status == QS_JSON_CUT_SHORT && !stream->is_last;
        return may_go_on ? QS_NEED_INPUT : refuse_and_skip(stream, json->fault);
    }
    if (json->refusal.status != QS_OK) {
        refuse(stream, json->refusal);
        stream->refusal.key = qs_contents(&stream->record.refused_key);
    }
    stream->at = end;
    if (stream->state == QS_JSON_AT_ELEMENT)
        stream->state = QS_JSON_AFTER_ELEMENT;
    return json->refusal.status;
}

bool qs_json_take_object(struct qs_json_stream *stream)
{
    stream->at = qs_json_skip_space(stream->at);
    const char *end = *stream->at == '{' ? convert_record(stream) : NULL;
    if (!end || stream->record.json.refusal.status != QS_OK)
        return false;
    stream->at = end;
    return true;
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
    else if (!qs_is_json_space(byte) && byte != stream->record.pending->rules.line_end)
        return false;
    stream->at++;
    return true;
}

/* Something other than a comma or the closing bracket follows an element. */
static enum qs_status refuse_junk(struct qs_json_stream *stream)
{
    refuse(stream, (struct qs_json_problem){QS_JSON_WANTS_BRACKET, stream->at});
    if (*stream->at != '{' && *stream->at != '[')
        start_skipping(stream);
    stream->state = QS_JSON_IN_BROKEN_ARRAY;
    return QS_JSON_WANTS_BRACKET;
}

enum qs_status qs_json_next(struct qs_json_stream *stream)
{
    if (qs_json_is_skipping(&stream->skip))
        stream->at += qs_json_skip_some(&stream->skip, qs_between(stream->at, text_end(stream)));
    while (stream->at < text_end(stream) && pass_punctuation(stream))
        continue;
    if (stream->at < text_end(stream))
        return stream->state == QS_JSON_AFTER_ELEMENT ? refuse_junk(stream) : read_record(stream);

    if (!stream->is_last || stream->state == QS_JSON_AT_TOP || stream->state == QS_JSON_IN_BROKEN_ARRAY)
        return QS_NEED_INPUT;
    stream->state = QS_JSON_IN_BROKEN_ARRAY;
    return refuse(stream, (struct qs_json_problem){QS_JSON_CUT_SHORT, stream->at});
}
