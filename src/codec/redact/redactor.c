#include "codec/redact/redactor.h"

#include "codec/find/lines.h"

/* A bit of a survey that the finder does not use. */
enum { MAY_OPEN_HAR_ARRAY = 1 << 8 };

/* How often a line is searched again after its secrets were hidden. One is nearly always enough. */
enum { MOST_REPEATS = 8 };

unsigned qs_redact_survey(const struct qs_redact_rules *rules, struct qs_padded text)
{
    return qs_context_survey(&rules->find, text) |
           (qs_may_open_har_array(rules, text.span) ? MAY_OPEN_HAR_ARRAY : 0U);
}

static bool needs_har_cursor(const struct qs_redact_context *context, unsigned survey)
{
    bool is_open = false;
    for (size_t i = 0; i < QS_HAR_ARRAYS; i++)
        is_open |= context->arrays[i].nesting > 0;
    return is_open || survey & MAY_OPEN_HAR_ARRAY;
}

void qs_redact_advance(const struct qs_redact_rules *rules, struct qs_redact_context *context,
                       struct qs_padded text, unsigned survey)
{
    if (text.span.size == 0)
        return;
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
    for (size_t round = 0; redactor->finder.count > 0; round++) {
        struct qs_buffer *rewritten = &redactor->rewritten[round % 2];
        rewritten->size = 0;
        mask_secrets(redactor, &redactor->line_patches);
        qs_splice(&redactor->line_patches, line.text, rewritten);
        line.text = qs_contents(rewritten);
        if (rewritten->failed || !qs_find_secrets(&redactor->finder, &line))
            return false;
        if (round == MOST_REPEATS)
            break;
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

/* Adds the patches for each line that has a candidate. */
static bool redact_lines(struct qs_redactor *redactor, const struct qs_redact_context *context,
                         struct qs_span text, unsigned survey)
{
    const struct qs_find_rules *rules = &redactor->rules->find;
    const struct qs_candidate *candidates = redactor->filter.candidates;
    struct qs_context find_context = context->find;
    struct qs_har_cursor har;
    qs_har_cursor_start(&har, context->arrays, text);
    struct qs_redact_line line = {.context = &find_context, .har = &har, .origin = text.data};

    struct qs_span unread = text;
    for (size_t next = 0, count = redactor->filter.count; next < count; next += line.candidate_count) {
        line.text = rules->is_operand
                        ? text
                        : qs_record_around(rules->kernels, text, text.data + candidates[next].offset,
                                           rules->line_end);
        line.candidates = candidates + next;
        line.candidate_count = 1;
        while (next + line.candidate_count < count &&
               text.data + line.candidates[line.candidate_count].offset < qs_end(line.text))
            line.candidate_count++;
        line.before = line.text.data > text.data ? qs_between(text.data, line.text.data)
                                                 : (struct qs_span){context->tail, context->tail_size};

        const struct qs_span rest = qs_after_line(text, line.text);
        if (rules->is_operand)
            qs_context_read(rules, &find_context, text);
        else
            qs_context_advance(rules, &find_context, qs_assume_padded(qs_between(unread.data, rest.data)),
                               survey);
        unread = rest;
        if (!redact_line(redactor, &line))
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
