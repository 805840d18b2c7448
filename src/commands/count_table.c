#include "commands/count_table.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHARE_WIDTH = 6, WIDEST_BAR = 24, NARROWEST_BAR = 6, NARROWEST_CELL = 12 };

/* Shown for an empty cell, which would look like a gap in the table. */
#define EMPTY QS_LITERAL("(empty)")

struct layout {
    struct screen screen;
    size_t column_count;
    size_t count_width;
    size_t *widths; /* of the cells */
    bool has_share;
    size_t bar_width;
};

static void widen_for_item(struct layout *layout, struct qs_span row)
{
    widen_for(row, layout->widths, layout->column_count, layout->screen.columns);
    for (size_t i = 0; i < layout->column_count; i++)
        if (take_cell(&row).size == 0 && layout->widths[i] < EMPTY.size)
            layout->widths[i] = EMPTY.size;
}

static size_t width_without_bar(const struct layout *layout)
{
    size_t width = layout->count_width + (layout->has_share ? GAP + SHARE_WIDTH : 0);
    for (size_t i = 0; i < layout->column_count; i++)
        width += GAP + layout->widths[i];
    return width;
}

/* Narrows the widest cells, but none below `least`, until `spare` columns of the screen are free. */
static void narrow_cells(struct layout *layout, size_t least, size_t spare)
{
    while (width_without_bar(layout) + spare > layout->screen.columns) {
        size_t *widest = layout->widths;
        for (size_t i = 1; i < layout->column_count; i++)
            widest = layout->widths[i] > *widest ? &layout->widths[i] : widest;
        if (*widest <= least)
            return;
        --*widest;
    }
}

/* In a narrow window, the bar goes first, and then the share. */
static void fit_screen(struct layout *layout)
{
    narrow_cells(layout, 3 * NARROWEST_CELL, GAP + NARROWEST_BAR);
    narrow_cells(layout, NARROWEST_CELL, 0);
    layout->has_share = width_without_bar(layout) <= layout->screen.columns;
    narrow_cells(layout, 1, 0);
    const size_t used = width_without_bar(layout) + GAP;
    if (layout->has_share && used + NARROWEST_BAR <= layout->screen.columns)
        layout->bar_width = qs_min(layout->screen.columns - used, WIDEST_BAR);
}

static void append_right(struct qs_buffer *out, const char *text, size_t width)
{
    append_repeated(out, " ", width - qs_min(strlen(text), width));
    qs_append(out, qs_string(text));
}

static void append_cells(const struct layout *layout, const char *count, struct qs_span row,
                         const char *share, struct qs_buffer *out)
{
    append_right(out, count, layout->count_width);
    size_t padding = 0;
    for (size_t i = 0; i < layout->column_count; i++) {
        const struct qs_span text = take_cell(&row);
        const struct qs_span cell = text.size > 0 ? text : EMPTY;
        size_t width = layout->widths[i];
        const bool is_cut = fit(cell, &width).size < cell.size;
        width = is_cut ? layout->widths[i] - 1 : width;
        append_repeated(out, " ", padding + GAP);
        if (text.size == 0)
            set_style(layout->screen, DIM, out);
        qs_append(out, fit(cell, &width));
        append_repeated(out, "…", is_cut);
        if (text.size == 0)
            set_style(layout->screen, PLAIN, out);
        padding = layout->widths[i] - width - is_cut;
    }
    if (layout->has_share)
        append_right(out, share, padding + GAP + SHARE_WIDTH);
}

/* To an eighth of a column. */
static void append_bar(const struct layout *layout, double part, struct qs_buffer *out)
{
    static const char *const ends[8] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    size_t eighths = (size_t)(part * 8 * (double)layout->bar_width);
    eighths += eighths == 0;
    append_repeated(out, " ", GAP);
    set_style(layout->screen, CYAN, out);
    append_repeated(out, "█", eighths / 8);
    append_repeated(out, ends[eighths % 8], 1);
    set_style(layout->screen, PLAIN, out);
}

static void append_rows(const struct count_table *table, const struct layout *layout, struct qs_buffer *out)
{
    for (const struct qs_rank *rank = table->ranks; rank < table->ranks + table->shown; rank++) {
        char count[2 * QS_NUMBER_ROOM + 1];
        char share[16];
        *qs_put_number(count, rank->item->count) = '\0';
        (void)snprintf(share, sizeof share, "%.1f%%", 100 * (double)rank->item->count / (double)table->total);
        append_cells(layout, count, qs_counts_text(rank->item), share, out);
        if (layout->bar_width > 0)
            append_bar(layout, (double)rank->item->count / (double)table->ranks->item->count, out);
        qs_append_byte(out, '\n');
    }
    const size_t hidden = table->row_count - table->shown;
    if (hidden == 0)
        return;
    set_style(layout->screen, DIM, out);
    qs_append_number(out, hidden);
    qs_append(out, hidden == 1 ? QS_LITERAL(" more row") : QS_LITERAL(" more rows"));
    append_repeated(out, " not shown; -o tsv prints all", layout->screen.columns >= 50);
    set_style(layout->screen, PLAIN, out);
    qs_append_byte(out, '\n');
}

static void append_table(const struct count_table *table, struct layout *layout, struct qs_buffer *out)
{
    struct qs_buffer names = {0};
    append_names(table->columns, table->column_count, &names);
    char highest[2 * QS_NUMBER_ROOM];
    const size_t digits = (size_t)(qs_put_number(highest, table->ranks->item->count) - highest);
    layout->count_width = digits > strlen("count") ? digits : strlen("count");
    widen_for_item(layout, qs_contents(&names));
    for (size_t i = 0; i < table->shown; i++)
        widen_for_item(layout, qs_counts_text(table->ranks[i].item));
    fit_screen(layout);

    set_style(layout->screen, BOLD, out);
    append_cells(layout, "count", qs_contents(&names), "share", out);
    set_style(layout->screen, PLAIN, out);
    qs_append_byte(out, '\n');
    append_rows(table, layout, out);
    out->failed |= names.failed;
    qs_buffer_free(&names);
}

void write_count_table(const struct count_table *table, struct screen screen, struct qs_buffer *out)
{
    struct layout layout = {screen, table->column_count,
                            .widths = calloc(table->column_count, sizeof *layout.widths), .has_share = true};
    if (layout.widths)
        append_table(table, &layout, out);
    out->failed |= !layout.widths;
    free(layout.widths);
}
