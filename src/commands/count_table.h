/* The counts as a terminal shows them: an aligned table with shares and bars. */
#ifndef QS_COUNT_TABLE_H
#define QS_COUNT_TABLE_H

#include "codec/count/ranking.h"
#include "commands/screen.h"

/* The header, the last line and the next prompt take a line each. */
static inline size_t rows_that_fit(struct screen screen)
{
    return screen.lines > 4 ? screen.lines - 3 : 1;
}

struct count_table {
    const struct column *columns;
    size_t column_count;
    const struct qs_rank *ranks; /* their texts are cells between tabs, and harmless on a terminal */
    size_t shown, row_count;
    uint64_t total; /* what a share is of */
};

void write_count_table(const struct count_table *table, struct screen screen, struct qs_buffer *out);

#endif
