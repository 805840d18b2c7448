#include "codec/find/entry.h"

#include "codec/base/pattern.h"
#include "codec/find/har.h"
#include "codec/read/formats.h"
#include "codec/read/times.h"

#define ROLE(name) (1U << QS_ROLE_##name)

enum {
    QUERY_ROLES = ROLE(REQUEST) | ROLE(TARGET) | ROLE(PATH) | ROLE(QUERY),
    /* What counts in a request's headers, and in all that is about the response. */
    HEADER_ROLES = ROLE(REFERER) | ROLE(FORWARDED) | ROLE(HOST),
    RESPONSE_ROLES = ROLE(STATUS),
    ALL_ROLES = (1U << QS_ROLES) - 2,
};

struct search {
    struct qs_field_reader *reader;
    struct qs_log_entry *entry;
};

/* An array gives its first element. */
static uint32_t first_element(const struct qs_field_reader *reader, uint32_t number)
{
    while (reader->fields[number].kind == QS_ARRAY_FIELD && reader->fields[number].end > number + 1)
        number++;
    return number;
}

/* A name alone is no proof: a `method` may be a remote call's, and a `time` a duration. */
QS_INLINE bool suits(enum qs_role role, struct qs_span value)
{
    switch (role) {
    case QS_ROLE_METHOD:
        return qs_is_one_of(
            value, "get post head put delete options patch connect trace propfind proppatch mkcol copy move "
                   "lock unlock report search purge ");
    case QS_ROLE_STATUS:
        return value.size == 3 && qs_count_digits(value) == 3 && value.data[0] >= '1' && value.data[0] <= '5';
    case QS_ROLE_TIME:
        return qs_is_time(value) || (value.size >= 8 && value.data[2] == ':');
    default:
        return value.size > 1 || (value.size == 1 && value.data[0] != '-');
    }
}

QS_INLINE void take_field(const struct search *search, uint32_t number, qs_name_row row)
{
    struct qs_log_entry *entry = search->entry;
    const struct qs_field *field = &search->reader->fields[number];
    const enum qs_role role = qs_names[row].role;
    entry->has_several |= role == QS_ROLE_METHOD && qs_entry_has(entry, role) && row == entry->rows[role] &&
                          suits(role, field->value);
    if (QUERY_ROLES >> role & 1) {
        entry->has_several |= entry->copy_count == QS_MOST_COPIES;
        if (entry->copy_count < QS_MOST_COPIES && field->kind != QS_SCALAR_FIELD) {
            entry->copies[entry->copy_count].field = number;
            entry->copies[entry->copy_count++].row = row;
        }
    } else if ((!qs_entry_has(entry, role) || row < entry->rows[role]) &&
               (field->flags & QS_IS_FACT || suits(role, field->value))) {
        entry->roles |= 1U << role;
        entry->fields[role] = number;
        entry->rows[role] = row;
    }
}

/* A list such as [{"name":"Referer","value":"/"}]. OpenTelemetry wraps each value in an object. */
static void search_list(const struct search *search, uint32_t list, uint32_t roles)
{
    struct qs_field_reader *reader = search->reader;
    for (uint32_t i = list + 1, name, value; i < reader->fields[list].end; i = reader->fields[i].end) {
        if (!qs_find_name_and_value(reader, i, &name, &value))
            continue;
        const qs_name_row row = qs_row_of(&reader->rows, reader->fields[name].value);
        value += qs_is_container(&reader->fields[value]) && reader->fields[value].end > value + 1;
        if (roles >> qs_names[row].role & 1 && !qs_is_container(&reader->fields[value]))
            take_field(search, value, row);
    }
}

static void search_fields(const struct search *search, uint32_t first, uint32_t end, struct qs_span container,
                          uint32_t roles)
{
    struct qs_field_reader *reader = search->reader;
    const struct qs_field *const fields = reader->fields;
    for (uint32_t i = first, next; i < end; i = next) {
        const struct qs_field *field = &fields[i];
        next = i + 1;
        qs_name_row row = qs_row_of(&reader->rows, field->name);
        if (QS_RARELY(qs_names[row].role == QS_ROLE_PARTIAL) && container.size > 0)
            row = qs_look_up_member(container, field->name);
        const enum qs_role role = qs_names[row].role;
        if (!qs_is_container(field)) {
            if (roles >> role & 1)
                take_field(search, i, row);
            continue;
        }
        next = field->end;
        const uint32_t inner = roles & (role == QS_ROLE_HEADERS    ? HEADER_ROLES
                                        : role == QS_ROLE_RESPONSE ? RESPONSE_ROLES
                                                                   : ALL_ROLES);
        if (field->kind == QS_OBJECT_FIELD && inner != 0 && role != QS_ROLE_QUERY &&
            role != QS_ROLE_PARAMETERS)
            search_fields(search, i + 1, field->end, field->name, inner);
        else if (role == QS_ROLE_HEADERS || role == QS_ROLE_ATTRIBUTES)
            search_list(search, i, inner);
        else if (field->kind == QS_ARRAY_FIELD && role == QS_ROLE_QUERY && roles >> role & 1)
            take_field(search, i, row);
        else if (roles & HEADER_ROLES & 1U << role &&
                 !qs_is_container(&reader->fields[first_element(reader, i)]))
            take_field(search, first_element(reader, i), row);
    }
}

static struct qs_text decoded(struct qs_field_reader *reader, const struct qs_log_entry *entry,
                              const struct qs_view *view, uint32_t number)
{
    const struct qs_field *field = &reader->fields[number];
    const struct qs_text value = qs_value_of(reader, field, view);
    return QS_RARELY(qs_entry_has(entry, QS_ROLE_CLOUDFRONT)) && field->scheme != QS_CLOUDFRONT
               ? qs_decode(&reader->layers, value, QS_CLOUDFRONT)
               : value;
}

struct qs_text qs_entry_value(struct qs_field_reader *reader, const struct qs_log_entry *entry,
                              const struct qs_view *view, enum qs_role role)
{
    return qs_entry_has(entry, role) ? decoded(reader, entry, view, entry->fields[role])
                                     : (struct qs_text){QS_NO_NAME, NULL};
}

/* Takes the method and the protocol off a request line, and returns the method. */
static struct qs_span take_method(const struct qs_kernels *kernels, struct qs_span *value)
{
    struct qs_request request;
    const struct qs_span method =
        qs_first(*value, qs_is_upper(qs_byte_at(*value, 0)) ? qs_find_byte(*value, ' ') : value->size);
    if (method.size == value->size)
        return qs_first(method, 0);
    if (qs_find_request(kernels, *value, &request) && request.method.data == method.data)
        *value = request.target;
    else if (suits(QS_ROLE_METHOD, method))
        *value = qs_skip(*value, method.size + 1);
    return qs_first(method, value->data > method.data ? method.size : 0);
}

void qs_read_named_value(struct qs_field_reader *reader, const struct qs_find_rules *rules,
                         struct qs_text value, bool is_query, struct qs_match *match)
{
    const bool is_dash = qs_equal(value.span, QS_LITERAL("-"));
    take_method(rules->kernels, &value.span);
    match->carrier = is_dash ? QS_COLUMN : QS_FIELD;
    value.span.size -= is_dash;
    if (!qs_starts_with(value.span, QS_LITERAL("?")) && (is_query || value.span.size == 0))
        qs_read_query(&reader->layers, rules, value, match);
    else if (is_query || !qs_holds(value.span, rules->syntax.eq))
        qs_read_url(&reader->layers, rules, value, match);
    else
        qs_read_alone(&reader->layers, rules, value, match);
}

/* Returns false if the field does not hold what its name says: a `query` may be SQL, and a `path` a file's.
 */
QS_INLINE bool read_copy(struct qs_field_reader *reader, const struct qs_find_rules *rules,
                         const struct qs_view *view, enum qs_format_id format, struct qs_log_entry *entry,
                         struct qs_copy *copy)
{
    const enum qs_role role = qs_names[copy->row].role;
    copy->match = (struct qs_match){.carrier = format == QS_ACCESS_LOG_FORMAT ? QS_REQUEST : QS_FIELD};
    if (QS_RARELY(qs_is_container(&reader->fields[copy->field])))
        return rules->every_copy && qs_read_pair_list(reader, copy->field, view, &copy->match);
    struct qs_text value = decoded(reader, entry, view, copy->field);
    if (role == QS_ROLE_QUERY) {
        if (format != QS_W3C_FORMAT &&
            qs_holds_any(qs_first(value.span, qs_find_byte(value.span, '=')), QS_LITERAL(" {\n")))
            return false;
        qs_read_named_value(reader, rules, value, true, &copy->match);
        if (format == QS_W3C_FORMAT || qs_entry_has(entry, QS_ROLE_CLOUDFRONT))
            copy->match.carrier = QS_COLUMN;
        return true;
    }
    if (role == QS_ROLE_REQUEST)
        entry->method = take_method(rules->kernels, &value.span);
    if (format != QS_ACCESS_LOG_FORMAT && !qs_starts_like_url(value.span) &&
        !qs_equal(value.span, QS_LITERAL("*")))
        return false;
    qs_read_url(&reader->layers, rules, value, &copy->match);
    return true;
}

/* The query is that of the best field that has one. With none, every field that would have it is a copy. */
static void choose_query(struct qs_log_entry *entry)
{
    const struct qs_copy *best = NULL;
    const struct qs_copy *address = NULL;
    bool has_full_field = false;
    for (const struct qs_copy *copy = entry->copies; copy < entry->copies + entry->copy_count; copy++) {
        const enum qs_role role = qs_names[copy->row].role;
        if (copy->match.carrier == QS_PAIR_LIST)
            continue;
        has_full_field |= role != QS_ROLE_PATH;
        if (copy->match.query.size > 0 && (!best || copy->row < best->row))
            best = copy;
        if (role != QS_ROLE_QUERY && (!address || copy->row < address->row))
            address = copy;
    }
    const struct qs_copy *chosen = best ? best : address ? address : entry->copies;
    for (struct qs_copy *copy = entry->copies; copy < entry->copies + entry->copy_count; copy++)
        copy->is_copy =
            copy->match.carrier == QS_PAIR_LIST ||
            (best ? qs_equal(copy->match.query, best->match.query)
                  : qs_names[copy->row].role != QS_ROLE_PATH || (!has_full_field && copy == chosen));
    entry->query = &chosen->match;
    entry->address = best && qs_names[best->row].role != QS_ROLE_QUERY ? &best->match
                     : address                                         ? &address->match
                                                                       : NULL;
}

bool qs_read_entry(struct qs_field_reader *reader, const struct qs_find_rules *rules,
                   struct qs_siblings fields, enum qs_format_id format, struct qs_log_entry *entry)
{
    /* Only the facts that are wanted are worth checking. */
    const uint32_t needed =
        QUERY_ROLES | ROLE(METHOD) | ROLE(STATUS) | ROLE(REFERER) | ROLE(MESSAGE) | ROLE(CLOUDFRONT);
    entry->roles = 0;
    entry->copy_count = 0;
    entry->has_several = false;
    entry->method = QS_NO_NAME;
    entry->query = entry->address = NULL;
    search_fields(&(struct search){reader, entry}, fields.first, fields.end, QS_NO_NAME,
                  rules->facts ? ALL_ROLES : needed);
    const bool is_log = format == QS_ACCESS_LOG_FORMAT || format == QS_W3C_FORMAT;
    bool may_be_entry = is_log || entry->roles & (ROLE(METHOD) | ROLE(STATUS));
    for (size_t i = 0; !may_be_entry && i < entry->copy_count; i++)
        may_be_entry = qs_names[entry->copies[i].row].role == QS_ROLE_REQUEST;
    size_t count = 0;
    bool has_request = false;
    for (size_t i = 0; may_be_entry && i < entry->copy_count; i++) {
        struct qs_copy *copy = &entry->copies[count];
        copy->field = entry->copies[i].field;
        copy->row = entry->copies[i].row;
        if (!read_copy(reader, rules, fields.view, format, entry, copy))
            continue;
        for (size_t j = 0; j < count; j++)
            entry->has_several |= entry->copies[j].row == copy->row &&
                                  qs_names[copy->row].role == QS_ROLE_TARGET &&
                                  !qs_equal(entry->copies[j].match.query, copy->match.query);
        has_request |= qs_names[copy->row].role != QS_ROLE_QUERY || is_log;
        count++;
    }
    entry->copy_count = count;
    if (!has_request || (entry->has_several && !is_log) ||
        !(is_log || entry->roles & (ROLE(METHOD) | ROLE(STATUS)) || entry->method.size > 0))
        return format == QS_ACCESS_LOG_FORMAT;
    choose_query(entry);
    return true;
}

static bool starts_name(struct qs_span name, struct qs_span part, bool ignores_case)
{
    if (part.size == 0 || part.size > name.size || (part.size < name.size && name.data[part.size] != '.'))
        return false;
    return qs_compare(qs_first(name, part.size), part, ignores_case) == 0;
}

/* A name may hold dots itself, so each field whose name starts it is tried. */
static uint32_t find_field(struct qs_field_reader *reader, uint32_t first, uint32_t end, struct qs_span name,
                           bool ignores_case)
{
    for (uint32_t i = first; i < end; i = reader->fields[i].end) {
        struct qs_span own = reader->fields[i].name;
        uint32_t value = i;
        uint32_t label;
        if (own.size == 0 && qs_is_container(&reader->fields[i])) {
            const bool is_pair = qs_find_name_and_value(reader, i, &label, &value);
            own = is_pair && starts_name(name, reader->fields[label].value, ignores_case)
                      ? reader->fields[label].value
                      : own;
            /* The object of a record, or the first of an array. */
            const uint32_t found = own.size == 0 && (i == first || !qs_is_container(&reader->fields[first]))
                                       ? find_field(reader, i + 1, reader->fields[i].end, name, ignores_case)
                                       : UINT32_MAX;
            if (found != UINT32_MAX)
                return found;
        }
        if (!starts_name(name, own, ignores_case))
            continue;
        const uint32_t found = own.size == name.size
                                   ? first_element(reader, value)
                                   : find_field(reader, value + 1, reader->fields[value].end,
                                                qs_skip(name, own.size + 1), ignores_case);
        if (found != UINT32_MAX)
            return found;
    }
    return UINT32_MAX;
}

uint32_t qs_find_field(struct qs_field_reader *reader, struct qs_siblings fields, struct qs_span name)
{
    uint32_t found = find_field(reader, fields.first, fields.end, name, false);
    if (found == UINT32_MAX)
        found = find_field(reader, fields.first, fields.end, name, true);
    return found == UINT32_MAX ? fields.end : found;
}
