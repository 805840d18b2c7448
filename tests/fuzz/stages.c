#include "fuzz/stages.h"

#include "codec/read/lines.h"

static const char ampersand[1 + QS_PADDING] = "&", equals[1 + QS_PADDING] = "=";

const struct qs_splitting usual_splitting = {.syntax = {{ampersand, 1}, {equals, 1}},
                                             .decoding = {.percent = true, .plus = true}};

struct qs_syntax padded_syntax(const char *sep, const char *eq)
{
    static char copies[2][16 + QS_PADDING];
    return (struct qs_syntax){qs_between(copies[0], qs_put(copies[0], qs_string(sep))),
                              qs_between(copies[1], qs_put(copies[1], qs_string(eq)))};
}

struct input without_byte_order_mark(struct input input)
{
    while (qs_starts_with(input.text, QS_LITERAL("\xEF\xBB\xBF")))
        input.text = qs_skip(input.text, 3);
    return input;
}

struct qs_find_rules choose_find_rules(struct input *input)
{
    static const enum qs_from sources[] = {QS_FROM_AUTO,   QS_FROM_AUTO, QS_FROM_AUTO,    QS_FROM_AUTO,
                                           QS_FROM_AUTO,   QS_FROM_TEXT, QS_FROM_TEXT,    QS_FROM_CSV,
                                           QS_FROM_URL,    QS_FROM_LOG,  QS_FROM_REFERER, QS_FROM_FRAGMENT,
                                           QS_FROM_COOKIE, QS_FROM_FIELD};
    static const char name[QS_PADDING + 4] = "url";
    struct qs_find_rules rules = {.kernels = input->kernels,
                                  .from_name = qs_string(name),
                                  .syntax = usual_splitting.syntax,
                                  .line_end = '\n'};
    rules.from = CHOOSE(input, sources);
    rules.bare_urls = choose(input, 2);
    return rules;
}

struct input choose_frame(struct input input)
{
    static const char *const frames[][2] = {
        {"", ""},
        {"", ""},
        {"", "\n"},
        {"{\"u\":\"", "\",\"n\":[1]}\n"},
        {"{\"method\":\"GET\",\"url\":\"/s?", "\"}\n"},
        {"::1 - - [02/Jan/2027:10:00:00 +0000] \"GET /s?", " HTTP/1.1\" 200 5\n"},
        {"id,url\n1,/s?b=1\n", "\n"},
    };
    const char *const *frame = CHOOSE(&input, frames);
    return surrounded(input, frame[0], frame[1]);
}

static struct qs_span *cut_lines(struct qs_span text, struct qs_buffer *storage, size_t *count)
{
    struct qs_span *lines = qs_reserve_array(storage, qs_kernels_at(0)->count(text, '\n') + 1, sizeof *lines);
    for (*count = 0; text.size > 0; text = qs_after_line(text, lines[(*count)++]))
        lines[*count] = qs_first_line(text, '\n');
    return lines;
}

void prepare_search(struct search *search, const struct qs_find_rules *rules, struct qs_span text)
{
    const struct qs_padded padded = {text};
    memset(search, 0, sizeof *search);
    search->text = text;
    qs_finder_init(&search->finder, rules);
    const struct qs_read_rules *reading = &search->finder.reader.rules;
    qs_pass_records(reading, &search->context, padded, 1, qs_survey(reading, padded, &(size_t){0}), true);
    search->context.knows_kind = search->context.knows_table = true;
    search->records = qs_reserve_array(&search->record_storage, rules->kernels->count(text, '\n') + 1,
                                       sizeof *search->records);
}

void cut_records(struct search *search)
{
    for (struct qs_span rest = search->text; rest.size > 0;) {
        const struct qs_span record =
            qs_extend_line(&search->finder.reader.rules, &search->context, rest, qs_first_line(rest, '\n'));
        search->records[search->record_count++] = record;
        rest = qs_after_line(rest, record);
    }
}

void find_queries(struct search *search)
{
    qs_use_context(&search->finder.reader, &search->context);
    REQUIRE(qs_find_queries(&search->finder, search->records, search->record_count) == QS_OK);
}

void start_search(struct search *search, const struct qs_find_rules *rules, struct qs_span text)
{
    prepare_search(search, rules, text);
    cut_records(search);
    find_queries(search);
}

void end_search(struct search *search)
{
    qs_finder_free(&search->finder);
    qs_buffer_free(&search->record_storage);
    qs_buffer_free(&search->query);
}

void describe_match(const struct search *search, const struct qs_match *match, struct qs_buffer *out)
{
    const size_t numbers[] = {(size_t)(qs_place_of(match) - search->text.data),
                              (size_t)(match->query.data - match->start),
                              (size_t)(match->end - qs_end(match->query)),
                              match->carrier,
                              match->status,
                              match->opener_size,
                              (uint8_t)match->opener,
                              match->doubts,
                              match->is_beside_request};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        qs_append_number(out, numbers[i]);
        qs_append_byte(out, ' ');
    }
    qs_append(out, match->query);
    qs_append_byte(out, '\n');
}

struct qs_view split_match(struct search *search, const struct qs_match *match, struct qs_splitter *splitter)
{
    search->query.size = 0;
    qs_append(&search->query, match->query);
    qs_append_byte(&search->query, '\n');
    search->query_span = qs_first(qs_contents(&search->query), search->query.size - 1);
    REQUIRE(qs_split(splitter, &search->query_span, 1) == QS_OK);
    return (struct qs_view){search->query.data, match->query.data, .parent = match->view};
}

void edit_matches(struct search *search, const struct qs_edits *edits, struct qs_patches *patches)
{
    const struct qs_finder *finder = &search->finder;
    struct qs_splitting splitting = usual_splitting;
    splitting.wants_raw = true;
    struct qs_splitter splitter;
    struct qs_editor editor = {0};
    qs_splitter_init(&splitter, finder->rules.kernels, splitting);
    qs_editor_init(&editor, edits, &finder->rules, splitting);
    for (size_t i = 0; i < finder->match_count;) {
        const size_t record = finder->matches[i].record;
        const size_t before_record = qs_patch_count(patches);
        bool is_refused = false;
        for (; i < finder->match_count && finder->matches[i].record == record; i++) {
            const struct qs_match *match = &finder->matches[i];
            const size_t before_match = qs_patch_count(patches);
            const struct qs_view view = split_match(search, match, &splitter);
            const struct qs_edit_site site = {match, .splitter = &splitter, .query_view = &view};
            const enum qs_status status = is_refused || match->status != QS_OK
                                              ? match->status
                                              : qs_edit(&editor, &search->context, &site, patches);
            if (qs_is_doubt(status))
                qs_keep_patches(patches, before_match);
            else
                is_refused |= status != QS_OK;
        }
        if (is_refused)
            qs_keep_patches(patches, before_record);
    }
    qs_editor_free(&editor);
    qs_splitter_free(&splitter);
}

size_t parse_lines(struct input input, struct qs_splitting splitting, struct qs_format_rules rules,
                   struct qs_buffer *out)
{
    struct qs_buffer storage = {0};
    size_t count;
    const struct qs_span *queries = cut_lines(input.text, &storage, &count);
    splitting.repair.json = qs_is_json_format(rules.format);
    splitting.keeps_encoded = qs_expands_anything(rules.expansion);
    rules.expansion.decoding = splitting.decoding;
    rules.expansion.repair = splitting.repair;
    rules.line_end = '\n';
    rules.prefix = PADDED("QS_");

    struct qs_splitter splitter;
    struct qs_formatter formatter;
    qs_splitter_init(&splitter, input.kernels, splitting);
    qs_formatter_init(&formatter, input.kernels, rules);
    REQUIRE(qs_split(&splitter, queries, count) == QS_OK);
    size_t refusals = 0;
    for (size_t number = 0; number < count; number++)
        refusals += qs_format_queries(&formatter, &splitter, &number, count, out) != QS_OK;
    qs_formatter_free(&formatter);
    qs_splitter_free(&splitter);
    qs_buffer_free(&storage);
    return refusals;
}
