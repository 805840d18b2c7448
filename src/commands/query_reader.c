#include "commands/query_reader.h"

#include "codec/find/alone.h"
#include "codec/find/lines.h"
#include "commands/coding.h"

enum {
    BATCH_BYTES = 16 << 10,
    FILTERED_BYTES = 144 << 10, /* most of these lines are skipped */
    HINTED_BYTES = 64 << 10,    /* only the start of an input is watched for mistakes */
};

/* Sizes that few queries are over, and few that were narrowed to their hits. */
enum { USUAL_QUERY = 192, USUAL_HITS = 96 };

void query_reader_init(struct query_reader *reader, const struct query_config *config)
{
    *reader = (struct query_reader){.config = config, .facts = {.kernels = config->finding.kernels}};
    qs_finder_init(&reader->finder, &config->finding);
    qs_splitter_init(&reader->splitter, config->finding.kernels, config->splitting);
}

void query_reader_free(struct query_reader *reader)
{
    qs_finder_free(&reader->finder);
    qs_splitter_free(&reader->splitter);
    qs_fact_reader_free(&reader->facts);
    qs_buffer_free(&reader->offsets);
    qs_buffer_free(&reader->spans);
    qs_buffer_free(&reader->hits);
    qs_buffer_free(&reader->queries);
    qs_buffer_free(&reader->copies);
    qs_buffer_free(&reader->shifts);
    qs_buffer_free(&reader->shift_starts);
    qs_buffer_free(&reader->fact_text);
}

void start_block(struct query_reader *reader, const struct block *block, struct result *result)
{
    reader->block = block;
    reader->result = result;
    memcpy(&reader->context, block->context, sizeof reader->context);
    reader->rest = qs_first(block->text.span, block->kind == BLOCK_RECORDS ? block->text.span.size : 0);
    reader->lines_counted = block->text.span.data;
    reader->line = block->first_line;
    reader->facts.record = (struct qs_span){0};
    reader->waiting = &block->text.span;
    reader->waiting_count = block->kind == BLOCK_OPERAND;
    reader->is_filtered = reader->has_noted_fragment = false;
    const enum qs_from from = reader->config->finding.from;
    const bool ends_in_cr = ends_lines_in_cr(block, reader->config->finding.line_end);
    reader->refuses_block = ends_in_cr && (from == QS_FROM_AUTO || from >= QS_FROM_TEXT);
    if (reader->refuses_block) {
        refuse_record(result, block, reader->rest.data, QS_CR_IN_RECORD);
        reader->rest.size = 0;
    } else if (ends_in_cr) {
        note_lone_cr(block, result);
    }
    reader->may_hold_first_query =
        !reader->has_seen_query && qs_may_hold_query(&reader->config->finding, reader->rest);
}

static bool is_watched(const struct query_reader *reader, const char *at)
{
    const enum qs_from from = reader->config->finding.from;
    return (from == QS_FROM_AUTO || from == QS_FROM_URL) && !reader->context.is_document &&
           !reader->config->finding.bare_urls &&
           reader->block->offset + (size_t)(at - reader->block->text.span.data) < HINTED_BYTES;
}

/* Lines may be skipped only if nothing is to be learned or said about them. */
static bool may_skip_lines(const struct query_reader *reader)
{
    const struct query_config *config = reader->config;
    return config->has_filter && !config->filter.passes_all && !(reader->block->survey & QS_HAS_LONE_CR) &&
           qs_context_is_fixed(&config->finding, &reader->context, reader->block->survey) &&
           !is_watched(reader, reader->rest.data) &&
           (!config->notes_no_query || ((reader->has_seen_query || !reader->may_hold_first_query) &&
                                        (config->only.count == 0 || reader->has_kept_url)));
}

/* Takes the lines that end in the first `size` bytes, or else one line. */
static size_t cut_lines(const struct qs_find_rules *rules, struct qs_span *text, size_t size, uint32_t *ends,
                        struct qs_span *records)
{
    const char line_end = rules->line_end;
    const size_t count = rules->kernels->list(qs_first(*text, size), line_end, ends);
    if (count == 0) {
        records[0] = qs_first_line(*text, line_end);
        *text = qs_after_line(*text, records[0]);
        return 1;
    }
    const char *const first = text->data;
    const char *start = first;
    for (size_t i = 0; i < count; i++) {
        records[i] = qs_record_before(start, first + ends[i], line_end);
        start = first + ends[i] + 1;
    }
    *text = qs_between(start, qs_end(*text));
    return count;
}

static bool cut_records(struct query_reader *reader)
{
    reader->is_filtered = may_skip_lines(reader);
    const size_t size = qs_min(reader->rest.size, reader->is_filtered ? FILTERED_BYTES : BATCH_BYTES);
    uint32_t *offsets = qs_reserve_array(&reader->offsets, size + 1, sizeof *offsets);
    struct qs_span *records = qs_reserve_array(&reader->spans, size + 2, sizeof *records);
    struct qs_span *hits = qs_reserve_array(&reader->hits, reader->is_filtered ? size + 2 : 0, sizeof *hits);
    if (!offsets || !records || !hits)
        return false;
    reader->waiting = records;
    reader->waiting_count = reader->is_filtered
                                ? qs_filter_lines(&reader->config->filter, &reader->rest, size,
                                                  (struct qs_filtered_lines){offsets, records, hits})
                                : cut_lines(&reader->config->finding, &reader->rest, size, offsets, records);
    return true;
}

/* The records of a batch share one context. */
static void take_records(struct query_reader *reader)
{
    const struct qs_find_rules *rules = &reader->config->finding;
    size_t count = reader->waiting_count;
    if (!qs_context_is_fixed(rules, &reader->context, reader->block->survey)) {
        qs_context_read(rules, &reader->context, reader->waiting[0]);
        for (count = 1; count < reader->waiting_count; count++) {
            struct qs_context next = reader->context;
            qs_context_read(rules, &next, reader->waiting[count]);
            if (memcmp(&next, &reader->context, sizeof next) != 0)
                break;
        }
    }
    reader->records = reader->waiting;
    reader->record_count = count;
    reader->waiting += count;
    reader->waiting_count -= count;
}

/* A lone word is a query too, but it says nothing of the lines that hold = and were taken for text. */
static void watch_for_no_query(struct query_reader *reader)
{
    for (size_t i = 0; i < reader->match_count && !reader->has_seen_query; i++) {
        const struct qs_match *match = &reader->matches[i];
        const bool starts_record = i == 0 || match->record != match[-1].record;
        reader->has_seen_query = (starts_record && qs_holds_byte(record_of(reader, i), '=')) ||
                                 (match->carrier == QS_TEXT && match->query.size > 0);
    }
    for (size_t i = 0; i < reader->record_count && !reader->has_seen_query && !reader->has_seen_eq; i++)
        reader->has_seen_eq = qs_holds_byte(reader->records[i], '=');
}

static void keep_wanted_addresses(struct query_reader *reader)
{
    size_t kept = 0;
    for (size_t i = 0; i < reader->match_count; i++) {
        const struct qs_match *match = &reader->matches[i];
        if (match->status != QS_OK ||
            qs_is_listed(&reader->config->only, fact_of(reader, i, QS_FACT_ADDRESS)))
            reader->finder.matches[kept++] = *match;
    }
    reader->has_kept_url |= kept > 0;
    reader->has_dropped_url |= kept < reader->match_count;
    reader->match_count = kept;
}

/* Points each query at a copy with its escapes undone. The splitter reads all that lies between its
 * queries too, so it is also faster on copies that lie close together. */
QS_INLINE bool copy_queries(struct query_reader *reader, struct qs_span *queries, size_t usual_size)
{
    struct qs_buffer *copies = &reader->copies;
    size_t size = reader->match_count;
    for (size_t i = 0; i < reader->match_count; i++)
        size += queries[i].size;
    copies->size = reader->shifts.size = 0;
    char *at = qs_reserve(copies, size);
    uint32_t *shift_starts =
        qs_reserve_array(&reader->shift_starts, reader->match_count + 1, sizeof *shift_starts);
    if (!at || !shift_starts)
        return false;
    struct qs_buffer *shifts = reader->config->splitting.wants_raw ? &reader->shifts : NULL;
    for (size_t i = 0; i < reader->match_count; i++) {
        const char *start = at;
        if (reader->matches[i].has_escapes) {
            qs_commit(copies, at);
            shift_starts[i] = (uint32_t)(reader->shifts.size / sizeof(struct qs_shift));
            qs_undo_escapes(reader->config->finding.kernels, queries[i], QS_TEXT_ESCAPES, copies, shifts);
            shift_starts[i + 1] = (uint32_t)(reader->shifts.size / sizeof(struct qs_shift));
            at = copies->data + copies->size;
        } else {
            at = qs_put_padded(at, queries[i], usual_size);
        }
        queries[i] = qs_between(start, at);
        *at++ = '\n';
    }
    return !reader->shifts.failed;
}

static bool may_have_empty_pair(const struct qs_kernels *kernels, struct qs_span query)
{
    return qs_starts_with(query, QS_LITERAL("&")) || qs_ends_with(query, QS_LITERAL("&")) ||
           kernels->has_pair_or_lone_cr(query, '&', '&');
}

/* Those of the batch's records, or NULL. */
static const struct qs_span *hits_of(const struct query_reader *reader)
{
    return reader->is_filtered
               ? (const void *)(reader->hits.data + ((const char *)reader->records - reader->spans.data))
               : NULL;
}

static bool is_narrowed(const struct query_reader *reader)
{
    return reader->is_filtered && reader->config->needed != ALL_PAIRS;
}

static void narrow_to_hits(struct query_reader *reader)
{
    const struct qs_kernels *kernels = reader->config->finding.kernels;
    const struct qs_span *hits = hits_of(reader);
    const bool needs_empty_pairs = reader->config->needed == KEYED_AND_EMPTY_PAIRS;
    for (size_t i = 0; i < reader->match_count; i++) {
        struct qs_match *match = &reader->finder.matches[i];
        if (!match->has_escapes && !(needs_empty_pairs && may_have_empty_pair(kernels, match->query)))
            qs_narrow_to_hits(kernels, match, hits[match->record]);
    }
}

static bool split_queries(struct query_reader *reader)
{
    struct qs_span *queries = qs_reserve_array(&reader->queries, reader->match_count, sizeof *queries);
    if (!queries)
        return false;
    bool needs_copies = reader->is_filtered;
    bool has_refusal = false;
    for (size_t i = 0; i < reader->match_count; i++) {
        const struct qs_match *match = &reader->matches[i];
        queries[i] = match->query;
        needs_copies |= (match->carrier != QS_ALONE) | match->has_escapes;
        has_refusal |= match->status != QS_OK;
    }
    reader->has_refusal = has_refusal;
    if (needs_copies && !(is_narrowed(reader) ? copy_queries(reader, queries, USUAL_HITS)
                                              : copy_queries(reader, queries, USUAL_QUERY)))
        return false;
    reader->splitter.wants_all_values = is_narrowed(reader) && reader->config->needed == KEYED_PAIRS;
    return qs_split(&reader->splitter, queries, reader->match_count) == QS_OK;
}

/* The note belongs before the output of its record, so that record must start a batch. Returns how many
 * records may stay in this one. */
static size_t watch_for_fragment(struct query_reader *reader)
{
    const struct qs_syntax *syntax = &reader->config->finding.syntax;
    for (size_t i = 0; i < reader->match_count && is_watched(reader, record_of(reader, i).data); i++) {
        const struct qs_match *match = &reader->matches[i];
        if (match->query.size > 0 || match->opener != '?' || qs_fragment_of(match).size == 0 ||
            !qs_holds(qs_read_fragment(qs_fragment_of(match), syntax, match->has_escapes).query, syntax->eq))
            continue;
        if (match->record > 0)
            return match->record;
        add_note(reader->result, reader->block, match->start,
                 "this URL has pairs only after its #; --from fragment reads those");
        reader->has_noted_fragment = true;
        break;
    }
    return reader->record_count;
}

static void shorten_batch(struct query_reader *reader, size_t count)
{
    reader->waiting -= reader->record_count - count;
    reader->waiting_count += reader->record_count - count;
    reader->record_count = count;
    while (reader->match_count > 0 && reader->matches[reader->match_count - 1].record >= count)
        reader->match_count--;
}

static bool find_queries(struct query_reader *reader)
{
    take_records(reader);
    if (qs_find_queries(&reader->finder, &reader->context, reader->records, hits_of(reader),
                        reader->record_count) != QS_OK)
        return false;
    reader->matches = reader->finder.matches;
    reader->match_count = reader->finder.match_count;
    if (!reader->has_seen_query)
        watch_for_no_query(reader);
    if (reader->config->only.count > 0)
        keep_wanted_addresses(reader);
    if (!reader->has_noted_fragment)
        shorten_batch(reader, watch_for_fragment(reader));
    if (is_narrowed(reader))
        narrow_to_hits(reader);
    return split_queries(reader);
}

bool next_batch(struct query_reader *reader)
{
    bool has_memory = !reader->result->output.failed;
    while (has_memory && reader->waiting_count == 0 && reader->rest.size > 0)
        has_memory = cut_records(reader);
    if (has_memory && reader->waiting_count == 0)
        return false;
    reader->result->output.failed = !has_memory || !find_queries(reader) || reader->result->output.failed;
    return !reader->result->output.failed;
}

void refuse_match(struct query_reader *reader, size_t match, enum qs_status status, size_t start)
{
    reader->result->output.size = start;
    refuse_record(reader->result, reader->block, record_of(reader, match).data, status);
}

static struct qs_span line_number(struct query_reader *reader, const char *record)
{
    const struct qs_find_rules *rules = &reader->config->finding;
    reader->line += rules->kernels->count(qs_between(reader->lines_counted, record), rules->line_end);
    reader->lines_counted = record;
    qs_append_number(&reader->fact_text, reader->line);
    return qs_contents(&reader->fact_text);
}

struct qs_span fact_of(struct query_reader *reader, size_t match, enum qs_fact fact)
{
    const struct qs_span record = record_of(reader, match);
    struct qs_span text;
    reader->fact_text.size = 0;
    if (fact == QS_FACT_LINE) {
        text = line_number(reader, record.data);
    } else if (fact == QS_FACT_FILE) {
        qs_append(&reader->fact_text, qs_string(reader->block->file ? reader->block->file : ""));
        text = qs_contents(&reader->fact_text);
    } else {
        if (reader->facts.record.data != record.data)
            qs_start_facts(&reader->facts, &reader->context, record);
        text = qs_read_fact(&reader->facts, &reader->matches[match], fact);
    }
    reader->result->output.failed |= reader->fact_text.failed || qs_fact_reader_failed(&reader->facts);
    return text;
}

void merge_readers(void *reader, void *other)
{
    struct query_reader *into = reader;
    const struct query_reader *from = other;
    into->has_seen_query |= from->has_seen_query;
    into->has_seen_eq |= from->has_seen_eq;
    into->has_kept_url |= from->has_kept_url;
    into->has_dropped_url |= from->has_dropped_url;
}

bool finish_reader(void *reader, struct result *result)
{
    const struct query_reader *merged = reader;
    if (merged->config->notes_no_query && merged->has_seen_eq && !merged->has_seen_query)
        add_note(result, NULL, NULL, "no query was found; if each line is one, give --from query");
    if (merged->config->notes_no_query && merged->has_dropped_url && !merged->has_kept_url)
        add_note(result, NULL, NULL,
                 "--only matched no URL; it must match all that comes before the ?, as '*/search' may");
    return false;
}
