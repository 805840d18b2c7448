#include "cli/environment.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "codec/count/distinct.h"
#include "codec/count/shared_counts.h"
#include "commands/commands.h"
#include "commands/count_table.h"

/* The counts are written in parts of about this size, so that they are never all held twice. */
enum { OUTPUT_PART = 256 << 10 };

/* The columns after `count`, when keys are counted. */
enum { KEY_COLUMN, DISTINCT_COLUMN, TOP_COLUMN, KEY_COLUMNS };

struct count_config {
    struct rows_config rows;
    bool counts_keys, counts_pairs;
    struct qs_key_list patterns; /* of the keys to list; empty for all */
    struct column key_columns[KEY_COLUMNS];
    struct qs_shared_counts *all_counts, *all_pairs; /* where the workers hand in theirs */
    size_t top;                                      /* SIZE_MAX for all */
    bool shows_table;
    struct screen screen;
    struct qs_seed seed;
};

struct counter {
    struct row_maker rows;
    const struct count_config *config;
    struct qs_counts counts;      /* of rows as they will be written, or of decoded keys */
    struct qs_counts pairs;       /* for --distinct */
    uint64_t total;               /* rows, or queries with a listed key */
    struct qs_buffer text, spans; /* the rows or pairs of a batch, and their sizes */
    struct qs_buffer key, places;

    const struct qs_rank *ranks;
    struct qs_buffer rank_storage;
    size_t written;
};

static void start_counter(void *worker, const void *config)
{
    struct counter *counter = worker;
    counter->config = config;
    counter->counts.seed = counter->pairs.seed = counter->config->seed;
    row_maker_init(&counter->rows, &counter->config->rows);
}

static void stop_counter(void *worker)
{
    struct counter *counter = worker;
    row_maker_free(&counter->rows);
    qs_counts_free(&counter->counts);
    qs_counts_free(&counter->pairs);
    qs_buffer_free(&counter->key);
    qs_buffer_free(&counter->text);
    qs_buffer_free(&counter->spans);
    qs_buffer_free(&counter->places);
    qs_buffer_free(&counter->rank_storage);
}

/* What counter->text holds from `start` on is to be counted with the batch. */
QS_INLINE void gather_text(struct counter *counter, size_t start)
{
    struct qs_span *span = qs_add_item(&counter->spans, sizeof *span);
    if (span)
        span->size = counter->text.size - start;
}

QS_INLINE void gather_pair(struct counter *counter, struct qs_span key, const struct qs_pairs *pairs,
                           size_t index)
{
    const size_t start = counter->text.size;
    qs_append_pair_text(&counter->text, key, value_of(&counter->rows.reader, pairs, index));
    gather_text(counter, start);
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
    for (size_t i = 0; counter->config->counts_pairs && i < pairs->count; i++)
        gather_pair(counter, qs_key(pairs, i), pairs, i);
}

static bool takes_keys_as_they_are(const struct count_config *config)
{
    return !config->rows.queries.ignores_case && config->patterns.count == 0;
}

static struct qs_span lowered(struct qs_span key, struct qs_buffer *copy)
{
    char *at = qs_reserve(copy, key.size);
    for (size_t i = 0; at && i < key.size; i++)
        at[i] = qs_to_lower(key.data[i]);
    return at ? (struct qs_span){at, key.size} : key;
}

static void count_listed_keys(struct counter *counter, const struct qs_pairs *pairs)
{
    const struct count_config *config = counter->config;
    uint64_t *places = qs_reserve_array(&counter->places, pairs->count, sizeof *places);
    size_t count = 0;
    for (size_t i = 0; places && i < pairs->count; i++) {
        struct qs_span key = qs_key(pairs, i);
        if (config->patterns.count > 0 && !qs_is_listed(&config->patterns, key))
            continue;
        if (config->rows.queries.ignores_case)
            key = lowered(key, &counter->key);
        places[count++] = qs_counts_place(&counter->counts, key);
        if (config->counts_pairs)
            gather_pair(counter, key, pairs, i);
    }
    if (count == 0)
        return;
    places[0] |= QS_STARTS_GROUP;
    qs_counts_add_groups(&counter->counts, places, count);
    counter->total++;
}

static bool would_write_nul(struct counter *counter, const struct qs_pairs *pairs)
{
    const struct count_config *config = counter->config;
    for (size_t i = 0; i < pairs->count; i++)
        if ((config->patterns.count == 0 || qs_is_listed(&config->patterns, qs_key(pairs, i))) &&
            (qs_holds_byte(qs_key(pairs, i), '\0') ||
             (config->counts_pairs && qs_holds_byte(value_of(&counter->rows.reader, pairs, i), '\0'))))
            return true;
    return false;
}

static enum qs_status count_keys_of(struct counter *counter, size_t match)
{
    struct qs_pairs pairs;
    const enum qs_status status = take_pairs(&counter->rows.reader, match, &pairs);
    if (status != QS_OK)
        return status;
    if (counter->config->rows.refuses_nul && would_write_nul(counter, &pairs))
        return QS_NUL_IN_RESULT;
    if (takes_keys_as_they_are(counter->config))
        count_keys(counter, &pairs, match, match + 1);
    else
        count_listed_keys(counter, &pairs);
    return QS_OK;
}

/* Counts the keys of the whole batch in one go. Returns false instead if some match needs a closer look. */
static bool count_keys_of_batch(struct counter *counter)
{
    const struct rows_config *config = &counter->config->rows;
    const struct query_reader *reader = &counter->rows.reader;
    if (reader->match_count == 0 || reader->has_refusal || config->refuses_nul ||
        !takes_keys_as_they_are(counter->config) || !qs_is_ready(&reader->splitter, reader->match_count - 1))
        return false;
    const struct qs_pairs pairs = qs_indexed_pairs(&reader->splitter, 0, reader->match_count);
    count_keys(counter, &pairs, 0, reader->match_count);
    return true;
}

static enum qs_status gather_rows_of(struct counter *counter, size_t match)
{
    const size_t text_size = counter->text.size;
    const size_t spans_size = counter->spans.size;
    start_rows(&counter->rows, match);
    for (size_t start = text_size; next_row(&counter->rows, &counter->text); start = counter->text.size)
        gather_text(counter, start);
    if (counter->rows.status != QS_OK) {
        counter->text.size = text_size;
        counter->spans.size = spans_size;
    }
    return counter->rows.status;
}

static void count_gathered_texts(struct counter *counter)
{
    struct qs_span *texts = (struct qs_span *)(void *)counter->spans.data;
    const size_t count = counter->spans.size / sizeof *texts;
    const char *at = qs_contents(&counter->text).data;
    for (size_t i = 0; i < count; at += texts[i++].size)
        texts[i].data = at;
    const struct count_config *config = counter->config;
    qs_count_each(config->counts_keys ? config->all_pairs : config->all_counts,
                  config->counts_keys ? &counter->pairs : &counter->counts, texts, count, &counter->places);
    counter->total += counter->config->counts_keys ? 0 : count;
    counter->text.size = counter->spans.size = 0;
}

static void hand_in(struct counter *counter, bool is_last)
{
    if (is_last || qs_is_due_to_hand_in(&counter->counts))
        qs_hand_in(counter->config->all_counts, &counter->counts, &counter->places);
    if (is_last || qs_is_due_to_hand_in(&counter->pairs))
        qs_hand_in(counter->config->all_pairs, &counter->pairs, &counter->places);
}

static bool has_failed(const struct counter *counter)
{
    return counter->text.failed || counter->spans.failed || counter->key.failed || counter->places.failed ||
           counter->counts.items.failed || counter->pairs.items.failed;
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
        count_gathered_texts(counter);
        hand_in(counter, false);
        result->output.failed |= has_failed(counter);
    }
}

static void merge_counters(void *worker, void *other)
{
    struct counter *into = worker;
    struct counter *from = other;
    merge_readers(worker, other);
    hand_in(from, true);
    into->counts.items.failed |= has_failed(from);
    into->total += from->total;
}

static void write_key_cell(struct counter *counter, size_t column, struct qs_span text)
{
    const struct qs_cell cell = {counter->config->key_columns[column].name, text, QS_CELL_INPUT};
    qs_write_cell(&counter->rows.writer, &cell, &counter->text);
}

static void write_values_of_key(struct counter *counter, struct qs_key_values values)
{
    const enum qs_row_format format = counter->config->rows.rules.format;
    qs_append_byte(&counter->text, qs_cell_separator(format));
    if (format == QS_ROW_JSON)
        qs_append(&counter->text, QS_LITERAL("\"distinct\":"));
    qs_append_number(&counter->text, values.distinct);
    qs_append_byte(&counter->text, qs_cell_separator(format));
    write_key_cell(counter, TOP_COLUMN, values.top);
}

/* Keys are counted as they are, and each is written as a cell only once. The rows go to counter->counts. */
static void turn_keys_into_rows(struct counter *counter)
{
    const struct count_config *config = counter->config;
    struct qs_distinct distinct = {.keys.seed = config->seed};
    for (size_t i = 0; i < QS_PARTS; i++)
        qs_distinct_add(&distinct, &config->all_pairs->parts[i]);
    for (struct qs_counts *keys = config->all_counts->parts; keys < config->all_counts->parts + QS_PARTS;
         keys++) {
        for (const struct qs_counted *key = NULL; (key = qs_counts_next(keys, key));) {
            counter->text.size = 0;
            write_key_cell(counter, KEY_COLUMN, qs_counts_text(key));
            if (config->counts_pairs)
                write_values_of_key(counter, qs_values_of_key(&distinct, qs_counts_text(key)));
            qs_counts_add(&counter->counts, qs_contents(&counter->text), key->count);
        }
        qs_counts_free(keys);
    }
    counter->counts.items.failed |= distinct.values.failed;
    qs_distinct_free(&distinct);
}

/* NULL if memory ran out. */
static const struct qs_rank *rank_rows(struct counter *counter)
{
    const struct count_config *config = counter->config;
    hand_in(counter, true);
    if (config->counts_keys)
        turn_keys_into_rows(counter);
    if (has_failed(counter))
        return NULL;
    return config->counts_keys
               ? qs_rank_items(&counter->counts, 1, config->top, &counter->rank_storage)
               : qs_rank_items(config->all_counts->parts, QS_PARTS, config->top, &counter->rank_storage);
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
        counter->ranks = rank_rows(counter);
    }
    const size_t row_count = qs_rank_count(&counter->rank_storage);
    if (row_count == 0)
        raise_status(EXIT_NOT_FOUND);
    result->output.failed |= !counter->ranks;
    const size_t shown = counter->ranks ? qs_min(row_count, config->top) : 0;
    if (config->shows_table && shown > 0) {
        struct count_table table = {
            config->rows.columns, config->rows.column_count, counter->ranks, shown, row_count,
            counter->total};
        write_count_table(&table, config->screen, &result->output);
        return false;
    }
    for (; counter->written < shown && result->output.size < OUTPUT_PART; counter->written++) {
        __builtin_prefetch(counter->ranks[qs_min(counter->written + 16, shown - 1)].item);
        write_count(&config->rows, counter->ranks[counter->written].item, &result->output);
    }
    return counter->written < shown && !result->output.failed;
}

static void configure_keys(struct count_config *config, struct qs_span pattern)
{
    static const char names[KEY_COLUMNS][sizeof "distinct" + QS_PADDING] = {"key", "distinct", "top"};
    for (size_t i = 0; i < KEY_COLUMNS; i++)
        config->key_columns[i].name = qs_string(names[i]);
    config->rows.columns = config->key_columns;
    config->rows.column_count = config->counts_pairs ? KEY_COLUMNS : 1;
    if (!pattern.data)
        return;
    qs_key_list_add_parts(&config->patterns, pattern, config->rows.queries.ignores_case);
    if (!qs_key_list_finish(&config->patterns))
        quit_out_of_memory();
    if (start_filter(&config->rows.queries, KEYED_PAIRS))
        qs_key_filter_add_list(config->rows.queries.filter, &config->patterns);
}

static void configure_count(struct count_config *config, const struct arguments *arguments)
{
    /* A pattern chooses keys, and is no column. */
    const bool has_pattern = arguments->key.data && qs_holds_byte(arguments->key, '*');
    struct arguments for_rows = *arguments;
    if (has_pattern)
        for_rows.key = (struct qs_span){0};
    configure_rows(&config->rows, &for_rows);
    config->counts_keys = config->rows.column_count == 0;
    config->counts_pairs = given(arguments, OPTION_DISTINCT);
    config->rows.queries.splitting.decodes_lazily &= !config->counts_pairs;
    if (config->counts_keys)
        configure_keys(config, has_pattern ? arguments->key : (struct qs_span){0});
    else if (has_pattern)
        quit(EXIT_USAGE,
             "a KEY with * lists keys, so it takes no --field; to count the values of one, give -k KEY");
    else if (config->counts_pairs)
        quit(EXIT_USAGE,
             "--distinct lists keys, so it takes no -k or --field, and a KEY only if that holds *");
    check_column_names(&config->rows, "count");

    config->seed = random_seed();
    config->shows_table = wants_table(arguments);
    if (config->shows_table)
        config->screen = measure_screen(arguments);
    config->top = config->shows_table ? rows_that_fit(config->screen) : SIZE_MAX;
    if (given(arguments, OPTION_TOP))
        config->top = whole_number(arguments, OPTION_TOP, SIZE_MAX);
}

void run_count(const struct arguments *arguments)
{
    struct qs_shared_counts all_counts;
    struct qs_shared_counts all_pairs;
    struct count_config config = {.all_counts = &all_counts, .all_pairs = &all_pairs};
    struct qs_buffer header = {0};
    configure_count(&config, arguments);
    qs_shared_counts_init(&all_counts, config.seed);
    qs_shared_counts_init(&all_pairs, config.seed);
    if (config.rows.rules.format == QS_ROW_CSV) {
        qs_append(&header, QS_LITERAL("count,"));
        append_header(&config.rows, &header);
    }
    run_on_queries(arguments, (struct command){
                                  .config = &config,
                                  .worker_size = sizeof(struct counter),
                                  .header = qs_contents(&header),
                                  .early_end = ENDS_ON_INTERRUPT,
                                  .start = start_counter,
                                  .process = count_block,
                                  .stop = stop_counter,
                                  .merge = merge_counters,
                                  .finish = finish_counter,
                              });
    qs_buffer_free(&header);
    qs_shared_counts_free(&all_counts);
    qs_shared_counts_free(&all_pairs);
    qs_key_list_free(&config.patterns);
    free_rows_config(&config.rows);
}
