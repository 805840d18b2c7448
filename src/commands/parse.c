#include "cli/format_settings.h"
#include "cli/report.h"
#include "commands/commands.h"
#include "commands/query_reader.h"

enum { MOST_FIELDS = 64 };

struct parse_config {
    struct query_config queries;
    struct qs_format_rules format;
    struct qs_span names[MOST_FIELDS];
    enum qs_fact facts[MOST_FIELDS];
    size_t field_count;
};

struct parser {
    struct query_reader reader;
    const struct parse_config *config;
    struct qs_formatter formatter;
    struct qs_repairer field_repairer;
    struct qs_buffer field_texts[MOST_FIELDS]; /* each name and then its value, escaped for JSON */
};

static void start_parser(void *worker, const void *config)
{
    struct parser *parser = worker;
    parser->config = config;
    const struct qs_kernels *kernels = parser->config->queries.finding.kernels;
    query_reader_init(&parser->reader, &parser->config->queries);
    qs_formatter_init(&parser->formatter, kernels, parser->config->format);
    qs_repairer_init(&parser->field_repairer, kernels,
                     (struct qs_repair_rules){.json = true, .terminal = parser->config->format.terminal});
}

static void stop_parser(void *worker)
{
    struct parser *parser = worker;
    query_reader_free(&parser->reader);
    qs_formatter_free(&parser->formatter);
    qs_repairer_free(&parser->field_repairer);
    for (size_t i = 0; i < MOST_FIELDS; i++)
        qs_buffer_free(&parser->field_texts[i]);
}

static enum qs_status write_with_fields(struct parser *parser, size_t match, struct qs_buffer *out)
{
    static const char query_name[QS_PADDING] = "query";
    const struct parse_config *config = parser->config;
    struct qs_pairs pairs;
    struct qs_member members[MOST_FIELDS + 1];
    enum qs_status status = take_pairs(&parser->reader, match, &pairs);
    for (size_t i = 0; i < config->field_count && status == QS_OK; i++) {
        struct qs_span name = config->names[i];
        struct qs_span text = fact_of(&parser->reader, match, config->facts[i]);
        struct qs_buffer *copy = &parser->field_texts[i];
        copy->size = 0;
        status = qs_repair(&parser->field_repairer, &name);
        qs_append_padded(copy, name);
        const size_t name_size = copy->size;
        status = status == QS_OK ? qs_repair(&parser->field_repairer, &text) : status;
        qs_append_padded(copy, text);
        out->failed |= copy->failed;
        members[i] = (struct qs_member){qs_first(qs_contents(copy), name_size),
                                        .text = qs_skip(qs_contents(copy), name_size)};
    }
    members[config->field_count] = (struct qs_member){qs_string(query_name), .pairs = &pairs};
    return status == QS_OK ? qs_format_members(&parser->formatter, members, config->field_count + 1, out)
                           : status;
}

static enum qs_status write_query(struct parser *parser, size_t match, struct qs_buffer *out)
{
    struct qs_pairs pairs;
    const enum qs_status status = take_pairs(&parser->reader, match, &pairs);
    return status == QS_OK ? qs_format_record(&parser->formatter, &pairs, out) : status;
}

/* For queries that need more than their pairs: fields, or the fragment. */
static void parse_each(struct parser *parser, struct qs_buffer *out)
{
    const struct parse_config *config = parser->config;
    for (size_t i = 0; i < parser->reader.match_count; i++) {
        size_t start = out->size;
        if (config->format.expansion.deep)
            parser->formatter.expander.fragment =
                qs_fragment_pairs(&parser->reader.matches[i], &config->queries.finding.syntax);
        enum qs_status status =
            config->field_count > 0 ? write_with_fields(parser, i, out) : write_query(parser, i, out);
        if (status != QS_OK)
            refuse_match(&parser->reader, i, status, start);
    }
}

/* The formatter takes all the queries up to one that the finder refused. */
static void parse_batch(struct parser *parser, struct qs_buffer *out)
{
    struct query_reader *reader = &parser->reader;
    for (size_t i = 0, end = reader->has_refusal ? 0 : reader->match_count; i < reader->match_count; i++) {
        for (end = end > i ? end : i; end < reader->match_count && reader->matches[end].status == QS_OK;)
            end++;
        enum qs_status status = qs_format_queries(&parser->formatter, &reader->splitter, &i, end, out);
        if (i < reader->match_count)
            refuse_match(reader, i, status != QS_OK ? status : reader->matches[i].status, out->size);
    }
}

static void parse_block(void *worker, const struct block *block, struct result *result)
{
    struct parser *parser = worker;
    for (start_block(&parser->reader, block, result); next_batch(&parser->reader);) {
        if (parser->config->field_count > 0 || parser->config->format.expansion.deep)
            parse_each(parser, &result->output);
        else
            parse_batch(parser, &result->output);
    }
}

/* An object has each member once, however often it is asked for. */
static void gather_fields(struct parse_config *config, const struct arguments *arguments)
{
    for (const struct option_use *use = arguments->uses; use < arguments->uses + arguments->use_count;
         use++) {
        if (use->option != OPTION_FIELD)
            continue;
        const enum qs_fact fact = want_fact(&config->queries, use->text);
        size_t place = 0;
        while (place < config->field_count && config->facts[place] != fact)
            place++;
        if (place == MOST_FIELDS)
            quit(EXIT_USAGE, "parse takes %d fields at most", MOST_FIELDS);
        config->names[place] = use->text;
        config->facts[place] = fact;
        config->field_count += place == config->field_count;
    }
    if (config->field_count > 0 && !qs_is_json_format(config->format.format))
        quit(EXIT_USAGE, "--field needs -o json, pretty or pairs");
}

void run_parse(const struct arguments *arguments)
{
    struct parse_config config = {.format = parse_format_rules_of(arguments)};
    configure_queries(&config.queries, arguments, parse_splitting_of(arguments));
    gather_fields(&config, arguments);
    run_on_queries(arguments, (struct command){
                                  .config = &config,
                                  .worker_size = sizeof(struct parser),
                                  .separator = qs_record_separator(&config.format),
                                  .start = start_parser,
                                  .process = parse_block,
                                  .stop = stop_parser,
                                  .merge = merge_readers,
                                  .finish = finish_reader,
                              });
    free_query_config(&config.queries);
}
