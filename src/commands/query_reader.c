#include "commands/query_reader.h"

#include "cli/report.h"
#include "codec/read/url.h"
#include "commands/coding.h"

#include <stdlib.h>

enum {
    BATCH_BYTES = 16 << 10,
    FILTERED_RECORDS = 256,
    HINTED_BYTES = 64 << 10, /* only the start of an input is watched for mistakes */
};

/* Sizes that few queries are over, and few that were narrowed to their hits. */
enum { USUAL_QUERY = 192, USUAL_HITS = 96 };

void query_reader_init(struct query_reader *reader, const struct query_config *config)
{
    reader->config = config;
    qs_finder_init(&reader->finder, &config->finding);
    qs_splitter_init(&reader->splitter, config->finding.kernels, config->splitting);
    const struct qs_splitting *splitting = &config->splitting;
    qs_splitter_init(&reader->key_splitter, config->finding.kernels,
                     (struct qs_splitting){splitting->syntax, splitting->decoding,
                                           .repair.charset = splitting->repair.charset,
                                           .max_keys = splitting->max_keys});
    if (config->joins_inner_pairs)
        qs_opener_init(&reader->opener, config->finding.kernels, splitting->syntax);
}

void query_reader_free(struct query_reader *reader)
{
    qs_finder_free(&reader->finder);
    qs_splitter_free(&reader->splitter);
    qs_splitter_free(&reader->key_splitter);
    qs_opener_free(&reader->opener);
    qs_buffer_free(&reader->offsets);
    qs_buffer_free(&reader->spans);
    qs_buffer_free(&reader->queries);
    qs_buffer_free(&reader->copies);
    qs_buffer_free(&reader->fact_text);
    qs_buffer_free(&reader->keys);
}

void start_block(struct query_reader *reader, const struct block *block, struct result *result)
{
    reader->block = block;
    reader->result = result;
    qs_copy_context(&reader->context, block->context);
    qs_use_context(&reader->finder.reader, &reader->context);
    reader->rest = qs_first(block->text.span, block->kind == BLOCK_RECORDS ? block->text.span.size : 0);
    reader->lines_counted = block->text.span.data;
    reader->line = block->first_line;
    reader->awaits_operand = block->kind == BLOCK_OPERAND;
    reader->is_filtered = false;

    const enum qs_from from = reader->config->finding.from;
    const bool ends_in_cr = ends_lines_in_cr(block, reader->config->finding.line_end);
    reader->refuses_block = ends_in_cr && (from == QS_FROM_AUTO || from > QS_FROM_LOG);
    if (reader->refuses_block) {
        refuse_record(result, block, reader->rest.data, QS_CR_IN_RECORD);
        reader->rest.size = 0;
    } else if (ends_in_cr) {
        note_lone_cr(block, result);
    }
    reader->may_hold_first_query = !reader->has_seen_query && qs_holds_any(reader->rest, QS_LITERAL("=\\;"));
}

static bool is_watched(const struct query_reader *reader, const char *at)
{
    const enum qs_from from = reader->config->finding.from;
    return (from == QS_FROM_AUTO || from == QS_FROM_URL) && !reader->context.is_document &&
           !reader->config->finding.bare_urls &&
           reader->block->offset + (size_t)(at - reader->block->text.span.data) < HINTED_BYTES;
}

/* A bit for each name that the finder is to look for. */
static uint64_t wanted_names(const struct qs_find_rules *rules)
{
    return qs_low_bits(qs_min(rules->name_count, 63)) | (rules->from == QS_FROM_FIELD ? QS_FROM_NAME_BIT : 0);
}

/* Lines may be skipped only if nothing is to be learned or said about them. */
static bool may_skip_lines(const struct query_reader *reader)
{
    const struct query_config *config = reader->config;
    return config->filter && !config->filter->passes_all && !(reader->block->survey & QS_HAS_LONE_CR) &&
           qs_context_is_fixed(&reader->context, reader->block->survey) &&
           reader->finder.names_found == wanted_names(&config->finding) &&
           !is_watched(reader, reader->rest.data) &&
           (!config->notes_no_query || ((reader->has_seen_query || !reader->may_hold_first_query) &&
                                        (config->only.count == 0 || reader->has_kept_url)));
}

/* The number of the line that `place` is in, or of the operand. */
static size_t line_at(struct query_reader *reader, const char *place)
{
    const struct qs_find_rules *rules = &reader->config->finding;
    if (!rules->is_operand && place >= reader->lines_counted)
        reader->line += rules->kernels->count(qs_between(reader->lines_counted, place), rules->line_end);
    else if (!rules->is_operand)
        reader->line -= rules->kernels->count(qs_between(place, reader->lines_counted), rules->line_end);
    reader->lines_counted = place;
    return reader->line;
}

static void take_record(struct query_reader *reader, struct qs_span *records)
{
    const struct qs_read_rules *rules = &reader->config->reading;
    records[0] =
        qs_extend_line(rules, &reader->context, reader->rest, qs_first_line(reader->rest, rules->line_end));
    reader->rest = qs_after_line(reader->rest, records[0]);
    reader->record_count = 1;
}

/* Takes the records that start in the first lines, up to one that may change the context. */
static void take_records(struct query_reader *reader, uint32_t *ends, struct qs_span *records)
{
    const struct qs_read_rules *rules = &reader->config->reading;
    const struct qs_span text = reader->rest;
    const size_t lines =
        rules->kernels->list(qs_first(text, qs_min(text.size, BATCH_BYTES)), rules->line_end, ends);
    const bool is_fixed = qs_context_is_fixed(&reader->context, reader->block->survey);
    const char *start = text.data;
    size_t count = 0;
    for (size_t i = 0; i < lines; i++) {
        struct qs_span record = qs_record_before(start, text.data + ends[i], rules->line_end);
        if (QS_RARELY(!is_fixed) && qs_may_change_context(&reader->context, record))
            break;
        start = text.data + ends[i] + 1;
        if (QS_RARELY(qs_may_go_on(&reader->context, record))) {
            record = qs_extend_line(rules, &reader->context, qs_rest(text, record.data), record);
            start = qs_after_line(text, record).data;
            while (i + 1 < lines && text.data + ends[i + 1] < start)
                i++;
        }
        records[count++] = record;
    }
    reader->rest = qs_rest(text, start);
    reader->record_count = count;
    if (count == 0)
        take_record(reader, records);
}

static void take_records_with_hits(struct query_reader *reader, struct qs_span *records)
{
    const char *const first = reader->rest.data;
    size_t count = 0;
    size_t bytes = 0;
    reader->finder.hits = reader->hits;
    qs_next_hit(&reader->finder.hits, first);
    while (count < FILTERED_RECORDS && bytes < 2 * BATCH_BYTES &&
           qs_take_hit_record(&reader->hits, &reader->config->reading, &reader->context, &reader->rest,
                              &records[count]))
        bytes += records[count++].size;
    reader->record_count = count;
}

/* The records of a batch share one context. */
static bool cut_batch(struct query_reader *reader)
{
    const struct query_config *config = reader->config;
    struct qs_span *records =
        qs_reserve_array(&reader->spans, qs_min(reader->rest.size, BATCH_BYTES) + 1, sizeof *records);
    if (!records)
        return false;
    reader->records = records;
    reader->finder.hits = (struct qs_hits){0};
    if (!reader->is_filtered && !reader->awaits_operand && may_skip_lines(reader)) {
        reader->is_filtered = true;
        reader->hits = qs_find_keys(config->filter, reader->rest, &reader->offsets);
    }
    if (reader->is_filtered) {
        take_records_with_hits(reader, records);
    } else if (reader->awaits_operand || qs_may_change_context(&reader->context, reader->rest)) {
        take_record(reader, records);
        records[0] = reader->awaits_operand ? reader->block->text.span : records[0];
        reader->awaits_operand = false;
        if (qs_learn_from(&config->reading, &reader->context, records[0], line_at(reader, records[0].data)))
            qs_use_context(&reader->finder.reader, &reader->context);
    } else {
        reader->offsets.size = 0;
        uint32_t *ends =
            qs_reserve_array(&reader->offsets, qs_min(reader->rest.size, BATCH_BYTES), sizeof *ends);
        if (ends)
            take_records(reader, ends, records);
    }
    return !reader->offsets.failed;
}

/* A lone word is a query too, but it says nothing of the lines that hold = and were taken for text. */
static void watch_for_no_query(struct query_reader *reader)
{
    for (size_t i = 0; i < reader->match_count && !reader->has_seen_query; i++) {
        const struct qs_match *match = &reader->matches[i];
        const bool starts_record = i == 0 || match->record != match[-1].record;
        reader->has_seen_query = (starts_record && qs_holds_byte(record_of(reader, i), '=')) ||
                                 (match->carrier != QS_ALONE && match->query.size > 0);
    }
    for (size_t i = 0; i < reader->record_count && !reader->has_seen_query && !reader->has_seen_eq; i++)
        reader->has_seen_eq = qs_holds_byte(reader->records[i], '=');
    reader->has_seen_json |= qs_starts_with(reader->records[0], QS_LITERAL("{"));
}

static bool is_wanted(struct query_reader *reader, size_t match)
{
    const struct query_config *config = reader->config;
    const struct qs_match *url = &reader->matches[match];
    if (config->reads_fragments && config->only.count == 0 && url->carrier == QS_TEXT &&
        url->query.size == 0 && qs_fragment_pairs(url, &config->finding.syntax).size == 0)
        return false;
    if (config->only.count > 0) {
        const bool is_listed = qs_is_listed(&config->only, fact_of(reader, match, QS_FACT_ADDRESS));
        reader->has_kept_url |= is_listed;
        reader->has_dropped_url |= !is_listed;
        if (!is_listed)
            return false;
    }
    for (const struct field_test *test = config->tests; test < config->tests + config->test_count; test++)
        if (qs_matches(&test->pattern, fact_of(reader, match, test->fact)) == test->is_negated)
            return false;
    return true;
}

static void keep_wanted_matches(struct query_reader *reader)
{
    size_t kept = 0;
    for (size_t i = 0; i < reader->match_count; i++)
        if (reader->matches[i].status != QS_OK || is_wanted(reader, i))
            reader->finder.matches[kept++] = reader->matches[i];
    reader->match_count = kept;
}

/* The splitter takes queries from one text, and reads all that lies between them too. */
QS_INLINE bool copy_queries(struct query_reader *reader, struct qs_span *queries, size_t size,
                            size_t usual_size)
{
    char *at = qs_reserve(&reader->copies, size + reader->match_count);
    for (size_t i = 0; at && i < reader->match_count; i++) {
        const char *start = at;
        at = qs_put_padded(at, queries[i], usual_size);
        queries[i].data = start;
        *at++ = '\n';
    }
    return at != NULL;
}

static bool may_have_empty_pair(const struct qs_kernels *kernels, struct qs_span query)
{
    return qs_starts_with(query, QS_LITERAL("&")) || qs_ends_with(query, QS_LITERAL("&")) ||
           kernels->has_pair(query, '&', '&');
}

static bool is_narrowed(const struct query_reader *reader)
{
    return reader->is_filtered && reader->config->needed != ALL_PAIRS;
}

static void narrow_to_hits(struct query_reader *reader, struct qs_hits hits)
{
    const struct qs_kernels *kernels = reader->config->finding.kernels;
    const bool needs_empty_pairs = reader->config->needed == KEYED_AND_EMPTY_PAIRS;
    for (size_t i = 0; i < reader->match_count; i++) {
        struct qs_match *match = &reader->finder.matches[i];
        if (match->view || match->list || (needs_empty_pairs && may_have_empty_pair(kernels, match->query)))
            continue;
        const size_t first = qs_next_hit(&hits, match->query.data);
        const size_t end = (size_t)(qs_end(match->query) - hits.text);
        while (first < end && hits.next[1] < end)
            hits.next++;
        if (first < end)
            qs_narrow_to_hits(kernels, match, qs_between(hits.text + first, hits.text + *hits.next));
        else
            match->query.size = 0;
    }
}

QS_OUTLINE bool split_deep_queries(struct query_reader *reader, struct qs_span *queries)
{
    struct qs_buffer *copies = &reader->copies;
    copies->size = 0;
    for (size_t i = 0; i < reader->match_count; i++) {
        const size_t start = copies->size;
        qs_append_deep_query(&reader->opener, &reader->matches[i], copies);
        queries[i].size = copies->size - start;
        qs_append_byte(copies, '\n');
    }
    for (size_t i = 0; i < reader->match_count; i++)
        queries[i].data = i > 0 ? qs_end(queries[i - 1]) + 1 : copies->data;
    return !copies->failed && qs_split(&reader->splitter, queries, reader->match_count) == QS_OK;
}

static bool split_queries(struct query_reader *reader)
{
    struct qs_span *queries = qs_reserve_array(&reader->queries, reader->match_count, sizeof *queries);
    if (!queries)
        return false;
    bool needs_copies = reader->is_filtered;
    bool has_refusal = false;
    size_t size = 0;
    for (size_t i = 0; i < reader->match_count; i++) {
        const struct qs_match *match = &reader->matches[i];
        queries[i] = match->query;
        size += match->query.size;
        needs_copies |= (match->carrier != QS_ALONE) | (match->view != NULL);
        has_refusal |= match->status != QS_OK;
    }
    reader->has_refusal = has_refusal;
    if (QS_RARELY(reader->config->joins_inner_pairs))
        return split_deep_queries(reader, queries);
    if (needs_copies && !(is_narrowed(reader) ? copy_queries(reader, queries, size, USUAL_HITS)
                                              : copy_queries(reader, queries, size, USUAL_QUERY)))
        return false;
    reader->splitter.wants_all_values = is_narrowed(reader) && reader->config->needed == KEYED_PAIRS;
    return qs_split(&reader->splitter, queries, reader->match_count) == QS_OK;
}

/* A note on what the user may have meant, or NULL. */
static const char *slip_in(const struct query_reader *reader, const struct qs_match *match)
{
    const struct qs_syntax *syntax = &reader->config->finding.syntax;
    const struct qs_span later =
        qs_skip(match->query, match->opener ? 0 : qs_find(match->query, QS_LITERAL("; ")));
    if (!match->opener && later.size > 0 && qs_key_and_eq_size(qs_skip(later, 2)) &&
        !qs_holds(match->query, syntax->sep))
        return "this is read as one pair; if it is cookies, give --from cookie";
    if (match->query.size > 0 || match->opener != '?' || qs_fragment_of(match).size == 0)
        return NULL;
    return qs_fragment_pairs(match, syntax).size > 0
               ? "this URL has pairs only after its #; --from fragment reads those"
               : NULL;
}

/* The note belongs before the output of its record, so that record must start a batch. */
static void watch_for_slips(struct query_reader *reader)
{
    for (size_t i = 0; i < reader->match_count && is_watched(reader, record_of(reader, i).data); i++) {
        const char *note =
            reader->matches[i].carrier == QS_ALONE ? slip_in(reader, &reader->matches[i]) : NULL;
        if (note && reader->matches[i].record == 0) {
            add_note(reader->result, reader->block, reader->records[0].data, note);
        } else if (note) {
            reader->rest = qs_rest(reader->rest, record_of(reader, i).data);
            reader->record_count = reader->matches[i].record;
            reader->match_count = i;
        }
    }
}

static bool find_queries(struct query_reader *reader)
{
    const struct query_config *config = reader->config;
    const struct qs_hits hits = reader->finder.hits;
    if (qs_find_queries(&reader->finder, reader->records, reader->record_count) != QS_OK)
        return false;
    reader->matches = reader->finder.matches;
    reader->match_count = reader->finder.match_count;
    reader->has_seen_record = true;
    if (!reader->has_seen_query)
        watch_for_no_query(reader);
    if (config->only.count > 0 || config->test_count > 0 || config->reads_fragments)
        keep_wanted_matches(reader);
    watch_for_slips(reader);
    if (is_narrowed(reader))
        narrow_to_hits(reader, hits);
    return split_queries(reader);
}

bool next_batch(struct query_reader *reader)
{
    bool *failed = &reader->result->output.failed;
    reader->record_count = 0;
    if (!*failed && (reader->awaits_operand || reader->rest.size > 0))
        *failed = !cut_batch(reader);
    if (*failed || reader->record_count == 0)
        return false;
    *failed |= !find_queries(reader);
    return !*failed;
}

void refuse_match(struct query_reader *reader, size_t match, enum qs_status status, size_t start)
{
    reader->result->output.size = start;
    refuse_record(reader->result, reader->block, record_of(reader, match).data, status);
}

static int compare_spans(const void *a, const void *b)
{
    return qs_compare(*(const struct qs_span *)a, *(const struct qs_span *)b, false);
}

/* It may be wanted before the batch is split, so it splits a copy of its own. Returns false if memory ran
 * out. */
static bool append_keys(struct query_reader *reader, struct qs_span query)
{
    struct qs_buffer *out = &reader->fact_text;
    struct qs_pairs pairs;
    qs_append(out, query);
    qs_append_byte(out, '\n');
    const size_t start = out->size;
    if (!qs_reserve(out, 4 * query.size))
        return false;
    query = qs_first(qs_contents(out), query.size);
    if (qs_split(&reader->key_splitter, &query, 1) != QS_OK ||
        qs_take_pairs(&reader->key_splitter, 0, &pairs) != QS_OK)
        return false;
    struct qs_span *keys = qs_reserve_array(&reader->keys, pairs.count, sizeof *keys);
    if (!keys)
        return false;
    for (size_t i = 0; i < pairs.count; i++)
        keys[i] = qs_key(&pairs, i);
    qsort(keys, pairs.count, sizeof *keys, compare_spans);
    for (size_t i = 0; i < pairs.count; i++) {
        if (i > 0 && qs_equal(keys[i], keys[i - 1]))
            continue;
        qs_append(out, qs_first(QS_LITERAL(","), i > 0));
        qs_append(out, keys[i]);
    }
    memmove(out->data, out->data + start, out->size - start);
    out->size -= start;
    return true;
}

struct qs_span fact_of(struct query_reader *reader, size_t match, enum qs_fact fact)
{
    struct qs_buffer *scratch = &reader->fact_text;
    const bool is_ours = fact >= QS_FACT_KEYS && fact <= QS_FACT_LINE;
    scratch->size = 0;
    if (fact == QS_FACT_LINE)
        qs_append_number(scratch, line_at(reader, qs_place_of(&reader->matches[match])));
    else if (fact == QS_FACT_FILE)
        qs_append(scratch, qs_string(reader->block->file ? reader->block->file : ""));
    else if (fact == QS_FACT_KEYS && !append_keys(reader, reader->matches[match].query))
        scratch->failed = true;
    const struct qs_span text =
        is_ours ? qs_contents(scratch) : qs_read_fact(&reader->matches[match], fact, scratch);
    reader->result->output.failed |= scratch->failed;
    return text;
}

void merge_readers(void *reader, void *other)
{
    struct query_reader *into = reader;
    const struct query_reader *from = other;
    into->has_seen_query |= from->has_seen_query;
    into->has_seen_json |= from->has_seen_json;
    into->has_seen_eq |= from->has_seen_eq;
    into->has_seen_record |= from->has_seen_record;
    into->finder.names_found |= from->finder.names_found;
    into->has_kept_url |= from->has_kept_url;
    into->has_dropped_url |= from->has_dropped_url;
}

static void note_missing_fields(const struct query_reader *reader)
{
    const struct qs_find_rules *rules = &reader->config->finding;
    for (uint64_t missing = wanted_names(rules) & ~reader->finder.names_found; missing;
         missing &= missing - 1) {
        const struct qs_span name =
            missing == QS_FROM_NAME_BIT ? rules->from_name : rules->names[qs_lowest_bit(missing)];
        note("note: no record has the field %s", quoted((struct qs_span){name.data - 1, name.size + 1}));
    }
}

bool finish_reader(void *reader, struct result *result)
{
    const struct query_reader *merged = reader;
    if (merged->has_seen_record)
        note_missing_fields(merged);
    if (merged->config->notes_no_query && merged->has_seen_eq && !merged->has_seen_query)
        add_note(result, NULL, NULL,
                 "no query was found in the lines that hold =; if each line is one, give --from query");
    else if (merged->config->suggests_stringify && merged->has_seen_json && !merged->has_seen_query)
        add_note(result, NULL, NULL, "this JSON holds no query; to make one of it, give: qs stringify");
    if (merged->config->notes_no_query && merged->has_dropped_url && !merged->has_kept_url)
        add_note(result, NULL, NULL,
                 "--only matched no URL; it must match all that comes before the ?, as '*/search' may");
    return false;
}
