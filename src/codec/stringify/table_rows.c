#include "codec/stringify/table_rows.h"

#include "codec/read/formats.h"

void qs_table_rows_free(struct qs_table_rows *rows)
{
    qs_field_reader_free(&rows->reader);
    qs_buffer_free(&rows->row);
    qs_buffer_free(&rows->base);
}

bool qs_take_header(struct qs_table_rows *rows, const struct qs_kernels *kernels, struct qs_span line,
                    bool is_certain)
{
    if (line.size > QS_LONGEST_HEADER || (!is_certain && (qs_holds_byte(line, '=') || line.data[0] == '#')))
        return false;
    const struct qs_read_rules rules = {.kernels = kernels, .line_end = '\n'};
    struct qs_table_header *table = &rows->context.table;
    /* Other commands must be sure of a header. Here it could only be a key with a comma and no value. */
    if (!qs_read_header(&rules, table, line)) {
        if (!is_certain && !qs_holds_byte(line, ','))
            return false;
        table->delimiter = qs_holds_byte(line, '\t') ? '\t' : ',';
        table->columns = 1;
        table->size = (uint32_t)line.size;
        qs_put(table->line, line);
    }
    qs_field_reader_init(&rows->reader, &rules);
    qs_use_context(&rows->reader, &rows->context);
    table->columns = (uint32_t)(rows->reader.columns.size / sizeof(struct qs_span));
    rows->is_in_cell = false;
    return true;
}

bool qs_has_column(struct qs_table_rows *rows, struct qs_span name)
{
    const struct qs_span *columns = (const struct qs_span *)(void *)rows->reader.columns.data;
    for (uint32_t i = 0; i < rows->context.table.columns; i++)
        if (qs_equal(qs_decode(&rows->reader.layers, (struct qs_text){columns[i], NULL}, QS_CSV_QUOTES).span,
                     name))
            return true;
    return false;
}

/* Only an odd number of quotes can close a cell, so most lines of a long one need no new look at the row. */
enum qs_status qs_add_to_row(struct qs_table_rows *rows, struct qs_span line, struct qs_span line_end)
{
    if (!rows->is_in_cell)
        rows->row.size = 0;
    if (!rows->is_in_cell && qs_trim(line).size == 0)
        return QS_NEED_INPUT;
    qs_append(&rows->row, line);
    qs_append(&rows->row, line_end);
    if (rows->row.failed || rows->row.size > QS_MAX_RECORD) {
        rows->is_in_cell = false;
        return rows->row.failed ? QS_NO_MEMORY : QS_TOO_LARGE;
    }
    if (!rows->is_in_cell || rows->reader.rules.kernels->count(line, '"') % 2 == 1)
        rows->is_in_cell = qs_row_size(&rows->context.table, qs_contents(&rows->row)) == rows->row.size;
    if (rows->is_in_cell)
        return QS_NEED_INPUT;
    rows->row.size -= line_end.size;
    rows->reader.count = 0;
    const bool fits = qs_read_row(&rows->reader, qs_contents(&rows->row));
    if (qs_field_reader_failed(&rows->reader))
        return QS_NO_MEMORY;
    return !fits ? QS_RAGGED_ROW : rows->reader.count > 0 ? QS_OK : QS_NEED_INPUT;
}

enum qs_status qs_list_row(struct qs_table_rows *rows, struct qs_span base_name, struct qs_pair_list *pairs,
                           size_t line)
{
    struct qs_field_reader *reader = &rows->reader;
    enum qs_status status = QS_OK;
    qs_arena_release(&reader->layers.arena, (struct qs_arena_mark){0});
    qs_pair_list_clear(pairs);
    rows->base.size = 0;
    for (uint32_t i = 0; i < reader->count && status == QS_OK; i++) {
        const struct qs_span key =
            qs_decode(&reader->layers, (struct qs_text){reader->fields[i].name, NULL}, QS_CSV_QUOTES).span;
        const struct qs_span value = qs_value_of(reader, &reader->fields[i], NULL).span;
        if (base_name.size > 0 && rows->base.size == 0 && qs_equal(key, base_name))
            qs_append(&rows->base, value);
        else if (value.size > 0)
            status = qs_pair_list_add(pairs, key, value, line);
    }
    return rows->base.failed || qs_field_reader_failed(reader) ? QS_NO_MEMORY : status;
}
