/* Writes the cells of a row, so that each stays one cell of text wherever the row is read. */
#ifndef QS_ROW_WRITER_H
#define QS_ROW_WRITER_H

#include "codec/text/quote.h"
#include "codec/text/repair.h"

enum qs_row_format { QS_ROW_TSV, QS_ROW_CSV, QS_ROW_JSON };

struct qs_row_rules {
    enum qs_row_format format;
    bool oneline;         /* in TSV, a cell with a control byte is in quoted form */
    bool guards_formulas; /* in TSV and CSV */
    bool terminal;
};

struct qs_row_writer {
    struct qs_row_rules rules;
    struct qs_quoter quoter;
    struct qs_set csv_specials;
    struct qs_repairer json;
};

void qs_row_writer_init(struct qs_row_writer *writer, const struct qs_kernels *kernels,
                        struct qs_row_rules rules);
void qs_row_writer_free(struct qs_row_writer *writer);

enum qs_cell_kind {
    QS_CELL_INPUT,
    QS_CELL_OWN,     /* the user's own text, which needs no guard */
    QS_CELL_MISSING, /* empty, or null */
};

/* Both texts are padded. Only JSON writes the name. */
struct qs_cell {
    struct qs_span name, text;
    enum qs_cell_kind kind;
};

/* What stands between two cells. The braces of JSON and the line end are left to the caller. */
static inline char qs_cell_separator(enum qs_row_format format)
{
    return format == QS_ROW_TSV ? '\t' : ',';
}

void qs_write_any_cell(struct qs_row_writer *writer, const struct qs_cell *cell, struct qs_buffer *out);

static inline void qs_write_cell(struct qs_row_writer *writer, const struct qs_cell *cell,
                                 struct qs_buffer *out)
{
    if (writer->rules.format == QS_ROW_TSV && !writer->rules.guards_formulas)
        qs_append_shown(out, &writer->quoter, cell->text);
    else
        qs_write_any_cell(writer, cell, out);
}

#endif
