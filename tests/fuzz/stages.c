#include "fuzz/stages.h"

#include "codec/find/escapes.h"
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
    static const enum qs_from sources[] = {QS_FROM_AUTO, QS_FROM_AUTO,    QS_FROM_AUTO,    QS_FROM_AUTO,
                                           QS_FROM_TEXT, QS_FROM_TEXT,    QS_FROM_CSV,     QS_FROM_URL,
                                           QS_FROM_LOG,  QS_FROM_REFERER, QS_FROM_FRAGMENT};
    struct qs_find_rules rules = {
        .kernels = input->kernels, .syntax = usual_splitting.syntax, .line_end = '\n'};
    rules.from = CHOOSE(input, sources);
    rules.bare_urls = choose(input, 2);
    return rules;
}

static struct qs_span *cut_lines(struct qs_span text, struct qs_buffer *storage, size_t *count)
{
    struct qs_span *lines = qs_reserve_array(storage, qs_kernels_at(0)->count(text, '\n') + 1, sizeof *lines);
    for (*count = 0; text.size > 0; text = qs_after_line(text, lines[(*count)++]))
        lines[*count] = qs_first_line(text, '\n');
    return lines;
}

void start_search(struct search *search, const struct qs_find_rules *rules, struct qs_span text)
{
    const struct qs_padded padded = {text};
    search->text = text;
    search->context = (struct qs_context){0};
    search->record_storage = search->query = search->shifts = (struct qs_buffer){0};
    search->records = cut_lines(text, &search->record_storage, &search->record_count);
    qs_context_advance(rules, &search->context, padded, qs_context_survey(rules, padded, &(size_t){0}));
    qs_finder_init(&search->finder, rules);
    REQUIRE(qs_find_queries(&search->finder, &search->context, search->records, NULL, search->record_count) ==
            QS_OK);
}

void end_search(struct search *search)
{
    qs_finder_free(&search->finder);
    qs_buffer_free(&search->record_storage);
    qs_buffer_free(&search->query);
    qs_buffer_free(&search->shifts);
}

struct qs_view split_match(struct search *search, const struct qs_match *match, struct qs_splitter *splitter)
{
    search->query.size = search->shifts.size = 0;
    if (match->has_escapes)
        qs_undo_escapes(search->finder.rules.kernels, match->query, QS_TEXT_ESCAPES, &search->query,
                        &search->shifts);
    else
        qs_append(&search->query, match->query);
    qs_append_byte(&search->query, '\n');
    search->query_span = qs_first(qs_contents(&search->query), search->query.size - 1);
    REQUIRE(qs_split(splitter, &search->query_span, 1) == QS_OK);
    return (struct qs_view){search->query.data, match->query.data, .shifts = (void *)search->shifts.data,
                            .shift_count = search->shifts.size / sizeof(struct qs_shift)};
}

void edit_matches(struct search *search, const struct qs_edits *edits, struct qs_patches *patches)
{
    const struct qs_finder *finder = &search->finder;
    struct qs_splitting splitting = usual_splitting;
    splitting.wants_raw = true;
    struct qs_splitter splitter;
    struct qs_editor editor;
    qs_splitter_init(&splitter, finder->rules.kernels, splitting);
    qs_editor_init(&editor, edits, &finder->rules, splitting);
    for (size_t i = 0; i < finder->match_count;) {
        const size_t record = finder->matches[i].record;
        const size_t earlier_patches = qs_patch_count(patches);
        bool is_refused = false;
        for (; i < finder->match_count && finder->matches[i].record == record; i++) {
            const struct qs_match *match = &finder->matches[i];
            const struct qs_view view = split_match(search, match, &splitter);
            const struct qs_edit_site site = {match, .splitter = &splitter, .query_view = &view};
            is_refused = is_refused || match->status != QS_OK ||
                         qs_edit(&editor, &search->context, search->records[record], &site, patches) != QS_OK;
        }
        if (is_refused)
            qs_keep_patches(patches, earlier_patches);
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
