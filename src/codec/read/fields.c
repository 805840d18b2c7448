#include "codec/read/fields.h"

#include "codec/read/formats.h"
#include "codec/read/url_end.h"

void qs_field_reader_init(struct qs_field_reader *reader, const struct qs_read_rules *rules)
{
    reader->rules = *rules;
    reader->layers.kernels = rules->kernels;
    qs_prose_marks_init(&reader->prose_marks, rules);
    qs_url_marks_init(&reader->url_marks);
    qs_set_add_each(&reader->json_bytes, "{}[]\",: \t\r\n0123456789.+-Etruefalsn");
}

void qs_field_reader_free(struct qs_field_reader *reader)
{
    qs_arena_free(&reader->layers.arena);
    qs_buffer_free(&reader->storage);
    qs_buffer_free(&reader->columns);
}

bool qs_grow_fields(struct qs_field_reader *reader, size_t count)
{
    reader->storage.size = reader->count * sizeof *reader->fields;
    if (!qs_reserve(&reader->storage, (count + 1) * sizeof *reader->fields))
        return false;
    reader->fields = (struct qs_field *)(void *)reader->storage.data;
    return true;
}

void qs_use_context(struct qs_field_reader *reader, const struct qs_context *context)
{
    reader->context = context;
    reader->columns.size = 0;
    qs_list_columns(&context->table, &reader->columns);
}

/* A container, or a member of one that starts on an earlier line. */
QS_INLINE bool starts_like_json(struct qs_span record)
{
    switch (qs_byte_at(record, 0)) {
    case '{':
    case '[':
        return qs_starts_container(record);
    case '"': {
        const char *end = qs_read_quoted(record, false).end;
        return end && qs_starts_with(qs_skip_blanks(qs_rest(record, end)), QS_LITERAL(":"));
    }
    case '}':
        return qs_starts_with(record, QS_LITERAL("}, {")) || qs_starts_with(record, QS_LITERAL("},{"));
    default:
        return false;
    }
}

static void read_json(struct qs_field_reader *reader, struct qs_span record)
{
    if (record.data[0] == '}')
        record = qs_skip(record, qs_find_byte(record, '{'));
    if (record.data[0] != '"') {
        qs_add_prose(reader, qs_rest(record, qs_read_json_value(reader, QS_NO_NAME, 0, record)), QS_PLAIN);
        return;
    }
    const uint32_t object = qs_add_field(reader, QS_OBJECT_FIELD, QS_NO_NAME, record, QS_PLAIN, 0);
    qs_read_json_members(reader, record);
    qs_close_field(reader, object, qs_end(record));
}

static bool is_whole(struct qs_field_reader *reader, struct qs_span line, struct qs_span record)
{
    const struct qs_context *context = reader->context;
    const bool reads_secrets = reader->rules.is_secret != NULL;
    if (reader->rules.is_text || context->is_code)
        return false;
    if (reader->rules.is_operand || !context->is_document)
        return qs_is_list_item(record, reader->rules.is_operand ? QS_IN_OPERAND : QS_IN_LIST, reads_secrets);
    /* One pair that is indented is a line of code. */
    return qs_is_list_item(record, QS_IN_DOCUMENT, reads_secrets) &&
           (record.data == line.data || !qs_key_and_eq_size(record) || qs_holds_later_pair(record)) &&
           qs_is_one_url(reader, record);
}

static enum qs_format_id add_list_item(struct qs_field_reader *reader, struct qs_span record)
{
    const struct qs_syntax usual = {QS_LITERAL("&"), QS_LITERAL("=")};
    qs_add_field(reader, qs_has_address(record, &usual) ? QS_URL_FIELD : QS_QUERY_FIELD, QS_NO_NAME, record,
                 QS_PLAIN, 0);
    return QS_LIST_FORMAT;
}

/* The formats that a record shows by itself, surest first. */
static enum qs_format_id read_any(struct qs_field_reader *reader, struct qs_span line, bool may_be_whole)
{
    const struct qs_span record = qs_trim(line);
    if (starts_like_json(record)) {
        read_json(reader, record);
        return QS_JSON_FORMAT;
    }
    /* Every other format needs a blank, or does not start as a URL. */
    if (may_be_whole && qs_starts_like_web_url(record) && !qs_holds_any(record, QS_LITERAL(" \t")) &&
        is_whole(reader, line, record))
        return add_list_item(reader, record);
    if (qs_read_access_log(reader, record))
        return QS_ACCESS_LOG_FORMAT;
    /* Inside a value, only an indented option goes on with a command. */
    if ((may_be_whole || record.data > line.data || qs_byte_at(record, 0) != '-') &&
        qs_read_command(reader, record))
        return QS_COMMAND_FORMAT;
    if (reader->rules.is_secret && qs_read_settings(reader, line))
        return QS_SETTINGS_FORMAT;
    may_be_whole = may_be_whole && is_whole(reader, line, record);
    const bool prefers_whole = reader->rules.is_operand && !reader->rules.is_secret;
    if (!(may_be_whole && prefers_whole) && qs_is_logfmt(record)) {
        qs_read_logfmt(reader, record);
        return QS_LOGFMT_FORMAT;
    }
    if (may_be_whole)
        return add_list_item(reader, record);
    if (!reader->rules.is_secret && qs_read_settings(reader, line))
        return QS_SETTINGS_FORMAT;
    const uint32_t first = reader->count;
    qs_read_prose(reader, record);
    for (uint32_t i = first; reader->rules.wants_facts && i < reader->count; i = reader->fields[i].end)
        if (reader->fields[i].kind == QS_TAG_FIELD || reader->fields[i].scheme == QS_ENTITIES ||
            (reader->fields[i].kind == QS_STRING_FIELD && reader->fields[i].scheme == QS_TEXT_ESCAPES))
            return QS_MARKUP_FORMAT;
    return QS_PROSE_FORMAT;
}

enum qs_format_id qs_read_inner_record(struct qs_field_reader *reader, struct qs_span record)
{
    return read_any(reader, record, false);
}

enum qs_format_id qs_read_record(struct qs_field_reader *reader, struct qs_span record)
{
    const struct qs_table_header *table = &reader->context->table;
    if (table->delimiter && qs_read_row(reader, record))
        return table->is_w3c ? QS_W3C_FORMAT : QS_TABLE_FORMAT;
    /* An operand, or a record that ends in NUL, may be many lines. */
    if ((reader->rules.is_operand || reader->rules.line_end != '\n') && qs_holds_byte(record, '\n') &&
        (reader->rules.is_secret || !is_whole(reader, record, qs_trim(record)))) {
        qs_add_field(reader, QS_LINES_FIELD, QS_NO_NAME, record, QS_PLAIN, 0);
        return QS_PROSE_FORMAT;
    }
    if (reader->context->is_xml && !qs_holds_byte(record, '<')) {
        qs_add_prose(reader, record, QS_ENTITIES);
        return QS_MARKUP_FORMAT;
    }
    return read_any(reader, record, true);
}

void qs_read_part(struct qs_field_reader *reader, enum qs_field_kind kind, struct qs_span value)
{
    if (kind == QS_MEMBERS_FIELD)
        qs_read_json_members(reader, value);
    else
        qs_read_prose(reader, value);
}

bool qs_find_name_and_value(struct qs_field_reader *reader, uint32_t container, uint32_t *name,
                            uint32_t *value)
{
    const bool is_tag = reader->fields[container].kind == QS_TAG_FIELD;
    *name = *value = 0;
    for (uint32_t i = container + 1; i < reader->fields[container].end; i = reader->fields[i].end) {
        const struct qs_field *field = &reader->fields[i];
        const enum qs_role role = qs_role_of(reader, field->name);
        if (role == QS_ROLE_NAME && !qs_is_container(field) &&
            (!*name || qs_to_lower(field->name.data[0]) == 'k'))
            *name = i;
        else if (!*value && (role == QS_ROLE_VALUE || (is_tag && qs_is_one_of(field->name, "content "))))
            *value = i;
    }
    return *name && *value;
}
