#include "commands/count_table.h"

#include "codec/text/utf8.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

enum { GAP = 2, SHARE_WIDTH = 6, WIDEST_BAR = 24, NARROWEST_BAR = 6, NARROWEST_CELL = 12 };

#define BOLD "\x1B[1m"
#define DIM "\x1B[2m"
#define CYAN "\x1B[36m"
#define PLAIN "\x1B[0m"

struct layout {
    struct screen screen;
    size_t column_count;
    size_t count_width;
    size_t *widths; /* of the cells */
    bool has_share;
    size_t bar_width;
};

struct screen measure_screen(bool has_colour)
{
    struct winsize size = {0};
    (void)ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return (struct screen){size.ws_col > 0 ? size.ws_col : 80, size.ws_row > 0 ? size.ws_row : 24,
                           has_colour};
}

/* The start of `text` that fits in `*width` columns, which then becomes its width. */
static struct qs_span fit(struct qs_span text, size_t *width)
{
    size_t used = 0;
    const char *at = text.data;
    while (at < qs_end(text)) {
        const struct qs_character character = qs_first_character(qs_between(at, qs_end(text)));
        const struct qs_span bytes = {at, character.size};
        int columns = character.valid && bytes.size > 1 ? wcwidth((wchar_t)qs_code_point(bytes)) : 1;
        size_t next = used + (size_t)abs(columns);
        if (next > *width)
            break;
        used = next;
        at += character.size;
    }
    *width = used;
    return qs_between(text.data, at);
}

static struct qs_span take_cell(struct qs_span *row)
{
    struct qs_span cell = qs_first(*row, qs_find_byte(*row, '\t'));
    *row = qs_skip(*row, qs_min(cell.size + 1, row->size));
    return cell;
}

static void widen_for(struct layout *layout, struct qs_span row)
{
    for (size_t i = 0; i < layout->column_count; i++) {
        size_t width = layout->screen.columns;
        fit(take_cell(&row), &width);
        layout->widths[i] = width > layout->widths[i] ? width : layout->widths[i];
    }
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

static void append_repeated(struct qs_buffer *out, const char *text, size_t count)
{
    while (count-- > 0)
        qs_append(out, qs_string(text));
}

static void set_style(const struct layout *layout, const char *style, struct qs_buffer *out)
{
    append_repeated(out, style, layout->screen.has_colour);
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
        const struct qs_span cell = take_cell(&row);
        size_t width = layout->widths[i];
        const bool is_cut = fit(cell, &width).size < cell.size;
        width = is_cut ? layout->widths[i] - 1 : width;
        append_repeated(out, " ", padding + GAP);
        qs_append(out, fit(cell, &width));
        append_repeated(out, "…", is_cut);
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
    set_style(layout, CYAN, out);
    append_repeated(out, "█", eighths / 8);
    append_repeated(out, ends[eighths % 8], 1);
    set_style(layout, PLAIN, out);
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
    set_style(layout, DIM, out);
    qs_append_number(out, hidden);
    qs_append(out, hidden == 1 ? QS_LITERAL(" more row") : QS_LITERAL(" more rows"));
    append_repeated(out, " not shown; -o tsv prints all", layout->screen.columns >= 50);
    set_style(layout, PLAIN, out);
    qs_append_byte(out, '\n');
}

static void append_table(const struct count_table *table, struct layout *layout, struct qs_buffer *out)
{
    struct qs_buffer names = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        const struct qs_span name = table->columns[i].name;
        if (qs_harms_terminal(name) || qs_holds_any(name, QS_LITERAL("\t\n")))
            qs_append_quoted(&names, name, true);
        else
            qs_append(&names, name);
        qs_append_byte(&names, '\t');
    }
    char highest[2 * QS_NUMBER_ROOM];
    const size_t digits = (size_t)(qs_put_number(highest, table->ranks->item->count) - highest);
    layout->count_width = digits > strlen("count") ? digits : strlen("count");
    widen_for(layout, qs_contents(&names));
    for (size_t i = 0; i < table->shown; i++)
        widen_for(layout, qs_counts_text(table->ranks[i].item));
    fit_screen(layout);

    set_style(layout, BOLD, out);
    append_cells(layout, "count", qs_contents(&names), "share", out);
    set_style(layout, PLAIN, out);
    qs_append_byte(out, '\n');
    append_rows(table, layout, out);
    out->failed |= names.failed;
    qs_buffer_free(&names);
}

/* The widths of characters must not depend on the user's locale. */
void write_count_table(const struct count_table *table, struct screen screen, struct qs_buffer *out)
{
    struct layout layout = {screen, table->column_count,
                            .widths = calloc(table->column_count, sizeof *layout.widths), .has_share = true};
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    if (layout.widths)
        append_table(table, &layout, out);
    out->failed |= !layout.widths;
    free(layout.widths);
    (void)setlocale(LC_CTYPE, "C");
}
