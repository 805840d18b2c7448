#include "codec/rows/row_writer.h"

void qs_row_writer_init(struct qs_row_writer *writer, const struct qs_kernels *kernels,
                        struct qs_row_rules rules)
{
    *writer = (struct qs_row_writer){.rules = rules};
    qs_quoter_init(&writer->quoter, kernels, rules.oneline, rules.terminal);
    qs_set_add_each(&writer->csv_specials, ",\"\r\n");
    if (rules.guards_formulas)
        qs_set_add_each(&writer->csv_specials, ";\t"); /* a spreadsheet may split at these too */
    qs_repairer_init(&writer->json, kernels,
                     (struct qs_repair_rules){.json = true, .terminal = rules.terminal});
}

void qs_row_writer_free(struct qs_row_writer *writer)
{
    qs_repairer_free(&writer->json);
}

/* The full-width forms of ASCII, U+FF01 to U+FF3F, count as what they stand for: some spreadsheets convert
 * them. */
static char first_character(struct qs_span text)
{
    if (text.size >= 3 && qs_starts_with(text, QS_LITERAL("\xEF\xBC")))
        return (char)(' ' + (text.data[2] & 0x3F));
    return text.data[0];
}

/* A leading quote would swallow the cells after it. A sign alone, as in -date or @ann, calls nothing. */
static bool misleads_in_tsv(struct qs_span text)
{
    const char first = first_character(text);
    return text.data[0] == '"' || first == '=' ||
           ((first == '+' || first == '-' || first == '@') && qs_holds_any(text, QS_LITERAL("(|!")));
}

static size_t take_digits(struct qs_span *text)
{
    size_t count = 0;
    while (count < text->size && qs_is_digit(text->data[count]))
        count++;
    *text = qs_skip(*text, count);
    return count;
}

static bool take_one_of(struct qs_span *text, struct qs_span bytes)
{
    bool is_there = text->size > 0 && qs_holds_byte(bytes, text->data[0]);
    *text = qs_skip(*text, is_there);
    return is_there;
}

static bool is_number(struct qs_span text)
{
    take_one_of(&text, QS_LITERAL("+-"));
    size_t digits = take_digits(&text);
    if (take_one_of(&text, QS_LITERAL(".")))
        digits += take_digits(&text);
    if (take_one_of(&text, QS_LITERAL("eE"))) {
        take_one_of(&text, QS_LITERAL("+-"));
        digits = take_digits(&text) > 0 ? digits : 0;
    }
    return digits > 0 && text.size == 0;
}

static bool is_formula_in_csv(struct qs_span text)
{
    return !qs_is_alphanumeric(text.data[0]) &&
           qs_holds_byte(QS_LITERAL("=+-@\t\r\n\0"), first_character(text)) && !is_number(text);
}

static void write_csv(const struct qs_row_writer *writer, struct qs_span text, bool is_guarded,
                      struct qs_buffer *out)
{
    struct qs_buffer harmless = {0};
    if (writer->rules.terminal && qs_harms_terminal(text)) {
        qs_append_quoted(&harmless, text, true);
        text = qs_contents(&harmless);
    }
    const bool needs_quotes = writer->quoter.kernels->find(text, &writer->csv_specials) < text.size;
    if (needs_quotes)
        qs_append_byte(out, '"');
    if (is_guarded && is_formula_in_csv(text))
        qs_append_byte(out, '\'');
    for (size_t quote; needs_quotes && (quote = qs_find_byte(text, '"')) < text.size;
         text = qs_skip(text, quote + 1)) {
        qs_append_padded(out, qs_first(text, quote + 1));
        qs_append_byte(out, '"');
    }
    qs_append_padded(out, text);
    if (needs_quotes)
        qs_append_byte(out, '"');
    out->failed |= harmless.failed;
    if (harmless.data)
        qs_buffer_free(&harmless);
}

static void write_json_string(struct qs_row_writer *writer, struct qs_span text, struct qs_buffer *out)
{
    if (qs_needs_repair(&writer->json, text) && qs_repair(&writer->json, &text) != QS_OK)
        out->failed = true;
    qs_append_byte(out, '"');
    qs_append_padded(out, text);
    qs_append_byte(out, '"');
}

void qs_write_any_cell(struct qs_row_writer *writer, const struct qs_cell *cell, struct qs_buffer *out)
{
    const bool is_guarded =
        writer->rules.guards_formulas && cell->kind == QS_CELL_INPUT && cell->text.size > 0;
    switch (writer->rules.format) {
    case QS_ROW_TSV:
        if (is_guarded && misleads_in_tsv(cell->text))
            qs_append_quoted(out, cell->text, writer->rules.terminal);
        else
            qs_append_shown(out, &writer->quoter, cell->text);
        break;
    case QS_ROW_CSV:
        write_csv(writer, cell->text, is_guarded, out);
        break;
    case QS_ROW_JSON:
        write_json_string(writer, cell->name, out);
        qs_append_byte(out, ':');
        if (cell->kind == QS_CELL_MISSING)
            qs_append(out, QS_LITERAL("null"));
        else
            write_json_string(writer, cell->text, out);
    }
}
