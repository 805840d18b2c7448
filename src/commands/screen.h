/* What the tables for a terminal share: its size, and the widths of cells. */
#ifndef QS_SCREEN_H
#define QS_SCREEN_H

#include "commands/rows.h"

#define BOLD "\x1B[1m"
#define DIM "\x1B[2m"
#define RED "\x1B[31m"
#define GREEN "\x1B[32m"
#define YELLOW "\x1B[33m"
#define CYAN "\x1B[36m"
#define PLAIN "\x1B[0m"

enum { GAP = 2 }; /* between columns */

struct screen {
    size_t columns, lines;
    bool has_colour;
};

/* Whether stdout is a terminal, and no option asks for exact rows. */
bool wants_table(const struct arguments *arguments);

/* Of the terminal on stdout. */
struct screen measure_screen(const struct arguments *arguments);

void append_repeated(struct qs_buffer *out, const char *text, size_t count);
void set_style(struct screen screen, const char *style, struct qs_buffer *out);

/* The start of `text` that fits in `*width` columns, which then becomes its width. */
struct qs_span fit(struct qs_span text, size_t *width);

/* A row is cells between tabs, each harmless on a terminal. */
struct qs_span take_cell(struct qs_span *row);

/* Appends the row of the columns' names. */
void append_names(const struct column *columns, size_t count, struct qs_buffer *out);

/* Raises each of the widths to that of the row's cell, but not past `most`. */
void widen_for(struct qs_span row, size_t *widths, size_t count, size_t most);

#endif
