/* The reader of each format. Its fields lie inside the text, nest properly, and come in order.
 * Parts: list access_log w3c json logfmt table settings markup command prose */
#include "codec/read/formats.h"
#include "codec/redact/redactor.h"
#include "fuzz/input.h"

/* Each of these gives its reader one record, and returns false if that declined it. */

static bool read_list(struct qs_field_reader *reader, struct qs_span record)
{
    if (!qs_is_list_item(qs_trim(record), QS_IN_LIST, reader->rules.is_secret != NULL))
        return false;
    if (qs_read_record(reader, record) == QS_LIST_FORMAT)
        REQUIRE(reader->count == 1 && qs_equal(reader->fields[0].value, qs_trim(record)));
    return true;
}

static bool read_access_log(struct qs_field_reader *reader, struct qs_span record)
{
    return qs_read_access_log(reader, qs_trim(record));
}

static bool read_json(struct qs_field_reader *reader, struct qs_span record)
{
    record = qs_trim(record);
    if (qs_starts_container(record)) {
        const char *end = qs_read_json_value(reader, QS_NO_NAME, 0, record);
        REQUIRE(record.data < end && end <= qs_end(record));
        qs_add_prose(reader, qs_rest(record, end), QS_PLAIN);
    } else {
        qs_read_json_members(reader, record);
    }
    return true;
}

static bool read_logfmt(struct qs_field_reader *reader, struct qs_span record)
{
    if (!qs_is_logfmt(qs_trim(record)))
        return false;
    qs_read_logfmt(reader, qs_trim(record));
    return true;
}

static bool read_markup(struct qs_field_reader *reader, struct qs_span record)
{
    struct qs_markup_scan scan = {0};
    for (const char *at = record.data; at < qs_end(record);) {
        const char *end = at;
        if (*at == '<')
            end = qs_read_tag(reader, &scan, qs_rest(record, at));
        else if (*at == '(')
            end = qs_read_link(reader, &scan, qs_rest(record, at));
        REQUIRE(at <= end && end <= qs_end(record));
        at = end + (end == at);
    }
    return true;
}

static bool read_command(struct qs_field_reader *reader, struct qs_span record)
{
    return qs_read_command(reader, qs_trim(record));
}

static bool read_prose(struct qs_field_reader *reader, struct qs_span record)
{
    qs_read_prose(reader, record);
    return true;
}

static void learn_w3c_header(const struct qs_read_rules *rules, struct qs_table_header *table,
                             struct qs_span line)
{
    (void)rules;
    if (!qs_read_w3c_header(table, line) && !qs_assume_cloudfront(table, line))
        qs_read_w3c_header(table, QS_FIELD_NAME("#Fields: date cs-uri-query cs(Cookie)"));
}

static void learn_header(const struct qs_read_rules *rules, struct qs_table_header *table,
                         struct qs_span line)
{
    if (!qs_read_header(rules, table, line))
        table->delimiter = ',';
}

static const struct format {
    const char *name;
    bool (*read)(struct qs_field_reader *reader, struct qs_span record);
    void (*learn)(const struct qs_read_rules *rules, struct qs_table_header *table,
                  struct qs_span first_line);
} formats[] = {
    {"list", read_list, NULL},
    {"access_log", read_access_log, NULL},
    {"w3c", qs_read_row, learn_w3c_header},
    {"json", read_json, NULL},
    {"logfmt", read_logfmt, NULL},
    {"table", qs_read_row, learn_header},
    {"settings", qs_read_settings, NULL},
    {"markup", read_markup, NULL},
    {"command", read_command, NULL},
    {"prose", read_prose, NULL},
};

static const struct format *format;

static bool lies_in(struct qs_span part, struct qs_span whole)
{
    return whole.data <= part.data && part.size <= whole.size && qs_end(part) <= qs_end(whole);
}

/* The fields from `first` up to `end` are siblings in `text`. A fact may lie over another field. */
static void check_fields(const struct qs_field *fields, uint32_t first, uint32_t end, struct qs_span text)
{
    const char *done = text.data;
    for (uint32_t i = first; i < end; i = fields[i].end) {
        const struct qs_field *field = &fields[i];
        REQUIRE(i < field->end && field->end <= end && (qs_is_container(field) || field->end == i + 1));
        REQUIRE(field->kind <= QS_SCALAR_FIELD && field->scheme < QS_SCHEMES);
        REQUIRE(lies_in(field->value, text));
        if (field->flags & QS_IS_FACT)
            continue;
        REQUIRE(done <= field->value.data);
        if (field->flags & QS_HAS_QUOTED_NAME)
            REQUIRE(qs_end(field->name) < field->value.data);
        check_fields(fields, i + 1, field->end, field->value);
        done = qs_end(field->value);
    }
}

static void describe_field(const struct qs_field *field, struct qs_span text, struct qs_buffer *out)
{
    const size_t numbers[] = {(size_t)(field->value.data - text.data),
                              field->value.size,
                              field->end,
                              field->kind,
                              field->scheme,
                              field->flags};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        qs_append_number(out, numbers[i]);
        qs_append_byte(out, ' ');
    }
    qs_append(out, field->name);
    qs_append_byte(out, '\n');
}

static struct qs_read_rules choose_rules(struct input *input)
{
    static struct qs_key_table keys;
    if (!keys.entries.data) {
        qs_key_table_init(&keys);
        REQUIRE(qs_key_table_finish(&keys));
    }
    if (choose(input, 2))
        return qs_read_rules_for_secrets(input->kernels, &keys, '\n', false);
    struct qs_read_rules rules = {input->kernels, .line_end = '\n'};
    rules.wants_facts = choose(input, 2);
    rules.bare_urls = choose(input, 2);
    return rules;
}

static void read_records(struct input input, struct qs_buffer *out)
{
    const struct qs_read_rules rules = choose_rules(&input);
    struct qs_context context = {.knows_kind = true, .knows_table = true};
    struct qs_field_reader reader = {0};
    if (format->learn)
        format->learn(&rules, &context.table, qs_first_line(input.text, '\n'));
    qs_field_reader_init(&reader, &rules);
    qs_use_context(&reader, &context);
    for (struct qs_span rest = input.text; rest.size > 0;) {
        const struct qs_span line = qs_first_line(rest, '\n');
        const struct qs_span record = qs_extend_line(&rules, &context, rest, line);
        REQUIRE(lies_in(line, record) && lies_in(record, rest));
        reader.count = 0;
        const bool is_read = format->read(&reader, record);
        REQUIRE(is_read || reader.count == 0);
        check_fields(reader.fields, 0, reader.count, record);
        for (uint32_t i = 0; i < reader.count; i++)
            describe_field(&reader.fields[i], input.text, out);
        rest = qs_after_line(rest, record);
    }
    qs_field_reader_free(&reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct input input = read_input(data, size);
    for (format = formats; format < formats + sizeof formats / sizeof *formats; format++)
        if (runs_part(format->name))
            require_paths_agree(read_records, input);
    return 0;
}
