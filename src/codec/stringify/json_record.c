#include "codec/stringify/json_record.h"

#include "codec/stringify/bracket_arrays.h"

/* A refusal does not stop the reading: the end of the record must still be found. */

void qs_json_record_init(struct qs_json_record *record, struct qs_pending_pairs *pending,
                         const struct qs_input_rules *rules)
{
    *record = (struct qs_json_record){.pending = pending,
                                      .rules = rules,
                                      .holds_pairs = rules->nested && rules->arrays == QS_ARRAYS_BRACKETS,
                                      .held.table.seed = rules->seed};
    qs_json_text_init(&record->json);
    qs_set_add_each(&record->path_marks, rules->dots ? "[]." : "[]");
}

void qs_json_record_free(struct qs_json_record *record)
{
    qs_buffer_free(&record->json.bitmap);
    qs_buffer_free(&record->path);
    qs_buffer_free(&record->refused_key);
    qs_buffer_free(&record->base);
    qs_buffer_free(&record->key);
    qs_buffer_free(&record->value);
    qs_pair_list_free(&record->held);
}

static bool is_refused(const struct qs_json_record *record)
{
    return record->json.refusal.status != QS_OK;
}

static void refuse_key(struct qs_json_record *record, enum qs_status status, const char *at,
                       struct qs_span key)
{
    if (!is_refused(record))
        qs_append(&record->refused_key, key);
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

QS_INLINE void add_name_to_path(struct qs_json_record *record, struct qs_span name)
{
    char *at = qs_reserve(&record->path, name.size + 2);
    if (!at)
        return;
    *at = record->rules->dots ? '.' : '[';
    at = qs_put_padded(at + 1, name, QS_USUAL_KEY);
    *at = ']';
    qs_commit(&record->path, at + !record->rules->dots);
}

QS_INLINE void add_index_to_path(struct qs_json_record *record, enum qs_arrays style, uint32_t index)
{
    char *at = qs_reserve(&record->path, QS_NUMBER_ROOM + 2);
    if (at)
        qs_commit(&record->path, qs_put_subscript(at, style, index));
}

/* A container's key is written for each of its values, so a small record could ask for a vast query. */
QS_INLINE enum qs_status add_inner_pair(struct qs_json_record *record, const char *at, struct qs_span value)
{
    size_t offset = (size_t)(at - record->start);
    record->path_bytes += record->path.size;
    if (record->path.failed)
        return QS_NO_MEMORY;
    if (record->path_bytes > QS_FREE_GROWTH + QS_MAX_GROWTH * offset)
        return QS_QUERY_TOO_LARGE;
    if (record->holds_pairs)
        return qs_pair_list_add(&record->held, qs_contents(&record->path), value, offset);
    return qs_pending_pair(record->pending, qs_contents(&record->path), value);
}

static const char *read_container(struct qs_json_record *record, const char *start, unsigned depth);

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
    enum qs_status status =
        joins_last ? qs_pending_more(record->pending, value) : add_inner_pair(record, start, value);
    if (status != QS_OK)
        refuse_key(record, status, start, qs_contents(&record->path));
    return at;
}

static const char *read_inner_object(struct qs_json_record *record, const char *at, unsigned depth)
{
    const size_t path_size = record->path.size;
    if (!record->rules->nested && holds_values(at))
        refuse_key(record, QS_NEEDS_NESTED, at, qs_contents(&record->path));
    for (bool more = has_first(&at, '}'); more; more = has_next(record, &at, '}')) {
        const char *start = qs_json_skip_space(at);
        struct qs_span name = {0};
        struct qs_json_ahead ahead = {0};
        at = read_key(record, start, &ahead, &name);
        if (!at)
            return NULL;
        add_name_to_path(record, name);
        size_t mark = record->pending->kernels->find(name, &record->path_marks);
        if (name.size == 0 || mark < name.size)
            refuse_key(record,
                       mark < name.size && name.data[mark] == '.' ? QS_DOT_IN_NAME : QS_BAD_INNER_NAME, start,
                       qs_contents(&record->path));
        at = read_inner_value(record, qs_json_skip_space(at), ahead, depth, false);
        record->path.size = path_size;
    }
    return at;
}

/* Only indexes can tell deeper values apart, so at the first of those it starts again with them. */
static const char *read_inner_array(struct qs_json_record *record, const char *start, unsigned depth,
                                    enum qs_arrays style)
{
    const size_t query_size = record->pending->text.size;
    const size_t path_bytes = record->path_bytes;
    struct qs_listed_array array = {qs_pair_list_count(&record->held), record->path.size,
                                    .dots = record->rules->dots};
    const char *at = start;
    for (bool more = has_first(&at, ']'); more; more = has_next(record, &at, ']')) {
        at = qs_json_skip_space(at);
        array.is_deep |= holds_values(at);
        if (array.is_deep && !record->rules->nested)
            refuse_key(record, QS_NEEDS_NESTED, at, qs_contents(&record->path));
        if (array.is_deep && style != QS_ARRAYS_INDEX) {
            qs_pending_rewind(record->pending, query_size);
            record->path_bytes = path_bytes;
            return read_inner_array(record, start, depth, QS_ARRAYS_INDEX);
        }
        add_index_to_path(record, style, (uint32_t)array.length++);
        at = read_inner_value(record, at, (struct qs_json_ahead){0}, depth,
                              style == QS_ARRAYS_COMMA && record->pending->text.size > query_size);
        record->path.size = array.path_size;
    }
    if (at && record->holds_pairs && !is_refused(record)) {
        array.most_names = (size_t)(at - start);
        if (!qs_drop_indexes(&record->held, array))
            qs_json_refuse(&record->json, QS_NO_MEMORY, start);
    }
    return at;
}

/* After a fault in the container at `start`. Returns NULL. */
static const char *note_unclosed(struct qs_json_record *record, const char *start)
{
    record->unclosed.starts[record->unclosed.count++] = start;
    return NULL;
}

static const char *read_container(struct qs_json_record *record, const char *start, unsigned depth)
{
    if (depth > QS_MAX_DEPTH)
        return qs_json_fail(&record->json, QS_TOO_DEEP, start);
    enum qs_arrays style = record->holds_pairs ? QS_ARRAYS_INDEX : record->rules->arrays;
    const char *end = *start == '{' ? read_inner_object(record, start, depth)
                                    : read_inner_array(record, start, depth, style);
    return end ? end : note_unclosed(record, start);
}

static void write_held_pairs(struct qs_json_record *record)
{
    size_t refused;
    enum qs_status status = qs_pair_list_write(&record->held, record->pending, QS_ARRAYS_REPEAT, &refused);
    if (status != QS_OK) {
        const struct qs_listed_pair *pair = qs_pair_list_at(&record->held, refused);
        refuse_key(record, status, record->start + pair->origin,
                   qs_pair_list_field(&record->held, pair->key));
    }
}

/* Reads a container that is the value of one of the record's own keys. */
QS_OUTLINE const char *read_outer_container(struct qs_json_record *record, const char *start,
                                            struct qs_span key)
{
    if (record->rules->dots && key.size == 0 && holds_values(start))
        qs_json_refuse(&record->json, QS_BAD_INNER_NAME, start);
    record->path.size = 0;
    qs_append(&record->path, key);
    qs_pair_list_clear(&record->held);
    const char *end = read_container(record, start, 2);
    if (end && record->holds_pairs && !is_refused(record))
        write_held_pairs(record);
    return end;
}

/* Reads the value of one of the record's own keys. A plain one needs no path. */
QS_INLINE const char *read_value(struct qs_json_record *record, const char *start, struct qs_json_ahead ahead,
                                 struct qs_span key)
{
    if (QS_RARELY(record->rules->dots) && qs_holds_byte(key, '.'))
        refuse_key(record, QS_DOT_IN_NAME, qs_json_skip_space(start), key);
    if (!qs_json_sees(&start, '"') && is_container(start))
        return read_outer_container(record, start, key);
    struct qs_span value;
    const char *at = qs_json_plain(&record->json, start, ahead, &record->value, &value);
    enum qs_status status = at ? qs_pending_pair(record->pending, key, value) : QS_OK;
    if (QS_RARELY(status != QS_OK))
        refuse_key(record, status, start, key);
    return at;
}

QS_INLINE const char *read_member(struct qs_json_record *record, const char *at)
{
    struct qs_span key = QS_LITERAL("");
    struct qs_json_ahead ahead = {0};
    const char *value = read_key(record, at, &ahead, &key);
    const char *end = value ? read_value(record, value, ahead, key) : NULL;
    if (end && !record->rules->dots) /* under that rule, no key is plain until it is checked */
        qs_learn_layout(&record->layout, value - 1, end);
    return end;
}

/* Reads the members but for the base, which is kept if `keeps_base`. */
static const char *read_other_members(struct qs_json_record *record, const char *at, bool keeps_base)
{
    for (bool more = has_first(&at, '}'); more; more = has_next(record, &at, '}')) {
        struct qs_span key = QS_LITERAL("");
        struct qs_span base;
        struct qs_json_ahead ahead = {0};
        if (!(at = read_key(record, at, &ahead, &key)))
            return NULL;
        if (!qs_equal(key, record->rules->base_name) || !qs_json_sees(&at, '"')) {
            at = read_value(record, at, ahead, key);
        } else if ((at = qs_json_plain(&record->json, at, ahead, &record->value, &base)) && keeps_base) {
            record->base.size = 0;
            qs_append(&record->base, base);
        }
    }
    return at;
}

/* The base is written first, and may be the last member, so the object is read twice. */
QS_OUTLINE const char *read_object_with_base(struct qs_json_record *record, const char *start)
{
    record->base.size = 0;
    qs_pending_set_base(record->pending, qs_first(record->rules->base_name, 0));
    const char *end = read_other_members(record, start, true);
    if (!end || is_refused(record))
        return end;
    if (!qs_pending_set_base(record->pending, qs_contents(&record->base))) {
        qs_json_refuse(&record->json, record->base.failed ? QS_NO_MEMORY : QS_NO_BASE, start);
        return end;
    }
    qs_json_record_begin(record, start);
    return read_other_members(record, start, false);
}

const char *qs_json_object_record(struct qs_json_record *record, const char *at)
{
    if (QS_RARELY(record->rules->base_name.size > 0))
        return read_object_with_base(record, at);
    for (bool more = has_first(&at, '}'); more; more = has_next(record, &at, '}'))
        if (!qs_copy_plain_members(&record->json, record->pending, &at, &record->layout))
            at = read_member(record, at);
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
    return at ? at : note_unclosed(record, start);
}

const char *qs_json_pairs_record(struct qs_json_record *record, const char *at)
{
    if (record->rules->base_name.size > 0)
        qs_json_refuse(&record->json, QS_NO_BASE, at);
    for (bool more = has_first(&at, ']'); more; more = has_next(record, &at, ']'))
        at = qs_json_sees(&at, '[') ? read_pair(record, at) : refuse_value(record, QS_NOT_A_PAIR, at);
    return at;
}
