#include "cli/environment.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "commands/commands.h"
#include "commands/count_table.h"
#include "commands/rows.h"

/* The counts are written in parts of about this size, so that they are never all held twice. */
enum { OUTPUT_PART = 256 << 10 };

struct count_config {
    struct rows_config rows;
    bool counts_keys;
    size_t top; /* SIZE_MAX for all */
    bool shows_table;
    struct screen screen;
    struct qs_seed seed;
};

struct counter {
    struct row_maker rows;
    const struct count_config *config;
    struct qs_counts counts; /* of rows as they will be written, or of decoded keys */
    uint64_t total;          /* rows, or queries with a key */
    struct qs_buffer text, spans, places;

    const struct qs_rank *ranks;
    struct qs_buffer rank_storage;
    size_t written;
};

static void start_counter(void *worker, const void *config)
{
    struct counter *counter = worker;
    counter->config = config;
    counter->counts.seed = counter->config->seed;
    row_maker_init(&counter->rows, &counter->config->rows);
}

static void stop_counter(void *worker)
{
    struct counter *counter = worker;
    row_maker_free(&counter->rows);
    qs_counts_free(&counter->counts);
    qs_buffer_free(&counter->text);
    qs_buffer_free(&counter->spans);
    qs_buffer_free(&counter->places);
    qs_buffer_free(&counter->rank_storage);
}

/* `pairs` are those of the matches from `first` up to `end`. */
static void count_keys(struct counter *counter, const struct qs_pairs *pairs, size_t first, size_t end)
{
    const uint32_t *firsts = counter->rows.reader.splitter.index.firsts;
    uint64_t *places = qs_reserve_array(&counter->places, pairs->count + 1, sizeof *places);
    if (!places || pairs->count == 0)
        return;
    qs_counts_find_keys(&counter->counts, pairs, places);
    places[pairs->count] = 0;
    uint64_t queries = 0;
    for (size_t i = first; i < end; i++) {
        places[firsts[i] - firsts[first]] |= QS_STARTS_GROUP;
        queries += firsts[i + 1] > firsts[i];
    }
    counter->total += queries;
    qs_counts_add_groups(&counter->counts, places, pairs->count);
}

/* Points the pairs at copies of their keys. */
static void lower_keys(struct qs_pairs *pairs, struct qs_buffer *copies)
{
    char *const text = qs_reserve(copies, pairs->bytes);
    uint32_t size = 0;
    for (size_t i = 0; text && i < pairs->count; i++) {
        const struct qs_span key = qs_key(pairs, i);
        pairs->items[i].key.offset = size;
        for (size_t j = 0; j < key.size; j++)
            text[size++] = qs_to_lower(key.data[j]);
    }
    pairs->text = text ? text : pairs->text;
}

static enum qs_status count_keys_of(struct counter *counter, size_t match)
{
    const struct rows_config *config = &counter->config->rows;
    struct qs_pairs pairs;
    enum qs_status status = take_pairs(&counter->rows.reader, match, &pairs);
    for (size_t i = 0; status == QS_OK && config->refuses_nul && i < pairs.count; i++)
        status = qs_holds_byte(qs_key(&pairs, i), '\0') ? QS_NUL_IN_RESULT : QS_OK;
    if (status != QS_OK)
        return status;
    if (config->queries.ignores_case)
        lower_keys(&pairs, &counter->text);
    count_keys(counter, &pairs, match, match + 1);
    return QS_OK;
}

/* Counts the keys of the whole batch in one go. Returns false instead if some match needs a closer look. */
static bool count_keys_of_batch(struct counter *counter)
{
    const struct rows_config *config = &counter->config->rows;
    const struct query_reader *reader = &counter->rows.reader;
    if (reader->match_count == 0 || reader->has_refusal || config->refuses_nul ||
        config->queries.ignores_case || !qs_is_ready(&reader->splitter, reader->match_count - 1))
        return false;
    const struct qs_pairs pairs = qs_indexed_pairs(&reader->splitter, 0, reader->match_count);
    count_keys(counter, &pairs, 0, reader->match_count);
    return true;
}

/* Leaves the rows in counter->text, and their sizes in counter->spans. */
static enum qs_status gather_rows_of(struct counter *counter, size_t match)
{
    const size_t text_size = counter->text.size;
    const size_t spans_size = counter->spans.size;
    start_rows(&counter->rows, match);
    for (size_t start = text_size; next_row(&counter->rows, &counter->text); start = counter->text.size) {
        struct qs_span *row = qs_add_item(&counter->spans, sizeof *row);
        if (row)
            row->size = counter->text.size - start;
    }
    if (counter->rows.status != QS_OK) {
        counter->text.size = text_size;
        counter->spans.size = spans_size;
    }
    return counter->rows.status;
}

static void count_gathered_rows(struct counter *counter)
{
    struct qs_span *rows = (struct qs_span *)(void *)counter->spans.data;
    const size_t count = counter->spans.size / sizeof *rows;
    const char *at = qs_contents(&counter->text).data;
    for (size_t i = 0; i < count; at += rows[i++].size)
        rows[i].data = at;
    qs_counts_add_each(&counter->counts, rows, count);
    counter->total += count;
    counter->text.size = counter->spans.size = 0;
}

static void count_block(void *worker, const struct block *block, struct result *result)
{
    struct counter *counter = worker;
    struct query_reader *reader = &counter->rows.reader;
    for (start_block(reader, block, result); next_batch(reader);) {
        const bool is_counted = counter->config->counts_keys && count_keys_of_batch(counter);
        for (size_t i = 0; !is_counted && i < reader->match_count; i++) {
            enum qs_status status =
                counter->config->counts_keys ? count_keys_of(counter, i) : gather_rows_of(counter, i);
            if (QS_RARELY(status != QS_OK))
                refuse_match(reader, i, status, result->output.size);
        }
        count_gathered_rows(counter);
        result->output.failed |= counter->text.failed || counter->spans.failed || counter->places.failed ||
                                 counter->counts.items.failed;
    }
}

static void merge_counters(void *worker, void *other)
{
    struct counter *into = worker;
    struct counter *from = other;
    merge_readers(worker, other);
    qs_counts_merge(&into->counts, &from->counts);
    into->total += from->total;
}

/* Keys are counted as they are, and each is written as a cell only once. */
static void turn_keys_into_rows(struct counter *counter)
{
    struct qs_counts rows = {.seed = counter->counts.seed};
    struct qs_cell cell = {.name = counter->config->rows.columns[0].name};
    qs_buffer_free(&counter->counts.slot_storage);
    for (const struct qs_counted *item = NULL; (item = qs_counts_next(&counter->counts, item));) {
        cell.text = qs_counts_text(item);
        counter->text.size = 0;
        qs_write_cell(&counter->rows.writer, &cell, &counter->text);
        qs_counts_add(&rows, qs_contents(&counter->text), item->count);
    }
    rows.items.failed |= counter->counts.items.failed || counter->text.failed;
    qs_counts_free(&counter->counts);
    counter->counts = rows;
}

static void write_count(const struct rows_config *config, const struct qs_counted *item,
                        struct qs_buffer *out)
{
    const bool is_json = config->rules.format == QS_ROW_JSON;
    if (is_json)
        qs_append(out, QS_LITERAL("{\"count\":"));
    qs_append_number(out, item->count);
    qs_append_byte(out, qs_cell_separator(config->rules.format));
    qs_append_padded(out, qs_counts_text(item));
    if (is_json)
        qs_append_byte(out, '}');
    qs_append_byte(out, config->queries.finding.line_end);
}

static bool finish_counter(void *worker, struct result *result)
{
    struct counter *counter = worker;
    const struct count_config *config = counter->config;
    if (!counter->ranks) {
        finish_reader(worker, result);
        if (config->counts_keys)
            turn_keys_into_rows(counter);
        if (counter->counts.count == 0)
            raise_status(EXIT_NOT_FOUND);
        counter->ranks = qs_rank_items(&counter->counts, config->top, &counter->rank_storage);
    }
    result->output.failed |= !counter->ranks;
    const size_t shown = counter->ranks ? qs_min(counter->counts.count, config->top) : 0;
    if (config->shows_table && shown > 0) {
        struct count_table table = {config->rows.columns,  config->rows.column_count,
                                    counter->ranks,        shown,
                                    counter->counts.count, counter->total};
        write_count_table(&table, config->screen, &result->output);
        return false;
    }
    for (; counter->written < shown && result->output.size < OUTPUT_PART; counter->written++) {
        __builtin_prefetch(counter->ranks[qs_min(counter->written + 16, shown - 1)].item);
        write_count(&config->rows, counter->ranks[counter->written].item, &result->output);
    }
    return counter->written < shown && !result->output.failed;
}

static void configure_count(struct count_config *config, const struct arguments *arguments)
{
    static const char key_name[QS_PADDING] = "key";
    configure_rows(&config->rows, arguments);
    config->counts_keys = config->rows.column_count == 0;
    if (config->counts_keys)
        config->rows.columns[config->rows.column_count++] = (struct column){.name = qs_string(key_name)};
    check_column_names(&config->rows, "count");

    config->seed = random_seed();
    config->shows_table = arguments->to_terminal && !given(arguments, OPTION_ROW_FORMAT) &&
                          !given(arguments, OPTION_NULL) && !given(arguments, OPTION_RAW);
    if (config->shows_table)
        config->screen = measure_screen(wants_colour(arguments));
    config->top = config->shows_table ? rows_that_fit(config->screen) : SIZE_MAX;
    if (given(arguments, OPTION_TOP))
        config->top = whole_number(arguments, OPTION_TOP, SIZE_MAX);
}

void run_count(const struct arguments *arguments)
{
    struct count_config config = {0};
    struct qs_buffer header = {0};
    configure_count(&config, arguments);
    if (config.rows.rules.format == QS_ROW_CSV) {
        qs_append(&header, QS_LITERAL("count,"));
        append_header(&config.rows, &header);
    }
    run_on_queries(arguments, (struct command){
                                  .config = &config,
                                  .worker_size = sizeof(struct counter),
                                  .header = qs_contents(&header),
                                  .start = start_counter,
                                  .process = count_block,
                                  .stop = stop_counter,
                                  .merge = merge_counters,
                                  .finish = finish_counter,
                              });
    qs_buffer_free(&header);
    free_rows_config(&config.rows);
}
