#include "commands/rows.h"

#include "cli/report.h"
#include "cli/settings.h"

static void add_column(struct rows_config *config, struct column column)
{
    if (!column.is_fact)
        column.key = qs_pattern_with_case(qs_pattern_exact(column.name), config->queries.ignores_case);
    config->columns[config->column_count++] = column;
    config->key_count += !column.is_fact;
}

/* In the order of the command line, where the KEY is the first operand. */
static void gather_columns(struct rows_config *config, const struct arguments *arguments)
{
    config->columns =
        qs_reserve_array(&config->column_storage, arguments->use_count + 1, sizeof *config->columns);
    if (!config->columns)
        quit_out_of_memory();
    bool key_is_due = arguments->key.data != NULL;
    for (size_t i = 0; i <= arguments->use_count; i++) {
        const struct option_use *use = i < arguments->use_count ? &arguments->uses[i] : NULL;
        if (key_is_due && (!use || use->operands_before > 0)) {
            add_column(config, (struct column){.name = arguments->key});
            key_is_due = false;
        }
        if (use && (use->option == OPTION_KEY || use->option == OPTION_FIELD))
            add_column(config, (struct column){use->text, use->option == OPTION_FIELD,
                                               .fact = use->option == OPTION_FIELD
                                                           ? want_fact(&config->queries, use->text)
                                                           : QS_FACT_URL});
    }
}

static void choose_quoting(struct rows_config *config, const struct arguments *arguments)
{
    const bool is_raw = given(arguments, OPTION_RAW);
    const bool is_table = arguments->command == COUNT || given(arguments, OPTION_ROW_FORMAT) ||
                          given(arguments, OPTION_KEY) || given(arguments, OPTION_FIELD);
    const bool must_quote = is_table || given(arguments, OPTION_ONELINE);
    config->rules = (struct qs_row_rules){
        .format = (enum qs_row_format)arguments->choices[OPTION_ROW_FORMAT],
        .oneline = !is_raw && (must_quote || !given(arguments, OPTION_NULL)),
        .guards_formulas = !is_raw && is_table,
        .terminal = arguments->to_terminal,
    };
    const bool escapes_nul =
        config->rules.format == QS_ROW_JSON || (config->rules.format == QS_ROW_TSV && config->rules.oneline);
    config->refuses_nul = given(arguments, OPTION_NULL) && !escapes_nul;
    config->quotes_only_lists = !must_quote && config->queries.finding.is_operand &&
                                arguments->operand_count == 1 && !config->takes_all;
}

void configure_rows(struct rows_config *config, const struct arguments *arguments)
{
    *config = (struct rows_config){
        .takes_all = given(arguments, OPTION_ALL),
        .takes_last = given(arguments, OPTION_LAST),
        .has_default = given(arguments, OPTION_DEFAULT),
        .default_text = arguments->texts[OPTION_DEFAULT],
    };
    configure_queries(&config->queries, arguments, splitting_of(arguments));
    gather_columns(config, arguments);
    choose_quoting(config, arguments);
    if (config->key_count == 0 && (config->takes_all || config->takes_last || config->has_default))
        quit(EXIT_USAGE, "--all, --last and --default need a KEY");
    if (config->key_count == 0 || config->has_default)
        return;
    struct qs_key_filter *filter =
        start_filter(&config->queries, config->key_count < config->column_count ? ALL_PAIRS : KEYED_PAIRS);
    for (size_t i = 0; filter && i < config->column_count; i++)
        if (!config->columns[i].is_fact)
            qs_key_filter_add(filter, &config->columns[i].key);
}

void free_rows_config(struct rows_config *config)
{
    free_query_config(&config->queries);
    qs_buffer_free(&config->column_storage);
}

void check_column_names(const struct rows_config *config, const char *first)
{
    for (size_t i = 0; config->rules.format == QS_ROW_JSON && i < config->column_count; i++) {
        struct qs_span name = config->columns[i].name;
        bool is_taken = first && qs_equal(name, qs_string(first));
        for (size_t j = 0; j < i; j++)
            is_taken |= qs_equal(name, config->columns[j].name);
        if (is_taken)
            quit(EXIT_USAGE, "two columns are named %s, and JSON would keep only one; use -o csv or tsv",
                 quoted(name));
    }
}

void append_header(const struct rows_config *config, struct qs_buffer *out)
{
    struct qs_row_writer writer;
    qs_row_writer_init(&writer, config->queries.finding.kernels, config->rules);
    for (size_t i = 0; i < config->column_count; i++) {
        qs_write_cell(&writer, &(struct qs_cell){.text = config->columns[i].name}, out);
        qs_append_byte(out, (char)(i + 1 < config->column_count ? ',' : config->queries.finding.line_end));
    }
    qs_row_writer_free(&writer);
    if (out->failed)
        quit_out_of_memory();
}

void row_maker_init(struct row_maker *maker, const struct rows_config *config)
{
    maker->config = config;
    query_reader_init(&maker->reader, &config->queries);
    qs_row_writer_init(&maker->writer, config->queries.finding.kernels, config->rules);
}

void row_maker_free(struct row_maker *maker)
{
    query_reader_free(&maker->reader);
    qs_row_writer_free(&maker->writer);
}

/* The first pair from `start` on that has the key, or pairs->count. */
QS_INLINE size_t find_key(const struct qs_pairs *pairs, const struct qs_pattern *key, size_t start)
{
    while (start < pairs->count && !qs_matches(key, qs_key(pairs, start)))
        start++;
    return start;
}

/* Under --all, it also says where the next row's pair is to be looked for. */
QS_INLINE struct qs_cell value_cell(struct row_maker *maker, const struct column *column, size_t start)
{
    const struct rows_config *config = maker->config;
    const struct qs_pairs *pairs = &maker->pairs;
    size_t chosen = find_key(pairs, &column->key, start);
    for (size_t next;
         config->takes_last && (next = find_key(pairs, &column->key, chosen + 1)) < pairs->count;)
        chosen = next;
    if (chosen >= pairs->count)
        return (struct qs_cell){column->name, config->default_text,
                                config->has_default && start == 0 ? QS_CELL_OWN : QS_CELL_MISSING};
    maker->next_pair = config->takes_all ? chosen + 1 : SIZE_MAX;
    return (struct qs_cell){column->name, value_of(&maker->reader, pairs, chosen), QS_CELL_INPUT};
}

/* Under --all, a field is written again for each value, so a small query could ask for vast rows. */
static void check_growth(struct row_maker *maker, size_t row_size)
{
    const struct qs_match *match = &maker->reader.matches[maker->match];
    maker->size += row_size;
    if (maker->size > QS_FREE_GROWTH + QS_MAX_GROWTH * (size_t)(match->end - match->start))
        maker->status = QS_ROWS_TOO_LARGE;
}

/* `column_count` is that of the config, and a constant where it can be. */
QS_INLINE bool append_row(struct row_maker *maker, size_t column_count, struct qs_buffer *out)
{
    const struct rows_config *config = maker->config;
    const size_t row_start = out->size;
    const size_t first_pair = maker->next_pair;
    bool has_key = config->key_count == 0;
    maker->next_pair = SIZE_MAX;
    if (QS_RARELY(config->quotes_only_lists))
        maker->writer.quoter.oneline =
            config->rules.oneline && maker->reader.matches[maker->match].carrier != QS_ALONE;
    const struct column *const columns = config->columns;
    for (const struct column *column = columns; column < columns + column_count; column++) {
        struct qs_cell cell =
            column->is_fact
                ? (struct qs_cell){column->name, fact_of(&maker->reader, maker->match, column->fact),
                                   QS_CELL_INPUT}
                : value_cell(maker, column, first_pair);
        has_key |= !column->is_fact && cell.kind != QS_CELL_MISSING;
        if (QS_RARELY(config->refuses_nul) && qs_holds_byte(cell.text, '\0'))
            maker->status = QS_NUL_IN_RESULT;
        if (column > columns)
            qs_append_byte(out, qs_cell_separator(config->rules.format));
        if (has_key || column_count > 1)
            qs_write_cell(&maker->writer, &cell, out);
    }
    if (QS_RARELY(config->takes_all))
        check_growth(maker, out->size - row_start);
    if (has_key && maker->status == QS_OK)
        return true;
    maker->status = has_key ? maker->status : QS_OK;
    out->size = row_start;
    return false;
}

bool append_next_row(struct row_maker *maker, struct qs_buffer *out)
{
    const size_t column_count = maker->config->column_count;
    return column_count == 1 ? append_row(maker, 1, out) : append_row(maker, column_count, out);
}
