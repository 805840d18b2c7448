#include "codec/find/w3c.h"

#include "codec/text/utf8.h"

#include <strings.h>

/* Of two names for one column, the later one in a log wins. */
static const struct {
    const char *name;
    enum qs_w3c_column column;
} names[] = {
    {"cs-uri-query", QS_W3C_QUERY}, {"cs-uri-stem", QS_W3C_PATH},   {"cs-host", QS_W3C_HOST},
    {"cs(Host)", QS_W3C_HOST},      {"x-host-header", QS_W3C_HOST}, {"cs(Referer)", QS_W3C_REFERER},
    {"c-ip", QS_W3C_CLIENT},        {"date", QS_W3C_DATE},          {"time", QS_W3C_TIME},
    {"cs-method", QS_W3C_METHOD},   {"sc-status", QS_W3C_STATUS},   {"cs(Cookie)", QS_W3C_COOKIE},
};

/* The offset of the first tab, space or no-break space. */
static size_t find_any_blank(struct qs_span text)
{
    size_t at = 0;
    while (at < text.size && !qs_is_blank(text.data[at]) &&
           !qs_starts_with(qs_skip(text, at), QS_NO_BREAK_SPACE))
        at++;
    return at;
}

/* What follows the separator at `at`. */
static struct qs_span after_separator(struct qs_span text, size_t at)
{
    return qs_skip(text, at + (qs_is_blank(text.data[at]) ? 1 : QS_NO_BREAK_SPACE.size));
}

struct qs_w3c_layout qs_read_w3c_layout(struct qs_span line)
{
    struct qs_w3c_layout layout = {.has_no_break_spaces = qs_holds(line, QS_NO_BREAK_SPACE)};
    line = qs_skip(line, QS_W3C_FIELDS.size);
    for (uint16_t place = 1; line.size > 0 && place < UINT16_MAX;) {
        const size_t size = find_any_blank(line);
        for (size_t i = 0; i < sizeof names / sizeof *names; i++)
            if (strlen(names[i].name) == size && strncasecmp(line.data, names[i].name, size) == 0)
                layout.places[names[i].column] = place;
        place = (uint16_t)(place + (size > 0));
        line = size < line.size ? after_separator(line, size) : qs_skip(line, size);
    }
    return layout;
}

/* A cell in quotes may hold the separator. */
static size_t cell_size(const struct qs_w3c_layout *layout, struct qs_span row, char separator)
{
    size_t quoted = row.size > 0 && row.data[0] == '"' ? 1 + qs_find_byte(qs_skip(row, 1), '"') : 0;
    quoted = quoted < row.size ? quoted : 0;
    row = qs_skip(row, quoted);
    return quoted + (layout->has_no_break_spaces && separator == ' ' ? find_any_blank(row)
                                                                     : qs_find_byte(row, separator));
}

bool qs_w3c_cell(const struct qs_w3c_layout *layout, struct qs_span row, enum qs_w3c_column column,
                 struct qs_span *cell)
{
    const char separator = qs_holds_byte(row, '\t') ? '\t' : ' ';
    if (layout->places[column] == 0 || row.size == 0)
        return false;
    for (size_t place = 1; place < layout->places[column]; place++) {
        size_t size = cell_size(layout, row, separator);
        if (size == row.size)
            return false;
        row = after_separator(row, size);
    }
    *cell = qs_first(row, cell_size(layout, row, separator));
    if (cell->size >= 2 && cell->data[0] == '"' && cell->data[cell->size - 1] == '"')
        *cell = (struct qs_span){cell->data + 1, cell->size - 2};
    if (qs_equal(*cell, QS_LITERAL("-")))
        cell->size = 0;
    return true;
}
