#include "codec/redact/redactor.h"

#include "codec/find/lines.h"

/* A bit of a survey that the finder does not use. */
enum { MAY_OPEN_HAR_ARRAY = 1 << 8 };

/* A line is searched again after its secrets were hidden, and once is nearly always enough. After the careful
 * rounds, the rest of the line is hidden, so that the time stays linear. */
enum { CAREFUL_ROUNDS = 8, MOST_ROUNDS = 16 };

unsigned qs_redact_survey(const struct qs_redact_rules *rules, struct qs_padded text, size_t *line_ends)
{
    return qs_context_survey(&rules->find, text, line_ends) |
           (qs_may_open_har_array(rules, text.span) ? MAY_OPEN_HAR_ARRAY : 0U);
}

static bool needs_har_cursor(const struct qs_redact_context *context, unsigned survey)
{
    bool is_open = false;
    for (size_t i = 0; i < QS_HAR_ARRAYS; i++)
        is_open |= context->arrays[i].nesting > 0;
    return is_open || survey & MAY_OPEN_HAR_ARRAY;
}

/* The finder decides on a table only at a line with a pair or a URL. Before that, a line such as "token: S,5"
 * is a row if it has as many cells as the first line, and that is no setting itself. */
static void read_header(const struct qs_find_rules *rules, const struct qs_redact_context *context,
                        struct qs_span text, uint32_t *counts)
{
    struct qs_context first = {0};
    if (context->tail_size == 0 && !qs_holds_byte(qs_first_line(text, rules->line_end), ':'))
        qs_context_read(rules, &first, qs_first_line(text, rules->line_end));
    memmove(counts, context->tail_size == 0 ? first.delimiter_counts : context->header_counts,
            sizeof first.delimiter_counts);
}

static char delimiter_of_line(const struct qs_context *context, const uint32_t *header_counts)
{
    for (size_t i = 0; !context->knows_table && i < sizeof QS_TABLE_DELIMITERS - 1; i++)
        if (header_counts[i] > 0 && header_counts[i] == context->delimiter_counts[i])
            return QS_TABLE_DELIMITERS[i];
    return context->delimiter;
}

void qs_redact_advance(const struct qs_redact_rules *rules, struct qs_redact_context *context,
                       struct qs_padded text, unsigned survey)
{
    if (text.span.size == 0)
        return;
    read_header(&rules->find, context, text.span, context->header_counts);
    qs_context_advance(&rules->find, &context->find, text, survey);
    if (needs_har_cursor(context, survey)) {
        struct qs_har_cursor cursor;
        qs_har_cursor_start(&cursor, context->arrays, text.span);
        qs_har_array_at(&cursor, rules, qs_end(text.span));
        memcpy(context->arrays, cursor.arrays, sizeof context->arrays);
    }
    context->tail_size = (uint32_t)(qs_put(context->tail, qs_har_lookback(text.span)) - context->tail);
}

void qs_redactor_init(struct qs_redactor *redactor, const struct qs_redact_rules *rules)
{
    *redactor = (struct qs_redactor){.rules = rules};
    qs_candidate_filter_init(&redactor->filter, rules);
    qs_secret_finder_init(&redactor->finder, rules);
}

void qs_redactor_free(struct qs_redactor *redactor)
{
    qs_candidate_filter_free(&redactor->filter);
    qs_secret_finder_free(&redactor->finder);
    qs_patches_free(&redactor->patches);
    qs_patches_free(&redactor->line_patches);
    qs_buffer_free(&redactor->rewritten[0]);
    qs_buffer_free(&redactor->rewritten[1]);
}

static void mask_secrets(const struct qs_redactor *redactor, struct qs_patches *patches)
{
    for (size_t i = 0; i < redactor->finder.count; i++) {
        qs_append(&patches->bytes, redactor->rules->mask);
        qs_add_patch(patches, redactor->finder.secrets[i].value);
    }
}

/* With a quote or a blank gone, the rest of a line may read differently, and show another secret. It is
 * searched again until it shows none, so that a second run has nothing left to do. */
static bool mask_until_settled(struct qs_redactor *redactor, struct qs_redact_line line)
{
    const struct qs_span original = line.text;
    line.candidate_count = 0;
    line.har = NULL;
    for (size_t round = 0; redactor->finder.count > 0 && round < MOST_ROUNDS; round++) {
        if (round >= CAREFUL_ROUNDS) {
            struct qs_span *first = &redactor->finder.secrets[0].value;
            *first = qs_between(first->data, qs_end(line.text));
            redactor->finder.count = 1;
        }
        struct qs_buffer *rewritten = &redactor->rewritten[round % 2];
        rewritten->size = 0;
        mask_secrets(redactor, &redactor->line_patches);
        qs_splice(&redactor->line_patches, line.text, rewritten);
        line.text = qs_contents(rewritten);
        if (rewritten->failed || !qs_find_secrets(&redactor->finder, &line))
            return false;
    }
    qs_append(&redactor->patches.bytes, line.text);
    qs_add_patch(&redactor->patches, original);
    return true;
}

static bool redact_line(struct qs_redactor *redactor, const struct qs_redact_line *line)
{
    const struct qs_secret_finder *finder = &redactor->finder;
    if (!qs_find_secrets(&redactor->finder, line))
        return false;
    for (size_t i = 0; redactor->rules->keeps_tally && i < finder->count; i++)
        qs_tally_add(&redactor->tally, finder->secrets[i].key);
    if (finder->may_reread)
        return mask_until_settled(redactor, *line);
    mask_secrets(redactor, &redactor->patches);
    return true;
}

/* Adds the patches for each line that has a candidate, or cookies in a column. */
static bool redact_lines(struct qs_redactor *redactor, const struct qs_redact_context *context,
                         struct qs_span text, unsigned survey)
{
    const struct qs_find_rules *rules = &redactor->rules->find;
    const struct qs_candidate *candidates = redactor->filter.candidates;
    struct qs_context find_context = context->find;
    uint32_t header_counts[sizeof QS_TABLE_DELIMITERS - 1];
    read_header(rules, context, text, header_counts);
    struct qs_har_cursor har;
    qs_har_cursor_start(&har, context->arrays, text);
    struct qs_redact_line line = {.context = &find_context, .har = &har, .origin = text.data};

    const bool reads_every_line = context->find.w3c.places[QS_W3C_COOKIE] > 0 || survey & QS_HAS_W3C_FIELDS;
    struct qs_span unread = text;
    for (size_t next = 0, count = redactor->filter.count; reads_every_line ? unread.size > 0 : next < count;
         next += line.candidate_count) {
        const char *at = reads_every_line ? unread.data : text.data + candidates[next].offset;
        line.text = rules->is_operand ? text : qs_record_around(rules->kernels, text, at, rules->line_end);
        line.candidates = next < count ? candidates + next : NULL;
        line.candidate_count = !reads_every_line;
        while (next + line.candidate_count < count &&
               text.data + candidates[next + line.candidate_count].offset <= qs_end(line.text))
            line.candidate_count++;
        line.before = line.text.data > text.data ? qs_between(text.data, line.text.data)
                                                 : (struct qs_span){context->tail, context->tail_size};

        const struct qs_span rest = qs_after_line(text, line.text);
        if (rules->is_operand)
            qs_context_read(rules, &find_context, text);
        else
            qs_context_advance(rules, &find_context, qs_assume_padded(qs_between(unread.data, rest.data)),
                               survey);
        line.delimiter = delimiter_of_line(&find_context, header_counts);
        unread = rest;
        if ((line.candidate_count > 0 || qs_cookie_cell(&redactor->finder, &line).size > 0) &&
            !redact_line(redactor, &line))
            return false;
    }
    return true;
}

bool qs_redact(struct qs_redactor *redactor, const struct qs_redact_context *context, struct qs_padded text,
               unsigned survey, struct qs_buffer *out)
{
    if (!qs_list_candidates(&redactor->filter, text.span) ||
        !redact_lines(redactor, context, text.span, survey))
        out->failed = true;
    const bool hides_anything = qs_patch_count(&redactor->patches) > 0;
    qs_splice(&redactor->patches, text.span, out);
    return hides_anything;
}
