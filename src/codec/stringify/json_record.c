#include "codec/stringify/json_record.h"

#include "codec/base/ascii.h"

/* A refusal does not stop the reading: the end of the record must still be found. */

void qs_json_record_init(struct qs_json_record *record, struct qs_pending_pairs *pending,
                         enum qs_arrays arrays, bool nested)
{
    *record = (struct qs_json_record){.pending = pending, .arrays = arrays, .nested = nested};
    qs_json_text_init(&record->json);
    qs_set_add_each(&record->brackets, "[]");
}

void qs_json_record_free(struct qs_json_record *record)
{
    qs_buffer_free(&record->json.bitmap);
    qs_buffer_free(&record->path);
    qs_buffer_free(&record->culprit);
    qs_buffer_free(&record->key);
    qs_buffer_free(&record->value);
}

static bool is_refused(const struct qs_json_record *record)
{
    return record->json.refusal.status != QS_OK;
}

static void refuse_key(struct qs_json_record *record, enum qs_status status, const char *at,
                       struct qs_span key)
{
    if (!is_refused(record))
        qs_append(&record->culprit, key);
    qs_json_refuse(&record->json, status, at);
}

static bool is_container(const char *at)
{
    return *at == '{' || *at == '[';
}

static bool holds_values(const char *at)
{
    return is_container(at) && *qs_json_skip_space(at + 1) != (*at == '{' ? '}' : ']');
}

/* After an item. Leaves `*at` at the next one, or else after `closer` or NULL, and returns false. */
QS_INLINE bool has_next(struct qs_json_record *record, const char **at, char closer)
{
    if (!*at)
        return false;
    if (**at == ',' || (**at != closer && qs_json_sees(at, ','))) {
        ++*at;
        return true;
    }
    enum qs_status wanted = closer == '}' ? QS_JSON_WANTS_BRACE : QS_JSON_WANTS_BRACKET;
    *at = **at == closer ? *at + 1 : qs_json_fail(&record->json, wanted, *at);
    return false;
}

/* The same, at the opening bracket. */
QS_INLINE bool has_first(const char **at, char closer)
{
    *at = qs_json_skip_space(*at + 1);
    if (**at != closer)
        return true;
    ++*at;
    return false;
}

/* Reads "key": and returns where the value starts, or the white space before it. */
QS_INLINE const char *read_key(struct qs_json_record *record, const char *at, struct qs_json_ahead *ahead,
                               struct qs_span *key)
{
    if (!qs_json_sees(&at, '"'))
        return qs_json_fail(&record->json, QS_JSON_WANTS_KEY, at);
    at = qs_json_string(&record->json, at, ahead, &record->key, key);
    if (!at)
        return NULL;
    return qs_json_sees(&at, ':') ? at + 1 : qs_json_fail(&record->json, QS_JSON_WANTS_COLON, at);
}

QS_INLINE void add_to_path(struct qs_json_record *record, struct qs_span name)
{
    char *at = qs_reserve(&record->path, name.size + 2);
    if (!at)
        return;
    *at = '[';
    at = qs_put_padded(at + 1, name, QS_USUAL_KEY);
    *at = ']';
    qs_commit(&record->path, at + 1);
}

static const char *read_container(struct qs_json_record *record, const char *at, unsigned depth);

/* Reads the value of the key in `path`, which lies in `depth` containers. */
QS_INLINE const char *read_inner_value(struct qs_json_record *record, const char *start,
                                       struct qs_json_ahead ahead, unsigned depth, bool joins_last)
{
    if (is_container(start))
        return read_container(record, start, depth + 1);
    struct qs_span value;
    const char *at = qs_json_plain(&record->json, start, ahead, &record->value, &value);
    if (!at || is_refused(record))
        return at;
    struct qs_span key = qs_contents(&record->path);
    enum qs_status status =
        joins_last ? qs_pending_more(record->pending, value) : qs_pending_pair(record->pending, key, value);
    if (status != QS_OK || record->path.failed)
        refuse_key(record, record->path.failed ? QS_NO_MEMORY : status, start, key);
    return at;
}

static const char *read_inner_object(struct qs_json_record *record, const char *at, unsigned depth)
{
    const size_t path_size = record->path.size;
    if (!record->nested && holds_values(at))
        refuse_key(record, QS_NEEDS_NESTED, at, qs_contents(&record->path));
    for (bool more = has_first(&at, '}'); more; more = has_next(record, &at, '}')) {
        const char *start = qs_json_skip_space(at);
        struct qs_span name = {0};
        struct qs_json_ahead ahead = {0};
        at = read_key(record, start, &ahead, &name);
        if (!at)
            return NULL;
        add_to_path(record, name);
        if (name.size == 0 || record->pending->kernels->find(name, &record->brackets) < name.size)
            refuse_key(record, QS_BAD_INNER_NAME, start, qs_contents(&record->path));
        at = read_inner_value(record, qs_json_skip_space(at), ahead, depth, false);
        record->path.size = path_size;
    }
    return at;
}

static const char *read_inner_array(struct qs_json_record *record, const char *start, unsigned depth,
                                    enum qs_arrays style)
{
    const size_t path_size = record->path.size;
    const size_t draft_size = record->pending->text.size;
    const char *at = start;
    uint32_t index = 0;
    for (bool more = has_first(&at, ']'); more; more = has_next(record, &at, ']')) {
        at = qs_json_skip_space(at);
        bool is_deep = holds_values(at);
        if (is_deep && !record->nested)
            refuse_key(record, QS_NEEDS_NESTED, at, qs_contents(&record->path));
        if (is_deep && style != QS_ARRAYS_INDEX) {
            qs_pending_rewind(record->pending, draft_size);
            return read_inner_array(record, start, depth, QS_ARRAYS_INDEX);
        }
        char digits[QS_USUAL_KEY];
        if (style == QS_ARRAYS_INDEX || style == QS_ARRAYS_BRACKETS)
            add_to_path(record, qs_between(digits, style == QS_ARRAYS_INDEX ? qs_put_number(digits, index++)
                                                                            : digits));
        at = read_inner_value(record, at, (struct qs_json_ahead){0}, depth,
                              style == QS_ARRAYS_COMMA && record->pending->text.size > draft_size);
        record->path.size = path_size;
    }
    return at;
}

static const char *read_container(struct qs_json_record *record, const char *at, unsigned depth)
{
    if (depth > QS_MAX_DEPTH)
        return qs_json_fail(&record->json, QS_TOO_DEEP, at);
    return *at == '{' ? read_inner_object(record, at, depth)
                      : read_inner_array(record, at, depth, record->arrays);
}

/* Reads the value of one of the record's own keys. A plain one needs no path. */
QS_INLINE const char *read_value(struct qs_json_record *record, const char *start, struct qs_json_ahead ahead,
                                 struct qs_span key)
{
    if (!qs_json_sees(&start, '"') && is_container(start)) {
        record->path.size = 0;
        qs_append(&record->path, key);
        return read_container(record, start, 2);
    }
    struct qs_span value;
    const char *at = qs_json_plain(&record->json, start, ahead, &record->value, &value);
    enum qs_status status = at ? qs_pending_pair(record->pending, key, value) : QS_OK;
    if (QS_RARELY(status != QS_OK))
        refuse_key(record, status, start, key);
    return at;
}

const char *qs_json_object_record(struct qs_json_record *record, const char *at)
{
    for (bool more = has_first(&at, '}'); more; more = has_next(record, &at, '}')) {
        struct qs_span key = {0};
        struct qs_json_ahead ahead = {0};
        at = read_key(record, at, &ahead, &key);
        if (at)
            at = read_value(record, at, ahead, key);
    }
    return at;
}

static const char *refuse_value(struct qs_json_record *record, enum qs_status status, const char *at)
{
    qs_json_refuse(&record->json, status, at);
    return read_inner_value(record, at, (struct qs_json_ahead){0}, 1, false);
}

const char *qs_json_wrong_record(struct qs_json_record *record, const char *at)
{
    return refuse_value(record, QS_NOT_A_RECORD, at);
}

static const char *read_pair(struct qs_json_record *record, const char *start)
{
    const char *at = start;
    struct qs_span key = {0};
    size_t count = 0;
    for (bool more = has_first(&at, ']'); more; more = has_next(record, &at, ']')) {
        at = qs_json_skip_space(at);
        if (count == 0 && *at == '"')
            at = qs_json_string(&record->json, at, &(struct qs_json_ahead){0}, &record->key, &key);
        else if (count == 1 && key.data)
            at = read_value(record, at, (struct qs_json_ahead){0}, key);
        else
            at = refuse_value(record, QS_NOT_A_PAIR, at);
        count++;
    }
    if (count != 2)
        qs_json_refuse(&record->json, QS_NOT_A_PAIR, start);
    return at;
}

const char *qs_json_pairs_record(struct qs_json_record *record, const char *at)
{
    for (bool more = has_first(&at, ']'); more; more = has_next(record, &at, ']'))
        at = qs_json_sees(&at, '[') ? read_pair(record, at) : refuse_value(record, QS_NOT_A_PAIR, at);
    return at;
}
