#include "cli/report.h"
#include "commands/aligned_rows.h"
#include "commands/commands.h"

#include <sys/stat.h>
#include <unistd.h>

struct getter {
    struct row_maker rows;
    bool has_found;
};

static void start_getter(void *worker, const void *config)
{
    row_maker_init(worker, config);
}

static void stop_getter(void *worker)
{
    row_maker_free(worker);
}

static void write_rows(struct getter *getter, struct qs_buffer *out)
{
    const struct rows_config *config = getter->rows.config;
    const enum qs_row_format format = config->rules.format;
    for (;;) {
        const size_t start = out->size;
        if (format == QS_ROW_JSON)
            qs_append_byte(out, '{');
        if (!next_row(&getter->rows, out)) {
            out->size = start;
            return;
        }
        if (format == QS_ROW_JSON)
            qs_append_byte(out, '}');
        else if (format == QS_ROW_CSV && out->size == start)
            qs_append(out, QS_LITERAL("\"\"")); /* readers of CSV skip an empty line */
        qs_append_byte(out, config->queries.finding.line_end);
        getter->has_found = true;
    }
}

static void get_block(void *worker, const struct block *block, struct result *result)
{
    struct getter *getter = worker;
    struct query_reader *reader = &getter->rows.reader;
    for (start_block(reader, block, result); next_batch(reader);) {
        for (size_t i = 0; i < reader->match_count; i++) {
            const size_t start = result->output.size;
            start_rows(&getter->rows, i);
            write_rows(getter, &result->output);
            if (QS_RARELY(getter->rows.status != QS_OK))
                refuse_match(reader, i, getter->rows.status, start);
        }
    }
}

static void merge_getters(void *worker, void *other)
{
    merge_readers(worker, other);
    ((struct getter *)worker)->has_found |= ((struct getter *)other)->has_found;
}

/* For a key that no query had; or NULL. A script may well test for a key named path. */
static const char *advice_on_key(const struct column *column)
{
    if (column->is_fact)
        return NULL;
    if (qs_starts_with(column->name, QS_LITERAL(".")))
        return "a KEY has no dot before it, as in: qs get q URL";
    if (qs_holds_any(column->name, QS_LITERAL(",*")))
        return "a KEY is one exact key; for several, give: qs get -k q -k page URL";
    return qs_is_one_of(column->name, "host path fragment ") && isatty(STDERR_FILENO)
               ? "no query has this key; for a part of the URL, give: --field host, path or fragment"
               : NULL;
}

static bool finish_getter(void *worker, struct result *result)
{
    const struct getter *getter = worker;
    if (!getter->has_found && !getter->rows.config->has_default)
        raise_status(EXIT_NOT_FOUND);
    const char *advice = getter->has_found ? NULL : advice_on_key(getter->rows.config->columns);
    if (advice)
        add_note(result, NULL, NULL, advice);
    return finish_reader(worker, result);
}

/* Rows from a pipe must come as it gives them, and cannot wait to be measured. */
static bool may_wait_for_input(const struct arguments *arguments)
{
    bool may_wait = arguments->operand_count == 0;
    for (size_t i = 0; !has_record_operands(arguments) && i < arguments->operand_count; i++) {
        struct stat status;
        may_wait |= qs_equal(arguments->operands[i], QS_LITERAL("-")) ||
                    (stat(arguments->operands[i].data, &status) == 0 && !S_ISREG(status.st_mode) &&
                     !S_ISDIR(status.st_mode));
    }
    return may_wait;
}

void run_get(const struct arguments *arguments)
{
    struct rows_config config;
    struct qs_buffer header = {0};
    configure_rows(&config, arguments);
    check_column_names(&config, NULL);
    if (config.rules.format == QS_ROW_CSV)
        append_header(&config, &header);
    struct aligner aligner = {.config = &config};
    struct output_filter filter = {0};
    if (config.column_count > 1 && wants_table(arguments) && !may_wait_for_input(arguments)) {
        aligner.screen = measure_screen(arguments);
        filter = aligning_filter(&aligner);
    }
    run_on_queries(arguments, (struct command){
                                  .config = &config,
                                  .worker_size = sizeof(struct getter),
                                  .header = qs_contents(&header),
                                  .filter = filter,
                                  .start = start_getter,
                                  .process = get_block,
                                  .stop = stop_getter,
                                  .merge = merge_getters,
                                  .finish = finish_getter,
                              });
    aligner_free(&aligner);
    qs_buffer_free(&header);
    free_rows_config(&config);
}
