/* Makes a query of each row of a table that comes a line at a time. The header names the keys. */
#ifndef QS_TABLE_ROWS_H
#define QS_TABLE_ROWS_H

#include "codec/read/fields.h"
#include "codec/stringify/pair_list.h"

/* It starts as zeros. */
struct qs_table_rows {
    struct qs_field_reader reader;
    struct qs_context context;
    struct qs_buffer row; /* its lines so far, each with its line end */
    bool is_in_cell;      /* a quoted one, which the next line goes on with */
    struct qs_buffer base;
};

void qs_table_rows_free(struct qs_table_rows *rows);

/* Takes the first line of an input for the header, if it looks like one or `is_certain`. */
bool qs_take_header(struct qs_table_rows *rows, const struct qs_kernels *kernels, struct qs_span line,
                    bool is_certain);

bool qs_has_column(struct qs_table_rows *rows, struct qs_span name);

/* Returns QS_NEED_INPUT unless the line ends a row that has cells. */
enum qs_status qs_add_to_row(struct qs_table_rows *rows, struct qs_span line, struct qs_span line_end);

/* After QS_OK: lists that row's pairs, and leaves the cell of the column `base_name` in `base`. */
enum qs_status qs_list_row(struct qs_table_rows *rows, struct qs_span base_name, struct qs_pair_list *pairs,
                           size_t line);

#endif
