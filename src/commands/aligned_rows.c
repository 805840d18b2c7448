#include "commands/aligned_rows.h"

enum { MEASURED_BYTES = 1 << 20 };

static struct qs_span take_row(struct qs_span *rows)
{
    const struct qs_span row = qs_first(*rows, qs_find_byte(*rows, '\n'));
    *rows = qs_skip(*rows, qs_min(row.size + 1, rows->size));
    return row;
}

/* A cell that is too wide pushes the next ones only as far as it must. */
static void append_row(const struct aligner *aligner, struct qs_span row, struct qs_buffer *out)
{
    size_t used = 0;
    for (size_t i = 0, start = 0; row.size > 0 && i < aligner->config->column_count; i++) {
        const struct qs_span cell = take_cell(&row);
        const size_t padding = i == 0 ? 0 : start > used + GAP ? start - used : GAP;
        size_t width = SIZE_MAX;
        append_repeated(out, " ", padding);
        qs_append(out, fit(cell, &width));
        used += padding + width;
        start += aligner->widths[i] + GAP;
    }
}

static void append_rows(const struct aligner *aligner, struct qs_span rows, struct qs_buffer *out)
{
    while (rows.size > 0) {
        append_row(aligner, take_row(&rows), out);
        qs_append_byte(out, '\n');
    }
}

/* One very long cell must not push every row off the screen. */
static void start_table(struct aligner *aligner, struct qs_buffer *out)
{
    const size_t count = aligner->config->column_count;
    aligner->widths = qs_reserve_array(&aligner->width_storage, count, sizeof *aligner->widths);
    out->failed |= !aligner->widths;
    if (!aligner->widths)
        return;
    memset(aligner->widths, 0, count * sizeof *aligner->widths);
    struct qs_buffer names = {0};
    append_names(aligner->config->columns, count, &names);
    widen_for(qs_contents(&names), aligner->widths, count, SIZE_MAX);
    for (struct qs_span rows = qs_contents(&aligner->first_rows); rows.size > 0;)
        widen_for(take_row(&rows), aligner->widths, count, aligner->screen.columns / 2);

    set_style(aligner->screen, BOLD, out);
    append_row(aligner, qs_contents(&names), out);
    set_style(aligner->screen, PLAIN, out);
    qs_append_byte(out, '\n');
    append_rows(aligner, qs_contents(&aligner->first_rows), out);
    out->failed |= names.failed;
    qs_buffer_free(&names);
}

static void align(void *state, struct qs_span rows, bool is_last, struct qs_buffer *out)
{
    struct aligner *aligner = state;
    if (aligner->widths) {
        append_rows(aligner, rows, out);
        return;
    }
    qs_append(&aligner->first_rows, rows);
    out->failed |= aligner->first_rows.failed;
    if (aligner->first_rows.size > (is_last ? 0 : MEASURED_BYTES))
        start_table(aligner, out);
}

struct output_filter aligning_filter(struct aligner *aligner)
{
    return (struct output_filter){aligner, align};
}

void aligner_free(struct aligner *aligner)
{
    qs_buffer_free(&aligner->first_rows);
    qs_buffer_free(&aligner->width_storage);
}
