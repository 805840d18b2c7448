/* CSV and TSV, and the W3C logs of IIS and CloudFront, whose #Fields: line names the columns. */
#include "codec/read/formats.h"

#include "codec/text/utf8.h"

/* CloudFront only ever adds columns at the end. */
#define CLOUDFRONT_FIELDS \
    "#Fields: date time x-edge-location sc-bytes c-ip cs-method cs(Host) cs-uri-stem sc-status cs(Referer) " \
    "cs(User-Agent) cs-uri-query cs(Cookie) x-edge-result-type x-edge-request-id x-host-header cs-protocol " \
    "cs-bytes time-taken x-forwarded-for ssl-protocol ssl-cipher x-edge-response-result-type " \
    "cs-protocol-version fle-status fle-encrypted-fields c-port time-to-first-byte " \
    "x-edge-detailed-result-type " \
    "sc-content-type sc-content-len sc-range-start sc-range-end"

enum { MOST_BLANKS_IN_SPACED_NAME = 2 };

struct cells {
    struct qs_span rest;
    char delimiter;
    bool has_no_break_spaces;
    bool is_done;
};

struct cell {
    struct qs_span text;
    bool is_quoted;
};

/* The offset after the quote that closes the cell. 0 if the cell is not quoted, or more follows that quote.
 * Past the end if nothing closes it. */
static size_t quoted_size(struct qs_span text, char delimiter)
{
    if (!qs_starts_with(text, QS_LITERAL("\"")))
        return 0;
    size_t at = 1;
    while ((at += qs_find_byte(qs_skip(text, at), '"')) < text.size && qs_byte_at(text, at + 1) == '"')
        at += 2;
    const char next = qs_byte_at(text, at + 1);
    return next == delimiter || next == '\0' || next == '\n' || next == '\r' ? at + 1 : 0;
}

QS_INLINE bool next_cell(struct cells *cells, struct cell *cell)
{
    if (cells->is_done)
        return false;
    const struct qs_span rest = cells->rest;
    size_t quoted = quoted_size(rest, cells->delimiter);
    quoted = quoted <= rest.size ? quoted : 0;
    size_t size = quoted + qs_find_byte(qs_skip(rest, quoted), cells->delimiter);
    size_t gap = 1;
    if (QS_RARELY(cells->has_no_break_spaces) && qs_holds(qs_first(rest, size), QS_NO_BREAK_SPACE)) {
        size = qs_find(rest, QS_NO_BREAK_SPACE);
        gap = QS_NO_BREAK_SPACE.size;
    }
    cell->is_quoted = quoted > 0 && quoted == size;
    cell->text = cell->is_quoted ? (struct qs_span){rest.data + 1, size - 2} : qs_first(rest, size);
    cells->is_done = size == rest.size;
    cells->rest = qs_skip(rest, cells->is_done ? size : size + gap);
    return true;
}

static struct cells cells_of(const struct qs_table_header *table, struct qs_span row)
{
    if (!table->is_w3c)
        return (struct cells){row, table->delimiter, false, false};
    const bool has_tabs = qs_holds_byte(row, '\t');
    return (struct cells){qs_trim(row), has_tabs ? '\t' : ' ', table->has_no_break_spaces && !has_tabs,
                          false};
}

static uint32_t count_cells(struct cells cells)
{
    uint32_t count = 0;
    for (struct cell cell; next_cell(&cells, &cell);)
        count++;
    return count;
}

static void keep_header(struct qs_table_header *table, struct qs_span line, uint32_t columns)
{
    table->size = (uint32_t)qs_min(line.size, QS_LONGEST_HEADER);
    table->columns = columns;
    table->is_assumed = false;
    memcpy(table->line, line.data, table->size);
}

static struct cells names_in(const struct qs_table_header *table, struct qs_span line)
{
    if (!table->is_w3c)
        return cells_of(table, line);
    line = qs_skip(line, QS_W3C_FIELDS.size);
    return cells_of(table,
                    qs_skip(line, qs_starts_with(line, QS_NO_BREAK_SPACE) ? QS_NO_BREAK_SPACE.size : 0));
}

void qs_list_columns(const struct qs_table_header *table, struct qs_buffer *columns)
{
    if (table->columns == 0)
        return;
    struct cells names = names_in(table, (struct qs_span){table->line, table->size});
    for (struct cell name; next_cell(&names, &name);) {
        name.text = qs_trim(name.text);
        if (name.text.size > 0 || !table->is_w3c)
            qs_append(columns, (struct qs_span){(const char *)&name.text, sizeof name.text});
    }
}

bool qs_read_w3c_header(struct qs_table_header *table, struct qs_span line)
{
    if (!qs_starts_with(line, QS_W3C_FIELDS))
        return false;
    table->is_w3c = true;
    table->delimiter = ' ';
    table->is_cloudfront = qs_holds(line, QS_LITERAL("x-edge-"));
    table->has_no_break_spaces = qs_holds(line, QS_NO_BREAK_SPACE);
    table->has_secret = true; /* most have a cookie, and the cost of being wrong is only time */
    uint32_t columns = 0;
    struct cells names = names_in(table, line);
    for (struct cell name; next_cell(&names, &name);)
        columns += name.text.size > 0;
    keep_header(table, line, columns);
    return true;
}

static bool starts_with_date(struct qs_span row)
{
    return row.size > 10 && qs_count_digits(row) == 4 && row.data[4] == '-' && row.data[7] == '-' &&
           row.data[10] != 'T';
}

/* The third cell is an edge location, such as FRA56-P5. */
bool qs_assume_cloudfront(struct qs_table_header *table, struct qs_span line)
{
    enum { FEWEST_COLUMNS = 15, LOCATION = sizeof "2027-01-02\t10:00:00" };
    if (!starts_with_date(line) || line.data[10] != '\t' || qs_byte_at(line, LOCATION - 1) != '\t' ||
        !qs_is_upper(qs_byte_at(line, LOCATION)) || !qs_is_digit(qs_byte_at(line, LOCATION + 3)) ||
        count_cells((struct cells){line, '\t', false, false}) < FEWEST_COLUMNS)
        return false;
    qs_read_w3c_header(table, QS_LITERAL(CLOUDFRONT_FIELDS));
    table->is_assumed = true;
    return true;
}

/* It is no URL, pair, time, setting or code. */
static bool may_name_column(struct cell cell)
{
    int open = 0;
    for (size_t i = 0; i < cell.text.size; i++) {
        const char byte = cell.text.data[i];
        const char next = qs_byte_at(cell.text, i + 1);
        open += (byte == '(') - (byte == ')');
        if (qs_holds_byte(QS_LITERAL("={}<\n"), byte) || (byte == ':' && !qs_is_letter(next)) ||
            (byte == '"' && !cell.is_quoted) || (byte == '?' && qs_is_alphanumeric(next)))
            return false;
    }
    return open == 0;
}

/* Returns how many columns `line` names, or 0. A comma before a blank is mostly a sentence's. */
static uint32_t count_names(const struct qs_read_rules *rules, struct qs_span line, char delimiter,
                            bool *has_secret)
{
    struct cells cells = {line, delimiter, false, false};
    uint32_t columns = 0;
    uint32_t names = 0;
    bool is_spaced = false;
    *has_secret = false;
    for (struct cell cell; next_cell(&cells, &cell); columns++) {
        if (!may_name_column(cell) ||
            (columns == 0 && (qs_is_digit(qs_byte_at(cell.text, 0)) || qs_starts_like_url(cell.text))))
            return 0;
        const struct qs_span name = qs_trim(cell.text);
        names += name.size > 0;
        is_spaced |= !cell.is_quoted && qs_is_blank(qs_byte_at(cell.text, 0));
        if (is_spaced && rules->kernels->count(name, ' ') > MOST_BLANKS_IN_SPACED_NAME)
            return 0;
        *has_secret |= !(is_spaced && qs_holds_byte(name, ' ')) && qs_names_secret(rules, name, false);
    }
    return names >= 2 && (!is_spaced || (*has_secret && delimiter != '|')) ? columns : 0;
}

/* If several delimiters fit, the commonest wins. */
bool qs_read_header(const struct qs_read_rules *rules, struct qs_table_header *table, struct qs_span line)
{
    if (qs_starts_with(line, QS_LITERAL("# ")) || qs_holds_byte(QS_LITERAL("[ -"), qs_byte_at(line, 0)) ||
        qs_starts_like_comment(line))
        return false;
    uint32_t most = 0;
    for (const char *delimiter = ",;|\t"; *delimiter; delimiter++) {
        bool has_secret;
        const uint32_t columns =
            qs_holds_byte(line, *delimiter) ? count_names(rules, line, *delimiter, &has_secret) : 0;
        if (columns > most) {
            most = columns;
            table->delimiter = *delimiter;
            table->has_secret = has_secret;
        }
    }
    if (most > 0)
        keep_header(table, line, most);
    return most > 0;
}

/* A row of a W3C log that starts with its date may be cut short. With no header, the user gave the delimiter.
 */
static bool fits(const struct qs_table_header *table, struct qs_span row, uint32_t cells)
{
    if (!table->is_w3c)
        return table->columns == 0 || cells == table->columns;
    const struct qs_span first = names_in(table, (struct qs_span){table->line, table->size}).rest;
    if (!qs_starts_with(first, QS_LITERAL("date")) || qs_is_letter(qs_byte_at(first, 4)))
        return cells == table->columns;
    return starts_with_date(row) ? cells <= table->columns || table->is_assumed
                                 : cells == table->columns && !qs_holds(row, QS_LITERAL("] \""));
}

bool qs_fits_header(const struct qs_table_header *table, struct qs_span row)
{
    return fits(table, row, count_cells(cells_of(table, row)));
}

size_t qs_row_size(const struct qs_table_header *table, struct qs_span text)
{
    size_t line_end = qs_find_byte(text, '\n');
    for (size_t at = 0, cells = 0; at < line_end && (cells < table->columns || table->columns == 0);
         cells++) {
        at += quoted_size(qs_skip(text, at), table->delimiter);
        if (at > text.size)
            return text.size;
        if (at > line_end)
            line_end = at + qs_find_byte(qs_skip(text, at), '\n');
        at += 1 + qs_find_byte(qs_skip(qs_first(text, line_end), at), table->delimiter);
    }
    return line_end < text.size ? qs_record_before(text.data, text.data + line_end, '\n').size : text.size;
}

/* In a W3C log, - is an empty cell. */
static void add_w3c_cell(struct qs_field_reader *reader, struct qs_span name, struct cell cell)
{
    const enum qs_role role = qs_role_of(reader, name);
    const bool is_encoded =
        reader->context->table.is_cloudfront && (qs_names_url(role) || role == QS_ROLE_QUERY);
    cell.text.size = qs_equal(cell.text, QS_LITERAL("-")) ? 0 : cell.text.size;
    qs_add_field(reader, role == QS_ROLE_QUERY ? QS_QUERY_FIELD : QS_STRING_FIELD, name, cell.text,
                 is_encoded ? QS_CLOUDFRONT : QS_PLAIN, 0);
}

/* A secret's column is read in a ragged row too, since hiding too much costs less than a leak. */
bool qs_read_row(struct qs_field_reader *reader, struct qs_span row)
{
    const struct qs_table_header *table = &reader->context->table;
    const struct qs_span *names = (const struct qs_span *)(const void *)reader->columns.data;
    const size_t name_count = reader->columns.size / sizeof *names;
    const uint32_t first = reader->count;
    if ((table->is_w3c && qs_starts_with(row, QS_LITERAL("#"))) ||
        qs_equal(row, (struct qs_span){table->line, table->size})) {
        if (reader->rules.is_secret)
            qs_add_prose(reader, row, QS_PLAIN);
        return true;
    }
    struct cells cells = cells_of(table, row);
    uint32_t count = 0;
    for (struct cell cell; count < QS_MANY_FIELDS && next_cell(&cells, &cell); count++) {
        const struct qs_span name = count < name_count ? names[count] : QS_NO_NAME;
        if (table->is_w3c)
            add_w3c_cell(reader, name, cell);
        else
            qs_add_field(reader, QS_CELL_FIELD, name, cell.is_quoted ? cell.text : qs_trim(cell.text),
                         cell.is_quoted ? QS_CSV_QUOTES : QS_PLAIN, cell.is_quoted ? QS_IS_QUOTED : 0);
    }
    const bool is_ragged = reader->rules.is_secret && table->has_secret && !table->is_w3c && count > 1 &&
                           qs_byte_at(row, 0) != '{';
    if (cells.is_done && row.size > 0 && (fits(table, row, count) || is_ragged))
        return true;
    reader->count = first;
    return false;
}
